"""A user's query is let through only if it reads, and reads nothing but this graph."""

import re
import threading
from collections.abc import Iterator
from typing import cast

from pyparsing import ParseBaseException, ParseResults
from rdflib.plugins.sparql.parser import parseQuery, parseUpdate
from rdflib.plugins.sparql.parserutils import CompValue

from briefgraph.graph._questions.result import Form, Query
from briefgraph.graph._questions.session import nearest
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._iris import PREFIXES, VOCABULARY
from briefgraph.ontology._namespace import BG

# \u0022. rdflib reads it as a quote before parsing, and pyoxigraph only inside a string or an IRI.
_CODE_POINT = re.compile(r"\\\\|(\\u[0-9A-Fa-f]{4}|\\U[0-9A-Fa-f]{8})")
_TERMS = {term.removeprefix(VOCABULARY) for term in dir(BG)}
_PARSING = threading.Lock()  # rdflib's grammar is shared, and not safe for threads


def check(text: str) -> Query:
    # The two parsers must agree on where strings and comments end.
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    plain = _CODE_POINT.sub(lambda match: "x" * len(match[0]) if match[1] else match[0], text)
    prologue, query = _parse(plain)
    parts = [part for part in _walk(query) if isinstance(part, CompValue)]
    if any(part.name == "ServiceGraphPattern" for part in parts):
        raise BriefgraphError("SERVICE is refused: a query may read only this graph. Leave it out.")
    used = {part.prefix or "" for part in parts if part.name == "pname"}
    missing = used - {part.prefix or "" for part in _walk(prologue) if isinstance(part, CompValue)}
    if unknown := missing - PREFIXES.keys():
        raise BriefgraphError(
            f"The prefix {min(unknown)}: is not declared. Add a PREFIX line, or use one of"
            f" {', '.join(PREFIXES)}."
        )
    # On the first line, so that an engine's line numbers stay the user's.
    declarations = "".join(f"PREFIX {name}: <{PREFIXES[name]}> " for name in sorted(missing))
    form = cast(Form, parts[0].name.removesuffix("Query").lower())
    ours = "bg" in missing or VOCABULARY in text
    terms = {part.localname for part in parts if ours and part.prefix == "bg" and part.localname}
    warnings = tuple(map(_misspelt, sorted(terms - _TERMS)))
    has_graph = any(part.name == "GraphGraphPattern" for part in parts)
    return Query(declarations + text, form, bool(parts[0].datasetClause), has_graph, warnings)


def _misspelt(term: str) -> str:
    near = " or ".join(f"bg:{name}" for name in nearest(term, sorted(_TERMS))[:2])
    return f"The vocabulary has no bg:{term}." + (f" Did you mean {near}?" if near else "")


def _parse(text: str) -> list[object]:
    with _PARSING:
        try:
            return list(parseQuery(text))
        except RecursionError:
            raise BriefgraphError("The query is too long or too deep. Split it up.") from None
        except ParseBaseException as error:
            if _is_update(text):
                raise BriefgraphError(
                    "Updates are refused: the graph follows from the documents."
                    " Use `briefgraph ingest` or `briefgraph decide`."
                ) from None
            near = error.line[error.col - 1 :][:30].strip()
            place = f"near {near!r}" if near else "where it ends"
            raise BriefgraphError(
                f"This is not a SPARQL query: see line {error.lineno}, column {error.col}, {place}."
                " `briefgraph sparql --list` names the shipped queries."
            ) from None


def _is_update(text: str) -> bool:
    try:
        return bool(parseUpdate(text).request)
    except (ParseBaseException, RecursionError):
        return False


def _walk(tree: object) -> Iterator[object]:
    pending = [tree]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, dict):
            pending.extend(dict.values(part))
        elif isinstance(part, list | ParseResults):
            pending.extend(part)
