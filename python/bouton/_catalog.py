"""What is built in."""

from dataclasses import dataclass

from . import _core
from ._trees import made


@dataclass(frozen=True)
class GameInfo:
    """A built-in game: its rules, what its position means, and what each parameter does."""

    name: str
    rules: str
    position: str
    parameters: dict[str, str]
    example: str = ""


def games() -> dict[str, GameInfo]:
    """The built-in games, by name."""
    return {game["name"]: made(GameInfo, game) for game in _core.games()["games"]}
