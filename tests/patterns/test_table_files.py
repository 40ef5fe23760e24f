"""What a script and a spreadsheet find in a table's files."""

import csv
import io

import pytest
from program import error, output

DRAWN = "def moves(n):\n    if n:\n        yield n if n == 3 else n - 1\n"
TIED = "def moves(n):\n    if n:\n        yield score(1, n - 1)\n"
KEPT = [
    "RB",
    "",
    "it's",
    'a "b", c',
    "a;b",
    "1011",
    "0.77",
    "3 4 5",
    "1*",
    "x1",
    "黑",
    "a\nb",
    "(1, 2)",
]
MARKED = [
    *["=1+1", "+x", "-x", "@x", "\t=x", " =x", "'x", "0011", "0.70", "0.1E1", "1e5", "1/2", "1-2"],
    *["1 1/2", "1:30", "5%", "$5", "(3)", "1,000", "1 000", ".5", "mar1", "1 Dec", "3pm", "-0"],
]


def rows(words):
    return list(csv.reader(io.StringIO(output([*words, "--csv"]))))[1:]


def test_a_string_is_its_own_text_and_is_marked_only_if_a_spreadsheet_would_change_it(tmp_path):
    (tmp_path / "game.py").write_text("S = 'a'\ndef moves(n): return []")
    domain = f"S=each({', '.join(map(repr, KEPT + MARKED))})"
    cells = [row[0] for row in rows(["table", tmp_path / "game.py", 0, "-p", domain])]
    assert cells == KEPT + ["'" + text for text in MARKED]


def test_values_become_no_dates_or_formulas():
    assert rows(["table", "hackenbush", "each('br','rb','r','g','rg')", "--print", "value"]) == [
        ["br", "'1/2"],
        ["rb", "'-1/2"],
        ["r", "-1"],
        ["g", "*"],
        ["rg", "'-1*"],
    ]


def test_long_numbers_are_text_to_a_spreadsheet_and_numbers_to_a_script():
    cells = [row[1] for row in rows(["table", "nim", "10^15-1..10^15+1"])]
    assert cells == ["999999999999999", "1000000000000000\t", "1000000000000001\t"]
    assert list(map(int, cells)) == [10**15 - 1, 10**15, 10**15 + 1]


@pytest.mark.parametrize(("rules", "at"), [(DRAWN, 3), (TIED, 0)])
def test_a_b_file_has_no_number_for_a_draw(rules, at, tmp_path):
    (tmp_path / "game.py").write_text(rules)
    words = ["table", tmp_path / "game.py", "0..5", "--for", "win", "--format", "bfile"]
    assert f"'draw' stands at {at}" in error(words)


def test_the_losses_of_a_game_with_draws_are_a_sequence(tmp_path):
    (tmp_path / "game.py").write_text(DRAWN)
    words = ["table", tmp_path / "game.py", "0..5", "--losing", "--format", "bfile"]
    assert output(words) == "1 0\n2 2\n"
