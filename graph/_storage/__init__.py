"""The workspace on disk: the truth in plain files, and a disposable index."""
