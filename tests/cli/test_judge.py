import pytest
from program import error, output, run

# The problems' published samples.
SAMPLES = {
    "cf1914e": ("2\n3\n4 2 1\n1 2 4\n4\n1 20 1 20\n100 15 10 20\n", "1\n-9\n"),
    "p2197": ("2\n2\n1 1\n2\n1 0\n", "No\nYes\n"),
    "hdu1846": ("2\n23 2\n4 3\n", "first\nsecond\n"),
    "cses1730": ("3\n4\n5 7 2 5\n2\n4 1\n3\n3 5 6\n", "first\nfirst\nsecond\n"),
}

FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "dos end of file": lambda text: text.encode() + b"\x1a",
    "web page": lambda text: text.replace(" ", "\u00a0\u2003").replace("\n", "\u200b\n").encode(),
    "latin-1": lambda text: text.replace(" ", "\u00a0").encode("latin-1"),
    "gbk": lambda text: text.replace(" ", "\u3000").encode("gbk"),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("method", ["auto", "search"])
def test_samples(name, method):
    assert output(f"judge {name} --method {method}", SAMPLES[name][0]) == SAMPLES[name][1]


@pytest.mark.parametrize("form", FORMS)
def test_a_file_reads_as_a_clean_one_however_it_was_saved(form, tmp_path):
    text, expected = SAMPLES["cf1914e"]
    path = tmp_path / "my input.txt"
    path.write_bytes(FORMS[form](text))
    assert output(["judge", "cf1914e", path]) == expected
    assert "line 7: " in error("judge cf1914e", FORMS[form](text.replace("15", "1.5")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: expected the number of tests, found the end of the input"),
        ("1\n3\n1 2\n\n", "line 3: expected heap 3 of 3 in test 1 of 1, found the end"),
        ("1\n1\n1\n\n2\n", "line 5: expected the end of the input after 1 test, found '2'"),
        ("1\n2\n1 -1\n", "heap 2 of 2 in test 1 of 1 (a whole number of at least 0), found '-1'"),
        ("1\n2\n1,2\n", "found '1,2'"),
        ("1\n1\n\x001\n", "found '\u24001'"),
        (f"1\n{10**30}\n1\n", f"expected heap 2 of {10**30}"),
        (f"{10**30}\n1\n1\n", f"in test 2 of {10**30}"),
    ],
)
def test_bad_input(text, message):
    assert message in error("judge p2197", text)


def test_bad_arguments():
    assert "Did you mean 'cf1914e'?" in error("judge cf1914e2")
    assert "cannot read 'absent.txt': No such file" in error("judge p2197 absent.txt")
    assert "Is a directory" in error("judge p2197 docs")
    assert "one word too many" in error("judge p2197 a b")


@pytest.mark.parametrize("method", ["auto", "search"])
@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("cses1729", "10 3\n1 3 4\n", "WLWWWWLWLW"),
        ("cses1099", "4\n3\n0 2 1\n4\n1 1 1 1\n2\n5 3\n1\n9\n", "first second first second"),
        ("cses2207", "4\n6\n7\n8\n1222\n", "first second first second"),
        ("cses1097", "4\n4 5 1 3\n", "8"),
        ("cses1097", "3\n-4 -5 -1\n", "-6"),
    ],
)
def test_the_cses_games(name, given, expected, method):
    assert output(f"judge {name} --method {method}", given).split() == expected.split()


def test_a_verdict_for_each_heap_may_name_fields():
    command = ["judge", "kayles", "--layout", "n -> each '{grundy},'"]
    assert output(command, "6") == "1,2,3,1,4,3,\n"


OPENED = (
    "M = 1\nprint('opened')\ndef moves(n):\n    return range(max(0, n - M), n + 0 // (n - 77))\n"
)


@pytest.mark.parametrize("memory", ["1G", "1M"])
def test_tests_with_the_same_parameters_share_a_game_in_any_order(memory, tmp_path):
    (tmp_path / "rules.py").write_text(OPENED)
    tests = [(i * 7 % 50, 1 + i % 5) for i in range(3000)]
    layout = "until eof: n M -> '{test} {grundy}'"
    done = run(
        ["judge", tmp_path / "rules.py", "--layout", layout, "--max-memory", memory],
        "".join(f"{n} {m}\n" for n, m in tests),
    )
    assert done.out.splitlines() == [f"{i} {n % (m + 1)}" for i, (n, m) in enumerate(tests, 1)]
    assert done.err.count("opened") <= 100


def test_the_first_faulty_test_is_named_although_it_waited(tmp_path):
    (tmp_path / "rules.py").write_text(OPENED)
    command = ["judge", tmp_path / "rules.py", "--layout", "until eof: n M -> W L"]
    assert "test 4: " in error(command, "1 1  1 2  1 1  77 2  77 1")
