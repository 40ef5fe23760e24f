"""Puts one question by every method that applies, and demands one answer."""

import json
import re
import shlex
from dataclasses import dataclass, field

from program import run

VECTORS = ["scalar", "baseline", "sse4", "avx2", "avx512"]


@dataclass
class Method:
    name: str
    options: str = ""
    env: dict = field(default_factory=dict)
    words: list | None = None  # another way to say the same game
    names_same_move: bool = True


DEFAULT = Method("two threads", "--threads 2")
ALONE = Method("one thread", "--threads 1")
SEARCH = Method("search", "--method search", names_same_move=False)
VALUE = Method("value")
BYTECODE = Method("bytecode", "--no-native")
NATIVE = Method("native", "--native")
KERNELS = [Method(name, "--threads 2", {"BOUTON_VECTORS": name}) for name in VECTORS]


def cramped(kibibytes):
    """The table of the search of sums gets next to nothing of this, and evicts all the time."""
    return [Method(f"cramped {n}", f"--threads {n} --max-memory {kibibytes}K") for n in (1, 2)]


@dataclass
class Question:
    words: list
    fields: list
    methods: list
    expected: dict = field(default_factory=dict)  # by an oracle in CPython
    rules: str = ""  # the file that the word RULES stands for


class Disagreement(AssertionError):
    pass


def by_value(value, question):
    """The fields that follow from a canonical form."""
    answer = {"class": run(["value", value, "--print", "class"]).out.strip()}
    wins = "NR" if "right" in question.words else "NL"
    answer["outcome"] = "win" if answer["class"] in wins else "loss"
    if "grundy" in question.fields:
        nimber = re.fullmatch(r"0|\*(\d*)", value)
        answer["grundy"] = "0" if value == "0" else (nimber[1] or "1") if nimber else value
    return answer


def answer_by(method, question, path, seconds):
    """The command, and its fields. A limit gives none."""
    fields = ["value"] if method is VALUE else question.fields
    fields = [name for name in fields if name != "move" or method.names_same_move]
    words = [path if word == "RULES" else word for word in method.words or question.words]
    words = ["solve", *words, *method.options.split(), "--print", ",".join(fields)]
    words = [*map(str, words), "--json", "--stats", "--max-time", str(seconds)]
    result = run(words, env=method.env)
    command = shlex.join(
        [*(f"{name}={value}" for name, value in method.env.items()), "bouton", *words]
    )
    if result.status == 3:
        return command, {}, {}
    if result.status != 0 or result.err:
        raise Disagreement(
            f"{command}\n{question.rules}\nexited with {result.status}: {result.err}"
        )
    answer = json.loads(result.out)
    found = {name: str(answer[name]) for name in fields}
    return (
        command,
        by_value(found["value"], question) if method is VALUE else found,
        answer["stats"],
    )


def hold(question, folder, tally, seconds=60):
    """Counts in `tally` how often each method answered, and how often it reached a limit."""
    path = folder / "rules.py"
    path.write_text(question.rules)
    known = {name: (str(value), "the oracle") for name, value in question.expected.items()}
    tally["oracle"] += bool(known)
    for method in question.methods:
        command, found, stats = answer_by(method, question, path, seconds)
        tally[method.name if found else f"{method.name}, at a limit"] += 1
        tally["native code ran"] += stats.get("tier") == "native"
        for name, value in found.items():
            earlier, witness = known.setdefault(name, (value, command))
            if earlier != value:
                raise Disagreement(
                    f"{name} is {earlier} by {witness}\nand {value} by {command}\n{question.rules}"
                )
