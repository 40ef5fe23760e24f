"""The engine in WebAssembly, under Node.js. `make test-site` runs this, with $BOUTON set to it."""

import json
import os
import subprocess
import sys

import pytest
from program import ROOT, output, run

sys.path.append(str(ROOT / "tests/rules"))
import test_games  # noqa: E402

NATIVE = ROOT / "build/bouton"
SAMPLE = [
    "solve nim 3 4 5 --explain --line",
    "solve marbles -p a=4,2,1,9,3,3,8 -p b=1,2,4,4,7,1,1 --method search --print score",
    "solve kayles 10**30 77 --print outcome,grundy",
    "solve domineering 5x6 --print class",
    "solve examples/boards/connect_four.py -p WIDTH=4 -p HEIGHT=4 --print outcome,plies",
    "solve examples/rules/backsliding.py .F.TT --print value",
    "period 0.16 --print status,preperiod,period",
    "solve 0.6 100000 --print grundy",
    "solve 0.007 30000 --print grundy",
    "solve 0.106 1000000 --print grundy",
    "solve domineering 7x7 --print class",
    "quotient kayles --print order,p-elements",
    'value domineering("3x4")+^* --print value,temperature',
    "table examples/rules/wythoff.py 0..30 0..30 --csv",
    "check examples/rules/bash.py 0..60 -p M=1..6 --win n%M!=0 --lang zh",
    "guess examples/rules/bash.py 0..60 -p M=1..6 --for grundy --print formula,status",
    "prove examples/rules/nim.py [0..]*1.. --grundy xor(heaps) --print verdict",
    "prove examples/rules/far_exception.py 0.. --win n%4!=0 --print verdict,counterexample",
]


@pytest.mark.parametrize("command", SAMPLE)
def test_the_answers_are_those_of_the_native_program(command):
    native = subprocess.run([NATIVE, *command.split()], cwd=ROOT, capture_output=True, text=True)
    own = run(command.split())
    assert (own.status, own.out) == (native.returncode, native.stdout) and own.out


@pytest.mark.parametrize("tuning", ["0", "1"])
@pytest.mark.parametrize("path", test_games.EXAMPLES, ids=lambda path: path.stem)
def test_compiled_rules_agree_with_cpython(path, tuning, monkeypatch):
    monkeypatch.setenv("BOUTON_TUNING", tuning)
    stats = test_games.check(path, test_games.POSITIONS[path.stem], "--native")
    assert "WebAssembly" not in stats.get("not-native", "")
    assert "browser" not in stats.get("not-native", "")


def test_rules_are_compiled():
    words = "solve examples/rules/wythoff.py 200 200 --native --method search --json --stats"
    assert json.loads(output(words))["stats"]["tier"] == "native"


def test_random_programs_agree_with_cpython():
    command = [sys.executable, "-m", "pytest", "-q", "tests/rules/test_random_programs.py"]
    assert (
        subprocess.run(command, cwd=ROOT, env=os.environ | {"BOUTON_SEEDS": "1..40"}).returncode
        == 0
    )
