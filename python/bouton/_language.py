"""The language of explanations, proofs, moves and errors."""

from . import _core


def set_language(language: str | None = None) -> None:
    """Speak "en" or "zh" from now on. None follows the locale, as the package does at first.

    The names and values of fields are the same in both.
    """
    _core.set_language(language)


def tr(english: str, *arguments: object) -> str:
    """The message from the solver's catalogue, with the arguments in the places of its braces."""
    return _core.translated(english, [str(argument) for argument in arguments])


set_language()
