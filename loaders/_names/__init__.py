"""Finds names where no name table exists yet."""

from briefgraph.loaders._names.identified import declare_identified
from briefgraph.loaders._names.leads import declare_lead

__all__ = ["declare_identified", "declare_lead"]
