"""The threads of a Dask cluster as a Crew."""

import contextlib
import pickle
import queue
import time
from concurrent.futures import CancelledError
from typing import Any

from .. import _core
from .._errors import Error
from .._language import tr
from .._loading import require
from .tree import Question, Trial
from .worker import forget, run_task

_SECONDS_BETWEEN_COUNTS = 0.5


class DaskCrew:
    """A task is tied to one worker, for its tables. Dask would wait for ever for a lost one."""

    def __init__(self, client: Any, setting: bytes) -> None:
        self._client = client
        self._setting = setting
        self._futures: dict[str, Any] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._workers: list[str] = []
        self._counted_at = -_SECONDS_BETWEEN_COUNTS

    def now(self) -> float:
        return time.monotonic()

    def workers(self) -> list[str]:
        if self.now() >= self._counted_at + _SECONDS_BETWEEN_COUNTS:
            try:
                threads = self._client.nthreads()
            except (OSError, RuntimeError, CancelledError) as error:
                raise Error(tr("the scheduler is gone.")) from error
            self._workers = [f"{one} {i}" for one in sorted(threads) for i in range(threads[one])]
            self._counted_at = self.now()
        return self._workers

    def start(self, worker: str, question: Question, seconds: float | None) -> None:
        words = _core.version(), self._setting, pickle.dumps((question, seconds))
        future = self._client.submit(run_task, *words, pure=False, workers=worker.split()[:1])
        self._futures[worker] = future
        future.add_done_callback(self._finished.put)

    def cancel(self, worker: str) -> None:
        self._futures.pop(worker).release()

    def wait(self) -> list[tuple[str, Trial | None]]:
        with contextlib.suppress(queue.Empty):
            self._finished.get(timeout=0.2)
        news: list[tuple[str, Trial | None]] = []
        for worker, future in list(self._futures.items()):
            if future.done() or worker not in self.workers():
                news.append((worker, self._trial_of(future)))
                self.cancel(worker)
        return news

    def _trial_of(self, future: Any) -> Trial | None:
        """A worker may also be lost between finishing and handing over its result."""
        try:
            trial: Trial | None = pickle.loads(future.result(10)) if future.done() else None
        except (require("distributed", "sweep").KilledWorker, CancelledError, TimeoutError):
            return None
        return trial

    def close(self) -> None:
        with contextlib.suppress(OSError, RuntimeError, CancelledError):
            self._client.run(forget, on_error="ignore")
