"""Find the largest boards that a minute solves, and time two long jobs."""

import argparse
import json
import subprocess

from timing import BOUTON, counts, timed

LADDERS = {
    "domineering": ["8x8", "9x9"],
    "clobber": [f"1x{2 * n}" for n in range(35, 100, 5)],
    "nogo": [f"1x{n}" for n in range(35, 60, 2)],
}
LONG_JOBS = {
    "The period of 0.454": "period 0.454 --max-memory 1G --print preperiod,period,computed",
    "Marbles by search, 30 colours": "solve marbles --method search --print score "
    f"-p a={counts(30, 1, ',')} -p b={counts(30, 2, ',')}",
}


def climb(game: str, seconds: int) -> None:
    for size in LADDERS[game]:
        options = ["--print", "outcome", "--stats", "--json", "--max-time", str(seconds)]
        try:
            run = timed([BOUTON, "solve", game, size, *options], weigh=True)
        except subprocess.CalledProcessError:
            print(f"| {game} {size} | unknown | | | |", flush=True)
            return
        answer = json.loads(run.output)
        work = f"{answer['stats']['expansions']:,} | {run.seconds:.1f} | {run.megabytes:.0f}"
        print(f"| {game} {size} | {answer['outcome']} | {work} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    seconds = parser.parse_args().seconds
    print("| Job | Answer | Nodes | Seconds | MB |\n|---|---|--:|--:|--:|")
    for game in LADDERS:
        climb(game, seconds)
    for name, command in LONG_JOBS.items():
        run = timed([BOUTON, *command.split()], weigh=True)
        answer = ", ".join(run.output.split())
        print(f"| {name} | {answer} | | {run.seconds:.1f} | {run.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
