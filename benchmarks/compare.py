"""Time Bouton beside its rivals, as whole processes taking turns, and print a Markdown table."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BOUTON = str(ROOT / "build/bouton")
BY_HAND = str(ROOT / "build/benchmarks/by_hand")


@dataclass
class Workload:
    name: str
    ours: list[str]
    rival_name: str
    rival: list[str]
    make_input: Callable[[], str]


def counts(length: int, seed: int) -> str:
    return " ".join(map(str, random.Random(seed).choices(range(1, 10**9 + 1), k=length)))


def marbles(colours: int) -> str:
    return f"1\n{colours}\n{counts(colours, 1)}\n{counts(colours, 2)}\n"


def rule_file(name: str, words: str, field: str) -> list[str]:
    return [f"examples/rules/{name}.py", *words.split(), "--print", field]


def beside_cpp(name: str, words: list[str], rival: str, numbers: str) -> Workload:
    kind = "C++ with " + ("a hash map" if rival.endswith("map") else "an array")
    return Workload(name, ["solve", *words], kind, [BY_HAND, rival], lambda: numbers)


def beside_cpython(name: str, words: list[str]) -> Workload:
    rival = [sys.executable, "benchmarks/in_cpython.py", *words]
    return Workload(name, ["solve", *words], "CPython with `cache`", rival, str)


A, B = (counts(20, seed).replace(" ", ",") for seed in (1, 2))
MARBLES = rule_file("marbles", f"-p A={A} -p B={B}", "score")
CHOMP = rule_file("chomp", "10 11", "grundy")
WYTHOFF = rule_file("wythoff", "499 499", "grundy")

WORKLOADS = [
    Workload(
        "Marbles by search, 24 colours",
        ["judge", "cf1914e", "--method", "search"],
        "memoised recursion",
        [BY_HAND, "marbles-array"],
        lambda: marbles(24),
    ),
    Workload(
        "The same on one thread",
        ["judge", "cf1914e", "--method", "search", "--threads", "1"],
        "memoised recursion",
        [BY_HAND, "marbles-array"],
        lambda: marbles(24),
    ),
    Workload(
        "Marbles, 2e5 colours",
        ["judge", "cf1914e"],
        "iostream and sort",
        [BY_HAND, "marbles-sort"],
        lambda: marbles(200_000),
    ),
    Workload(
        "Nim, 1e7 heaps",
        ["judge", "p2197"],
        "iostream",
        [BY_HAND, "nim"],
        lambda: f"1\n{10**7}\n" + (counts(10**5, 3) + " ") * 99 + counts(10**5, 4),
    ),
    Workload(
        "Start-up: Nim 3 4 5",
        ["solve", "nim", "3", "4", "5", "--print", "outcome"],
        "iostream",
        [BY_HAND, "nim"],
        lambda: "1 3 3 4 5",
    ),
    beside_cpp("Rule file: Marbles, 20 colours", MARBLES, "marbles-map", marbles(20)),
    beside_cpp("Rule file: Chomp 10 x 11", CHOMP, "chomp-map", "1 10 11"),
    beside_cpp("Rule file: Wythoff 499 499", WYTHOFF, "wythoff-map", "1 499 499"),
    beside_cpp("Rule file: Wythoff 499 499", WYTHOFF, "wythoff-array", "1 499 499"),
    beside_cpython("Rule file: Marbles, 20 colours", MARBLES),
    beside_cpython("Rule file: Chomp 10 x 11", CHOMP),
    beside_cpython("Rule file: Wythoff 499 499", WYTHOFF),
]


def timed(command: list[str], source: Path) -> tuple[float, str]:
    with source.open() as stdin, tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "XDG_CACHE_HOME": cache}
        began = time.perf_counter()
        done = subprocess.run(
            command, stdin=stdin, capture_output=True, text=True, check=True, cwd=ROOT, env=env
        )
        return time.perf_counter() - began, done.stdout.replace("win", "Yes")


def compare(workload: Workload, rounds: int, source: Path) -> str:
    source.write_text(workload.make_input())
    ours, theirs = [], []
    for _ in range(1 if workload.rival[0] == sys.executable else rounds):  # CPython is slow
        our_time, our_answer = timed([BOUTON, *workload.ours], source)
        their_time, their_answer = timed(workload.rival, source)
        if our_answer != their_answer:
            sys.exit(f"{workload.name}: the answers differ: {our_answer!r} and {their_answer!r}")
        ours.append(our_time)
        theirs.append(their_time)
    ratio = statistics.median(b / a for a, b in zip(ours, theirs, strict=True))
    our_ms, their_ms = (f"{1000 * statistics.median(times):.1f}" for times in (ours, theirs))
    return f"| {workload.name} | {our_ms} | {workload.rival_name} | {their_ms} | {ratio:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--match", default="", help="only workloads whose name contains this")
    options = parser.parse_args()
    print("| Workload | Bouton, ms | Rival | Rival, ms | Times as fast |\n|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for workload in WORKLOADS:
            if options.match in workload.name:
                print(compare(workload, options.rounds, Path(scratch) / "input"), flush=True)


if __name__ == "__main__":
    main()
