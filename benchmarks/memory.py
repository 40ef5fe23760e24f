"""Measure the peak resident memory of some searches, and print a Markdown table."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from compare import BOUTON, counts

# A chain of n positions: a counter with noise around it, so that no array can hold them.
SCATTERED = """\
def start(n):
    return 2**32 - 2**24 + n, 2**32 - 1
def moves(a, b):
    if a % 2**24:
        yield b % 255 * 2**24 + a % 2**24 - 1, (b * 69069 + 1) % 2**32
"""
HEAP = "def moves(n):\n    yield from range(max(n - 3, 0), n)\n"


def measure(words: list[str]) -> tuple[float, int, float]:
    """The bytes charged for each position, the resident peak in bytes, and the seconds."""
    began = time.perf_counter()
    command = [BOUTON, "solve", *words, "--json", "--stats"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        stats = json.loads(process.stdout.read())["stats"]
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * 1024
    positions = stats["stored-positions"] or stats["expansions"]
    return stats["peak-bytes"] / positions, peak, time.perf_counter() - began


def report(name: str, words: list[str]) -> None:
    each, peak, seconds = measure(words)
    print(f"| {name} | {each:.1f} | {peak / 1e6:.0f} | {seconds:.2f} |", flush=True)


def main() -> None:
    print("| Search | Bytes a position | Resident, MB | Seconds |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        rules = Path(scratch) / "rules.py"
        for name, text in [("scattered over 64 bits", SCATTERED), ("one heap", HEAP)]:
            rules.write_text(text)
            words = [str(rules), "--print", "grundy", "--native"]
            measure([*words, "999"])  # so that the compiler's memory is not counted
            for power in (6, 7):
                report(f"Rule file: 1e{power} positions, {name}", [*words, str(10**power)])
    a, b = (counts(30, seed).replace(" ", ",") for seed in (1, 2))
    words = ["marbles", "-p", f"a={a}", "-p", f"b={b}", "--method", "search", "--print", "score"]
    report("Marbles by search, 30 colours", words)


if __name__ == "__main__":
    main()
