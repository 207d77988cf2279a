"""Remake explorer.png from examples/. It needs Chromium on PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from briefgraph.exports import to_html
from briefgraph.graph import Workspace

DOCS = Path(__file__).parent

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    workspace = Workspace(Path(folder, "workspace"))
    workspace.ingest(DOCS.parent / "examples")
    file = Path(folder, "page.html")
    file.write_text(to_html(workspace), "utf-8")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1440, "height": 800}, device_scale_factor=1.5)
    page.goto(f"{file.as_uri()}#language=en&theme=light")
    page.screenshot(path=DOCS / "explorer.png")
