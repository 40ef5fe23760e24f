"""Runs a sweep."""

import contextlib
import itertools
import os
import pickle
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from .._errors import InputError
from .._language import tr
from .._limits import Memory, Seconds, allowance, count
from .._loading import require
from .._progress import Reporter, Watcher
from .._requests import GameLike, Request
from .._words import Each, field_names
from .cluster import checked_workers, connected
from .family import Family, Task
from .results import Sweep
from .store import Store, opened
from .stream import Stream
from .worker import PERIOD_FIELDS, Budget, Solver

_TRIED_FIRST = 20


def _try_first_tasks(family: Family, setting: bytes) -> None:
    """A mistake that all the tasks share is raised here, and not stored a million times."""
    solver = Solver(pickle.loads(setting)[0], Budget(100, 64 << 20, 100), False)
    notes = []
    for task in itertools.islice(family.tasks(), _TRIED_FIRST):
        status, _, note, _ = solver.run(task.work)
        if status != "error":
            return
        notes.append(note)
    raise InputError(notes[0] if notes else tr("the family is empty."))


def _run(stream: Stream, store: Store, budget: Budget, progress: Watcher) -> None:
    began, shown_at, done = time.monotonic(), 0.0, 0
    with (
        contextlib.closing(Reporter(progress, tr("tasks"))) as reporter,
        contextlib.closing(stream.results()) as batches,
    ):
        for results in batches:
            if results:
                store.save(results, budget)
            done += len(results)
            if (elapsed := time.monotonic() - began) > shown_at + 0.2:
                shown_at = elapsed
                reporter.report(int(1000 * elapsed), done, 0, None)


def sweep(
    game: GameLike | Each,
    /,
    *position: object,
    ask: str | Iterable[str],
    into: str | os.PathLike[str],
    positions: str | os.PathLike[str] | None = None,
    where: str = "",
    first: str = "left",
    misere: bool = False,
    method: str = "auto",
    at: bool = False,
    up_to: int | None = None,
    max_time: Seconds = 10,
    max_memory: Memory = "1G",
    workers: int | None = None,
    scheduler: object = None,
    progress: Watcher = None,
    parameters: Mapping[str, object] | None = None,
    **named: object,
) -> Sweep:
    """Ask for "period", or for fields of solve(), of every member of a family.

    The game may be a range of codes such as "0.000..0.777". The position and the parameters may be
    domains as in table(), the position "boards(4x4)", or `positions` a file with one on each line.
    The budget is each task's own. The results go `into` a SQLite file, and the same call goes on
    from there. `scheduler` is the address of a Dask scheduler, or a cluster or a client; without
    it, `workers` processes start on this machine.
    """
    fields = field_names(ask)
    is_period = fields == ["period"]
    if not fields:
        raise InputError(tr('ask: expected "period", or fields of solve such as "outcome".'))
    if is_period and (position or positions is not None or misere):
        raise InputError(
            tr("a period is that of a whole game in normal play, and takes no position.")
        )
    if up_to is not None and not is_period:
        raise InputError(tr("up_to is for periods."))
    workers = checked_workers(scheduler, workers)
    limits = allowance(max_time, max_memory, 1, None)
    budget = Budget(
        limits.milliseconds(), limits.memory(), None if up_to is None else count("up_to", up_to, 0)
    )
    require("distributed", "sweep")
    named = {**(parameters or {}), **named}
    request = Request(cast(GameLike, game), position, named, first, misere, method, at, True)
    with Family(request, None if is_period else fields, where, positions) as family:
        setting = require("cloudpickle", "sweep").dumps((family.plan, budget))
        _try_first_tasks(family, setting)
        with opened(into, create=True) as store:
            store.adopt(family.definition, family.axes, PERIOD_FIELDS if is_period else fields)
            tasks: Iterator[Task] = store.still_to_do(family.tasks(), budget)
            if (task := next(tasks, None)) is not None:
                with connected(scheduler, workers) as client:
                    stream = Stream(client, setting, itertools.chain([task], tasks))
                    _run(stream, store, budget, progress)
            store.mark_complete()
    return Sweep(into)
