"""Random programs must give the same moves in CPython, in bytecode and in native code.

BOUTON_SEEDS=first..last runs other seeds.
"""

import json
import os
import re
import warnings

import pytest
from program import run
from random_rules import is_wide, random_rules, rigid_rules

FIRST, LAST = map(int, os.environ.get("BOUTON_SEEDS", "1..60").split(".."))


def frozen(field):
    return {list: tuple, set: frozenset}.get(type(field), type(field))(field)


def moves_in_cpython(text, positions):
    names = {}
    with warnings.catch_warnings(action="ignore"):
        exec(text, names)
    return {
        (position, tuple(map(frozen, move)))
        for position in positions
        for move in names["moves"](*position)
    }


def moves_in_bouton(path, positions, tier, tuning=0):
    words = ["solve", path, f"split{tuple(positions)}", "--print", "outcome", "--explain", "--json"]
    result = run(
        [*words, "--stats", "--max-moves", "100000", tier], env={"BOUTON_TUNING": str(tuning)}
    )
    assert result.status == 0, result.err
    answer = json.loads(result.out)
    found = [re.search("turn (.*) into (.*), leaving", line) for line in answer["explanation"]]
    moves = {tuple(map(eval, match.groups())) for match in found if match}
    return moves, answer["stats"]


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_all_three_agree(seed, tmp_path):
    text, positions = random_rules(seed)
    path = tmp_path / "random.py"
    path.write_text(text)
    try:
        expected = moves_in_cpython(text, positions)
    except OverflowError:
        pytest.skip("CPython cannot take so large an index")
    assert moves_in_bouton(path, positions, "--no-native")[0] == expected
    moves, stats = moves_in_bouton(path, positions, "--native")
    assert moves == expected
    # Large numbers go to bytecode, and so does an exception on its way to a handler.
    usual = "(53|64|128) bits|random.py:1[3-4]:|a float where" + "|another type|None in" * is_wide(
        seed
    )
    # A position with such a number is outside the first schema, and so it starts in bytecode.
    if any(abs(x) >= 2**63 for _, (_, n, row, _) in expected for x in (n, *row)):
        return
    assert stats["bytecode-expansions"] == 0 or re.search(usual, stats["not-native"])


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_tuned_code_agrees(seed, tmp_path):
    text, positions = (rigid_rules if seed % 4 else random_rules)(seed)
    path = tmp_path / "random.py"
    path.write_text(text)
    try:
        expected = moves_in_cpython(text, positions)
    except OverflowError:
        pytest.skip("CPython cannot take so large an index")
    moves, stats = moves_in_bouton(path, positions, "--native", tuning=1 + (seed % 3 == 0))
    assert moves == expected
    assert "tuned-expansions" in stats or stats["bytecode-expansions"] > 0


@pytest.mark.parametrize(
    "body",
    [
        "s = {n + 2, n, n + 1}\n a = [s.pop(), s.add(n - 5) or s.pop(), s.pop()]",
        "s = {n, n + 9}\n for x in s:\n  s.discard(x); s.add(x + 20); a.append(x)",
        "s = {n, 9}\n i = iter(s)\n s.discard(9); s.add(8)\n a += i",
        "s = {n}\n i = (x for x in s)\n s.add(9)\n a += i",
        "s = {n}\n i = zip(s, 'ab')\n s.add(9)\n a += [x for x, _ in i]",
        "d = {n: 1}\n i = enumerate(d.values())\n d[9] = 2\n a += [x for _, x in i]",
        "d = {n: 1}\n v = d.keys()\n d[9] = 2\n a += v",
        "q = deque([n])\n i = iter(q)\n q.append(1)\n a += i",
        "q = deque([n])\n for x in q:\n  if x: q.append(0)",
        "i = (x for x in n)",
        "x = 'a'\n for k in range(3):\n  a.append(len(x or 'bc'))\n  x = None if k else 'd'",
        "x = float('inf')\n for k in (n, 5, 1):\n  x = min(x, k)\n  a.append(x)",
        "a = [n, 1]\n a.sort(key=lambda x: a.append(1) or x)",
        "a = [GLOBAL[n], len(GLOBAL)]",
        "a = sorted([n, None])",
        "a = [int((n, None) < (n, 1))]",
        "a = [int(min([(1, None), (2, 3)])[1] is None)]",
        "a = [int(x is None) for x in [None, -(2**63) + 3 - n]]",
        "a = kept(n)\n a.append(1)",
        "a = kept([n])",
        "a = [deep(n * 10**4)]",
        "a = [deep(-n)]",
        "def f(k):\n  nonlocal x\n  x = k\n  if k: f(k - 1)\n  a.append(x)\n f(n)\n x = 0",
        "def f(k, g):\n  return f(k - 1, lambda: k + g()) if k else g()\n a = [f(n, lambda: 1)]",
        "def f(k):\n  b = [k]\n  if k: a.append(f(k - 1)[0] + b[0])\n  return b\n f(n)",
        "a = [GLOBAL[n + 1] + (n + 1 in GLOBAL)]",
    ],
)
def test_the_tiers_agree_where_cpython_is_silent_or_raises(body):
    text = "from collections import defaultdict, deque\nGLOBAL = defaultdict(int, {0: 1})\n"
    text += "from functools import cache\n@cache\ndef kept(n): return [n]\n"
    text += "def deep(n): return n and deep(n - 1) + 1\n"
    text += f"def moves(n, a):\n if a: return\n a = []\n {body}\n yield n, (7, *a)\n"
    words = ["solve", "/dev/stdin", "(3, ())", "--print", "move"]
    assert run([*words, "--native"], text) == run([*words, "--no-native"], text)
