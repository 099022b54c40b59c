"""Run the Go programs: `sentigraph extract`, and the encoders of the `bare` command."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from runtimes import Runtime, States, Timing
from sentences import Batch


def build_bare(cache: Path) -> Path:
    program = cache.resolve() / "bare"
    subprocess.run(["go", "build", "-o", program, "./bare"], cwd=Path(__file__).parent, check=True)
    return program


@dataclass(frozen=True)
class Bare(Runtime):
    program: Path
    engine: str
    encoder: str

    def run(self, batches: list[Batch], *flags: str) -> bytes:
        words = json.dumps([[sentence.words for sentence in batch] for batch in batches]).encode()
        return subprocess.check_output([self.program, "-engine", self.engine, *flags, self.encoder], input=words)

    def time(self, batches: list[Batch], passes: int) -> Timing:
        return Timing(**json.loads(self.run(batches, "-passes", str(passes))))

    def word_states(self, batches: list[Batch]) -> States:
        with tempfile.NamedTemporaryFile() as file:
            self.run(batches, "-states", file.name)
            words = sum(len(sentence.words) for batch in batches for sentence in batch)
            return np.fromfile(file.name, np.float32).reshape(words, -1)


def time_extract(program: str, model: str, inputs: list[Path], passes: int, cores: int) -> float:
    """The seconds from start to exit of the fastest run, with the model on disk."""
    command, seconds = [program, "extract", "--model", model], []
    subprocess.run([*command, "--text", "Fetch the model."], check=True, stdout=subprocess.DEVNULL)
    with confined(cores):
        for _ in range(passes):
            with tempfile.TemporaryDirectory() as folder:
                began = time.perf_counter()
                subprocess.run([*command, *map(str, inputs), "-o", f"{folder}/out.jsonl"], check=True)
                seconds.append(time.perf_counter() - began)
    return min(seconds)


@contextmanager
def confined(cores: int) -> Iterator[None]:
    """Keeps the processes that this thread starts, and so their garbage collectors, to so many cores."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
