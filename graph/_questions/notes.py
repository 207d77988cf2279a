"""The things that a note names. It loads the readers, so only `seen_in` imports it."""

import re
from collections.abc import Iterator

from briefgraph.graph._questions.session import Session
from briefgraph.loaders import _load
from briefgraph.loaders._gazetteer import Gazetteer
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._names.spotting import spot_names
from briefgraph.loaders._text import blank, plain
from briefgraph.ontology._iris import last_part
from briefgraph.ontology._keys import ARXIV_ID, arxiv_id, is_coined, name_key
from briefgraph.ontology._records import Overrides

# A line that is a name, an ID or a URL and no more: "Foo Bar v2", "- 2610.00001".
_BARE_NAME = re.compile(r"(?:[-*•]\s+)?([^\W_]\S*(?: \S+){0,3})(?<![.。:：])")


def spellings_in(session: Session, text: str, lexicon: Lexicon) -> list[str]:
    """One spelling for each thing, known or not, in the order of the note."""
    lines = text.split("\n")
    named = [*_declared(text, lexicon), *_named(session, lines, lexicon)]
    found = sorted(named, key=lambda found: found[0])
    bare = [_BARE_NAME.fullmatch(line.strip()) for line in lines if line.strip()]
    if all(bare):
        found[:0] = [(0, name[1]) for name in bare if name]
    spellings: dict[str, str] = {}
    for _, spelling in found:
        identifier = ARXIV_ID.search(spelling)
        key = arxiv_id(identifier) if identifier else name_key(spelling)
        spellings.setdefault(session.find(spelling) or key, spelling)
    return list(spellings.values())


def _declared(text: str, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    outline = _load.declare(text, "note.md", Overrides(kind="note"), lexicon)
    for declared in outline.declarations if outline else ():
        name = next(iter(declared.names), declared.title)
        if name and declared.arxiv:
            yield declared.line, f"{name} (arXiv:{declared.arxiv})"
        elif declared.role != "guessed" and (only := name or declared.doi or declared.url):
            yield declared.line, only


def _named(session: Session, lines: list[str], lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Every arXiv ID, every known name, and every other name that is plainly coined."""
    keys = {last_part(row["key"]): last_part(row["item"]) for row in session.ask("parts/keys")}
    # "Drift" is a name, and "drift" an everyday word.
    gazetteer = Gazetteer(keys, {name_key(name) for name in session.names if name.istitle()})
    for number, line in enumerate(lines, 1):
        words = plain(line)
        known = [(name.start, name.end) for name in gazetteer.names_in(words)]
        yield from ((number, words[start:end]) for start, end in known)
        # A name beside an ID is declared with it.
        rest = "" if ARXIV_ID.search(line) else blank(words, known)
        for spot in spot_names(rest, lexicon):
            if is_coined(spot.name) and not spot.name.islower():
                yield number, spot.name
        yield from ((number, arxiv_id(found)) for found in ARXIV_ID.finditer(line))
