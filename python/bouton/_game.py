"""Games that are written as Python functions."""

import functools
import sys
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, overload

from . import _core
from ._callback import Callback
from ._compiling import Functions, first_unplain, rule_text, unwrapped
from ._errors import CallbackWarning, InputError, RuleError
from ._language import tr
from ._source import Uncompilable

T = TypeVar("T")
Function: TypeAlias = Callable[..., Any]
# Makes one request of the solver, given the rules and a function that writes a position for them.
Work: TypeAlias = Callable[[_core.Code, Callable[[object], str]], T]


def _cause_of(error: InputError) -> str:
    """Why the rule compiler failed. It quotes the code, since the user never sees the rule file."""
    parts = error._diagnostic
    if parts is None:
        return tr("the rule compiler stops: {}", error)
    return tr("the rule compiler stops at `{}`: {}", parts.code.strip() or "?", parts.cause)


def _without_place(error: RuleError) -> str:
    """The message, less its place in the rule file that only calls the functions back."""
    parts = error._diagnostic
    if parts is None:
        return str(error)
    occasion = parts.occasion and tr("\nThis happened {}.", parts.occasion)
    return f"{parts.source}: {parts.cause}{occasion}"


@functools.lru_cache(maxsize=64)
def _refusal(text: str) -> str:
    try:
        _core.check_syntax("rules", text)
    except InputError as error:
        return _cause_of(error)
    return ""


def _caller_level() -> int:
    """For warnings.warn() in the caller: the first frame outside the package."""
    package, level = Path(__file__).parent, 1
    while Path(sys._getframe(level).f_code.co_filename).is_relative_to(package):
        level += 1
    return level


class Rules:
    """A Game, with the values that its globals have at one moment.

    `refusal` is empty, or completes "... is called back in Python, since".
    """

    def __init__(self, game: "Game", positions: Iterable[object] = ()) -> None:
        self.game = game
        self.flags = "MISERE = True\n" * game._misere + "SCORING = True\n" * game._scoring
        self.text = ""
        self._code: _core.Code | None = None
        self._callback: tuple[Callback, _core.Code] | None = None
        try:
            for kind in filter(None, map(first_unplain, positions)):
                if kind.__module__ != "numpy" and kind is not range:
                    raise Uncompilable(tr("its position holds a {}", kind.__name__))
            self.text = self.flags + rule_text(game._functions)
            self.refusal = game._failures.get(self.text) or _refusal(self.text)
        except Uncompilable as error:
            self.refusal = tr("{}.", error)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_code": None, "_callback": None}

    def ask(self, work: Work[T]) -> T:
        if self.refusal:
            self.game._warn(self.refusal)
            return self._call_back(work)
        try:
            self._code = self._code or _core.Code(self.text, None)
            return work(self._code, _core.write)
        except RuleError as error:
            failure = error
        # Either Python fails there too, or the functions do something that only Python can.
        Callback(self.game._functions, self.game._scoring).replay(failure)
        result = self._call_back(work)
        self.refusal = self.game._failures[self.text] = _cause_of(failure)
        self.game._warn(self.refusal)
        return result

    def _call_back(self, work: Work[T]) -> T:
        if self._callback is None:
            host = Callback(self.game._functions, self.game._scoring)
            self._callback = host, _core.Code(self.flags + host.rule_text(), host)
        host, code = self._callback
        try:
            return work(code, lambda position: _core.write(host.pack(position)))
        except RuleError as error:
            message = _without_place(error)
        raise InputError(message)


class Game:
    """What bouton.game() makes. Calling it calls its moves()."""

    def __init__(self, functions: Functions, misere: bool, scoring: bool) -> None:
        self._functions = functions
        self._misere = misere
        self._scoring = scoring
        self._moves_function = functions.get("moves")
        self._failures: dict[str, str] = {}
        self._has_warned = False
        self.__name__: str = getattr(self._moves_function, "__name__", "game")
        self.__doc__ = getattr(self._moves_function, "__doc__", None)

    def __call__(self, *fields: object, **parameters: object) -> Any:
        if self._moves_function is None:
            raise TypeError(tr("a partizan game has no moves(). Call its left() or right()."))
        return self._moves_function(*fields, **parameters)

    def __repr__(self) -> str:
        return f"<Game {self.__name__}>"

    @property
    def compiled(self) -> bool:
        """Whether it goes through the rule compiler, with its globals as they are now."""
        return not Rules(self).refusal

    def _warn(self, refusal: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            message = tr(
                "{} is called back in Python, which is slow, since {}", self.__name__, refusal
            )
            warnings.warn(message, CallbackWarning, stacklevel=_caller_level())


@overload
def game(
    moves: Function,
    *,
    start: Function | None = None,
    canonical: Function | None = None,
    result: Function | None = None,
    misere: bool = False,
    scoring: bool = False,
) -> Game: ...
@overload
def game(
    *,
    left: Function,
    right: Function,
    start: Function | None = None,
    canonical: Function | None = None,
    result: Function | None = None,
    misere: bool = False,
    scoring: bool = False,
) -> Game: ...
@overload
def game(
    *,
    start: Function | None = None,
    canonical: Function | None = None,
    result: Function | None = None,
    misere: bool = False,
    scoring: bool = False,
) -> Callable[[Function], Game]: ...
def game(
    moves: Function | None = None,
    *,
    left: Function | None = None,
    right: Function | None = None,
    start: Function | None = None,
    canonical: Function | None = None,
    result: Function | None = None,
    misere: bool = False,
    scoring: bool = False,
) -> Game | Callable[[Function], Game]:
    """Make a game of a function that yields the next positions. Use it as a decorator.

    The functions are those of a rule file. Their arguments are the position's fields, and those
    with defaults are the game's parameters.
    """
    others = {"start": start, "canonical": canonical, "result": result}

    def made_of(**movers: Function | None) -> Game:
        given = {role: one for role, one in (movers | others).items() if one is not None}
        if given.keys() - others.keys() not in ({"moves"}, {"left", "right"}):
            raise InputError(tr("a game has either moves, or both left and right."))
        for role, one in given.items():
            if not callable(one):
                raise InputError(tr("{}: expected a function, found {}.", role, repr(one)))
        functions = {role: unwrapped(one) for role, one in given.items()}
        return Game(functions, bool(misere), bool(scoring))

    if moves is None and left is None and right is None:
        return lambda function: made_of(moves=function)
    return made_of(moves=moves, left=left, right=right)
