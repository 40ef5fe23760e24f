"""Proves a formula for every position of a domain that may have no end."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from . import _core
from ._checking import Counterexample, counterexample_of
from ._errors import InputError
from ._language import tr
from ._limits import Memory, Seconds, allowance
from ._patterns import Report
from ._progress import Watcher
from ._requests import GameLike, Request
from ._trees import made


@dataclass(frozen=True)
class ProofStep:
    """A paragraph of a proof. Formulas stand between backticks."""

    title: str
    text: str


@dataclass(frozen=True)
class Obligation:
    """A question that a solver settled, as the name and the text of a file."""

    name: str
    text: str = field(repr=False)


@dataclass(frozen=True)
class Proof(Report):
    """It is true only if `verdict` is "proved". If that is "unknown", `missing` says why."""

    verdict: Literal["proved", "refuted", "unknown"]
    formula: str | None = None
    target: str = "win"
    counterexample: Counterexample | None = None
    guessed: bool = field(default=False, repr=False, compare=False)
    game: str = field(default="", repr=False, compare=False)
    claim: str = field(default="", repr=False)
    method: str = field(default="", repr=False, compare=False)
    steps: tuple[ProofStep, ...] = field(default=(), repr=False, compare=False)
    latex: str = field(default="", repr=False, compare=False)
    obligations: tuple[Obligation, ...] = field(default=(), repr=False, compare=False)
    missing: str = field(default="", repr=False, compare=False)
    checked: str = field(default="", repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write proof.txt, proof.tex and the obligations there, in place of any older proof."""
        if not self:
            raise InputError(tr("there is no proof to save: the verdict is {}.", self.verdict))
        files = [(one.name, one.text) for one in self.obligations]
        _core.save_proof(os.fsdecode(folder), self._text, self.latex, files)


def prove(
    game: GameLike,
    /,
    *position: object,
    win: str | None = None,
    grundy: str | None = None,
    score: str | None = None,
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
) -> Proof:
    """Prove a formula over a domain, in which itertools.count(1) or "1.." is a range with no end.

    With none of `win`, `grundy` and `score`, a formula is guessed for `target`. Reaching a limit is
    part of the answer.
    """
    given = {"win": win, "grundy": grundy, "score": score}
    claims = [(name, formula) for name, formula in given.items() if formula is not None]
    if len(claims) + (target is not None) > 1:
        raise InputError(tr("prove() takes at most one of win, grundy, score and target."))
    quantity, formula = claims[0] if claims else (None if target is None else str(target), "")
    if claims and not (isinstance(formula, str) and formula):
        raise InputError(
            tr("{}: expected a formula in a string, found {}.", quantity, f"{formula!r:.60}")
        )
    request = Request(
        game, position, {**(parameters or {}), **named}, first, misere, method, at, True
    )
    budget = allowance(max_time, max_memory, threads, progress)
    found = request.over_domain(
        where, samples, seed, lambda one: one.prove(budget, quantity, formula)
    )
    return made(
        Proof,
        found,
        counterexample=counterexample_of(found),
        steps=tuple(made(ProofStep, one) for one in found["steps"]),
        obligations=tuple(made(Obligation, one) for one in found["obligations"]),
    )
