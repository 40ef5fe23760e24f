"""From a formula to a whole program for a contest's judge."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._checking import Check, check_of
from ._errors import InputError, finished
from ._language import tr
from ._limits import Memory, Seconds, allowance
from ._patterns import Guess, Report
from ._progress import Watcher
from ._requests import GameLike, Request
from ._trees import made


@dataclass(frozen=True)
class Solution(Report):
    """A program, which is what it prints as. It is false if there is none.

    `guess` is None if the formula was given. `test` is None if nothing could run the program.
    """

    formula: str | None = None
    language: str = "cpp"
    program: str | None = field(default=None, repr=False)
    test: Check | None = field(default=None, repr=False)
    guess: Guess | None = field(default=None, repr=False)
    notes: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.program is not None


def solution(
    game: GameLike,
    /,
    *position: object,
    language: str = "cpp",
    layout: str = "",
    win: str | None = None,
    grundy: str | None = None,
    score: str | None = None,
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
) -> Solution:
    """A program in "cpp" or "python" for a layout, tested over a domain as for table().

    It answers by the formula `win`, `grundy` or `score`, or else by a guessed one. The budget holds
    for the guess and for the test apart.
    """
    formulas = {"win": win, "grundy": grundy, "score": score}
    given = [(target, formula) for target, formula in formulas.items() if formula is not None]
    if len(given) > 1 or not all(isinstance(formula, str) for _, formula in given):
        raise InputError(tr("solution() takes at most one of win, grundy and score, as a string."))
    if language not in ("cpp", "python"):
        raise InputError(tr("language: expected cpp or python, found {}.", f"{language!r:.60}"))
    request = Request(
        game, position, {**(parameters or {}), **named}, first, misere, method, at, True
    )
    budget = allowance(max_time, max_memory, threads, progress)

    def ask(work: Any, make: Any) -> Any:
        return finished(lambda: request.over_domain(where, samples, seed, work), make)

    def guessing(question: _core.Question) -> dict[str, Any]:
        return question.guess(budget, question.target_for(budget, layout))

    guess: Guess | None = None if given else ask(guessing, lambda found: made(Guess, found))
    if guess is not None and guess.formula is None:
        return Solution(str(guess), language=language, guess=guess)
    target, formula = given[0] if guess is None else (guess.target, str(guess.formula))

    def make(found: dict[str, Any]) -> Solution | Check:
        if "program" not in found:  # the test was cut short
            return check_of(found)
        test = found["test"] and check_of(found["test"])
        return made(Solution, found, test=test, guess=guess, notes=tuple(found["notes"]))

    result: Solution = ask(
        lambda question: question.solution(budget, target, formula, language, layout), make
    )
    return result
