"""Reads the results of a sweep."""

import itertools
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from .. import _core, _html
from .._answers import decoded
from .._language import tr
from .._loading import require
from .._tables import as_array
from .store import opened

if TYPE_CHECKING:
    import pandas

_INTEGER = re.compile(r"-?\d+")
_ROWS_AT_ONCE = 1000


def _axis(is_literal: bool, cell: int | str) -> object:
    return _core.read(cell) if is_literal and isinstance(cell, str) else cell


def _field(name: str, cell: int | str | None) -> object:
    if isinstance(cell, str) and _INTEGER.fullmatch(cell):
        cell = _core.read(cell)
    return None if cell is None else decoded(name, cell)


def _csv_text(is_literal: bool, cell: int | str | None) -> str:
    is_string = is_literal and isinstance(cell, str) and cell.startswith(("'", '"'))
    return "" if cell is None else str(_axis(is_string, cell))


class Sweep:
    """The results in a file. Iterating gives a dict for each task, in the family's order.

    `counts` has how many are "solved", "unknown" and "error", and `complete` says whether every
    task has been tried. Both are as they were when the file was opened.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        with opened(path) as store:
            self.counts = store.counts()
            self.complete = store.complete
            self._literals = {column for column, is_literal in store.axes if is_literal}
            self._readers: dict[str, Callable[[Any], object]] = {
                **{column: partial(_axis, is_literal) for column, is_literal in store.axes},
                "status": str,
                **{column: partial(_field, name) for column, name in store.fields},
                "note": lambda note: note or "",
            }
        self.columns = tuple(self._readers)

    def _cells(self) -> Iterator[tuple[Any, ...]]:
        with opened(self.path) as store:
            yield from store.rows(self.columns)

    def __len__(self) -> int:
        return sum(self.counts.values())

    def __iter__(self) -> Iterator[dict[str, Any]]:
        readers = self._readers.items()
        for row in self._cells():
            yield {name: read(cell) for (name, read), cell in zip(readers, row, strict=True)}

    def to_pandas(self) -> "pandas.DataFrame":
        """Fractions and values stay exact, as objects. Whole numbers with gaps are Int64."""
        library = require("pandas", "pandas")
        rows = list(self._cells())
        columns = {}
        for index, (name, read) in enumerate(self._readers.items()):
            known = {cell: read(cell) for cell in {row[index] for row in rows}}
            items = [known[row[index]] for row in rows]
            present = [item for item in known.values() if item is not None]
            has_gaps = len(present) < len(known) and as_array(present).dtype == "int64"
            columns[name] = library.array(items, dtype="Int64") if has_gaps else as_array(items)
        frame: pandas.DataFrame = library.DataFrame(columns)
        return frame

    def to_csv(self, file: str | os.PathLike[str] | TextIO) -> None:
        """Write to an open file, or to a path, which is replaced only once the CSV is whole."""
        if isinstance(file, str | os.PathLike):
            _core.save_csv(os.fsdecode(file), self._csv(), os.fsdecode(self.path))
        else:
            for piece in self._csv():
                file.write(piece)

    def _csv(self) -> Iterator[str]:
        yield _core.csv([self.columns])
        kinds = [column in self._literals for column in self.columns]
        rows = (map(_csv_text, kinds, row) for row in self._cells())
        while piece := _core.csv(itertools.islice(rows, _ROWS_AT_ONCE)):
            yield piece

    def __str__(self) -> str:
        solved, unknown, errors = (self.counts[name] for name in ("solved", "unknown", "error"))
        rest = "" if self.complete else tr(", and more to do")
        return tr(
            "{} solved, {} unknown, {} in error{}",
            f"{solved:,}",
            f"{unknown:,}",
            f"{errors:,}",
            rest,
        )

    def __repr__(self) -> str:
        return f"<Sweep {self.path.name}: {self}>"

    def _repr_html_(self) -> str:
        rows = [row for _, row in zip(range(20), self._cells(), strict=False)]
        cells = (["" if cell is None else cell for cell in row] for row in rows)
        return _html.block(_html.grid(cells, self.columns), _html.paragraph(f"{self}."))


def open_sweep(path: str | os.PathLike[str]) -> Sweep:
    """The results that sweep() has stored so far. It needs no Dask."""
    return Sweep(path)
