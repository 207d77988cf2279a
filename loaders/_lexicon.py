"""Cues as data: one file for each language, and any that a workspace adds."""

import re
import tomllib
from collections import defaultdict
from difflib import get_close_matches
from functools import cached_property
from importlib.resources import files
from typing import Literal

import pydantic

from briefgraph.loaders._phrases import Phrases
from briefgraph.ontology._errors import BriefgraphError
from briefgraph.ontology._records import Record
from briefgraph.ontology._terms import Priority, Relation, Status

_LANGUAGES = ("zh", "en")
_BRACKETED = re.compile(r"\([^()]*\)|【[^【】]*】(?=.)")
_QUOTED = re.compile(r"'([^']+)'")  # the values in pydantic's "'near' or 'clause'"
_LONGEST_LABEL = 80

Additions = tuple[tuple[str, str], ...]  # each file's name and TOML text

Grammar = Literal[
    "not",  # denies the cue after it
    "if",  # what follows has not happened
    "advice",  # nor has this
    "self",  # the entry's own item
    "pair",  # the two items under discussion
    "which",  # the item just named
    "ditto",  # what was just said of one item holds of another
    "beside",  # shares the section just named
    "there",  # in the section just named
    "with",  # introduces the other end of a relation
    "and",
    "or",
    "but",
    "all",
    "in",  # links an item to the section that holds it
    "of",  # links a section or a cue to the item after it
    "stop",  # ends a list
    "document",  # the living document
    "topic",  # follows or precedes the name of a topic
    "updated",  # opens a baseline's note of what its last update added
    "yes",
    "no",
    "yesterday",
    "filler",  # carries nothing
    "plain",  # ordinary words, listed only because they hold a shorter cue
]
Meaning = Literal[Status, Relation, Grammar, "proposed", "carried", "alias", "resolved", "priority"]
Zone = Literal["contradictions", "citations", "plan", "sources", "increments", "summary"]
Field = Literal[
    "item",
    "identifier",
    "source",
    "link",
    "credibility",
    "credits",
    "points",
    "relation",
    "section",
    "position",
    "status",
    "description",
    "risk",
    "advice",
    "baseline",
]
Words = Literal[
    "everyday",
    "openers",
    "generic",
    "organisations",
    "venues",
    "reports",
    "labels",
    "entries",
    "weekdays",
    "respectively",
]


class Cue(Record):
    meaning: Meaning
    phrases: tuple[str, ...]
    # Where its items stand: on either side, only after it, or only before it.
    direction: Literal["either", "forward", "backward"] = "either"
    # place: only with a section or the living document in its clause. place-or-end: or where it
    # closes the clause, and so has no other object. words: not in a sentence of figures.
    # opening: only as the first words of its clause.
    needs: Literal["place", "place-or-end", "words", "opening"] | None = None
    unless: tuple[str, ...] = ()  # it means something else in a brief that has one of these words
    priority: Priority | None = None
    # How far a denial carries: over the next few words, or over the items of its whole clause.
    reach: Literal["near", "clause"] = "near"


class _File(Record):
    classes: dict[str, tuple[str, ...]] = pydantic.Field(default_factory=dict)
    cue: tuple[Cue, ...] = ()
    zones: dict[Zone, tuple[str, ...]] = pydantic.Field(default_factory=dict)
    fields: dict[Field, tuple[str, ...]] = pydantic.Field(default_factory=dict)
    words: dict[Words, str] = pydantic.Field(default_factory=dict)


class Lexicon:
    """The shipped cues, and those of a workspace's own files."""

    def __init__(self, additions: Additions = ()) -> None:
        self._own = [_parsed(name, text) for name, text in additions]
        if additions:
            self._check_phrases(" or ".join(name for name, _ in additions))

    @cached_property
    def cues(self) -> Phrases[Cue]:
        cues = (cue for file in self._files for cue in file.cue)
        return Phrases(((phrase, cue) for cue in cues for phrase in cue.phrases), self._classes)

    @cached_property
    def zones(self) -> Phrases[Zone]:
        zones = (pair for file in self._files for pair in file.zones.items())
        return Phrases(((p, zone) for zone, phrases in zones for p in phrases), self._classes)

    @cached_property
    def fields(self) -> Phrases[Field]:
        fields = (pair for file in self._files for pair in file.fields.items())
        return Phrases(((p, field) for field, phrases in fields for p in phrases), self._classes)

    def meanings(self, text: str) -> set[Meaning]:
        return {found.meaning.meaning for found in self.cues.scan(text)}

    def field_of(self, label: str) -> Field | None:
        """The field that all of `label` names, brackets apart."""
        label = _BRACKETED.sub("", label).strip(" ?:")
        found = self.fields.leftmost(label) if len(label) < _LONGEST_LABEL else None
        return found.meaning if found and (found.start, found.end) == (0, len(label)) else None

    @cached_property
    def words(self) -> dict[Words, dict[str, int]]:
        """Each list in lower case, with every word's place in its language's list."""
        lists: dict[Words, dict[str, int]] = defaultdict(dict)
        for file in self._files:
            for name, text in file.words.items():
                lists[name] |= {word: place for place, word in enumerate(text.lower().split())}
        return lists

    @cached_property
    def _files(self) -> list[_File]:
        folder = files("briefgraph.loaders") / "lexicon"
        shipped = [(folder / f"{language}.toml").read_text("utf-8") for language in _LANGUAGES]
        # Between phrases of one length the first wins, so a workspace's own come first.
        return [*self._own, *(_File.model_validate(tomllib.loads(text)) for text in shipped)]

    @cached_property
    def _classes(self) -> dict[str, list[str]]:
        classes: dict[str, list[str]] = defaultdict(list)
        for file in self._files:
            for name, phrases in file.classes.items():
                classes[name] += phrases
        return dict(classes)

    def _check_phrases(self, names: str) -> None:
        """One file's phrase may use another's class, so they are compiled together."""
        try:
            _ = self.cues, self.zones, self.fields
        except ValueError as error:
            raise _invalid(names, str(error)) from None
        except RecursionError:
            raise _invalid(names, "a class holds itself") from None


def _parsed(name: str, text: str) -> _File:
    try:
        return _File.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _invalid(name, str(error)) from None
    except pydantic.ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
        allowed = _QUOTED.findall(fault.get("ctx", {}).get("expected", ""))
        near = get_close_matches(str(fault["input"]), allowed, 1)
        cause = f"{fault['input']!r} is unknown, perhaps {near[0]!r}" if near else fault["msg"]
        raise _invalid(name, f"{place}: {cause}") from None


def _invalid(name: str, cause: str) -> BriefgraphError:
    return BriefgraphError(f"The cue file {name} is not valid ({cause}). Mend or remove it.")
