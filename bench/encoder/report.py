"""The results, as Markdown tables."""

from dataclasses import dataclass

import numpy as np
from runtimes import States

LEGEND = """
The lead is that of the table's last row, in sentences/s and in pieces/s. sentigraph drops bare
word-start marks, so the second is the ratio on equal work.
The cosine is between a word's last state and its state in fp32 (ONNX Runtime's for it and OpenVINO,
sentigraph's for the rest), over a sample: the mean, then the mean and the 1st percentile once the
mean fp32 state is taken from both, since XLM-R's states all point nearly the same way."""


@dataclass(frozen=True)
class Likeness:
    plain: float
    centred: float
    centred_low: float


@dataclass
class Row:
    name: str
    sentences: int
    pieces: int
    seconds: float
    share: float  # of the pieces that were timed
    likeness: Likeness | None = None
    settings: str = ""


@dataclass(frozen=True)
class Extraction:
    model: str
    texts: str
    seconds: float
    fastest_peer: Row
    one_core_seconds: float | None = None


def cosines(a: States, b: States) -> States:
    result: States = (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
    return result


def likeness(states: States, exact: States) -> Likeness:
    centre = exact.mean(axis=0)
    centred = cosines(states - centre, exact - centre)
    return Likeness(float(cosines(states, exact).mean()), float(centred.mean()), float(np.percentile(centred, 1)))


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print()
    for cells in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(cells), "|")


def print_extraction(extractions: list[Extraction]) -> None:
    def cells(e: Extraction) -> list[str]:
        peer = e.fastest_peer
        return [
            f"`{e.model}`",
            f"{e.texts} ({peer.sentences:,})",
            f"{peer.sentences / e.seconds:,.0f}",
            f"{peer.seconds / e.seconds:.2f}x {peer.name}, at {peer.sentences / peer.seconds:,.0f}",
            f"{e.one_core_seconds / e.seconds:.2f}x" if e.one_core_seconds else "",
        ]

    header = ["`sentigraph extract`", "texts", "texts/s", "against the fastest peer", "against one core"]
    print_table(header, [cells(e) for e in extractions])


def print_encoders(encoder: str, rows: list[Row]) -> None:
    def cells(row: Row) -> list[str]:
        lead, like = row.seconds / rows[-1].seconds, row.likeness
        return [
            row.name,
            f"{row.sentences / row.seconds:,.1f}",
            f"{row.pieces:,}",
            f"{row.share:.0%}",
            f"{lead:.2f}x, {lead * rows[-1].pieces / row.pieces:.2f}x",
            f"{like.plain:.4f}; {like.centred:.4f}, {like.centred_low:.4f}" if like else "",
            row.settings,
        ]

    header = [f"bare {encoder}", "sentences/s", "pieces", "timed", "our lead", "cosine", "settings"]
    print_table(header, [cells(row) for row in rows])
