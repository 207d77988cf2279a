"""What tests share: the corpora, a way to call the command line, and readings made by hand."""

import csv
import datetime as dt
import json
import os
import shutil
import sys
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pyoxigraph
import pytest
from click.testing import CliRunner

from briefgraph.cli import main
from briefgraph.graph._derive import projection
from briefgraph.graph._derive.corpus import Corpus
from briefgraph.graph._derive.document import Document
from briefgraph.graph._questions import Questions, embedded
from briefgraph.ontology._keys import name_key
from briefgraph.ontology._records import Baseline, Header, Item, Outline, Reading, Statement
from briefgraph.ontology._terms import RELATIONS

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
CORPORA = ROOT / "tests" / "corpora"
SHARED = ROOT.parent / "shared" / "corpora"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/corpora is absent")


class Cli:
    """Calls `briefgraph --workspace PATH …` in this process."""

    def __init__(self, workspace):
        self.workspace = workspace

    def __call__(self, *arguments, input=None, status=0):
        """The result, once its exit status is as expected. A traceback fails the test."""
        call = ["--workspace", str(self.workspace), *map(str, arguments)]
        result = CliRunner().invoke(main, call, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, input=None):
        return json.loads(self(*arguments, "--format", "json", input=input).stdout)

    def error(self, *arguments, input=None):
        """The one line with which a call fails."""
        (line,) = self(*arguments, input=input, status=1).stderr.splitlines()
        return line


def labels(corpus, name):
    """The rows of one label file of a corpus's folder."""
    with (corpus / "labels" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def march(day):
    return dt.date(2026, 3, day)


def document(day, *said, kind="brief", path=None, topic="t", time=None, version=None, **reading):
    """A document of March 2026. It says things like "a net-new" and "a anchored-in §1".

    `version` is a living document's own, or the baseline that a brief names.
    """
    path = path or ("living.md" if kind == "living" else f"{topic}-{day}.md")
    baseline = Baseline(line=1, quote=version, version=version) if version else None
    header = Header(kind=kind, topic=topic, date=march(day), time=time, baseline=baseline)
    statements = tuple(
        statement(text, line) if isinstance(text, str) else text
        for line, text in enumerate(said, 10)
    )
    found = Reading(statements=statements, **reading)
    id_ = sha256(repr((path, header, found)).encode()).hexdigest()[:16]
    return Document(id_, path, Outline(header=header), found)


def statement(text, line=10, **fields):
    subject, *rest = text.split(" ", 2)
    predicate, object_ = rest if len(rest) == 2 else ("status", *rest)
    return Statement(
        line=line, quote=text, subject=subject, predicate=predicate, object=object_, rule="test"
    ).model_copy(update=fields)


def corpus_of(*documents, items=(), decisions=()):
    """Each item that is not given is a paper whose name is its id in capitals."""
    table = {item.id: item for item in items}
    for reading in (document.reading for document in documents):
        named = [found.subject for found in reading.statements]
        named += [found.object for found in reading.statements if found.predicate in RELATIONS]
        named += [item for sighting in reading.sightings for item in sighting.concerns]
        for id_ in named:
            table.setdefault(
                id_, Item(id=id_, name=id_.upper(), kind="paper", keys=(name_key(id_),))
            )
    return Corpus(documents, table, decisions)


def triples_of(corpus):
    """One set of N-Triples lines for each named graph but the vocabulary."""
    shared = projection.project_sources(map(projection.citations, corpus.documents))
    shared.update(*map(projection.project_item, corpus.items.values()))
    shared.update(*map(projection.project_edges, corpus.documents))
    documents = map(projection.project_document, corpus.documents)
    return [shared, *documents, *map(projection.project_topic, corpus.topics.values())]


class Projected(Questions):
    """The questions over corpora that share one store, as workspaces share a server."""

    def __init__(self, *corpora):
        self.store = pyoxigraph.Store()
        graphs = (lines for corpus in corpora for lines in triples_of(corpus))
        for number, lines in enumerate(graphs):
            name = pyoxigraph.NamedNode(f"urn:test:{number}")
            self.store.load("\n".join(lines), pyoxigraph.RdfFormat.N_TRIPLES, to_graph=name)

    @contextmanager
    def _session(self):
        union = SimpleNamespace(query=partial(self.store.query, use_default_graph_as_union=True))
        yield partial(embedded.select, union)

    def _evaluate(self, query, timeout, limit):
        raise AssertionError("a user's query needs a store on disk: use a Workspace")


def program(name, remedy):
    """Where the program is. Its absence skips the test, but fails it in CI."""
    found = shutil.which(name, path=Path(sys.executable).parent) or shutil.which(name)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is absent: {remedy}")
    return found
