"""Both passes of the loaders over texts in memory, with no workspace."""

import datetime as dt
from collections import Counter
from textwrap import dedent

from briefgraph.graph._identity import Naming, resolve
from briefgraph.loaders import _load
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.ontology._records import Overrides

LEXICON = Lexicon()
DAY = dt.date(2026, 3, 9)


def outline(text, path="file.md", **overrides):
    return _load.declare(dedent(text), path, Overrides(**overrides), LEXICON)


class Loaded:
    """One document, read with its own names and with `known`, which other documents gave."""

    def __init__(self, text, path="file.md", known=(), **overrides):
        self.text = dedent(text)
        self.outline = outline(text, path, **overrides)
        self.header = self.outline.header
        declared = Counter(
            (d.names, d.title, d.arxiv, d.doi, d.url, d.kind, d.role)
            for d in self.outline.declarations
        )
        declared.update(((name,), None, None, None, None, None, "defined") for name in known)
        table = resolve(Naming(*fields, str(DAY), count) for fields, count in declared.items())
        self.items = table.items
        gazetteer = Gazetteer(table.keys, table.capitalised)
        self.reading = _load.read(self.text, self.outline, gazetteer, LEXICON)

    @property
    def said(self):
        """Each statement as a pair: its item's name, and the status or the section."""
        return {(self.items[s.subject].name, s.object) for s in self.reading.statements}

    def misquoted(self):
        """The records whose quote is not on their line."""
        lines = self.text.split("\n")
        records = [*self.outline.declarations, *(r for _, found in self.reading for r in found)]
        records += filter(None, [self.header.baseline])
        return [r for r in records if not r.quote or r.quote not in lines[r.line - 1]]
