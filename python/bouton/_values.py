"""Game values. Each holds the text of its canonical form, which only equal games share."""

import re
import warnings
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Rational
from typing import TypeAlias

from . import _core
from ._errors import InputError
from ._language import tr
from ._limits import UNLIMITED, Memory, Seconds, allowance
from ._progress import Watcher

Operand: TypeAlias = "Value | int | Fraction"

_NUMBER = re.compile(r"(-?\d+)(?:/(\d+))?")
_NO_PLOT, _THERMOGRAPH, _TREE = range(3)


def number_in(text: str) -> Fraction | None:
    found = _NUMBER.fullmatch(text)
    return Fraction(_core.read(found[1]), _core.read(found[2] or "1")) if found else None


def _text_of(operand: object) -> str | None:
    if isinstance(operand, Value):
        return operand._text
    if not isinstance(operand, Rational):
        return None
    whole = _core.write(int(operand.numerator))
    return whole if operand.denominator == 1 else f"{whole}/{_core.write(operand.denominator)}"


def _evaluate(expression: str) -> str:
    return _core.evaluate(expression, UNLIMITED, _NO_PLOT)[1]


def _members(text: str) -> tuple["Value", ...]:
    """The values in a set, as the calculator writes one in braces."""
    members, depth, start = [], 0, 1
    for index, letter in enumerate(text):
        depth += (letter in "{(") - (letter in "})")
        if (letter == "," and depth == 1) or (depth == 0 and index > 1):
            members.append(canonical(text[start:index]))
            start = index + 1
    return tuple(members)


@dataclass(frozen=True)
class Picture:
    """An SVG picture, which a notebook shows."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Thermograph(Picture):
    """The corners (value, temperature) of each wall, from temperature -1 up."""

    left: tuple[tuple[Fraction, Fraction], ...]
    right: tuple[tuple[Fraction, Fraction], ...]


class Value:
    """The canonical form of a game: short, loopy or misere. Values are only partly ordered."""

    __slots__ = ("_text",)
    _text: str

    def __new__(cls, expression: "str | Operand") -> "Value":
        return value(expression)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def _repr_latex_(self) -> str | None:
        try:
            return f"${self.latex}$"
        except InputError:  # only short games have LaTeX
            return None

    def __reduce__(self) -> tuple[type["Value"], tuple[str]]:
        return Value, (self._text,)

    def __hash__(self) -> int:
        if "&" in self._text:
            return hash("&")
        number = self.number
        return hash(self._text if number is None else number)

    def __eq__(self, other: object) -> bool:
        text = _text_of(other)
        if text is not None and "&" in text and "&" in self._text:
            return self._holds("==", other)  # a side that equals no stopper has many texts
        return NotImplemented if text is None else text == self._text

    def __bool__(self) -> bool:
        return self._text != "0"

    def _join(self, pattern: str, other: object) -> "Value":
        text = _text_of(other)
        if text is None:
            return NotImplemented  # type: ignore[no-any-return]
        return canonical(_evaluate(pattern.format(self._text, text)))

    def _holds(self, relation: str, other: object) -> bool:
        text = _text_of(other)
        if text is None:
            return NotImplemented  # type: ignore[no-any-return]
        return _evaluate(f"({self._text}) {relation} ({text})") == "true"

    def _apply(self, function: str, *arguments: Operand) -> str:
        texts = [self._text, *(str(value(argument)) for argument in arguments)]
        return _evaluate(f"{function}({', '.join(texts)})")

    def _number(self, function: str) -> Fraction:
        return number_in(self._apply(function)) or Fraction()

    def __add__(self, other: Operand) -> "Value":
        return self._join("({}) + ({})", other)

    def __sub__(self, other: Operand) -> "Value":
        return self._join("({}) - ({})", other)

    def __rsub__(self, other: Operand) -> "Value":
        return self._join("({1}) - ({0})", other)

    def __mul__(self, other: Operand) -> "Value":
        return self._join("({}) * ({})", other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Value":
        return 0 - self

    def __lt__(self, other: Operand) -> bool:
        return self._holds("<", other)

    def __le__(self, other: Operand) -> bool:
        return self._holds("<=", other)

    def __gt__(self, other: Operand) -> bool:
        return self._holds(">", other)

    def __ge__(self, other: Operand) -> bool:
        return self._holds(">=", other)

    def confused_with(self, other: Operand) -> bool:
        """Whether the first player wins their difference."""
        return self._holds("<>", value(other))

    @property
    def number(self) -> Fraction | None:
        """The number that it is, or None."""
        return number_in(self._text)

    @property
    def outcome_class(self) -> str:
        return self._apply("OutcomeClass")

    @property
    def left_options(self) -> tuple["Value", ...]:
        return _members(self._apply("LeftOptions"))

    @property
    def right_options(self) -> tuple["Value", ...]:
        return _members(self._apply("RightOptions"))

    @property
    def left_stop(self) -> Fraction:
        return self._number("LeftStop")

    @property
    def right_stop(self) -> Fraction:
        return self._number("RightStop")

    @property
    def mean(self) -> Fraction:
        return self._number("Mean")

    @property
    def temperature(self) -> Fraction:
        return self._number("Temperature")

    @property
    def birthday(self) -> int:
        return int(self._number("Birthday"))

    @property
    def atomic_weight(self) -> "Value":
        return canonical(self._apply("AtomicWeight"))

    @property
    def latex(self) -> str:
        return self._apply("Latex")

    @property
    def onside(self) -> "Value":
        return canonical(self._apply("Onside"))

    @property
    def offside(self) -> "Value":
        return canonical(self._apply("Offside"))

    @property
    def genus(self) -> str:
        """Of a game in misere play."""
        return self._apply("Genus")

    def cool(self, temperature: Operand) -> "Value":
        return canonical(self._apply("Cool", temperature))

    def heat(self, temperature: Operand) -> "Value":
        return canonical(self._apply("Heat", temperature))

    def thermograph(self) -> Thermograph:
        left, right = (
            tuple(
                (number_in(stop) or Fraction(), number_in(heat) or Fraction())
                for stop, heat in re.findall(r"\((\S+), (\S+)\)", wall)
            )
            for wall in self._apply("Thermograph").split("R:")
        )
        return Thermograph(_core.evaluate(self._text, UNLIMITED, _THERMOGRAPH)[2], left, right)

    def tree(self) -> Picture:
        return Picture(_core.evaluate(self._text, UNLIMITED, _TREE)[2])


def canonical(text: str) -> Value:
    """The Value of a text that is already a canonical form, because the solver wrote it."""
    result = object.__new__(Value)
    result._text = text
    return result


def value(
    expression: "str | Operand",
    *,
    max_time: Seconds = None,
    max_memory: Memory = None,
    threads: int | None = None,
    progress: Watcher = None,
) -> Value:
    """The value of an expression of the calculator, such as '{2|1} + domineering("2x3")'."""
    if isinstance(expression, Value):
        return expression
    text = expression if isinstance(expression, str) else _text_of(expression)
    if text is None:
        raise InputError(
            tr("expected an expression, an int or a Fraction, found {}.", repr(expression))
        )
    budget = allowance(max_time, max_memory, threads, progress)
    kind, result, _, readings = _core.evaluate(text, budget, _NO_PLOT)
    if kind != "game":
        raise InputError(
            tr(
                "the expression is no game: it comes to {}. Compare values with "
                "Python's operators, and ask their attributes for the rest. {}",
                result[:60],
                readings,
            ).rstrip()
        )
    if readings:
        warnings.warn(readings, stacklevel=2)
    return canonical(result)
