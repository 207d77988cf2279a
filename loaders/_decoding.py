"""Bytes as people save them, to text."""

import codecs
import re

from briefgraph.loaders._limits import check_size
from briefgraph.ontology._errors import BriefgraphError

TEXT_SUFFIXES = (".md", ".markdown", ".txt")
# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8"),
)
# PDF, Word or zip, old Word, RTF, PNG, JPEG, GIF and gzip.
_SIGNATURES = (
    b"%PDF-",
    b"PK\x03\x04",
    b"\xd0\xcf\x11\xe0",
    b"{\\rtf",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"\x1f\x8b",
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# What a terminal shows as colour, in a file that was redirected from one.
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
# A line break of Windows or of the classic Mac OS. Converting twice leaves "\r\r\n".
_NEWLINE = re.compile(r"\r{1,2}\n|\r")
# "d閒ense" and "it抯": Western text misread as Chinese has lone characters inside its words.
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f]|[^\x00-\x7f](?=[a-z])")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")

_NOT_TEXT = "The file is binary, not text. Save it as Markdown or plain text."


def decode(data: bytes) -> str:
    """A file's text, with no byte order mark or colours, and `\\n` for every line break."""
    check_size(len(data))
    if data.startswith(_SIGNATURES):
        raise BriefgraphError(_NOT_TEXT)
    text = _COLOUR.sub("", _characters(data).lstrip("\ufeff"))
    if len(_CONTROL.findall(text)) > 2 + len(text) // 100:
        raise BriefgraphError(_NOT_TEXT)
    if (place := text.find("\0")) >= 0:
        line = text.count("\n", 0, place) + 1
        raise BriefgraphError(f"Line {line} holds a NUL byte, as binary files do. Delete it.")
    if not text.strip():
        raise BriefgraphError("The file is empty. Write it first, or leave it out.")
    return _NEWLINE.sub("\n", text)


def _characters(data: bytes) -> str:
    encoding = _unicode_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise BriefgraphError(_NOT_TEXT) from None
        if encoding == "utf-8" and not _is_damaged_utf8(data) and (text := _legacy(data)):
            return text
        raise BriefgraphError(
            f"The file is not valid UTF-8, UTF-16 or GB18030 (at byte {error.start:,}). "
            "It may be cut short or damaged, so save it again as UTF-8."
        ) from None


def _unicode_encoding(data: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(data) // 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _is_damaged_utf8(data: bytes) -> bool:
    """Mostly sound UTF-8, which another encoding would turn into nonsense without an error."""
    text = data.decode("utf-8", "replace")
    return 4 * text.count("\ufffd") <= len(_NOT_ASCII.findall(text))


def _legacy(data: bytes) -> str | None:
    """GB18030, or else Windows-1252 where most of the text is ASCII."""
    chinese = _attempt(data, "gb18030")
    if chinese and len(_INSIDE_A_WORD.findall(chinese)) <= 0.7 * len(_NOT_ASCII.findall(chinese)):
        return chinese
    western = _attempt(data, "cp1252")
    if western and 5 * len(_NOT_ASCII.findall(western)) <= len(western):
        return western
    return chinese


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
