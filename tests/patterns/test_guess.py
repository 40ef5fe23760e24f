"""A guess has to hold far beyond the data, in Python and in C++."""

import json
import shlex
import subprocess

import pytest
from formulas import evaluate
from known_games import GAMES
from program import SANITIZED, output

LARGE = [10**18 - k for k in range(40)]
CLASSICS = {
    "Bash": (
        "bash 0..60 -p m=1..6",
        "grundy",
        "n % (m + 1)",
        [{"n": n, "m": m} for n in LARGE for m in (7, 10**9)],
    ),
    "Nim": (
        "examples/rules/nim.py [0..7]*1..3",
        "win",
        "xor(heaps) != 0",
        [{"heaps": (a, b, 9, c)} for a in LARGE for b in LARGE[:9] for c in (0, 5)],
    ),
    "misere Nim": (
        "examples/rules/misere_nim.py [1..6]*1..4",
        "win",
        "(xor(heaps) != 0) == (max(heaps) > 1)",
        [{"heaps": (1,) * n + rest} for n in range(1, 40) for rest in ((), (99,), (70, 70))],
    ),
    "Wythoff": (
        "examples/rules/wythoff.py 0..40 0..40",
        "win",
        "min(a, b) != (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2",
        [{"a": 165580140 + i, "b": 267914295 + j} for i in range(-9, 9) for j in range(-9, 9)],
    ),
    "a period": (
        "examples/rules/take_away.py 0..200 -p TAKE=2,5,7",
        "grundy",
        "int('0011021322031001122332'[n % 22])",
        [{"n": n} for n in LARGE],
    ),
    **{
        f"Marbles of length {length}": (
            f"examples/rules/marbles.py -p N={length} -p A=[1..6]*N -p B=[1..6]*N",
            "score",
            "sum(1 - b if i % 2 else a - 1 for i, (a, b) in "
            "enumerate(sorted(zip(A, B), key=sum, reverse=True)))",
            [
                {"N": size, "A": tuple(37 * i * s % 101 + 1 for i in range(size))}
                | {"B": tuple(53 * i * i * s % 97 + 1 for i in range(size))}
                for s in range(30)
            ],
        )
        for length, size in (("1..4", 11), ("3", 3))
    },
}


def in_cpp(value):
    return (
        "{" + ", ".join(map(in_cpp, value)) + "}" if isinstance(value, tuple) else json.dumps(value)
    )


def compiled_answers(function, cases, folder):
    heading = [line for line in function.splitlines() if line.endswith(") {") and line[0] != " "][
        -1
    ]
    name = heading.partition("(")[0].split()[-1]
    parameters = [part.split()[-1] for part in heading[:-3].partition("(")[2].split(", ")]
    calls = [
        f"std::cout << {name}({', '.join(in_cpp(case[p]) for p in parameters)}) << ' ';\n"
        for case in cases
    ]
    source = f"{function}#include <iostream>\nint main() {{\n{''.join(calls)}}}\n"
    compiler = ["c++", "-std=c++17", "-Wall", "-Werror", "-fsanitize=undefined", "-x", "c++", "-"]
    subprocess.run([*compiler, "-o", folder / "guess"], input=source, text=True, check=True)
    done = subprocess.run([folder / "guess"], capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return list(map(int, done.stdout.split()))


def hold(words, target, known, cases, folder):
    found = json.loads(output(["guess", *words, "--for", target, "--json"]))
    assert found["method"] or found["status"].startswith(f"checked on {found['positions']} pos")
    expected = [int(evaluate(known, case)) for case in cases]
    assert [int(evaluate(found["formula"], case)) for case in cases] == expected, found["formula"]
    step = 1 + len(cases) // 200
    assert compiled_answers(found["cpp"], cases[::step], folder) == expected[::step]


# The guesser is slow under the sanitizers, so they get only some of the games.
@pytest.mark.parametrize("name", ["Bash", "Marbles of length 3"] if SANITIZED else CLASSICS)
def test_classic(name, tmp_path):
    words, *rest = CLASSICS[name]
    hold(shlex.split(words), *rest, tmp_path)


@pytest.mark.parametrize("name", ["ruler", "differences"] if SANITIZED else GAMES)
def test_known_game(name, tmp_path):
    rules, words, *rest = GAMES[name]
    (tmp_path / "game.py").write_text(rules)
    hold([tmp_path / "game.py", *shlex.split(words)], *rest, tmp_path)


def test_a_string(tmp_path):
    path = tmp_path / "erase.py"
    path.write_text("def moves(s): return [s.replace('a', '', 1)] if 'a' in s else []")
    cases = [{"s": "ab" * n + "a" * k} for n in range(20) for k in range(3)]
    hold([path, "['ab']*1..6"], "win", "s.count('a') % 2", cases, tmp_path)


def test_a_list_of_edges(tmp_path):
    path = tmp_path / "cut.py"
    path.write_text(
        "E = [(1, 2)]\ndef start(): return frozenset(E)\n"
        "def moves(edges): return [edges - {edge} for edge in edges]"
    )
    cases = [{"E": tuple((k, k + 1) for k in range(1, n))} for n in range(3, 20)]
    hold([path, "-p", "E=trees(2..5)"], "win", "len(E) % 2", cases, tmp_path)
