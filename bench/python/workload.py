"""The texts and the programs that the benchmarks in this folder share."""

import itertools
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
DATA_HELP = "the folder that `sentigraph data fetch` wrote"


def repeated_sentences(data: Path, count: int) -> Iterator[str]:
    """Yield the task's test sentences, over and over."""
    files = sorted(data.glob("*/test.json"))
    sentences = [r["text"] for file in files for r in json.loads(file.read_bytes())]
    if not sentences:
        raise SystemExit(f"found no */test.json in {data}")
    return itertools.islice(itertools.cycle(sentences), count)


def build(package: str, folder: str) -> str:
    """Compile a Go program of this checkout into the folder, and return its path."""
    program = str(Path(folder, Path(package).name))
    subprocess.check_call(["go", "build", "-o", program, "."], cwd=CHECKOUT / package)
    return program
