"""Time the Python package: a call, a long solve beside the command line, and sweeps."""

import argparse
import resource
import statistics
import tempfile
import time
import timeit
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from timing import BOUTON, timed

import bouton


def wythoff(a: int, b: int) -> Iterator[tuple[int, int]]:
    for k in range(1, a + 1):
        yield a - k, b
    for k in range(1, b + 1):
        yield a, b - k
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def calls(rounds: int) -> None:
    up, star = bouton.value("^"), bouton.value("*")
    quick: dict[str, Callable[[], object]] = {
        "solve Nim 3 4 5": lambda: bouton.solve("nim", 3, 4, 5).grundy,
        "the same, one field": lambda: bouton.solve("nim", 3, 4, 5, fields="grundy").grundy,
        "^ + *": lambda: up + star,
    }
    for name, call in quick.items():
        best = statistics.median(timeit.repeat(call, number=2000, repeat=7)) / 2000
        print(f"{name}: {best * 1e6:.1f} microseconds")
    command = [BOUTON, "solve", "domineering", "8x8", "--print", "outcome"]
    solve = partial(bouton.solve, "domineering", "8x8", fields="outcome", progress=False)
    runs = [(seconds_of(solve), timed(command).seconds) for _ in range(rounds)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    print(f"Domineering 8x8: {ours:.2f} s from Python, {theirs:.2f} s on the command line")
    warnings.simplefilter("ignore", bouton.CallbackWarning)
    for name, rules in (("compiled", wythoff), ("called back", partial(wythoff))):
        spent = seconds_of(partial(bouton.solve, rules, 150, 150, fields="grundy", progress=False))
        print(f"Wythoff 150 150 as a function, {name}: {spent:.2f} s")


def sweep_seconds(name: str, run: Callable[..., bouton.Sweep], workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sweep.sqlite")
        spent = seconds_of(partial(run, into=path, workers=workers, progress=False))
        print(f"{name}, {workers} at work: {spent:.1f} s. {bouton.open_sweep(path)}", flush=True)
    return spent


def sweeps(rounds: int) -> None:
    # With no time limit, the work is the same for any number of workers.
    octal = partial(bouton.sweep, "0.000..0.777", ask="period", up_to=100_000, max_time=None)
    ratios = [
        sweep_seconds("Octal games", octal, 1) / sweep_seconds("Octal games", octal, 2)
        for _ in range(rounds)
    ]
    print(f"Two workers are {statistics.median(ratios):.2f} times as fast as one.")


def many_tasks() -> None:
    for end in (100, 1000):
        nim = partial(bouton.sweep, "nim", range(end), range(1000), ask="grundy")
        sweep_seconds("Nim", nim, 2)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        print(f"The client's peak so far: {peak / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    many_tasks()
    calls(rounds)
    sweeps(rounds)


if __name__ == "__main__":
    main()
