"""pandas' tables in, and a table of opinions out."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from ._document import LABEL_KEYS, ROLE_KEYS, Document
from ._process import pipe, warn
from ._scratch import scratch, write_records
from ._values import is_missing, is_pandas, plain, utf8

if TYPE_CHECKING:
    import pandas

SAMPLE_ROWS = 1000  # as many as the command looks at


class Indexed(Protocol):
    """A pandas Series or DataFrame, in a form that checks without pandas' types."""

    @property
    def iloc(self) -> Any: ...


def text_column(table: Any, name: Hashable | None) -> pandas.Series:
    """Return a Series as it is, or a DataFrame's column of texts."""
    if is_pandas(table, "Series"):
        return table
    if name is None:
        return table.iloc[:, obvious_column(table)]
    if not isinstance(name, Hashable):
        raise TypeError("text_field names one column: make a call for each")
    if name not in table.columns:
        raise KeyError(f"no column {name!r} among {list(table.columns)}")
    if is_pandas(table[name], "DataFrame"):
        raise ValueError(f"{name!r} names more than one column")
    return table[name]


def obvious_column(frame: pandas.DataFrame) -> int:
    """Ask the command which column it would read, and return its place."""
    if frame.shape[1] == 0:
        raise ValueError("the DataFrame has no columns")
    if frame.shape[1] == 1 or frame.empty:
        return 0
    names = field_names(frame.columns)
    rows = [
        ["" if is_missing(cell) else str(cell) for cell in row]
        for row in frame.head(SAMPLE_ROWS).itertuples(index=False, name=None)
    ]
    with scratch() as folder:
        # From a pipe, the command would choose before it had seen all these rows.
        sample: list[object] = [dict(zip(names, row), opinions=[]) for row in rows]
        path = write_records(folder, "DataFrame", sample)
        records = [
            json.loads(line) for line in pipe(["export", "--to=jsonl", str(path)])
        ]
    texts = [utf8(record["text"]) for record in records]
    alike = [i for i, cells in enumerate(zip(*rows)) if list(map(utf8, cells)) == texts]
    # The others are carried to the output under their own names.
    return min(alike, key=lambda i: names[i] != "text" and names[i] in records[0])


def field_names(columns: Iterable[Hashable]) -> list[str]:
    names = [str(name) for name in columns]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise ValueError(f"the DataFrame has more than one column named {repeated}")
    return names


def table_records(table: Any, text_fields: list[str]) -> Iterator[dict[str, Any]]:
    """Yield a record for each row, with the index for ids if no column has them."""
    frame = table.to_frame(text_fields[0]) if is_pandas(table, "Series") else table
    names = field_names(frame.columns)
    if {"polarity", "expression_offsets"} <= set(names):
        raise ValueError(
            "this table has a row for each opinion: give the table of texts, "
            "or the documents that extract returns for a list"
        )
    # A named index is a field too, so that it can be compared by.
    levels = [n for n in frame.index.names if n is not None and str(n) not in names]
    ids = frame.index.is_unique and not {"id", "sent_id"} & {
        str(name).lower() for name in [*names, *levels]
    }
    labels = frame.index
    if levels:
        frame = frame.reset_index(levels)
        names = field_names(frame.columns)
    # The command refuses a number where it expects a text.
    worded = [
        name
        for place, name in enumerate(names)
        if name in text_fields
        or any(isinstance(cell, str) for cell in frame.iloc[:, place])
    ]
    for label, row in zip(labels, frame.itertuples(index=False, name=None)):
        record = {name: plain(cell) for name, cell in zip(names, row)}
        for name in worded:
            if isinstance(record[name], (int, float)):
                record[name] = str(record[name])
        yield {"sent_id": str(label), **record} if ids else record


def opinion_table(index: pandas.Index, docs: Iterable[Document]) -> pandas.DataFrame:
    """Return a row for each opinion, under its text's label in the index."""
    import pandas

    if not index.is_unique:
        warn(
            "the index repeats labels, so a join on it would mix up the texts: "
            "use the column input_row, or call reset_index() first"
        )
    found = [(row, each) for row, doc in enumerate(docs) for each in doc.opinions]
    rows = [row for row, _ in found]
    columns: dict[str, list[Any]] = {}
    for role in ROLE_KEYS:
        columns[role] = [str(getattr(each, role)) or None for _, each in found]
    for name in LABEL_KEYS:
        columns[name] = [getattr(each, name) for _, each in found]
    for role in ROLE_KEYS:
        columns[f"{role}_offsets"] = [getattr(each, role).offsets for _, each in found]
    columns["input_row"] = rows
    table = pandas.DataFrame(columns, index=index.take(rows), dtype=object)
    return table.astype({"confidence": "float64", "input_row": "int64"})
