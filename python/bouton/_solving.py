"""One position."""

import os
from collections.abc import Iterable, Mapping

from . import _core
from ._answers import Answer, Board
from ._errors import InputError, finished
from ._language import tr
from ._limits import UNLIMITED, Memory, Seconds, allowance, count
from ._progress import Watcher
from ._requests import GameLike, Request
from ._trees import made
from ._words import field_names


def solve(
    game: GameLike,
    /,
    *position: object,
    fields: str | Iterable[str] = (),
    line: bool = False,
    explain: bool = False,
    max_moves: int = 100,
    first: str = "left",
    misere: bool = False,
    method: str = "auto",
    at: bool = False,
    checkpoint: str | os.PathLike[str] = "",
    certificate: str | os.PathLike[str] = "",
    max_time: Seconds = None,
    max_memory: Memory = None,
    threads: int | None = None,
    progress: Watcher = None,
    parameters: Mapping[str, object] | None = None,
    **named: object,
) -> Answer:
    """Who wins a position, by which moves, and why.

    `game` is a built-in name, a code, a sum, a rule file or a function. Any other keyword is a
    parameter of the game. With `fields`, only those are computed. `checkpoint` is a file that
    keeps the work for another call, and `certificate` one for the evidence.
    """
    named = {**parameters, **named} if parameters else named
    ask = Request(game, position, named, first, misere, method, at).prepared()
    budget = allowance(max_time, max_memory, threads, progress)
    most = count("max_moves", max_moves, 1, 1_000_000)

    kept = os.fsdecode(checkpoint)

    def answer(
        names: list[str], line: bool = False, explain: bool = False, evidence: str = ""
    ) -> _core.Answer:
        return ask(lambda one: one.solve(budget, names, line, explain, most, None, kept, evidence))

    names = field_names(fields) if fields else []
    return finished(
        lambda: answer(names, bool(line), bool(explain), os.fsdecode(certificate)),
        lambda found: Answer(found, answer),
    )


def board(game: str, text: str, /) -> Board:
    """A board of a built-in game, from its rows or its size."""
    boards = Request(game, (text,), {}).prepared()(lambda question: question.boards(UNLIMITED))
    if len(boards) != 1:
        raise InputError(tr("{} is not played on a board.", game))
    return made(Board, boards[0])
