"""Readers of every document that is not a brief."""
