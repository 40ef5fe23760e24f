"""The bouton-sweep command."""

import argparse
import contextlib
import dataclasses
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from .. import _core
from .._errors import Error, InputError, LimitError
from .._language import set_language, tr
from .._shared_solves.running import solve_on_cluster
from .results import open_sweep
from .running import sweep

_EXAMPLES = """examples:
  bouton-sweep run 0.000..0.777 --ask period --up-to 1000000 --into octal.sqlite
  bouton-sweep run subtraction -p 's=subsets(1..12)' --ask period --into sets.sqlite
  bouton-sweep run domineering 'boards(4x4)' --ask temperature,value --into hot.sqlite
  bouton-sweep run nogo --positions boards.txt --ask class --into nogo.sqlite
  bouton-sweep export octal.sqlite octal.csv
  bouton-sweep solve domineering 9x9 --workers 2 --checkpoint 9x9.sqlite

The same command goes on where it stopped. With a larger budget it retries what was unknown.
"""


def _parameter(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(tr("expected NAME=VALUE, found {}", repr(text)))
    try:
        return name.strip(), Path(value[1:]).read_text("utf-8-sig").strip() if value[
            :1
        ] == "@" else value
    except (OSError, UnicodeError) as error:
        raise argparse.ArgumentTypeError(tr("cannot read {}: {}", repr(value[1:]), error)) from None


def _number(text: str) -> int:
    with contextlib.suppress(InputError):
        if isinstance(number := int(text) if text.isdecimal() else _core.read(text), int):
            return number
    raise argparse.ArgumentTypeError(tr("expected a whole number, found {}", repr(text)))


def _parser(verb: str | None, description: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=" ".join(filter(None, ["bouton-sweep", verb])),
        description=description,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )


def _options(parser: argparse.ArgumentParser, words: list[str]) -> tuple[list[str], dict[str, Any]]:
    """The game and the position, and the other arguments, of a verb that uses a cluster."""
    add = parser.add_argument
    add(
        "-p",
        "--parameter",
        dest="parameters",
        metavar="NAME=VALUE",
        type=_parameter,
        action="append",
    )
    add("--first", choices=["left", "right"])
    add("--misere", action="store_true", help=tr("who cannot move wins"))
    add("--method", choices=["auto", "search"])
    add("--at", action="store_true", help=tr("the position is a rule file's fields"))
    add("--workers", metavar="N", type=_number, help=tr("local processes; one a core by default"))
    add("--scheduler", metavar="ADDRESS", help=tr("use this Dask scheduler's workers"))
    # A space keeps a word such as -3..3 from being taken for an option.
    spaced = [f" {word}" if re.match(r"-\d", word) else word for word in words]
    options = vars(parser.parse_intermixed_args(spaced))
    parameters = options["parameters"] or []
    options["parameters"] = dict(parameters)
    if len(options["parameters"]) < len(parameters):
        raise InputError(tr("a parameter is given twice."))
    first = [word.lstrip() for word in [options.pop("game"), *options.pop("position")]]
    return first, {name: value for name, value in options.items() if value is not None}


def _solve(words: list[str]) -> int:
    parser = _parser("solve", tr("Solve one position with many processes."))
    add = parser.add_argument
    add("game", metavar="GAME", help=tr("a name, a code, a sum, or a rule file"))
    add("position", metavar="POSITION", nargs="*", default=[])
    add("--print", dest="ask", metavar="FIELD", help=tr("only outcome, score or grundy"))
    add("--json", action="store_true", help=tr("print the answer and the work as one JSON object"))
    add(
        "--checkpoint", metavar="FILE", help=tr("keep all that is settled there, and go on from it")
    )
    add("--max-time", metavar="SECONDS", help=tr("for the whole solve"))
    add("--max-memory", metavar="SIZE", help=tr("for each worker; 2G by default"))
    first, options = _options(parser, words)
    as_json = options.pop("json")
    try:
        answer = solve_on_cluster(*first, **options)
    except LimitError as error:
        print(tr("bouton-sweep: unknown: {}", error), file=sys.stderr)
        return 3
    if as_json:
        work = dataclasses.asdict(answer)
        value = str(answer.value) if isinstance(answer.value, float) else answer.value
        work = {answer.field: value} | {
            key: work[key] for key in work if key not in ("field", "value")
        }
        print(json.dumps({key.replace("_", "-"): value for key, value in work.items()}, indent=2))
    elif "ask" in options:
        print(answer.value)
    else:
        print(tr("The {} for the player to move: {}.", answer.field, answer.value))
        print(
            tr(
                "It took {} s, and {} s of the workers.",
                f"{answer.seconds:.1f}",
                f"{answer.worker_seconds:.1f}",
            )
        )
    return 0


def _run(words: list[str]) -> int:
    parser = _parser(
        "run", tr("Ask one question of every member of a family of games or positions.")
    )
    add = parser.add_argument
    add("game", metavar="GAME", help=tr("a name, a code, a range of codes, or a rule file"))
    add("position", metavar="POSITION", nargs="*", default=[], help=tr("domains, or boards(RxC)"))
    add("--ask", required=True, metavar="A,B", help=tr("period, or fields of solve"))
    add("--into", required=True, metavar="FILE", help=tr("the SQLite file of the results"))
    add("--positions", metavar="FILE", help=tr("a position on each line"))
    add("--where", metavar="EXPR", help=tr("keep only the cases that pass"))
    add("--up-to", metavar="N", type=_number, help=tr("give up on a period at this heap"))
    add("--max-time", metavar="SECONDS", help=tr("for each task; 10 by default"))
    add("--max-memory", metavar="SIZE", help=tr("for each task; 1G by default"))
    first, options = _options(parser, words)
    results = sweep(*first, **options)
    print(results)
    for status, exit_status in (("error", 2), ("unknown", 3)):
        if results.counts[status]:
            row = next(row for row in results if row["status"] == status)
            at = ", ".join(
                str(row[name]) for name in results.columns[: results.columns.index("status")]
            )
            print(
                tr("bouton-sweep: the first {} is at {}: {}", status, repr(at), row["note"]),
                file=sys.stderr,
            )
            return exit_status
    return 0


def _export(words: list[str]) -> int:
    parser = _parser("export", tr("Write the results of a sweep as CSV."))
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("csv", metavar="CSV", nargs="?", help=tr("standard output by default"))
    options = parser.parse_args(words)
    results = open_sweep(options.file)
    results.to_csv(options.csv or sys.stdout)
    sys.stdout.flush()
    if not results.complete:
        print(tr("bouton-sweep: the sweep is unfinished: {}.", results), file=sys.stderr)
    return 0


def main() -> int:
    chooser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    chooser.add_argument("--lang", choices=["en", "zh"])
    chosen, words = chooser.parse_known_args()
    set_language(chosen.lang)
    verbs = {"run": _run, "export": _export, "solve": _solve}
    parser = _parser(None, tr("Run one question over a family of games, on one machine or many."))
    parser.add_argument("verb", choices=verbs, help=tr("each has its own --help"))
    verb = parser.parse_args(words[:1]).verb
    try:
        return verbs[verb](words[1:])
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (Error, OSError, ModuleNotFoundError) as error:
        print(tr("bouton-sweep: error: {}", error), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(tr("bouton-sweep: interrupted. The same command goes on from here."), file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
