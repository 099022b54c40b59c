"""pandas."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest

import sentigraph
from sentigraph import Extractor, SentigraphError, SentigraphWarning

pd = pytest.importorskip("pandas")

POOL = "We loved the pool."
MIXED = "We loved the garden, but the breakfast was terrible."


def test_pandas_and_networkx_are_not_imported() -> None:
    script = (
        "import sys, sentigraph; assert not {'pandas', 'networkx'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_the_table_joins_on_the_index(tiny: Extractor, dtype: Any) -> None:
    texts = pd.Series([pd.NA, MIXED, None, POOL], [7, 3, 9, 1], dtype, name="review")
    joined = texts.to_frame().join(tiny.extract(texts))
    assert list(joined.index) == [7, 3, 3, 9, 1]
    found = joined.dropna(subset="polarity")
    assert list(found.polarity) == ["Positive", "Negative", "Positive"]
    assert list(found.holder.isna()) == [False, True, False]
    for row in found.itertuples():
        ((start, end),) = row.target_offsets
        assert row.review[start:end] == row.target


def test_a_column_of_anything(tiny: Extractor) -> None:
    texts = pd.Series([5, pd.NaT, pd.Timestamp("2024-03-01"), float("nan"), POOL])
    assert list(tiny.extract(texts).index) == [4]


def test_a_multi_level_index(tiny: Extractor) -> None:
    frame = pd.DataFrame({"hotel": ["a", "b"], "day": [1, 1], "text": ["", POOL]})
    frame = frame.set_index(["hotel", "day"])
    joined = frame.join(tiny.extract(frame), how="inner")
    assert joined.target.to_dict() == {("b", 1): "the pool"}


def test_a_repeated_label_is_warned_of(tiny: Extractor) -> None:
    with pytest.warns(SentigraphWarning, match="input_row"):
        table = tiny.extract(pd.Series([MIXED, None, POOL], ["a"] * 3))
    assert list(table.input_row) == [0, 0, 2]


def test_no_opinions_give_the_same_columns(tiny: Extractor) -> None:
    want = tiny.extract(pd.Series([POOL])).dtypes
    for empty in pd.Series([None]), pd.DataFrame(columns=["a", "b"]):
        table = tiny.extract(empty)
        assert table.empty and table.dtypes.equals(want)


def test_the_column_is_the_commands_choice(tiny: Extractor, reviews: Path) -> None:
    frame = pd.read_csv(reviews)
    want = tiny.extract(frame.review)
    assert len(want) and tiny.extract(frame).equals(want)
    late = pd.DataFrame({"notes": None, "text": [None] * 1000 + [POOL]})
    assert list(tiny.extract(late).index) == [1000]


def test_an_unclear_column_must_be_named(tiny: Extractor) -> None:
    frame = pd.DataFrame({"liked": [POOL, MIXED], "disliked": [MIXED, POOL]})
    with pytest.raises(SentigraphError, match="liked.*disliked"):
        tiny.extract(frame)
    assert list(tiny.extract(frame, text_field="disliked").index) == [0, 0, 1]
    with pytest.raises(KeyError, match="liked"):
        tiny.extract(frame, text_field="text")
    with pytest.raises(TypeError, match="DataFrame"):
        tiny.stream(frame)


def test_summarize_is_as_for_the_file(command: Any, reviews: Path) -> None:
    (want,) = command("summarize", reviews, "--model=tiny", "--by=stars", "--json")
    frame = pd.read_csv(reviews, index_col="id").astype({"stars": float})
    assert sentigraph.summarize(frame, model="tiny", by="stars") == want


def test_summarize_takes_dates_numbers_and_gaps() -> None:
    days = pd.to_datetime(["2024-03-31 10:00", "2024-04-01 00:00", None, None])
    frame = pd.DataFrame({"text": [POOL, POOL, 5, pd.NA], "day": days}, list("wxyz"))
    got = sentigraph.summarize(frame, model="tiny", by="day", period="month")
    assert got["records"] == 4
    assert "2024-03" in str(got["groups"]) and "2024-04" in str(got["groups"])
    assert got["aspects"][0]["quotes"][0]["id"] == "w"


def test_summarize_repeats_options(command: Any, reviews: Path) -> None:
    path = reviews.with_name("app-reviews.csv")
    flags = ["--by=product", "--by=date", "--where=stars=1", "--where=stars=2"]
    (want,) = command(
        "summarize", path, "--model=tiny", "--period=quarter", "--json", *flags
    )
    frame = pd.read_csv(path, parse_dates=["date"], index_col=["id", "product"])
    assert want["records"] == (frame.stars <= 2).sum()
    assert want == sentigraph.summarize(
        frame,
        model="tiny",
        by=["product", "date"],
        period="quarter",
        where={"stars": [1, 2]},
    )


def test_summarize_takes_a_named_series_and_numpys_dates() -> None:
    texts = pd.Series([POOL], name="review")
    assert sentigraph.summarize(texts, model="tiny", text_field="review")["opinions"]
    days = pd.Series(["2024-03-31"], dtype="datetime64[ns]").to_numpy()
    records = [{"text": POOL, "day": days[0]}]
    got = sentigraph.summarize(records, model="tiny", by="day", period="month")
    assert "2024-03" in str(got["groups"])


def test_a_joined_table_is_not_counted_twice(tiny: Extractor) -> None:
    frame = pd.DataFrame({"text": [MIXED]})
    with pytest.raises(ValueError, match="a row for each opinion"):
        sentigraph.summarize(frame.join(tiny.extract(frame)), model="tiny")


def test_a_column_of_documents_keeps_its_opinions(tiny: Extractor) -> None:
    docs = pd.Series([MIXED, None]).map(tiny.text)
    assert sentigraph.summarize(docs, encoder="none")["opinions"] == 2
