"""What the package raises. The messages are those of the command line."""


class Error(Exception):
    """The base of every exception that Bouton raises on purpose."""


class InputError(Error, ValueError):
    """The request is malformed, or asks a question that has no answer in this game."""


class LimitError(Error):
    """The answer is unknown, because a limit was reached or is certain to be."""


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
