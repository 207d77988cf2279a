"""The command line: parse, call the library, print."""

from briefgraph.cli._main import main

__all__ = ["main"]
