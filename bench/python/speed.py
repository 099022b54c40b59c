"""Time the Python package against the command, and against Go, in alternating runs.

    python bench/python/speed.py semeval22

A large list is the task's test sentences, repeated. Python keeps all the documents,
the command writes JSONL to the null device, and both load the model. One sentence is
the median call to a loaded model. Each figure is the median of the pairs of runs.
"""

import argparse
import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from workload import CHECKOUT, DATA_HELP, build, repeated_sentences

sys.path.insert(0, str(CHECKOUT / "python"))
import sentigraph

SENTENCE = "We loved the garden, but the breakfast was terrible."
LIST_SIZES = {"tiny": 200_000, "base": 8_000}
CALLS = {"tiny": 2000, "base": 300}


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """Return the time by the clock, and the CPU time of this process and its children."""
    clock, cpu = time.perf_counter(), sum(os.times()[:4])
    _kept = work()
    gc.collect()  # the package puts one off until it returns
    return time.perf_counter() - clock, sum(os.times()[:4]) - cpu


def large_list(model: str, texts: list[str], folder: str, pairs: int) -> None:
    path = Path(folder, "texts.jsonl")
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    command = [sentigraph.find_binary(), "extract", f"--model={model}", str(path)]
    runs = [
        (
            seconds(lambda: subprocess.check_call(command, stdout=subprocess.DEVNULL)),
            seconds(lambda: sentigraph.extract(texts, model)),
        )
        for _ in range(pairs)
    ]
    for i, measure in enumerate(["the clock", "CPU time"]):
        shares = [alone[i] / python[i] for alone, python in runs]
        print(
            f"{model}, {len(texts):,} texts, by {measure}: {median(shares):.0%} "
            f"({min(shares):.0%} to {max(shares):.0%}) of the command's "
            f"{len(texts) / median(alone[i] for alone, _ in runs):,.0f} texts/s"
        )


def one_sentence(model: str, program: str, pairs: int) -> None:
    def in_python() -> float:
        with sentigraph.Extractor(model) as extractor:
            times = []
            for _ in range(CALLS[model]):
                start = time.perf_counter()
                extractor.text(SENTENCE)
                times.append(time.perf_counter() - start)
        return median(times)

    in_go = [program, model, str(CALLS[model]), SENTENCE]
    runs = [(float(subprocess.check_output(in_go)), in_python()) for _ in range(pairs)]
    extra = [1000 * (python - go) for go, python in runs]
    print(
        f"{model}, one sentence: {median(extra):.2f} ms ({min(extra):.2f} to "
        f"{max(extra):.2f}) more than Go's {1000 * median(go for go, _ in runs):.2f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help=DATA_HELP)
    add("--model", action="append", choices=LIST_SIZES, help="default: both")
    add("--pairs", type=int, default=3)
    add("--scale", type=float, default=1, help="multiplies the lists' sizes")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SENTIGRAPH_BINARY"] = build("cmd/sentigraph", folder)
        program = build("bench/python", folder)
        for model in args.model or LIST_SIZES:
            size = int(args.scale * LIST_SIZES[model])
            texts = list(repeated_sentences(args.data, size))
            sentigraph.extract([SENTENCE], model)  # the first load may fill a cache
            large_list(model, texts, folder, args.pairs)
            one_sentence(model, program, args.pairs)


if __name__ == "__main__":
    main()
