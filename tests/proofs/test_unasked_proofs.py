"""The proofs that `guess`, `solve` and `judge` make without being asked."""

import json
from ast import literal_eval
from functools import reduce
from operator import xor

import pytest
from program import error, output, run

BASH = "examples/rules/bash.py"


def test_guess_withdraws_a_formula_that_fails_further_out():
    done = run("guess examples/rules/far_exception.py 0..40 -p FAR=4000000 --json")
    guess = json.loads(done.out)
    assert done.status == 1 and not guess["formula"]
    assert "At n = 4000000 " in guess["hints"][0]


def test_guess_is_silent_without_a_solver():
    done = run(f"guess {BASH} 0..40 -p M=1..30 --print status", env={"PATH": "/nonexistent"})
    assert (done.status, done.err) == (0, "") and done.out.startswith("checked on")


def test_prove_chooses_a_domain():
    assert "every `M >= 1`" in output(f"prove {BASH} --win 'n % (M + 1) != 0' --print claim")


def test_solve_names_the_move_and_the_proof():
    text = " ".join(output(f"solve {BASH} 10**30 -p M=10**12 --explain --line").split())
    assert f"Winning move: move to {10**30 - 10**30 % (10**12 + 1)} " in text
    assert "n % (M + 1) != 0" in text and "Play ends." in text


def test_the_search_alone_proves_nothing():
    command = f"solve {BASH} 10**30 -p M=10**12 --method search --max-time 1"
    assert "limit" in error(command, status=3)


@pytest.mark.parametrize(
    ("game", "layout", "tests"),
    [
        (BASH, "n M", f"{10**18} {10**9 - 1}  {10**18} {10**9}  7 6"),
        ("examples/rules/nim.py", "n heaps[n]", f"8{f' {10**12}' * 8}  9{' 40' * 9}  2 5 5"),
    ],
)
def test_judge(game, layout, tests):
    assert output(f"judge {game} --layout 'until eof: {layout} -> W L'", tests) == "L\nW\nL\n"


def test_a_long_list_gets_its_move():
    heaps = [3**k for k in range(30, 40)]
    move = output(["solve", "examples/rules/nim.py", *heaps, "--print", "move"])
    left = literal_eval(move.removeprefix("move to "))
    assert reduce(xor, left) == 0
    assert [new < old for new, old in zip(left, heaps, strict=True) if new != old] == [True]
