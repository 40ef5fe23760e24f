"""Reads a file with a position on each line."""

import codecs
import io
import os
from collections.abc import Iterator

from .._errors import InputError

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_LONGEST_LINE = 1 << 20


def _encoding_of(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[:2].count(0) == 1:
        return "utf-16-le" if start[0] else "utf-16-be"
    return "utf-8"


def words_in(line: str) -> list[str]:
    """Blanks part the words, except within quotes or brackets, and after a comma."""
    if not any(mark in line for mark in "'\"([{,"):
        return line.split()
    words, depth, quote = [""], 0, ""
    for letter in line:
        if quote:
            quote = "" if letter == quote else quote
        elif letter in "'\"":
            quote = letter
        depth += 0 if quote else (letter in "([{") - (letter in ")]}")
        if not letter.isspace() or depth > 0 or quote:
            words[-1] += letter
        elif words[-1] and not words[-1].endswith(","):
            words.append("")
    return words


def positions_in(path: str | os.PathLike[str]) -> Iterator[str]:
    """Each with one space between its words. A comment starts with "# ", as no board does."""
    name = os.fsdecode(path)
    try:
        with open(path, "rb") as file:
            text = io.TextIOWrapper(file, _encoding_of(file.peek(4)), errors="replace")
            for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
                if len(line) == _LONGEST_LINE or "\0" in line:
                    raise InputError(f"{name}:{number}: this is no line of text with a position.")
                words = words_in(line.translate(_INVISIBLE).strip())
                words = words[: words.index("#")] if "#" in words else words
                if words:
                    yield " ".join(words)
    except OSError as error:
        raise InputError(f"cannot read {name!r}: {error.strerror}.") from None
