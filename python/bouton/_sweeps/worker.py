"""What runs on a worker: a batch of tasks, on a solver that stays warm between batches."""

import pickle
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from .. import _core
from .._errors import Error, InputError, LimitError
from .._game import Rules
from .._language import tr

T = TypeVar("T")
Work: TypeAlias = tuple[str, list[str], dict[str, str]]  # the game, position and parameters
Result: TypeAlias = tuple[str, list[int | str] | None, str, float]  # status, fields, note, seconds

PERIOD_FIELDS = ["preperiod", "period", "saltus"]


class Budget(NamedTuple):
    """The limits of each task. None is no limit."""

    milliseconds: int | None
    memory: int | None
    up_to: int | None


@dataclass
class Plan:
    """What all the tasks share. With no `fields` the question is the period."""

    fields: list[str] | None
    rules: Rules | str | None
    first: str
    misere: bool
    method: str
    at: bool
    _code: _core.Code | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_code": None}

    def ask(self, work: Work, put: Callable[[_core.Question], T]) -> T:
        game, position, parameters = work

        def with_rules(code: _core.Code | None, _: object = None) -> T:
            options = self.first, bool(self.misere), self.method, bool(self.at)
            return put(_core.Question(game, code, position, parameters, *options))

        if isinstance(self.rules, Rules):
            return self.rules.ask(with_rules)
        if self.rules is not None and self._code is None:
            self._code = _core.Code(self.rules, None)
        return with_rules(self._code)


class Solver:
    def __init__(self, plan: Plan, budget: Budget, watch: Callable[[object], None] | bool) -> None:
        self._plan = plan
        self._up_to = budget.up_to
        time_limit = None if budget.milliseconds is None else f"{budget.milliseconds}ms"
        memory = None if budget.memory is None else str(budget.memory)
        self._allowance = _core.Allowance(time_limit, memory, "1", watch)
        self._cache = _core.CachingSolver()

    def _answer(self, question: _core.Question) -> list[int | str]:
        if fields := self._plan.fields:
            answer = question.solve(self._allowance, fields, False, False, 1, self._cache)
            return list(answer.fields().values())
        found = question.period(self._allowance, ["status", *PERIOD_FIELDS], self._up_to, "")
        if found["fields"]["status"] != "proved":
            raise LimitError(f"{found.get('limit', '')} {found['verdict']}")
        return [found["fields"][name] for name in PERIOD_FIELDS]

    def run(self, work: Work) -> Result:
        began = time.perf_counter()
        status, fields, note = "solved", None, ""
        try:
            fields = self._plan.ask(work, self._answer)
        except LimitError as error:
            status, note = "unknown", str(error)
        except MemoryError:
            status, note = "unknown", tr("the system ran out of memory.")
        except InputError as error:
            status, note = "error", str(error)
        return status, fields, note, time.perf_counter() - began


_solvers: dict[int, tuple[bytes, Solver]] = {}  # of each thread


def stop_if_unwanted(_: object) -> None:
    """Dask cannot stop a running task, so a long one checks whether it has been cancelled."""
    worker = sys.modules["distributed"].get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    if task is None or task.state == "cancelled" or worker.status.name.startswith("clos"):
        raise Error(tr("the task was stopped."))


def require_version(version: str) -> None:
    if version != _core.version():
        raise Error(tr("a worker has Bouton {}, and the client has {}.", _core.version(), version))


def run_batch(version: str, setting: bytes, batch: bytes, seconds: float) -> bytes:
    """The results of the first tasks: at least one, and no more once `seconds` have passed."""
    require_version(version)
    known, solver = _solvers.get(threading.get_ident(), (None, None))
    if solver is None or known != setting:
        plan, budget = pickle.loads(setting)
        solver = Solver(plan, budget, stop_if_unwanted)
        _solvers[threading.get_ident()] = setting, solver
    deadline = time.perf_counter() + seconds
    results = []
    for work in pickle.loads(batch):
        results.append(solver.run(work))
        if time.perf_counter() > deadline:
            break
    return pickle.dumps(results)


def forget() -> None:
    """Give the solvers' memory back."""
    _solvers.clear()
