"""Fail if a file includes a header from a layer above or beside its own (docs/architecture.md),
or if two files define the same class.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROWS = [
    ["base"],
    ["platform"],
    ["text", "logic"],
    ["game"],
    ["values"],
    ["search", "heaps"],
    ["games", "rules"],
    ["api"],
    ["solve"],
    ["certificates"],
    ["play", "judge"],
    ["patterns"],
    ["proofs"],
    ["front"],
    ["server"],
    ["cli", "site"],
]
HEIGHT = {layer: height for height, row in enumerate(ROWS) for layer in row}
# Neither the door nor a front end knows any game theory.
FRONT_ENDS = {"front", "server", "cli", "site"}
SEEN_BY_API = {"api", "base", "text", "game"}
SEEN_BY_FRONT_ENDS = SEEN_BY_API | FRONT_ENDS | {"platform"}
SOURCES = Path(__file__).resolve().parent.parent / "src"


def layer_of(path: str) -> str:
    folder = path.removeprefix("bouton/").split("/")[0]
    return "api" if folder == "bouton.hpp" else folder


def may_include(user: str, used: str) -> bool:
    if user == "api":
        return used in SEEN_BY_API
    if user in FRONT_ENDS and used not in SEEN_BY_FRONT_ENDS:
        return False
    return used == user or HEIGHT[used] < HEIGHT[user]


def namesakes() -> list[str]:
    """Classes of one name share a destructor wherever it is not inlined, and no linker objects."""
    homes: dict[str, set[str]] = defaultdict(set)
    for file in sorted(SOURCES.rglob("*.[ch]pp")):
        spaces: list[str] = []
        for line in file.read_text().splitlines():
            if found := re.match(r"namespace ?([\w:]*) \{$", line):
                spaces.append(found[1])
            elif line.startswith("}  // namespace"):
                spaces.pop()
            elif (found := re.match(r"(?:struct|class) (\w+) [^;]*\{", line)) and all(spaces):
                homes["::".join([*spaces, found[1]])].add(str(file.relative_to(SOURCES)))
    return [
        f"{name} is defined in {sorted(files)}" for name, files in homes.items() if len(files) > 1
    ]


def main() -> int:
    faults = [
        f"{file} may not include {header}"
        for file in (path.relative_to(SOURCES) for path in sorted(SOURCES.rglob("*.[ch]pp")))
        for header in re.findall(r'^#include "(.+pp)"', (SOURCES / file).read_text(), re.MULTILINE)
        if not may_include(layer_of(file.as_posix()), layer_of(header))
    ]
    faults += [f"{file.name}: api/ holds only headers" for file in SOURCES.glob("bouton/api/*.cpp")]
    faults += namesakes()
    print("\n".join(faults) or "The layers are in order.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
