"""The tasks of a sweep, in an order that is part of the file's format."""

import hashlib
import itertools
import os
import pickle
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import NamedTuple, Self

from .. import _core
from .._callback import reachable
from .._compiling import first_unplain
from .._errors import InputError
from .._game import Rules
from .._language import tr
from .._requests import Request
from .._source import codes_in
from .._words import Each, word
from .positions import positions_in, words_in
from .worker import Plan, Work

_CODES = re.compile(r"\s*([04]?)\.([0-9a-f]+)\s*\.\.\s*([04]?)\.([0-9a-f]+)\s*", re.IGNORECASE)


class Task(NamedTuple):
    number: int
    at: list[str]
    work: Work


def _codes(found: re.Match[str]) -> Callable[[], Iterator[str]]:
    first, last = (found[1] or "0", found[2]), (found[3] or "0", found[4])
    digits = len(first[1])
    base, letter = (8, "o") if set(first[1] + last[1]) <= set("01234567") else (16, "X")
    size = base**digits
    start, end = (size * (lead == "4") + int(rest, base) for lead, rest in (first, last))
    if len(last[1]) != digits or start > end:
        raise InputError(
            tr(
                "the codes {}: expected a range that rises, with as many digits at each "
                "end, such as 0.000..0.777.",
                repr(found[0]),
            )
        )
    return lambda: (
        f"{4 * (n // size)}.{n % size:0{digits}{letter}}" for n in range(start, end + 1)
    )


def _digest(pieces: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece.encode(errors="surrogateescape") + b"\n")
    return digest.hexdigest()


def _fingerprint(thing: object) -> str:
    """A text that changes with the code or the data, and not from one run to the next."""
    if not first_unplain(thing):
        return _core.write(thing)
    if isinstance(thing, FunctionType):
        parts = [*(thing.__defaults__ or ()), *(thing.__kwdefaults__ or {}).values()]
        for code in codes_in(thing.__code__):
            parts += [code.co_code.hex(), code.co_names]
            parts += [one for one in code.co_consts if not isinstance(one, CodeType)]
        return " ".join(map(_fingerprint, parts))
    if isinstance(thing, type):
        return " ".join(
            _fingerprint(one) for one in vars(thing).values() if type(one) is FunctionType
        )
    try:
        return thing.__name__ if isinstance(thing, ModuleType) else pickle.dumps(thing, 5).hex()
    except (pickle.PicklingError, TypeError, AttributeError):
        return type(thing).__name__


def _rules_digest(rules: Rules) -> str:
    if rules.text:
        return _digest([rules.text])
    things = reachable(rules.game._functions)
    return _digest([rules.flags, *(f"{name} {_fingerprint(thing)}" for name, thing in things)])


def _read_rules(path: str) -> str:
    try:
        return Path(path).read_bytes().decode(errors="surrogateescape")
    except OSError as error:
        raise InputError(tr("cannot read {}: {}.", repr(path), error.strerror)) from None


def rules_of(request: Request) -> tuple[str, Rules | str | None, str]:
    """The name of one game, its rules unless it is built in, and what tells it from others."""
    if not isinstance(request.game, str | os.PathLike):
        rules = request.rules()
        return rules.game.__name__, rules, _rules_digest(rules)
    name = os.fsdecode(request.game)
    if _core.is_rule_file(name):
        text = _read_rules(name)
        return name, text, _digest(text.removeprefix("\ufeff").splitlines())
    return name, None, name.lower().replace("_", "-")


class Family:
    """`definition` is equal for two families exactly when their tasks are."""

    def __init__(
        self,
        request: Request,
        fields: list[str] | None,
        where: str,
        positions: str | os.PathLike[str] | None,
    ) -> None:
        if positions is not None and request.position:
            raise InputError(tr("give a position or a file of positions, and not both."))
        self._where = where
        self._games: Callable[[], Iterable[str]] | None = None
        self._name, rules, identity = self._find_game(request)
        write = _core.write if isinstance(rules, Rules) else word
        self._position, self._parameters = request.words(write, write)
        self.plan = Plan(fields, rules, request.first, request.misere, request.method, request.at)
        # A copy, since the file is read again for each game and may be a pipe.
        self._lines = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self._has_lines = positions is not None
        if positions is not None:
            self._lines.writelines(line + "\n" for line in positions_in(positions))
            if self._lines.tell() == 0:
                raise InputError(tr("{} has no position in it.", repr(os.fsdecode(positions))))
        self.definition = {
            "question": fields or "period",
            "game": identity,
            "position": _digest(self._positions()) if self._has_lines else self._position,
            "parameters": [[name.lower(), text] for name, text in self._parameters.items()],
            "where": where,
            "first": request.first.lower(),
            "misere": bool(request.misere),
            "at": bool(request.at),
        }
        inner = self._cases(self._name).axes()
        self._has_boards = bool(self._position) and self._position[0].startswith("boards(")
        # Each is a name, and whether its values are Python literals or plain text.
        self.axes = [("game", False)] * bool(self._games)
        self.axes += [(name, not (self._has_boards and name == "board")) for name in inner]
        self.axes += [("position", False)] * self._has_lines

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lines.close()

    def _find_game(self, request: Request) -> tuple[str, Rules | str | None, object]:
        """The game's name, its rules unless it is built in, and its part of `definition`.

        Of several games, the name is that of the first.
        """
        given: object = request.game
        if isinstance(given, Each):
            names = list(map(word, given.values))
            if not names or any(name.endswith(".py") for name in names):
                raise InputError(tr("each() in place of a game takes built-in names and codes."))
            self._games = lambda: names
            return names[0], None, names
        if isinstance(given, str) and (found := _CODES.fullmatch(given)):
            self._games = _codes(found)
            ends = [
                f"{lead or 0}.{rest.upper()}"
                for lead, rest in (found.group(1, 2), found.group(3, 4))
            ]
            return ends[0], None, "..".join(ends)
        return rules_of(request)

    def _cases(self, game: str) -> _core.Cases:
        return self.plan.ask(
            (game, self._position, self._parameters),
            lambda question: _core.Cases(question.narrowed(self._where, None, 1)),
        )

    def _positions(self) -> Iterator[str]:
        self._lines.seek(0)
        return (line[:-1] for line in self._lines)

    def tasks(self) -> Iterator[Task]:
        numbers = itertools.count()
        for game in self._games() if self._games else [self._name]:
            outer = [game] if self._games else []
            for at, position, parameters in self._cases(game):
                if self._has_boards:
                    at[-1] = position[0]
                if not self._has_lines:
                    yield Task(next(numbers), outer + at, (game, position, parameters))
                    continue
                for line in self._positions():
                    yield Task(
                        next(numbers), [*outer, *at, line], (game, words_in(line), parameters)
                    )
