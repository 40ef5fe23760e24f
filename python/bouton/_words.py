"""Python's objects as the words of a command."""

import itertools
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from . import _core
from ._answers import Board
from ._errors import InputError
from ._language import tr
from ._values import Value


@dataclass(frozen=True)
class Each:
    values: tuple[object, ...]


def each(values: Iterable[object]) -> Each:
    """The domain of just these values. A plain list would be one position."""
    return Each(tuple(values))


def word(given: object) -> str:
    """A string is taken as it would be typed."""
    if isinstance(given, str):
        return given
    if isinstance(given, int):
        return _core.write(given)
    if isinstance(given, Board):
        return given.text
    if isinstance(given, Value | os.PathLike):
        return str(given) if isinstance(given, Value) else os.fsdecode(given)
    return _core.write(given)


def domain_word(given: object) -> str | None:
    """A domain as it would be typed. None unless `given` is one, or is a string that may be."""
    if isinstance(given, range) and given.step == 1 and given:
        return f"{_core.write(given.start)}..{_core.write(given.stop - 1)}"
    if isinstance(given, itertools.count):
        # Its repr is the one way to read it without moving it on.
        if start := re.fullmatch(r"count\((-?\d+)\)", repr(given)):
            return f"{start[1]}.."
        raise InputError(
            tr("a range with no end has whole numbers in steps of 1, unlike {}.", given)
        )
    if not isinstance(given, range | Each):
        return given if isinstance(given, str) else None
    values = given.values if isinstance(given, Each) else given[:10_000_001]
    if not 0 < len(values) <= 10_000_000:
        fault = tr("longer than the limit of 10,000,000 values") if values else tr("empty")
        raise InputError(tr("the domain {} is {}.", f"{given!r:.60}", fault))
    return f"each({', '.join(_core.write(getattr(one, 'text', one)) for one in values)})"


def field_names(fields: str | Iterable[str]) -> list[str]:
    names = fields.replace(",", " ").split() if isinstance(fields, str) else fields
    plain = (name.lower().replace("_", "-") for name in names)
    return list(dict.fromkeys("class" if name == "outcome-class" else name for name in plain))
