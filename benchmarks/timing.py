"""Runs a whole process with an empty cache, and measures it."""

import os
import random
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BOUTON = str(ROOT / "build/bouton")


@dataclass
class Run:
    seconds: float
    output: str
    megabytes: float  # the resident peak, of the process or of a compiler that it starts


def counts(length: int, seed: int, between: str = " ") -> str:
    return between.join(map(str, random.Random(seed).choices(range(1, 10**9 + 1), k=length)))


def marbles_input(colours: int) -> str:
    return f"1\n{colours}\n{counts(colours, 1)}\n{counts(colours, 2)}\n"


def nim_input(heaps: int) -> str:
    return f"1\n{heaps}\n" + (counts(10**5, 3) + " ") * (heaps // 10**5 - 1) + counts(10**5, 4)


def timed(command: list[str], text: str = "", weigh: bool = False) -> Run:
    """To weigh it costs a millisecond. It takes GNU time, since our own child inherits our peak."""
    with tempfile.TemporaryDirectory() as folder:
        source, peak = Path(folder, "input"), Path(folder, "peak")
        source.write_text(text)
        watcher = ["/usr/bin/time", "-f", "%M", "-o", str(peak)] if weigh else []
        env = {**os.environ, "XDG_CACHE_HOME": folder}
        with source.open() as stdin:
            began = time.perf_counter()
            done = subprocess.run(
                [*watcher, *command],
                stdin=stdin,
                capture_output=True,
                check=True,
                cwd=ROOT,
                env=env,
            )
            seconds = time.perf_counter() - began
        return Run(seconds, done.stdout.decode(), int(peak.read_text()) / 976.5625 if weigh else 0)


def figure(number: float) -> str:
    """To two or three digits."""
    return f"{number:,.0f}" if number >= 10 else f"{number:#.2g}"
