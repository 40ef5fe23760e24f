"""Formulas and periods."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from . import _html
from ._answers import attribute, decoded
from ._errors import finished
from ._limits import Memory, Seconds, allowance, count
from ._progress import Watcher
from ._requests import GameLike, Request


@dataclass(frozen=True)
class Report:
    """It prints as the command line would."""

    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return _html.block(_html.element("pre", self, "white-space:pre-wrap"))


@dataclass(frozen=True)
class Guess(Report):
    """A formula, and how far it was checked. It is false if none was found."""

    formula: str | None
    status: str
    positions: int
    seed: int | None
    method: str = field(repr=False)
    hints: tuple[str, ...] = field(repr=False)
    cpp: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.formula is not None


@dataclass(frozen=True)
class Period(Report):
    """`status` is "proved", "observed" or "unknown". Unless it is proved, `limit` says why."""

    status: str
    preperiod: int | None
    period: int | None
    saltus: int | None
    fields: dict[str, object] = field(repr=False, compare=False)
    start: tuple[int, ...] = field(repr=False)
    cycle: tuple[int, ...] = field(repr=False)
    verdict: str = field(repr=False)
    method: str = field(repr=False)
    limit: str = field(repr=False)


def guess(
    game: GameLike,
    /,
    *position: object,
    target: str | None = None,
    where: str = "",
    samples: int | None = None,
    seed: int = 1,
    first: str = "left",
    misere: bool = False,
    method: str = "auto",
    at: bool = False,
    max_time: Seconds = None,
    max_memory: Memory = None,
    threads: int | None = None,
    progress: Watcher = None,
    parameters: Mapping[str, object] | None = None,
    **named: object,
) -> Guess:
    """A formula for "win", "grundy" or "score" over a domain, which is given as for table()."""
    request = Request(
        game, position, {**(parameters or {}), **named}, first, misere, method, at, True
    )
    budget = allowance(max_time, max_memory, threads, progress)
    target = None if target is None else str(target)
    return finished(
        lambda: request.over_domain(where, samples, seed, lambda one: one.guess(budget, target)),
        lambda found: Guess(**found),
    )


def period(
    game: GameLike,
    /,
    *,
    up_to: int | None = None,
    checkpoint: str | os.PathLike[str] = "",
    max_time: Seconds = None,
    max_memory: Memory = None,
    threads: int | None = None,
    progress: Watcher = None,
    parameters: Mapping[str, object] | None = None,
    **named: object,
) -> Period:
    """The period of a heap game's Grundy values. Reaching a limit is part of the answer."""
    ask = Request(game, (), {**(parameters or {}), **named}).prepared()
    budget = allowance(max_time, max_memory, threads, progress)
    last = None if up_to is None else count("up_to", up_to, 0)
    found = ask(lambda question: question.period(budget, [], last, os.fsdecode(checkpoint)))
    fields = {attribute(name): decoded(name, raw) for name, raw in found.pop("fields").items()}
    found |= {name: fields.get(name) for name in ("status", "preperiod", "period", "saltus")}
    return Period(**found, fields=fields)
