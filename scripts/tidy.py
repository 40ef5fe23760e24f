"""Run clang-tidy on the files that are named, a few at a time as one translation unit.

clang-tidy spends most of a short file's time in the standard headers, and a batch reads those once.
The files of a batch that fails, be it only from a clash of names, are checked again one by one.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/lint"
BATCHES = BUILD / "batches"
MOST_FILES = 12
# The names that a file declares at its left margin.
DECLARED = re.compile(
    r"^(?:class|struct|enum class|using) (\w+)(?!::)\b|^(?![/#}])\S.*? (\w+)(?:\(| =|\{)", re.M
)


@dataclass
class Batch:
    flags: str
    files: list[Path]
    names: set[str]


def flags_of_files() -> dict[Path, str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    flags = {Path(entry["file"]): entry["command"].split(" -o ")[0] for entry in entries}
    of_tests = next(text for file, text in flags.items() if "bouton_tests" in str(file))
    return flags | dict.fromkeys(ROOT.glob("tests/**/*.cpp"), of_tests)


def in_batches(files: list[Path]) -> list[Batch]:
    known = flags_of_files()
    batches: list[Batch] = []
    for file in files:
        text = file.read_text()
        flags = "" if "foreach_target.h" in text else known.get(file, "")
        names = {first or second for first, second in DECLARED.findall(text)} - {"TEST", "TEST_P"}
        for batch in batches:
            is_near = batch.files[0].parent == file.parent or file.is_relative_to(ROOT / "tests")
            has_room = flags and batch.flags == flags and len(batch.files) < MOST_FILES
            if is_near and has_room and not batch.names & names:
                batch.files.append(file)
                batch.names |= names
                break
        else:
            batches.append(Batch(flags, [file], names))
    return sorted(batches, key=lambda batch: -len(batch.files))


def tidy(file: Path, database: Path) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy-19", "-p", str(database), "--quiet", f"--extra-arg=-I{ROOT}/src"]
    return subprocess.run([*command, str(file)], capture_output=True, text=True, check=False)


def check(number: int, batch: Batch) -> bool:
    if len(batch.files) > 1:
        unit = BATCHES / str(number) / "batch.cpp"
        unit.parent.mkdir(parents=True, exist_ok=True)
        unit.write_text("".join(f'#include "{file}"  // NOLINT\n' for file in batch.files))
        entry = {"directory": str(BUILD), "file": str(unit), "command": f"{batch.flags} -c {unit}"}
        (unit.parent / "compile_commands.json").write_text(json.dumps([entry]))
        if (result := tidy(unit, unit.parent)).returncode == 0:
            return True
        print(f"Checking a batch file by file, after {result.stdout.partition(chr(10))[0]}")
    failures = [result for file in batch.files if (result := tidy(file, BUILD)).returncode != 0]
    for failure in failures:
        print(failure.stdout or failure.stderr, flush=True)
    return not failures


def main() -> int:
    batches = in_batches([Path(name).resolve() for name in sys.argv[1:]])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return int(not all(list(pool.map(check, range(len(batches)), batches))))


if __name__ == "__main__":
    sys.exit(main())
