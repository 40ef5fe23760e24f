"""Connects to a Dask scheduler, or starts one on this machine."""

import contextlib
import logging
import os
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any

from .._errors import InputError
from .._loading import require

_LOOPBACK = "127.0.0.1"
# Each connection would keep its last thousand messages, and ours hold whole batches.
_SHORT_LOGS = {"distributed.admin.low-level-log-length": 8}


@contextlib.contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A new process would run the user's script again, unless its module is named __main__."""
    main = sys.modules["__main__"]
    own = getattr(main, "__spec__", None)
    main.__spec__ = ModuleSpec("__main__", None)
    try:
        yield
    finally:
        main.__spec__ = own


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextlib.contextmanager
def connected(scheduler: object, workers: int | None) -> Iterator[Any]:
    """A client. `scheduler` is None, an address, a cluster, or a client that stays open."""
    distributed = require("distributed", "sweep")
    with contextlib.ExitStack() as stack:
        if isinstance(scheduler, distributed.Client):
            yield scheduler
            return
        stack.enter_context(require("dask.config", "sweep").set(_SHORT_LOGS))
        if scheduler is None:
            stack.enter_context(_main_module_hidden())
            scheduler = stack.enter_context(
                distributed.LocalCluster(
                    n_workers=workers or _cores(),
                    threads_per_worker=1,
                    host=_LOOPBACK,
                    dashboard_address=f"{_LOOPBACK}:0",
                    scheduler_kwargs={"dashboard": False},
                    memory_limit=0,  # each task has its own
                    silence_logs=logging.CRITICAL,
                )
            )
        try:
            client = stack.enter_context(distributed.Client(scheduler, set_as_default=False))
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"cannot reach the scheduler {scheduler!r}: {error}") from None
        yield client
