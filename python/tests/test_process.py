"""When the process starts and ends, and what becomes of its messages."""

from __future__ import annotations

import gc
import itertools
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

import sentigraph
from sentigraph import Extractor, SentigraphError, SentigraphWarning

POOL = "We loved the pool."
unix = pytest.mark.skipif(os.name == "nt", reason="needs fork, signals or a terminal")


def alive(children: list[Any]) -> list[bool]:
    return [child.returncode is None for child in children]


def texts_at(start: int, count: int) -> list[str]:
    """Return texts that each have their target at another offset."""
    return [" " * (start + i) + POOL for i in range(count)]


def indents(docs: Any) -> list[int]:
    return [doc.opinions[0].holder.offsets[0][0] for doc in docs]


def test_one_process_serves_until_close(children: list[Any]) -> None:
    with Extractor("tiny") as extractor:
        next(extractor.stream(itertools.repeat("The soup was awful.")))  # abandoned
        assert indents(extractor.extract(texts_at(0, 3))) == [0, 1, 2]
        assert alive(children) == [True]
    assert alive(children) == [False]
    extractor.close()
    with pytest.raises(ValueError, match="closed"):
        extractor.text(POOL)


def test_a_forgotten_extractor_ends_its_process(children: list[Any]) -> None:
    Extractor("tiny").text(POOL)
    gc.collect()
    assert alive(children) == [False]


@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_an_error_in_the_source_ends_the_process(error: Any, children: Any) -> None:
    def source() -> Iterator[str]:
        yield from [POOL] * 1000
        raise error("from the source")

    with Extractor("tiny") as extractor:
        with pytest.raises(error, match="from the source"):
            extractor.extract(source())
        assert alive(children) == [False]
        assert indents(extractor.extract(texts_at(5, 2))) == [5, 6]


def test_the_garbage_collector_is_left_as_it_was(tiny: Extractor) -> None:
    before = gc.get_threshold()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(tiny.extract, [[POOL] * 50] * 8))
    with pytest.raises(TypeError):
        tiny.extract([POOL, b"bytes"])
    assert gc.get_threshold() == before
    # A generator runs the caller's code, whose garbage must not pile up.
    (doc,) = tiny.extract(str(gc.get_threshold()) for _ in range(1))
    assert doc.text == str(before)


def test_a_killed_process_is_an_error(children: list[Any]) -> None:
    with Extractor("tiny") as extractor:

        def source() -> Iterator[str]:
            yield " " * 20_000 + "The soup was awful. " * 20_000
            children[0].kill()

        with pytest.raises(SentigraphError, match="sentigraph ended"):
            extractor.extract(source())
        assert extractor.text(POOL).opinions


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "no-such-model"}, "no-such-model"),
        ({"model": "tiny", "min_confidence": 2}, "^--min-confidence must be from 0"),
        ({"model": "tiny", "colour": True}, "^unknown flag: --colour"),
    ],
)
def test_errors_have_the_commands_message(
    options: Any, message: str, children: list[Any], capsys: Any
) -> None:
    with pytest.raises(SentigraphError, match=message):
        Extractor(**options)
    assert alive(children) == [False]
    assert capsys.readouterr().err == ""


def test_refuses_options_that_would_lose_answers() -> None:
    with pytest.raises(TypeError, match="rejects is for files"):
        Extractor("tiny", rejects="bad.jsonl")


def test_streams_may_interleave(tiny: Extractor) -> None:
    streams = tiny.stream(texts_at(0, 400)), tiny.stream(texts_at(400, 400))
    for i, (first, second) in enumerate(zip(*streams)):
        assert indents([first, second]) == [i, 400 + i]
        if i % 100 == 0:
            assert indents([tiny.text(" " + POOL)]) == [1]


def test_threads_get_their_own_answers_though_one_fails(tiny: Extractor) -> None:
    def work(start: int) -> list[int]:
        if start == 3:
            with pytest.raises(TypeError):
                tiny.extract([POOL, b"bytes"])
        return indents(tiny.extract(texts_at(start, 300)))

    with ThreadPoolExecutor(4) as threads:
        got = list(threads.map(work, range(8)))
    assert got == [list(range(start, start + 300)) for start in range(8)]


def test_pickles(tiny: Extractor) -> None:
    doc = tiny.text(POOL)
    with pickle.loads(pickle.dumps(tiny)) as copy:
        assert copy.text(POOL) == pickle.loads(pickle.dumps(doc))


def test_a_copy_works_where_its_folder_is_missing(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with Extractor("tiny") as extractor:
        pickled = pickle.dumps(extractor)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "here").rmdir()
    with pickle.loads(pickled) as copy:
        assert copy.text(POOL).opinions


@unix
def test_a_child_of_fork_leaves_the_parents_process_alone() -> None:
    script = """
import os, sys, sentigraph
with sentigraph.Extractor("tiny") as extractor:
    first = extractor._connection
    if os.fork() == 0:
        sys.exit(len(extractor.text("We loved the pool.").opinions) != 1)
    assert os.wait()[1] == 0
    assert extractor.text("We loved the pool.").opinions
    assert extractor._connection is first
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


@unix
def test_ctrl_c_ends_the_process() -> None:
    script = """
import itertools, signal, sentigraph
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
extractor = sentigraph.Extractor("tiny")
def source():
    print(flush=True)
    yield from itertools.repeat("We loved the pool.")
try:
    extractor.extract(source())
except KeyboardInterrupt:
    print(extractor._connection.process.child.returncode is not None)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as python:
        assert python.stdout and python.stdout.readline()
        os.killpg(python.pid, signal.SIGINT)
        assert python.communicate(timeout=120)[0] == b"True\n"


def test_notes_go_to_standard_error(capsys: Any, reviews: Path) -> None:
    sentigraph.summarize(reviews, model="tiny")
    assert "grouped by spelling" in capsys.readouterr().err


def test_warnings_point_at_the_caller(tmp_path: Path) -> None:
    path = tmp_path / "bad.jsonl"
    path.write_text(
        '{"text": "ok", "opinions": [{"Polar_expression": [["x"], ["0:99"]], '
        '"Polarity": "Positive"}]}'
    )
    with pytest.warns(SentigraphWarning, match="0:99") as caught:
        assert sentigraph.read(path)[0].opinions == []
    assert caught[0].filename == __file__


@unix
def test_a_notebook_sees_progress_and_still_gets_errors(
    monkeypatch: pytest.MonkeyPatch, capsys: Any, tmp_path: Path
) -> None:
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    monkeypatch.setenv("TERM", "xterm")
    path = tmp_path / "in.jsonl"
    path.write_text('{"text": "ok"}\n' * 2000 + '{"text": 5}\n')
    with pytest.raises(SentigraphError, match=r"in.jsonl: line 2001: [^\r]*$"):
        sentigraph.run("extract", path, model="tiny", output=tmp_path / "out.jsonl")
    assert "\rextracting" in capsys.readouterr().err


def test_runs_as_a_module() -> None:
    printed = subprocess.check_output([sys.executable, "-m", "sentigraph", "--version"])
    assert printed.startswith(b"sentigraph version")
