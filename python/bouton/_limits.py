"""Budgets and counts, checked as the command line checks them."""

import math
from numbers import Integral
from typing import TypeAlias

from . import _core
from ._errors import InputError
from ._language import tr
from ._progress import Watcher

Seconds: TypeAlias = float | str | None
Memory: TypeAlias = float | str | None

UNLIMITED = _core.Allowance(None, None, None, None)


def amount(given: float | str | None) -> str | None:
    if given is None or given == math.inf:
        return None
    return f"{given:.9f}".rstrip("0").rstrip(".") if isinstance(given, float) else str(given)


def allowance(
    max_time: Seconds, max_memory: Memory, threads: int | None, progress: Watcher
) -> _core.Allowance:
    if max_time is None and max_memory is None and threads is None and progress is None:
        return UNLIMITED
    return _core.Allowance(amount(max_time), amount(max_memory), amount(threads), progress)


def count(name: str, given: object, least: int, most: int = 2**63 - 1) -> int:
    if not isinstance(given, int | Integral) or not least <= int(given) <= most:
        raise InputError(
            tr(
                "{}: expected a whole number from {} to {}, found {}.",
                name,
                least,
                most,
                repr(given),
            )
        )
    return int(given)
