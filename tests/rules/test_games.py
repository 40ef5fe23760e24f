"""Whole games, in every tier, against the oracle."""

import json
import re
import shlex

import pytest
from oracle import NAMES, Oracle
from program import ROOT, output

TIERS = {"bytecode": "--no-native", "quick": "--native", "tuned": "--native"}
EXAMPLES = sorted((ROOT / "examples/rules").glob("*.py"))
POSITIONS = {
    "bash": "split(23, 6)",
    "chomp": "(4, 4, 3)",
    "coins_in_a_row": "(0, 4)",
    "cop_and_robber": "(0, 4)",
    "domineering": "frozenset({(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2)})",
    "dots_and_boxes": "5",
    "doubling": "(20, 19)",
    "kayles": "split(7, 4)",
    "marbles": "7",
    "misere_nim": "(3, 1, 4)",
    "nim": "(3, 1, 4)",
    "node_kayles": "frozenset({0, 1, 2, 3, 4, 5, 6})",
    "take_away": "split(23, 5)",
    "tic_tac_toe": "'XO.......'",
    "toads_and_frogs": "'TT..FF'",
    "wythoff": "(12, 15)",
}


@pytest.fixture(params=TIERS)
def tier(request, monkeypatch):
    monkeypatch.setenv("BOUTON_TUNING", "1" if request.param == "tuned" else "0")
    return TIERS[request.param]


def check(path, position, tier):
    """Holds every field that the game has against the oracle, and returns the statistics."""
    text = path.read_text()
    code = re.sub("#.*", "", text)
    oracle, root = Oracle(text), eval(position, dict(NAMES))
    for side, first in enumerate(["left", "right"]):
        if re.search(r"score\(|again\(|SCORING", code):
            expected = {"score": oracle.score(root, side)}
        else:
            expected = dict(zip(["outcome", "plies"], oracle.finish(root, side), strict=True))
            if "def moves" in code and not re.search("MISERE|WIN|LOSS|DRAW", code):
                expected["grundy"] = oracle.grundy(root)
        words = ["solve", path, "--at", position, "--first", first, "--print", ",".join(expected)]
        answer = json.loads(output([*words, tier, "--json", "--stats"]))
        assert [str(answer[name]) for name in expected] == list(map(str, expected.values()))
    return answer["stats"]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_example(path, tier):
    stats = check(path, POSITIONS[path.stem], tier)
    assert stats["bytecode-expansions" if tier == "--native" else "native-expansions"] == 0


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_command_in_an_example_works(path):
    assert output(shlex.split(re.search("#   bouton (.*)", path.read_text())[1]))


# Each leaves its first box, changes its type, or takes a path of its own through the native code.
AWKWARD = {
    "grows": ("def moves(a, b):\n if a < 60: yield a + 1, b + 3; yield a + 2, b - 1", "(0, 0)"),
    "negative": ("def moves(n):\n if n > -300: yield from range(n - 20, n)", "5"),
    "past 64 bits": ("def moves(p):\n if p < 2**70: yield p * 2; yield p * 3", "1"),
    "all 64 bits": (
        "def moves(a, b):\n if a % 256: yield a - 1, b * 77777 % 2**32; yield a - 1 ^ 2**31, b",
        "(2147483660, 4000000001)",
    ),
    "too many bits": (
        "def moves(t):\n for i in range(3):\n  if t[i] % 8: yield t[:i] + (t[i] - 1,) + t[i + 1:]",
        f"{(10**12 + 5,) * 3}",
    ),
    "None first": (
        "def moves(n, last):\n for k in (1, 2, 3):\n  if k <= n and k != last: yield n - k, k",
        "(90, None)",
    ),
    "None often": (
        "def moves(n, x):\n if n: yield n - 1, None; yield n // 2, x or n % 3",
        "(99, 1)",
    ),
    "changes type": (
        "def moves(p):\n if p == 0: yield 'a' * 70\n elif p: yield p[1:]; yield p[3:]",
        "split(0)",
    ),
    "True is not 1": (
        "def moves(n, f):\n if n: yield n - 1, n % 3 == 0\n if n > 1 and f is True: yield n - 2, 5",
        "(90, 7)",
    ),
    "ragged": (
        "def moves(rows):\n for i, row in enumerate(rows):\n  for k in range(len(row)):\n"
        "   yield [*rows[:i], *filter(None, (row[:k], row[k + 2:])), *rows[i + 1:]]",
        "((1, 2, 3, 4, 5), (6, 7, 8))",
    ),
    "empty first": (
        "def moves(used):\n for x in range(-2, 70, 9):\n  if x not in used: yield used | {x}",
        "frozenset()",
    ),
    "sets of sets": (
        "def moves(s):\n for a in s: yield s - {a}; yield {b for b in s if not a & b}",
        "frozenset({frozenset({1, 2}), frozenset({2, 3}), frozenset({4}), frozenset({3, 4})})",
    ),
    "Chinese": (
        "def moves(s):\n for i in range(len(s)):\n  if s[i] != '空':"
        " yield s[:i] + '空' + s[i + 2:]",
        "'黑白黑a白黑白黑'",
    ),
    "mixed record": (
        "def moves(p):\n s, (n, on) = p\n if n: yield s + 'ab'[on], (n - 1, not on);"
        " yield s, (0, on)",
        "('', (40, True))",
    ),
    "no fields": ("def moves():\n yield LOSS\n yield DRAW", "()"),
    "runs": (
        "def moves(a, b):\n for k in range(a // 2, 0, -1): yield a - 2 * k, b + k\n"
        " yield from ((a, x) for x in range(b % 3, b, 3))",
        "(40, 30)",
    ),
    "runs of sums": (
        "def moves(n):\n for a in range(1, (n + 1) // 2): yield split(a, n - a)",
        "20",
    ),
    "recursion": (
        "def ones(n): return n and ones(n // 2) + n % 2\ndef moves(n):\n if n: yield n - ones(n)",
        "200",
    ),
    "a memo": (
        "known = {}\ndef moves(n):\n if n not in known: known[n] = [*range(n // 2, n)]\n"
        " return known[n]",
        "70",
    ),
    "a generator read twice": (
        "def moves(n):\n smaller = iter(range(n))\n next(smaller, 0)\n yield from smaller",
        "12",
    ),
    "a list that changes its length": (
        "def moves(t):\n for i in range(3):\n  if t[i]:\n   a = b = list(t)\n   a[i] -= 1\n"
        "   if sum(a) == 4: b.append(0)\n   yield a[-3:]; yield a[::-1][:3]",
        "(2, 3, 4)",
    ),
    "a grid": (
        "def moves(g):\n for r in range(2):\n  for c, x in enumerate(g[r]):\n   if x == '.':\n"
        "    rows = list(g)\n    rows[r] = g[r][:c] + 'xo'[g[1 - r][c] == 'x'] + g[r][c + 1:]\n"
        "    yield WIN if rows[r] == 'xox' else rows",
        "('...', '...')",
    ),
    "rows that outlive a round": (
        "def moves(t):\n kept, last = [], t\n for i in range(len(t)):\n  last = last[1:] + (0,)\n"
        "  kept.append(last[: len(t) - 1 - i] * 1)\n  waste = [9] * 5000\n yield from kept",
        "(1, 2, 3, 4, 5, 6, 7)",
    ),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_positions(name, tier, tmp_path):
    text, position = AWKWARD[name]
    (tmp_path / "game.py").write_text(text)
    check(tmp_path / "game.py", position, tier)
