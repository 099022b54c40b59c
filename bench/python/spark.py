"""Time Spark's two one-core workers against the command on two cores.

    python bench/python/spark.py semeval22

The input is JSONL: the task's test sentences, repeated. Both write it to disk. Spark is
timed from its cluster's start to its end, and again on 100 records for its fixed cost.
On a machine with more cores, run this under `taskset -c 0,1`.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workload import CHECKOUT, DATA_HELP, build, repeated_sentences

LAUNCHER = CHECKOUT / "examples" / "spark" / "local_cluster.py"
FEW_RECORDS = 100


def write_input(path: Path, data: Path, records: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(repeated_sentences(data, records)):
            record = {"sent_id": str(number), "text": text}
            file.write(json.dumps(record, ensure_ascii=False) + "\n")


def seconds(command: list[str], output: Path, records: int) -> float:
    """Time a command that must write that many lines to the folder, then remove them."""
    start = time.perf_counter()
    subprocess.check_call(command)
    taken = time.perf_counter() - start
    written = 0
    for part in output.glob("part-*"):
        with part.open("rb") as file:
            written += sum(1 for _ in file)
    if written != records:
        raise SystemExit(f"{command[0]} wrote {written} of {records} records")
    shutil.rmtree(output)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=DATA_HELP)
    parser.add_argument("--model", default="tiny")
    parser.add_argument("--records", type=int, default=4_231_500)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        binary = build("cmd/sentigraph", folder)
        source, output = Path(folder, "texts.jsonl"), Path(folder, "graphs")
        common = [f"--model={args.model}", str(source)]
        launch = [sys.executable, str(LAUNCHER), *common, str(output)]
        launch.append(f"--binary={binary}")
        extract = [binary, "extract", *common, "--workers=2"]
        extract.append(f"--output={output / 'part-0.jsonl'}")

        write_input(source, args.data, FEW_RECORDS)
        fixed = seconds(launch, output, FEW_RECORDS)
        write_input(source, args.data, args.records)
        spark = seconds(launch, output, args.records)
        output.mkdir()
        local = seconds(extract, output, args.records)
    print(
        f"{args.model}, {args.records:,} records: Spark {args.records / spark:,.0f}/s, "
        f"local {args.records / local:,.0f}/s, share {local / spark:.0%}"
    )
    print(f"Spark took {spark:.0f} s, and {fixed:.0f} s for {FEW_RECORDS} records")


if __name__ == "__main__":
    main()
