"""Time canonical forms of empty Domineering beside cgt-tools, if python3 on the PATH has cgt-py."""

import statistics
import subprocess
from pathlib import Path

from compare import BOUTON, timed

BOARDS = [(4, 6), (5, 5), (2, 16)]
ROUNDS = 7
NOTHING = Path("/dev/null")
# It times itself, so that starting Python does not count against it.
PEER = """
import sys, time, cgt_py
began = time.perf_counter()
form = cgt_py.Domineering(sys.argv[1]).canonical_form
form = form() if callable(form) else form
print(time.perf_counter() - began)
"""


def row(rows: int, columns: int, has_peer: bool) -> str:
    board = "|".join(["." * columns] * rows)
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(timed([BOUTON, "solve", "domineering", board, "--print", "value"], NOTHING)[0])
        if has_peer:
            theirs.append(float(timed(["python3", "-c", PEER, board], NOTHING)[1]))
    cells = [f"{rows} x {columns}", f"{statistics.median(ours):.3f}"]
    if has_peer:
        ratio = statistics.median(b / a for a, b in zip(ours, theirs, strict=True))
        cells += [f"{statistics.median(theirs):.2f}", f"{ratio:.0f}"]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    probe = subprocess.run(["python3", "-c", "import cgt_py"], capture_output=True, check=False)
    has_peer = probe.returncode == 0
    if has_peer:
        print("| Board | Bouton, s | cgt-tools, s | Times as fast |\n|---|--:|--:|--:|")
    else:
        print("python3 cannot import cgt_py, so Bouton runs alone.\n")
        print("| Board | Bouton, s |\n|---|--:|")
    for rows, columns in BOARDS:
        print(row(rows, columns, has_peer), flush=True)


if __name__ == "__main__":
    main()
