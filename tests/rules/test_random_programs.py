"""Random programs must give the same moves in CPython, in bytecode and in native code.

BOUTON_SEEDS=first..last runs other seeds.
"""

import ast
import json
import os
import re
import warnings

import pytest
from program import run
from random_rules import random_rules

FIRST, LAST = map(int, os.environ.get("BOUTON_SEEDS", "1..60").split(".."))


def moves_in_cpython(text, positions):
    names = {}
    with warnings.catch_warnings(action="ignore"):
        exec(text, names)
    return {
        (position, (depth, n, tuple(row), word))
        for position in positions
        for depth, n, row, word in names["moves"](*position)
    }


def moves_in_bouton(path, positions, tier):
    words = ["solve", path, f"split{tuple(positions)}", "--print", "outcome", "--explain", "--json"]
    result = run([*words, "--stats", "--max-moves", "100000", tier])
    assert result.status == 0, result.err
    answer = json.loads(result.out)
    found = [re.search("turn (.*) into (.*), leaving", line) for line in answer["explanation"]]
    moves = {tuple(map(ast.literal_eval, match.groups())) for match in found if match}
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
    assert stats["bytecode-expansions"] == 0 or "64 bits" in stats["not-native"]
