"""`suite`, and through it the rules and the names of the moves of every board game."""

import json
import random

import board_oracle as oracle
import pytest
from program import output, run
from random_boards import GAMES, sample


def questions(parts):
    return ", ".join(
        f"{who} {'win' if moves else 'loss'}, winning moves {who} {' '.join(moves) or 'None'}"
        for who, side in (("B", "x"), ("W", "o"))
        for moves in [list(oracle.winning_moves(parts, side))]
    )


def suite_of(tmp_path, text, *options):
    (tmp_path / "a.test").write_text("{version 1.7}\n" + text)
    return run(["suite", tmp_path / "a.test", *options])


def test_every_game_against_a_minimax(tmp_path):
    rng = random.Random(1)
    lines = []
    for game in GAMES:
        for _ in range(5):
            rules, cells, text = sample(game, rng)
            lines.append(f"[{game}] {text} {{{questions(((rules, cells, False),))}}}")
            lines.append(
                f"[impartial {game}] {text} {{{questions(((rules, cells, True),))},"
                f" N {oracle.nimber(rules, cells)}}}"
            )
    for i in range(20):
        parts, text = [], ""
        for game in rng.sample(list(GAMES), 2):
            rules, cells, written = sample(game, rng, shrink=GAMES[game][2] // 3)
            parts.append((rules, cells, i % 4 == len(parts)))
            text += f"[{'impartial ' * parts[-1][2]}{game}] {written} "
        lines.append(f"{text}{{{questions(tuple(parts))}}}")
    result = suite_of(tmp_path, "\n".join(lines))
    assert (result.out, result.err) == (f"{45 * len(GAMES) + 80} passed, 0 failed\n", "")


def test_values_and_heaps(tmp_path):
    text = """
    [integer_game] 2 -1 {B win, W loss, winning moves B 0:INT}
    [dyadic_rational] (6 / 8) -1/2 {winning moves B 0:DEC, winning moves W None}
    [impartial dyadic_rational] 1/2 {N 2}
    [impartial integer_game] 1000000000001 {N 1}
    [switch_game] (3/2, -1) (0 0) {winning moves W 0:SWITCH_R}
    [up_star] (1 *) {winning moves B 0, winning moves W 0}
    [nimber] 0 1 {winning moves B 1:*0}
    [kayles] 4 {N 1, winning moves N 2-1-1}
    [clobber] () [nimber] 2 {winning moves N 1:*0, N 2}
    [switch_game] (3, 1) {thermograph L: (4, -1) (3, 0) (2, 1) (2, 5) R: (0, -1) (2, 1)}
    {} {B loss}
    """.replace("[clobber]", "[impartial clobber]")
    assert suite_of(tmp_path, text).out == "17 passed, 0 failed\n"


def test_a_failure_and_a_question_without_an_answer(tmp_path):
    result = suite_of(tmp_path, "[clobber] XO\n{B loss,\nW}")
    assert result.status == 1
    assert result.out.replace(str(tmp_path), "").splitlines() == [
        "/a.test:3: B: FAILED: expected loss, found win",
        "/a.test:4: W: win",
        "With no expected result: 1 answered, 0 skipped",
        "0 passed, 1 failed",
    ]


def test_the_time_is_for_each_case(tmp_path):
    text = "[nogo] 9x9 {B win, W} [nogo] . {B loss}"
    cases = json.loads(suite_of(tmp_path, text, "--max-time", "0.5", "--json").out)["cases"]
    assert [case["status"] for case in cases] == ["failed", "skipped", "passed"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO {B}", "needs a title"),
        ("[nimber]3 {B}", "no word that ends in ']'"),
        ("[nimber] 3 {B}{W}", "expected B, W, N"),
        ("[nimber] 3 {B,}", "expected B, W, N"),
        ("[nimber] 3 {B wins}", "expected win or loss"),
        ("[nimber] -3 {N}", "at least 0"),
        ("[clobbr] XO {B}", "Did you mean 'clobber'"),
        ("[clobber] XO|X {B}", "row 2, cell 2"),
        ("[clobber] XO {N}", "[impartial clobber]"),
        ("[nogo] XO. {B}", "no liberty"),
        ("[dyadic_rational] 1/3 {B}", "power of two"),
        ("[gen_toads] 0,1,1,0:X. {B}", "1 <= a <= b"),
        ("[nimber] 1 {thermograph L: (1, -1) R: 0}", "expected points"),
        ("/* open", "closes this '/*'"),
    ],
)
def test_a_malformed_file_does_not_stop_the_others(tmp_path, text, cause):
    (tmp_path / "a.test").write_text("{version 1.7}\n\n" + text)
    (tmp_path / "b.test").write_text("{version 1.7} [nimber] 1 {N 1}")
    result = run(["suite", tmp_path])
    assert (result.status, result.out) == (2, "1 passed, 0 failed\n")
    assert "a.test:3: " in result.err
    assert cause in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(tmp_path, encoding):
    path = tmp_path / "a.test"
    path.write_text("{version 1.7}\n[clobber]\nXO\n{B win}\n", encoding, newline="\r\n")
    assert output(["suite", path]) == "1 passed, 0 failed\n"


def test_versions_and_missing_files(tmp_path):
    (tmp_path / "old.test").write_text("{version 1.2} [nimber] 1 {N 1}")
    (tmp_path / "none.test").write_text("[nimber] 1 {N 1}")
    result = run(["suite", tmp_path, tmp_path / "absent.test"])
    assert (result.status, result.out) == (2, "1 passed, 0 failed\n")
    for message in ("'1.2' is read as 1.7", "none.test:1: expected {version", "No such file"):
        assert message in result.err
