"""RDF syntaxes, written line by line from sorted N-Triples: the same graph gives the same bytes."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, get_args

from briefgraph.ontology._iris import BASE, PREFIXES, VOCABULARY, NodeKind

_ALL_PREFIXES = PREFIXES | {kind: f"{BASE}{kind}:" for kind in sorted(get_args(NodeKind))}
_PREFIX_OF = {namespace: prefix for prefix, namespace in _ALL_PREFIXES.items()}
# <urn:briefgraph:run:rag:2026-11-02>, as a namespace and a name that Turtle takes unescaped.
_ABBREVIABLE = re.compile(
    rf"<({'|'.join(map(re.escape, _PREFIX_OF))})([\w%](?:[\w%:.\-]*[\w\-])?)>", re.ASCII
)
# "12"^^<http://www.w3.org/2001/XMLSchema#integer>, or "论文"@zh
_LITERAL = re.compile(r'(".*")(?:\^\^(<.*>)|@([\w-]+))?')
_BARE_TYPES = {f"<{PREFIXES['xsd']}{name}>" for name in ("integer", "boolean")}
_TYPE = f"<{PREFIXES['rdf']}type>"
_FIRST = (_TYPE, f"<{PREFIXES['skos']}prefLabel>", f"<{PREFIXES['rdfs']}label>")
_NOT_EVIDENCE = (
    f"<{VOCABULARY.removesuffix('#')}",
    *(f"<{BASE}{kind}:" for kind in ("item", "section", "topic")),
)
_LONGEST_LINE = 100


class NamedGraph(NamedTuple):
    """Its IRI, and its triples in N-Triples terms, sorted."""

    name: str
    triples: list[list[str]]

    @classmethod
    def parse(cls, name: str, lines: str) -> "NamedGraph":
        # Not `splitlines`, which also breaks at characters that a literal may hold.
        bare = (line.removesuffix(" .") for line in lines.split("\n") if line)
        return cls(name, [line.split(" ", 2) for line in bare])

    def without_evidence(self) -> "NamedGraph":
        """Only the vocabulary, and what items, sections and topics say of themselves."""

        def is_kept(term: str) -> bool:
            return not term.startswith(f"<{BASE}") or term.startswith(_NOT_EVIDENCE)

        return NamedGraph(self.name, [t for t in self.triples if is_kept(t[0]) and is_kept(t[2])])


def turtle(graphs: Iterable[NamedGraph]) -> Iterator[str]:
    yield from _prefix_lines()
    for graph in graphs:
        yield f"\n### {graph.name}\n"
        yield "".join(_paragraphs(graph, ""))


def trig(graphs: Iterable[NamedGraph]) -> Iterator[str]:
    yield from _prefix_lines()
    for graph in graphs:
        yield f"\n<{graph.name}> {{{''.join(_paragraphs(graph, '    '))}}}\n"


def nquads(graphs: Iterable[NamedGraph]) -> Iterator[str]:
    for graph in graphs:
        yield "".join(f"{' '.join(triple)} <{graph.name}> .\n" for triple in graph.triples)


def jsonld(graphs: Iterable[NamedGraph]) -> Iterator[str]:
    """One default graph, with a node object on each line."""
    context = json.dumps({"@version": 1.1} | _ALL_PREFIXES, indent=2)
    yield f'{{"@context": {context},\n"@graph": ['
    separator = "\n"
    for graph in graphs:
        for subject, properties in _subjects(graph):
            yield separator + json.dumps(_node_object(subject, properties), ensure_ascii=False)
            separator = ",\n"
    yield "\n]}\n"


def _subjects(graph: NamedGraph) -> Iterator[tuple[str, dict[str, list[str]]]]:
    """Each subject with its objects by predicate; its type and its label come first."""
    for subject, triples in groupby(graph.triples, lambda triple: triple[0]):
        properties: dict[str, list[str]] = {predicate: [] for predicate in _FIRST}
        for _, predicate, object_ in triples:
            properties.setdefault(predicate, []).append(object_)
        yield subject, {name: objects for name, objects in properties.items() if objects}


def _prefix_lines() -> Iterator[str]:
    return (f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in _ALL_PREFIXES.items())


def _paragraphs(graph: NamedGraph, indent: str) -> Iterator[str]:
    for subject, properties in _subjects(graph):
        lines = []
        for predicate, objects in properties.items():
            verb = "a" if predicate == _TYPE else _turtle_term(predicate)
            terms = list(map(_turtle_term, objects))
            is_short = len(verb) + sum(len(term) + 2 for term in terms) < _LONGEST_LINE
            comma = ", " if is_short else f",\n{indent}        "
            lines.append(f"{indent}    {verb} {comma.join(terms)}")
        yield f"\n{indent}{_turtle_term(subject)}\n" + " ;\n".join(lines) + " .\n"


def _turtle_term(term: str) -> str:
    if not term.endswith(">"):
        return term
    if term.startswith("<"):
        match = _ABBREVIABLE.fullmatch(term)
        return f"{_PREFIX_OF[match[1]]}:{match[2]}" if match else term
    text, _, datatype = term.rpartition("^^")
    return text[1:-1] if datatype in _BARE_TYPES else f"{text}^^{_turtle_term(datatype)}"


def _node_object(subject: str, properties: dict[str, list[str]]) -> dict[str, object]:
    node: dict[str, object] = {"@id": _compact(subject)}
    for predicate, objects in properties.items():
        is_type = predicate == _TYPE
        values = [_compact(each) if is_type else _json_value(each) for each in objects]
        node["@type" if is_type else _compact(predicate)] = values if values[1:] else values[0]
    return node


def _json_value(term: str) -> object:
    if not (literal := _LITERAL.fullmatch(term)):
        return {"@id": _compact(term)}
    # JSON has every escape that our N-Triples use.
    text = json.loads(literal[1], strict=False)
    if literal[2]:
        return {"@value": text, "@type": _compact(literal[2])}
    return {"@value": text, "@language": literal[3]} if literal[3] else text


def _compact(iri: str) -> str:
    return _turtle_term(iri).strip("<>")
