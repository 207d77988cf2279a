import shutil

import pytest

from briefgraph.graph import Workspace
from support import program

HOSTILE_BRIEF = """\
# </title><script>window.ran=1</script> · daily research brief (2026-03-02)

## Increments (3)

### Increment 1 · NET-new · Trapdoor: }{ 50% \\input{x} "a" & \
<img src=x onerror=window.ran=1> (arXiv:2603.00001)
- Link: javascript:window.ran=1
- Key points: </script><!--<script> <a href="javascript:window.ran=1">href</a> \
{{ 7*7 }} \x1b[31m \u2028.
- Relation to the living document: Trapdoor complements Formula </script> "quoted" \\ \x1b.
- Suggested section: §1.1 </script><img src=x onerror=window.ran=1>

### Increment 2 · NET-new · Formula: =HYPERLINK("x") (arXiv:2603.00002)
- Relation to the living document: Not yet anchored.

## Contradictions and claims to verify (1)

1. =SUM(A1) of Formula is unverified.
"""


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    brief = tmp_path_factory.mktemp("hostile") / "=brief <b>.md"
    brief.write_text(HOSTILE_BRIEF, "utf-8")
    workspace = Workspace(brief.parent / "workspace")
    workspace.ingest(brief, kind="brief", topic="traps")
    return workspace


@pytest.fixture(params=["storage", "rag", "hostile"])
def each_workspace(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def chromium():
    executable = shutil.which("chromium-browser") or program("chromium", "apt-get install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens HTML from a file. The test fails if the page logs an error or asks for anything."""
    faults, pages = [], []

    def open_page(html, address="", width=1440, **options):
        file = tmp_path / f"page{len(pages)}.html"
        file.write_text(html, "utf-8")
        options = {"locale": "en", "viewport": {"width": width, "height": 900}} | options
        page = chromium.new_page(**options)
        pages.append(page)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda sent: file.name in sent.url or faults.append(sent.url))
        page.goto(f"{file.as_uri()}#{address}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []
