"""Fail if a file includes a header from a layer above or beside its own (docs/architecture.md)."""

import re
import sys
from pathlib import Path

ROWS = [
    ["core"],
    ["values"],
    ["search", "heaps"],
    ["games", "rules"],
    ["formats"],
    ["patterns"],
    ["api"],
    ["front"],
    ["server"],
    ["cli"],
]
HEIGHT = {layer: height for height, row in enumerate(ROWS) for layer in row}
SOURCES = Path(__file__).resolve().parent.parent / "src"


def layer_of(path: str) -> str:
    folder = path.removeprefix("bouton/").split("/")[0]
    return "api" if folder == "bouton.hpp" else folder


def may_include(user: str, used: str) -> bool:
    if HEIGHT[user] > HEIGHT["api"]:  # a front end knows no game theory
        return used in (user, "api", "core") or HEIGHT["api"] < HEIGHT[used] < HEIGHT[user]
    return used == user or HEIGHT[used] < HEIGHT[user]


def main() -> int:
    faults = [
        f"{file} may not include {header}"
        for file in (path.relative_to(SOURCES) for path in sorted(SOURCES.rglob("*.[ch]pp")))
        for header in re.findall(r'^#include "(.+)"', (SOURCES / file).read_text(), re.MULTILINE)
        if not may_include(layer_of(file.as_posix()), layer_of(header))
    ]
    print("\n".join(faults) or "The layers are in order.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
