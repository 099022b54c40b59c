"""Turning the values that notebooks hold into texts and JSON."""

from __future__ import annotations

import datetime
import json
import math
import numbers
import re
import sys
from collections.abc import Mapping

SURROGATE = re.compile("[\ud800-\udfff]")

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def utf8(text: str) -> bytes:
    """Encode with U+FFFD for each surrogate, which keeps every offset as it is."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return SURROGATE.sub("\ufffd", text).encode()


def is_pandas(value: object, *kinds: str) -> bool:
    """Tell whether the value is of one of pandas' classes, without importing pandas."""
    pandas = sys.modules.get("pandas")
    return bool(pandas) and isinstance(value, tuple(getattr(pandas, k) for k in kinds))


def is_missing(value: object) -> bool:
    if pandas := sys.modules.get("pandas"):
        return pandas.isna(value) is True  # for a list it gives an array
    return value is None or isinstance(value, numbers.Real) and math.isnan(value)


def text_of(value: object, position: int) -> str:
    """Return a cell's text. A column of answers may hold a number or a date too."""
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, (numbers.Number, datetime.date, datetime.time)):
        return str(value)
    raise TypeError(
        f"the text at position {position} must be a string, "
        f"not {type(value).__name__}: {value!r:.60}"
    )


def plain(value: object) -> object:
    """Return a value in JSON's types."""
    if isinstance(value, (str, int)):
        return value
    if is_missing(value):
        return None
    if isinstance(value, float):
        # One missing value turns a column of whole numbers into floats.
        whole = value.is_integer() and abs(value) < 2**53
        return int(value) if whole else value if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    # NumPy's values have tolist, but for a date it would give a count of nanoseconds.
    if hasattr(value, "tolist") and type(value).__name__ != "datetime64":
        converted = value.tolist()
        if not isinstance(converted, type(value)):
            return plain(converted)
    return str(value)
