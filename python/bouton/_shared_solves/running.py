"""Solves one position on a cluster."""

import contextlib
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass

from .. import _core
from .._errors import InputError, LimitError
from .._game import Rules
from .._language import tr
from .._limits import Memory, Seconds, allowance
from .._loading import require
from .._progress import Reporter, Watcher
from .._requests import GameLike, Request
from .._sweeps.cluster import checked_workers, connected
from .._sweeps.family import rules_of
from .._sweeps.worker import Plan
from .._words import word
from .dask_crew import DaskCrew
from .leading import Leader
from .store import kept_tree
from .tree import Amount
from .worker import Setting, Solver

SHORTEST_TASK = 1.0  # seconds


@dataclass(frozen=True)
class ClusterAnswer:
    """`value` is that of the field. `worker_seconds` adds up the time of all this call's tasks."""

    field: str
    value: str | Amount
    seconds: float
    worker_seconds: float
    tasks: int
    cancelled_tasks: int
    lost_tasks: int


def setting_of(request: Request, memory: int | None) -> tuple[Setting, dict[str, object]]:
    """What the workers need, and what tells this solve from any other."""
    name, rules, identity = rules_of(request)
    write = _core.write if isinstance(rules, Rules) else word
    position, parameters = request.words(write, write)
    plan = Plan(None, rules, request.first, request.misere, request.method, request.at)
    definition = {
        "game": identity,
        "parameters": sorted([name.lower(), text] for name, text in parameters.items()),
        "misere": bool(request.misere),
        "method": request.method,
    }
    return Setting(plan, (name, position, parameters), memory), definition


def field_for(ask: str | None, solver: Solver) -> str:
    fields = ["score", "outcome"] if solver.is_for_points else ["outcome", "grundy"]
    if ask is not None and ask not in fields:
        raise InputError(
            tr(
                "a cluster finds one field of this game, {}: not {}.",
                " or ".join(fields),
                repr(ask),
            )
        )
    return ask or fields[0]


def find(field: str, leader: Leader, solver: Solver) -> str | Amount:
    if field == "grundy":
        return leader.grundy(solver.root)
    return leader.score(solver.root()) if field == "score" else leader.outcome(solver.root())


def solve_on_cluster(
    game: GameLike,
    /,
    *position: object,
    ask: str | None = None,
    checkpoint: str | os.PathLike[str] = "",
    first: str = "left",
    misere: bool = False,
    method: str = "auto",
    at: bool = False,
    max_time: Seconds = None,
    max_memory: Memory = "2G",
    workers: int | None = None,
    scheduler: object = None,
    progress: Watcher = None,
    parameters: Mapping[str, object] | None = None,
    **named: object,
) -> ClusterAnswer:
    """The "outcome", the "score" or the "grundy" of one position, found by many processes.

    `workers` and `scheduler` are those of sweep(). `max_time` is for the whole call, and
    `max_memory` for each worker's thread. All that is settled goes to the file `checkpoint` at
    once, and the same call goes on from there.
    """
    began = time.monotonic()
    workers = checked_workers(scheduler, workers)
    limits = allowance(max_time, max_memory, 1, None)
    milliseconds = limits.milliseconds()
    request = Request(game, position, {**(parameters or {}), **named}, first, misere, method, at)
    setting, definition = setting_of(request, limits.memory())
    solver = Solver(setting, False)
    field = field_for(ask, solver)
    solver.root(0 if field == "grundy" else None)  # a mistake shows before the cluster starts
    pickled = require("cloudpickle", "sweep").dumps(setting)
    with (
        kept_tree(checkpoint, definition) as (tree, save),
        connected(scheduler, workers) as client,
        contextlib.closing(DaskCrew(client, pickled)) as crew,
        contextlib.closing(Reporter(progress, tr("tasks"))) as reporter,
    ):

        def attend() -> None:
            save()
            elapsed = int(1000 * (time.monotonic() - began))
            reporter.report(elapsed, leader.effort.tasks, 0, None)
            if milliseconds is not None and elapsed >= milliseconds:
                raise LimitError(tr("the time limit was reached. Raise it with --max-time."))

        leader = Leader(tree, crew, attend, SHORTEST_TASK)
        value = find(field, leader, solver)
    effort = leader.effort
    seconds = time.monotonic() - began
    return ClusterAnswer(
        field, value, seconds, effort.seconds, effort.tasks, effort.cancelled, effort.lost
    )
