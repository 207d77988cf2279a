"""Dates and times of day as people write them, in `plain` text."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import NamedTuple

from briefgraph.loaders._text import blank

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_HAN_DIGITS = str.maketrans("〇零○一二三四五六七八九", "000123456789")
_HAN_NUMBER = r"\d\d?|[一二三四五六七八九十]{1,3}"
_HAN_DAY = f"(?P<month>{_HAN_NUMBER}) ?月 ?(?P<day>{_HAN_NUMBER})"
# Not part of a version, an ID, a section number or a longer number.
_START = r"(?<![\d§])(?<!\d\.)(?<!§ )"
_END = r"(?!\d|\.\d)"


def _spellings(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(_START + pattern + _END, re.IGNORECASE) for pattern in patterns)


_FULL = _spellings(
    _YEAR + r"(?P<gap>[-/._–]| [-/] )(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)",  # 2026/9/8
    r"(?P<year>(?:19|20)\d\d|二[〇零○][〇零○一二三四五六七八九]{2}) ?年 ?"
    + _HAN_DAY
    + "(?: ?[日号])?",
    _DAY + r"(?: of |[- /]{0,3})" + _MONTH + r"[-, /]{0,3}" + _YEAR,  # 8 Sep 2026
    _MONTH + r"[- ]{0,3}" + _DAY + r"[-, ]{1,3}" + _YEAR,  # September 8th, 2026
    _YEAR + r"[- ]" + _MONTH + r"[- ]" + _DAY + "(?!:)",  # 2026-Sep-08
    r"(?<![a-z#])(?P<year>20\d\d)(?P<month>\d\d)/?(?P<day>\d\d)(?![a-su-z])",  # 20260908
)
# 13/04/2026 and 04/13/2026 can be read one way only, and 03/04/2026 two ways.
(_YEAR_LAST,) = _spellings(r"(?P<one>\d\d?)(?P<gap>[-/.])(?P<other>\d\d?)(?P=gap)" + _YEAR)
_SHORT = _spellings(
    _HAN_DAY + " ?[日号]",  # 11月2日
    _MONTH + " ?" + _DAY + r"(?![a-z%×]|:\d)",  # Oct 08
    r"(?<![a-z:])" + _DAY + r"(?: of |[- ]?)" + _MONTH,  # 8 Oct
)
# 9-1 or 10/30, unless a word beside it makes it a range, a fraction or part of a name.
(_SHORT_IN_DIGITS,) = _spellings(
    r"(?<![a-z#$/_第])(?<![a-z\d]-)(?<!第 )(?<!\d:)(?<!version )(?<!\bv )(?<!增量 )(?<!增量)"
    r"(?<!section )(?<!sections )(?<!card )(?<!cards )(?<!items )(?<!pages )(?<!卡 )(?<!卡)"
    r"(?P<month>\d\d?)[-/](?P<day>\d\d?)(?![a-z]|[-/:]\d)"
    r"(?! ?(?:[%×条件篇个张倍项次位层节章页天周人年]|小时|分钟|目标|区间"
    r"|(?:x|gb|ms|of|times|papers|items|cards|runs|days|weeks|hours|points|increments)\b))"
)
# The 13 日 of "13 日的 NET-new"
_DAY_ALONE = re.compile(r"(?<![\d月近续去./-])(?<![月近续去] )(\d\d?) ?[日号](?=[的标报])")
_LONGEST_MONTH = 31
# 22:20, T1410, 9:05 pm or 21点40
_TIME = re.compile(
    r"(?:(?P<evening>下午|晚上|晚间|傍晚) ?)?"
    r"(?:(?<![\d:+.])(?P<hour>[01]?\d|2[0-3])[:点时]|(?<=\dT)(?P<packed>[01]\d|2[0-3]))"
    r"(?P<minute>[0-5]\d)(?!\d)(?::\d\d)?(?: ?(?P<half>[ap])\.?m\b)?",
    re.IGNORECASE,
)

# Further back than this, a short date is more likely to be a plan for the coming weeks.
_OLDEST = dt.timedelta(days=334)
# A bare 3-8 or 1/9 is more often a range or a fraction than a day so long ago.
_OLDEST_BARE = dt.timedelta(days=62)


class Written(NamedTuple):
    """A date with its year. It has two `readings` where day and month could be either way round."""

    start: int
    end: int
    readings: tuple[dt.date, ...]


def full_dates(text: str) -> list[Written]:
    """The dates that state their year, from left to right."""
    found = [
        Written(*match.span(), (date,))
        for spelling in _FULL
        for match in spelling.finditer(text)
        if (date := _date(_number(match["year"]), match["month"], match["day"]))
    ]
    for match in _YEAR_LAST.finditer(text):
        year, one, other = int(match["year"]), match["one"], match["other"]
        if readings := set(filter(None, (_date(year, one, other), _date(year, other, one)))):
            found.append(Written(*match.span(), tuple(sorted(readings))))
    return _without_overlaps(found)


def dates_in(
    text: str, today: dt.date, *, expected: bool = False
) -> Iterator[tuple[int, int, dt.date]]:
    """Each clear date with its span. One without a year is the latest such day up to `today`.

    Where a date is `expected`, a bare 3-8 is one however long ago, and so is a day with no month.
    """
    full = full_dates(text)
    short = _short_dates(blank(text, ((start, end) for start, end, _ in full)), today, expected)
    alone = _days_alone(text, today) if expected else ()
    for start, end, readings in _without_overlaps([*full, *short, *alone]):
        if len(readings) == 1:
            yield start, end, readings[0]


def time_in(text: str) -> str | None:
    """The first time of day, as `22:20`."""
    match = _TIME.search(text)
    if not match:
        return None
    hour = int(match["hour"] or match["packed"])
    if half := "p" if match["evening"] else match["half"]:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    return f"{hour:02}:{match['minute']}"


def _short_dates(text: str, today: dt.date, expected: bool) -> Iterator[Written]:
    for spelling in (*_SHORT, _SHORT_IN_DIGITS):
        for match in spelling.finditer(text):
            if match["month"] in ("may", "mar", "march", "dec"):  # words, in lower case
                continue
            is_bare = spelling is _SHORT_IN_DIGITS and not match[0].startswith("0")
            is_doubtful = is_bare and not (expected and "-" in match[0])
            oldest = today - (_OLDEST_BARE if is_doubtful else _OLDEST)
            for year in (today.year, today.year - 1):
                date = _date(year, match["month"], match["day"])
                if date and oldest <= date <= today:
                    yield Written(*match.span(), (date,))


def _days_alone(text: str, today: dt.date) -> Iterator[Written]:
    for match in _DAY_ALONE.finditer(text):
        days = (today - dt.timedelta(ago) for ago in range(_LONGEST_MONTH))
        if date := next((day for day in days if day.day == int(match[1])), None):
            yield Written(*match.span(), (date,))


def _without_overlaps(found: list[Written]) -> list[Written]:
    kept: list[Written] = []
    for written in sorted(found):
        if not kept or written.start >= kept[-1].end:
            kept.append(written)
    return kept


def _date(year: int, month: str, day: str) -> dt.date | None:
    name = month[:3].casefold()
    try:
        return dt.date(
            year, MONTHS.index(name) + 1 if name in MONTHS else _number(month), _number(day)
        )
    except ValueError:
        return None


def _number(digits: str) -> int:
    """`28`, `二十八` or `二〇二六`."""
    tens, ten, units = digits.translate(_HAN_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)
