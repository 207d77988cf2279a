"""The vocabulary, keys and records that every other layer shares."""
