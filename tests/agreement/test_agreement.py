"""The quick run of the agreement harness. run.py is the long one."""

from collections import Counter

import pytest
from methods import ALONE, Disagreement, Question, hold
from questions import KINDS, THREADED, question

SEEDS = {"classic": 60, "board_sum": 20, **dict.fromkeys(THREADED, 6)}


@pytest.mark.parametrize(
    ("kind", "seed"), [(kind, seed) for kind in KINDS for seed in range(SEEDS.get(kind, 10))]
)
def test_every_method_agrees(kind, seed, tmp_path):
    asked, tally = question(kind, seed), Counter()
    hold(asked, tmp_path, tally)
    assert sum(tally[method.name] for method in asked.methods) >= 2, tally


def test_a_wrong_answer_is_noticed(tmp_path):
    with pytest.raises(Disagreement, match="grundy is 3 by the oracle\nand 2 by"):
        hold(Question(["nim", 2], ["grundy"], [ALONE], {"grundy": 3}), tmp_path, Counter())
