"""Connects to a Dask scheduler, or starts one on this machine."""

import contextlib
import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from typing import Any

from .._errors import InputError
from .._language import tr
from .._limits import count
from .._loading import require

_LOOPBACK = "127.0.0.1"
# Each connection would keep its last thousand messages, and ours hold whole batches.
_SHORT_LOGS = {"distributed.admin.low-level-log-length": 8}
_NO_ROUTES: dict[str, list[str]] = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


def dask_setup(node: Any) -> None:
    """Dask calls this as the scheduler or a worker starts. It gives each an HTTP port, which asks
    for no certificate and has no switch."""
    node.http_server.stop()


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
def _private_cluster(workers: int) -> Iterator[Any]:
    """Each of its ports asks for a certificate that is made for this run."""
    require("cryptography", "sweep")
    with (
        _main_module_hidden(),
        # Workers import from their folder, and the usual one may be another user's.
        tempfile.TemporaryDirectory(prefix="bouton-sweep-", ignore_cleanup_errors=True) as folder,
        require("dask.config", "sweep").set({**_NO_ROUTES, "temporary-directory": folder}),
        require("distributed", "sweep").LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host=_LOOPBACK,
            security=True,
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False, "preload": [__name__]},
            preload=[__name__],
            memory_limit=0,  # each task has its own
            silence_logs=logging.CRITICAL,
        ) as cluster,
    ):
        yield cluster


def checked_workers(scheduler: object, workers: int | None) -> int | None:
    if workers is not None and scheduler is not None:
        raise InputError(tr("workers is for a local cluster, and a scheduler has its own."))
    return None if workers is None else count("workers", workers, 1, 4096)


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
            scheduler = stack.enter_context(_private_cluster(workers or _cores()))
        try:
            client = stack.enter_context(distributed.Client(scheduler, set_as_default=False))
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                tr("cannot reach the scheduler {}: {}", repr(scheduler), error)
            ) from None
        yield client
