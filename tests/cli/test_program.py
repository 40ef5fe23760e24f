import json
import os
import pty
import re
import signal
import subprocess

import pytest
from program import PROGRAM, ROOT, error, output

ENDLESS = [PROGRAM, "solve", "nim", "10000000", "--method", "search", "--print", "grundy"]


def test_version():
    assert re.fullmatch(r"bouton \d+\.\d+\.\d+\n", output("--version"))


@pytest.mark.parametrize("verb", re.findall(r"^  ([a-z]+)  ", output("--help"), re.MULTILINE))
def test_every_verb_has_help_with_examples(verb):
    assert re.search(rf"Examples:\n.*bouton {verb}", output(f"{verb} --help"))
    assert output(f"help {verb}") == output(f"{verb} -h")


def test_unknown_verbs():
    assert "Did you mean 'solve'?" in error("slove nim 1")
    assert "Did you mean 'solve nim'?" in error("nim 1")


def test_the_example_of_every_game_runs():
    games = json.loads(output("games --json"))["games"]
    assert {"nim", "bash", "marbles"} <= {game["name"] for game in games}
    for game in games:
        assert game["example"] in output(f"games {game['name']}")
        assert "Proved by" in output(f"solve {game['example']}")


def test_bench_counts_the_nodes_that_the_docs_state():
    stated = re.search(r"Nodes: (\d+)", (ROOT / "docs/performance.md").read_text())[1]
    assert json.loads(output("bench --threads 1 --json"))["nodes"] == int(stated)


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_work():
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(ENDLESS, stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        shown = os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stdout.read()) == (130, b"")
    os.close(ours)
    assert b"Ctrl-C stops" in shown


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, "games"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert "No space left" in done.stderr
