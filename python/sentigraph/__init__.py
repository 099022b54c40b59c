"""Find who feels what about what, in text of many languages.

    docs = sentigraph.extract(["We loved the pool."], model="tiny")
    docs[0].opinions[0].target.texts

The sentigraph command, which is installed with this package, does all the work. A
function's keyword options are that command's flags: min_confidence=0.5 is
--min-confidence=0.5. The manual is docs/python.md in the project's repository.
"""

from ._binary import find_binary
from ._commands import evaluate, extract_jsonl, read, run, summarize, train
from ._document import Document, Documents, Opinion, Span
from ._extractor import Extractor, extract
from ._process import SentigraphError, SentigraphWarning

__all__ = [
    "Document",
    "Documents",
    "Extractor",
    "Opinion",
    "SentigraphError",
    "SentigraphWarning",
    "Span",
    "evaluate",
    "extract",
    "extract_jsonl",
    "find_binary",
    "read",
    "run",
    "summarize",
    "train",
]
