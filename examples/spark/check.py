"""Check that Spark gives a local run's records, each once, though a worker is killed.

    python check.py ./sentigraph

Runs a Parquet job and then a JSONL job, in the middle of which a worker dies.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from local_cluster import Cluster, kill, local_cluster

RECORDS = 2000
PARTITIONS = 12


def reviews() -> list[dict[str, Any]]:
    things = ["room", "breakfast", "café", "pool 😍", '"deluxe" suite', "staff"]
    verdicts = ["great", "terrible", "very clean", "not good", "on the left"]
    choose = random.Random(1).choice
    texts = [""] + [
        f"The {choose(things)} was {choose(verdicts)}.\nWe loved the {choose(things)}."
        for _ in range(RECORDS - 1)
    ]
    return [
        {"sent_id": f"r{i:06}", "text": text, "stars": i % 5}
        for i, text in enumerate(texts)
    ]


def check_parquet(
    cluster: Cluster, flags: list[str], folder: Path, want: list[bytes]
) -> None:
    source, output = folder / "reviews.parquet", folder / "parquet"
    pq.write_table(pa.Table.from_pylist(reviews()), source)
    job = cluster.submit(str(source), str(output), *flags, "--partitions=2")
    assert job.wait() == 0, "the Parquet job failed"
    got = pq.read_table(output).sort_by("sent_id").to_pylist()
    assert got == [json.loads(line) for line in want], "the Parquet records differ"


def check_jsonl(
    cluster: Cluster, flags: list[str], folder: Path, want: list[bytes]
) -> None:
    source, output = folder / "reviews.jsonl", folder / "jsonl"
    job = cluster.submit(str(source), str(output), *flags, f"--partitions={PARTITIONS}")
    while (done := len(list(output.glob("_temporary/0/task_*")))) < PARTITIONS // 3:
        assert job.poll() is None, "the JSONL job ended before a worker was killed"
        time.sleep(0.05)
    kill(cluster.workers[0])
    print(f"killed a worker after {done} of {PARTITIONS} partitions", flush=True)
    assert job.wait() == 0, "the JSONL job failed"
    parts = [part.read_bytes().splitlines() for part in output.glob("part-*")]
    got = sorted(line for part in parts for line in part)
    assert got == sorted(want), "the JSONL records differ"


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as name, local_cluster() as cluster:
        folder = Path(name)
        source = folder / "reviews.jsonl"
        source.write_text("".join(json.dumps(review) + "\n" for review in reviews()))
        local = subprocess.check_output([binary, "extract", "--model=tiny", source])
        want = local.splitlines()
        assert len(want) == RECORDS and b"Polarity" in local, "the local run failed"
        flags = [f"--binary={binary}", "--model=tiny"]
        check_parquet(cluster, flags, folder, want)
        check_jsonl(cluster, flags, folder, want)
    print(f"ok: Spark gave the {RECORDS} records of a local run, in both formats")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
