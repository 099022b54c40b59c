"""Run `sentigraph extract` on a Spark cluster, from JSONL or Parquet to the same.

    spark-submit --master URL extract.py reviews.parquet graphs --model tiny

The binary and the model are shipped to the executors, and each partition is
streamed through one process. Spark does the scheduling and the retries.
"""

import argparse
import contextlib
import itertools
import queue
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

import pyarrow as pa
from pyspark import SparkFiles, TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

# The column that holds a row's JSON record: first the request, then the answer.
LINE = "_sentigraph_line"

ANSWER = """opinions array<struct<
    Source: array<array<string>>, Target: array<array<string>>,
    Polar_expression: array<array<string>>,
    Polarity: string, Intensity: string, confidence: double>>"""

Batches = queue.SimpleQueue[pa.RecordBatch | None]


def feed(batches: Iterable[pa.RecordBatch], stdin: IO[bytes], sent: Batches) -> None:
    """Write each batch's lines to the process, and queue it to await the answers."""
    try:
        # If the process ends early, its own message says why.
        with contextlib.suppress(BrokenPipeError), stdin:
            for batch in batches:
                sent.put(batch)
                lines = batch[LINE].cast(pa.large_binary()).to_pylist()
                stdin.write(b"\n".join([*lines, b""]))
    finally:
        sent.put(None)


def pipe(
    command: list[str], batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    """Replace each row's line by the command's answer to it."""
    sent: Batches = queue.SimpleQueue()  # the full pipe keeps it short
    with (
        tempfile.TemporaryFile() as messages,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=messages
        ) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        assert process.stdin and process.stdout
        feeding = thread.submit(feed, batches, process.stdin, sent)
        try:
            while (batch := sent.get()) is not None:
                answers = itertools.islice(process.stdout, batch.num_rows)
                lines = [line[:-1] for line in answers if line.endswith(b"\n")]
                if len(lines) < batch.num_rows:
                    break
                column = batch.schema.get_field_index(LINE)
                field = batch.schema.field(column)
                yield batch.set_column(column, field, pa.array(lines, field.type))
            feeding.result()
            if process.stdout.read(1) or process.wait() != 0 or batch is not None:
                messages.seek(0)
                said = messages.read().decode(errors="replace").strip()
                raise RuntimeError(f"sentigraph did not answer each line once: {said}")
        finally:
            process.kill()  # frees the feeding thread if the task was cancelled


def extract(
    spark: SparkSession, rows: DataFrame, args: argparse.Namespace
) -> DataFrame:
    """Run the rows' lines through sentigraph on the executors."""
    binary = Path(args.binary)
    spark.sparkContext.addFile(str(binary))
    ships_model = args.model and Path(args.model).is_file()
    if ships_model:
        spark.sparkContext.addFile(args.model)
    flags = ["--from=jsonl", "--to=jsonl", f"--min-confidence={args.min_confidence}"]
    if args.pretokenized:
        flags.append("--pretokenized")
    if args.format == "jsonl":
        # Without ids of their own, each partition's records would be numbered from 1.
        flags += [f"--text-field={args.text_field}", f"--id-field={args.id_field}"]

    def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        task = TaskContext.get()
        assert task
        command = [SparkFiles.get(binary.name), "extract", *flags]
        if ships_model:
            command.append(f"--model={SparkFiles.get(Path(args.model).name)}")
        elif args.model:
            command.append(f"--model={args.model}")
        return pipe([*command, f"--workers={task.cpus()}"], batches)

    # A shuffle is dear, but Spark's own splits cannot cut a row group or a gzip file.
    enough = 4 * spark.sparkContext.defaultParallelism
    splits = rows.rdd.getNumPartitions()
    if args.partitions or args.format == "parquet" or splits < enough:
        rows = rows.repartition(args.partitions or max(splits, enough))
    return rows.mapInArrow(run, rows.schema)


def extract_jsonl(spark: SparkSession, args: argparse.Namespace) -> None:
    """Pass whole lines through, so that the records are those of a local run."""
    rows = spark.read.text(args.input).toDF(LINE).where(F.col(LINE).rlike(r"\S"))
    extract(spark, rows, args).write.text(args.output)


def extract_parquet(spark: SparkSession, args: argparse.Namespace) -> None:
    """Pass only the text through, so that the other columns keep their types."""
    rows = spark.read.parquet(args.input).drop("opinions")
    text = F.coalesce(rows[args.text_field].cast("string"), F.lit(""))
    rows = rows.withColumn(LINE, F.to_json(F.struct(text.alias("text"))))
    opinions = F.from_json(LINE, ANSWER, {"mode": "FAILFAST"})["opinions"]
    answered = extract(spark, rows, args).withColumn("opinions", opinions)
    answered.drop(LINE).write.parquet(args.output)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("input", help="a file, folder or pattern that every executor can read")
    add("output", help="a folder that does not exist yet")
    add("--format", choices=["jsonl", "parquet"], help="default: by the input's name")
    add("--binary", default=shutil.which("sentigraph"), help="default: from PATH")
    add("--model", help="a name or a model file (default: the binary's)")
    add("--text-field", default="text", help="default: text")
    add("--id-field", default="sent_id", help="for JSONL (default: sent_id)")
    add("--pretokenized", action="store_true")
    add("--min-confidence", type=float, default=0.0)
    add("--partitions", type=int, help="default: 4 a core, or 1 for each 32 MB")
    args = parser.parse_args()
    if not args.binary or not Path(args.binary).is_file():
        parser.error("found no sentigraph binary: put it on PATH or give --binary")
    if not args.format:
        suffixes = Path(args.input).suffixes
        if ".parquet" in suffixes:
            args.format = "parquet"
        elif ".jsonl" in suffixes or ".ndjson" in suffixes:
            args.format = "jsonl"
        else:
            parser.error(f"cannot tell the format of {args.input}: give --format")
    return args


def main() -> None:
    args = parse_arguments()
    with SparkSession.builder.appName("sentigraph extract").getOrCreate() as spark:
        # The default suits cheaper work.
        spark.conf.set("spark.sql.files.maxPartitionBytes", "32m")
        (extract_parquet if args.format == "parquet" else extract_jsonl)(spark, args)


if __name__ == "__main__":
    main()
