"""Imported by the process from which the tests of reliability fork, so that forks start warm."""

from desk import brief

from briefgraph.graph._storage import admit, ledger, sync  # noqa: F401
from briefgraph.graph._storage.declaring import Declaring
from briefgraph.graph._storage.manifest import Source

Declaring(())((Source("", "brief.md"), brief(1, "AlphaDB").encode()))
