"""The one exception that users are meant to see."""


class BriefgraphError(Exception):
    """A failure. Its message is one line of whole sentences: the cause, and then the remedy."""
