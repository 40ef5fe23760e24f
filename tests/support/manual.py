"""The code blocks of the manual, and of the released one in tests/released."""

import re

from program import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
RELEASED = ROOT / "tests/released"
RELEASED_PAGE = RELEASED / "README.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def released_keys(kind):
    """Each request of this kind, with the keys that its JSON has to have."""
    listed = re.findall(r"^(\S.*)\n((?: .*\n)+)", blocks(RELEASED_PAGE, kind)[0], re.MULTILINE)
    return [(request, set(keys.split())) for request, keys in listed]


def keys_of(value):
    """The path of every key in a JSON value, as `line.moves.text`."""
    if isinstance(value, list):
        return set().union(*map(keys_of, value))
    if not isinstance(value, dict):
        return set()
    return {*value, *(f"{key}.{path}" for key in value for path in keys_of(value[key]))}
