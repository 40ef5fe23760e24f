"""A graph is read as its writer meant it, or refused."""

import json

import pytest
from program import error, output

GAMES = ["col", "snort", "node-kayles", "impartial-col"]


def position(*words):
    return json.loads(output(["solve", "snort", *words, "--json"]))["position"]


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n3 4\n",
        "# a path\n\n1\t2 # first\n2 3#second\n\n3 4\n\x1a",
        "1,2\r2,3\r3,4",
        "1,2 2,3 3,4",
        "1 2, 2 3, 3 4",
        "1,2, 2,3, 3,4",
        "1 2; 2 3; 3 4",
        "(1,2) (2,3) (3,4)",
        "{(1, 2), (2, 3), (3, 4)}",
        "[[1 2]\n [2 3]\n [3 4]]",
        "[1 2\n2 3\n3 4]",
        "1 2 {}\n2 3 {}\n3 4 {}",
        "1 2\n2 1\n2 3\n3 2\n3 4\n4 3",
        json.dumps([[1, 2], [2, 3], [3, 4]], indent=2),
        "4-3\n1 2\n2 3\n1 2",
        "[(4,3),(1,2),(2,3),(3,4)]",
    ],
)
def test_the_forms_of_a_path(text, tmp_path):
    (tmp_path / "graph.txt").write_text(text)
    assert position(text) == position(tmp_path / "graph.txt") == "1-2 2-3 3-4"


@pytest.mark.parametrize("words", [["1 2", "2 3"], ["1,2", "2,3"], ["(1,2)", "(2,3)"]])
def test_edges_in_several_words_are_one_graph(words):
    assert position(*words) == "1-2 2-3"


def test_edges_beside_another_graph_are_one_graph():
    assert output("solve node-kayles 1-2 2-3 Ch --print grundy") == "2\n"
    assert position("# a path\nCh\n") == "0-1 1-2 2-3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[(1,2,5),(2,3,7)]", "the edge from 5 has no other end"),
        ("[(1,2,5),\n(2,3,7)]", "line 1: the edge from 5"),
        ("1 2 7\n2 3 9\n", "line 1: the edge from 7 has no other end"),
        ("1,2,5;2,3,7", "from 5"),
        ("\n# weights\n\n1 2\n2 3 9\n", "line 5: the edge from 9"),
        ("3\n1 2\n2 3\n", "line 1: the edge from 3 has no other end"),
        ("(3, [(1,2),(2,3)], 4)", "from 3"),
        ("1-2 5 2-3 7", "from 5"),
        ("[(1,),(2,)]", "from 1"),
        ("1 2 5 2 3 7", "the 6 numbers"),
        ("1,2,5 2,3,7", "the 6 numbers"),
        ("1 2 5, 2 3 7", "the 6 numbers"),
        ("5 3 1 2 2 3 3 4", "the 8 numbers"),
        ("[1,2,3,4]", "the 4 numbers"),
        ("1 2 5 6\n2 3 7 8", "line 1: expected an edge of two vertices"),
        ("0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0", "the 4 numbers"),
        ("[[1,2,3,4],[0],[0],[0],[0]]", "the 4 numbers"),
        ("{1: [2, 3], 2: [1, 3]}", "found '1:'"),
        ("[((0,1),(0,2)),((0,2),(1,2))]", "a whole number for each vertex"),
        ("(9, 7, [(1,2),(2,3)])", "one list of edges"),
        ("[(1,2),(2,3", "'(' is never closed"),
        ("(1,2),(2,3)]", "']' closes nothing"),
        ("1-2 1:L 1:R", "two marks"),
        ("# nothing", "it is empty"),
        ("Bz", "graph6"),
    ],
)
def test_what_is_no_list_of_edges(text, cause):
    assert cause in error(["solve", "col", text])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("3 2\n1 2\n2 3\n", 1),
        ("# five vertices\n\n5 3\n1 2\n2 3\n3 4\n", 3),
        ("5 3 # n m\n1 2\n# more\n2 3\n3 4", 1),
        ("5,3\n1,2\n2,3\n3,4", 1),
        ("5 3\n1-2 2-3 3-4", 1),
        ("5 3; 1 2; 2 3; 3 4", 1),
        ("5 2\n1 2\n2 1\n2 3\n3 2", 1),
        ("4 2\n10 20\n20 30", 1),
        ("3 5\n1 2\n2 3\n3 4", 1),
        ("5 0", 1),
    ],
)
def test_counts_are_not_read_as_an_edge(game, text, line):
    assert f"line {line} may count the vertices and the edges" in error(["solve", game, text])


@pytest.mark.parametrize("game", ["hackenbush", "green-hackenbush"])
@pytest.mark.parametrize(
    "text",
    [
        "[(0,1,5),(1,2,7)]",
        "0 1 5\n1 2 7",
        "3 2\n0 1\n1 2",
        "# counts\n3 2\n0-1b\n1-2r",
        "3 2 0-1 1-2",
        "0-1-2",
        "0-1 5 1-2 7",
        "0-1b5 1-2r7",
        "0-1e3",
        "[0,1,1,2]",
    ],
)
def test_hackenbush_takes_no_weights_or_counts(game, text):
    assert "edge" in error(["solve", game, text])
