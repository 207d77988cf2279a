"""Keys: the forms in which spellings are compared. Cheap to import."""

import re
import unicodedata
from functools import lru_cache

_LONGEST_CACHED = 300

# "vLLM v0.28.0 架构" is vllm, v0.28.0, 架, 构. Chinese has no spaces, so each character is a word.
WORD = re.compile(
    r"(?:[A-Za-z0-9À-ÖØ-öø-ɏΑ-ωА-я]|(?<=\d)\.(?=\d))+(?:\+\+|(?<=[A-Za-z])#(?!\w))?|[^\W_]"
)
# "v0.28.0" and "0.28" are one version.
_VERSION = re.compile(r"v?(\d+(?:\.\d+)*?)(?:\.0)*")
# 2505.11329 or 1706.0376v2, also as 2505-11329 after a card's number; never the tail of a DOI.
# The look-ahead only spares most places the slower look-behinds.
ARXIV_ID = re.compile(
    r"(?=\d{4}[.-])(?<!\d)(?<!\d\.)(?<!\b10\.\d{4}/)(?<!\b10\.\d{5}/)((?:0[7-9]|[1-9]\d)(?:0[1-9]|1[0-2]))"
    r"(?:\.(\d{4,5})|-(\d{5}))(?:v\d+)?(?!\d|\.\d)"
)
# "Foo v0.9", "Foo 3.2" and "Foo-V4" are releases of Foo.
_RELEASE = re.compile(
    r"(.*?\w)(?:[ -][vV]\d+(?:\.\d+)*|(?: |(?<![ -~]))[vV]?\d+(?:\.\d+)+)(?:-\w+)?"
)
# The F, B and 4 of "FooBar-4"; the P, A and R of "Parity-aware repair".
_INITIAL = re.compile(r"(?<![A-Za-z'])[A-Za-z]|(?<=[a-z])[A-Z]|\d+")
# A capital after a small letter or before one, a digit, or a mark inside a word: vLLM, llm-d, H2O.
_COINED = re.compile(r"[a-z][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z]\d|\d[A-Za-z]|[A-Za-z][-._][A-Za-z0-9]")
# §1.(3), § 2.1, Section 2.1 or Sec. 4
_SECTION_SIGN = re.compile(r"(?i)^(?:§|section|sec\.?)|\s")


@lru_cache(maxsize=1 << 15)
def word_key(word: str) -> str:
    """One match of `WORD`, without its case or the spelling of its version."""
    folded = word.casefold()
    if folded[-1].isdigit() and (version := _VERSION.fullmatch(folded)):
        return version[1]
    return folded


def name_words(name: str) -> tuple[str, ...]:
    return tuple(map(word_key, WORD.findall(unicodedata.normalize("NFKC", name))))


@lru_cache(maxsize=1 << 17)
def _short_key(name: str) -> str:
    return "".join(name_words(name))


def name_key(name: str) -> str:
    """The same for `Moss-Rank` and `mossrank`, and for `Foo v0.9` and `Foo 0.9.0`.

    An arXiv ID is its own key.
    """
    return _short_key(name) if len(name) < _LONGEST_CACHED else "".join(name_words(name))


def release_base(name: str) -> str | None:
    """The name without its version, if it ends in one."""
    found = _RELEASE.fullmatch(name)
    return found[1] if found else None


def initials(name: str) -> str:
    return "".join(_INITIAL.findall(name)).lower()


def is_coined(name: str) -> bool:
    """True for a made-up word, which no ordinary sentence would hold by chance."""
    return _COINED.search(name) is not None


def arxiv_id(match: re.Match[str]) -> str:
    """The plain ID of a match of `ARXIV_ID`."""
    return f"{match[1]}.{match[2] or match[3]}"


def section_number(reference: str) -> str:
    """`§2.1` and `Section 2.1` are both `2.1`; `§1.(3)` stays `1.(3)`."""
    return _SECTION_SIGN.sub("", unicodedata.normalize("NFKC", reference))


def topic_key(topic: str) -> str:
    """`LLM Infra` is `llm-infra`."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", topic).casefold()))
