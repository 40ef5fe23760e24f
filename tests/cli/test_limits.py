"""Past a limit the refusal is clear, even in little memory, and files stay whole."""

import os
import resource
import subprocess

import pytest
from program import PROGRAM, ROOT, SANITIZED, run

CAP = 128 << 20
BRACKETS = "(" * 50_000 + "1" + ")" * 50_000
LITTLE = ["--max-memory", "4M"]
TOWER = "9 ** 9 ** 9 ** 9"


def capped(words, text="", file_size=resource.RLIM_INFINITY, stdout=subprocess.PIPE):
    """The sanitizers map terabytes, so under them only Bouton's own limit holds."""

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    return subprocess.run(
        [
            PROGRAM,
            *map(str, words),
            *["--max-memory", "32M"] * (SANITIZED and "--max-memory" not in words),
        ],
        input=text,
        text=True,
        stdout=stdout,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        preexec_fn=cap,
        timeout=300,
    )


def rules(body, memory=None):
    words = [
        "solve",
        "/dev/stdin",
        3,
        "--print",
        "outcome",
        *["--max-memory", memory] * bool(memory),
    ]
    return words, f"def moves(n):\n    {body}\n"


def formula(text):
    return ["check", "nim", "0..3", "--win", text], ""


PAST_A_LIMIT = {
    "brackets in rules": (*rules(f"yield {BRACKETS}"), "100"),
    "brackets in a formula": (*formula(BRACKETS), "100"),
    "brackets in a position": (["solve", "nim", BRACKETS], "", "100"),
    "brackets in a domain": (
        ["table", "nim", "[" * 50_000 + "0..1" + "]*1" * 20_000],
        "",
        "most 3",
    ),
    "brackets in a sum": (["solve", f"nim(1) + {BRACKETS}", *LITTLE], "", "memory"),
    "brackets in a value": (["value", *LITTLE], BRACKETS, "memory"),
    "braces in a value": (["value", *LITTLE], "{" * 50_000 + "|}" * 50_000, "memory"),
    "brackets in a layout": (["judge", "nim", "--layout", BRACKETS], "1", "layout"),
    "a tower in rules": (*rules(f"yield {TOWER}"), "bits"),
    "a tower in a formula": (*formula(TOWER), "bits"),
    "a tower in a position": (["solve", "nim", TOWER], "", "bits"),
    "a tower in a parameter": (["solve", "bash", 5, "-p", f"m={TOWER}"], "", "bits"),
    "a tower in a value": (["value", TOWER.replace("**", "^")], "", "a million bits"),
    "Python's tower in a value": (["value", TOWER], "", "Write 2 ^ 10"),
    "a repeated list": (*rules("yield len([0] * 10**12)"), "memory limit"),
    "a listed range": (*rules("yield len(list(range(10**12)))"), "memory limit"),
    "a comprehension": (*rules("yield len([(i,) for i in range(10**12)])"), "memory limit"),
    "a repeated string": (*rules("yield 'a' * 10**12"), "memory limit"),
    "a list in a domain": (["table", "nim", "[0..1]*10**12"], "", "1000000."),
    "a list in a contest": (["judge", "cf1914e"], f"1 {10**12} 1 2 3", "the end of the input"),
    "recursion": (*rules("return moves(n)"), "memory"),
    "recursion of generators": (*rules("yield from moves(n)"), "memory"),
    "a game that never ends": (*rules("yield (n + 1) * 3 % 2**200", "1M"), "memory limit"),
    "a growing position": (*rules("yield (n, 1)"), "500"),
    "a board": (["solve", "domineering", "100000x99999"], "", "4096"),
    "a board in a sum": (["solve", 'cram("100000x99999") + *'], "", "4096"),
    "a board in a value": (["value", 'clobber("100000x99999")'], "", "4096"),
    "a bar of chocolate": (["solve", "chomp", "100000x99999"], "", "65535"),
    "a board in rules": (
        ["solve", "examples/rules/domineering.py", 100000, 99999],
        "",
        "memory limit",
    ),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_the_refusal_names_the_limit(name):
    words, text, limit = PAST_A_LIMIT[name]
    done = capped(words, text)
    assert done.returncode in (2, 3), done.stderr
    assert limit in done.stderr
    assert len(done.stderr) < 1500


@pytest.mark.parametrize(
    ("words", "text"),
    [
        (["solve", "bash", "10**30000", "-p", "m=3", "--line", "--max-moves", 2000], ""),
        (["table", "bash", f"{'9' * 30000}000..{'9' * 30003}", "-p", "m=3"], ""),
        rules("x = 10**30000\n    for _ in range(400): str(x)\n    yield from ()"),
        (["value", "(2^(300000)):-300"], ""),
    ],
    ids=["a line", "a table", "rules", "a value"],
)
def test_few_steps_with_long_numbers_meet_the_time_limit(words, text):
    assert "the time limit" in capped([*words, "--max-time", "0.05"], text).stderr


@pytest.mark.parametrize(
    "words", [["solve", "nim", 3], ["table", "nim", "0..99999"], ["value", "^"], ["period", "0.77"]]
)
def test_output_that_cannot_be_written(words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe, open("/dev/full", "w") as disk:
        for sink, cause in (pipe, "Broken pipe"), (disk, "No space left"):
            done = capped(words, stdout=sink)
            assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("table nim 0..{} --plot", "plot.svg"),
        ("solve 0.6 {}00 --print grundy --checkpoint", "values"),
    ],
)
def test_a_full_disk_leaves_the_earlier_file_whole(words, name, tmp_path):
    path = tmp_path / name
    assert run([*words.format(5).split(), path]).status == 0
    earlier = path.read_bytes()
    done = capped([*words.format(500).split(), path], file_size=len(earlier))
    assert (done.returncode, "File too large" in done.stderr) == (2, True), done.stderr
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [earlier]
