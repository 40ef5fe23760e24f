"""Every reader gives one result for a file in any encoding, however short it is."""

import pytest
from program import error, output

WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
READERS = {
    "rules": (
        "S = '黑白黑'\ndef moves(n): return range(len(S))[:n]",
        "solve {} 9 --print grundy",
        "3",
    ),
    "a short board": ("xo", "solve clobber {} --print value", "*"),
    "a board": ("..\n．．\n", "solve domineering {} --print value", "+-1"),
    "a graph": ("# 图\n1，2\n2\u30003\n", "solve node-kayles {} --print grundy", "2"),
    "an input": ("1\n1\n5\n", "judge p2197 {}", "Yes"),
    "a wide input": ("1\n2\n５\u3000５\n", "judge p2197 {}", "No"),
    "a layout": ("n -> 胜 负", "judge kayles --layout {}", "胜"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", *WIDE])
@pytest.mark.parametrize("reader", READERS)
def test_a_short_file(reader, encoding, tmp_path):
    text, command, expected = READERS[reader]
    path = tmp_path / "file"
    for line_end in ("\n", "\r\n", "\r"):
        path.write_bytes(text.replace("\n", line_end).encode(encoding))
        assert output(command.format(path), "3") == expected + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", *WIDE])
def test_a_long_input_whose_first_odd_character_comes_late(encoding):
    text = "60000\n" + "2 5 5\n" * 30_000 + "2\u3000７\u3000５\r\n" * 30_000
    assert output("judge p2197", text.encode(encoding)) == "No\n" * 30_000 + "Yes\n" * 30_000


def test_a_comment_in_a_western_code_page(tmp_path):
    path = tmp_path / "game.py"
    path.write_bytes("# café – “Nim”\ndef moves(n): return range(n)\n".encode("cp1252"))
    assert output(["solve", path, 5, "--print", "grundy"]) == "5\n"


@pytest.mark.parametrize(
    "damaged",
    [
        "1\n1\n55".encode("utf-16")[:-1],
        "1\n1\n5\ud8005".encode("utf-16", "surrogatepass"),
        ("1\n1" + "\u3000" * 3000 + "5").encode("gbk") + b"\xff",
        b"1\n1\n5\xff",
        b"1\n1\n5\0",
    ],
)
def test_damage_is_never_passed_over(damaged):
    assert "expected heap 1" in error("judge p2197", damaged)
