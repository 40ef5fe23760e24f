"""Turns the arguments that every verb shares into a question for the solver."""

import os
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from . import _core
from ._callback import reachable
from ._compiling import parameters_of
from ._errors import InputError
from ._game import Game, Rules, game
from ._language import tr
from ._limits import count
from ._words import domain_word, word

T = TypeVar("T")
GameLike: TypeAlias = str | os.PathLike[str] | Game | Callable[..., Any]

_warned_of: "weakref.WeakSet[Any]" = weakref.WeakSet()


def as_game(given: object) -> Game:
    if isinstance(given, Game):
        return given
    if not callable(given):
        hint = tr(" Write a code in quotes: '{}'.", given) if isinstance(given, float) else ""
        raise InputError(
            tr(
                "expected the name of a game, a rule file or a function, found {}.{}",
                f"{given!r:.60}",
                hint,
            )
        )
    made = game(given)
    made._has_warned = given in _warned_of
    _warned_of.add(given)
    return made


def _refuse_globals(rules: Game, parameters: Mapping[str, object]) -> None:
    unknown = parameters.keys() - parameters_of(rules._functions).keys()
    for name, _ in reachable(rules._functions) if unknown else ():
        if name in unknown:
            raise InputError(
                tr(
                    "{} is a global of {}, and no parameter. To vary it, make it an "
                    "argument with a default: {}={}.",
                    name,
                    rules.__name__,
                    name,
                    name,
                )
            )


@dataclass(slots=True)
class Request:
    """A game, and a position or the domains of one."""

    game: GameLike
    position: tuple[object, ...]
    parameters: Mapping[str, object]
    first: str = "left"
    misere: bool = False
    method: str = "auto"
    at: bool = False
    has_domains: bool = False

    def prepared(self) -> Callable[[Callable[[_core.Question], T]], T]:
        """A function that hands the question to some work, as often as it is called."""
        if isinstance(self.game, str | os.PathLike):
            name = os.fsdecode(self.game)
            write = _core.write if name.endswith(".py") and not self.has_domains else word
            question = self.question(name, None, write, write)
            return lambda work: work(question)
        rules = self.rules()
        return lambda work: rules.ask(
            lambda code, write: work(self.question(rules.game.__name__, code, write, _core.write))
        )

    def rules(self) -> Rules:
        rules = as_game(self.game)
        _refuse_globals(rules, self.parameters)
        return Rules(rules, [one for one in self.position if self._domain(one) is None])

    def _domain(self, given: object) -> str | None:
        return domain_word(given) if self.has_domains else None

    def words(
        self, write_field: Callable[[object], str], write_parameter: Callable[[object], str]
    ) -> tuple[list[str], dict[str, str]]:
        if not self.has_domains:
            parameters = {name: write_parameter(one) for name, one in self.parameters.items()}
            return list(map(write_field, self.position)), parameters
        return [domain_word(one) or write_field(one) for one in self.position], {
            name: domain_word(one) or write_parameter(one) for name, one in self.parameters.items()
        }

    def question(
        self,
        name: str,
        code: _core.Code | None,
        write_field: Callable[[object], str],
        write_parameter: Callable[[object], str],
    ) -> _core.Question:
        position, parameters = self.words(write_field, write_parameter)
        return _core.Question(
            name,
            code,
            position,
            parameters,
            str(self.first),
            bool(self.misere),
            str(self.method),
            bool(self.at),
        )

    def over_domain(
        self, where: str, samples: int | None, seed: int, work: Callable[[_core.Question], T]
    ) -> T:
        if not isinstance(where, str):
            raise InputError(
                tr("where: expected a formula in a string, found {}.", f"{where!r:.60}")
            )
        size = None if samples is None else count("samples", samples, 1, 100_000_000)
        seed = count("seed", seed, 0, 2**32 - 1)
        return self.prepared()(lambda question: work(question.narrowed(where, size, seed)))
