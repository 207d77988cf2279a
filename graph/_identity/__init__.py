"""One thing is one item across its spellings."""

from briefgraph.graph._identity.duplicates import likely_duplicates
from briefgraph.graph._identity.naming import Naming
from briefgraph.graph._identity.table import NameTable, resolve

__all__ = ["NameTable", "Naming", "likely_duplicates", "resolve"]
