"""Bytes in, records out, with no store and no clock. Nothing here is public."""
