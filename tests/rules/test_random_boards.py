"""Tuned code packs a changed copy of a board from the changes alone, and must miss none of them.

BOUTON_SEEDS=first..last runs other seeds.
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
PART = re.compile("|".join(PARTS))


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_tuned_code_packs_what_cpython_yields(seed, tmp_path):
    choose = random.Random(seed)
    size = choose.choice([3, 5, 9, 20])
    text = RULES.replace("ROUNDS", "SIZE" if seed % 2 else "depth * SIZE")
    while PART.search(text):
        text = PART.sub(lambda name: choose.choice(PARTS[name[0]]), text)
    text = f"SIZE = {size}{text}"
    positions = [(1, 5, (-2,) * size, "a" * size), (1, 0, (2,) * size, "b" * size)]
    for n in range(1, 4):
        row = tuple(choose.randint(-1, 1) for _ in range(size))
        positions.append((1, n, row, "".join(choose.choices("ab", k=size))))
    (tmp_path / "board.py").write_text(text)
    moves, stats = moves_in_bouton(tmp_path / "board.py", positions, "--native", 1 + (size < 9))
    assert moves == moves_in_cpython(text, positions)
    assert stats["bytecode-expansions"] == 0
