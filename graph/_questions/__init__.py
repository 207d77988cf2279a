"""Questions that SPARQL answers."""
