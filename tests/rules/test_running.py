"""Limits, laziness, the two tiers and the cache of compiled code."""

import json
import os
import shutil
import stat

import pytest
from program import ROOT, SANITIZED, error, output, run

TIERS = ["--no-native", "--native"]
KAYLES = ["solve", ROOT / "examples/rules/kayles.py", 70, "--print", "grundy"]


@pytest.fixture
def game(tmp_path):
    def write(text):
        (tmp_path / "game.py").write_text(text)
        return ["solve", tmp_path / "game.py"]

    return write


def stats(words, **env):
    result = run([*words, "--native", "--stats", "--json"], env={"BOUTON_TUNING": "0", **env})
    assert result.status == 0, result.err
    answer = json.loads(result.out)
    return answer["stats"] | {"grundy": answer.get("grundy")}


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("while True: pass", "--max-time=0.5"),
        ("while True: n = sum(range(n))", "--max-time=0.5"),
        ("big = [0] * 10**6\n while True: big = big[::-1][:]", "--max-time=0.5"),
        ("while True: yield LOSS", "--max-time=0.5"),
        ("yield n + 1", "--max-time=0.5"),
        ("yield 'a' * 10**6 + 'b' in 'a' * 10**7", "--max-time=0.5"),
        ("yield ('a' * 10**7).find('a' * 10**6 + 'b')", "--max-time=0.5"),
        ("try:\n  while True: pass\n except: pass", "--max-time=0.5"),
        ("grown = []\n while True: grown.append((n, n))", "--max-memory=20M"),
        ("text = 'ab'\n while True: text += text", "--max-memory=20M"),
        ("yield len([0] * 10**12)", "--max-memory=20M"),
        ("yield n + 1", "--max-memory=2M"),
        ("yield 9 ** 9 ** 9 ** n", "--max-time=60"),
    ],
)
def test_limits_hold_inside_the_rules(body, limit, tier, game):
    words = [*game(f"def moves(n):\n {body}\n yield 0"), 5, "--print", "outcome", limit, tier]
    assert "unknown" in error(words, status=3)


def test_limits_hold_at_the_top_of_a_file(game):
    assert "--max-time" in error([*game("while True: pass"), "--max-time", 0.2], status=3)


def test_the_memory_limit_holds_while_a_file_is_read(game):
    words = game(f"TABLE = [{'1,' * 2_000_000}]\ndef moves(n): return []")
    assert "--max-memory" in error([*words, 1, "--max-memory", "50M"], status=3)


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize("rest", ["yield from range(1, n)", "while n: pass"])
def test_an_outcome_stops_at_the_first_winning_move(rest, tier, game):
    words = [*game(f"def moves(n):\n if n: yield 0\n {rest}"), 10**18, "--print", "outcome", tier]
    assert output([*words, "--max-time", 100]) == "win\n"


def test_a_long_chain_takes_a_few_bytes_a_position():
    found = stats(
        [
            "solve",
            ROOT / "examples/rules/take_away.py",
            10**6 + 3,
            "--print",
            "grundy",
            "--method",
            "search",
        ]
    )
    assert found["grundy"] == [0, 1, 0, 1, 2, 3, 2][(10**6 + 3) % 7]
    assert found["peak-bytes"] < 8 * found["stored-positions"]


def test_scattered_positions_of_64_bits_take_at_most_16_bytes(game):
    rules = "def moves(a, b):\n if a % 2**19:\n"
    rules += "  yield (a * 2**20 + a - 1) % 2**32, (b * 69069 + 1) % 2**32"
    found = stats([*game(rules), 2**32 - 1, 2**32 - 1, "--print", "outcome"])
    assert found["key-bits"] == 64
    assert found["peak-bytes"] <= 16 * found["stored-positions"]


def test_a_search_goes_native_by_itself():
    words = ["solve", ROOT / "examples/rules/wythoff.py", 700, 700, "--print", "grundy"]
    found = json.loads(output([*words, "--stats", "--json"]))["stats"]
    assert found["native-expansions"] > 0 and found["bytecode-expansions"] > 0


@pytest.mark.parametrize(
    "body",
    [
        "yield n - int(n**0.5)",
        "yield n - math.ceil(n / 3) + math.floor(math.log2(n)) // 4",
        "best = float('inf')\n  for k in (3, n): best = min(best, k)\n  yield n - best",
        "try: yield n - (2, 1)[n % 2]\n  except IndexError: raise ValueError(n)",
        "match n % 3, n:\n   case (0, m) | (1, m): yield m - 1\n   case _: yield 0",
        "yield partial(max, 0)(n - itemgetter(1)((1, 2)))",
        "for k in STEPS[n % 5] or [1]: yield n - k",
    ],
)
def test_ordinary_python_stays_in_native_code(body, game):
    start = "import math\nfrom collections import defaultdict\nfrom functools import partial\n"
    start += "from operator import itemgetter\nSTEPS = defaultdict(list, {0: [1, 2]})\n"
    words = [*game(f"{start}def moves(n):\n if n:\n  {body}"), 200, "--print", "grundy"]
    found = stats(words)
    assert found["bytecode-expansions"] == 0, found
    assert f"{found['grundy']}\n" == output([*words, "--no-native"])


def test_stats_name_the_line_that_stays_in_bytecode(game):
    found = stats([*game("def moves(n):\n if n:\n  yield int(f'{n - 1}')"), 9])
    assert found["tier"] == "bytecode" and found["not-native"].endswith("game.py:3:13: an f-string")


@pytest.mark.parametrize(
    ("env", "why"),
    [
        ({"PATH": "/nonexistent", "CC": ""}, "no C compiler"),
        ({"CC": "no-such-compiler"}, "no C compiler"),
        ({"CC": shutil.which("false")}, "compiler failed"),
        ({"CC": shutil.which("true")}, "could not be loaded"),
    ],
)
def test_it_works_without_a_compiler(env, why):
    found = stats(KAYLES, **env)
    assert (found["grundy"], found["tier"]) == (6, "bytecode") and why in found["not-native"]


def test_a_long_search_says_once_that_it_lacks_a_compiler(game):
    words = game("def moves(n):\n for i in range(10**4): pass\n yield n - 1")
    result = run([*words, 10**9, "--method=search", "--max-time=4"], env={"CC": "no-such-compiler"})
    assert result.err.count("game.py:1:5: warning: the rules run slowly, since no C compiler") == 1


@pytest.mark.parametrize("name", ["zig", "python-zig", "named"])
def test_zig_is_taken_where_there_is_no_other_compiler(name, tmp_path):
    stand_in = tmp_path / name
    stand_in.write_text(f"""#!/bin/bash
[[ $1 == cc && $* == *-mcpu=baseline* ]] && shift
PATH='{os.environ["PATH"]}' exec cc "${{@/-mcpu=baseline/-w}}"
""")
    stand_in.chmod(0o700)
    named = {"BOUTON_ZIG": str(stand_in)} if name == "named" else {}
    found = stats(KAYLES, PATH=str(tmp_path), CC="", XDG_CACHE_HOME=str(tmp_path), **named)
    assert (found["grundy"], found["tier"]) == (6, "native")


def test_the_cache_is_private_and_is_used(tmp_path):
    assert stats(KAYLES, XDG_CACHE_HOME=str(tmp_path))["native-code"] == "compiled"
    assert stats(KAYLES, XDG_CACHE_HOME=str(tmp_path))["native-code"] == "cached"
    assert stats(KAYLES, XDG_CACHE_HOME=str(tmp_path), CC="cc -O0")["native-code"] == "compiled"
    made = list(tmp_path.rglob("*"))
    assert len(made) == 3 and all(stat.S_IMODE(path.stat().st_mode) == 0o700 for path in made)


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: entry.write_bytes(b""),
        lambda entry: entry.write_bytes(entry.read_bytes()[:5000]),
        lambda entry: entry.write_bytes(b"\0" * 5000 + entry.read_bytes()[5000:]),
        lambda entry: entry.write_bytes(entry.read_bytes().replace(b"cache 1", b"cache 9")),
        lambda entry: entry.chmod(0o777),
        lambda entry: entry.parent.chmod(0o777),
    ],
)
def test_a_doubtful_entry_is_not_loaded(damage, tmp_path):
    stats(KAYLES, XDG_CACHE_HOME=str(tmp_path))
    damage(next(tmp_path.rglob("*.so")))
    found = stats(KAYLES, XDG_CACHE_HOME=str(tmp_path))
    assert (found["grundy"], found["native-code"]) == (6, "compiled")


def test_a_cache_that_cannot_be_made_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    found = stats(KAYLES, XDG_CACHE_HOME=str(tmp_path / "file"), TMPDIR=str(tmp_path))
    assert found["tier"] == "native" and list(tmp_path.iterdir()) == [tmp_path / "file"]


def test_other_parameters_never_get_stale_code(game):
    words = [
        *game("M = 1\nS = (1,)\ndef moves(n): yield from (n - s * M for s in S if s * M <= n)"),
        6,
    ]
    asked = [[], ["-p", "M=2"], ["-p", "M=2", "-p", "S=1,3"], ["-p", "M=2", "-p", "S=2,3"]]
    assert [stats([*words, *more])["grundy"] for more in asked] == [0, 1, 1, 1]
    assert stats([*words, "-p", "S=1,2,3"])["grundy"] == 2


def test_no_text_of_the_users_reaches_the_compiler(game, tmp_path):
    rules = "def moves(secret_name):\n if secret_name != '\"; secret */': yield '\"; secret */'"
    assert stats([*game(rules), "x"], XDG_CACHE_HOME=str(tmp_path))["tier"] == "native"
    assert b"secret" not in next(tmp_path.rglob("*.so")).read_bytes()


WIDE = """
def start():
    return (0,) * 7, "abcab" * 6
def moves(marks, text):
    for i, mark in enumerate(marks):
        if mark < 2**20:
            grown = marks[:i] + (mark * 2**10 + 700 + i,) + marks[i + 1 :]
            yield score((mark + 7 * i + sum(marks) % 5) % 23, (grown, text[1:] + text[0]))
"""


def test_wide_positions_are_packed_and_any_threads_or_table_give_one_score(tmp_path):
    (tmp_path / "wide.py").write_text(WIDE)
    words = ["solve", tmp_path / "wide.py", "--print", "score", "--stats", "--json"]
    roomy = json.loads(output([*words, "--native", "--threads", 1]))
    assert roomy["stats"]["key-bits"] > 128
    assert roomy["stats"]["unpacked-positions"] == roomy["stats"]["bytecode-expansions"] == 0
    for more in ["--native", "--threads", 3], ["--no-native", "--threads", 2]:
        assert json.loads(output([*words, *more]))["score"] == roomy["score"]


@pytest.mark.parametrize("threads", [1, 8])
@pytest.mark.parametrize("limit", [700_000, 750_000, 800_000])
def test_a_search_that_forgets_keeps_memory_for_its_line_of_play(threads, limit):
    coins = ",".join(str(i * i * 7919 % 1000) for i in range(600))
    words = ["solve", ROOT / "examples/rules/coins_in_a_row.py", "-p", f"COINS={coins}"]
    words += ["--print", "score", "--native", "--stats", "--json"]
    found = json.loads(output([*words, "--max-memory", limit, "--threads", threads]))
    assert found["score"] == int(output(["solve", "row", coins, "--print", "score"]))
    assert found["stats"]["peak-bytes"] < limit - 50_000


def test_a_scoring_game_finishes_in_a_tenth_of_the_memory_that_it_wants():
    coins = ",".join(str(i * i * 7919 % 1000) for i in range(500 if SANITIZED else 1500))
    words = ["solve", ROOT / "examples/rules/coins_in_a_row.py", "-p", f"COINS={coins}"]
    words += ["--print", "score", "--stats", "--json"]
    roomy = json.loads(output(words))
    cramped = json.loads(
        output([*words, "--max-memory", max(roomy["stats"]["peak-bytes"] // 10, 700_000)])
    )
    assert cramped["stats"]["stored-positions"] < roomy["stats"]["stored-positions"] / 2
    assert (
        cramped["score"]
        == roomy["score"]
        == int(output(["solve", "row", coins, "--print", "score"]))
    )


def test_a_cycle_that_only_a_pruned_move_leads_to_leaves_the_score(tmp_path):
    (tmp_path / "loop.py").write_text(
        "def moves(n):\n    if n == 0:\n        yield WIN\n    yield score(1, 1)\n"
    )
    assert json.loads(output(["solve", tmp_path / "loop.py", 0, "--json"]))["score"] == "inf"
    # The other move leads to endless play, which has no score and is no win.
    assert output(["solve", tmp_path / "loop.py", 0, "--print", "winning-moves"]) == "1\n"
    assert "no score" in error(["solve", tmp_path / "loop.py", 1, "--print", "score"])
