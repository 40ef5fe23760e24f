"""Holds a formula, a function or a program against the exact answers."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from . import _core
from ._answers import Moves, moves_in
from ._errors import InputError, finished
from ._language import tr
from ._limits import Memory, Seconds, allowance, amount
from ._patterns import Report
from ._progress import Watcher
from ._requests import GameLike, Request
from ._tables import Table
from ._trees import made

Claim: TypeAlias = str | Callable[..., Any] | None


@dataclass(frozen=True)
class Counterexample:
    """`kind` is "wrong-answer", "crash" or "time-out". `input` is that of a program.

    `detail` says how a program crashed, or why the exact answer is what it is. `line` is best play
    from the position.
    """

    kind: str
    position: str
    claimed: str
    exact: str
    input: str = ""
    detail: str = field(default="", repr=False, compare=False)
    line: Moves | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Check(Report):
    """It is true unless there is a counterexample. If the work stopped early, `limit` says why."""

    status: str
    positions: int
    seed: int | None = None
    counterexample: Counterexample | None = None
    limit: str = field(default="", repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.counterexample is None


def _cases_of(table: Table) -> list[dict[str, object]]:
    """The axes heaps[0], heaps[1] and so on become one tuple."""
    cases: list[dict[str, Any]] = [{} for _ in range(len(table))]
    for axis in table.axes:
        name, bracket, _ = axis.partition("[")
        for case, value in zip(cases, table._columns[axis], strict=True):
            case[name] = (*case.get(name, ()), value) if bracket else value
    return cases


def _check_function(claim: Callable[..., Any], target: str, table: Table) -> Check:
    cases = _cases_of(table)
    takes = inspect.signature(claim).parameters
    for name, parameter in takes.items():
        if name not in cases[0] and parameter.default is parameter.empty:
            raise InputError(
                tr(
                    "{}: the function takes {}, but what varies is {}.",
                    target,
                    name,
                    ", ".join(cases[0]) or tr("nothing"),
                )
            )
    answers = table._columns[table.fields[0]]
    for number, (case, exact) in enumerate(zip(cases, answers, strict=True), 1):
        claimed = claim(**{name: value for name, value in case.items() if name in takes})
        if (bool(claimed) != (exact == "win")) if target == "win" else claimed != exact:
            position = ", ".join(f"{name} = {value!r}" for name, value in case.items())
            said = ("win" if claimed else "no win") if target == "win" else str(claimed)
            example = Counterexample("wrong-answer", position, said, str(exact))
            words = {
                "win": tr("win"),
                "no win": tr("no win"),
                "loss": tr("loss"),
                "draw": tr("draw"),
            }
            shown = [words.get(one, one) for one in (said, str(exact))]
            text = tr("Refuted at {}.\n\n  function  {}\n  exact     {}", position, *shown)
            return Check(text, "refuted", number, table.seed, example)
    status = f"checked on {len(cases)} positions" + ("" if table.seed is None else " (a sample)")
    text = (
        tr("No counterexample: checked on {} positions.", len(cases))
        if table.seed is None
        else tr(
            "No counterexample: checked on {} positions (a sample), with seed {}.",
            len(cases),
            table.seed,
        )
    )
    return Check(text, status, len(cases), table.seed, None)


def counterexample_of(found: dict[str, Any]) -> Counterexample | None:
    example = found["counterexample"]
    return made(Counterexample, example, line=moves_in(example.get("line"))) if example else None


def check_of(found: dict[str, Any]) -> Check:
    return made(Check, found, counterexample=counterexample_of(found))


def _command_of(program: str | os.PathLike[str] | Sequence[str]) -> list[str]:
    if not isinstance(program, str | os.PathLike):
        return list(map(os.fsdecode, program))
    return _core.command_words(program) if isinstance(program, str) else [os.path.abspath(program)]


def check(
    game: GameLike,
    /,
    *position: object,
    win: Claim = None,
    grundy: Claim = None,
    score: Claim = None,
    program: str | os.PathLike[str] | Sequence[str] | None = None,
    layout: str = "",
    time_limit: float = 2,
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
) -> Check:
    """Check one claim over a domain, which is given as for table().

    `win`, `grundy` and `score` are each a formula, or a function that takes what varies by name.
    `program` is a contest solution, whose input and output `layout` describes.
    """
    given = {"win": win, "grundy": grundy, "score": score, "program": program}
    claims = [(target, claim) for target, claim in given.items() if claim is not None]
    if len(claims) != 1:
        raise InputError(tr("check() takes exactly one of win, grundy, score and program."))
    target, claim = claims[0]
    request = Request(
        game, position, {**(parameters or {}), **named}, first, misere, method, at, True
    )
    budget = allowance(max_time, max_memory, threads, progress)

    def ask(work: Callable[[_core.Question], object], make: Callable[[Any], Check]) -> Check:
        return finished(lambda: request.over_domain(where, samples, seed, work), make)

    if callable(claim) and program is None:
        fields = ["outcome" if target == "win" else target]
        return ask(
            lambda one: one.table(budget, fields),
            lambda table: _check_function(claim, target, Table(table)),
        )
    if program is None:
        return ask(lambda one: one.check_formula(budget, target, str(claim)), check_of)
    command, limit = _command_of(program), str(amount(time_limit))
    return ask(lambda one: one.check_program(budget, command, layout, limit), check_of)
