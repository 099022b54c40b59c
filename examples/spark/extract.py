"""Run `sentigraph extract` on a Spark cluster, from JSONL or Parquet to the same.

    spark-submit --master URL extract.py reviews.parquet graphs --model tiny

The Python package, the binary and the model are shipped to the executors, and each
partition is streamed through one process. Spark does the scheduling and the retries.
"""

import argparse
import contextlib
import os
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
from pyspark import SparkFiles, TaskContext
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

# In a clone or an archive, the package needs no installing.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "python"))
import sentigraph

# The column that holds a row's JSON record: first the request, then the answer.
LINE = "_sentigraph_line"

ANSWER = """opinions array<struct<
    Source: array<array<string>>, Target: array<array<string>>,
    Polar_expression: array<array<string>>,
    Polarity: string, Intensity: string, confidence: double>>"""


def answer(
    batches: Iterable[pa.RecordBatch], options: dict[str, object]
) -> Iterator[pa.RecordBatch]:
    """Replace each row's line by the command's answer to it."""
    sent: deque[pa.RecordBatch] = deque()

    def lines() -> Iterator[bytes]:
        for batch in batches:
            if batch.num_rows:
                sent.append(batch)
                yield from batch[LINE].cast(pa.large_binary()).to_pylist()

    answers: list[bytes] = []
    with contextlib.closing(sentigraph.extract_jsonl(lines(), **options)) as output:
        for line in output:
            answers.append(line)
            if sent and len(answers) == sent[0].num_rows:
                batch = sent.popleft()
                column = batch.schema.get_field_index(LINE)
                field = batch.schema.field(column)
                yield batch.set_column(column, field, pa.array(answers, field.type))
                answers = []
    if sent or answers:
        raise RuntimeError("sentigraph did not answer each line once")


def ship_package(spark: SparkSession, folder: str) -> None:
    """Send the package to the executors, so that they need not install it."""
    site = Path(sentigraph.__file__).parents[1]
    archive = shutil.make_archive(f"{folder}/package", "zip", site, "sentigraph")
    spark.sparkContext.addPyFile(archive)


def extract(
    spark: SparkSession, rows: DataFrame, args: argparse.Namespace
) -> DataFrame:
    """Run the rows' lines through sentigraph on the executors."""
    spark.sparkContext.addFile(args.binary)
    ships_model = args.model and Path(args.model).is_file()
    if ships_model:
        spark.sparkContext.addFile(args.model)
    options = {"min_confidence": args.min_confidence, "pretokenized": args.pretokenized}
    if args.format == "jsonl":
        # Without ids of their own, each partition's records would be numbered from 1.
        options |= {"text_field": args.text_field, "id_field": args.id_field}

    def run(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        task = TaskContext.get()
        assert task
        os.environ["SENTIGRAPH_BINARY"] = SparkFiles.get(Path(args.binary).name)
        # Go would otherwise spend time on threads for all the machine's cores.
        os.environ["GOMAXPROCS"] = str(task.cpus())
        model = SparkFiles.get(Path(args.model).name) if ships_model else args.model
        return answer(batches, options | {"model": model, "workers": task.cpus()})

    # A shuffle is dear, but Spark's own splits cannot cut a row group or a gzip file.
    enough = 4 * spark.sparkContext.defaultParallelism
    splits = rows.rdd.getNumPartitions()
    if args.partitions or args.format == "parquet" or splits < enough:
        rows = rows.repartition(args.partitions or max(splits, enough))
    return rows.mapInArrow(run, rows.schema)


def extract_jsonl(spark: SparkSession, args: argparse.Namespace) -> None:
    """Pass whole lines through, so that the records are those of a local run."""
    # Spark reads, so that any file system and compression work. Tasks that read their
    # own byte ranges of a local file saved under 5% of the CPU time.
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
    add("--binary", help="default: the Python package's, or from PATH")
    add("--model", help="a name or a model file (default: the binary's)")
    add("--text-field", default="text", help="default: text")
    add("--id-field", default="sent_id", help="for JSONL (default: sent_id)")
    add("--pretokenized", action="store_true")
    add("--min-confidence", type=float, default=0.0)
    add("--partitions", type=int, help="default: 4 a core, or 1 for each 32 MB")
    args = parser.parse_args()
    with contextlib.suppress(FileNotFoundError):
        args.binary = args.binary or sentigraph.find_binary()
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
    with (
        tempfile.TemporaryDirectory() as folder,
        SparkSession.builder.appName("sentigraph extract").getOrCreate() as spark,
    ):
        ship_package(spark, folder)
        # The default suits cheaper work.
        spark.conf.set("spark.sql.files.maxPartitionBytes", "32m")
        (extract_parquet if args.format == "parquet" else extract_jsonl)(spark, args)


if __name__ == "__main__":
    main()
