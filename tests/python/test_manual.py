"""The Python of the docs is run, and a `pycon` block must print what it shows."""

import doctest
import subprocess
import sys

import pytest
from manual import blocks

import bouton


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_page(page):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried > 0 and failed == 0


def test_the_scripts(tmp_path):
    script = [
        "import bouton",
        *blocks("docs/python.md", "python"),
        blocks("docs/sweeps.md", "python")[0],
    ]
    (tmp_path / "script.py").write_text("\n".join(script))
    subprocess.run([sys.executable, "-Werror::UserWarning", "script.py"], cwd=tmp_path, check=True)
    assert bouton.open_sweep(tmp_path / "hot.sqlite").complete


def test_the_sweep_commands(tmp_path):
    script = blocks("docs/sweeps.md", "sh")[0].replace(
        "bouton-sweep", '"$0" -m bouton._sweeps.command'
    )
    subprocess.run(["sh", "-c", script, sys.executable], cwd=tmp_path)
    assert len((tmp_path / "octal.csv").read_text().splitlines()) == 1 + 8**3
