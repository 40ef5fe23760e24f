"""Time the engine in WebAssembly, under Node.js, beside the native program on one thread.

It takes what `scripts/build-site tests` builds. Each time is the median of three runs.
"""

import json
from statistics import median

from timing import BOUTON, ROOT, counts, figure, timed

ENGINE = ROOT / "build/wasm/bouton"
MARBLES = f"-p A={counts(22, 1, ',')} -p B={counts(22, 2, ',')}"
WORK = {
    "Marbles from its rules, 22 colours": f"examples/rules/marbles.py {MARBLES} --print score",
    "Chomp from its rules, 10x11": "examples/rules/chomp.py 10 11 --print grundy",
    "Wythoff from its rules, 499 499": "examples/rules/wythoff.py 499 499 --print grundy",
    "Connect Four from its rules, 5x5": "examples/boards/connect_four.py -p WIDTH=5 -p HEIGHT=5",
    "The built-in Domineering, 8x8": "domineering 8x8 --print outcome",
    "The built-in octal game 0.6, 100000": "0.6 100000 --print grundy",
}


def seconds(program: str, words: str, runs: int = 3) -> float:
    """As the engine counts them, so with compiling the rules and without starting Node.js."""
    command = [program, "solve", *words.split(), "--threads=1", "--json", "--stats"]
    command += ["--method=search"] if ".py" in words else []
    answers = [json.loads(timed(command).output) for _ in range(runs)]
    return float(median(answer["stats"]["milliseconds"] for answer in answers)) / 1000


def main() -> None:
    if not ENGINE.exists():
        print("The engine in WebAssembly is not built, so it is not timed.")
        return
    print("| Work | Native | WebAssembly | Ratio | WebAssembly, bytecode |\n|---|--:|--:|--:|--:|")
    for name, words in WORK.items():
        native, web = seconds(BOUTON, words), seconds(str(ENGINE), words)
        plain = figure(seconds(str(ENGINE), f"{words} --no-native", 1)) if ".py" in words else ""
        row = [name, figure(native), figure(web), figure(web / native), plain]
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
