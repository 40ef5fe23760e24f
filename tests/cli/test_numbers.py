"""Numbers as contestants type them, wherever a number is taken."""

import json

import pytest
from program import error, output, run

TYPED = {
    "1e18": 10**18,
    "1E+23": 10**23,
    "1.5e3": 1500,
    "1.000000000000000001e18": 10**18 + 1,
    "2500e-2": 25,
    "1e9+7": 10**9 + 7,
    "1e18+9": 10**18 + 9,
    "1e9 + 7": 10**9 + 7,
    "10^18": 10**18,
    "10^{18}": 10**18,
    "10¹⁸": 10**18,
    "10**9+7": 10**9 + 7,
    "2**3**2": 512,
    "2^31-1": 2**31 - 1,
    "2^10-2^3-1": 1015,
    "-2^2+9": 5,
    "2*10^5": 200_000,
    "2.5×10^5": 250_000,
    "2⋅10^5+3*2": 200_006,
    "1<<20": 2**20,
    "(1LL<<62)-1": 2**62 - 1,
    "2*(1e9+7)": 2 * 10**9 + 14,
    "0x1e5": 0x1E5,
}


@pytest.mark.parametrize("typed", TYPED)
def test_a_position(typed):
    assert output(["solve", "nim", typed, "--print", "grundy"]) == f"{TYPED[typed]}\n"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "a whole number") for typed in ["1.5e0", "1e-3", "1.0", "1e", "1e3x", ".5e1"]),
        *((typed, "a whole number") for typed in ["2^-1", "2^(-1)", "4^0.5", "1e3+0.5", "1e9+"]),
        *((typed, "arithmetic on a power") for typed in ["5-3", "3*3", "3 + 4", "(1+2)"]),
        *((typed, "1048576 bits") for typed in ["1e999999", "1<<10^9", "9^300000*9^300000"]),
        ("1<<20-1", "as in (1<<20)-1"),
        ("3^5^6", "a comma or the end"),
        ("(" * 500 + "1" + ")" * 500, "100 deep"),
        ("1**" * 500 + "1", "100 deep"),
    ],
)
def test_what_is_no_number_or_may_mean_two_things(typed, cause):
    assert cause in error(["solve", "nim", typed])


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("bash 1e9+7 -p m=1e3 --print grundy", (10**9 + 7) % 1001),
        ("examples/rules/bash.py 2e2+3 -p M=2^3-1 --print grundy", 203 % 8),
        ("nim '[(1<<3)-1, 1e1]' '2^4 (1<<5)' --print grundy", 7 ^ 10 ^ 16 ^ 32),
        ("row '1e3 -4' --print score", 1004),
        ("nimber 1e3 --print grundy", 1000),
        ("integer-game -1e3 --print value", -1000),
        ("switch-game 1e3,-2^3 --print mean", 496),
        ("nim 3 --max-moves 1e2 --max-time 1e2 --max-memory 1<<30 --threads 2^0 --print grundy", 3),
        ("nim 3 --max-time 2.5e4ms --max-memory .5G --print grundy", 3),
    ],
)
def test_parameters_lists_and_options(command, expected):
    assert output(f"solve {command}") == f"{expected}\n"


def test_an_option_has_the_value_that_was_typed():
    assert "limit is 1 MiB" in run("solve nim 1e9 --method search --max-memory 2^20").err
    assert "from 1 to" in error("solve nim 3 --max-moves 1.5e0")


@pytest.mark.parametrize(
    ("domain", "heaps"),
    [
        ("0..1e1", range(11)),
        ("1e9+5..10^9+7", range(10**9 + 5, 10**9 + 8)),
        ("1.5e1..(1<<4)+1", range(15, 18)),
        ("each(1e2,2^3)", [100, 8]),
    ],
)
def test_a_domain(domain, heaps):
    entries = json.loads(output(f"table nim {domain} --json"))["entries"]
    assert [entry["grundy"] for entry in entries] == list(heaps)


def test_codes_boards_edges_and_values_keep_their_meaning():
    assert output("solve 0.1e5 9 --print grundy") == output("solve 0.1E50 9 --print grundy")
    assert output("table domineering 3*3 --print value --csv").endswith("+-1\n")
    assert output("solve green-hackenbush 0-1 1-2 --print grundy") == "2\n"
    assert output("solve 1^ --print value") == output("value 1+^")
