"""What the package raises. The messages are those of the command line."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Diagnostic(NamedTuple):
    """The parts of a message that points into rules. `occasion` completes "This happened ..."."""

    source: str
    code: str
    cause: str
    occasion: str


class Error(Exception):
    """The base of every exception that Bouton raises on purpose."""


class InputError(Error, ValueError):
    """The request is malformed, or asks a question that has no answer in this game."""

    _diagnostic: Diagnostic | None = None


class LimitError(Error):
    """The answer is unknown, because a limit was reached or is certain to be.

    `partial` is the part of the result that was known by then, or None.
    """

    partial: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args  # `partial` may live in the solver's memory


def finished(work: Callable[[], Any], make: Callable[[Any], T]) -> T:
    """make(work()). At a limit or Ctrl-C, the exception's `partial` is made from what is known."""
    try:
        found = work()
    except (LimitError, KeyboardInterrupt) as error:
        known = vars(error).pop("_known", None)
        vars(error)["partial"] = None if known is None else make(known)
        raise
    return make(found)


class CallbackWarning(UserWarning):
    """A game's functions cannot be compiled, so the solver calls them in Python."""


class RuleError(InputError):
    """Rules went wrong as they ran. `positions` holds the position, if it is known."""

    def __init__(
        self,
        message: str,
        parameters: dict[str, str] | None = None,
        positions: tuple[object, ...] = (),
    ) -> None:
        super().__init__(message)
        self.parameters = parameters or {}
        self.positions = positions
