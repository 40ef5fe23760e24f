"""Reads a file with a position on each line."""

import io
import os
from collections.abc import Iterator
from typing import BinaryIO

from .. import _core
from .._errors import InputError
from .._language import tr

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_LONGEST_LINE = 1 << 20


def _lines_of(file: BinaryIO) -> Iterator[str]:
    """The decoded lines. One that is too long is cut short, and ends the reading."""
    decoder, line_ends = _core.TextDecoder(), io.IncrementalNewlineDecoder(None, translate=True)
    rest, is_last = "", False
    while not is_last and len(rest) < _LONGEST_LINE:
        piece = file.read(_LONGEST_LINE)
        is_last = not piece
        text = line_ends.decode(decoder.decode(piece, is_last), is_last)
        *lines, rest = (rest + text).split("\n")
        yield from lines
    yield rest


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
    """Each line's words, joined by one space. A comment starts with "# ", as no board does."""
    name = os.fsdecode(path)
    try:
        with open(path, "rb") as file:
            for number, line in enumerate(_lines_of(file), 1):
                if len(line) >= _LONGEST_LINE or "\0" in line:
                    raise InputError(
                        tr("{}:{}: this is no line of text with a position.", name, number)
                    )
                words = words_in(line.translate(_INVISIBLE).strip())
                words = words[: words.index("#")] if "#" in words else words
                if words:
                    yield " ".join(words)
    except OSError as error:
        raise InputError(tr("cannot read {}: {}.", repr(name), error.strerror)) from None
