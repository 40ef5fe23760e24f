"""A file is replaced whole, keeps its mode, and is never lost to one of another kind."""

import os
import shlex
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest
from program import PROGRAM, error, run

RULES = "def moves(n):\n    return range(n)\n"
WRONG = "check nim 1..3 --layout 'n -> Yes No' --program 'echo No'"
WRITERS = {
    "table": "table nim 0..5 --plot",
    "value": "value {1|-1} --plot",
    "check": f"{WRONG} --save",
    "period": "period kayles --checkpoint",
}


def write(writer, path):
    return run([*shlex.split(WRITERS[writer]), path])


def written(writer, path):
    assert write(writer, path).status == (writer == "check")
    return path.read_bytes()


@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_of_another_kind_is_kept(writer, tmp_path):
    (tmp_path / "mine.py").write_text(RULES)
    (tmp_path / "rules.txt").write_text(RULES)
    (tmp_path / "sol.cpp").write_text("#include <cstdio>\nint main() {}\n")
    (tmp_path / "NOTES").write_text("buy some milk\n")
    (tmp_path / "link.svg").symlink_to("mine.py")
    with closing(sqlite3.connect(tmp_path / "sweep.txt")) as database:
        database.execute("CREATE TABLE results (number)")
    for other in {"table", "check", "period"} - {writer.replace("value", "table")}:
        written(other, tmp_path / other)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for path in before:
        result = write(writer, path)
        assert (result.status, result.out) == (2, "")
        assert "It was left as it is" in result.err and path.name in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("writer", WRITERS)
def test_its_own_kind_is_replaced_through_a_link_and_keeps_its_mode(writer, tmp_path):
    real, link = tmp_path / ("x" * 255), tmp_path / "link"
    link.symlink_to(real.name)
    if writer == "period":
        run(["period", "kayles", "--up-to", 5, "--checkpoint", link])
    else:
        written(writer, link)
    real.chmod(0o664)
    earlier = real.stat()
    assert written(writer, link)
    assert link.is_symlink() and set(tmp_path.iterdir()) == {real, link}
    assert real.stat().st_ino != earlier.st_ino and stat.S_IMODE(real.stat().st_mode) == 0o664


@pytest.mark.parametrize(
    ("writer", "name", "old"),
    [
        ("table", "plot.svg", "old"),
        ("table", "made-by-mktemp", ""),
        ("check", "input.txt", "some old words"),
        ("check", "input.dat", "2\n3 RBB\n1 R\n"),
        ("check", "input", "RBB\n"),
    ],
)
def test_what_counts_as_its_own_kind(writer, name, old, tmp_path):
    (tmp_path / name).write_text(old)
    assert written(writer, tmp_path / name) == written(writer, tmp_path / "new")


def test_an_input_of_the_command_is_kept(tmp_path):
    path, twin = tmp_path / "a.txt", tmp_path / "b.txt"
    path.write_text("n -> Yes No")
    os.link(path, twin)
    for words in (f"--layout {path} --program true", f"--layout p2197 --program 'cat {path}'"):
        assert "an input of this command" in error(f"check nim 1..3 {words} --save {twin}")
    assert path.read_text() == twin.read_text() == "n -> Yes No"


@pytest.mark.parametrize("name", ["game.py", "absent/plot.svg", "game.py/plot.svg", "."])
def test_a_refusal_comes_before_the_work(name, tmp_path):
    (tmp_path / "game.py").write_text("print('at work')\n" + RULES)
    for words in ("table --plot", "check --program true --layout n --save"):
        verb, *options = words.split()
        message = error([verb, tmp_path / "game.py", "0..5", *options, tmp_path / name])
        assert message.startswith("bouton: error: cannot write")


def test_standard_output_is_written_to_and_not_replaced(tmp_path):
    picture = written("table", tmp_path / "plot.svg")
    assert write("table", "/dev/stdout").out.encode() == picture
    (tmp_path / "log").write_text("earlier\n")
    with (tmp_path / "log").open("a") as log:
        subprocess.run([PROGRAM, *WRITERS["table"].split(), "/dev/stdout"], stdout=log, check=True)
    assert (tmp_path / "log").read_bytes() == b"earlier\n" + picture


def test_the_draft_of_a_killed_run_is_cleared_away(tmp_path):
    (tmp_path / ".plot.svg.bouton-draft").write_text("<svg")
    written("table", tmp_path / "plot.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["plot.svg"]


def test_runs_at_once_each_keep_their_counterexample(tmp_path):
    words = [PROGRAM, *shlex.split(WRONG)]
    runs = [subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.DEVNULL) for _ in range(6)]
    assert [one.wait() for one in runs] == [1] * 6
    assert [path.read_text() for path in tmp_path.iterdir()] == ["1\n"] * 6
