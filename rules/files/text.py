"""Bytes into text, however they were saved."""

import codecs
import re

from rules.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Nearly any bytes pass for Windows-1252. These are damaged UTF-8, or whole words in another alphabet's code page.
_NOT_WESTERN = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80|[\xc0-\xff]{4}")


def read_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, and with any line ends."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("That is a workbook or an archive, not text. Save the sheet as CSV, and send that.")
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            for line_end in ("\r\r\n", "\r\n", "\r"):
                text = text.replace(line_end, "\n")
            return _unfenced(text.lstrip("\ufeff").rstrip("\x1a"))
    raise Refusal("That file is not text that I can read. Save it as UTF-8, and send it again.")


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    if b"\0" in data[:200]:
        return ("utf-16-le" if data[1:200:2].count(0) > data[:200:2].count(0) else "utf-16-be",)
    return ("utf-8",) if _NOT_WESTERN.search(data) else ("utf-8", "cp1252")


def _unfenced(text: str) -> str:
    """Text copied out of a chat message keeps its code fence. The fence's line stays, for the line numbers."""
    fence = re.match(r"(\s*)```\w*(?=\n)", text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text
