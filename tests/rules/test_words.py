"""How the rules use a field decides how a word is read."""

import json

import pytest
from program import error, output

FLIP = 'for i in range(len(s)):\n  if s[i] == "1": yield s[:i] + "0" + s[i + 1 :]'
FLIP_ANY = 'for i, c in enumerate(s):\n  if c == "1": yield [*s[:i], "0", *s[i + 1 :]]'
GRID = 'for r in range(len(s)):\n  if s[r][0] == "1": yield s[:r] + s[r + 1 :]'
DROP = "if s: yield s[1:]"


def command(body, words, more=""):
    text = body if body.startswith("def ") else f"def moves(s):\n {body}"
    return ["solve", "/dev/stdin", *words, "--json"], f"{text}\n{more}"


@pytest.mark.parametrize(
    ("body", "words", "position"),
    [
        *((FLIP, [word], repr(word)) for word in ["1011", "0111", "1", "1e5", "1_0", "-1"]),
        ("if s is not None: yield s + 'a' if len(s) < 3 else None", ["None"], "None"),
        (FLIP, ["'1011'"], "'1011'"),
        (FLIP, [10, 11], "split('10', '11')"),
        (FLIP, ["split('10', '11')"], "split('10', '11')"),
        (FLIP_ANY, [1011], "'1011'"),
        (FLIP_ANY, ["('1', '0')"], "('1', '0')"),
        ('if "11" in s: yield s.replace("11", "", 1)', [110], "'110'"),
        ('if s != "0": yield "0"', [12], "'12'"),
        ("if s and s[0].isdigit(): yield s[1:]", [135], "'135'"),
        ("if s and int(s[0]) % 2: yield s[1:]", [10, 5], "(10, 5)"),
        ("if s[0] != '#': yield ['#', *s[1:]]", [10, 10], "(10, 10)"),
        ("if s[0] != '#': yield ('#',) + s[1:]", [10], "(10,)"),
        ("if len(s[0]) > 1: yield (s[0][1:],) + s[1:]", ["ab", "c"], "('ab', 'c')"),
        ("if len(t := str(s)) > 1: yield t[1:]", ["10**3"], "'1000'"),
        ("def moves(s: str):\n " + DROP, [12], "'12'"),
        ("def moves(s: tuple[int, ...]):\n " + DROP, [12], "(12,)"),
        ("if s and {'1': 1, '2': 0}[s[0]]: yield s[1:]", [12], "'12'"),
        ("if int(s): yield str(int(s) - 1)", [12], "'12'"),
        ("t = sorted(s)\n if t: yield ''.join(t[1:])", [21], "'21'"),
        ("def f(u): return u.count('1')\ndef moves(s):\n if f(s): yield s[1:]", [11], "'11'"),
        ('if s[:2] == "()": yield s[2:]', ["()"], "'()'"),
        ('if s and s[0] == "(": yield s[1:]', ["(())"], "'(())'"),
        ('if s and s[0] == "1": yield ("0",) + s[1:]', [10], "('1', '0')"),
        ('if s and s[0] == "X": yield ("O",) + s[1:]', ["X", "O"], "('X', 'O')"),
        (GRID, [101, "010"], "('101', '010')"),
        (GRID, ["XO"], "('XO',)"),
        ('for d in str(s):\n  if d != "0": yield s - int(d)', [23], "23"),
        ('s = str(s)\n for d in s:\n  if d != "0": yield int(s) - int(d)', [23], "23"),
        ("if s and s[0] > 0: yield s[1:]", [12], "(12,)"),
        ("if s and s[0]: yield s[1:]", [12], "(12,)"),
        ("if sum(s): yield s[1:]", ["1e3"], "(1000,)"),
        ("if s: yield tuple(s[1:])", [12], "(12,)"),
        ("if s and divmod(*[s[0], 5][:2])[1]: yield s[1:]", [12], "(12,)"),
        (DROP, [5], "(5,)"),
        (DROP, [10, 11], "(10, 11)"),
        (DROP, ["011"], "'011'"),
        ('def moves(s, k):\n if k and s[0] == "1": yield s, k - 1', [10, 10], "('10', 10)"),
        ("def moves(k, s):\n if k: yield k - 1, s[1:]", [2, 10], "(2, '10')"),
        (
            'def start(s): return s, 1\ndef moves(s, k):\n if k and s[0] == "1": yield s, 0',
            [10],
            "('10', 1)",
        ),
        ("def start(*rows): return rows\ndef moves(s):\n " + GRID, [10, 11], "('10', '11')"),
    ],
)
def test_a_word_is_what_the_rules_take_it_for(body, words, position):
    assert json.loads(output(*command(body, words)))["position"] == position


def test_a_string_of_digits_gets_the_right_answer():
    assert json.loads(output(*command(FLIP, [1011])))["grundy"] == 1


@pytest.mark.parametrize(
    ("body", "words", "said"),
    [
        (DROP, [1011], """Write "'1011'" or "(1011,)"."""),
        ("if s and int(s[0]) % 2: yield s[1:]", [135], """Write "'135'" or "(135,)"."""),
        ("if s and s[0] == 1: yield s[1:]", ["011"], """Write "'011'" or "(0, 1, 1)"."""),
        (FLIP_ANY, [1, 0], """Write "'10'" or "split('1', '0')"."""),
        (FLIP_ANY, ["(1, 0)"], "write '1' for 1"),
        (FLIP, ["split(10, 11)"], "write '10' for 10"),
        ('def moves(s, k):\n if s[0] == "1": yield "0", k', ["(10, 1)"], "write '10' for 10"),
    ],
)
def test_a_word_with_two_readings_is_refused(body, words, said):
    assert said in error(*command(body, words))


def test_a_layout_has_to_read_a_string_as_a_word(tmp_path):
    (tmp_path / "flip.py").write_text(f"def moves(s):\n {FLIP}")
    words = ["judge", tmp_path / "flip.py", "--layout"]
    assert output([*words, "word(s) -> Yes No"], "0111") == "Yes\n"
    assert "Write word(s)" in error([*words, "s -> Yes No"], "0111")


@pytest.mark.parametrize("word", ["0-10", "0~10", "ten"])
def test_a_word_where_the_rules_need_a_number_is_blamed_on_the_word(word):
    said = error(*command("if s > 0: yield s - 1", [word]))
    assert f"take s for a whole number, found '{word}'" in said and "0..10" in said


def test_a_word_stays_a_string_if_rules_for_numbers_can_take_it_too():
    rules = "if isinstance(s, int): yield from range(s - 1, s) if s > 0 else []"
    assert json.loads(output(*command(rules, ["start"])))["outcome"] == "loss"
