"""Feeds tasks to Dask in batches, a few for each thread at a time, and collects the results."""

import itertools
import pickle
import queue
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from typing import Any

from .. import _core
from .._errors import Error
from .._language import tr
from .._loading import require
from .family import Task
from .worker import Result, forget, run_batch

_BATCH_SECONDS = 0.25  # far longer than Dask's own work on a batch, and little to lose in a kill
_LARGEST_BATCH = 8192


class Stream:
    """Invariant: each task that was taken is in one running batch, waiting, or has been yielded."""

    def __init__(self, client: Any, setting: bytes, tasks: Iterator[Task]) -> None:
        self._client = client
        self._setting = setting
        self._tasks = tasks
        self._running: dict[Any, list[Task]] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._waiting: deque[Task] = deque()  # tasks that their batch had no time for
        self._suspects: deque[list[Task]] = deque()  # batches in which a worker died
        self._size = 1
        self._threads = 0
        self._counted_at = 0.0

    def _next_batch(self) -> list[Task]:
        if self._suspects:
            return self._suspects.popleft()
        batch = [self._waiting.popleft() for _ in range(min(self._size, len(self._waiting)))]
        return batch + list(itertools.islice(self._tasks, self._size - len(batch)))

    def _fill(self) -> None:
        if time.monotonic() > self._counted_at + 2:  # workers come and go
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        while len(self._running) <= 2 * self._threads and (batch := self._next_batch()):
            work = pickle.dumps([task.work for task in batch])
            future = self._client.submit(
                run_batch, _core.version(), self._setting, work, 2 * _BATCH_SECONDS, pure=False
            )
            self._running[future] = batch
            future.add_done_callback(self._finished.put)

    def _collect(self, future: Any) -> list[tuple[Task, Result]]:
        batch = self._running.pop(future)
        try:
            results: list[Result] = pickle.loads(future.result())
        except require("distributed", "sweep").KilledWorker:
            if len(batch) == 1:
                return [
                    (
                        batch[0],
                        (
                            "unknown",
                            None,
                            tr("the worker died on this task, perhaps for lack of memory."),
                            0,
                        ),
                    )
                ]
            self._suspects += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
            return []
        finally:
            future.release()
        self._waiting += batch[len(results) :]
        pace = len(results) / max(sum(result[3] for result in results), 1e-6)
        self._size = max(1, min(int(pace * _BATCH_SECONDS), 4 * self._size, _LARGEST_BATCH))
        return list(zip(batch, results, strict=False))

    def results(self) -> Generator[list[tuple[Task, Result]], None, None]:
        """The results of each batch, and an empty list now and then while none has finished."""
        try:
            self._fill()
            while self._running:
                try:
                    future = self._finished.get(timeout=0.2)
                except queue.Empty:
                    yield []
                else:
                    yield self._collect(future)
                self._fill()
            self._client.run(forget, on_error="ignore")
        except (CancelledError, require("distributed.comm", "sweep").CommClosedError) as error:
            raise Error(tr("the scheduler is gone. The results so far are kept.")) from error
        finally:
            for future in self._running:
                future.release()
