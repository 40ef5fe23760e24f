"""Every `pycon` block of the docs is run, and must print what it shows."""

import doctest
import re

import pytest
from program import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_page(page):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried > 0 and failed == 0
