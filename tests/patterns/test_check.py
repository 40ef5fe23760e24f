import json
import shlex
import sys

import pytest
from program import PROGRAM, error, output, run

NIM = """
import sys
from functools import reduce
everything = []
for _ in range(int(input())):
    input()
    heaps = list(map(int, input().split()))
    {fault}
    print("Yes" if reduce(int.__xor__, heaps) else "No")
"""


def verdict(command):
    result = run([*(shlex.split(command) if isinstance(command, str) else command), "--json"])
    found = json.loads(result.out)
    assert result.status == (1 if found["counterexample"] else 0)
    return found


def stress(fault, folder, *options):
    (folder / "my solution.py").write_text(NIM.format(fault=fault))
    command = shlex.join([sys.executable, "-S", str(folder / "my solution.py")])
    words = ["examples/rules/nim.py", "[1..6]*1..3", "--program", command, *options]
    return verdict(["check", *words, "--save", folder / "input.txt"])["counterexample"]


def test_a_true_formula_is_checked_on_every_case():
    found = verdict("check bash 0..99 -p m=1..5 --method search --grundy 'n % (m + 1)'")
    assert found["positions"] == 500


def test_the_counterexample_is_the_smallest():
    found = verdict("check examples/rules/nim.py [1..7]*1..3 --win 'len(set(heaps)) != 1'")
    assert found["counterexample"]["position"] == "heaps = (1,)"
    assert found["counterexample"]["line"]["complete"]


def test_a_sampled_counterexample_is_shrunk():
    found = verdict("check nim [0..999]*1..9 --grundy 'xor(heaps) + (max(heaps) > 99)'")
    assert (found["seed"], found["counterexample"]["position"]) == (1, "heaps = (100,)")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("5..1 --win True", "a range that rises"),
        ("0..5 --where False --win True", "empty"),
        ("0..5 --win 'q > 1'", "'q' is not defined"),
        ("0..5 --win 'n >'", "--win:1:"),
        ("0..5", "--program"),
        ("0..5 --program ./no-such-program --layout hdu1846", "no-such-program"),
    ],
)
def test_bad_input(words, message):
    assert message in error(f"check bash -p m=2 {words}")


def test_a_right_program_passes(tmp_path):
    assert stress("pass", tmp_path) is None
    assert not (tmp_path / "input.txt").exists()


@pytest.mark.parametrize(
    ("fault", "kind", "saved"),
    [
        ("heaps = heaps[:2]", "wrong-answer", "1 3 1 1 1"),
        ("assert max(heaps) < 4", "crash", "1 1 4"),
        ("while len(heaps) > 1: pass", "time-out", "1 2 1 1"),
        ("heaps = everything = everything + heaps", "wrong-answer", None),
    ],
)
def test_a_failure_is_named_shrunk_and_saved(fault, kind, saved, tmp_path):
    limit = "1" if kind == "time-out" else "30"
    assert stress(fault, tmp_path, "--time-limit", limit)["kind"] == kind
    words = (tmp_path / "input.txt").read_text().split()
    assert words == saved.split() if saved else words[0] == "2"


@pytest.mark.parametrize(
    "layout",
    [
        "n / heaps[n] -> first second",
        "t: n / heaps[n] -> grundy",
        "until 0: n heaps[n] -> Alice Bob",
        'until eof: n / heaps[n] -> "Case {test}: {outcome}"',
    ],
)
def test_what_a_layout_writes_it_reads(layout, tmp_path):
    command = shlex.join([PROGRAM, "judge", "nim", "--layout", layout])
    words = ["examples/rules/nim.py", "[0..3]*1..2", "--layout", layout, "--program", command]
    assert verdict(["check", *words, "--save", tmp_path / "input.txt"])["positions"] == 20


@pytest.mark.parametrize(
    ("game", "layout", "given", "expected"),
    [
        ("bash", "until 0 0: n M -> Yes No", "4 3\n5 3\n0 0\n9 9", "No\nYes\n"),
        ("wythoff", "until eof: a b -> 1 0", "2 1\n8 4\n4 7\n", "0\n1\n0\n"),
        ("nim", 't: n / heaps[n] -> "#{test}: {grundy}"', "2 2 1 2 1 5", "#1: 3\n#2: 5\n"),
        ("marbles", "n / (A B)[n] -> score", "3  4 1  2 2  1 4", "1\n"),
        ("toads_and_frogs", "t: word(strip) -> Toads Frogs", "2 T.F T..F", "Toads\nFrogs\n"),
    ],
)
def test_judge_reads_a_layout(game, layout, given, expected):
    assert output(["judge", f"examples/rules/{game}.py", "--layout", layout], given) == expected


def test_a_faulty_layout_is_named_with_its_column():
    assert "column 14" in error("judge nim --layout 't: n / heaps[k] -> Yes No'")
