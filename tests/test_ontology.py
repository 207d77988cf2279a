"""The vocabulary, the namespace, the shapes and the graphs agree."""

from collections import Counter
from importlib.resources import files

import pyshacl
import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef

from briefgraph.exports import to_rdflib
from briefgraph.ontology import BG
from briefgraph.ontology._iris import VOCABULARY, iri, last_part
from briefgraph.ontology._records import Item
from support import corpus_of, document, triples_of


def turtle(name):
    return Graph().parse(data=files("briefgraph.ontology").joinpath(name).read_text("utf-8"))


def our_terms(graph):
    terms = (term for triple in graph for term in triple if isinstance(term, URIRef))
    return {term for term in terms if term.startswith(VOCABULARY)}


DEFINED = set(turtle("vocabulary.ttl").subjects()) - {URIRef(VOCABULARY.rstrip("#"))}


def test_the_namespace_is_the_vocabulary():
    assert set(dir(BG)) == DEFINED
    with pytest.raises(AttributeError):
        _ = BG.complement


def test_every_term_has_two_labels_and_a_comment():
    vocabulary = turtle("vocabulary.ttl")
    for term in DEFINED:
        assert {label.language for label in vocabulary.objects(term, RDFS.label)} == {"en", "zh"}
        assert vocabulary.value(term, RDFS.comment)
    assert not {OWL.equivalentClass, OWL.equivalentProperty} & set(vocabulary.predicates())


def test_the_shapes_use_only_defined_terms():
    assert our_terms(turtle("shapes.ttl")) <= DEFINED


@pytest.mark.parametrize("corpus", ["example", "rag", "storage", "inference"])
def test_every_corpus_conforms(corpus, request):
    graph = to_rdflib(request.getfixturevalue(corpus))
    conforms, _, report = pyshacl.validate(graph, shacl_graph=turtle("shapes.ttl"))
    assert conforms, report
    assert our_terms(graph) <= DEFINED


@pytest.mark.parametrize("lost", [BG.quote, BG.evidence, BG.sighting, SKOS.prefLabel])
def test_the_shapes_notice_a_missing_triple(example, lost):
    graph = to_rdflib(example)
    graph.remove((min(graph.subjects(lost)), lost, None))
    assert not pyshacl.validate(graph, shacl_graph=turtle("shapes.ttl"), abort_on_first=True)[0]


@pytest.mark.parametrize(
    "kind", ["Paper", "System", "Release", "Section", "Source", "Contradiction"]
)
def test_the_example_has_every_kind_of_node(example, kind):
    assert (None, RDF.type, BG[kind]) in to_rdflib(example)


def test_no_triple_is_in_two_graphs():
    said = ("a net-new", "a complements b", "b anchored-in §1")
    corpus = corpus_of(document(1, *said), document(2, *said), document(2, *said, topic="u"))
    assert set(Counter(line for lines in triples_of(corpus) for line in lines).values()) == {1}


@pytest.mark.parametrize("name", ["投机解码", 'a "b" <c> #d \\ e', "a\tb\x00\u2028c", "a:b/c%20"])
def test_any_name_survives_as_an_iri_and_as_text(name):
    corpus = corpus_of(items=[Item(id=name, name=name, kind="paper")])
    graph = Graph().parse(data="\n".join(triples_of(corpus)[0]), format="nt")
    assert graph.value(URIRef(iri("item", name)), SKOS.prefLabel) == Literal(name)
    assert last_part(iri("item", name)) == name
