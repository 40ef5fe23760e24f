"""A rival: runs a rule file under CPython with functools.cache.

in_cpython.py FILE [NUMBER...] [-p NAME=VALUE...] --print grundy|score
"""

import argparse
import ast
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("numbers", type=int, nargs="*")
    parser.add_argument("-p", action="append", default=[])
    parser.add_argument("--print", choices=["grundy", "score"])
    options = parser.parse_args()
    text = options.file.read_text()
    for name, value in (pair.split("=") for pair in options.p):
        text = re.sub(f"(?m)^{name} = .*", f"{name} = {ast.literal_eval(value)}", text)
    names: dict[str, Any] = {"score": lambda points, to: (points, to)}
    exec(text, names)
    moves, sides = names.get("moves", print), (names.get("left", print), names.get("right", print))
    spreads = "start" not in names and len(options.numbers) > 1

    @cache
    def grundy(position: Any) -> int:
        seen = {grundy(to) for to in (moves(*position) if spreads else moves(position))}
        return next(value for value in range(len(seen) + 1) if value not in seen)

    @cache
    def score(position: Any, side: int) -> int:
        margins = (points - score(to, 1 - side) for points, to in sides[side](position))
        return int(max(margins, default=0))

    sys.setrecursionlimit(10_000)
    start = tuple(options.numbers) if spreads else names["start"](*options.numbers)
    print(grundy(start) if options.print == "grundy" else score(start, 0))


if __name__ == "__main__":
    main()
