"""Run clang-tidy on the translation units of build/lint that hold the files which are named.

A file that the build does not compile is checked alone, unless it needs another system's headers.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/lint"
# A unit includes its source files.
TIDY = ["clang-tidy-19", "--quiet", "--checks=-bugprone-suspicious-include"]
OTHER_SYSTEMS = {"macos", "site", "web", "windows"}


def files_of(unit: Path) -> set[Path]:
    included = re.findall(r'^#include "(.+\.cpp)"', unit.read_text(), re.MULTILINE)
    return {unit, *map(Path, included)}


def passes(arguments: list[str]) -> bool:
    result = subprocess.run([*TIDY, *arguments], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    named = {Path(name).resolve() for name in sys.argv[1:]}
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    units = {entry["file"]: files_of(Path(entry["file"])) & named for entry in entries}
    # The largest start first, so that no core idles at the end.
    order = sorted(units, key=lambda unit: -sum(file.stat().st_size for file in units[unit]))
    jobs = [[f"-p={BUILD}", unit] for unit in order if units[unit]]
    others = sorted(
        file for file in named.difference(*units.values()) if file.parent.name not in OTHER_SYSTEMS
    )
    jobs += [[str(file), "--", "-std=c++20", f"-I{ROOT}/src"] for file in others]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return int(not all(list(pool.map(passes, jobs))))


if __name__ == "__main__":
    sys.exit(main())
