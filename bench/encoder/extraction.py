"""Time sentigraph beside other runtimes, on the task's test sentences and this process's cores.

A model with "large" in its name is set beside XLM-R-large, and any other beside XLM-R-base.

`sentigraph extract` is timed from its process's start to its exit. A bare encoder runs all
its layers and nothing else, on batches of one length, warm, without its load time; the times
of ONNX Runtime and OpenVINO leave out tokenising too. Their settings are chosen on dev sentences.
Slow encoders run evenly spread batches, and their rates are scaled by the share of the pieces.

It needs Linux, Go and the packages of requirements.txt. The first run exports the peers' models
to the cache (4 GB, and 8 GB more for XLM-R-large) and searches for their settings. Use taskset to choose the cores.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

from gobench import Bare, build_bare, time_extract
from peers import entries
from report import LEGEND, Extraction, Row, likeness, print_encoders, print_extraction
from runtimes import CORES, Runtime
from sentences import (
    XLMR,
    XLMR_LARGE,
    Batch,
    Sentence,
    batched,
    count_pieces,
    files,
    matching,
    read,
    spread,
    tokenized,
)
from tuning import Tuned, tune

OUR_BUDGET = 512  # about as many pieces as `extract` puts in a batch
SLOW_STEP, CYBERTRON_STEP = 6, 30  # one batch in so many is timed


@dataclass(frozen=True)
class Benchmark:
    program: str
    corpus: Path
    cache: Path
    bare: Path
    passes: int

    def measure(self, name: str, runtime: Runtime, batches: list[Batch], step: int = 1) -> Row:
        timed = spread(batches, step)
        timing, share = runtime.time(timed, self.passes), count_pieces(timed) / count_pieces(batches)
        return Row(name, sum(map(len, batches)), round(timing.pieces / share), timing.seconds / share, share)

    def beside(self, encoder: str, models: list[str], patterns: list[str]) -> tuple[list[Extraction], list[Row]]:
        """Times the models and the bare encoder. Only the peer that is fastest on the task reads other texts."""
        test, inputs = read(self.corpus, "test", encoder), files(self.corpus, "test")
        rows, fastest, tuned = self.peers(encoder, test)
        extractions = [
            Extraction(model, "the task's", self.extract(model, inputs), fastest, self.extract(model, inputs, cores=1))
            for model in models
        ]
        for pattern in patterns:
            texts, path = matching(pattern), self.cache / "texts.jsonl"
            path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
            peer = self.measure(fastest.name, tuned.peer, batched(tokenized(texts, encoder), tuned.budget))
            extractions += [Extraction(model, Path(pattern).name, self.extract(model, [path]), peer) for model in models]
        return extractions, [*rows, self.ours(encoder, test)]

    def extract(self, model: str, inputs: list[Path], cores: int = CORES) -> float:
        return time_extract(self.program, model, inputs, self.passes, cores)

    def peers(self, encoder: str, test: list[Sentence]) -> tuple[list[Row], Row, Tuned]:
        """Every peer's row, and the fastest's row and runtime."""
        dev, cache = read(self.corpus, "dev", encoder), self.cache / Path(encoder).name
        rows, exact, fastest = [], None, None
        for entry in entries(encoder, cache, self.corpus):
            tuned = tune(entry, dev, cache)
            row = self.measure(entry.name, tuned.peer, batched(test, tuned.budget), SLOW_STEP if entry.slow else 1)
            row.settings, states = tuned.description, tuned.peer.word_states(probe(test))
            if exact is None:
                exact = states
            else:
                row.likeness = likeness(states, exact)
            rows.append(row)
            if fastest is None or row.seconds < fastest[0].seconds:
                fastest = row, tuned
        assert fastest
        return rows, *fastest

    def ours(self, encoder: str, test: list[Sentence]) -> Row:
        int8, fp32 = Bare(self.bare, "int8", encoder), Bare(self.bare, "fp32", encoder)
        row = self.measure("sentigraph, int8", int8, batched(test, OUR_BUDGET))
        row.likeness = likeness(int8.word_states(probe(test)), fp32.word_states(probe(test)))
        return row

    def berts(self, encoder: str) -> list[Row]:
        test = read(self.corpus, "test", encoder)
        cybertron, fp32 = Bare(self.bare, "cybertron", encoder), Bare(self.bare, "fp32", encoder)
        singles = batched(test, 1)  # cybertron has no batches
        row, few = self.measure("cybertron, fp32", cybertron, singles, CYBERTRON_STEP), spread(singles, 200)
        row.likeness = likeness(cybertron.word_states(few), fp32.word_states(few))
        ours = self.measure("sentigraph, fp32", fp32, batched(test, OUR_BUDGET), SLOW_STEP)
        return [row, ours, self.ours(encoder, test)]


def probe(test: list[Sentence]) -> list[Batch]:
    """The sample on which outputs are compared."""
    return spread(batched(test, 128), 20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sentigraph", help="the built command")
    parser.add_argument("cache", type=Path, help="a folder for the peers' models and this machine's best settings")
    parser.add_argument("corpus", type=Path, help="the folder of the task's sets, such as semeval22")
    parser.add_argument("--models", nargs="+", default=["tiny", "base"], help="default: tiny base")
    parser.add_argument("--texts", nargs="+", default=[], help="further workloads, each a quoted pattern of .jsonl.gz files")
    parser.add_argument("--bert", default="sentence-transformers/all-MiniLM-L6-v2", help="default: %(default)s")
    parser.add_argument("--passes", type=int, default=1, help="report the fastest of so many; default: 1")
    args = parser.parse_args()
    if args.passes < 1:
        parser.error("--passes must be at least 1")

    bench = Benchmark(args.sentigraph, args.corpus, args.cache, build_bare(args.cache), args.passes)
    print(f"cores: {CORES}")
    for encoder in XLMR, XLMR_LARGE:
        if models := [model for model in args.models if ("large" in Path(model).name) == (encoder == XLMR_LARGE)]:
            extractions, rows = bench.beside(encoder, models, args.texts)
            print_extraction(extractions)
            print_encoders(encoder, rows)
    print_encoders(args.bert, bench.berts(args.bert))
    print(LEGEND)


if __name__ == "__main__":
    main()
