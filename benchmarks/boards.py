"""Time Cram and Chomp beside igsolve, if that is on the PATH, and find what a minute solves."""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from compare import BOUTON, timed

# The game, its size, and the words that igsolve takes before the size.
NIMBERS = [
    ("cram", 5, 7, "--tt hash-map cram"),
    ("cram", 5, 8, "--tt hash-map cram"),
    ("chomp", 11, 12, "chomp-sl"),
]
LADDERS = {
    "domineering": ["7x7", "8x8", "8x9", "9x9"],
    "clobber": [f"1x{2 * n}" for n in range(30, 100, 5)],
    "nogo": [f"1x{n}" for n in range(27, 60, 2)],
}
ROUNDS = 3
NOTHING = Path("/dev/null")


def nimber_row(game: str, rows: int, columns: int, words: str, peer: str | None) -> str:
    ours = [BOUTON, "solve", game, f"{rows}x{columns}", "--print", "grundy"]
    commands = [ours, [*ours, "--threads", "1"]]
    commands += [[peer, *words.split(), "-r", str(rows), "-c", str(columns)]] if peer else []
    runs = [[timed(command, NOTHING) for command in commands] for _ in range(ROUNDS)]
    answers = {re.findall(r"(?:^|position: )(\d+)", out)[-1] for run in runs for _, out in run}
    if len(answers) != 1:
        sys.exit(f"{game}: the answers differ: {sorted(answers)}")
    cells = [f"{statistics.median(run[i][0] for run in runs):.2f}" for i in range(len(commands))]
    for i in range(2 if peer else 0):
        cells.append(f"{statistics.median(run[2][0] / run[i][0] for run in runs):.1f}")
    return f"| {game} {rows}x{columns} | {' | '.join(cells)} |"


def climb(game: str, seconds: int) -> None:
    for size in LADDERS[game]:
        options = ["--print", "outcome", "--stats", "--json", "--max-time", str(seconds)]
        done = subprocess.run(
            [BOUTON, "solve", game, size, *options], capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            print(f"| {game} {size} | unknown | | |", flush=True)
            return
        answer = json.loads(done.stdout)
        nodes, spent = answer["stats"]["expansions"], answer["stats"]["milliseconds"] / 1000
        print(f"| {game} {size} | {answer['outcome']} | {nodes:,} | {spent:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    peer = shutil.which("igsolve")
    headings = ["Grundy value of", "Bouton, s", "On one thread, s"]
    if peer:
        headings += ["igsolve, s", "Times as fast", "On one thread"]
    else:
        print("igsolve is not on the PATH, so Bouton runs alone.\n")
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for game, rows, columns, words in NIMBERS:
        print(nimber_row(game, rows, columns, words, peer), flush=True)
    print("\n| Board | Left, moving first | Nodes | Seconds |\n|---|---|--:|--:|")
    for game in LADDERS:
        climb(game, seconds)


if __name__ == "__main__":
    main()
