"""The vocabulary for rdflib."""
# ruff: noqa: N815

from rdflib import Namespace, URIRef
from rdflib.namespace import DefinedNamespace

from briefgraph.ontology._iris import VOCABULARY


class BG(DefinedNamespace):
    """The terms of `vocabulary.ttl`, such as `BG.complements`. Any other raises AttributeError."""

    _NS = Namespace(VOCABULARY)
    _fail = True

    Contradiction: URIRef
    Figure: URIRef
    Increment: URIRef
    Item: URIRef
    Mention: URIRef
    Observation: URIRef
    Paper: URIRef
    Period: URIRef
    Release: URIRef
    Report: URIRef
    Run: URIRef
    Section: URIRef
    Sighting: URIRef
    Source: URIRef
    Statement: URIRef
    System: URIRef
    Topic: URIRef
    UnreadLine: URIRef
    adjacentTo: URIRef
    advice: URIRef
    anchoredIn: URIRef
    arxiv: URIRef
    author: URIRef
    citations: URIRef
    cites: URIRef
    complements: URIRef
    concerns: URIRef
    contradicts: URIRef
    credibility: URIRef
    current: URIRef
    date: URIRef
    decidedOn: URIRef
    density: URIRef
    description: URIRef
    differsFrom: URIRef
    document: URIRef
    doi: URIRef
    end: URIRef
    evidence: URIRef
    evidenceFor: URIRef
    firstFlagged: URIRef
    formerLabel: URIRef
    id: URIRef
    item: URIRef
    kind: URIRef
    lastLine: URIRef
    line: URIRef
    location: URIRef
    mentionedOn: URIRef
    number: URIRef
    overruledBy: URIRef
    parent: URIRef
    point: URIRef
    primaryTopic: URIRef
    priority: URIRef
    proposal: URIRef
    proposedFor: URIRef
    quote: URIRef
    reason: URIRef
    relationToDocument: URIRef
    releaseOf: URIRef
    resolvesTo: URIRef
    risk: URIRef
    rule: URIRef
    run: URIRef
    runsBefore: URIRef
    secondaryTopic: URIRef
    section: URIRef
    sighting: URIRef
    since: URIRef
    start: URIRef
    state: URIRef
    status: URIRef
    time: URIRef
    title: URIRef
    topic: URIRef
    unreadIn: URIRef
    url: URIRef
    value: URIRef
    version: URIRef
    waitsIn: URIRef
    window: URIRef
