"""Chinese in the terminal: each message has a translation, and what programs read is unchanged."""

import json
import re
import subprocess
import sys

import pytest
from manual import keys_of
from program import ROOT, error, output, run

BASH = "examples/rules/bash.py"
COMMANDS = [
    "solve nim 3 4 5 --explain --line",
    "solve bash 23 8 -p m=2 --explain",
    "solve marbles -p a=4,2,1 -p b=1,2,4 --explain --line",
    "solve kayles 100 7 --explain",
    "solve wythoff 3 7 --explain",
    "solve coins 2 4 5 -p rule=mock-turtles",
    "solve green-hackenbush 0-1 1-2 1-3 --explain",
    "solve staircase 1 --line",
    "solve domineering 3x4 --explain",
    f"solve {BASH} 10 --explain --line",
    f"check {BASH} 0..20 -p M=1..3 --win 'n % M != 0'",
    f"check {BASH} 0..20 -p M=1..3 --win 'n % (M + 1) != 0'",
    f"guess {BASH} 0..30 -p M=1..4",
    f"prove {BASH} 0.. -p M=1.. --grundy 'n % (M + 1)'",
    "prove examples/rules/nim.py '[0..]*1..' --win 'xor(heaps) != 0'",
    "period kayles",
    "quotient 0.123",
    "value '{0,*|1,*2}' --explain",
]
# Two words of English in a row, outside code.
ENGLISH = re.compile(r"\b[A-Za-z]{2,} [a-z]{2,}\b")


def test_every_message_has_a_translation():
    done = subprocess.run(
        [sys.executable, ROOT / "scripts/messages.py"], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_an_answer_is_all_chinese_and_keeps_its_keys(command):
    text = run(f"{command} --lang zh").out
    prose = re.sub(r"`[^`]*`|^  [a-z-]+  .*|.*bouton .*|\S+=\S+", "", text, flags=re.MULTILINE)
    assert re.search("[\u4e00-\u9fff]", prose) and ENGLISH.findall(prose) == []
    english, chinese = (
        json.loads(run(f"{command} --json --lang {one}").out) for one in ("en", "zh")
    )
    assert keys_of(chinese) == keys_of(english)
    for field in ("outcome", "grundy", "score", "status", "verdict", "formula", "value"):
        if not (field == "verdict" and command.startswith(("solve", "period", "quotient"))):
            assert chinese.get(field) == english.get(field)


@pytest.mark.parametrize(
    "command",
    [
        "solve nim 3 4 5 --print outcome,class,grundy,move",
        f"guess {BASH} 0..30 -p M=1..4 --print formula,status",
        f"prove {BASH} 0.. --win 'n % 4 != 0' --print verdict,claim,method",
        "suite examples/boards.test",
    ],
)
def test_what_programs_read_stays(command):
    assert output(f"{command} --lang zh") == output(command)


@pytest.mark.parametrize(
    ("locale", "is_chinese"),
    [
        ({"LANG": "zh_CN.UTF-8"}, True),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, False),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "zh_SG"}, True),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, True),
        ({"LANG": "C", "LANGUAGE": "zh_CN"}, False),
        ({"LANG": "fr_FR.UTF-8"}, False),
    ],
)
def test_the_locale_chooses(locale, is_chinese):
    env = dict.fromkeys(["LC_ALL", "LC_MESSAGES", "LANGUAGE"], "") | locale
    assert ("先手必胜" in run("solve nim 1", env=env).out) == is_chinese
    assert "The first player wins" in run("--lang=en solve nim 1", env=env).out


def test_errors(tmp_path):
    assert error("solve nim x --lang zh").startswith("bouton: 错误：堆 1：应为")
    assert "没有这个文件或文件夹" in error("solve missing.py 3 --lang zh")
    assert "已到 0.05 秒的时间限制" in error(
        "solve domineering 9x9 --max-time 0.05 --lang zh", status=3
    )
    assert "--lang: expected en or zh" in error("solve nim 1 --lang fr")
    rules = tmp_path / "我的 游戏.py"
    rules.write_text("def moves(n):\n    yield n // 0\n")
    assert "我的 游戏.py:2:13: 除以零。" in error(["solve", rules, "3", "--lang", "zh"])


@pytest.mark.parametrize(
    "game",
    [
        "nim 3 4",
        "kayles 7",
        "moore 2 3 -p k=2",
        "staircase 1 3",
        "wythoff 2 3",
        "row 4 5 1",
        "euclid 7 2",
    ]
    + ["marbles -p a=4,2 -p b=1,2", "fibonacci 6", "examples/rules/coins_in_a_row.py"]
    + ["coins 1 2 -p rule=turtles", "hackenbush 0-1b 1-2b"],
)
def test_every_move_can_be_typed_as_it_is_listed(game):
    moves = re.findall(r"^ +\d+\.  (.*)", output(f"play {game} --lang zh", "quit\n"), re.MULTILINE)
    assert len(moves) > 1
    for move in moves:
        assert f"你：{move}\n" in output(f"play {game} --lang zh", f"{move}\nquit\n")


def test_the_commands_of_play_can_be_typed_as_they_are_shown():
    def replies(lines):
        return re.sub("\n> .*", "", output("play nim 3 4 5 --lang zh", lines))

    english = replies("hint\nwhy\nmoves\nhelp\n1\nundo\nquit\n1\n")
    assert replies("提示\n原因\n全部走法\n帮助\n1\n悔棋\n退出\n1\n") == english


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("solve nim ３ ４０", "solve nim 3 40"),
        ("solve nim （１，２）", "solve nim 1 2"),
        (f"solve {BASH} １０^１８ -p M＝６", f"solve {BASH} 10^18 -p M=6"),
        ("solve nim 1 2 ——explain", "solve nim 1 2 --explain"),
        ("solve nim 1 2 –print=grundy", "solve nim 1 2 --print grundy"),
    ],
)
def test_what_an_input_method_types_is_read(typed, plain):
    assert output(typed) == output(plain)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("def moves(n)：\n    yield 0\n", "'：' 是全角字符"),
        ("// 取一个\n", "注释以 '#' 开头"),
    ],
)
def test_slips_in_rules_are_named(tmp_path, rules, cause):
    (tmp_path / "game.py").write_text(rules)
    assert cause in error(["solve", tmp_path / "game.py", "1", "--lang", "zh"])


@pytest.mark.parametrize("name", ["巴什博弈", "威佐夫", "阶梯博弈"])
def test_a_game_is_found_by_its_chinese_name(name):
    [game] = re.findall("你是想写 '(.*)' 吗", error(f"solve {name} 3 --lang zh"))
    assert name in output(f"games {game} --lang zh")


def test_a_table_with_chinese_names_is_aligned(tmp_path):
    tables = []
    for names in ("甲, 乙", "aa, bb"):
        (tmp_path / "game.py").write_text(f"def moves({names}):\n    return []\n")
        tables.append(output(["table", tmp_path / "game.py", "0..2", "0..2"]))
    assert tables[0].replace("甲", "aa").replace("乙", "bb") == tables[1]


def test_lines_are_broken_by_their_width():
    lines = output("games --lang zh").splitlines()
    prose = [line for line in lines if "  " not in line.strip()]
    assert max(sum(2 if letter > "\u2e80" else 1 for letter in line) for line in prose) <= 100


def test_files_do_not_depend_on_the_language(tmp_path):
    for verb in (["solve", "toads-and-frogs", "tt..ff"], ["period", "grundy", "--up-to", "500"]):
        words = [*verb, "--checkpoint", tmp_path / verb[0]]
        assert run([*words, "--lang", "zh"]).status == run(words).status != 2
