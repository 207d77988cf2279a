"""An external SPARQL server: publishing to it, and asking it. Cheap to import."""

from briefgraph.graph._remote.endpoint import Endpoint
from briefgraph.graph._remote.publishing import Published, Publishing

__all__ = ["Endpoint", "Published", "Publishing"]
