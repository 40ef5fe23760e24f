"""`solve` on boards, graphs and sums."""

import json

import pytest
from program import ROOT, error, output


def field(words, name):
    return output(["solve", *words, "--print", name]).strip()


def test_it_shows_the_board_and_names_the_moves():
    answer = json.loads(output("solve domineering 3x3 --json"))
    assert answer["picture"] == ["     a  b  c", *(f"  {row}  .  .  ." for row in "123")]
    moves = [move["text"].partition(",")[0] for move in answer["best-moves"]["moves"]]
    assert moves == ["b1-b2", "b2-b3"]


@pytest.mark.parametrize(
    "expression",
    [
        'clobber("xo|ox") + domineering("..|..") + 1/2',
        'kayles(5) - nogo("x..|...") + {1|-1} + ^*',
        'impartial_clobber("xoxo") + subtraction(9, "s=1,3") + chomp("2x3") + *2',
        '-Domineering("2x3") +- 1 + 2 * clobber("xxo") + elephants("x..o").Cool(1)',
        'snort("1-2 2-3") - 1/2 + hackenbush("brg")',
        "-1/2",
        'clobber("xo") -1^ + -1^ - 1:2',
    ],
)
def test_a_sum_has_the_value_and_the_moves_of_its_parts(expression):
    assert field([expression], "value") == output(["value", expression]).strip()
    for first in ("left", "right"):
        words = [expression, "--first", first]
        plain = field([*words, "--method", "search"], "class,winning-moves")
        assert field(words, "class,winning-moves") == plain


def test_a_board_in_a_sum_keeps_its_moves():
    assert field(['domineering("..|..") - 1/2'], "move") == (
        'a1-a2 in part 1, leaving domineering("#.|#.") + -1/2'
    )


def test_a_sum_may_be_several_words_and_misere():
    assert field(['cram("2x3")', "+", "*"], "outcome") == "loss"
    assert field(['cram("1x2") + *', "--misere"], "outcome") == "win"


def test_a_fault_in_a_sum_has_its_place():
    assert ":1:7: the board 'xq': row 1, cell 2" in error(["solve", '1/2 + clobber("xq")'])
    assert "Did you mean" in error(["solve", 'clober("xo") + 1'])
    assert "expected a game" in error(["solve", "1/2 > *"])
    assert "no sums" in error(["solve", 'row("1 2") + 1'])


@pytest.mark.parametrize("shape", ["3x4", "2x7", "5,3,3,1", "1x1"])
def test_chomp(shape):
    plain = field(["chomp", shape, "--method", "search"], "grundy,winning-moves")
    assert field(["chomp", shape], "grundy,winning-moves") == plain


def test_a_bar_that_is_too_large_is_refused_at_once():
    assert "memory" in error("solve chomp 40x40", status=3)


@pytest.mark.parametrize("game", ["nogo", "impartial-nogo", "konane"])
def test_a_huge_board_keeps_to_its_limits(game):
    assert "time limit" in error(f"solve {game} 64x64 --max-time 0.2", status=3)
    assert "memory limit" in error(f"solve {game} 7x7 --max-memory 20K", status=3)


def test_the_forms_of_a_graph(tmp_path):
    (tmp_path / "path.txt").write_text("# a path\r\n0 1\r\n1 2\r\n2 3\r\n", "utf-16")
    (tmp_path / "path.g6").write_text(">>graph6<<Ch\n")
    forms = [["0-1", "1-2", "2-3"], ["[(0, 1), (1, 2), (2, 3)]"], ["Ch"]]
    for words in [*forms, [tmp_path / "path.txt"], [tmp_path / "path.g6"]]:
        assert json.loads(output(["solve", "snort", *words, "--json"]))["position"] == "0-1 1-2 2-3"
    assert "no other end" in error("solve col 1 2 3")
    assert "takes 2 characters" in error("solve col Chh")


@pytest.mark.parametrize("size", ["3x3", "3X3", "3×3", "3*3"])
def test_the_forms_of_a_size(size):
    assert output(["solve", "domineering", size, "--print", "value"]) == "+-1\n"


def test_a_table_of_more_than_a_thousand_graphs():
    rows = output("table node_kayles trees(8) --csv").splitlines()[1:]
    assert len(rows) > 1024
    assert rows == output("table node_kayles trees(8) --csv --method search").splitlines()[1:]


def test_node_kayles_on_a_long_path_is_dawsons_chess():
    path = [f"{v}-{v + 1}" for v in range(69)]
    assert field(["node_kayles", *path], "grundy") == field(["0.137", "70"], "grundy")


def test_a_rule_file_gets_the_search_of_sums(tmp_path):
    rules = ROOT / "examples/rules/domineering.py"
    for first in ("left", "right"):
        known = field(["domineering", "4x5", "--first", first], "outcome")
        assert field([rules, "4", "5", "--first", first], "outcome") == known
    cram = tmp_path / "cram.py"
    cram.write_text(
        rules.read_text().partition("def left")[0]
        + "def moves(cells):\n    yield from cover(cells, 1, 0)\n    yield from cover(cells, 0, 1)"
    )
    assert field([cram, "3", "7"], "grundy") == field(["cram", "3x7"], "grundy")


def test_a_deep_cycle_is_left_to_the_plain_search(tmp_path):
    path = tmp_path / "slide.py"
    path.write_text(
        "def left(n): return [max(n - 1, 1)] if n else []\ndef right(n): return left(n)"
    )
    assert field([path, "80000", "0"], "outcome") == "draw"
