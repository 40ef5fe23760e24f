"""Runs the program under test: $BOUTON, or build/bouton."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("BOUTON", str(ROOT / "build" / "bouton"))
SANITIZED = os.environ.get("BOUTON_SANITIZE") == "1"


@dataclass
class Result:
    status: int
    out: str
    err: str


def run(command, stdin=b"", env=None):
    words = shlex.split(command) if isinstance(command, str) else [str(word) for word in command]
    done = subprocess.run(
        [PROGRAM, *words],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        timeout=300,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def output(command, stdin=b""):
    result = run(command, stdin)
    assert (result.status, result.err) == (0, "")
    return result.out


def error(command, stdin=b"", status=2):
    result = run(command, stdin)
    assert (result.status, result.out) == (status, ""), result.err
    return result.err
