"""`briefgraph audit`."""

import datetime as dt
import sys
from collections.abc import Sequence
from operator import attrgetter
from typing import get_args

import click

from briefgraph.cli._options import (
    as_of_option,
    format_option,
    open_workspace,
    print_rows,
    read_text,
    say,
    say_wrapped,
    topic_option,
)
from briefgraph.cli._views import counted, place
from briefgraph.exports._tables import Columns, Format
from briefgraph.graph import Finding
from briefgraph.graph._audit import Rule

_STANDARD_INPUT = "-"


def _where(finding: Finding) -> str:
    return f"{finding.document}:{finding.line}" if finding.line else finding.document


_COLUMNS: Columns[Finding] = {
    "Where": _where,
    "Rule": attrgetter("rule"),
    "Message": attrgetter("message"),
    "Evidence": attrgetter("evidence"),
    "ID": attrgetter("id"),
}


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("--strict", is_flag=True, help="Exit 1 if there is a finding.")
@click.option(
    "--rule",
    "rules",
    type=click.Choice(get_args(Rule)),
    multiple=True,
    metavar="RULE",
    help=f"Only this rule; may be repeated. One of {', '.join(get_args(Rule))}.",
)
@click.option("--all", "include_dismissed", is_flag=True, help="List dismissed findings too.")
@topic_option
@as_of_option
@format_option
def audit(
    files: tuple[str, ...],
    strict: bool,
    rules: tuple[Rule, ...],
    include_dismissed: bool,
    topic: str | None,
    as_of: dt.date | None,
    format_: Format,
) -> None:
    """Find bookkeeping faults in the briefs, each with both sides quoted.

    With FILE, or - for standard input, check that brief against the graph without ingesting it.
    `briefgraph decide dismiss ID` hides a finding.
    """
    findings = open_workspace().audit(
        *(file for file in files if file != _STANDARD_INPUT),
        drafts={"(stdin)": read_text(sys.stdin.buffer)} if _STANDARD_INPUT in files else None,
        rules=rules,
        topic=topic,
        as_of=as_of,
        include_dismissed=include_dismissed,
    )
    if format_ == "table":
        _print_findings(findings)
    else:
        print_rows(findings, format_, _COLUMNS)
    if strict and not all(finding.dismissed for finding in findings):
        click.get_current_context().exit(1)


def _print_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        state = ", dismissed" if finding.dismissed else ""
        say(f"{_where(finding)}: {finding.rule} [{finding.id}{state}]")
        say_wrapped(finding.message, indent=2)
        for side in finding.evidence:
            where = f"line {side.line}" if side.document == finding.document else place(side)
            say_wrapped(f"{where}: {side.quote}", indent=4)
        say()
    say(f"{counted(len(findings), 'finding')}." if findings else "No findings.")
