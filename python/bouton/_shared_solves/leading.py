"""Hands the open questions of a proof tree to workers, until the answer is known."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Protocol

from .._errors import LimitError
from .._language import tr
from .tree import Amount, Question, Tree, Trial, settles

_MOST_DEATHS = 5


class Crew(Protocol):
    """Workers, each with one question at a time."""

    def workers(self) -> list[str]: ...
    def now(self) -> float: ...
    def start(self, worker: str, question: Question, seconds: float | None) -> None: ...
    def cancel(self, worker: str) -> None: ...
    def wait(self) -> list[tuple[str, Trial | None]]:
        """Those that have finished, if any do soon. One that was lost has no trial."""


@dataclass
class Effort:
    tasks: int = 0
    seconds: float = 0  # that workers spent, all together
    cancelled: int = 0
    lost: int = 0


class Leader:
    def __init__(self, tree: Tree, crew: Crew, attend: Callable[[], None], moment: float) -> None:
        """`attend` is called after any news, and often without. `moment` is the shortest time
        that a task gets, in seconds."""
        self._tree = tree
        self._crew = crew
        self._attend = attend
        self._moment = moment
        self._began = crew.now()
        self._running: dict[str, tuple[Question, float]] = {}
        self._deaths: dict[Question, int] = {}
        self.effort = Effort()

    def _end(self, worker: str) -> Question:
        question, began = self._running.pop(worker)
        self.effort.seconds += self._crew.now() - began
        return question

    def _cancel(self, wanted: Callable[[Question], bool]) -> None:
        for worker in [one for one, (own, _) in self._running.items() if not wanted(own)]:
            self._crew.cancel(worker)
            self._end(worker)
            self.effort.cancelled += 1

    def _seconds_for(self, question: Question, is_short_of_work: bool) -> float | None:
        """A task that runs out of time is split, which pays only while workers lack work. Else it
        may run for a share of the time so far, up to what a lost worker can be allowed to cost."""
        if self._tree.node(question.node).is_whole:
            return None
        if is_short_of_work or question in self._deaths:
            return self._moment
        elapsed = self._crew.now() - self._began
        return min(max(8 * self._moment, elapsed / 4), 240 * self._moment)

    def _deal(self, doubts: dict[Question, int]) -> None:
        workers = self._crew.workers()
        needed = sum(doubt == 0 for doubt in doubts.values())
        taken = {question for question, _ in self._running.values()}
        waiting = {question: doubt for question, doubt in doubts.items() if question not in taken}
        idle = [worker for worker in workers if worker not in self._running]
        while idle and waiting:
            least = min(waiting.values())
            best = [question for question, doubt in waiting.items() if doubt == least]
            question = next(
                (one for one in best if self._tree.node(one.node).worker in idle), best[0]
            )
            knower = self._tree.node(question.node).worker
            worker = idle.pop(idle.index(knower) if knower in idle else 0)
            is_short_of_work = waiting.pop(question) > 0 or needed < 2 * len(workers) - 1
            self._crew.start(worker, question, self._seconds_for(question, is_short_of_work))
            self._running[worker] = question, self._crew.now()
            self.effort.tasks += 1

    def _hear(self, worker: str, trial: Trial | None) -> None:
        question = self._end(worker)
        if trial is not None:
            self._tree.learn(question, trial, worker)
            return
        self.effort.lost += 1
        self._deaths[question] = self._deaths.get(question, 0) + 1
        if self._deaths[question] >= _MOST_DEATHS:
            raise LimitError(tr("one position keeps killing its worker. Try a lower max_memory."))

    def reaches(self, root: str, target: int) -> bool:
        """Whether the mover gets at least that."""
        try:
            while not settles(prospect := self._tree.prospect(root), target):
                doubts = self._tree.open_questions(Question(root, target))
                self._cancel(doubts.__contains__)
                news: list[tuple[str, Trial | None]] = []
                while not news:
                    self._deal(doubts)
                    self._attend()
                    news = self._crew.wait()
                for worker, trial in news:
                    self._hear(worker, trial)
            self._attend()
            return prospect[0] >= target
        finally:
            self._cancel(lambda _: False)

    def outcome(self, root: str) -> str:
        return "win" if self.reaches(root, 1) else "draw" if self.reaches(root, 0) else "loss"

    def grundy(self, root_beside: Callable[[int], str]) -> int:
        return next(heap for heap in itertools.count() if not self.reaches(root_beside(heap), 1))

    def score(self, root: str) -> Amount:
        """The targets close in on it, by ever longer strides until it lies between two."""
        for passes in itertools.count():
            least, most = self._tree.prospect(root)
            stride = 1 << max(passes - 2, 0)
            if least == most:
                break
            if isinstance(least, int):
                target = (least + most + 1) // 2 if isinstance(most, int) else least + stride
            else:
                target = 0 if most == inf else int(most) + 1 - stride
            self.reaches(root, target)
        return least
