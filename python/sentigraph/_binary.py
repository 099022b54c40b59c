"""Finding the sentigraph command, and spelling its flags."""

from __future__ import annotations

import contextlib
import functools
import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

NAME = "sentigraph.exe" if os.name == "nt" else "sentigraph"


def find_binary() -> str:
    """Return the path of the sentigraph command.

    That is $SENTIGRAPH_BINARY, or else the one installed with this package, or else
    the one on the PATH.
    """
    path = os.environ.get("SENTIGRAPH_BINARY") or installed() or shutil.which(NAME)
    if not path:
        raise FileNotFoundError(
            "found no sentigraph command: install this package with pip, "
            "or set SENTIGRAPH_BINARY to the command's path"
        )
    return os.path.abspath(path)


@functools.cache
def installed() -> str | None:
    from importlib import metadata  # slow to import

    paths = [Path(__file__).parents[1] / "bin" / NAME]  # after pip install --target
    with contextlib.suppress(metadata.PackageNotFoundError):
        files = metadata.files("sentigraph") or []
        paths += [Path(str(file.locate())) for file in files if file.name == NAME]
    return next((str(path.resolve()) for path in paths if path.is_file()), None)


def argument(value: object) -> str:
    """Spell a value as a shell would hand it over."""
    if isinstance(value, bool):
        return str(value).lower()
    text = os.fsdecode(value) if isinstance(value, (bytes, os.PathLike)) else str(value)
    return os.path.expanduser(text) if text.startswith(("~/", "~\\")) else text


def arguments_of(value: object) -> list[str]:
    """Spell each of a list's values, and a dict's as key=value."""
    if isinstance(value, Mapping):
        return [f"{k}={word}" for k, v in value.items() for word in arguments_of(v)]
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        return [argument(item) for item in value if item is not None]
    return [] if value is None else [argument(value)]


def flags(options: Mapping[str, object]) -> list[str]:
    """Spell keyword options as flags. None is left out, and a list is repeated."""
    words = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")  # "from" is spelled from_
        words += [f"{flag}={word}" for word in arguments_of(value)]
    return words
