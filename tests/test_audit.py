"""Each rule, with the fault and with its nearest innocent neighbour."""

import datetime as dt
from pathlib import Path

import pytest
from desk import write

from briefgraph.graph import BriefgraphError
from support import CORPORA, SHARED, labels

IDS = {"FoxNet": "2603.00001", "OwlNet": "2603.00002", "ElkNet": "2603.00003"}


def brief(day, *new, notes="", baseline="v1", section="§1.1 Detection", topic="vision"):
    increments = "".join(
        f"### Increment {number} · NET-new · {name}: a method (arXiv:{IDS[name]})\n"
        f"- Credibility: high\n- Suggested section: {section}\n\n"
        for number, name in enumerate(new, 1)
    )
    return (
        f"# {topic} · daily research brief (2026-03-{day:02})\n\n"
        f"Baseline: knowledge/{topic}.md {baseline}\n\n"
        f"## Increments ({len(new)})\n\n{increments}## Notes\n\n{notes}\n"
    )


def living(day, version, *held, heading="§1.1 Detection"):
    entries = "".join(f"- {name} (arXiv:{IDS[name]}): worth knowing.\n" for name in held)
    return (
        f"# vision: living survey\n\nVersion {version} · updated 2026-03-{day:02}\n\n"
        f"## §1 Models\n### {heading}\n{entries}"
    )


def card(name, day=1):
    return (
        f"---\ntitle: {name}\narxiv: {IDS[name]}\nprimary: speech\nadded: 2026-03-{day:02}\n---\n"
        f"# {name}\n"
    )


@pytest.fixture
def found(workspace, tmp_path):
    """Ingests texts in order, and gives the findings' rules and messages."""
    count = iter(range(100))

    def ingest(*texts, **options):
        for text in texts:
            name = "knowledge/vision.md" if "living survey" in text else f"{next(count)}.md"
            name = f"paper_cards/{name}" if text.startswith("---") else name
            assert not workspace.ingest(write(tmp_path / name, text)).failures
        return [(finding.rule, finding.message) for finding in workspace.audit(**options)]

    return ingest


def test_correct_briefs_get_no_finding(found):
    assert not found(
        brief(2, "FoxNet", "OwlNet"),
        living(3, "v2", "FoxNet"),
        brief(
            4,
            "ElkNet",
            baseline="v2",
            notes="FoxNet is anchored in §1.1.\n\n- OwlNet: NET-new on 03-02, not yet anchored",
        ),
        brief(5, baseline="v2"),
    )


def test_status_conflict_is_within_one_brief(found):
    assert not found(brief(2, notes="FoxNet is anchored."), brief(3, notes="FoxNet is unanchored."))
    both = brief(4, notes="FoxNet is anchored.\n\nFoxNet is not yet anchored.")
    assert found(both) == [("status-conflict", "FoxNet is called both anchored and not anchored.")]


def test_not_new_needs_an_earlier_status_in_the_same_topic(found):
    assert not found(
        brief(1, "FoxNet", topic="speech"),
        brief(2, "OwlNet", notes="I skimmed FoxNet.\n\nElkNet is staged."),
        brief(3, "FoxNet", notes="- OwlNet: NET-new, still unanchored\n- ElkNet is staged."),
    )
    assert found(brief(4, "ElkNet"), rules=["not-new"]) == [
        ("not-new", "ElkNet is counted as new, but it was staged on 2026-03-02.")
    ]


def test_not_new_against_the_baseline_of_the_same_day(found):
    assert not found(living(2, "v2", "FoxNet"), brief(2, "FoxNet", baseline="v1"))
    assert found(living(3, "v3", "FoxNet", "OwlNet"), brief(3, "OwlNet", baseline="v3")) == [
        ("not-new", "OwlNet is counted as new, but it was anchored on 2026-03-03.")
    ]


def test_one_name_with_two_ids(found):
    slip = brief(4, notes="- FoxNet (arXiv:2603.00010): still unanchored")
    assert found(brief(2, "FoxNet"), slip) == [
        ("id-conflict", "FoxNet is 2603.00010 here, but 2603.00001 in 0.md.")
    ]


def test_namesakes_in_a_list_are_no_conflict_but_two_titles_for_one_id_are(found):
    entries = (
        "- [Fox: Thin Kernels for Small Detectors](https://arxiv.org/abs/2603.00111)\n"
        "- [Fox: Forecasting Orchard Yields from Orbit](https://arxiv.org/abs/2501.09876)\n"
        "- [Counting Sheep with Thermal Cameras](https://arxiv.org/abs/2602.00555)\n"
        "- [Learning Depth with Moving Shadows](https://arxiv.org/abs/2602.00555)\n"
    )
    ((rule, message),) = found(living(2, "v1") + entries)
    assert (rule, message[:13]) == ("id-conflict", "2602.00555 is")


def test_one_id_with_two_names(found):
    title = "- Thin Kernels for Small Detectors (arXiv:2603.00001): still unanchored"
    assert not found(brief(2, "FoxNet"), brief(3, notes=title))
    assert found(brief(4, notes="- BatCam (arXiv:2603.00001): still unanchored")) == [
        ("id-conflict", "2603.00001 is BatCam here, but FoxNet in 0.md.")
    ]


@pytest.mark.parametrize(
    ("section", "message"),
    [
        (
            "§1.1 Tracking",
            "§1.1 is “Tracking” here, but that number was “Detection” on 2026-03-02.",
        ),
        ("§2.4 Detection", "§2.4 is “Detection” here, but that title was §1.1 on 2026-03-02."),
        ("§1.1 Small-object detectors", None),
        ("§1.(1) Detection", None),
        ("§1 Detection", None),
        ("§1.1 once it is checked", None),
        ("§1.1 末尾补一句", None),
    ],
)
def test_section_drift(found, section, message):
    findings = found(brief(2, "FoxNet"), brief(3, "OwlNet", section=section), brief(4, "ElkNet"))
    assert findings == ([("section-drift", message)] if message else [])


def test_a_brief_that_keeps_a_number_which_the_living_document_gave_up(found, workspace):
    found(brief(2, "FoxNet"), living(3, "v2", "FoxNet", heading="§1.2 Detection"))
    found(brief(4, "OwlNet", baseline="v2"))
    assert [finding.date.day for finding in workspace.audit(rules=["section-drift"])] == [3, 4]


def test_anchor_unconfirmed_only_by_the_version_that_the_brief_names(found):
    claim = "OwlNet is anchored in §1.1."
    assert not found(living(3, "v2", "FoxNet"), brief(5, baseline="v3", notes=claim))
    assert found(brief(4, baseline="v2", notes=claim)) == [
        ("anchor-unconfirmed", "OwlNet is called anchored, but vision.md v2 lacks it.")
    ]


def test_citations_dropped_but_not_by_a_stale_baseline(found):
    assert not found(brief(2, baseline="v2 (20 citations)"), brief(3, baseline="v1 (18 citations)"))
    assert found(brief(4, baseline="v3 (19 citations)")) == [
        ("citations-dropped", "The living document's citations fell from 20 to 19.")
    ]


def test_card_missing_only_once_cards_are_being_made(found):
    assert not found(brief(2, "ElkNet"), brief(4, "FoxNet", "OwlNet"))
    assert found(card("FoxNet", day=3), topic="vision") == [
        ("card-missing", "OwlNet (arXiv:2603.00002) is cited, but has no card.")
    ]


def test_promise_unkept_needs_a_later_living_document(found):
    assert not found(brief(2, "FoxNet", notes="FoxNet must be anchored in §1.1 tonight."))
    assert found(living(3, "v2", "OwlNet")) == [
        (
            "promise-unkept",
            "FoxNet had to be anchored on 2026-03-02, but vision.md v2 still lacks it.",
        )
    ]
    assert not found(living(4, "v3", "OwlNet", "FoxNet"))


def test_backlog_dropped_until_it_is_decided(found, workspace):
    assert not found(brief(2, notes="- BatCam: still unanchored"), brief(3))
    assert found(brief(4, "FoxNet")) == [
        ("backlog-dropped", "The backlog of 2026-03-02 lost, with no decision: BatCam.")
    ]
    workspace.dismiss("BatCam", date=dt.date(2026, 3, 5))
    assert not found()
    assert found(as_of=dt.date(2026, 3, 4))


def test_item_vanished_until_it_is_back(found):
    assert found(living(2, "v1", "FoxNet", "OwlNet"), living(3, "v2", "FoxNet")) == [
        ("item-vanished", "OwlNet was in vision.md v1, and is gone from vision.md v2.")
    ]
    assert not found(living(4, "v3", "FoxNet", "OwlNet"))


def test_a_file_is_checked_against_the_graph_and_not_ingested(found, cli, workspace, tmp_path):
    found(brief(2, "FoxNet", notes="OwlNet is anchored.\n\nOwlNet is unanchored."))
    wrong = write(tmp_path / "wrong.md", brief(3, "FoxNet", notes="OwlNet is unanchored."))
    right = write(tmp_path / "right.md", brief(3, "ElkNet", notes="OwlNet is unanchored."))
    assert cli("audit", right, "--strict").stdout == "No findings.\n"
    assert cli("audit", wrong).stdout.startswith(f"{wrong}:7: not-new [f-")
    cli("audit", wrong, "--strict", status=1)
    cli("audit", wrong, "--strict", "--rule", "count-mismatch")
    (piped,) = cli.json("audit", "-", input=wrong.read_text("utf-8").encode("utf-16"))
    assert len(workspace.documents()) == 1
    workspace.ingest(wrong)
    assert [finding.id for finding in workspace.audit(rules=["not-new"])] == [piped["id"]]


def test_what_cannot_be_checked_does_not_pass(found, cli, workspace, tmp_path):
    found(brief(2, "FoxNet"))
    assert "absent.md" in cli.error("audit", tmp_path / "absent.md")
    assert "Give a brief's file" in cli.error("audit", tmp_path)
    assert "(stdin)" in cli.error("audit", "-", input="")
    assert "'card'" in cli.error("audit", write(tmp_path / "card.md", card("OwlNet")))
    other = write(tmp_path / "other.md", brief(3, topic="speech"))
    assert "is of speech" in cli.error("audit", other, "--topic", "vision")
    with pytest.raises(BriefgraphError, match="No rule is called 'counts'"):
        workspace.audit(rules=["counts"])


def test_a_dismissal_outlives_edits_and_a_new_arxiv_id(found, cli, workspace, tmp_path):
    notes = "FoxNet is anchored.\n\nFoxNet is unanchored."
    file = write(tmp_path / "brief.md", brief(2, notes=notes))
    workspace.ingest(file)
    (finding,) = workspace.audit()
    cli("decide", "dismiss", finding.id, "--reason", "a slip")
    write(file, brief(2, notes=f"A quiet day.\n\n{notes}"))
    workspace.ingest(file)
    assert not found(brief(3, notes="- FoxNet (arXiv:2603.00001): still unanchored"))
    assert "dismissed]" in cli("audit", "--all", "--strict").stdout


@pytest.mark.parametrize(
    ("fixture", "corpus", "missable"),
    [
        ("rag", CORPORA / "rag-team", 0),
        ("storage", CORPORA / "storage-team", 0),
        ("inference", SHARED / "inference", 1),
    ],
)
def test_labelled_faults_are_found_with_true_quotes(request, fixture, corpus, missable):
    findings = request.getfixturevalue(fixture).audit()
    faults = labels(corpus, "audit")
    cited = {(f.rule, side.document, side.line) for f in findings for side in f.evidence}
    missed = [
        fault
        for fault in faults
        if fault["need"] == "required"
        and cited.isdisjoint(
            (fault["rule"], fault["file"], int(n)) for n in fault["lines"].split("|")
        )
    ]
    assert len(missed) <= missable, missed
    assert len({finding.id for finding in findings}) == len(findings)
    for side in (side for finding in findings for side in finding.evidence):
        lines = Path(corpus, "docs", side.document).read_text("utf-8").split("\n")
        assert side.quote in lines[side.line - 1]
