"""Users' text, made safe for a terminal."""

import re

# ESC and the other control characters but tab and newline, and the overrides of writing direction.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """`text` with U+FFFD in place of each character that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)
