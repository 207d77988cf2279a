"""Statements in; status periods, sections, contradictions and triples out."""
