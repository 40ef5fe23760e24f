"""What solve() returns."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, overload

from . import _core, _html
from ._language import tr
from ._trees import attribute, made
from ._values import Value, canonical, number_in

T = TypeVar("T")

_WORDS = {"none": None, "inf": math.inf, "-inf": -math.inf}


def decoded(name: str, raw: int | str) -> Any:
    """A field of an answer, as the Python object that it stands for."""
    if name in ("value", "atomic-weight", "latex"):
        text = raw if isinstance(raw, str) else _core.write(raw)
        return text if name == "latex" else canonical(text)
    if name in ("temperature", "mean", "left-stop", "right-stop"):
        return number_in(raw) if isinstance(raw, str) else Fraction(raw)
    return _WORDS.get(raw, raw) if isinstance(raw, str) else raw


def typed(raw: int | str) -> str:
    """A field as the command line prints it. str() refuses a very long integer."""
    return raw if isinstance(raw, str) else _core.write(raw)


@dataclass(frozen=True)
class Board:
    """A board, which draws itself and serves as a position."""

    text: str
    rows: int
    columns: int
    _svg: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self._svg


class Move(NamedTuple):
    player: str
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Moves(Sequence[Move]):
    """Some moves. Unless they are `complete`, `closing` says what was left out."""

    heading: str
    moves: tuple[Move, ...]
    complete: bool
    closing: str

    def __len__(self) -> int:
        return len(self.moves)

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    def __getitem__(self, index: Any) -> Any:
        return self.moves[index]

    def _repr_html_(self) -> str:
        return _html.block(
            _html.strong(self.heading), _html.grid(self.moves), _html.paragraph(self.closing)
        )


def moves_in(tree: dict[str, Any] | None) -> Moves | None:
    return made(Moves, tree, moves=tuple(Move(**one) for one in tree["moves"])) if tree else None


class _Field(Generic[T]):
    """An attribute of Answer that asks the solver for its field, if the answer lacks it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = "class" if name == "outcome_class" else name.replace("_", "-")

    @overload
    def __get__(self, answer: None, owner: type) -> "_Field[T]": ...
    @overload
    def __get__(self, answer: "Answer", owner: type) -> T: ...
    def __get__(self, answer: "Answer | None", owner: type) -> Any:
        if answer is None:
            return self
        if self.name not in answer._raw:
            answer._raw |= answer._ask([self.name]).fields()
        return decoded(self.name, answer._raw[self.name])


class Answer:
    """Who wins a position, and how. A field that it lacks is solved for when it is first read."""

    outcome = _Field[str]()
    outcome_class = _Field[str | None]()
    grundy = _Field[int]()
    winning_moves = _Field[int]()
    plies = _Field[int | None]()
    move = _Field[str | None]()
    score = _Field[int | float]()
    first_total = _Field[int | None]()
    second_total = _Field[int | None]()
    value = _Field[Value]()
    temperature = _Field[Fraction]()
    mean = _Field[Fraction]()
    left_stop = _Field[Fraction]()
    right_stop = _Field[Fraction]()
    atomic_weight = _Field[Value]()

    def __init__(self, answer: _core.Answer, ask: Callable[[list[str]], _core.Answer]) -> None:
        self._answer = answer
        self._ask = ask
        self._raw = answer.fields()

    @cached_property
    def _tree(self) -> dict[str, Any]:
        return self._answer.tree()

    def __getstate__(self) -> dict[str, object]:
        return {"_raw": self._raw, "_tree": self._tree, "_ask": _not_kept}

    @property
    def fields(self) -> dict[str, Any]:
        """Those that are known so far."""
        return {attribute(name): decoded(name, raw) for name, raw in self._raw.items()}

    @property
    def verdict(self) -> str:
        """A sentence. It is empty if particular fields were asked for."""
        return str(self._tree.get("verdict", ""))

    @property
    def method(self) -> str:
        """Completes "Proved by ..."."""
        return str(self._tree["method"] or "")

    @property
    def best_moves(self) -> Moves | None:
        return moves_in(self._tree.get("best-moves"))

    @property
    def line(self) -> Moves | None:
        return moves_in(self._tree.get("line"))

    @property
    def explanation(self) -> str:
        return "\n".join(self._tree.get("explanation", ()))

    @property
    def boards(self) -> tuple[Board, ...]:
        drawn = zip(self._tree.get("boards", ()), self._tree["_svgs"], strict=True)
        return tuple(made(Board, board, _svg=svg) for board, svg in drawn)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out, and how to ask for it."""
        return tuple(self._tree.get("notes", ()))

    def __str__(self) -> str:
        return str(self._tree["_text"]).rstrip()

    def __repr__(self) -> str:
        fields = ", ".join(f"{attribute(name)}={typed(raw)}" for name, raw in self._raw.items())
        return f"<Answer {self._tree['game']}: {fields}>"

    def _repr_html_(self) -> str:
        return _html.block(
            _html.paragraph(f"{self._tree['game']}: {self._tree['position']}"),
            *(board._svg for board in self.boards),
            _html.strong(self.verdict),
            _html.grid((name, typed(raw)) for name, raw in self._raw.items()),
            *(moves._repr_html_() for moves in (self.best_moves, self.line) if moves is not None),
            _html.element("pre", self.explanation, "white-space:pre-wrap")
            if self.explanation
            else "",
            *map(_html.paragraph, [tr("Proved by {}.", self.method), *self.notes]),
        )


def _not_kept(names: list[str]) -> _core.Answer:
    raise AttributeError(tr("this copy of an answer has no {}. Read it before copying.", names[0]))
