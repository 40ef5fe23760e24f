"""Every `console` block of the docs must print what it shows, and every link lead somewhere."""

import re
import shlex
import subprocess

import pytest
from manual import PAGES, blocks
from program import PROGRAM, ROOT

SESSIONS = [
    pytest.param(command, shown, id=f"{page.name}: {command}")
    for page in PAGES
    for block in blocks(page, "console")
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
]


@pytest.mark.parametrize(("command", "shown"), SESSIONS)
def test_session(command, shown):
    command = re.sub(r"(\./)?\bbouton(?= )", lambda _: shlex.quote(PROGRAM), command)
    done = subprocess.run(f"({command}) 2>&1", shell=True, cwd=ROOT, capture_output=True, text=True)
    pattern = re.escape(shown).replace(re.escape("...\n"), r"(?s:.*)")
    assert re.fullmatch(pattern, done.stdout), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", ["README.md", "README.zh.md", "docs/tutorial.md"])
def test_rules_are_quoted_from_the_examples(page):
    examples = "".join(path.read_text() for path in ROOT.glob("examples/rules/*.py"))
    assert [block for block in blocks(page, "python") if block not in examples] == []
