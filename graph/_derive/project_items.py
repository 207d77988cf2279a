"""The graph that all topics share: items, their spellings and the edges between them."""

from briefgraph.graph._derive.document import Document
from briefgraph.graph._derive.triples import Triples, bg, item_node, node
from briefgraph.ontology._iris import PROPERTIES
from briefgraph.ontology._records import Item
from briefgraph.ontology._terms import RELATIONS


def project_item(item: Item) -> set[str]:
    graph = Triples()
    graph.add(
        item_node(item.id),
        a=bg(item.kind.capitalize()),
        id=item.id,
        prefLabel=item.name,
        altLabel=(alias for alias in item.aliases if alias != item.name),
        title=item.title,
        arxiv=item.arxiv,
        doi=item.doi,
        url=item.url,
        releaseOf=item_node(item.release_of) if item.release_of else None,
    )
    for key in (item.id, *item.keys):
        graph.add(node("key", key), resolvesTo=item_node(item.id))
    return graph.lines


def project_edges(document: Document) -> set[str]:
    """The edges that one document gives, both ways. Other documents may give the same."""
    edges = set()
    for statement in document.reading.statements:
        if statement.predicate in RELATIONS and statement.subject != statement.object:
            ends = item_node(statement.subject), item_node(statement.object)
            for one, other in (ends, ends[::-1]):
                edges.add(f"<{one}> <{PROPERTIES[statement.predicate]}> <{other}> .")
    return edges
