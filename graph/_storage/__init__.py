"""The workspace on disk: the truth in plain files, and the disposable index made from it."""
