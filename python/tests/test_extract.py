"""What goes in, and what comes out."""

from __future__ import annotations

import itertools
import json
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pytest

import sentigraph
from sentigraph import Document, Extractor, SentigraphError

POOL = "We loved the pool."


def test_gives_what_the_command_gives(command: Any, reviews: Path) -> None:
    flags = ["--model=tiny", "--min-confidence=0.6", "--pretokenized"]
    want = command("extract", reviews, *flags)
    docs = sentigraph.extract(
        sentigraph.read(reviews), "tiny", min_confidence=0.6, pretokenized=True
    )
    assert any(record["opinions"] for record in want)
    assert [doc.to_dict() for doc in docs] == want


def test_an_opinion(tiny: Extractor) -> None:
    (opinion,) = tiny.text("😍😍 " + POOL).opinions
    assert opinion.target.texts == ["the pool"]
    assert opinion.target.offsets == [(12, 20)]
    assert (str(opinion.holder), opinion.polarity) == ("We", "Positive")
    assert opinion.confidence and 0 < opinion.confidence <= 1
    assert not tiny.text("The breakfast was terrible.").opinions[0].holder


def test_odd_characters_move_no_offset(tiny: Extractor) -> None:
    odd = [
        "\0",
        "\ud800",
        "\ud83d\ude0d",
        "😍",
        "\r\n",
        "\u2028",
        "\x85",
        "\ufeff",
        '"}\\',
    ]
    chance = random.Random(1)
    heads = ["".join(chance.choices(odd, k=chance.randrange(6))) for _ in range(200)]
    texts = [f"{head}\n\n{POOL}" for head in heads]
    for text, doc in zip(texts, tiny.extract(texts)):
        start = text.index("the pool")
        assert doc.text == text
        assert doc.opinions[-1].target.offsets == [(start, start + 8)]


def test_missing_values_keep_their_places(tiny: Extractor) -> None:
    docs = tiny.extract([None, POOL, float("nan"), "", " \n", 5, 2.5, POOL])
    assert [doc.text for doc in docs] == ["", POOL, "", "", " \n", "5", "2.5", POOL]
    assert [len(doc.opinions) for doc in docs] == [0, 1, 0, 0, 0, 0, 0, 1]
    assert tiny.extract([]) == []


def test_a_lone_string_is_one_text(tiny: Extractor) -> None:
    assert tiny.extract(POOL) == list(tiny.stream(POOL)) == [tiny.text(POOL)]


def test_a_files_name_is_warned_of(tiny: Extractor, reviews: Path) -> None:
    with pytest.warns(sentigraph.SentigraphWarning, match="sentigraph.read"):
        assert tiny.extract(str(reviews))[0].text == str(reviews)


@pytest.mark.parametrize("texts", [b"bytes", {"a": POOL}, Path("reviews.csv"), None])
def test_refuses_what_is_not_texts(texts: Any, children: list[Any]) -> None:
    with pytest.raises(TypeError):
        sentigraph.extract(texts, "tiny")
    assert not children


def test_a_bad_value_comes_after_the_results_before_it(tiny: Extractor) -> None:
    stream = tiny.stream([POOL, POOL, [POOL]])
    assert len(list(itertools.islice(stream, 2))) == 2
    with pytest.raises(TypeError, match="position 2 must be a string, not list"):
        next(stream)


def test_a_text_past_the_limit_is_named(tiny: Extractor) -> None:
    with pytest.raises(SentigraphError, match="^the text at position 1: .*64 MiB"):
        tiny.extract([POOL, " " * (65 << 20), POOL])
    assert tiny.text(POOL).opinions


def test_texts_larger_than_a_pipe(tiny: Extractor) -> None:
    text = " " * 300_000 + POOL
    docs = tiny.extract([text] * 3)
    assert [d.opinions[0].target.offsets for d in docs] == [[(300_009, 300_017)]] * 3


def test_an_endless_source_is_read_only_a_little_ahead(tiny: Extractor) -> None:
    count = itertools.count()
    stream = tiny.stream(f"{number}" for number in count)
    for number, doc in zip(range(30_000), stream):
        assert doc.text == str(number)
    batch = sentigraph._extractor.BATCH_CHARACTERS // 32
    assert next(count) <= 30_000 + batch * (sentigraph._extractor.BATCHES_AHEAD + 1)


def test_a_slow_source_is_answered_before_it_is_read_again(tiny: Extractor) -> None:
    got: list[Document] = []

    def live() -> Iterator[str]:
        for number in range(2):
            assert len(got) == number
            time.sleep(0.15)
            yield POOL

    for doc in tiny.stream(live()):
        got += [doc]
    assert len(got) == 2


def test_the_source_stays_on_its_thread(tiny: Extractor) -> None:
    with closing(sqlite3.connect(":memory:")) as database:
        rows = database.execute("select ? union all select null", [POOL])
        docs = tiny.extract(text for (text,) in rows)
    assert [len(doc.opinions) for doc in docs] == [1, 0]


def test_json_lines_pass_through(command: Any, tmp_path: Path) -> None:
    lines = [json.dumps({"id": i, "body": POOL, "pad": "x" * 200}) for i in range(999)]
    path = tmp_path / "in.jsonl"
    path.write_text("\n".join(lines))
    got = sentigraph.extract_jsonl(lines, model="tiny", text_field="body")
    assert list(map(json.loads, got)) == command("extract", path, "--model=tiny")
    with pytest.raises(SentigraphError, match="standard input: line 2"):
        broken = itertools.chain([lines[0], "{"], itertools.cycle(lines))
        list(sentigraph.extract_jsonl(broken, model="tiny"))
