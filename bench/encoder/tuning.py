"""Choose each peer's best settings, on dev sentences."""

import json
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from peers import Entry
from runtimes import CORES, Peer
from sentences import Batch, Sentence, batched, count_pieces, spread

BUDGETS = 256, 512, 1024


@dataclass(frozen=True)
class Settings:
    precision: str
    budget: int  # the pieces in a batch, for each thread that works on it


@dataclass(frozen=True)
class Tuned:
    peer: Peer
    budget: int
    description: str


def sample(dev: list[Sentence], budget: int, pieces: int) -> list[Batch]:
    batches = batched(dev, budget)
    return spread(batches, max(count_pieces(batches) // pieces, 1))


def search(entry: Entry, dev: list[Sentence]) -> Settings:
    """Goes by CPU time on one thread, which other load disturbs least."""
    rates = {}
    for precision in entry.precisions:
        peer = entry.load(precision, streams=1, threads=1)
        for budget in BUDGETS:
            timing = peer.time(sample(dev, budget, 3000 if entry.slow else 6000), 1, clock=time.process_time)
            rates[Settings(precision, budget)] = rate = timing.pieces / timing.seconds
            print(f"{entry.name}: {precision}, batches of {budget}: {rate:.0f} pieces a CPU second", file=sys.stderr)
    return max(rates, key=rates.__getitem__)


def settings(entry: Entry, dev: list[Sentence], cache: Path) -> Settings:
    path = cache / f"{entry.name}.json"
    if not path.exists():
        path.write_text(json.dumps(asdict(search(entry, dev))))
    return Settings(**json.loads(path.read_text()))


def tune(entry: Entry, dev: list[Sentence], cache: Path) -> Tuned:
    """Loads the peer with a stream on each core or with one on all, whichever is faster by the wall clock."""
    best = settings(entry, dev, cache)

    def load(streams: int, threads: int) -> Tuned:
        budget = best.budget * threads
        description = f"streams x threads: {streams} x {threads}, batches of {budget} pieces, floats in {best.precision}"
        return Tuned(entry.load(best.precision, streams, threads), budget, description)

    def rate(tuned: Tuned) -> float:
        # A small sample would count against the streams, which end at different times.
        timing = tuned.peer.time(sample(dev, tuned.budget, CORES * (2000 if entry.slow else 8000)), 1)
        print(f"{entry.name}: {tuned.description}: {timing.pieces / timing.seconds:.0f} pieces/s", file=sys.stderr)
        return timing.pieces / timing.seconds

    return load(1, 1) if CORES == 1 else max((load(*shape) for shape in ((CORES, 1), (1, CORES))), key=rate)
