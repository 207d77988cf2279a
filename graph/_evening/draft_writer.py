"""The lines of a draft in one language, and the statements that they make."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from importlib.resources import files

from briefgraph.graph._evening.rows import Language
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import plain, tidy
from briefgraph.ontology._printable import printable
from briefgraph.ontology._records import Item
from briefgraph.ontology._terms import RELATIONS, STATUSES

_CLAIMS = {*STATUSES, *RELATIONS, "proposed", "resolved", "alias"}
# A section's sign, an arrow to one, a tag, a table's bar, or what opens a block: "# ", "```".
_LOADED = re.compile(r"§|(?i:\bsec(?:tion|\.) ?\d)|<[!/A-Za-z]|\||```|~~~|^[#>]")
_BACKTICKS = re.compile(r"`+")


class Writer:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        wording = files("briefgraph.graph._evening") / "draft_words.toml"
        self._words: dict[str, str] = tomllib.loads(wording.read_text("utf-8"))[language]
        self._lexicon = lexicon
        self._lines: list[str] = []
        self._chapters = 0
        self.blanks = 0
        self.statements: dict[tuple[str, str, str], None] = {}

    @property
    def text(self) -> str:
        return printable("\n".join(self._lines)).rstrip() + "\n"

    def phrase(self, key: str, **values: object) -> str:
        return self._words[key].format(**values)

    def blank(self, hint: str, **values: object) -> str:
        """A marked place for the writer's judgement."""
        self.blanks += 1
        return self.phrase("blank", hint=self.phrase(f"{hint}-hint", **values))

    def named(self, item: Item, name: str | None = None) -> str:
        name = name or item.name
        identified = item.arxiv and item.arxiv not in name
        return self.phrase("identified", name=name, arxiv=item.arxiv) if identified else name

    def listed(self, parts: Iterable[str]) -> str:
        return self.phrase("list").join(dict.fromkeys(parts))

    def add(self, *lines: str) -> None:
        self._lines += lines

    def say(self, key: str, **values: object) -> None:
        self.add(self.phrase(key, **values))

    def heading(self, line: str) -> None:
        self.add(*([""] if self._lines and self._lines[-1] else []), line, "")

    def chapter(self, key: str, count: int | None = None) -> None:
        self._chapters += 1
        title = self.phrase(key)
        title = title if count is None else self.phrase("counted", title=title, count=count)
        self.heading(f"## {self._chapters}. {title}")

    def state(self, subject: str, predicate: str, object_: str) -> None:
        self.statements[subject, predicate, object_] = None

    def is_inert(self, words: str) -> bool:
        """Whether a brief can hold these words without claiming anything by them."""
        return not _LOADED.search(words) and _CLAIMS.isdisjoint(
            self._lexicon.meanings(plain(words))
        )

    def quote(self, points: Sequence[str]) -> None:
        """Another's words as sub-items, but for those that would be read as claims."""
        self.add(*(f"  - {point}" for point in points if self.is_inert(point)))
        if loaded := [point for point in points if not self.is_inert(point)]:
            self.verbatim(loaded, indent="  ")

    def verbatim(self, lines: Sequence[str], indent: str = "") -> None:
        """A code block, which the reader skips."""
        longest = max(map(len, _BACKTICKS.findall(" ".join(lines))), default=0)
        fence = "`" * max(3, longest + 1)
        self.add(*(indent + tidy(line) for line in (f"{fence}text", *lines, fence)))
