"""Measure each kind of work at a usual size and at ten times that, and print a Markdown table."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass

from timing import BOUTON, counts, figure, marbles_input, nim_input, timed

# A chain of n positions: a counter with noise around it, so that no array can hold them.
SCATTERED = """\
def start(n):
    return 2**32 - 2**24 + n, 2**32 - 1
def moves(a, b):
    if a % 2**24:
        yield b % 255 * 2**24 + a % 2**24 - 1, (b * 69069 + 1) % 2**32
"""
HEAP = "def moves(n):\n    yield from range(max(n - 3, 0), n)\n"
RING = "def moves(n):\n    if n:\n        yield (n + 1) % N\n        yield n * 7 % N\n"
SEARCH = "solve /dev/stdin {n} --method search --print grundy --json --stats"


@dataclass
class Work:
    name: str
    size: int
    command: str  # in which {n} is the size
    make_input: Callable[[int], str] = lambda _: ""


def helpers(count: int) -> str:
    return "".join(f"def f{i}(n):\n    return n + {i}\n" for i in range(count)) + HEAP


WORKS = [
    Work("`judge`: heaps of Nim", 10**6, "judge p2197", nim_input),
    Work("`judge`: colours of Marbles", 200_000, "judge cf1914e", marbles_input),
    Work("`judge`: tests", 10**5, "judge hdu1846", lambda n: f"{n}\n" + "23 2\n" * n),
    Work("`judge`: digits of a heap", 10**5, "judge p2197", lambda n: f"1 2 1 {'7' * n}"),
    Work("Rule file: positions of one heap", 10**6, SEARCH, lambda _: HEAP),
    Work("Rule file: positions scattered over 64 bits", 10**6, SEARCH, lambda _: SCATTERED),
    Work(
        "Rule file: positions with cycles",
        10**5 + 3,
        "solve /dev/stdin 1 --print plies",
        lambda n: f"N = {n}\n{RING}",
    ),
    Work("Rule file: functions", 2000, "solve /dev/stdin 9", helpers),
    Work(
        "Rule file: entries of a constant",
        20_000,
        "solve /dev/stdin 9",
        lambda n: f"T = [{counts(n, 1, ', ')}]\n{HEAP}",
    ),
    Work("`table`: rows of CSV", 50_000, "table nim 1..{n} --csv"),
    Work("`check`: cases", 50_000, "check bash 1..{n} -p m=3 --win n%4!=0"),
    Work("`guess`: cases", 2000, "guess examples/rules/bash.py 1..{n}"),
    Work("Heaps of the octal game 0.6", 10**5, "solve 0.6 {n} --print grundy"),
    Work("Heaps of subtract-a-square", 10**5, "solve subtraction {n} -p s=squares --print grundy"),
    Work("`--line`: moves", 10_000, "solve bash {n} -p m=1 --line --max-moves {n}"),
    Work("`value`: lines", 10_000, "value", lambda n: "".join(f"{{{i}|0}}+^\n" for i in range(n))),
    Work("`value`: terms of a sum", 10_000, "value", lambda n: "+".join(["{1|0}"] * n)),
    Work("`value`: braces within each other", 2000, "value", lambda n: "{0|" * n + "-1" + "}" * n),
    Work(
        "`suite`: cases",
        2000,
        "suite /dev/stdin",
        lambda n: "{version 1.7}\n" + "[clobber_1xn] (XOXO) {B win}\n" * n,
    ),
]


def measure(work: Work, size: int) -> tuple[float, str]:
    command = [BOUTON, *work.command.format(n=size).split()]
    runs = [timed(command, work.make_input(size), weigh=turn == 0) for turn in range(3)]
    memory = f"{runs[0].megabytes:.0f}"
    if work.command == SEARCH:
        stats = json.loads(runs[0].output)["stats"]
        memory += f" ({stats['peak-bytes'] / stats['stored-positions']:.1f})"
    return sorted(run.seconds for run in runs)[1], memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", default="", help="only work whose name contains this")
    match = parser.parse_args().match
    print("| Work | Size | Seconds | At ten times | MB | At ten times |\n|---|--:|--:|--:|--:|--:|")
    for work in WORKS:
        if match in work.name:
            (short, small), (long, large) = measure(work, work.size), measure(work, 10 * work.size)
            cells = [work.name, f"{work.size:,}", figure(short), figure(long), small, large]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
