"""An external SPARQL server as the store."""
