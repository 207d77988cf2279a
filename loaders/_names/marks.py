"""What stands around a name without being part of it: numbers, IDs, brackets and cues."""

import re
from collections.abc import Iterable

from briefgraph.loaders._lexicon import Lexicon
from briefgraph.loaders._text import HAN, blank
from briefgraph.ontology._keys import ARXIV_ID
from briefgraph.ontology._terms import RELATIONS, STATUSES

# Stands where a cue stood, so that no name runs across it.
WALL = "\x00"
# "arXiv:2610.00001v2", or a card's number before the ID as in "0412-2610-00001"
IDENTIFIER = re.compile(rf"(?=[aA\d])(?i:arxiv[: ]*)?(?:\b\d{{3,5}}-)?{ARXIV_ID.pattern}")
# "(a (b) c)"
ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
# 「Foo」 or "Foo"
QUOTED = re.compile(r"[「《“\"『]([^「」《》“”\"『』]{2,120})[」》”\"』]")

_NUMERAL = "[一二三四五六七八九十]"
_NUMBER = rf"(?:\d{{1,3}}|{_NUMERAL}{{1,3}}|[A-Z]\d{{0,2}})"
_ORDINALS = (
    rf"\(?{_NUMBER}(?:[)、]|\.(?!\w))",  # 2. (3) A) 一、
    r"\d-[A-Z\d](?= )",  # 2-A
    r"[①-⑳❶-❿]|\d\ufe0f?\u20e3|#\d+|\(?[ivx]{1,4}\)",  # ① 1️⃣ #2 (iv)
    rf"(?:[A-Z]|[A-Z]{{1,2}}-|[{HAN}]-?)\d\d?(?=[ |·:])",  # T1 QA-2 疑-1
    r"(?:First|Second|Third|Fourth|Fifth|Next|Finally|Lastly)(?: up)?[,:]",
    rf"第 ?(?:\d\d?|{_NUMERAL}) ?(?:[条篇个项]是?|[,:])|首先,?|其次,?",  # 第 2 条
    rf"其{_NUMERAL}[,:、]",
)
ORDINAL = re.compile(rf"[\W_]{{0,12}}?(?:{'|'.join(_ORDINALS)})")
# "Increment 2" or "增量一", but not the count in "增量 3 条"
_NUMBERED_WORD = re.compile(
    rf"[\W_]*+([A-Za-z]++|[{HAN}]{{2}}) ?#?"
    rf"(?:{_NUMBER}(?![\w.]\d|[A-Za-z])|[①-⑳])(?! ?[条件篇项个])"
)
# Emoji, dashes and the like at either end; quotation marks, a title's ? and the > of Foo<T> stay.
_ORNAMENT = re.compile(r"^(?:[^\w「《“\"『]|[_①-⑳])+|(?!(?<=\w)>)(?:[^\w?!+#)」》”\"』]|_)+$")
_ENDING_A_NAME = {*STATUSES, *RELATIONS, "proposed", "carried", "alias"}


def entry_number(text: str, lexicon: Lexicon) -> int:
    """Where an opening such as `Increment 2` ends, or else 0."""
    found = _NUMBERED_WORD.match(text)
    return found.end() if found and found[1].lower() in lexicon.words["entries"] else 0


def is_numbered(text: str) -> bool:
    """Whether it opens with an ordinal, or with any word and a number, as `Risk 2 · …` does."""
    word = _NUMBERED_WORD.match(text)
    return bool(
        ORDINAL.match(text) or (word and text[word.end() :].lstrip().startswith(tuple("·:|—")))
    )


def without_ornaments(text: str) -> str:
    return _ORNAMENT.sub("", text.strip())


def walled(text: str, spans: Iterable[tuple[int, int]]) -> str:
    return blank(text, spans, WALL)


def without_cues(text: str, lexicon: Lexicon) -> str:
    """`text` with a wall in place of each cue that makes a claim, unless a title holds it."""
    spans = []
    for start, end, cue, gap in lexicon.cues.scan(text):
        titled = (
            text[start:end].istitle()
            and text[end : end + 1] == " "
            and text[end + 1 : end + 2].isupper()
        )
        if cue.meaning in _ENDING_A_NAME and not (cue.needs or titled):
            spans.append((start, gap[0] if gap else end))
    return walled(text, spans) if spans else text


def is_article(text: str) -> bool:
    return text.strip().lower() in {"", "the", "a", "an"}
