"""Optional dependencies."""

from importlib.util import find_spec

from briefgraph.ontology._errors import BriefgraphError


def require_extra(extra: str, *modules: str) -> None:
    """Name the install command unless these top-level modules of the extra can be imported."""
    for module in modules:
        if find_spec(module) is None:
            raise BriefgraphError(
                f"This needs {module}, which is not installed. "
                f"In a clone of briefgraph, run `pip install '.[{extra}]'`."
            )
