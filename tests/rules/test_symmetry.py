"""--print symmetry: what it finds, what it must not find, and that its code changes no answer."""

import json

import pytest
from program import ROOT, error, output

GRID = """
def moves(grid):
    for r, row in enumerate(grid):
        for c in range(len(row) - 1):
            if row[c:c + 2] == "..":
                yield grid[:r] + (row[:c] + "##" + row[c + 2:],) + grid[r + 1:]
        if "#" not in row and r + 1 < len(grid) and "#" not in grid[r + 1]:
            yield grid[:r] + ("#" * len(row),) * 2 + grid[r + 2:]
"""
CELLS = """
def start():
    return frozenset((r, c) for r in range(3) for c in range(4))

def left(free):
    return [free - {(r, c), (r + 1, c)} for r, c in free if (r + 1, c) in free]

def right(free):
    return [free - {(r, c), (r, c + 1)} for r, c in free if (r, c + 1) in free]
"""
RING = """
def moves(ring):
    for i in range(len(ring)):
        if ring[i] is None and ring[i - 1] != 1 and ring[(i + 1) % len(ring)] != 1:
            yield ring[:i] + (1,) + ring[i + 1:]
"""
HEAPS = """
def moves(heaps):
    for i, heap in enumerate(heaps):
        for left in range(heap):
            yield heaps[:i] + (left,) + heaps[i + 1:]
"""
STAIRS = """
def moves(a, b):
    for k in range(1, a + 1):
        yield a - k, b
    for k in range(1, b + 1):
        yield a + k, b - k
"""


def example(name):
    return (ROOT / "examples" / name).read_text()


SYMMETRIC = {
    "bitboards": (example("boards/connect_four.py"), [], "flip_rows(mine)"),
    "two players": (example("boards/breakthrough.py"), [], "flip_columns(white)"),
    "a half turn": (example("boards/hex.py"), ["-p", "SIZE=3"], "flip_rows(flip_columns(mine))"),
    "points": (example("boards/othello.py"), [], "transpose(mine)"),
    "a name in use": (
        example("boards/connect_four.py").replace("has_four", "flip_rows"),
        [],
        "flip_rows_(mine)",
    ),
    "a string": (example("rules/tic_tac_toe.py"), ["--at", "'.........'"], "transpose(board)"),
    "rows": (GRID, [".....", ".....", "....."], "flip_rows(flip_columns(grid))"),
    "a set": (CELLS, [], "key=sorted"),
    "a ring": (RING, [f"{(None,) * 11}"], "for way in (1, -1)"),
    "heaps": (HEAPS, [3, 4, 5, 6], "tuple(sorted(heaps))"),
    "fields": (example("rules/wythoff.py"), [20, 20], "tuple(sorted(("),
}


@pytest.mark.parametrize("name", SYMMETRIC)
def test_the_code_merges_positions_and_keeps_the_answer(name, tmp_path):
    rules, position, expected = SYMMETRIC[name]
    path = tmp_path / "rules.py"
    path.write_text(rules)
    field = "score" if name == "points" else "outcome,plies"
    command = ["solve", path, *position, "--print", field, "--stats", "--json", "--threads", 1]
    before = json.loads(output(command))
    code = output(["solve", path, *position, "--print", "symmetry"])
    assert expected in code
    assert "no proof" in code
    path.write_text(f"{rules}\n{code}\n")
    after = json.loads(output(command))
    assert after.pop("stats")["stored-positions"] < before.pop("stats")["stored-positions"]
    assert [after[one] for one in field.split(",")] == [before[one] for one in field.split(",")]


@pytest.mark.parametrize(
    ("rules", "position"),
    [
        (example("boards/kalah.py"), []),
        (STAIRS, [9, 9]),
        (example("boards/mnk.py").replace(", (1, -1))", ")").replace("(0, 1),", "(1, 2),"), []),
        ("def moves(n):\n    return []\n", [0]),
    ],
    ids=["kalah", "stairs", "slanted lines", "no move"],
)
def test_it_finds_nothing_but_true_symmetries(rules, position, tmp_path):
    (tmp_path / "rules.py").write_text(rules)
    code = output(["solve", tmp_path / "rules.py", *position, "--print", "symmetry"])
    if "makes_line" in rules:  # every line is its own half turn
        assert "board[::-1]" in code
        assert "flip" not in code
    else:
        assert code.startswith("# No symmetry was found")


def test_the_code_refuses_another_size(tmp_path):
    path = tmp_path / "rules.py"
    code = output(["solve", ROOT / "examples/boards/connect_four.py", "--print", "symmetry"])
    path.write_text(f"{example('boards/connect_four.py')}\n{code}\n")
    assert "found for other parameters" in error(["solve", path, "-p", "WIDTH=5"])


def test_a_built_in_game_has_no_code():
    assert "rule file" in error("solve nim 3 4 --print symmetry")
