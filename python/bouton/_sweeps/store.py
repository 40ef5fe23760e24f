"""The SQLite file of a sweep. docs/sweeps.md has its format."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .. import _core
from .._errors import InputError
from .._language import tr
from .._tables import distinct
from .._trees import attribute
from .family import Task
from .worker import Budget, Result

APPLICATION = int.from_bytes(b"Bout")
VERSION = 1
_OWN = ["number", "status", "note", "seconds", "max_milliseconds", "max_memory", "up_to"]
_PAGE = 10_000
_MORE_BUDGET = " OR ".join(
    f"({name} IS NOT NULL AND (?{index} IS NULL OR ?{index} > {name}))"
    for index, name in enumerate(_OWN[4:], 1)
)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _cell(raw: int | str) -> int | str:
    return raw if isinstance(raw, str) or -(2**63) <= raw < 2**63 else _core.write(raw)


def _axis_cell(text: str, is_literal: bool) -> int | str:
    if is_literal and len(text) < 19 and text.removeprefix("-").isdigit():
        return int(text)
    return _sound(text)


def _sound(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


class Store:
    """Each write is one transaction, so that a kill loses only the work that was still running."""

    def __init__(self, path: str | os.PathLike[str], connection: sqlite3.Connection) -> None:
        self._name = os.fsdecode(path)
        self._connection = connection

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])

    def _read_heading(self) -> None:
        if self._pragma("application_id") != APPLICATION:
            raise InputError(tr("{} is not the file of a sweep.", repr(self._name)))
        if (version := self._pragma("user_version")) != VERSION:
            raise InputError(
                tr(
                    "{} has the format {}. It takes a later Bouton to read that.",
                    repr(self._name),
                    version,
                )
            )
        try:
            *texts, complete = self._connection.execute(
                "SELECT definition, axes, fields, complete FROM sweep"
            ).fetchone()
            self.definition, self.axes, self.fields = map(json.loads, texts)
        except (TypeError, ValueError):
            raise InputError(
                tr("{} is damaged: its table sweep is unreadable.", repr(self._name))
            ) from None
        self.complete = bool(complete)
        self.columns = [column for column, _ in self.axes + self.fields]

    def _create(self, definition: object, axes: list[tuple[str, bool]], fields: list[str]) -> None:
        names = distinct([*_OWN, *map(attribute, fields), *(name for name, _ in axes)])[len(_OWN) :]
        of_fields, of_axes = names[: len(fields)], names[len(fields) :]
        columns = ["number INTEGER PRIMARY KEY", *map(_quoted, of_axes), "status TEXT NOT NULL"]
        columns += [*map(_quoted, of_fields), *_OWN[2:]]
        heading = [
            definition,
            [[column, is_literal] for column, (_, is_literal) in zip(of_axes, axes, strict=True)],
            list(zip(of_fields, fields, strict=True)),
        ]
        execute = self._connection.execute
        execute(f"PRAGMA application_id = {APPLICATION}")
        execute(f"PRAGMA user_version = {VERSION}")
        execute("CREATE TABLE sweep (definition TEXT, axes TEXT, fields TEXT, complete INTEGER)")
        execute("INSERT INTO sweep VALUES (?, ?, ?, 0)", list(map(json.dumps, heading)))
        execute(f"CREATE TABLE results ({', '.join(columns)})")

    def adopt(
        self, definition: Mapping[str, object], axes: list[tuple[str, bool]], fields: list[str]
    ) -> None:
        """Make an empty file this sweep's, or else insist that it is already."""
        with self._transaction():
            if self._pragma("schema_version") == 0:
                self._create(definition, axes, fields)
        self._read_heading()
        for key, ours in definition.items():
            if (theirs := self.definition.get(key)) != ours:
                values = tr(": it has {}, and this one {}", f"{theirs!r:.80}", f"{ours!r:.80}")
                is_digest = isinstance(ours, str) and len(ours) == 64
                raise InputError(
                    tr(
                        "{} holds a different sweep. They differ in {}{}. Choose another file.",
                        repr(self._name),
                        key,
                        "" if is_digest else values,
                    )
                )

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        self._connection.execute("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def _pages(self, columns: str, arguments: Sequence[object] = ()) -> Iterator[Any]:
        """The rows in order, each with its number first. No lock is held between the pages."""
        query = (
            f"SELECT number, {columns} FROM results WHERE number > ? ORDER BY number LIMIT {_PAGE}"
        )
        last = -1
        while rows := self._connection.execute(query, [*arguments, last]).fetchall():
            yield from rows
            last = rows[-1][0]

    def still_to_do(self, tasks: Iterable[Task], budget: Budget) -> Iterator[Task]:
        """The tasks with no result, and those left unknown under a limit that is now larger."""
        is_retried = f"status = 'unknown' AND ({_MORE_BUDGET})"
        if self.complete and not any(retry for _, retry in self._pages(is_retried, budget)):
            return
        rows = self._pages(is_retried, budget)
        row = next(rows, None)
        for task in tasks:
            if row is None or row[0] != task.number:
                yield task
                continue
            if row[1]:
                yield task
            row = next(rows, None)

    def save(self, results: Iterable[tuple[Task, Result]], budget: Budget) -> None:
        kinds = [is_literal for _, is_literal in self.axes]
        nothing = [None] * len(self.fields)
        rows = [
            (task.number, *map(_axis_cell, task.at, kinds), status)
            + tuple(map(_cell, fields) if fields else nothing)
            + (_sound(note) or None, round(seconds, 6), *budget)
            for task, (status, fields, note, seconds) in results
        ]
        changed = ["status", *(_quoted(column) for column, _ in self.fields), *_OWN[2:]]
        with self._transaction():
            self._connection.executemany(
                f"INSERT INTO results VALUES ({', '.join('?' * (len(self.columns) + len(_OWN)))}) "
                f"ON CONFLICT (number) DO UPDATE SET "
                f"{', '.join(f'{name} = excluded.{name}' for name in changed)} "
                "WHERE results.status = 'unknown'",
                rows,
            )

    def mark_complete(self) -> None:
        if not self.complete:
            self._connection.execute("UPDATE sweep SET complete = 1")

    def counts(self) -> dict[str, int]:
        counts = self._connection.execute("SELECT status, count(*) FROM results GROUP BY status")
        return {"solved": 0, "unknown": 0, "error": 0} | dict(counts)

    def rows(self, columns: Iterable[str]) -> Iterator[tuple[Any, ...]]:
        return (row[1:] for row in self._pages(", ".join(map(_quoted, columns))))


@contextlib.contextmanager
def opened(path: str | os.PathLike[str], *, create: bool = False) -> Iterator[Store]:
    """The store in a file. With `create` it may be new, and the caller has to call adopt()."""
    # Even a reader may have to roll back what a killed writer left.
    address = f"{Path(path).absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
    try:
        connection = sqlite3.connect(address, timeout=60, isolation_level=None, uri=True)
        with contextlib.closing(connection):
            store = Store(path, connection)
            if not create:
                store._read_heading()
            yield store
    except sqlite3.Error as error:
        cause = str(error) if create or os.path.exists(path) else tr("there is no such file")
        raise InputError(
            tr("cannot use {} for a sweep: {}.", repr(os.fsdecode(path)), cause)
        ) from None
