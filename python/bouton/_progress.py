"""Shows how long work is going, on a terminal or in a notebook."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._language import tr


@dataclass(frozen=True)
class Progress:
    """A report on work that has proved long. In a sweep, `positions` counts the tasks done.

    `note` is empty, or says why the work may never finish. `standing` is empty, or says how
    many moves a long search has settled, and the bounds that it has so far.
    """

    seconds: float
    positions: int
    memory: int
    percent: int | None
    note: str = ""
    standing: str = ""


# None shows it where somebody is watching.
Watcher: TypeAlias = bool | Callable[[Progress], object] | None


def is_in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class Reporter:
    """Keeps one line up to date, or else calls the user's function."""

    def __init__(self, watcher: Watcher, noun: str = "") -> None:
        if watcher is None:
            watcher = is_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())
        self._watcher = watcher
        self._noun = noun or tr("positions")
        self._display: Any = None
        self._width = 0

    def report(
        self,
        milliseconds: int,
        positions: int,
        memory: int,
        percent: int | None,
        note: str = "",
        standing: str = "",
    ) -> None:
        if callable(self._watcher):
            self._watcher(Progress(milliseconds / 1000, positions, memory, percent, note, standing))
        elif self._watcher:
            work = f"{positions:,} {self._noun}" if percent is None else f"{percent}%"
            size = f", {memory >> 20:,} MiB" if memory else ""
            line = f"{milliseconds / 1000:.1f} s" + (f". {note}" if note else f", {work}{size}")
            line += f". {standing}" if standing and not note else ""
            self._show(line if is_in_notebook() else line[: shutil.get_terminal_size().columns - 1])

    def close(self) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        if not is_in_notebook():
            sys.stderr.write(f"\r{line:{self._width}}" + ("" if line else "\r"))
            sys.stderr.flush()
        elif self._display is None:
            display = sys.modules["IPython.display"].display
            self._display = display({"text/plain": line}, raw=True, display_id=True)
        else:
            self._display.update({"text/plain": line}, raw=True)
        self._width = len(line)
