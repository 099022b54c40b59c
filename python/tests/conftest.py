"""The tests run the real command: $SENTIGRAPH_BINARY, or else one built from here."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

import sentigraph
from sentigraph._binary import NAME

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def binary(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    path = os.environ.get("SENTIGRAPH_BINARY")
    if not path:
        path = str(tmp_path_factory.mktemp("bin") / NAME)
        build = ["go", "build", "-o", path, "./cmd/sentigraph"]
        subprocess.run(build, cwd=CHECKOUT, check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTIGRAPH_BINARY", os.path.abspath(path))
        patch.setenv("PYTHONPATH", str(CHECKOUT / "python"))
        patch.setenv("HF_HUB_OFFLINE", "1")
        yield


@pytest.fixture(scope="session")
def tiny(binary: None) -> Iterator[sentigraph.Extractor]:
    with sentigraph.Extractor("tiny") as extractor:
        yield extractor


@pytest.fixture
def reviews() -> Path:
    return CHECKOUT / "examples" / "reviews.csv"


@pytest.fixture
def command() -> Callable[..., list[Any]]:
    """Run the command without the package, and return the JSON that it prints."""

    def run(*arguments: object) -> list[Any]:
        words = [os.environ["SENTIGRAPH_BINARY"], *map(str, arguments)]
        printed = subprocess.check_output(words).decode().strip()
        values, end = [], 0
        while printed := printed[end:].lstrip():
            value, end = json.JSONDecoder().raw_decode(printed)
            values.append(value)
        return values

    return run


@pytest.fixture
def children(monkeypatch: pytest.MonkeyPatch) -> list[subprocess.Popen[bytes]]:
    """The processes that the test starts."""
    started: list[subprocess.Popen[bytes]] = []
    popen = subprocess.Popen

    def watched(*arguments: Any, **options: Any) -> subprocess.Popen[bytes]:
        started.append(child := popen(*arguments, **options))
        return child

    monkeypatch.setattr(subprocess, "Popen", watched)
    return started
