"""One thing is one item across its spellings."""

from briefgraph.graph._identity.duplicates import likely_duplicates
from briefgraph.graph._identity.naming import Naming
from briefgraph.graph._identity.table import NameTable, decided_key, resolve
from briefgraph.graph._identity.ties import ties_of

__all__ = ["NameTable", "Naming", "decided_key", "likely_duplicates", "resolve", "ties_of"]
