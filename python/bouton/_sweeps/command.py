"""The bouton-sweep command."""

import argparse
import contextlib
import os
import re
import sys

from .. import _core
from .._errors import Error, InputError
from .results import open_sweep
from .running import sweep

_EXAMPLES = """examples:
  bouton-sweep run 0.000..0.777 --ask period --up-to 1000000 --into octal.sqlite
  bouton-sweep run subtraction -p 's=subsets(1..12)' --ask period --into sets.sqlite
  bouton-sweep run domineering 'boards(4x4)' --ask temperature,value --into hot.sqlite
  bouton-sweep run nogo --positions boards.txt --ask class --into nogo.sqlite
  bouton-sweep export octal.sqlite octal.csv

The same command goes on where it stopped. With a larger budget it retries what was unknown.
"""


def _parameter(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, found {text!r}")
    return name.strip(), value


def _number(text: str) -> int:
    with contextlib.suppress(InputError):
        if isinstance(number := int(text) if text.isdecimal() else _core.read(text), int):
            return number
    raise argparse.ArgumentTypeError(f"expected a whole number, found {text!r}")


def _parser(verb: str | None, description: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=" ".join(filter(None, ["bouton-sweep", verb])),
        description=description,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )


def _run(words: list[str]) -> int:
    parser = _parser("run", "Ask one question of every member of a family of games or positions.")
    add = parser.add_argument
    add("game", metavar="GAME", help="a name, a code, a range of codes, or a rule file")
    add("position", metavar="POSITION", nargs="*", default=[], help="domains, or boards(RxC)")
    add("--ask", required=True, metavar="A,B", help="period, or fields of solve")
    add("--into", required=True, metavar="FILE", help="the SQLite file of the results")
    add("-p", dest="parameters", metavar="NAME=DOMAIN", type=_parameter, action="append")
    add("--positions", metavar="FILE", help="a position on each line")
    add("--where", metavar="EXPR", help="keep only the cases that pass")
    add("--first", choices=["left", "right"])
    add("--misere", action="store_true", help="who cannot move wins")
    add("--method", choices=["auto", "search"])
    add("--at", action="store_true", help="the position is a rule file's fields")
    add("--up-to", metavar="N", type=_number, help="give up on a period at this heap")
    add("--max-time", metavar="SECONDS", help="for each task; 10 by default")
    add("--max-memory", metavar="SIZE", help="for each task; 1G by default")
    add("--workers", metavar="N", type=_number, help="local processes; one a core by default")
    add("--scheduler", metavar="ADDRESS", help="use this Dask scheduler's workers")
    # A space keeps a word such as -3..3 from being taken for an option.
    spaced = [f" {word}" if re.match(r"-\d", word) else word for word in words]
    options = vars(parser.parse_intermixed_args(spaced))
    parameters = options.pop("parameters") or []
    if len(dict(parameters)) < len(parameters):
        raise InputError("a parameter is given twice.")
    results = sweep(
        options.pop("game"),
        *(word.lstrip() for word in options.pop("position")),
        parameters=dict(parameters),
        **{name: value for name, value in options.items() if value is not None},
    )
    print(results)
    for status, exit_status in (("error", 2), ("unknown", 3)):
        if results.counts[status]:
            row = next(row for row in results if row["status"] == status)
            at = ", ".join(
                str(row[name]) for name in results.columns[: results.columns.index("status")]
            )
            print(f"bouton-sweep: the first {status} is at {at!r}: {row['note']}", file=sys.stderr)
            return exit_status
    return 0


def _export(words: list[str]) -> int:
    parser = _parser("export", "Write the results of a sweep as CSV.")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("csv", metavar="CSV", nargs="?", help="standard output by default")
    options = parser.parse_args(words)
    results = open_sweep(options.file)
    results.to_csv(options.csv or sys.stdout)
    sys.stdout.flush()
    if not results.complete:
        print(f"bouton-sweep: the sweep is unfinished: {results}.", file=sys.stderr)
    return 0


def main() -> int:
    parser = _parser(None, "Run one question over a family of games, on one machine or many.")
    parser.add_argument("verb", choices=["run", "export"], help="each has its own --help")
    verb = parser.parse_args(sys.argv[1:2]).verb
    try:
        return (_run if verb == "run" else _export)(sys.argv[2:])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (Error, OSError, ModuleNotFoundError) as error:
        print(f"bouton-sweep: error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("bouton-sweep: interrupted. The same command goes on from here.", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
