"""Temporary files that hand Python's data to the command."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from ._values import to_json, utf8

PREFIX = "sentigraph-python-"


def scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=PREFIX)


def write_records(folder: str, name: str, records: Iterable[object]) -> Path:
    """Write JSON lines to a file, which messages will call by the name."""
    path = Path(folder, name + ".jsonl")
    with path.open("wb") as file:
        file.writelines(utf8(to_json(record) + "\n") for record in records)
    return path


def without_scratch(message: str) -> str:
    """Name the caller's data and a position in it, in place of a file and a line."""
    if PREFIX not in message:
        return message
    folder = re.escape(os.path.join(tempfile.gettempdir(), PREFIX))
    return re.sub(
        folder + r"\w+[/\\](\w+)\.jsonl(?:: line (\d+))?",
        lambda m: f"{m[1]} at position {int(m[2]) - 1}" if m[2] else m[1],
        message,
    )
