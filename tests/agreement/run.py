"""A long run of the agreement harness: python3 tests/agreement/run.py --minutes 20

Each kind of question gets an equal share of the time. It tests $BOUTON, or build/bouton.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))

from methods import Disagreement, hold  # noqa: E402
from questions import KINDS, question  # noqa: E402


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1000, help="the first of each kind")
    parser.add_argument("--max-time", type=float, default=5, help="seconds for each answer")
    parser.add_argument("--kinds", nargs="+", default=list(KINDS), choices=KINDS)
    options = parser.parse_args()
    spent, asked, tally, faults = dict.fromkeys(options.kinds, 0.0), Counter(), Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        while sum(spent.values()) < 60 * options.minutes:
            kind, began = min(spent, key=spent.get), time.monotonic()
            seed = options.seed + asked[kind]
            try:
                hold(question(kind, seed), Path(folder), tally, options.max_time)
            except Disagreement as fault:
                faults += 1
                print(f"--kinds {kind} --seed {seed}: {fault}\n", flush=True)
            asked[kind] += 1
            spent[kind] += time.monotonic() - began
    for name, count in [*asked.items(), ("", ""), *sorted(tally.items()), ("faults", faults)]:
        print(f"{name:28}{count:>8}")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
