"""The one exception that users are meant to see."""


class BriefgraphError(Exception):
    """A failure whose message is one line that names the cause and the remedy."""
