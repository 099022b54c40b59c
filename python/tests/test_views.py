"""A document in a notebook, and in NetworkX."""

from __future__ import annotations

import json
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import pytest

from sentigraph import Document, Documents, Opinion, Span


def elements(markup: str) -> list[tuple[str, dict[str, Any]]]:
    found = []

    class Parser(HTMLParser):
        def handle_starttag(self, tag: str, attrs: Any) -> None:
            found.append((tag, dict(attrs)))

    Parser().feed(markup)
    return found


def test_text_stays_text_in_a_notebook() -> None:
    text = "\"'></iframe></script><b>bold</b> &lt; \ud800 😍"
    ((tag, frame),) = elements(Document(text)._repr_html_())
    assert (tag, frame["sandbox"]) == ("iframe", "allow-scripts")
    page = frame["srcdoc"]
    assert "b" not in [tag for tag, _ in elements(page)]
    assert json.dumps(text.replace("\ud800", "\ufffd"), ensure_ascii=False) in (
        page.replace("\\u003c", "<")
    )


def test_a_long_list_says_that_it_is_cut() -> None:
    view = Documents(Document(f"text {i}.") for i in range(2000))[:1000]._repr_html_()
    assert "text 199." in view and "text 200." not in view
    assert "The first 200 of 1,000" in view


def test_networkx_has_the_commands_graph(command: Any, tmp_path: Path) -> None:
    pytest.importorskip("networkx")
    we, pool = Span(["We"], [(0, 2)]), Span(["it"], [(14, 16)])
    gapped = Span(["never", "much"], [(3, 8), (17, 21)])
    doc = Document(
        "We never like it much",
        [
            Opinion(Span(), we, gapped, "Neutral"),
            Opinion(we, pool, gapped, "Negative", "Slight", 0.5),
            Opinion(Span(), Span(), Span(["like"], [(9, 13)]), "Positive"),
        ],
    )
    (tmp_path / "a.jsonl").write_text(json.dumps(doc.to_dict()))
    (want,) = command("export", tmp_path / "a.jsonl", "--to=jgf")[0]["graphs"]
    graph = doc.to_networkx()
    assert graph.graph["opinions"] == want["metadata"]["opinions"]
    assert dict(graph.nodes(data=True)) == {
        key: {"label": node["label"], **node["metadata"]}
        for key, node in want["nodes"].items()
    }
    edges = [
        (e["source"], e["target"], {"relation": e["relation"], **e["metadata"]})
        for e in want["edges"]
    ]
    assert len(edges) == 3 and list(graph.edges(data=True)) == edges
