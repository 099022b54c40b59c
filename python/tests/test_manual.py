"""The examples of docs/python.md and the README run, and print what they say."""

from __future__ import annotations

import doctest
import re
import shutil
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_examples(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    text = (CHECKOUT / page).read_text(encoding="utf-8")
    blocks = re.findall(
        r"^```(python|pycon)\n(.*?)^```", text, re.MULTILINE | re.DOTALL
    )
    if not blocks:
        pytest.skip("the page has no Python")
    for library in "pandas", "networkx":
        if library in "".join(code for _, code in blocks):
            pytest.importorskip(library)
    shutil.copytree(CHECKOUT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names: dict[str, object] = {}
    for language, code in blocks:
        if language == "python":
            exec(code, names)  # noqa: S102
            continue
        test = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
        assert runner.run(test, clear_globs=False).failed == 0
        names = test.globs
