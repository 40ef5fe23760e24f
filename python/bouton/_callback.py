"""Serves a game from its Python functions, through a small rule file that calls them back."""

import ast
import inspect
import itertools
import operator
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from . import _core
from ._compiling import Functions, first_unplain, parameters_of, unwrapped
from ._errors import InputError, RuleError
from ._language import tr
from ._moves import Ending, Scored, Split, again, score
from ._source import Uncompilable, codes_in, definition, references

_BATCH = 256
_MOST_REPLAYED = 1_000_000
# The first calls are made twice, and then one in so many, to catch rules that keep state.
_FIRST_REPEATED = 1000
_REPEATED_ONE_IN = 16
_MARK = "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}"
_TAKE_SEQUENCES = ("len", "enumerate", "sorted", "list", "tuple", "set", "sum", "zip", "reversed")

# A move comes from the host as (kind, points, ending, position), where kind is 0 for a plain move,
# 1 for score() and 2 for again(). The text names split() and the endings whether or not the
# functions use them, since naming them is how a rule file declares that they may occur.
_OPTIONS = """
def _next(ending, to):
    return to if ending is None else (LOSS, DRAW, WIN, split)[ending + 1]
def _options(role, fields):
    batch, rest = _host("moves", role, fields)
    while True:
        for kind, points, ending, to in batch:
            yield {move}
        if rest is None:
            return
        batch, rest = _host("more", rest)
"""
_SCORED = "(score, again)[kind - 1](points, _next(ending, to)) if kind else _next(ending, to)"


def reachable(functions: Functions) -> Iterator[tuple[str, object]]:
    """Each function, and each object that they refer to directly or not, with its name."""
    waiting: list[tuple[str, object]] = list(functions.items())
    seen = set()
    while waiting:
        name, thing = waiting.pop()
        yield name, thing
        thing = unwrapped(thing)
        if callable(thing) and not isinstance(thing, FunctionType):
            inner = (getattr(thing, key, None) for key in ("__wrapped__", "__func__", "func"))
            thing = next((one for one in inner if isinstance(one, FunctionType)), None)
        if isinstance(thing, FunctionType) and thing not in seen and thing not in (score, again):
            seen.add(thing)
            attributes = [name for code in codes_in(thing.__code__) for name in code.co_names]
            for key, value in references(thing).items():
                members = vars(value) if isinstance(value, ModuleType) else {}
                waiting += [
                    (key, value),
                    *((one, members[one]) for one in attributes if one in members),
                ]


def _fields_of(function: Callable[..., Any]) -> list[str]:
    return [
        name
        for name, one in inspect.signature(function).parameters.items()
        if one.default is one.empty and one.kind <= one.POSITIONAL_OR_KEYWORD
    ]


def _takes_sequence(function: object, name: str) -> bool:
    try:
        tree = definition(function) if isinstance(function, FunctionType) else ast.Pass()
    except Uncompilable:
        return False
    used: list[ast.expr] = []
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(value=one) | ast.For(iter=one) | ast.comprehension(iter=one):
                used.append(one)
            case ast.Call(func=ast.Name(id=callee), args=[one, *_]) if callee in _TAKE_SEQUENCES:
                used.append(one)
    return any(isinstance(one, ast.Name) and one.id == name for one in used)


class Callback:
    """The _host() of that rule file.

    The solver holds only plain data, so any other object in a position passes as a token: a string
    that starts with _MARK.
    """

    def __init__(self, functions: Functions, scoring: bool) -> None:
        self._functions = functions
        self._scoring = scoring or any(
            one is score or one is again for _, one in reachable(functions)
        )
        self._fields = _fields_of(functions.get("moves") or functions["left"])
        self._defaults = {name: values[0] for name, values in parameters_of(functions).items()}
        self._takes = {role: inspect.signature(one).parameters for role, one in functions.items()}
        self._arguments: dict[str, dict[str, object]] = {role: {} for role in functions}
        self._tokens: dict[tuple[type, object], str] = {}
        self._objects: dict[str, object] = {}
        self._unfinished: dict[int, Iterator[object]] = {}
        self._numbers = itertools.count()
        self._calls = 0

    def rule_text(self) -> str:
        lines = [f"{name} = {self._stand_in(name)}" for name in self._defaults]
        lines.append(f"_host('open', repr([{', '.join(self._defaults)}]))")
        lines.append(_OPTIONS.format(move=_SCORED if self._scoring else "_next(ending, to)"))
        for role, function in self._functions.items():
            names = _fields_of(function) if role == "start" else self._fields
            fields = f"({''.join(name + ', ' for name in names)})"
            lines.append(f"def {role}{fields}:")
            if len(names) == 1 and _takes_sequence(function, _fields_of(function)[0]):
                lines.append(f"    if False: -{names[0]}[0]")  # so that bare numbers are entries
            if role in ("start", "canonical", "result"):
                lines.append(f"    return _next(*_host('call', {role!r}, {fields}))")
            else:
                lines.append(f"    yield from _options({role!r}, {fields})")
        return "\n".join(lines) + "\n"

    def _stand_in(self, name: str) -> str:
        default = self._defaults[name]
        is_plain = type(default) is range or not first_unplain(default)
        return _core.write(default) if is_plain else "None"

    def __call__(self, verb: str, *arguments: Any) -> object:
        if verb == "moves":
            return self._first_batch(*arguments)
        if verb == "more":
            return self._batch(self._unfinished.pop(arguments[0]))
        if verb == "open":
            given = zip(self._defaults, _core.read(arguments[0]), strict=True)
            self._set(
                {name: one for name, one in given if _core.write(one) != self._stand_in(name)}
            )
            return None
        result = self._result(*arguments)
        if self._repeats() and self._result(*arguments) != result:
            raise self._inconstant(*arguments)
        return result

    def _result(self, role: str, fields: tuple[object, ...]) -> object:
        result = self._call(role, fields)
        if isinstance(result, Ending):
            return result.value, None
        return None, self.pack(result) if role == "result" else self._position(result)

    def _first_batch(self, role: str, fields: tuple[object, ...]) -> object:
        batch, rest = self._batch(self._options(role, fields))
        if self._repeats() and rest is None:
            repeated = itertools.islice(self._options(role, fields), _BATCH)
            if set(map(self._move, repeated)) != set(batch):
                raise self._inconstant(role, fields)
        return batch, rest

    def _options(self, role: str, fields: tuple[object, ...]) -> Iterator[object]:
        options = self._call(role, fields) or ()
        if isinstance(options, str):
            raise InputError(
                tr(
                    "{}() returns {}, which is no list of moves. Write 'yield' for 'return'.",
                    role,
                    f"{options!r:.60}",
                )
            )
        return iter(options)

    def _repeats(self) -> bool:
        self._calls += 1
        return self._calls <= _FIRST_REPEATED or self._calls % _REPEATED_ONE_IN == 0

    def _inconstant(self, role: str, fields: tuple[object, ...]) -> InputError:
        code = getattr(self._functions[role], "__code__", None)
        place = f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
        shown = ", ".join(f"{field!r:.60}" for field in fields)
        return InputError(
            tr(
                "{}{}({}) gives something else when it is asked again, so the rules are "
                "no function of the position. Does it change a global, or use up an "
                "iterator?",
                place,
                role,
                shown,
            )
        )

    def replay(self, error: RuleError) -> None:
        """List the moves where compiled rules failed, so that Python raises its own exception."""
        names = {name.lower(): name for name in self._defaults}
        try:
            self._set(
                {names[name.lower()]: _core.read(text) for name, text in error.parameters.items()}
            )
        except InputError:
            return
        for position in error.positions:
            fields = (position,) if len(self._fields) == 1 else position
            if isinstance(fields, tuple) and len(fields) == len(self._fields):
                for role in self._functions.keys() & {"moves", "left", "right"}:
                    self._first_batch(role, fields)
                    list(itertools.islice(self._options(role, fields), _MOST_REPLAYED))

    def _set(self, given: dict[str, object]) -> None:
        self._unfinished.clear()
        for role, takes in self._takes.items():
            self._arguments[role] = {
                name: value
                for name, value in given.items()
                if name in takes and takes[name].default is not takes[name].empty
            }

    def _call(self, role: str, fields: tuple[object, ...]) -> Any:
        fields = self._unpack(fields) if self._objects else fields
        return self._functions[role](*fields, **self._arguments[role])

    def _batch(self, options: Iterator[object]) -> tuple[list[object], int | None]:
        """The next moves, and the number by which to ask for more, or None after the last.

        Moves come in batches, since there may be no end to them and the first may be enough.
        """
        batch = [self._move(option) for option in itertools.islice(options, _BATCH)]
        if len(batch) < _BATCH:
            return batch, None
        number = next(self._numbers)
        self._unfinished[number] = options
        return batch, number

    def _move(self, option: object) -> object:
        kind = points = 0
        if type(option) is Scored:
            if not self._scoring:
                raise InputError(tr("this game has points, so give bouton.game() scoring=True."))
            kind, points, option = 1 + option.again, operator.index(option.points), option.to
        if type(option) is Ending:
            return kind, points, option.value, None
        return kind, points, None, self._position(option)

    def _position(self, position: object) -> object:
        if type(position) is Split:
            return Split(tuple(map(self._position, position.parts)))
        has_fields = len(self._fields) != 1 and isinstance(position, tuple)
        return self.pack(tuple(position) if has_fields else position)  # type: ignore[arg-type]

    def pack(self, data: Any) -> object:
        kind = type(data)
        if kind is int or kind is bool or data is None:
            return data
        if kind is tuple or kind is list:
            return tuple(map(self.pack, data))
        if kind is str and not data.startswith(_MARK):
            return data
        if kind is frozenset or kind is set:
            return frozenset(map(self.pack, data))
        if kind is Split:
            return self._position(data)
        if kind.__module__ == "numpy" and data.dtype.kind in "biu":
            return self.pack(data.tolist())
        return self._token(data)

    def _token(self, thing: object) -> str:
        try:
            token = self._tokens.get((type(thing), thing))
        except TypeError:
            raise InputError(
                tr("a position has to be hashable, and {} is not.", f"{thing!r:.60}")
            ) from None
        if token is None:
            token = f"{_MARK}{thing!r}\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"
            token += str(len(self._objects)) if token in self._objects else ""
            self._tokens[type(thing), thing], self._objects[token] = token, thing
        return token

    def _unpack(self, data: Any) -> Any:
        if type(data) in (tuple, frozenset):
            return type(data)(map(self._unpack, data))
        return self._objects.get(data, data)
