"""Values over a domain."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core, _html
from ._answers import decoded
from ._errors import InputError, finished
from ._language import tr
from ._limits import Memory, Seconds, allowance, count
from ._loading import require
from ._progress import Watcher
from ._requests import GameLike, Request
from ._trees import attribute
from ._values import Picture
from ._words import field_names

if TYPE_CHECKING:
    import pandas
    from numpy.typing import NDArray

_MOST_SHOWN = 50


def as_array(items: Sequence[object]) -> "NDArray[Any]":
    """Of int64, bool or str where that is exact, and otherwise of the objects themselves."""
    import numpy

    kinds = set(map(type, items))
    try:
        if kinds in ({int}, {bool}, {str}):
            return numpy.array(items, dtype=numpy.int64 if kinds == {int} else None)
    except OverflowError:
        pass
    return numpy.fromiter(items, dtype=object, count=len(items))


def distinct(names: Iterable[str]) -> list[str]:
    """A name that repeats, in any case, gets an underscore after it."""
    seen: dict[str, str] = {}
    for name in names:
        while name.lower() in seen:
            name += "_"
        seen[name.lower()] = name
    return list(seen.values())


class Table:
    """A row for each case. `table[name]` is the NumPy array of an axis, a field or "losing"."""

    def __init__(self, table: _core.Table) -> None:
        self._table = table
        self._tree = tree = table.tree()
        names = distinct([*tree["axes"], *map(attribute, tree["fields"]), "losing"])
        self._names = names
        self.axes = tuple(names[: len(tree["axes"])])
        self.fields = tuple(names[len(self.axes) : -1])
        self.seed: int | None = tree["seed"]

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        table = self._table
        columns = [table.axis(index) for index in range(len(self.axes))]
        for index, name in enumerate(self._tree["fields"]):
            raws = table.column(index)
            known = {raw: decoded(name, raw) for raw in set(raws)}
            columns.append([known[raw] for raw in raws])
        return dict(zip(self._names, [*columns, table.losing()], strict=True))

    def __len__(self) -> int:
        return len(self._columns[self._names[-1]])

    def __getitem__(self, name: str) -> "NDArray[Any]":
        if name not in self._names:
            raise KeyError(
                tr("the table has no column {}, but {}", repr(name), ", ".join(self._names))
            )
        return as_array(self._columns[name])

    @cached_property
    def values(self) -> "NDArray[Any]":
        """The first field, with a dimension for each axis if the cases fill a whole grid."""
        flat = self[self.fields[0]]
        if self.seed is not None or not self.axes:
            return flat
        shape = [len(set(map(_core.write, self._columns[name]))) for name in self.axes]
        size = 1
        for length in shape:
            size *= length
        return flat.reshape(shape) if size == len(flat) else flat

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> "NDArray[Any]":
        return self.values.astype(dtype or self.values.dtype, copy=bool(copy))

    def to_pandas(self) -> "pandas.DataFrame":
        frame: pandas.DataFrame = require("pandas", "pandas").DataFrame(
            {name: self[name] for name in self._names}
        )
        return frame

    def to_csv(self) -> str:
        return self._table.csv()

    def plot(self, wrap: int = 0) -> Picture:
        """A scatter of a sequence, a sequence in rows of `wrap`, or a heat map of a grid."""
        return Picture(self._table.svg(count("wrap", wrap, 0, 1_000_000)))

    def __str__(self) -> str:
        return self._table.text().rstrip()

    def __repr__(self) -> str:
        rows = f"{'' if self.seed is None else 'a sample of '}{len(self)} rows"
        return f"<Table of {self._tree['game']}: {rows} of {', '.join(self._names)}>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        try:
            if len(self.fields) == 1 and self.seed is None:
                return {"image/svg+xml": self.plot().svg}
        except InputError:
            pass
        rows = zip(*(column[:_MOST_SHOWN] for column in self._columns.values()), strict=True)
        rest = tr("And {} more.", len(self) - _MOST_SHOWN) if len(self) > _MOST_SHOWN else ""
        rest += "" if self.seed is None else tr(" This is a sample, with seed {}.", self.seed)
        return {"text/html": _html.block(_html.grid(rows, self._names), _html.paragraph(rest))}


def table(
    game: GameLike,
    /,
    *position: object,
    fields: str | Iterable[str] = (),
    where: str = "",
    samples: int | None = None,
    seed: int = 1,
    first: str = "left",
    misere: bool = False,
    method: str = "auto",
    at: bool = False,
    max_time: Seconds = None,
    max_memory: Memory = None,
    threads: int | None = None,
    progress: Watcher = None,
    parameters: Mapping[str, object] | None = None,
    **named: object,
) -> Table:
    """Fields of solve() over a domain: by default the Grundy value, the score or the outcome.

    A field of the position, or a parameter, may be a range, each(...) or a string such as
    "[0..7]*1..3". A domain that is too large is sampled, and then the table has a `seed`.
    """
    request = Request(
        game, position, {**(parameters or {}), **named}, first, misere, method, at, True
    )
    budget = allowance(max_time, max_memory, threads, progress)
    names = field_names(fields)
    return finished(
        lambda: request.over_domain(where, samples, seed, lambda one: one.table(budget, names)),
        Table,
    )
