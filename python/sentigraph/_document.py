"""Documents, opinions and spans, and their records in the command's JSON."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from ._process import pipe
from ._values import plain, to_json, utf8

if TYPE_CHECKING:
    import networkx

ROLE_KEYS = {"holder": "Source", "target": "Target", "expression": "Polar_expression"}
LABEL_KEYS = {
    "polarity": "Polarity",
    "intensity": "Intensity",
    "confidence": "confidence",
}
SHOWN_DOCUMENTS = 200


@dataclass
class Span:
    """The fragments of a text that play one role. An absent role has none, and is false.

    For each fragment, text[start:end] is its entry in texts.
    """

    texts: list[str] = field(default_factory=list)
    offsets: list[tuple[int, int]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.offsets)

    def __str__(self) -> str:
        return " ".join(self.texts)


@dataclass
class Opinion:
    """Who (the holder) feels what (the expression) about what (the target)."""

    holder: Span
    target: Span
    expression: Span
    polarity: Literal["Positive", "Negative", "Neutral"]
    intensity: Literal["Standard", "Strong", "Slight"] = "Standard"
    confidence: float | None = None
    """The chance that the opinion is right. Labelled data has none."""


@dataclass
class Document:
    """A text and its opinions. One from a file also has an id and its other fields."""

    text: str
    opinions: list[Opinion] = field(default_factory=list)
    id: str | int | float | None = None
    fields: dict[str, Any] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """Return the record that the command reads and writes as JSON."""
        record: dict[str, Any] = {} if self.id is None else {"sent_id": plain(self.id)}
        record["text"] = self.text
        record["opinions"] = [opinion_record(opinion) for opinion in self.opinions]
        return record | {k: plain(v) for k, v in self.fields.items() if k not in record}

    def to_networkx(self) -> networkx.MultiDiGraph:
        """Return a graph with a node for each span, keyed by its offsets.

        Edges go from each expression to its holder and its target. The attributes are
        those of the command's JSON Graph Format.
        """
        import networkx

        graph = networkx.MultiDiGraph(id=self.id, text=self.text, opinions=[])
        for number, opinion in enumerate(self.opinions):
            labels = {name: getattr(opinion, name) for name in LABEL_KEYS}
            labels = {k: v for k, v in labels.items() if v is not None}
            nodes = {}
            for role in ROLE_KEYS:
                if span := getattr(opinion, role):
                    offsets = spelled_offsets(span)
                    nodes[role] = node = ",".join(offsets)
                    graph.add_node(node, label=str(span), offsets=offsets)
                    roles = {role, *graph.nodes[node].get("roles", [])}
                    graph.nodes[node]["roles"] = [r for r in ROLE_KEYS if r in roles]
            for role in "holder", "target":
                if role in nodes and "expression" in nodes:
                    ends = nodes["expression"], nodes[role]
                    graph.add_edge(*ends, relation=role, opinion=number, **labels)
            graph.graph["opinions"].append(nodes | labels)
        return graph

    def _repr_html_(self) -> str:
        return notebook_view([self])


class Documents(list[Document]):
    """A list of documents, which a notebook draws."""

    @overload
    def __getitem__(self, key: SupportsIndex, /) -> Document: ...
    @overload
    def __getitem__(self, key: slice, /) -> Documents: ...
    def __getitem__(self, key: Any, /) -> Any:
        found = super().__getitem__(key)
        return Documents(found) if isinstance(key, slice) else found

    def _repr_html_(self) -> str:
        view = notebook_view(self[:SHOWN_DOCUMENTS])
        if len(self) > SHOWN_DOCUMENTS:
            view += f"<p>The first {SHOWN_DOCUMENTS} of {len(self):,} documents.</p>"
        return view


def notebook_view(documents: Sequence[Document]) -> str:
    """Return the command's page in a frame, which cannot reach the notebook."""
    bare = (Document(doc.text, doc.opinions, doc.id) for doc in documents)
    lines = (utf8(to_json(doc.to_dict()) + "\n") for doc in bare)
    page = b"\n".join(pipe(["export", "--from=jsonl", "--to=html", "-"], lines))
    # A frame cannot take its content's height, so this is an estimate.
    rows = sum(3 + 2 * (len(d.text) // 80) + len(d.opinions) for d in documents)
    return (
        f'<iframe title="Opinions" sandbox="allow-scripts" style="width: 100%; '
        f'height: {min(200 + 36 * rows, 640)}px; border: 0; resize: vertical" '
        f'srcdoc="{html.escape(page.decode())}"></iframe>'
    )


def spelled_offsets(span: Span) -> list[str]:
    return [f"{start}:{end}" for start, end in span.offsets]


def opinion_record(opinion: Opinion) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for role, key in ROLE_KEYS.items():
        span = getattr(opinion, role)
        record[key] = [list(span.texts), spelled_offsets(span)]
    for name, key in LABEL_KEYS.items():
        if (label := getattr(opinion, name)) is not None:
            record[key] = plain(label)
    return record


def parse_span(text: str, spelled: list[str]) -> Span:
    # The texts are cut from the caller's string, which may hold what UTF-8 cannot.
    texts, offsets = [], []
    for fragment in spelled:
        left, _, right = fragment.partition(":")
        start, end = int(left), int(right)
        texts.append(text[start:end])
        offsets.append((start, end))
    return Span(texts, offsets)


def parse_opinions(text: str, records: Iterable[dict[str, Any]]) -> list[Opinion]:
    return [
        Opinion(
            parse_span(text, record["Source"][1]),
            parse_span(text, record["Target"][1]),
            parse_span(text, record["Polar_expression"][1]),
            record["Polarity"],
            record["Intensity"],
            record.get("confidence"),
        )
        for record in records
    ]


def parse_document(record: dict[str, Any]) -> Document:
    text = record.pop("text")
    opinions = parse_opinions(text, record.pop("opinions"))
    return Document(text, opinions, record.pop("sent_id"), record)
