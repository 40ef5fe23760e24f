"""Run clang-tidy on the files that are named, a few at a time as one translation unit.

clang-tidy spends most of a short file's time in the standard headers, and a batch reads those once.
The files of a batch that fails, be it only from a clash of names, are checked again one by one.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from batches import in_batches

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/lint"
BATCHES = BUILD / "batches"


def flags_of_files() -> dict[Path, str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    flags = {Path(entry["file"]): entry["command"].split(" -o ")[0] for entry in entries}
    of_tests = next(text for file, text in flags.items() if "bouton_tests" in str(file))
    return flags | dict.fromkeys(ROOT.glob("tests/**/*.cpp"), of_tests)


def tidy(file: Path, database: Path) -> subprocess.CompletedProcess[str]:
    command = ["clang-tidy-19", "-p", str(database), "--quiet", f"--extra-arg=-I{ROOT}/src"]
    return subprocess.run([*command, str(file)], capture_output=True, text=True, check=False)


def check(number: int, batch: list[Path], flags: str) -> bool:
    if len(batch) > 1:
        unit = BATCHES / str(number) / "batch.cpp"
        unit.parent.mkdir(parents=True, exist_ok=True)
        unit.write_text("".join(f'#include "{file}"  // NOLINT\n' for file in batch))
        entry = {"directory": str(BUILD), "file": str(unit), "command": f"{flags} -c {unit}"}
        (unit.parent / "compile_commands.json").write_text(json.dumps([entry]))
        if (result := tidy(unit, unit.parent)).returncode == 0:
            return True
        print(f"Checking a batch file by file, after {result.stdout.partition(chr(10))[0]}")
    failures = [result for file in batch if (result := tidy(file, BUILD)).returncode != 0]
    for failure in failures:
        print(failure.stdout or failure.stderr, flush=True)
    return not failures


def main() -> int:
    flags = flags_of_files()

    def kind_of(file: Path) -> object:
        return flags.get(file, file), file.is_relative_to(ROOT / "tests") or file.parent

    batches = in_batches([Path(name).resolve() for name in sys.argv[1:]], kind_of)
    batches.sort(key=len, reverse=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        work = [
            pool.submit(check, i, batch, flags.get(batch[0], "")) for i, batch in enumerate(batches)
        ]
    return int(not all(one.result() for one in work))


if __name__ == "__main__":
    sys.exit(main())
