"""The verbs from Python, mostly against the command line."""

import json
import math
import pickle
import signal
import subprocess
import sys
import threading
from fractions import Fraction
from xml.etree import ElementTree

import numpy
import pytest
from program import ROOT, error, output

import bouton

BASH = ROOT / "examples/rules/bash.py"


def test_the_classics():
    assert bouton.solve("nim", 3, 4, 5).grundy == 2
    assert bouton.solve("marbles", a=[4, 2, 1], b=[1, 2, 4]).score == 1
    assert bouton.solve("bash", 23, m=2).move == "take 2, leaving 21"
    assert bouton.solve("nim", 1, 1, misere=True).outcome == "win"
    assert bouton.solve(BASH, 23, M=2).grundy == 2


def test_integers_of_any_size():
    huge = 7**20000
    answer = bouton.solve("nim", huge, 5)
    assert answer.grundy == huge ^ 5
    assert "grundy=" in repr(answer)
    assert bouton.solve("marbles", a=[1], b=[huge], first="right").score == huge - 1
    assert bouton.value(-huge).number == -huge


@pytest.mark.parametrize(
    "position",
    [
        ([3, 4, 5],),
        ((3, 4, 5),),
        (numpy.array([3, 4, 5]),),
        (range(3, 6),),
        ("3", 4, numpy.int8(5)),
    ],
)
def test_a_position_in_any_container(position):
    assert bouton.solve("nim", *position).grundy == 2


def test_an_answer_prints_as_on_the_command_line():
    answer = bouton.solve("domineering", "2x3", line=True, explain=True, first="right")
    assert f"{answer}\n" == output("solve domineering 2x3 --line --explain --first right")
    theirs = json.loads(output("solve domineering 2x3 --line --json --first right"))
    assert [move.text for move in answer.line] == [move["text"] for move in theirs["line"]["moves"]]
    assert (answer.value, answer.temperature) == (bouton.value("{2|-1/2}"), Fraction(5, 4))
    assert answer.outcome_class == "N"


def test_a_field_is_solved_for_when_it_is_read():
    answer = bouton.solve("nim", 1, 2, fields="outcome")
    assert answer.fields == {"outcome": "win"}
    assert answer.plies == 3
    assert pickle.loads(pickle.dumps(answer)).fields == {"outcome": "win", "plies": 3}
    with pytest.raises(bouton.InputError, match="not played for points"):
        _ = answer.score


def test_errors_are_typed_and_have_the_messages_of_the_command_line():
    with pytest.raises(bouton.InputError) as caught:
        bouton.solve("nin", 3)
    assert error("solve nin 3") == f"bouton: error: {caught.value}\n"
    with pytest.raises(bouton.LimitError) as caught:
        bouton.solve("domineering", "12x12", max_time=0.05)
    assert str(caught.value) in error("solve domineering 12x12 --max-time 0.05", status=3)


NESTED = []
NESTED.append(NESTED)


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("nim", 1.5), {}, "found 1.5"),
        (("nim", NESTED), {}, "nested"),
        ((0.77, 5), {}, "in quotes"),
        (("nim", 1), {"first": "up"}, "left or right"),
        (("nim", 1), {"max_time": -1}, "max_time: expected"),
        (("nim", 1), {"max_memory": "much"}, "max_memory: expected"),
        (("nim", 1), {"threads": 0}, "threads: expected"),
        (("nim", 1), {"max_moves": -1}, "max_moves: expected"),
        (("nim", 1), {"fields": "grundi"}, "grundy"),
        (("bash", 1), {"n": 1}, "no parameter"),
        (("absent.py", 1), {}, "cannot read"),
    ],
)
def test_bad_input(arguments, options, cause):
    with pytest.raises(bouton.InputError, match=cause):
        bouton.solve(*arguments, **options)


def test_tables_are_arrays():
    table = bouton.table("nim", range(4), range(6))
    assert table.values.tolist() == [[a ^ b for b in range(6)] for a in range(4)]
    assert numpy.asarray(table).dtype == numpy.int64
    frame = bouton.table("bash", range(0, 20, 3), m=bouton.each([2, 4])).to_pandas()
    assert list(frame.columns) == ["m", "n", "grundy", "losing"]
    assert len(frame) == 14 and (frame.grundy == frame.n % (frame.m + 1)).all()
    assert bouton.table("nim", range(2**70, 2**70 + 2))["grundy"].tolist() == [2**70, 2**70 + 1]
    assert bouton.table("nim", "[1..2]*2", where="sum(heaps) == 3")["heaps"].tolist() == [
        (1, 2),
        (2, 1),
    ]
    assert bouton.table("bash", range(9), m=2).to_csv() == output(
        "table bash 0..8 -p m=2 --format csv"
    )


def test_a_solution_prints_as_its_program():
    def moves(n):
        return [n - k for k in (1, 2) if k <= n]

    found = bouton.solution(moves, range(30), language="python", layout="t: n -> grundy")
    assert found and found.test and found.guess.target == "grundy"
    assert str(found) == found.program.rstrip() and "def grundy(n):" in found.program
    wrong = bouton.solution(moves, range(30), language="python", layout="t: n", win="n % 2")
    assert not wrong and wrong.test.counterexample.position == "n = 2"


def test_guess_check_and_period():
    assert bouton.guess(BASH, range(61), M=range(1, 7), target="grundy").formula == "n % (M + 1)"
    assert bouton.check("bash", range(50), m=3, win="n % 4 != 0")
    assert bouton.check("bash", range(50), m=range(1, 4), grundy=lambda n, m: n % (m + 1))
    assert bouton.check("nim", range(5), range(5), win=lambda heaps: heaps[0] != heaps[1])
    for claim in ("n % 3", lambda n: n % 3):
        wrong = bouton.check("bash", range(50), m=3, grundy=claim)
        assert not wrong
        assert wrong.counterexample == bouton.Counterexample("wrong-answer", "n = 3", "0", "3", "")
    found = bouton.period("0.07")
    assert (found.status, found.preperiod, found.period, len(found.cycle)) == ("proved", 53, 34, 34)
    unknown = bouton.period("0.6", up_to=1000)
    assert (unknown.status, unknown.period) == ("unknown", None) and "--up-to" in unknown.limit


def test_check_of_a_program():
    program = [sys.executable, "-c", "input(); print('Yes')"]
    result = bouton.check("bash", range(1, 5), m=2, program=program, layout="n -> Yes No")
    assert result.counterexample.input == "3\n"


def test_values_add_compare_hash_and_pickle():
    up, star = bouton.value("^"), bouton.value("*")
    assert str(up + star) == "^*"
    assert up > 0 and up < Fraction(1, 1024) and not up >= star and not up <= star
    assert up.confused_with(star) and 2 * up > star
    assert sum([up, -up, star, star]) == 0 and 1 - up == bouton.value("1v")
    assert {bouton.value("{0|1}"), bouton.value("1/4 + 1/4"), Fraction(1, 2)} == {Fraction(1, 2)}
    assert up != "^" and up != Fraction(1, 3)
    hot = bouton.value('domineering("4x4")')
    assert pickle.loads(pickle.dumps(hot)) == hot == eval(repr(hot), vars(bouton))
    assert (
        bouton.value(
            f"{{{','.join(map(str, hot.left_options))}|{','.join(map(str, hot.right_options))}}}"
        )
        == hot
    )
    assert bouton.value("0").left_options == ()
    with pytest.raises(TypeError):
        up + 0.5
    with pytest.raises(bouton.InputError):
        up + Fraction(1, 3)


def test_the_measures_of_a_value():
    switch = bouton.value("{3|0}")
    assert (switch.mean, switch.temperature) == (Fraction(3, 2), Fraction(3, 2))
    assert (switch.left_stop, switch.right_stop, switch.birthday) == (3, 0, 4)
    assert switch.cool(1) == bouton.value("{2|1}") and switch.cool(1).heat(1) == switch
    assert switch.thermograph().left[-1] == (Fraction(3, 2), Fraction(3, 2))
    assert bouton.value("^^*").atomic_weight == 2


def test_pictures_are_well_formed_and_keep_text_as_text(tmp_path):
    board = bouton.board("clobber", "xo.|#ox")
    assert bouton.solve("clobber", board).boards == (board,)
    assert board._repr_svg_().count("<circle") == 4
    value = bouton.value("{2|1}")
    table = bouton.table("wythoff", range(9), range(9))
    for svg in (board, value.thermograph(), value.tree(), table.plot()):
        assert ElementTree.fromstring(svg._repr_svg_()).tag.endswith("svg")
    rules = tmp_path / "<b>.py"
    rules.write_text("def moves(s):\n    if s:\n        yield s[1:]\n")
    pages = [
        bouton.solve(rules, "<script>&", line=True, explain=True)._repr_html_(),
        bouton.table(rules, "['<>']*1..2")._repr_mimebundle_()["text/html"],
    ]
    for page in pages:
        tags = {element.tag for element in ElementTree.fromstring(page).iter()}
        assert tags <= {"div", "p", "pre", "table", "tr", "td", "th"}


def test_a_long_call_reports_and_lets_other_threads_run():
    reports, answers = [], []
    working = threading.Event()

    def watch(report):
        reports.append(report)
        working.set()
        if answers:
            raise TimeoutError

    def meanwhile():
        working.wait()
        answers.append(bouton.solve("nim", 1, 2).grundy)

    threading.Thread(target=meanwhile).start()
    with pytest.raises(TimeoutError):
        bouton.solve("domineering", "12x12", progress=watch, max_time=math.inf)
    assert answers == [3] and reports[0].positions > 0


@pytest.mark.parametrize(
    "call",
    [
        "solve('domineering', '12x12', progress=watch)",
        "period('0.6', progress=watch)",
        "value('domineering(\"8x8\")', progress=watch)",
    ],
)
def test_ctrl_c(call):
    script = f"import bouton\nwatch = lambda _: print(flush=True)\nbouton.{call}"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")


def test_the_stub_has_what_the_extension_has():
    stub = {}
    exec(
        (ROOT / "python/bouton/_core.pyi")
        .read_text()
        .join(["from __future__ import annotations\n", ""]),
        stub,
    )

    def names(space):
        return {name for name in space if not name.startswith("_")}

    assert names(stub) - {"annotations", "Any", "Callable", "Iterable"} == names(vars(bouton._core))
    for name, thing in vars(bouton._core).items():
        if isinstance(thing, type):
            assert names(vars(stub[name])) == names(vars(thing))


def test_what_was_known_at_a_limit_is_kept(tmp_path):
    with pytest.raises(bouton.LimitError) as raised:
        bouton.solve("bash", 10**15, m=2, fields="plies outcome")
    assert raised.value.partial.fields == {"outcome": "win"}
    assert pickle.loads(pickle.dumps(raised.value)).args == raised.value.args
    path = tmp_path / "rules.py"
    path.write_text("def moves(n):\n    return [0] * 10**15 if n == 5 else range(n)\n")
    with pytest.raises(bouton.LimitError) as raised:
        bouton.table(path, range(9))
    assert list(raised.value.partial["grundy"]) == [0, 1, 2, 3, 4]
    for claim in "n > 0", lambda n: n > 0:
        with pytest.raises(bouton.LimitError) as raised:
            bouton.check(path, range(9), win=claim)
        assert raised.value.partial.positions == 5
    with pytest.raises(bouton.LimitError) as raised:
        bouton.table(path, range(5, 9))
    assert raised.value.partial is None


def test_what_was_known_at_ctrl_c_is_kept(tmp_path):
    def press(progress):
        if "Play may never end" in progress.note:
            raise KeyboardInterrupt

    path = tmp_path / "rules.py"
    path.write_text("def moves(n):\n    return range(n) if n < 5 else [n + 1]\n")
    with pytest.raises(KeyboardInterrupt) as raised:
        bouton.table(path, range(9), progress=press)
    assert len(raised.value.partial) == 5


def test_a_sample_is_called_one():
    assert "a sample of 1000 rows" in repr(bouton.table("nim", range(10**9)))
    assert "(a sample)" in bouton.check("nim", range(10**9), win=lambda n: n).status
    with pytest.raises(bouton.LimitError, match="in a sample"):
        bouton.table(BASH, range(10**9), where="n * n == 123456789**2 * 4")
