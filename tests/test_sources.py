"""A cited path and the ingested file are one node."""

import pytest

from briefgraph.graph._derive.project_sources import citations, locate_sources
from briefgraph.ontology._records import SourceReference
from support import document


def located(cited, ingested=()):
    sources = tuple(SourceReference(line=1, quote=path, location=path) for path in cited)
    notes = [document(1, kind="note", path=path) for path in ingested]
    found = locate_sources([citations(d) for d in (document(2, sources=sources), *notes)])
    return [(found[path][0].split(":")[2], found[path][1]) for path in cited]


@pytest.mark.parametrize(
    "cited", ["inbox/a/note.md", "/home/team/inbox/a/note.md", "./a/note.md", "note.md", "note"]
)
def test_any_end_of_a_path_finds_the_file(cited):
    assert located([cited], ["inbox/a/note.md"]) == [("document", "inbox/a/note.md")]


def test_the_same_name_in_another_folder_is_another_source():
    assert located(["inbox/b/note.md"], ["inbox/a/note.md"]) == [("source", "inbox/b/note.md")]


def test_a_name_that_fits_two_files_is_neither():
    assert located(["note.md"], ["a/note.md", "b/note.md"]) == [("source", "note.md")]


def test_spellings_of_a_file_that_is_not_ingested_are_one_source():
    assert set(located(["note.md", "inbox/a/note.md"])) == {("source", "inbox/a/note.md")}


def test_a_url_is_not_a_file_of_its_last_name():
    assert located(["https://example.org/note.md"], ["note.md"])[0][0] == "source"
