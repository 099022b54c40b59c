"""summarize, evaluate, train and run."""

from __future__ import annotations

import csv
import json
from io import StringIO
from pathlib import Path
from typing import Any

import pytest

import sentigraph
from sentigraph import Document, Extractor, Opinion, SentigraphError, Span
from sentigraph._binary import flags


def labelled(thing: str, verdict: str, polarity: Any) -> Document:
    text = f"The {thing} was {verdict} ."
    target, expression = (
        Span([words], [(text.index(words), text.index(words) + len(words))])
        for words in (thing, verdict)
    )
    return Document(text, [Opinion(Span(), target, expression, polarity)])


GOLD = [
    labelled(thing, verdict, polarity)
    for thing in ("room", "pool", "garden")
    for verdict, polarity in [("lovely", "Positive"), ("dirty", "Negative")]
]


def test_options_become_flags() -> None:
    options = {"by": ["a", "-b"], "from_": "csv", "top": 0, "x_y": False, "no": None}
    want = ["--by=a", "--by=-b", "--from=csv", "--top=0", "--x-y=false"]
    assert flags(options) == want
    assert flags({"map": {1: "bad"}}) == ["--map=1=bad"]
    assert flags({"where": {"a": [1, "b"]}}) == ["--where=a=1", "--where=a=b"]
    assert flags({"model": Path("~/m")}) == [f"--model={Path.home() / 'm'}"]


def test_a_path_may_look_like_a_flag(tmp_path: Path, monkeypatch: Any) -> None:
    monkeypatch.chdir(tmp_path)
    Path("-é x.txt").write_text("Nice.\n")
    assert sentigraph.read("-é x.txt")[0].text == "Nice."


def test_summarize(command: Any, reviews: Path, tiny: Extractor) -> None:
    (want,) = command("summarize", reviews, "--model=tiny", "--by=stars", "--json")
    assert want["aspects"]
    assert sentigraph.summarize(reviews, model="tiny", by="stars") == want
    docs = tiny.stream(sentigraph.read(reviews))
    assert sentigraph.summarize(docs, encoder="none", by="stars") == want
    texts = [None, *(doc.text for doc in sentigraph.read(reviews))]
    assert sentigraph.summarize(texts, model="tiny")["opinions"] == want["opinions"]


def test_summarize_writes_a_report(tmp_path: Path) -> None:
    sentigraph.summarize(GOLD, encoder="none", output=tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<html" in page and "garden" in page


def test_summarize_returns_other_formats() -> None:
    table = sentigraph.summarize(GOLD, encoder="none", to="csv")
    counts = {row["aspect"]: row["opinions"] for row in csv.DictReader(StringIO(table))}
    assert counts == {"room": "2", "pool": "2", "garden": "2"}
    with pytest.raises(TypeError, match="needs an output"):
        sentigraph.summarize(GOLD, to="xlsx")


@pytest.mark.parametrize(
    ("aspects", "name", "count"),
    [({"out, doors": ["pool", "garden"]}, "out, doors", 4), (["Room"], "Room", 2)],
)
def test_summarize_takes_aspects(aspects: Any, name: str, count: int) -> None:
    got = sentigraph.summarize(GOLD, encoder="none", aspects=aspects)["aspects"]
    assert {row["name"]: row["opinions"] for row in got}[name] == count


def test_a_message_names_the_data_and_no_temporary_file() -> None:
    broken = [GOLD[0], {"text": "a", "opinions": "none"}]
    with pytest.raises(SentigraphError, match='^predicted at position 1: "opinions"'):
        sentigraph.evaluate(GOLD, broken)


def test_evaluate(tmp_path: Path) -> None:
    path = tmp_path / "gold.json"
    path.write_text(json.dumps([doc.to_dict() for doc in GOLD]))
    half = GOLD[:3] + [Document(doc.text) for doc in GOLD[3:]]
    for gold in path, str(path), GOLD, json.loads(path.read_text()):
        scores = sentigraph.evaluate(gold, half)
        assert (scores["precision"], scores["recall"]) == (1, 0.5)
    with pytest.raises(SentigraphError, match="nowhere.json"):
        sentigraph.evaluate("nowhere.json", GOLD)


def test_train(tmp_path: Path, capsys: Any) -> None:
    dev = tmp_path / "dev.json"
    dev.write_text(json.dumps([labelled("bar", "lovely", "Positive").to_dict()]))
    output = tmp_path / "mine.model"
    model = sentigraph.train(GOLD, output, dev=[str(dev)], init="tiny", epochs=1)
    assert model == output
    assert "epoch 1/1" in capsys.readouterr().err
    (doc,) = sentigraph.extract(["The room was dirty ."], model)
    assert doc.opinions[0].polarity == "Negative"


def test_run_takes_a_subcommand(reviews: Path) -> None:
    assert sentigraph.run("data check", reviews).splitlines()[1].split() == [
        "records",
        "8",
    ]
