"""Known theorems are proved, with obligations that the solvers confirm again."""

import shlex
import subprocess

import pytest
from program import ROOT, output, run

THEOREMS = dict(
    line.split(" | ")
    for line in (ROOT / "benchmarks/proving/theorems.txt").read_text().splitlines()
)


@pytest.mark.parametrize("name", THEOREMS)
def test_theorem(name, tmp_path):
    done = run(["prove", *shlex.split(THEOREMS[name]), "--save-proof", tmp_path])
    assert done.status == 0, done.err
    files = [*tmp_path.glob("*.smt2"), *tmp_path.glob("*.mona")]
    assert files
    for file in files:
        is_smt = file.suffix == ".smt2"
        said = subprocess.check_output(["z3" if is_smt else "mona", file], text=True)
        assert said == "unsat\n" if is_smt else "Formula is unsatisfiable" in said


def test_the_winning_move_is_a_formula():
    proof = output("prove examples/rules/bash.py 0.. -p M=1.. --win 'n % (M + 1) != 0'")
    assert "move to `n - n % (M + 1)`" in proof


@pytest.mark.parametrize(
    ("words", "place"),
    [
        ("far_exception.py 0.. --win 'n % 4'", "n = 1000000000000"),
        ("take_away.py 0.. --win 'n > 10**15 or n % 7 not in (0, 2)'", "n = 1000000000000001"),
        ("bash.py 0.. -p M=1.. --win 'n % (M + 1) or M == 10**9 < n'", "M = 1000000000"),
        ("nim.py '[0..]*1..' --win 'xor(heaps) or max(heaps) == 10**12'", "1000000000000"),
    ],
)
def test_a_far_counterexample(words, place):
    done = run(f"prove examples/rules/{words} --print counterexample")
    assert done.status == 1 and place in done.out


def test_a_missing_solver_is_named():
    command = "prove examples/rules/bash.py 0.. --win 'n % (M + 1)' --no-native"
    done = run(f"{command} -p M=1..", env={"PATH": ""})
    assert done.status == 3 and "z3 is not installed" in done.err


def test_automata_need_no_other_program():
    command = "prove examples/rules/bash.py 0.. --win 'n % 4' --no-native --print verdict"
    assert run(command, env={"PATH": ""}).out == "proved\n"
