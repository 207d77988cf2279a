"""Declarations: the names that an entry opens with, and those that stand beside an arXiv ID."""

import re
from collections.abc import Iterator
from typing import Literal

from briefgraph.loaders._dates import blank
from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._spotting import Spot, has_han, is_report, spot_names
from briefgraph.loaders._text import HAN, URL, plain, tidy
from briefgraph.ontology._keys import (
    ARXIV_ID,
    arxiv_id,
    initials,
    is_coined,
    name_key,
    release_base,
)
from briefgraph.ontology._records import Declaration
from briefgraph.ontology._terms import RELATIONS, STATUSES, ItemKind

Role = Literal["defined", "held", "named", "guessed"]

# An entry's name is in its opening words, however long its line.
_OPENING = 600
_LONGEST_QUOTE = 240
_LONGEST_TITLE = 25
_LONGEST_CHINESE_NAME = 24
# "arXiv:2610.00001v2", or a card's number before the ID as in "0412-2610-00001"
IDENTIFIER = re.compile(rf"(?i:arxiv[: ]*)?(?:\b\d{{3,5}}-)?{ARXIV_ID.pattern}")
# "2.", "(3)", "①", "A)" or "一、" before an entry
_NUMBER = r"(?:\d{1,3}|[一二三四五六七八九十]{1,3}|[A-Z]\d{0,2})"
ORDINAL = re.compile(
    rf"[\W_]*?(?:\(?{_NUMBER}(?:[)、]|\.(?!\w))|[①-⑳❶-❿]|[A-Z]\d\d?(?= )|#\d+|\(?[ivx]{{1,4}}\)|(?:[{HAN}]|[A-Z]{{1,2}}(?=-))-?\d\d?(?= )|(?:First|Second|Third|Fourth|Fifth|Next|Finally|Lastly)(?: up)?[,:]|第 ?[\d一二三四五六七八九十]{1, 2} ?(?:[条篇个项]是?|[,:])|首先,?|其次,?)"
)
_NUMBERED_WORD = re.compile(
    rf"[\W_]*([A-Za-z]+|[{HAN}]{{2}})(?![A-Za-z]) ?#?(?:{_NUMBER}(?![\w.]\d|[A-Za-z])|[①-⑳])(?! ?[条件篇项个])"
)
_TAG = re.compile(r"【[^【】]*】|\[[^\[\]]*\]")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
# What parts the name from the rest: " · ", "|", a dash, an arrow, or the end of a sentence.
_BREAK = re.compile(r"·|\||—+|–| -{1,2} | →|→ |->|[。;]|\.(?: |$)|§")
_QUOTED = re.compile(r"[「《“\"『]([^「」《》“”\"『』]{2,120})[」》”\"』]")
_BOLD = re.compile(r"\*\*([^*]{2,200})\*\*")
_ORNAMENT = re.compile(r"^(?:[^\w「《“\"『]|[_①-⑳])+|(?:[^\w?!+#)」》”\"』]|_)+$")
_CHINESE_RELEASE = re.compile(rf"[{HAN}]{{2,6}} ?[vV]?\d+(?:\.\d+)+")
_ALIAS_PIECES = re.compile(r"[,;·、]")


def entry_number(text: str, lexicon: Lexicon) -> int:
    """Where an opening such as `Increment 2` or `增量一` ends, or else 0."""
    found = _NUMBERED_WORD.match(text)
    return found.end() if found and found[1].lower() in lexicon.words["entries"] else 0


def declare_lead(raw_text: str, line: int, lexicon: Lexicon, role: Role) -> Declaration | None:
    """The thing that an entry opens with, as in `2. **Foo Bar** (FB, arXiv:2610.00001): …`."""
    raw = raw_text[:_OPENING]
    text = plain(raw)
    opening = ORDINAL.match(text)
    text = blank(text, [(0, opening.end() if opening else 0)])
    text = blank(text, [(0, entry_number(text, lexicon))])
    text = blank(text, [tag.span() for tag in _TAG.finditer(text) if _is_tag(tag[0], lexicon)])
    identifiers = {arxiv_id(found): None for found in IDENTIFIER.finditer(text)}
    bare = blank(
        text, [found.span() for found in (*_ASIDE.finditer(text), *IDENTIFIER.finditer(text))]
    )
    # Tags may come first. The name is in the segment that has a colon or an ID.
    segments = list(_segments(bare))
    marked = [span for span in segments if re.search(r":|\(.*\d{4}\.\d", text[slice(*span)])]
    if marked and role == "defined" and "·" in bare[: marked[0][0]]:
        before = bare[: marked[0][0]]
        if not any(spot_names(_without_cues(before, lexicon), lexicon)):
            segments = segments[segments.index(marked[0]) :]
    for start, end in segments:
        if head := _head(raw, bare, start, end, lexicon, role, bool(identifiers)):
            spot, title = head
            arxiv = _own_identifier(text, spot, lexicon, role)
            if spot.report and arxiv and not has_han(spot.name):
                spot = spot._replace(report=False)
            link = (
                URL.search(raw, spot.end, spot.end + 120) if raw[spot.end :][:2] == "](" else None
            )
            return Declaration(
                names=(spot.name, *_aliases(text, spot, lexicon)),
                title=title if arxiv else None,
                arxiv=arxiv,
                url=link[0] if link and not arxiv else None,
                kind=_kind(text, spot, lexicon),
                role=role,
                line=line,
                quote=raw_text.strip()[:_LONGEST_QUOTE],
            )
    return None


def declare_identified(raw_line: str, line: int, lexicon: Lexicon) -> list[Declaration]:
    """Each arXiv ID of a line, with the name that stands directly before or else after it."""
    text = plain(raw_line)
    declarations = []
    for found in IDENTIFIER.finditer(text):
        first = max(found.start() - _LONGEST_QUOTE, 0)
        window = text[first : found.end() + _LONGEST_QUOTE]
        start, end = found.start() - first, found.end() - first
        others = [id_.span() for id_ in IDENTIFIER.finditer(window) if id_.start() != start]
        window = blank(window, others)
        spot = _name_before(window, start, lexicon)
        if spot is None and (spot := _name_after(window, end, lexicon)):
            # In "(2610.00001 Delta量化)" the words after the ID only describe it.
            described = window[:start].endswith("(") and window[spot.end :][:1].isalpha()
            spot = None if described else spot
        if spot is None and window[:start].rstrip().endswith(","):
            spot = _name_before(window, window.rindex(",", 0, start), lexicon)
        left, right = (min(spot.start, start), max(spot.end, end)) if spot else (start, end)
        declarations.append(
            Declaration(
                names=(spot.name, *_aliases(window, spot, lexicon)) if spot else (),
                arxiv=arxiv_id(found),
                line=line,
                quote=raw_line[first + left : first + right].strip() or raw_line.strip()[:_OPENING],
            )
        )
    return declarations


def _without_cues(text: str, lexicon: Lexicon) -> str:
    """`text` with a break in place of each cue that makes a claim, unless a title holds it."""
    claims = {*STATUSES, *RELATIONS, "proposed", "carried", "alias"}
    characters = list(text)
    for start, end, cue, gap in lexicon.cues.scan(text):
        after = text[end : end + 2]
        titled = text[start].isupper() and after[:1] == " " and after[1:].isupper()
        if cue.meaning in claims and not cue.needs and not (titled and text[start:end].istitle()):
            end = gap[0] if gap else end
            characters[start:end] = "\x00" * (end - start)
    return "".join(characters)


def _is_tag(bracketed: str, lexicon: Lexicon) -> bool:
    inner = bracketed[1:-1]
    unclaimed = _without_cues(inner, lexicon)
    return "§" in inner or unclaimed != inner or not any(spot_names(inner, lexicon))


def _segments(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for found in _BREAK.finditer(text):
        yield start, found.start()
        if found[0][0] in "。;.§":
            return
        start = found.end()
    yield start, len(text)


def _head(
    raw: str, text: str, start: int, end: int, lexicon: Lexicon, role: Role, identified: bool
) -> tuple[Spot, str | None] | None:
    """The name in one segment, and its full title if a subtitle follows the colon."""
    while start < end:
        colon = text.find(":", start, end)
        stop = end if colon < 0 else colon
        head = _ORNAMENT.sub("", text[start:stop].strip())
        offset = text.find(head, start)
        if head and not _is_label(head, lexicon):
            bold = _BOLD.search(raw, max(offset - 2, 0), stop + 2)
            whole = (identified or colon >= 0) and role == "defined"
            if bold and bold.start(1) == offset and bold.end(1) < offset + len(head):
                head, whole = text[offset : bold.end(1)].strip(), True
            spot = _name_in(head, lexicon, role, whole=whole, identified=identified)
            if spot is None:
                return None
            subtitle = tidy(text[stop + 1 : end].strip().split("   ")[0]) if colon >= 0 else ""
            titled = spot.name == tidy(head) and _is_title(subtitle)
            moved = spot._replace(start=offset + spot.start, end=offset + spot.end)
            return moved, f"{spot.name}: {subtitle}" if titled else None
        start = stop + 1
    return None


def _is_label(head: str, lexicon: Lexicon) -> bool:
    unclaimed = _without_cues(head, lexicon)
    if head.lower() in lexicon.words["labels"] or not any(map(str.isalpha, head)):
        return True
    if unclaimed == head:
        return False
    opens = unclaimed.lstrip()[0] == "\x00" or unclaimed.lower().startswith(("not ", "非"))
    return not any(spot_names(unclaimed, lexicon)) and (opens or len(head) < 8)


def _name_in(
    head: str, lexicon: Lexicon, role: Role, *, whole: bool, identified: bool
) -> Spot | None:
    if quoted := _QUOTED.match(head):
        return Spot(*quoted.span(1), tidy(quoted[1]))
    head = re.split(r", (?:or|an?|the) ", head)[0]
    head = head.split("   ")[0] if head.split("   ")[0].strip() else head
    unclaimed = _without_cues(head, lexicon)
    spots = list(spot_names(unclaimed, lexicon))
    first = spots[0] if spots and _is_article(unclaimed[: spots[0].start]) else None
    own = unclaimed.split("\x00")[0].rstrip(" ,")
    entire = Spot(0, len(own), tidy(own), bool(own) and is_report(tidy(own), lexicon))
    if not has_han(own) and _is_title(own) and (whole or identified or own.endswith("?")):
        listed = re.search(r" [/+] |, | vs\.? ", own) and not identified
        return first if listed else entire
    if first is None:
        return _unspotted(entire, spots, lexicon, role, whole or identified)
    rest = own[first.end :].strip()
    if not rest or first.report or release_base(first.name):
        return first
    if has_han(own) and not has_han(own[: first.end]) and "→" in first.name:
        return entire
    if role == "defined" and not identified and len(own) <= 2 * _LONGEST_CHINESE_NAME:
        described = has_han(rest) and not re.search(r"[\d/+、,]", rest) and len(rest) <= 10
        if described or (entire.report and len(rest.split()) <= 4):
            return entire
    plain_words = not is_coined(first.name) and not first.name.isupper() and rest.islower()
    if (
        whole
        and plain_words
        and len(own.split()) <= 4
        and not re.search(r"s\b|ed\b", rest.split()[0])
    ):
        return entire
    return first


def _unspotted(
    entire: Spot, spots: list[Spot], lexicon: Lexicon, role: Role, marked: bool
) -> Spot | None:
    """An opening that is no Latin name: a Chinese one, a package in lower case, or a title."""
    name = entire.name
    if len(name) < 2 or any(
        name.lower() in lexicon.words[kind] for kind in ("everyday", "generic")
    ):
        return None
    if has_han(name):
        if versioned := _CHINESE_RELEASE.match(name):
            return Spot(0, versioned.end(), versioned[0])
        coined = [spot for spot in spots if is_coined(spot.name) or spot.report]
        if coined and role == "defined" and not entire.report:
            return coined[0]
        limit = _LONGEST_CHINESE_NAME if role == "defined" else 10
        sentence = (
            re.search(r"[,、的了是在这那都再还也先不]|^[\d无没暂本今其]", name)
            and role != "defined"
        )
        return entire if len(name) <= limit and not sentence else None
    first, *others = name.split()
    if first.islower() and first not in lexicon.words["everyday"]:
        if release_base(release := " ".join([first, *others[:1]])):
            return Spot(0, len(release), release)
        if not others and not re.fullmatch(r"v[\d.]+", first):
            return entire
    if role == "defined" and spots and (is_coined(spots[0].name) or spots[0].report):
        return spots[0]
    return entire if marked and len(others) < _LONGEST_TITLE and not first[0].isdigit() else None


def _is_article(text: str) -> bool:
    return text.strip(" \x00").lower() in {"", "the", "a", "an"}


def _is_title(text: str) -> bool:
    """Whether `text` is written as a title is: in Latin letters, most long words with a capital."""
    words = [word for word in text.split() if len(word) > 3 and word[0].isalpha()]
    capitals = sum(not word.islower() for word in words)
    return (
        1 < len(text.split()) <= _LONGEST_TITLE
        and not has_han(text)
        and capitals >= 0.75 * len(words) > 0
    )


def _own_identifier(text: str, spot: Spot, lexicon: Lexicon, role: Role) -> str | None:
    """The first ID, unless it stands beside another name or lies far down a passing mention."""
    found = IDENTIFIER.search(text)
    if found is None or found.end() <= spot.start:
        return arxiv_id(found) if found else None
    between = text[spot.end : found.start()]
    if re.search(r"。|\. [A-Z]", between):
        return None
    if not _ASIDE.sub("", between).strip(" ,·|—–-"):
        return arxiv_id(found)
    if role != "defined" and has_han(spot.name) and between.strip(" ("):
        return None
    if "(" in between or len(between.strip()) < 3:
        other = _name_before(text, found.start(), lexicon)
        beside = other is None or other.start < spot.end or between.startswith(", or ")
        if beside or (
            role == "defined" and ":" in between and not is_coined(other.name if other else "")
        ):
            near = role == "defined" or not re.search(r"[。;,]|\. ", between.rsplit("(", 1)[0])
            return arxiv_id(found) if near else None
        return None
    alone = role == "defined" and len(IDENTIFIER.findall(text)) == 1
    return arxiv_id(found) if alone or not between.strip(" ·|—–-,") else None


def _aliases(text: str, spot: Spot, lexicon: Lexicon) -> Iterator[str]:
    """From the brackets after a name: its abbreviation, its long form, or its other language."""
    rest = text[spot.end :]
    if (other := re.match(r", or ([\w-]+)", rest)) and (
        _abbreviates(other[1], spot.name) or spot.name.startswith(other[1])
    ):
        yield other[1]
    aside = _ASIDE.match(rest, len(rest) - len(rest.lstrip(' 」》”"』')))
    for piece in _ALIAS_PIECES.split(IDENTIFIER.sub("", aside[0][1:-1]))[:3] if aside else ():
        cue = next(lexicon.cues.scan(piece), None)
        announced = cue is not None and cue.meaning.meaning == "alias"
        alias = _ORNAMENT.sub("", tidy(piece[cue.end :] if cue and announced else piece))
        alias = alias.strip('"“”「」《》')
        if len(alias) < 2 or name_key(alias) == name_key(spot.name):
            continue
        spotted = next(spot_names(_without_cues(alias, lexicon), lexicon), None)
        is_name = spotted is not None and spotted.name == alias
        translated = is_name and not re.search("[A-Za-z]", spot.name) and not spot.report
        short_title = (
            is_name and is_coined(alias) and " " not in alias and spot.name.count(" ") >= 2
        )
        abbreviated = _abbreviates(alias, spot.name) or _abbreviates(spot.name, alias)
        if announced or translated or abbreviated or (short_title and not spot.report):
            yield alias


def _abbreviates(short: str, long: str) -> bool:
    """PARS for Parity-Aware Repair Scheduling, and also where small words are left out."""
    letters = "".join(filter(str.isalnum, short)).lower()
    if " " in short or len(letters) < 2 or has_han(long) or len(long) < 2 * len(short):
        return False
    remaining = iter(initials(long))
    by_initials = all(letter in remaining for letter in initials(short) if not short.isupper())
    remaining = iter(long.lower() if len(letters) > 2 else initials(long))
    spelled = letters[0] == long[0].lower() and all(letter in remaining for letter in letters)
    return spelled and by_initials and (short.isupper() or is_coined(short)) and " " in long


def _kind(text: str, spot: Spot, lexicon: Lexicon) -> ItemKind | None:
    if spot.report:
        return "report"
    words = re.findall(r"[A-Za-z]+(?= ?'?(?:20)?\d\d\b)", text[spot.end :])
    return "paper" if any(word.lower() in lexicon.words["venues"] for word in words) else None


def _name_before(text: str, start: int, lexicon: Lexicon) -> Spot | None:
    """`Foo arXiv:…`, `Foo (arXiv:…)` or `Foo (FB, arXiv:…)`."""
    before = text[:start].rstrip()
    bracket = before.rfind("(")
    if bracket > before.rfind(")") and (before.endswith((",", "(", "·", ";")) or not before):
        before = before[:bracket].rstrip()
    if (quoted := list(_QUOTED.finditer(before))) and quoted[-1].end() == len(before):
        return Spot(*quoted[-1].span(1), tidy(quoted[-1][1]))
    spots = list(spot_names(_without_cues(before, lexicon), lexicon, chinese=has_han(text)))
    if not spots or before[spots[-1].end :].strip("?!"):
        return None
    spot = spots[-1]
    # The last words of a title are no name.
    opening = before[: spot.start].rstrip()
    subtitle = opening.endswith(":") and " " in spot.name and len(spots) > 1
    if subtitle and spots[-2].end == len(opening) - 1:
        return spots[-2]
    mid_title = len(spots) > 1 and re.fullmatch(
        r"(?: (?:for|in|on|with|to|via|at|a|an))+ ", before[spots[-2].end : spot.start]
    )
    return None if mid_title and not is_coined(spot.name) else spot


def _name_after(text: str, end: int, lexicon: Lexicon) -> Spot | None:
    """`arXiv:… Foo` or `arXiv:… — Foo`."""
    rest = text[end:]
    offset = end + len(rest) - len(rest.lstrip(" —–-:|(" if rest[:1] != ")" else ""))
    after = _without_cues(text[offset:], lexicon)
    spot = next(spot_names(after, lexicon, chinese=has_han(text)), None)
    if spot is None or not _is_article(after[: spot.start].replace("\x00", "x")):
        return None
    return spot._replace(start=offset + spot.start, end=offset + spot.end)
