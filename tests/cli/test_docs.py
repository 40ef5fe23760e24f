"""Every `console` block of the docs is run, and must print what it shows."""

import re
import shlex
import subprocess

import pytest
from program import PROGRAM, ROOT

SESSIONS = [
    pytest.param(command, shown, id=f"{page.name}: {command}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
]


@pytest.mark.parametrize(("command", "shown"), SESSIONS)
def test_session(command, shown):
    command = re.sub(r"(\./)?\bbouton(?= )", lambda _: shlex.quote(PROGRAM), command)
    done = subprocess.run(f"({command}) 2>&1", shell=True, cwd=ROOT, capture_output=True, text=True)
    pattern = re.escape(shown).replace(re.escape("...\n"), r"(?s:.*)")
    assert re.fullmatch(pattern, done.stdout), done.stdout
