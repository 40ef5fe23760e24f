"""Where a * or a ^ could mean two things, the calculator refuses, or says how it read it."""

import json

import pytest
from program import error, output, run


@pytest.mark.parametrize(
    ("typed", "as_operator", "as_game", "values"),
    [
        ("3*-1", "3 * -1", "3* - 1", "-3 2*"),
        ("3* -1", "3 * -1", "3* - 1", "-3 2*"),
        ("3*- 1", "3 * -1", "3* - 1", "-3 2*"),
        ("3*+1", "3 * +1", "3* + 1", "3 4*"),
        ("3*+-1", "3 * +-1", "3* +- 1", "+-1 {4*|2*}"),
        ("2*-^", "2 * -^", "2* - ^", "vv 2v*"),
        ("^*-2", "^ * -2", "^* - 2", "vv -2^*"),
        ("1/2*-(1/2)", "1/2 * -(1/2)", "1/2* - (1/2)", "-1/4 *"),
        ("3* *2", "3 * *2", "3* * 2", "*2 6"),
        ("2^-1", "2 ^ -1", "2^ - 1", "1/2 1^"),
    ],
)
def test_two_readings_are_refused_and_shown(typed, as_operator, as_game, values):
    text = error(["value", typed])
    assert f"Write {as_operator} for" in text and f"or {as_game} if" in text
    assert output("value", f"{as_operator}\n{as_game}").split() == values.split()
    assert "two ways" in error(["solve", f"nim(1) + {typed}"])
    assert "two ways" in error(["value", f"{{{typed}|0}}"])


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("^*+^*", "^^"),
        ("1/2*-^", "1/2v*"),
        ("*-1", "-1*"),
        ("2↑-1", "1^"),
        ("(3)*-1", "-3"),
        ("3 * 2", "6"),
        ("3\N{MULTIPLICATION SIGN}2", "6"),
        ("nim(10^3) - nim(1e3) + nim(10**3)", "*1000"),
        ("1+\N{MULTIPLICATION SIGN}", "1*"),
        ("1/2*3", "1/2*3"),
        ("{1*2|-1^3}", "{1*2|-1^3}"),
        ("^*2 + *", "^*3"),
        ("domineering('.#|..') # a comment", "*"),
        ("'{0,1|}':-1 # a comment", "3/2"),
    ],
)
def test_one_reading_needs_no_word(typed, value):
    assert output(["value", typed]) == value + "\n"


@pytest.mark.parametrize(
    ("typed", "value", "reading"),
    [
        ("2*3 == 6", "false", "2*3 is read as 2 + *3. For the product, write 2 * 3."),
        ("2^3 == 8", "false", "2^3 is read as 2 + ^3. For the power, write 2 ^ 3."),
        ("5*0", "5", "5*0 is read as 5 + *0."),
        ("g := 2*3;\ng + 1", "3*3", "2*3 is read as 2 + *3."),
        ("x := 3; x*2", "6", "x*2 is read as the product x * 2. To add a nimber, write x + *2."),
        ("3*(1+1)", "6", "is read as the product 3 * (1+1). To add a nimber, write 3 + *2."),
        ("3 *2", "6", "3 *2 is read as the product 3 * 2."),
    ],
)
def test_the_reading_is_shown(typed, value, reading):
    result = run("value", typed)
    assert (result.status, result.out) == (0, value + "\n") and reading in result.err
    assert output("value --print value", typed) == value + "\n"
    assert reading in json.loads(output("value --json", typed))["readings"][0]
    assert reading in json.loads(output("value --json --explain", typed))["explanation"][0]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2**-1", "no power"),
        ("7//2", "expected a game"),
        ("2*3/2", "2 + *3"),
        ("nim(2*3 + 1)", "found the game '3*3'"),
    ],
)
def test_arithmetic_that_is_none_is_refused(typed, message):
    assert message in error(["value", typed])
