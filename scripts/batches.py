"""Group C++ files that can be read as one translation unit, so that their headers are read once.

As a program, it prints a CMake list with the number of each file's batch.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path

MOST_FILES = 16
# The names that a file declares at its left margin.
DECLARED = re.compile(
    r"^(?:class|struct|enum class|using) (\w+)(?!::)\b|^(?![/#}])\S.*? (\w+)(?:\(| =|\{)", re.M
)


def in_batches(files: list[Path], kind_of: Callable[[Path], object]) -> list[list[Path]]:
    """The files of a batch are of one kind, and seem to declare no name twice."""
    batches: list[tuple[object, list[Path], set[str]]] = []
    for file in files:
        text = file.read_text(encoding="utf-8")
        kind = file if "foreach_target.h" in text else kind_of(file)  # that one includes itself
        names = {first or second for first, second in DECLARED.findall(text)} - {"TEST", "TEST_P"}
        for its_kind, batch, taken in batches:
            if its_kind == kind and len(batch) < MOST_FILES and not taken & names:
                batch.append(file)
                taken.update(names)
                break
        else:
            batches.append((kind, [file], names))
    return [batch for _, batch, _ in batches]


def main() -> None:
    files = [Path(name) for name in sys.argv[1:]]
    batches = in_batches(files, lambda _: None)
    numbers = {file: i for i, batch in enumerate(batches) if len(batch) > 1 for file in batch}
    print(";".join(str(numbers.get(file, "alone")) for file in files), end="")


if __name__ == "__main__":
    main()
