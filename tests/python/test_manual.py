"""The `pycon` blocks of the manual, the examples in the docstrings, and the example program."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import gridcert
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [p for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```pycon" in p.read_text()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_python_prints(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > failed == 0


@pytest.mark.parametrize("module", [gridcert, gridcert._model])
def test_a_docstring_shows_what_python_prints(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > failed == 0


def test_the_example_program():
    program = [sys.executable, ROOT / "examples/squares.py", "attack:grid", "4"]
    printed = subprocess.run(program, capture_output=True, text=True, check=True).stdout
    assert f"\n{printed}```" in (ROOT / "docs/python.md").read_text()
    assert printed.count("\n") == 4
