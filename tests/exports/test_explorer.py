"""The page, driven in Chromium. `visit` also checks that it logs and requests nothing."""

import datetime as dt
import itertools
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect
from servers import serving

from briefgraph.exports import to_html
from briefgraph.exports._explorer.page import render_page
from briefgraph.exports._network_builder import build_network
from briefgraph.ontology import _records as records
from support import corpus_of, document, statement

TRAP = """</script><img src=x onerror="window.ran=1"><a href="javascript:window.ran=1">{{1}}"""
ROWS = """[...explorer.scene().rows.values()].map(({id, label, kind, status, x, y, side, width}) =>
  ({id, label, kind, status, y, left: side > 0 ? x : x - width, width}))"""


def drawn(page):
    return {row["label"]: row for row in page.evaluate(ROWS)}


def edge_types(page):
    return set(page.evaluate("explorer.scene().links.map((edge) => edge.type)"))


def click_canvas(page, point):
    page.locator("canvas").click(
        position=page.evaluate("(p) => explorer.network.canvasToDOM(p)", point)
    )


def click_label(page, label):
    row = drawn(page)[label]
    click_canvas(page, {"x": row["left"] + row["width"] / 2, "y": row["y"]})


def stuck_ids(page):
    ids = page.locator("#overdue .waiter").evaluate_all("(all) => all.map((b) => b.dataset.id)")
    return sorted(unquote(id_.removeprefix("item:")) for id_ in ids)


def page_of(*said, items=(), **fields):
    corpus = corpus_of(document(2, *said, **fields), items=items)
    return render_page(build_network(corpus), {"endpoint": None})


def test_it_opens_on_what_is_stuck(visit, storage):
    page, stuck = visit(to_html(storage)), storage.unanchored()
    expect(page.locator("#headline")).to_have_text(f"{len(stuck)} items are stuck")
    assert stuck_ids(page) == sorted(row.id for row in stuck)
    rows = drawn(page)
    marked = {label for label, row in rows.items() if row["status"] == "stuck"}
    assert marked == {row.name for row in stuck if row.state == "waiting"} != set()
    assert not {"run", "source", "contradiction"} & {row["kind"] for row in rows.values()}


def test_no_label_overlaps_another(visit, rag):
    rows = visit(to_html(rag), "layers=run&layers=source&layers=isolated").evaluate(ROWS)
    assert len(rows) > 40
    for a, b in itertools.combinations(rows, 2):
        apart = a["left"] + a["width"] <= b["left"] or b["left"] + b["width"] <= a["left"]
        assert apart or abs(a["y"] - b["y"]) >= 20, (a, b)


@pytest.mark.parametrize("typed", ["知识库投毒", "ＦＥＲＮ hill 事故"])
def test_search_finds_a_chinese_alias_by_keyboard(visit, rag, typed):
    page = visit(to_html(rag))
    page.keyboard.press("/")
    page.keyboard.insert_text(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#details h2")).to_contain_text("Fernhill")
    expect(page.locator("#details")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#details")).to_be_hidden()


def test_the_keyboard_moves_the_picture(visit, storage):
    page = visit(to_html(storage))
    left = page.evaluate("explorer.network.getViewPosition().x")
    page.locator("#fit").press("Tab")
    page.keyboard.press("ArrowRight", delay=300)
    assert page.evaluate("explorer.network.getViewPosition().x") > left


def test_a_click_on_a_node_shows_its_quotes_caveats_and_link(visit, storage):
    page = visit(to_html(storage))
    click_label(page, "Drift")
    history = page.locator("#details .history")
    for fact in storage.facts("Drift"):
        expect(history).to_contain_text(f"{fact.quote}{fact.document}:{fact.line}")
    expect(page.locator("#details .caveats")).to_contain_text("does page promotion pay")
    expect(page.locator("#details a")).to_have_attribute("href", "https://arxiv.org/abs/2610.02254")


def test_a_click_on_an_edge_shows_its_quote(visit, storage):
    page = visit(to_html(storage))
    middle = "explorer.middleOf(explorer.scene().links.find((e) => e.type === 'contradicts').id)"
    click_canvas(page, page.evaluate(middle))
    expect(page.locator("#details h2")).to_have_text("contradicts")
    expect(page.locator("#details")).to_contain_text("2026-10-12-storage-brief.md:28")


@pytest.mark.parametrize("team", ["storage", "rag", "inference"])
def test_the_slider_gives_the_answers_of_as_of(visit, request, team):
    workspace = request.getfixturevalue(team)
    page = visit(to_html(workspace))
    slider, statuses = page.locator("#slider"), set()
    for step in range(int(slider.get_attribute("max")) + 1):
        slider.fill(str(step))
        day = dt.date.fromisoformat(page.locator("#day").inner_text())
        for runs in (1, 2, 3):
            page.locator("#runs").fill(str(runs))
            answer = workspace.unanchored(runs, as_of=day)
            assert stuck_ids(page) == sorted(row.id for row in answer)
            disputed = sum(row.state == "disputed" for row in answer)
            assert page.locator("#overdue .waiter.disputed").count() == disputed
        statuses |= {(label, row["status"]) for label, row in drawn(page).items()}
    assert any((label, "anchored") in statuses for label, status in statuses if status == "waiting")


def test_filters_and_layers_live_in_the_address(visit, rag):
    html = to_html(rag)
    page = visit(html)
    assert "proposed-for" in edge_types(page)
    page.locator("#topic").select_option("rag")
    for key in ("release", "anchored", "proposed-for", "run"):
        page.locator(f"#switches [data-key={key}]").click()
    rows = drawn(page).values()
    assert "run" in {row["kind"] for row in rows}
    assert not [row for row in rows if row["kind"] == "release" or row["status"] == "anchored"]
    assert "proposed-for" not in edge_types(page)
    assert not [row for row in rows if row["id"].startswith(("run:agent", "section:agent"))]
    assert drawn(visit(html, page.url.partition("#")[2])).keys() == drawn(page).keys()


def test_focus_in_the_page_matches_focus_on_the_command_line(visit, storage):
    page = visit(to_html(storage), "selected=item:2610.02254")
    everything = drawn(page).keys()
    page.get_by_text("Show its neighbourhood").click()
    page.get_by_text("Narrower").click()
    assert {"Drift", "FarPage"} < drawn(page).keys() < everything
    html = to_html(storage, focus="arXiv:2610.02254", depth=1)
    assert drawn(visit(html)).keys() == drawn(page).keys()


def test_topic_and_as_of_leave_the_rest_out_of_the_file(visit, rag):
    day = dt.date(2026, 11, 5)
    html = to_html(rag, topic="RAG", as_of=day)
    assert "2026-11-09" not in html
    assert '2026-11-05-agent-e1prep.md","2026' not in html
    assert stuck_ids(visit(html)) == sorted(r.id for r in rag.unanchored(topic="rag", as_of=day))


def test_a_construct_query_is_drawn(visit, storage):
    query = """CONSTRUCT { ?a bg:contradicts ?b ; <urn:x#rival> ?a, [ rdfs:label "made up" ] }
               WHERE { ?a bg:contradicts ?b ; skos:prefLabel "Drift" }"""
    page = visit(to_html(storage, query=query))
    assert drawn(page).keys() == {"Drift", "FarPage", "made up"}
    assert edge_types(page) == {"contradicts", "rival"}


def test_an_empty_list_says_why(visit, storage):
    page = visit(to_html(storage, focus="Drift"), "day=2026-10-12")
    expect(page.locator("#headline")).to_have_text("Nothing is stuck")
    expect(page.locator("#backlog")).to_contain_text("Only among the items on this page")
    expect(page.locator("#backlog")).to_contain_text("Too early to say: 1 run so far")


def test_an_edge_reads_rightly_from_either_end(visit):
    page = visit(page_of("a anchored-in §1"), "selected=item:a")
    expect(page.locator("#details .links")).to_have_text("anchored in§1")
    page.locator("#details .links").get_by_text("§1").click()
    expect(page.locator("#details .links")).to_have_text("holdsA")


def test_language_theme_and_a_narrow_window(visit, storage):
    page = visit(to_html(storage), width=360, locale="zh-CN", color_scheme="dark")
    expect(page.locator("#headline")).to_contain_text("滞留")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator("#language").click()
    page.locator("#theme").click()
    expect(page.locator("#headline")).to_contain_text("stuck")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    "placed",
    [(), ("a anchored-in §1", "b proposed-for §1"), ("a anchored-in §1", "b anchored-in §2")],
    ids=["in a column", "across a hub", "between cards"],
)
def test_every_edge_between_one_pair_can_be_clicked(visit, placed):
    types = ["complements", "differs-from", "contradicts", "adjacent-to"]
    page = visit(page_of(*placed, *(f"a {type_} b" for type_ in types)))
    for type_ in types:
        click_canvas(page, page.evaluate("explorer.middleOf", f"item:a {type_} item:b"))
        expect(page.locator("#details h2")).to_have_text(type_.replace("-", " "))
        page.keyboard.press("Escape")


def test_the_list_says_where_no_section_is_proposed(visit):
    page = visit(page_of("a net-new", "b net-new", "b proposed-for §1"), "runs=1")
    expect(page.locator(".waiter > .muted")).to_have_text(["no section proposed", "→ §1"])


def test_a_page_for_a_query_does_not_deny_a_section_that_it_left_out(visit, storage):
    page = visit(to_html(storage, query="CONSTRUCT WHERE { ?item skos:prefLabel ?name }"))
    assert stuck_ids(page)
    expect(page.locator("#backlog")).not_to_contain_text("no section proposed")


def test_a_caveat_names_its_risk_and_advice_and_the_legend_its_star(visit):
    words = {"title": "T", "description": "D", "risk": "R", "advice": "A", "quote": "Q"}
    sighting = records.Sighting(line=1, last_line=1, concerns=["a"], **words)
    page = visit(page_of("a net-new", sightings=[sighting]), "selected=item:a")
    expect(page.locator(".caveats .prose")).to_have_text(["D", "Risk: R", "Advice: A"])
    is_starred = "explorer.scene().rows.get('item:a').doubted"
    assert page.evaluate(is_starred)
    page.get_by_text("has a claim to verify").click()
    assert not page.evaluate(is_starred)


def test_a_large_graph_is_folded_and_says_so(visit):
    page = visit(page_of(*(f"p{n} anchored-in §{n % 4}" for n in range(400))))

    def papers():
        return sum(row["kind"] == "paper" for row in drawn(page).values())

    expect(page.locator("#notices")).to_contain_text(f"{400 - papers()} nodes folded in 4 groups")
    page.get_by_text("Unfold").click()
    assert papers() == 400
    top = page.evaluate("explorer.network.getViewPosition().y")
    page.dispatch_event("canvas", "wheel", {"deltaY": 300})
    assert page.evaluate("explorer.network.getViewPosition().y") > top


def test_folding_spares_the_few_that_are_stuck(visit):
    held = (f"p{n} anchored-in §{n % 50}" for n in range(400))
    stuck = (f"s{n} {claim}" for n in range(20) for claim in ("net-new", "proposed-for §1"))
    rows = drawn(visit(page_of(*held, *stuck), "runs=1")).values()
    assert "fold" in {row["kind"] for row in rows}
    assert sum(row["status"] == "stuck" for row in rows) == 20


def test_hostile_text_in_every_field_runs_nothing(visit):
    names = {"name": TRAP, "title": f"{TRAP}!", "aliases": (f"{TRAP}?",)}
    quoted = {"line": 1, "quote": TRAP}
    html = page_of(
        statement("a net-new", quote=TRAP),
        statement(f"a proposed-for {TRAP}"),
        path=TRAP,
        items=[records.Item(id="a", kind="paper", url="javascript:window.ran=1", **names)],
        sightings=[records.Sighting(title=TRAP, last_line=1, concerns=["a"], risk=TRAP, **quoted)],
        figures=[records.Figure(item="a", value=TRAP, **quoted)],
        sources=[records.SourceReference(location=TRAP, **quoted)],
    )
    # Without the page's policy, so that this tests the escaping and not the second defence.
    page = visit(html, "runs=1&layers=source", bypass_csp=True)
    page.locator(".waiter").click()
    page.locator("#search").fill("onerror")
    expect(page.locator("#details h2")).to_have_text(TRAP)
    expect(page.locator("#matches")).to_contain_text(TRAP)
    assert page.locator("img, a").count() == 0
    assert page.evaluate("window.ran") is None


def test_a_hostile_brief_and_a_hostile_address_run_nothing(visit, hostile):
    address = (
        "runs=1&topic=&focus=<img src=x>&depth=-1&hidden=__proto__&theme=x&language=constructor"
    )
    page = visit(to_html(hostile), address, bypass_csp=True)
    page.locator(".waiter", has_text="Trapdoor").click()
    expect(page.locator("#details")).to_contain_text("onerror")
    assert page.locator("img, a[href^=javascript]").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_query_box_of_serve_shows_rows_and_errors(chromium, storage):
    with serving(storage) as http, chromium.new_page(locale="en") as page:
        page.goto(str(http.base_url))
        page.locator("#ask").click()
        page.get_by_text("Run (").click()
        rows = page.locator("#query-result tbody")
        expect(rows).to_contain_text("SiltgateTierFold", timeout=60_000)
        page.locator("#query-text").fill("broken")
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text("not a SPARQL query", timeout=60_000)


def test_the_command_writes_one_self_contained_file(storage_cli, storage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    storage_cli("explore")
    [file] = tmp_path.iterdir()
    assert file.read_text("utf-8") == to_html(storage)
    assert not re.search(r"<(script|link)[^>]*(src|href)=.(?!data:)", file.read_text("utf-8"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--focus", "Siltgat"], "Siltgate"),
        (["--focus", "Drift", "--as-of", "2020-01-01"], "not in this part of the graph"),
        (["--topic", "storag"], "Try one of: storage"),
        (["--query", "ASK {}"], "Use CONSTRUCT or DESCRIBE"),
    ],
)
def test_bad_input_gets_one_line(storage_cli, tmp_path, arguments, words):
    assert words in storage_cli.error("explore", "-o", tmp_path / "page.html", *arguments)
    assert not list(tmp_path.iterdir())
