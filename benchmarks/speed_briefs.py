"""Makes documents to measure with, from the project's own test corpora."""

import csv
import datetime as dt
import re
from pathlib import Path
from typing import NamedTuple

CORPORA = Path(__file__).parents[1] / "tests" / "corpora"
TOPICS = [f"field{letter}" for letter in "abcdefghij"]
FIRST_DAY = dt.date(2024, 1, 1)
SIZE = 20_000
RUNS_PER_PAPER = 3  # then a topic's papers give way to new ones

_ARXIV_ID = re.compile(r"(?<![\d.])2[56]\d\d\.\d{5}(?!\d)")  # 2610.03127
_DATE = re.compile(r"(?<![\w.])(2026-)?1[01]-[0-3]\d(?!\d)", re.ASCII)  # 2026-10-12 or 10-12


class Template(NamedTuple):
    """One team's briefs, run together to full size."""

    heading: str
    body: str
    own_topic: re.Pattern[str]
    papers: re.Pattern[str]
    identifiers: list[str]

    def brief(self, topic: str, day: dt.date, round_: int) -> str:
        """Each round has papers of its own, while systems recur, as they do in real use."""

        def identifier(found: re.Match[str]) -> str:
            return arxiv_id(round_ * 100 + self.identifiers.index(found[0]))

        text = _DATE.sub(lambda found: str(day) if found[1] else f"{day:%m-%d}", self.body)
        text = self.papers.sub(lambda found: found[0] + letters(round_), text)
        text = self.own_topic.sub(topic, _ARXIV_ID.sub(identifier, text))
        return self.heading.format(topic=topic, day=day) + text


def letters(number: int) -> str:
    return "".join(chr(ord("a") + number // 26**place % 26) for place in range(3))


def arxiv_id(serial: int) -> str:
    return f"23{serial // 90_000 + 1:02}.{serial % 90_000 + 10_000}"


def write_briefs(folder: Path, count: int) -> None:
    """One brief a day in each of ten topics, half of them in Chinese."""
    templates = [
        _template("rag", "*rag-e1prep.md", "# {topic} · E1 预消化简报（{day}）\n"),
        _template("storage", "*brief.md", "# {topic} · daily research brief ({day})\n"),
    ]
    folder.mkdir(parents=True)
    for number in range(count):
        run, place = divmod(number, len(TOPICS))
        day, topic = FIRST_DAY + dt.timedelta(run), TOPICS[place]
        round_ = run // RUNS_PER_PAPER * len(TOPICS) + place
        text = templates[place % 2].brief(topic, day, round_)
        (folder / f"{day}-{topic}-brief.md").write_text(text, "utf-8")


def living_document(day: int, items: int) -> str:
    """On each day, one item leaves and one comes."""
    lines = ["# survey: living document", "", f"Updated {FIRST_DAY + dt.timedelta(day)}", ""]
    for section in range(20):
        lines += ["", f"## §{section + 1} Area {letters(section)}"]
        lines += (
            f"- Item{letters(n).upper()} (arXiv:{arxiv_id(n)}): a result worth keeping in mind."
            for n in range(day, day + items)
            if n % 20 == section
        )
    return "\n".join(lines) + "\n"


def _template(topic: str, pattern: str, heading: str) -> Template:
    corpus = CORPORA / f"{topic}-team"
    texts = [file.read_text("utf-8") for file in sorted((corpus / "docs").rglob(pattern))]
    bodies = "".join(text[text.index("\n## ") :] for text in texts)
    body = (bodies * 2).encode()[:SIZE].rpartition(b"\n")[0].decode() + "\n"
    with (corpus / "labels" / "items.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["kind"] == "paper"]
    names = sorted((name for row in rows for name in row["names"].split("|")), key=len)
    return Template(
        heading,
        body,
        re.compile(rf"\b{topic}\b", re.ASCII),
        re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b", re.ASCII),
        sorted(set(_ARXIV_ID.findall(body))),
    )
