"""Time the nim-sequence engine beside ogsolve, if that is on the PATH, and prove 0.454 periodic."""

import argparse
import re
import resource
import shutil
import statistics
import sys
from pathlib import Path

from compare import BOUTON, timed

# The code, the last heap, and the method that ogsolve is given.
GAMES = [
    ("0.6", 500_000, "rc"),
    ("0.376", 200_000, "rc"),
    ("0.354", 4_000_000, "rc"),
    ("0.007", 100_000, "rc2s"),
    ("0.106", 10_000_000, "rc2"),
]
NOTHING = Path("/dev/null")


def row(code: str, heap: int, method: str, peer: str | None, rounds: int) -> str:
    ours = [BOUTON, "solve", code, str(heap), "--print", "grundy"]
    commands = [ours, [*ours, "--threads", "1"]]
    commands += [[peer, code, "-m", method, "-n", str(heap)]] if peer else []
    runs = [[timed(command, NOTHING) for command in commands] for _ in range(rounds)]
    answers = {re.findall(r"(?:^|nimber of \d+: )(\d+)", out)[-1] for run in runs for _, out in run}
    if len(answers) != 1:
        sys.exit(f"{code}: the answers differ: {sorted(answers)}")
    cells = [f"{statistics.median(run[i][0] for run in runs):.2f}" for i in range(len(commands))]
    for i in range(2 if peer else 0):
        cells.append(f"{statistics.median(run[2][0] / run[i][0] for run in runs):.1f}")
    return f"| {code} | {heap:,} | {' | '.join(cells)} |"


def long_proof() -> str:
    fields = "preperiod,period,computed"
    seconds, out = timed(
        [BOUTON, "period", "0.454", "--max-memory", "1G", "--print", fields], NOTHING
    )
    preperiod, period, computed = map(int, out.split())
    resident = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
    return (
        f"0.454: preperiod {preperiod:,} and period {period:,}, from {computed:,} values, "
        f"in {seconds:.1f} s and {resident / 1e6:.0f} MB."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    peer = shutil.which("ogsolve")
    headings = ["Game", "To heap", "Bouton, s", "On one thread, s"]
    if peer:
        headings += ["ogsolve, s", "Times as fast", "On one thread"]
    else:
        print("ogsolve is not on the PATH, so Bouton runs alone.\n")
    print(f"| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")
    for code, heap, method in GAMES:
        print(row(code, heap, method, peer, rounds), flush=True)
    print(f"\n{long_proof()}")


if __name__ == "__main__":
    main()
