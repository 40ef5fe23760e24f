"""Tuned code packs a changed copy of a board from the changes alone, and holds a set as a mask.

It must miss no change to either. BOUTON_SEEDS=first..last runs other seeds.
"""

import random
import re

import pytest
from test_random_programs import FIRST, LAST, moves_in_bouton, moves_in_cpython

PARTS = {
    "INDEX": ["i", "i", "0", "-1", "(i + n) % SIZE", "i - SIZE", "n % SIZE", "SIZE - 1 - i"],
    "CELL": ["0", "1", "-1", "2", "n % 3", "row[INDEX]", "-row[INDEX]", "a[INDEX]", "9"],
    "TEST": ["row[INDEX] > 0", "i % 2", "n > i", "a[INDEX] == CELL", "word[INDEX] == 'a'"],
    "COPY": [
        *["list(row)", "[*row]", "[-x for x in row]", "[1 - x for x in row]", "list(row[::-1])"],
        *["[x if x > 0 else 0 for x in row]", "[x % 2 for x in reversed(row)]", "[0] * SIZE"],
        "[x for x in row if x > -5]",
    ],
    "CHANGE": [
        *["a[INDEX] = CELL"] * 4,
        *["b[INDEX] = CELL", "a[INDEX] -= 1", "a.reverse()", "a.sort()", "b = a", "a = COPY"],
        *["b = a[:]", "a, b = b, a", "poke(a, INDEX)", "[a, b][i % 2][INDEX] = CELL"],
        *["a.append(a.pop(0))", "t = tuple(a)"],
    ],
    "ROW": [
        *[
            "a",
            "tuple(a)",
            "b",
            "t",
            "row[:i] + (CELL,) + row[i + 1 :]",
            "a[:i] + [0] + a[i + 1 :]",
        ],
        *["row[:i] + (CELL, CELL) + row[i + 2 :]", "row[: i + 1] + row[n % SIZE :]", "min(t, row)"],
    ],
    "WORD": ["word", "word[:i] + 'b' + word[i + 1 :]", "word[:i] + word[INDEX] + word[i + 1 :]"],
    "MOVE": ["yield 0, n, ROW, WORD"],
    "LINE": [
        *["CHANGE", "CHANGE", "MOVE", "MOVE", "if TEST: CHANGE", "if TEST: CHANGE; MOVE"],
        *["if TEST: CHANGE\n        else: MOVE", "for _ in range(n % 3): MOVE; CHANGE"],
        "j = 0\n        while j < SIZE and row[j] >= 0: j += 1; CHANGE",
    ],
}

RULES = """
def poke(cells, at):
    cells[at] = 1
def moves(depth, n, row, word):
    if depth == 0:
        return
    for i in range(ROUNDS):
        a, b, t = COPY, COPY, row
        LINE
        LINE
        LINE
        LINE
        MOVE
"""

SET_PARTS = {
    "CELL": ["x", "x", "near(x, 1)", "near(x, n)", "near(x, -1)", "near(CORNER, n)", "CORNER"],
    "TEST": [
        *["CELL in SOME", "CELL not in SOME", "SOME", "len(SOME) > n"],
        *(f"SOME {op} SOME" for op in ["==", "<", "<=", ">", ">="]),
    ],
    "SOME": [
        *["mine", "theirs", "a", "b", "a", "EDGE", "{CELL}", "{CELL, CELL}", "GROUPS[n % 2]"],
        *["set(mine)", "frozenset(a)", "mine.union([CELL])", "{y for y in theirs if y < x}"],
        *["(SOME | mine)", "(theirs & SOME)", "(a - SOME)", "(SOME ^ b)"],
    ],
    "CHANGE": [
        *["a.add(CELL)", "b.discard(CELL)", "a |= SOME", "b -= SOME", "b = a", "a = set(SOME)"],
        *["a, b = b, a", "[a, b][n % 2].add(x)", "a.clear()"],
    ],
    "MOVE": ["yield 0, n, SOME, SOME"],
    "LINE": [
        *["CHANGE", "MOVE", "if TEST: CHANGE", "if TEST: MOVE", "if TEST: CHANGE; MOVE"],
        "for _ in range(n): MOVE; CHANGE",
    ],
}

SET_RULES = """
EDGE = frozenset({CORNER, near(CORNER, 2)})
GROUPS = [{CORNER}, {near(CORNER, 1), near(CORNER, 3)}]
def moves(depth, n, mine, theirs):
    for x in sorted(mine) * depth:
        a, b = set(theirs), {CELL}
        LINE
        LINE
        LINE
        LINE
        MOVE
"""


def filled(text, parts, choose):
    part = re.compile("|".join(parts))
    while part.search(text):
        text = part.sub(lambda name: choose.choice(parts[name[0]]), text)
    return text


def check(text, positions, tuning, path):
    path.write_text(text)
    moves, stats = moves_in_bouton(path, positions, "--native", tuning)
    assert moves == moves_in_cpython(text, positions)
    assert stats["bytecode-expansions"] == 0, stats


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_tuned_code_packs_what_cpython_yields(seed, tmp_path):
    choose = random.Random(seed)
    size = choose.choice([3, 5, 9, 20])
    text = RULES.replace("ROUNDS", "SIZE" if seed % 2 else "depth * SIZE")
    text = f"SIZE = {size}{filled(text, PARTS, choose)}"
    positions = [(1, 5, (-2,) * size, "a" * size), (1, 0, (2,) * size, "b" * size)]
    for n in range(1, 4):
        row = tuple(choose.randint(-1, 1) for _ in range(size))
        positions.append((1, n, row, "".join(choose.choices("ab", k=size))))
    check(text, positions, 1 + (size < 9), tmp_path / "board.py")


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_masks_hold_what_cpython_yields(seed, tmp_path):
    choose = random.Random(seed)
    cells = [(r, c) for r in range(3) for c in range(1, 5)] if seed % 2 else [*range(1, 13)]
    text = (
        f"CORNER = {cells[0]}\ndef near(x, k): return {'x[0], x[1] + k' if seed % 2 else 'x + k'}"
    )
    text += filled(SET_RULES, SET_PARTS, choose)
    last = frozenset([(4, 7) if seed % 2 else 30])
    positions = [(1, 3, last, last)]
    for n in range(3):
        positions.append((1, n, *(frozenset(choose.sample(cells, k)) for k in (3, n * 3))))
    check(text, positions, 1 + (seed % 3 == 0), tmp_path / "sets.py")
