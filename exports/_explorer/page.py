"""One HTML file: pyvis's vis-network, our template, styles and scripts, and the data."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import pyvis.network

from briefgraph.exports._explorer.payload import Json, Payload
from briefgraph.exports._network import Network

_ASSETS = Path(__file__).with_name("assets")
_VIS_NETWORK = Path(pyvis.__file__).parent / "templates/lib/vis-9.1.2/vis-network.min.js"
# import { byId } from "./dom.js";
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
# It names a file beside the page, which a browser's tools would ask for.
_SOURCE_MAP = "//# sourceMappingURL=vis-network.min.js.map"

# The page places and paints the nodes itself; see layout.js and paint.js.
_OPTIONS = {
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False},
    "nodes": {"shape": "custom"},
    "edges": {"chosen": False},
    "interaction": {
        "dragNodes": False,
        "selectable": False,
        "zoomSpeed": 0.6,
        "keyboard": {"enabled": True, "bindToWindow": False, "autoFocus": False},
    },
}


def render_page(network: Network, about: Json) -> str:
    """`about` tells the page how it was made; graph.js lists its fields."""
    payload = Payload(network)
    library = _VIS_NETWORK.read_text("utf-8").replace(_SOURCE_MAP, "")
    script = "\n".join(_modules("main.js", {}).values())
    page = pyvis.network.Network(directed=True, cdn_resources="in_line")
    # `add_node` and `add_edge` take quadratic time.
    page.nodes, page.edges, page.options = payload.nodes, payload.edges, _OPTIONS
    page.set_template_dir(str(_ASSETS), "page.html")
    page.templateEnv.policies["json.dumps_kwargs"] = {
        "ensure_ascii": False,
        "separators": (",", ":"),
    }
    page.templateEnv.globals.update(
        about=payload.about | about,
        library=library,
        script=script,
        policy=_security_policy([library, script], connects=bool(about["endpoint"])),
    )
    html: str = page.generate_html()
    return html


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A module's code after that of its imports. Joined, they share one scope."""
    if name not in found:
        source = (_ASSETS / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
        found[name] = _IMPORT.sub("", source)
    return found


def _security_policy(scripts: list[str], *, connects: bool) -> str:
    """The browser itself then refuses any request, and any script but ours."""
    digests = (b64encode(sha256(script.encode()).digest()).decode() for script in scripts)
    rules = {
        "default-src": "'none'",
        "script-src": " ".join(f"'sha256-{digest}'" for digest in digests),
        "style-src": "'unsafe-inline'",
        "img-src": "data:",
        "connect-src": "'self'" if connects else "'none'",
    }
    return "; ".join(f"{name} {sources}" for name, sources in rules.items())
