"""Shorter and longer forms of one name, such as `Acme postmortem` and `Acme outage postmortem`.

Only a form that can mean one thing is joined. A doubtful one stays its own item, where the user
can see it, because a wrong join could pass a waiting item off as anchored.
"""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from briefgraph.graph._identity.naming import Naming, Partition
from briefgraph.ontology._keys import initials, is_coined, name_key, release_base

# "Acme/HF 安全" is Acme/HF, 安, 全. A hyphen does not part words here: Foo-XL is not Foo.
_PART = re.compile(r"[!-~]+|[^\W_]")
# Years, dates and articles come and go between spellings.
_INCIDENTAL = re.compile(r"(?i)20\d\d(?:-\d\d){0,2}|the|an?")
# What makes a longer name another thing: 2, v1.5, II, Lite.
_DISTINGUISHING = re.compile(
    r"[\d.]+|i{2,3}|iv|lite|mini|nano|pro|plus|max|ultra|turbo|next|x{1,2}l"
)
# Otter-VLA or OtterFuzz may be called Otter, once it has been introduced.
_STEM = re.compile(
    r"([A-Za-z]{4,}(?=-)|[A-Z][a-z]{4,})-?(?!X+L$|Lite$|Pro$|Mini$|Plus$|Max$)[A-Z][A-Za-z]+"
)
# A first word that this many names share says nothing about any of them.
_CROWD = 200
# Over more days than this, two names would share their initials by chance.
_RECENT_DAYS = 30


@dataclass(slots=True)
class _Thing:
    """What is known of one set of keys before forms are joined."""

    root: str
    identified: bool
    first_seen: str
    roles: set[str] = field(default_factory=set)  # on that first day
    real: bool = False  # more than a guess
    defined: bool = False
    report: bool = False


@dataclass(frozen=True, slots=True)
class _Form:
    text: str
    parts: tuple[str, ...]
    thing: _Thing

    @property
    def proper(self) -> tuple[str, ...]:
        """The proper name of a report: `Acme` in `Acme 事故复盘` and in `Acme Incident`."""
        words = [word for word in _PART.findall(self.text) if not _INCIDENTAL.fullmatch(word)]
        if not self.text[0].isascii():
            return self.parts[:2]
        leading = takewhile(lambda word: word.isascii() and not word.islower(), words[:-1])
        return self.parts[: len(list(leading))]


def join_forms(namings: Sequence[Naming], partition: Partition) -> None:
    forms = _forms(namings, partition)
    families = {name_key(base) for form in forms if (base := release_base(form.text))}
    # Many reports are written about a thing that stands by itself.
    established = families | {form.parts[0] for form in forms if len(form.parts) == 1}
    by_word: dict[str, list[_Form]] = defaultdict(list)
    by_initials: dict[str, list[_Form]] = defaultdict(list)
    by_stem: dict[str, list[_Form]] = defaultdict(list)
    for form in (form for form in forms if form.thing.real):
        for word in dict.fromkeys(form.parts[:2]):
            by_word[word].append(form)
        if len(form.parts) == 1 and (stem := _STEM.fullmatch(form.text)):
            by_stem[name_key(stem[1])].append(form)
        by_initials[initials(form.text)].append(form)

    doubtful = []
    for form in forms:
        if form.thing.identified:
            continue
        near = [other for other in by_word[form.parts[0]][:_CROWD] if other.thing is not form.thing]
        for host in sorted(near, key=lambda other: -len(other.parts)):
            if "".join(host.parts) not in families and _decorates(form, host):
                partition.join(host.thing.root, form.thing.root)
                break
        else:
            if "".join(form.parts) not in families:
                hosts = list(_spelled_out(form, by_initials))
                hosts = hosts or [other for other in near if _shortens(form, other)]
                if not hosts and not form.thing.defined:
                    stemmed = by_stem.get("".join(form.parts), [])
                    hosts = [long for long in stemmed if _introduced(long.thing, form.thing)]
                if not hosts and form.parts[0] not in established:
                    hosts = [other for other in near if _rewords(form, other)]
                doubtful.append((form, hosts))
    # Longer forms settle first, so that a short one finds its hosts already joined.
    for form, hosts in sorted(doubtful, key=lambda pair: -len(pair[0].parts)):
        roots = {partition.root(host.thing.root) for host in _rivals(form, hosts, partition)}
        if len(roots) == 1:
            partition.join(roots.pop(), form.thing.root)


def sought_words(name: str) -> set[str]:
    """Those under which `join_forms` looks for other forms of this name."""
    parts = _parts(name)
    return {parts[0], "".join(parts)} if parts else set()


def offered_words(name: str) -> set[str]:
    """Those under which `join_forms` files this name, besides the sought ones."""
    stem = _STEM.fullmatch(name)
    return {*_parts(name)[1:2], initials(name), *([name_key(stem[1])] if stem else [])}


def _rivals(form: _Form, hosts: list[_Form], partition: Partition) -> list[_Form]:
    """A report's longer form that is joined to it, and shortens all the other hosts, is none."""
    own = partition.root(form.thing.root)
    others = [host for host in hosts if partition.root(host.thing.root) != own]
    joined = (host for host in hosts if partition.root(host.thing.root) == own)
    agree = all(_leftover(host, other) is not None for host in joined for other in others)
    return others if form.thing.report and agree else hosts


def _forms(namings: Iterable[Naming], partition: Partition) -> list[_Form]:
    things: dict[str, _Thing] = {}
    forms: dict[str, _Form] = {}
    for naming in sorted(namings, key=lambda naming: naming.first_seen):
        for name in naming.names:
            key = name_key(name)
            root = partition.root(key)
            if root not in things:
                things[root] = _Thing(root, partition.is_identified(root), naming.first_seen)
            thing = things[root]
            if naming.first_seen == thing.first_seen:
                thing.roles.add(naming.role)
            thing.real |= naming.role != "guessed"
            thing.defined |= naming.role == "defined"
            thing.report |= naming.kind == "report"
            if key not in forms and (parts := _parts(name)):
                forms[key] = _Form(name, parts, thing)
    return [forms[key] for key in sorted(forms)]


def _parts(name: str) -> tuple[str, ...]:
    words = (word for word in _PART.findall(name) if not _INCIDENTAL.fullmatch(word))
    return tuple(filter(None, map(name_key, words)))


def _decorates(long: _Form, short: _Form) -> bool:
    """`FooNet GPU Serving` for FooNet: a passing use that adds words to a distinctive name."""
    if long.parts == short.parts:
        return set(re.findall(r"\d+", long.text)) >= set(re.findall(r"\d+", short.text)) and (
            not release_base(long.text) and not long.thing.report
        )
    if long.parts[: len(short.parts)] != short.parts or _leftover(short, long) is None:
        return False
    if not short.text.isascii():
        return long.thing.report and short.thing.report and not long.thing.defined
    if short.thing.identified:
        described = not long.text.isascii() or long.thing.report
        return (described or _is_distinctive(short)) and not (
            long.thing.report and long.thing.defined
        )
    return _is_distinctive(short) and not (long.thing.report or long.thing.defined)


def _shortens(short: _Form, long: _Form) -> bool:
    """`Acme` or `Acme postmortem` for `Acme outage postmortem`."""
    if short.parts == long.parts:
        return len(short.text) < len(long.text)
    if _leftover(short, long) is None:
        return False
    opening = 1 if short.text[0].isascii() else 2
    if short.thing.report and long.thing.report and short.parts[:opening] == long.parts[:opening]:
        return not ("defined" in long.thing.roles and _came_first(short.thing, long.thing))
    run = len(short.parts)
    unbroken = short.parts in (long.parts[:run], long.parts[1 : run + 1])
    if short.thing.defined or not (unbroken or run >= 3) or not short.text[0].isascii():
        return False
    if short.parts[0] != long.parts[0] and run == 1 and len(long.parts) > 2:
        return False
    return not _came_first(short.thing, long.thing)


def _rewords(form: _Form, defined: _Form) -> bool:
    """`Acme Incident` for the entry `Acme 安全事件`: one proper name, described in other words."""
    return (
        form.thing.report
        and defined.thing.report
        and defined.thing.defined
        and not form.thing.defined
        and form.proper[: len(defined.proper)] == defined.proper != ()
        and not _came_first(form.thing, defined.thing)
    )


def _spelled_out(form: _Form, by_initials: dict[str, list[_Form]]) -> Iterator[_Form]:
    """`FB-4` for a `FooBar-4` of the same day, or `SBT` for a recent `Some Big Title`."""
    key = "".join(form.parts)
    if form.text.isupper() and len(key) >= 3:
        for long in by_initials.get(key, ()):
            if long.thing is not form.thing:
                days = _days_between(long.thing.first_seen, form.thing.first_seen)
                if days == 0 or (
                    long.thing.defined and not form.thing.defined and 0 < days <= _RECENT_DAYS
                ):
                    yield long


def _days_between(earlier: str, later: str) -> int:
    try:
        return (dt.date.fromisoformat(later) - dt.date.fromisoformat(earlier)).days
    except ValueError:  # a card or a note may have no date
        return 0 if earlier == later else -1


def _came_first(thing: _Thing, other: _Thing) -> bool:
    """What was known before the other thing appeared cannot be a name for it."""
    if thing.first_seen != other.first_seen:
        return thing.first_seen < other.first_seen
    return "held" in thing.roles and "defined" in other.roles


def _leftover(short: _Form, long: _Form) -> list[str] | None:
    """The words that `long` adds; None if it lacks one, or adds one that tells things apart."""
    wanted, added = list(reversed(short.parts)), []
    for part in long.parts:
        if wanted and part == wanted[-1]:
            wanted.pop()
        else:
            added.append(part)
    compared = added[:1] in (["vs"], ["versus"])
    return None if wanted or compared or any(map(_DISTINGUISHING.fullmatch, added)) else added


def _is_distinctive(form: _Form) -> bool:
    return is_coined(form.text) or (form.thing.identified and len(form.parts) > 1)


def _introduced(long: _Thing, short: _Thing) -> bool:
    return long.defined and long.first_seen == short.first_seen and "held" not in short.roles
