"""Time Bouton beside its rivals, as whole processes taking turns, and print a Markdown table.

The peers are taken from the PATH: ogsolve, igsolve, and a python3 that can import cgt_py.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from timing import BOUTON, ROOT, Run, counts, figure, marbles_input, nim_input, timed

BY_HAND = str(ROOT / "build/benchmarks/by_hand")
# It times itself, so that starting Python does not count against it.
CGT_TOOLS = """
import sys, time, cgt_py
began = time.perf_counter()
form = cgt_py.Domineering(sys.argv[1]).canonical_form
form = form() if callable(form) else form
print(time.perf_counter() - began)
"""
PLACEHOLDERS = {"$A": counts(20, 1, ","), "$B": counts(20, 2, ",")}


@dataclass
class Race:
    name: str
    ours: str
    rival_name: str
    rival: list[str]
    make_input: Callable[[], str] = str
    rival_answer: str = (
        r"(\S+)"  # its last match is the answer; with none, the rival prints its time
    )


def words_of(command: str) -> list[str]:
    return re.sub(r"\$\w", lambda name: PLACEHOLDERS[name[0]], command).split()


def by_hand(name: str, ours: str, how: str, rival: str, make_input: Callable[[], str]) -> Race:
    return Race(name, ours, f"C++, {how}", [BY_HAND, rival], make_input)


def seeds() -> list[Race]:
    search, plain = "judge cf1914e --method search", "solve nim 3 4 5 --print outcome"
    few, many = partial(marbles_input, 24), partial(marbles_input, 200_000)
    return [
        by_hand("Marbles, 24 colours", search, "memoised recursion", "marbles-array", few),
        by_hand("Marbles, 2e5 colours", "judge cf1914e", "iostream and sort", "marbles-sort", many),
        by_hand("Nim, 1e7 heaps", "judge p2197", "iostream", "nim", partial(nim_input, 10**7)),
        by_hand("Start-up", plain, "iostream", "nim", lambda: "1 3 3 4 5"),
    ]


def rule_files() -> list[Race]:
    races = []
    for game, words, numbers in [
        ("marbles", "-p A=$A -p B=$B --print score", marbles_input(20)),
        ("chomp", "10 11 --print grundy", "1 10 11"),
        ("wythoff", "499 499 --print grundy", "1 499 499"),
    ]:
        name, ours = f"{game.title()} from its rules", f"solve examples/rules/{game}.py {words}"
        cpython = [sys.executable, "benchmarks/in_cpython.py", *words_of(ours)[1:]]
        races.append(Race(name, ours, "CPython, `functools.cache`", cpython))
        races.append(by_hand(name, ours, "a hash map", f"{game}-map", partial(str, numbers)))
    return [*races, by_hand(name, ours, "an array", "wythoff-array", partial(str, numbers))]


def octal(code: str, heap: int, method: str) -> Race:
    ours, rival = f"solve {code} {heap} --print grundy", f"ogsolve {code} -m {method} -n {heap}"
    return Race(f"Octal {code}", ours, "ogsolve", rival.split(), str, r"nimber of \d+: (\d+)")


def impartial(game: str, rows: int, columns: int, words: str) -> Race:
    ours = f"solve {game} {rows}x{columns} --print grundy"
    rival = f"igsolve {words} -r {rows} -c {columns}"
    return Race(game.title(), ours, "igsolve", rival.split(), str, r"position: (\d+)")


def canonical_form(rows: int, columns: int) -> Race:
    rival = ["python3", "-c", CGT_TOOLS, "|".join(["." * columns] * rows)]
    ours = f"solve domineering {rows}x{columns} --print value"
    return Race("A canonical form", ours, "cgt-tools", rival, str, "")


RACES = [
    *seeds(),
    *rule_files(),
    octal("0.6", 500_000, "rc"),
    octal("0.376", 200_000, "rc"),
    octal("0.354", 4_000_000, "rc"),
    octal("0.007", 100_000, "rc2s"),
    octal("0.106", 10_000_000, "rc2"),
    canonical_form(4, 6),
    canonical_form(5, 5),
    canonical_form(2, 16),
    impartial("cram", 5, 7, "--tt hash-map cram"),
    impartial("cram", 5, 8, "--tt hash-map cram"),
    impartial("chomp", 11, 12, "chomp-sl"),
]


def is_present(race: Race) -> bool:
    if race.rival_name == "cgt-tools":
        probe = subprocess.run(["python3", "-c", "import cgt_py"], capture_output=True, check=False)
        return probe.returncode == 0
    return shutil.which(race.rival[0]) is not None


def run_rival(race: Race, text: str, weigh: bool, ours: Run) -> Run:
    run = timed(race.rival, text, weigh)
    if not race.rival_answer:
        run.seconds = float(run.output)
    elif (
        re.findall(race.rival_answer, run.output)[-1:] != ours.output.replace("win", "Yes").split()
    ):
        sys.exit(f"{race.name}: the answers differ: {ours.output!r} and {run.output!r}")
    return run


def speed_up(ours: list[Run], theirs: list[Run]) -> str:
    pairs = zip(ours, theirs, strict=False)
    return figure(statistics.median(b.seconds / a.seconds for a, b in pairs))


def row(race: Race, rounds: int) -> list[str]:
    text, command, present = race.make_input(), [BOUTON, *words_of(race.ours)], is_present(race)
    ours, alone, theirs = [], [], []
    for turn in range(rounds):
        ours.append(timed(command, text, turn == 0))
        alone.append(timed([*command, "--threads", "1"], text))
        if present and (turn == 0 or "CPython" not in race.rival_name):  # which is slow
            theirs.append(run_rival(race, text, turn == 0, ours[-1]))
    seconds = figure(statistics.median(run.seconds for run in ours))
    cells = [race.name, f"`{race.ours}`", seconds, f"{ours[0].megabytes:.0f}"]
    if not present:
        return [*cells, f"{race.rival_name} is not on the PATH", "", "", ""]
    memory = f"{theirs[0].megabytes:.0f}"
    return [*cells, race.rival_name, memory, speed_up(ours, theirs), speed_up(alone, theirs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--match", default="", help="only races whose command contains this")
    options = parser.parse_args()
    print("| Workload | Command | Seconds | MB | Rival | Its MB | Times as fast | On one thread |")
    print("|---|---|--:|--:|---|--:|--:|--:|")
    for race in RACES:
        if options.match in race.ours:
            print(f"| {' | '.join(row(race, options.rounds))} |", flush=True)


if __name__ == "__main__":
    main()
