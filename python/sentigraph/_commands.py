"""The commands that run once: each is a call that takes paths or Python's own data."""

from __future__ import annotations

import json
import os
from collections.abc import Generator, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Union

from ._binary import argument, arguments_of, flags
from ._document import Document, Documents, parse_document
from ._frames import table_records
from ._process import pipe
from ._scratch import scratch, write_records
from ._values import is_pandas, plain, text_of, utf8

PathName = Union[str, "os.PathLike[str]"]
# A path, or else documents, records as dicts, texts, or a pandas Series or DataFrame.
Data = Union[PathName, Iterable[object]]

CHUNK_BYTES = 16 << 10


def command_line(
    command: str, paths: Iterable[object], options: Mapping[str, object]
) -> list[str]:
    return [*command.split(), *flags(options), "--", *map(argument, paths)]


def run(command: str, *paths: PathName, **options: object) -> str:
    """Run any command, such as "export" or "data check", and return what it prints."""
    lines = pipe(command_line(command, paths, options))
    return b"".join(line + b"\n" for line in lines).decode()


def read(path: PathName, **options: object) -> Documents:
    """Return the documents of a file or folder in any format that the command reads."""
    lines = pipe(command_line("export", [path], {**options, "to": "jsonl"}))
    return Documents(parse_document(json.loads(line)) for line in lines)


def extract_jsonl(
    lines: Iterable[str | bytes], **options: object
) -> Generator[bytes, None, None]:
    """Stream JSON lines through `sentigraph extract`, and yield its lines unparsed.

    The lines that are yielded have no line ends.
    """

    def chunks() -> Iterator[bytes]:
        chunk = bytearray()
        for line in lines:
            chunk += utf8(line) if isinstance(line, str) else line
            if not chunk.endswith(b"\n"):
                chunk += b"\n"
            if len(chunk) >= CHUNK_BYTES:
                yield bytes(chunk)
                chunk.clear()
        yield bytes(chunk)

    options = {**options, "from": "jsonl", "to": "jsonl"}
    return pipe(command_line("extract", [], options), chunks())


def records_of(data: Iterable[object], options: Mapping[str, Any]) -> Iterator[object]:
    is_texts = is_pandas(data, "Series") and not any(
        isinstance(item, (Document, Mapping)) for item in data
    )
    if is_texts or is_pandas(data, "DataFrame"):
        named = arguments_of(options.get("text_field"))
        yield from table_records(data, named or ["text"])
        return
    if isinstance(data, (bytes, Mapping)):
        raise TypeError(f"give a path, a list or a table, not {type(data).__name__}")
    for position, item in enumerate(data):
        if isinstance(item, Document):
            yield item.to_dict()
        elif isinstance(item, Mapping):
            yield plain(item)
        else:
            yield {"text": text_of(item, position)}


def file_of(
    data: Data, folder: str, name: str, options: Mapping[str, object]
) -> PathName:
    """Return a path as it is, or else write the data to a file in the folder."""
    if isinstance(data, (str, os.PathLike)):
        return data
    return write_records(folder, name, records_of(data, options))


def aspects_file(aspects: Data, folder: str) -> PathName:
    """Return a path as it is, or else write names, or a dict of their examples."""
    if isinstance(aspects, (str, os.PathLike)):
        return aspects
    examples = aspects if isinstance(aspects, Mapping) else dict.fromkeys(aspects)
    record = {str(name): arguments_of(words) for name, words in examples.items()}
    return write_records(folder, "aspects", [record])


def summarize(
    data: Data,
    *,
    aspects: Data | None = None,
    output: PathName | None = None,
    to: str | None = None,
    **options: object,
) -> Any:
    """Say what people praise and complain about, as the dict of `summarize --json`.

    Texts without opinions are extracted first. aspects is a file, a list of names, or
    a dict such as {"food": ["breakfast", "dinner"]}.

    Given an output, such as "report.html", this writes that and returns None. Without
    one, to="table", "csv" or "html" returns that report as a string.
    """
    if output == "-":
        output = None
    if output is None and to is None:
        options["json"] = True
    if output is None and to == "xlsx":
        raise TypeError("a workbook needs an output, such as report.xlsx")
    with scratch() as folder:
        if aspects is not None:
            aspects = aspects_file(aspects, folder)
        path = file_of(data, folder, "data", options)
        report = run(
            "summarize", path, aspects=aspects, output=output, to=to, **options
        )
    if output is not None:
        return None
    return json.loads(report) if to in (None, "json") else report


def evaluate(gold: Data, predicted: Data, **options: object) -> dict[str, Any]:
    """Score predictions with Sentiment Graph F1, as the dict of `eval --json`.

    Records are matched by id, or by position if they have none.
    """
    with scratch() as folder:
        gold = file_of(gold, folder, "gold", options)
        predicted = file_of(predicted, folder, "predicted", options)
        printed = run("eval", gold, predicted, **{**options, "json": True})
    scores: dict[str, Any] = json.loads(printed)
    return scores


def train(
    train: Data | None,
    output: PathName,
    *,
    dev: Data | None = None,
    unlabelled: Data | None = None,
    recipe: PathName | None = None,
    **options: object,
) -> Path:
    """Train a model on labelled data, or adapt the one named by init. Return its path.

    train, dev and unlabelled may each be a list of paths too; in unlabelled, a string
    in a list is a text. With a recipe, train may be None.
    """
    with scratch() as folder:
        for name, data in {
            "train": train,
            "dev": dev,
            "unlabelled": unlabelled,
        }.items():
            kinds = os.PathLike if name == "unlabelled" else (str, os.PathLike)
            if isinstance(data, (list, tuple)) and data and isinstance(data[0], kinds):
                options[name] = data
            elif data is not None:
                options[name] = file_of(data, folder, name, options)
        run("train", *([recipe] if recipe else []), output=output, **options)
    return Path(argument(output))
