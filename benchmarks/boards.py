"""Time the famous board games, plain and with hints, and print a Markdown table."""

import argparse
import json
import subprocess

from timing import BOUTON, ROOT, figure, timed

GAMES = [
    ("connect_four", "WIDTH=6 HEIGHT=5", "outcome"),
    ("connect_four", "WIDTH=7 HEIGHT=5", "outcome"),
    ("connect_four", "WIDTH=6 HEIGHT=6", "outcome"),
    ("hex", "SIZE=5", "outcome"),
    ("mnk", "ROWS=5 COLS=5", "outcome"),
    ("breakthrough", "ROWS=5 COLS=5", "outcome"),
    ("othello", "ROWS=4 COLS=8", "score"),
    ("dots_and_boxes", "ROWS=3 COLS=3", "score"),
    ("kalah", "PITS=6 SEEDS=3", "score"),
]


def run(name: str, settings: str, field: str, seconds: int) -> tuple[str, str]:
    """The answer, and the cells for its nodes, seconds and MB."""
    command = [BOUTON, "solve", str(ROOT / "examples/boards" / name), "--print", field]
    command += [word for one in settings.split() for word in ("-p", one)]
    try:
        done = timed([*command, "--stats", "--json", "--max-time", str(seconds)], weigh=True)
    except subprocess.CalledProcessError:
        return "unknown", " | | "
    answer = json.loads(done.output)
    millions = answer["stats"]["expansions"] / 1e6
    return str(
        answer[field]
    ), f"{figure(millions)} | {figure(done.seconds)} | {done.megabytes:,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--match", default="", help="only games whose name contains this")
    options = parser.parse_args()
    print(
        "| Game | Size | Answer | Million nodes | Seconds | MB | With hints: nodes | Seconds | MB |"
    )
    print("|---|---|---|--:|--:|--:|--:|--:|--:|")
    for game, settings, field in GAMES:
        if options.match in game:
            plain, hinted = (
                run(f"{game}{kind}.py", settings, field, options.seconds) for kind in ("", "_hints")
            )
            answer = " or ".join(sorted({plain[0], hinted[0]}))
            print(f"| {game} | `{settings}` | {answer} | {plain[1]} | {hinted[1]} |", flush=True)


if __name__ == "__main__":
    main()
