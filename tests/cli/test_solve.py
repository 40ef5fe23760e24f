import json
import re

import pytest
from program import error, output, run

BIG = 10**40
MARBLES = "marbles -p a=4,2,1 -p b=1,2,4"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("nim 7 14 --print grundy,outcome,class", "9\twin\tN"),
        ("nim 1 2 3 --print class,winning_moves,move", "P\t0\tnone"),
        ("NIM 3,4,5 --print move", "take 2 from heap 1, leaving 1 4 5"),
        ("nim '3\u00a04 5' --print grundy", "2"),
        (f"nim {BIG} 1 --print grundy,winning-moves", f"{BIG + 1}\t1"),
        ("--print grundy nim 10**18", str(10**18)),
        (f"bash {BIG} -p M={BIG // 7} --print grundy", str(BIG % (BIG // 7 + 1))),
        ("bash 23 -p m=2 --print plies", "15"),
        ("bash 4 -p m=2 --misere --print outcome", "loss"),
        ("bash 300001 -p m=2 --method search --print grundy", "1"),
        (f"{MARBLES} --print score,first-total,second-total", "1\t4\t3"),
        ("marbles -p a=5 -p b=2 --first right --print score,class", "1\tN"),
        ("marbles -p a=3,0 -p b=0,2 --first right --print score,class", "-1\tL"),
        (
            "marbles -p a=2**63,2**63,2**63 -p b=1,1,1 --method search --print score",
            str(2**64 - 2),
        ),
    ],
)
def test_fields(command, expected):
    assert output(f"solve {command}") == expected + "\n"


def test_every_winning_move_is_listed_or_counted():
    assert re.findall("take .*", output("solve nim 5 7 6")) == [
        "take 4 from heap 1, leaving 1 7 6",
        "take 4 from heap 2, leaving 5 3 6",
        "take 4 from heap 3, leaving 5 7 2",
    ]
    assert "And 2 more" in output("solve nim 5 7 6 --max-moves 1")


def test_explanations_teach():
    nim = output("solve nim 7 14 --explain")
    assert re.search(r"heap 2 +14 +1 +1 +1 +0", nim)
    assert "7 xor 14 = 1 + 8 = 9" in nim
    bash = " ".join(output("solve bash 23 -p m=2 --explain").split())
    assert "23 = 7 * 3 + 2" in bash
    assert "answer every k with 3 - k" in bash
    assert re.search(r"2 +Bob +3 +1 +4 +5 +3 +0", output(f"solve {MARBLES} --explain"))


def test_explanations_of_large_positions_stay_short():
    heaps = " ".join(str(3**k) for k in range(300))
    assert len(output(f"solve nim {heaps} --explain").splitlines()) < 120


@pytest.mark.parametrize("method", ["auto", "search"])
def test_the_line_ends_with_the_winner(method):
    line = json.loads(output(f"solve nim 3 4 5 --line --json --method {method}"))["line"]
    assert line["complete"]
    assert line["moves"][-1]["player"] == "first"
    assert line["moves"][-1]["text"].endswith("leaving 0 0 0")


def test_a_long_line_is_cut_short():
    line = json.loads(output(f"solve bash {BIG} -p m=2 --line --json"))["line"]
    assert (len(line["moves"]), line["complete"]) == (100, False)


def test_json_writes_large_integers_as_strings():
    assert json.loads(output(f"solve nim {2**53} --json"))["grundy"] == 2**53
    assert json.loads(output(f"solve nim {2**53 + 1} --json"))["grundy"] == str(2**53 + 1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("nim 3 -4", "heap 2: expected a whole number of at least 0, found '-4'"),
        ("nim 3 4.5", "heap 2: expected a whole number, found '4.5'"),
        ("nim 1/2", "found '1/2'"),
        ("subtraction 10 -p s=1, 3, 4", "the list 's=1,' ends at a space"),
        ("nim 1,000", "thousands separator"),
        ("nim '\x1b[2J'", r"'\x1b[2J'"),
        ("nim", "position is missing"),
        ("", "solve needs a game"),
        ("nmi 3", "Did you mean 'nim'?"),
        ("bash 5", "-p m=VALUE"),
        ("bash 5 -p m=0", "parameter m: expected a whole number of at least 1, found '0'"),
        ("bash 5 -p k=2", "Did you mean 'm'?"),
        ("bash 5 -p m=2 -p M=3", "given twice"),
        ("bash 5 -p m", "NAME=VALUE"),
        ("marbles -p a=1,2 -p b=1,2,3", "a has 2 numbers and parameter b has 3"),
        ("marbles -p a=1,-2 -p b=1,2", "parameter a, entry 2"),
        ("marbles -p a=1 2 -p b=1", "takes no position, found '2'"),
        (f"{MARBLES} --misere", "does not apply"),
        (f"{MARBLES} --print grundy", "Ask for score instead"),
        ("nim 1 --misere --print grundy", "values do not xor"),
        ("nim 1 --print grundi", "Did you mean 'grundy'?"),
        ("nim 1 --print grundy --line", "cannot go with"),
        ("nim 1 --explian", "Did you mean '--explain'?"),
        ("nim 1 --first me", "expected left or right"),
        ("nim 1 --threads 0", "--threads"),
        ("nim 1 --max-time -1", "--max-time"),
        ("nim 1 --max-memory lots", "such as 512M"),
        ("nim 1 --max-memory", "--max-memory"),
    ],
)
def test_bad_input(command, message):
    assert message in error(f"solve {command}")


def ones(count):
    return f"-p a={'2,' * count} -p b={'2,' * count}"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"marbles {ones(34)} --max-memory 1.5G", "would need at least 20.7 GiB of memory"),
        (f"marbles {ones(100)}", "2^100 positions"),
        ("nim 10**15 --print grundy", "would need at least"),
        ("nim 10**8 --print grundy --max-time 60", "5000000050000000 moves"),
        (f"bash {BIG} -p m=2", "would need"),
        ("nim 90 91 92 93 94 95 96 --misere --max-time 0.05", "time limit of 0.05 s"),
        (
            "0.07 40 41 42 43 44 45 46 --misere --max-memory 200K",
            "memory limit is 200 KiB",
        ),
    ],
)
def test_limits(command, message):
    text = error(f"solve {command} --method search", status=3)
    assert message in text
    assert "--max-" in text


def test_what_is_known_is_shown_when_a_limit_stops_the_rest():
    result = run("solve nim 10**15 --method search --max-time 0.2")
    assert result.status == 3
    assert "The first player wins." in result.out
    assert "Ask with --print grundy" in " ".join(result.out.split())


@pytest.mark.parametrize("fields", ["outcome", "outcome,grundy", "plies,outcome,grundy"])
def test_a_position_counts_once_however_many_searches_visit_it(fields):
    command = ["solve", "/dev/stdin", "5", "--json", "--print", fields]
    answer = json.loads(output(command, "def moves(n):\n if n: yield n - 1\n"))
    assert answer["method"] == "exhaustive search of 6 positions"
