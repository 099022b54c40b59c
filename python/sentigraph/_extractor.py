"""Extraction through one open `sentigraph extract`, a line in and a line out."""

from __future__ import annotations

import contextlib
import gc
import json
import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping, Sized
from typing import TYPE_CHECKING, Any, overload

from ._binary import flags
from ._document import Document, Documents, parse_opinions
from ._frames import Indexed, opinion_table, text_column
from ._process import WAIT_SECONDS, Process, SentigraphError, warn
from ._values import is_pandas, text_of, to_json, utf8

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Self

# A batch is a few of the command's own, and enough are sent ahead to fill its cores.
BATCH_CHARACTERS = 16 << 10
EMPTY_CHARACTERS = 32
BATCHES_AHEAD = 2 + 2 * (os.cpu_count() or 1)
# A source that takes longer to fill a batch is live, so its answers are not held back.
SLOW_SECONDS = 0.1
NEVER = 2**31 - 1  # as a threshold of the garbage collector

# With any of these, the command would not answer each text with one line.
FILE_OPTIONS = {
    *("text", "from", "text-field", "id-field", "encoding", "sheet"),
    *("output", "to", "resume", "rejects", "help"),
}


class Batch:
    """Documents that were sent together, and the answers that have come."""

    def __init__(self, documents: list[Document], position: int = 0) -> None:
        self.documents = documents
        self.position = position  # of the first, among the caller's texts
        self.line = 0  # of the first, in the process's input
        self.answers: list[bytes] = []
        self.done = threading.Event()


class Connection:
    """A process, which answers batches in their order, whoever sent them."""

    def __init__(self, arguments: list[str], folder: str) -> None:
        self.waiting: deque[Batch] = deque()
        self.lines_sent = 0
        self.ended = False
        self.owner = os.getpid()
        # A model's path is relative to the folder, which another machine may not have.
        found = folder if os.path.isdir(folder) else None
        self.process = Process(arguments, self.receive, folder=found, detached=True)

    def is_open(self) -> bool:
        return not self.ended and self.process.child.poll() is None

    def send(self, batch: Batch) -> None:
        texts = '}\n{"text":'.join([to_json(doc.text) for doc in batch.documents])
        batch.line = self.lines_sent + 1
        self.lines_sent += len(batch.documents)
        self.waiting.append(batch)
        self.process.write(utf8('{"text":' + texts + "}\n"))

    def receive(self, lines: list[bytes] | None) -> None:
        if lines is None:
            self.ended = True
            while self.waiting:
                self.waiting.popleft().done.set()
        while lines:
            batch = self.waiting[0]
            wanted = len(batch.documents) - len(batch.answers)
            batch.answers += lines[:wanted]
            if len(lines) >= wanted:
                self.waiting.popleft().done.set()
            lines = lines[wanted:]

    def results(self, batch: Batch) -> Iterator[Document]:
        """Yield the documents that were answered, and raise if that is not all."""
        while not batch.done.wait(WAIT_SECONDS):
            if self.ended or self.owner != os.getpid():
                break
        self.process.issue_warnings()
        records = json.loads(b"[" + b",".join(batch.answers) + b"]")
        for document, record in zip(batch.documents, records):
            document.opinions = parse_opinions(document.text, record["opinions"])
            yield document
        if len(records) < len(batch.documents):
            message = str(self.process.failure() or "sentigraph ended early")
            line = f"standard input: line {batch.line + len(records)}:"
            position = f"the text at position {batch.position + len(records)}:"
            raise SentigraphError(message.replace(line, position, 1))


def blank_document(value: object, position: int) -> Document:
    if isinstance(value, Document):
        return Document(value.text, [], value.id, dict(value.fields))
    return Document(text_of(value, position), [], None, {})


def batches_of(texts: Iterable[object]) -> Iterator[tuple[Batch, bool]]:
    """Yield batches, each with whether more texts are likely to be at hand.

    The texts before an error in the source are yielded before it is raised.
    """
    documents: list[Document] = []
    first, size, began = 0, 0, time.monotonic()
    try:
        for position, value in enumerate(texts):
            documents.append(document := blank_document(value, position))
            size += len(document.text) + EMPTY_CHARACTERS
            is_slow = time.monotonic() - began > SLOW_SECONDS
            if is_slow or size >= BATCH_CHARACTERS:
                yield Batch(documents, first), not is_slow
                documents, first, size, began = [], position + 1, 0, time.monotonic()
    except Exception:
        yield Batch(documents, first), False
        raise
    yield Batch(documents, first), False


def iterable_of(texts: Iterable[object] | Document) -> Iterable[object]:
    """Keep a string from being read as letters, and a table as its column names."""
    if isinstance(texts, (str, Document)):
        return [texts]
    if isinstance(texts, (bytes, bytearray, Mapping)) or is_pandas(texts, "DataFrame"):
        raise TypeError(f"give a list or a column of texts, not {type(texts).__name__}")
    return texts if isinstance(texts, Sized) else iter(texts)


@contextlib.contextmanager
def without_full_collections(texts: Iterable[object]) -> Iterator[None]:
    """Keep the garbage collector from walking a growing list of results many times.

    That would take longer than making them. Young garbage is still collected, and all
    of it is if the texts come from a generator, which may make much.
    """
    young, middle, old = gc.get_threshold()
    if old == NEVER or not isinstance(texts, Sized):  # NEVER is another call's to undo
        yield
        return
    try:
        gc.set_threshold(young, middle, NEVER)
        yield
    finally:
        gc.set_threshold(young, middle, old)


class Extractor:
    """A model kept loaded in one process, for many calls and any number of threads.

    The options are the flags of `sentigraph extract`: style, min_confidence,
    pretokenized and workers. The process ends on close(), or at the end of a `with`
    block. It also ends on an error or Ctrl-C, and the next call starts another.
    """

    def __init__(
        self, model: str | os.PathLike[str] | None = None, **options: object
    ) -> None:
        given = flags({"model": model, **options})
        for flag in given:
            if (name := flag[2:].partition("=")[0]) in FILE_OPTIONS:
                raise TypeError(f"{name} is for files: see sentigraph.run")
        protocol = ["--from=jsonl", "--to=jsonl", "--text-field=text"]
        self.__setstate__((["extract", *protocol, *given], os.getcwd(), False))
        self.text("")  # a bad option or model fails here, and a download happens here

    def __getstate__(self) -> tuple[list[str], str, bool]:
        return self._arguments, self._folder, self._closed

    def __setstate__(self, state: tuple[list[str], str, bool]) -> None:
        self._arguments, self._folder, self._closed = state
        self._forget()
        extractors.add(self)

    def _forget(self) -> None:
        self._lock = threading.RLock()  # the order of writing is the order of answers
        self._connection: Connection | None = None
        self._stop: weakref.finalize[[], Extractor] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the process. Calls that other threads are making fail."""
        self._closed = True
        self._end()
        with self._lock:  # one of them may have been starting a process
            self._end()

    def _end(self) -> None:
        if self._stop:
            self._stop()

    def text(self, text: object) -> Document:
        """Return one text with its opinions."""
        (document,) = self._answer([(Batch([blank_document(text, 0)]), False)])
        return document

    def stream(self, texts: Iterable[object]) -> Generator[Document, None, None]:
        """Yield a document for each text, in order and in flat memory.

        The texts are read on the caller's thread, some batches ahead of the results.
        A missing value gives an empty document. A Document keeps its id and fields.
        """
        return self._answer(batches_of(iterable_of(texts)))

    @overload
    def extract(  # type: ignore[overload-overlap]
        self, texts: Indexed, *, text_field: Hashable | None = None
    ) -> pandas.DataFrame: ...
    @overload
    def extract(self, texts: Iterable[object]) -> Documents: ...
    def extract(self, texts: Any, *, text_field: Hashable | None = None) -> Any:
        """Do as sentigraph.extract does, with this model."""
        texts = settle_texts(texts, text_field)
        with without_full_collections(texts):
            if is_pandas(texts, "Series"):
                return opinion_table(texts.index, self.stream(texts))
            return Documents(self.stream(texts))

    def _send(self, batch: Batch) -> Connection:
        with self._lock:
            if self._closed:
                raise ValueError("the Extractor is closed")
            if not (self._connection and self._connection.is_open()):
                self._end()
                self._connection = Connection(self._arguments, self._folder)
                self._stop = weakref.finalize(self, self._connection.process.stop)
            try:
                self._connection.send(batch)
            except BaseException:
                self._end()  # half a line may have been written
                raise
            return self._connection

    def _answer(
        self, batches: Iterable[tuple[Batch, bool]]
    ) -> Generator[Document, None, None]:
        sent: deque[tuple[Connection, Batch]] = deque()
        try:
            for batch, has_more in batches:
                if batch.documents:
                    sent.append((self._send(batch), batch))
                ahead = BATCHES_AHEAD if has_more else 0
                while sent and (len(sent) > ahead or sent[0][1].done.is_set()):
                    connection, oldest = sent.popleft()
                    yield from connection.results(oldest)
        except GeneratorExit:
            raise  # the answers still to come are dropped, and the model stays loaded
        except Exception:
            with self._lock:  # other callers' batches are not cut off
                if self._connection and not self._connection.waiting:
                    self._end()
            raise
        except BaseException:
            self._end()
            raise


extractors: weakref.WeakSet[Extractor] = weakref.WeakSet()


def forget_processes() -> None:
    """Have each extractor start a process of its own, in a child of fork."""
    for extractor in extractors:
        extractor._forget()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=forget_processes)


def settle_texts(texts: Any, text_field: Hashable | None) -> Any:
    if is_pandas(texts, "Series", "DataFrame"):
        return text_column(texts, text_field)
    if text_field is not None:
        raise TypeError("text_field names a column of a DataFrame")
    if isinstance(texts, os.PathLike):
        raise TypeError("give texts, not a path: sentigraph.read returns a file's")
    if isinstance(texts, str) and os.path.isfile(texts):
        warn(f"{texts!r} is taken as a text: sentigraph.read returns the file's texts")
    return iterable_of(texts)


@overload
def extract(  # type: ignore[overload-overlap]
    texts: Indexed,
    model: str | os.PathLike[str] | None = None,
    *,
    text_field: Hashable | None = None,
    **options: object,
) -> pandas.DataFrame: ...
@overload
def extract(
    texts: Iterable[object],
    model: str | os.PathLike[str] | None = None,
    **options: object,
) -> Documents: ...
def extract(
    texts: Any,
    model: str | os.PathLike[str] | None = None,
    *,
    text_field: Any = None,
    **options: object,
) -> Any:
    """Find the opinions in texts, with an Extractor that lasts for this call.

    An iterable gives a list with a document for each text, and a lone string a list
    of one. A pandas Series or DataFrame gives a DataFrame with a row for each opinion,
    under its text's index. text_field names the column, if it is not the obvious one.
    """
    texts = settle_texts(texts, text_field)
    with Extractor(model, **options) as extractor:
        return extractor.extract(texts)
