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
from pathlib import Path

from batches import in_batches

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/lint"
BATCHES = BUILD / "batches"


def flags_of_files() -> dict[Path, str]:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    flags = {Path(entry["file"]): entry["command"].split(" -o ")[0] for entry in entries}
    for unit in [file for file in flags if file.parent.name == "Unity"]:
        members = re.findall(r'^#include "(.+)"', unit.read_text(), re.MULTILINE)
        flags |= dict.fromkeys(map(Path, members), flags[unit])
    return flags


def tidy(file: Path, flags: str, folder: Path) -> subprocess.CompletedProcess[str]:
    entry = {"directory": str(BUILD), "file": str(file), "command": f"{flags} -c {file}"}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))
    command = ["clang-tidy-19", "-p", str(folder), "--quiet", f"--extra-arg=-I{ROOT}/src"]
    return subprocess.run([*command, str(file)], capture_output=True, text=True, check=False)


def check(number: int, batch: list[Path], flags: str) -> bool:
    folder = BATCHES / str(number)
    folder.mkdir(parents=True, exist_ok=True)
    if len(batch) > 1:
        unit = folder / "batch.cpp"
        unit.write_text("".join(f'#include "{file}"  // NOLINT\n' for file in batch))
        if (result := tidy(unit, flags, folder)).returncode == 0:
            return True
        print(f"Checking a batch file by file, after {result.stdout.partition(chr(10))[0]}")
    failures = [result for file in batch if (result := tidy(file, flags, folder)).returncode != 0]
    for failure in failures:
        print(failure.stdout or failure.stderr, flush=True)
    return not failures


def main() -> int:
    flags = flags_of_files()

    batches = in_batches([Path(name).resolve() for name in sys.argv[1:]], flags.get)
    batches.sort(key=len, reverse=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        work = [
            pool.submit(check, i, batch, flags.get(batch[0], "c++ -std=c++20"))
            for i, batch in enumerate(batches)
        ]
    return int(not all(one.result() for one in work))


if __name__ == "__main__":
    sys.exit(main())
