"""Every `console` block of the docs must print what it shows, and every link lead somewhere."""

import json
import re
import shlex
import subprocess

import pytest
from manual import PAGES, RELEASED_PAGE, blocks, keys_of, released_keys
from program import PROGRAM, ROOT


def sessions(*pages):
    return [
        pytest.param(command, shown, id=f"{page.name}: {command}")
        for page in pages
        for block in blocks(page, "console")
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE)
    ]


def check_session(command, shown, folder):
    command = re.sub(r"(\./)?\bbouton(?= )", lambda _: shlex.quote(PROGRAM), command)
    done = subprocess.run(
        f"({command}) 2>&1", shell=True, cwd=folder, capture_output=True, text=True
    )
    pattern = re.escape(shown).replace(re.escape("...\n"), r"(?s:.*)")
    assert re.fullmatch(pattern, done.stdout), done.stdout


@pytest.mark.parametrize(("command", "shown"), sessions(*PAGES))
def test_session(command, shown):
    check_session(command, shown, ROOT)


@pytest.mark.parametrize(("command", "shown"), sessions(RELEASED_PAGE))
def test_released_session(command, shown, released):
    check_session(f'{command}; echo "[exit $?]"', shown, released)


@pytest.mark.parametrize(("command", "keys"), released_keys("commands"))
def test_released_json(command, keys, released):
    done = subprocess.run([PROGRAM, *command.split(), "--json"], cwd=released, capture_output=True)
    assert keys - keys_of(json.loads(done.stdout)) == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "README.zh.md",
        "docs/tutorial.md",
        "docs/tutorial.zh.md",
        "docs/connect-four.md",
    ],
)
def test_rules_are_quoted_from_the_examples(page):
    examples = "".join(path.read_text() for path in ROOT.glob("examples/*/*.py"))
    assert [block for block in blocks(page, "python") if block not in examples] == []
