"""The Python of the docs is run, and a `pycon` block must print what it shows."""

import doctest
import subprocess
import sys

import pytest
from manual import RELEASED_PAGE, blocks

import bouton


def run_python(scripts, folder):
    (folder / "script.py").write_text("\n".join(["import bouton", *scripts]))
    subprocess.run([sys.executable, "-Werror::UserWarning", "script.py"], cwd=folder, check=True)


def run_sweep_commands(script, folder):
    script = script.replace("bouton-sweep", '"$0" -m bouton._sweeps.command')
    subprocess.run(["sh", "-c", script, sys.executable], cwd=folder)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", str(RELEASED_PAGE)])
def test_page(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert tried > 0 and failed == 0


def test_the_scripts(tmp_path):
    run_python(
        [*blocks("docs/python.md", "python"), blocks("docs/sweeps.md", "python")[0]], tmp_path
    )
    assert bouton.open_sweep(tmp_path / "hot.sqlite").complete


def test_the_sweep_commands(tmp_path):
    run_sweep_commands(blocks("docs/sweeps.md", "sh")[0], tmp_path)
    assert len((tmp_path / "octal.csv").read_text().splitlines()) == 1 + 8**3


@pytest.mark.parametrize("name", ["hot", "octal"])
def test_a_released_sweep_opens_whole(released, name):
    rows = [repr(row) for row in bouton.open_sweep(released / f"files/{name}.sqlite")]
    assert rows == (released / f"files/{name}.txt").read_text().splitlines()


def test_the_released_scripts(released):
    run_python(blocks(RELEASED_PAGE, "python"), released)
    now, then = (bouton.open_sweep(released / path) for path in ("hot.sqlite", "files/hot.sqlite"))
    assert list(now) == list(then)


def test_the_released_sweep_commands_go_on_with_a_released_file(released):
    run_sweep_commands(blocks(RELEASED_PAGE, "sh")[-1], released)
    assert "0.17,solved,33,34,0," in (released / "octal.csv").read_text()
