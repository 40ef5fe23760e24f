"""`guess --solution` and `judge` with a formula: whole programs and whole inputs."""

import json
import random
import subprocess
import sys

import pytest
from formulas import evaluate
from program import error, output, run
from test_cpp import COMPOSED, cases_for, expected_of

ANOTHER_GAME = "examples/contests/cses2208.py"
BASH = "examples/rules/bash.py"
NO_TOOLS = {"PATH": "/nowhere", "CXX": ""}


def scored_by(folder, fields, formula, constants=""):
    """A game without moves, whose score is the formula."""
    rules = folder / "rules.py"
    rules.write_text(
        f"SCORING = True\n{constants}\ndef moves({fields}): return []\n"
        f"def result({fields}): return {formula}\n"
    )
    return rules


def answer_of(program, language, stdin, folder):
    source = folder / f"solution.{language}"
    source.write_text(program)
    command = [sys.executable, source]
    if language == "cpp":
        command = [folder / "solution"]
        subprocess.run(
            ["c++", "-std=c++17", "-Wall", "-Werror", source, "-o", *command], check=True
        )
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60).stdout


# The fields, their domains, the layout and the score.
PROBLEMS = {
    "columns and a sentinel": (
        "a, b",
        "-p n=1..2 [-2..2]*n [0..1]*n",
        "until 0: n / (a b)[n] -> 'Case \"{test}\": {-score} {abs(score) // 2} {score % 3}'",
        "sum(x * K - y for x, y in zip(a, b))",
    ),
    "words to the end, and a draw": (
        "int, s",
        "[['ab']*1..2]*1..2 ['a●']*1..2",
        "until eof: _ word(int)[_] word(s) -> 先手 '\\{test}??/' {outcome}",
        "sum(w.count('a') for w in int) - s.count('●')",
    ),
    "rows": ("g, tests", "[[0..2]*2]*1..2 0..1", "t: r g[r][2] tests", "g[-1][tests] * 10 ** 30"),
}


@pytest.mark.parametrize("language", ["cpp", "python"])
@pytest.mark.parametrize("name", PROBLEMS)
def test_a_program_passes_its_test(name, language, tmp_path):
    fields, domain, layout, formula = PROBLEMS[name]
    rules = scored_by(tmp_path, fields, formula, "K = 3")
    words = [rules, *domain.split(), "--layout", layout, "--score", formula]
    found = json.loads(output(["guess", *words, "--solution", language, "--json"]))
    assert found["program"] and found["test"]["positions"] > 50 and not found["notes"]


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_a_program_is_quick_at_a_contests_limits(language, tmp_path):
    formula = "sum(a.count(x) * x + (x + 1 in a) - sum(a[:i]) % max(a) for i, x in enumerate(a))"
    words = [scored_by(tmp_path, "a", formula), "[1..3]*1..2", "--layout", "n / a[n]"]
    done = run(["guess", *words, "--score", formula, "--solution", language], env=NO_TOOLS)
    assert done.status == 0 and "The program is NOT tested, since there is no" in done.err
    size, top = 100_000, 10**18
    stdin = f"{size}\n" + f"{top} " * size
    assert answer_of(done.out, language, stdin, tmp_path) == f"{size * size * top}\n"
    assert (
        run(["judge", words[0], *words[2:], "--score", formula], stdin).out
        == f"{size * size * top}\n"
    )


def test_a_guess_becomes_a_program(tmp_path):
    layout = "t: n M -> grundy"
    done = run(["guess", BASH, "0..30", "-p", "M=1..4", "--solution", "python", "--layout", layout])
    assert "The Grundy value is" in done.err and "The program was checked on 124" in done.err
    assert answer_of(done.out, "python", f"1 {10**18} 6", tmp_path) == f"{10**18 % 7}\n"


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_each_heap(language):
    words = [BASH, "0..5", "--layout", "t: n -> each W L", "--win", "n % (M + 1)"]
    assert "The program was checked" in run(["guess", *words, "--solution", language]).err
    assert run(["judge", *words[:1], *words[2:]], "1 9").out == "WWWLWWWLW\n"


def test_a_program_needs_no_domain():
    done = run(["guess", ANOTHER_GAME, "--solution", "cpp", "--win", "any(x % 2 for x in heaps)"])
    assert done.status == 0 and "The program was checked" in done.err and "int main()" in done.out


def test_a_wrong_program_is_not_shown():
    done = run(f"guess {ANOTHER_GAME} [0..3]*1..2 --solution python --win sum(heaps)%2")
    assert (done.status, done.out) == (1, "") and "Wrong answer at heaps = (1, 1)" in done.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--solution cpp", "the layout of the input is missing"),
        ("--solution cpp --layout 'n M'", "the layout reads M, but it has only one value"),
        ("--solution cpp --layout 'n -> plies'", "the layout prints 'plies'"),
        ("--solution cpp --layout 'n -> grundy' --win n", "needs a formula for the Grundy value"),
        ("--solution cpp --layout 'n -> a b c' --win n", "cannot tell from a loss"),
        ("--solution cpp --layout n -p M=1..3 --win n%M", "'M', which varies, but the layout"),
        ("--solution python --layout n --win n/2", "cannot be written as a program"),
        ("--solution cpp --layout n --cpp", "neither --cpp nor --print"),
        ("--win n", "only with --solution"),
    ],
)
def test_what_gives_no_solution(words, message):
    assert message in error(f"guess {BASH} 0..9 {words}")


def test_arithmetic_in_a_layout(tmp_path):
    judge = ["judge", scored_by(tmp_path, "n", "n"), "--layout"]
    line = "{-score} {abs(score)} {-abs(score) // 2} {score-1} {score % 4} {test+1} {score * 2}"
    assert (
        output([*judge, f"t: n -> '{line}'"], "2 -7 5") == "7 7 -4 -8 1 2 -14\n-5 5 -3 4 1 3 10\n"
    )
    assert output([*judge, "n -> -score"], "3") == "-3\n"
    assert "braces hold a field" in error([*judge, "n -> {score//0}"], "3")
    assert "arithmetic on outcome" in error([*judge, "n -> {-outcome}"], "3")


def test_judge_answers_another_game_at_its_limits():
    chance = random.Random(1)
    tests = [[1, 2], [2, 2], [2 * chance.randint(1, 5 * 10**8) for _ in range(100_000)]]
    tests += [[chance.randint(1, 10**9) for _ in range(2)] for _ in range(20_000)]
    stdin = f"{len(tests)}\n" + "".join(f"{len(a)}\n{' '.join(map(str, a))}\n" for a in tests)
    done = run(["judge", ANOTHER_GAME, "--win", "any(x % 2 for x in heaps)"], stdin)
    assert done.out.split() == ["first" if any(x % 2 for x in a) else "second" for a in tests]
    assert done.status == 0 and "agrees with the exact answers" in done.err
    done = run(["judge", ANOTHER_GAME, "--win", "sum(heaps) % 2 == 0"], stdin)
    assert (done.status, done.out) == (1, "") and "test 1: at n = 2, heaps = (1, 2)" in done.err


def test_judge_names_parameters_and_sums():
    done = run(
        ["judge", BASH, "--layout", "t: m n", "--grundy", "n % (M + 1)"], f"2 2 3 9 {10**30 + 1}"
    )
    assert (done.status, done.out) == (0, "second\nfirst\n")
    formula = "xor(x % (M + 1) for x in heaps)"
    done = run(
        ["judge", BASH, "--layout", "k n[k] -> grundy", "-p", "M=4", "--grundy", formula], "2 6 7"
    )
    assert (done.status, done.out) == (0, "3\n")


def test_judge_keeps_the_faults_of_a_formula():
    words = ["judge", ANOTHER_GAME, "--win", "any(x > max(heaps[1:]) for x in heaps)"]
    assert "test 2: --win:1:" in error(words, "2  2 1 2  1 4")


def test_judge_reads_a_long_word(tmp_path):
    words = [scored_by(tmp_path, "s", "len(s)"), "--layout", "word(s)", "--score", "len(s)"]
    done = run(["judge", *words], "ab" * 500_000)
    assert done.out == "1000000\n" and "the formula is NOT checked" in done.err


def flat(value):
    return " ".join(map(flat, value)) if isinstance(value, tuple) else str(value)


def test_the_machine_agrees_with_cpython_on_composed_formulas(tmp_path):
    rules = scored_by(tmp_path, "right", "right")
    layout = "tests: right n m k a[k] l b[l] r c g[r][c] word(w)[r] h E[h][2] word(s) word(t)"
    cases = [case for case in cases_for("ab01?")[::2] if case["s"] and case["t"]]
    for formula in COMPOSED:
        rows = [
            (
                int(right),
                n,
                m,
                len(a),
                a,
                len(b),
                b,
                len(g),
                len(g[0]),
                g,
                w,
                len(edges),
                edges,
                s,
                t,
            )
            for case in cases
            if isinstance(right := expected_of(formula, case), int)
            for n, m, a, b, g, edges, s, t, w in [case.values()]
        ]
        done = run(
            ["judge", rules, "--layout", layout, "--score", formula, "--no-native"],
            flat((len(rows), *rows)),
        )
        assert done.out.split() == [str(row[0]) for row in rows], (formula, done.err)


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_primes_to_a_quintillion(language, tmp_path):
    # Among them are strong pseudoprimes to many bases, and powers of primes.
    products = [(151, 751, 28351), (149491, 747451, 34233211), (999999929, 999999937)]
    products += [(999999937,) * 2, (10**18 + 9,), (211,) * 7, (1031, 1031, 1033), (2, 2**61 - 1)]
    formula = "sum(factors(n)) + is_prime(n)"
    words = [scored_by(tmp_path, "n", "0"), "--layout", "t: n", "--score", formula]
    numbers = [evaluate("*".join(map(str, primes)), {}) for primes in products]
    stdin = flat((len(numbers), *numbers))
    expected = "".join(f"{sum(primes) + (len(primes) == 1)}\n" for primes in products)
    program = run(["guess", *words, "0..1", "--solution", language], env=NO_TOOLS).out
    assert answer_of(program, language, stdin, tmp_path) == expected
