"""Start a Spark master and two workers on loopback, run extract.py, and stop them.

    python local_cluster.py reviews.jsonl graphs --model tiny

The arguments are those of extract.py. Needs Linux or macOS.
"""

import contextlib
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pyspark

HOST = "127.0.0.1"
SPARK_HOME = Path(pyspark.__file__).parent
JOB = Path(__file__).with_name("extract.py")
# The master, workers and driver do too little to repay Java's optimising compiler.
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

# The secret keeps this machine's other users from running code on the cluster.
SETTINGS = """\
spark.authenticate true
spark.authenticate.secret {secret}
spark.master.rest.enabled false
spark.ui.enabled false
spark.driver.host {host}
spark.local.dir {folder}
spark.log.level WARN
"""

Process = subprocess.Popen[bytes]


def kill(process: Process) -> None:
    """End a process that the cluster started, and its children, without warning."""
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Cluster:
    """A standalone master and two workers of one core each."""

    def __init__(self, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self.folder, self.cleanup = folder, cleanup
        settings = SETTINGS.format(secret=secrets.token_hex(), host=HOST, folder=folder)
        (folder / "spark-defaults.conf").write_text(settings)
        master = self.start_daemon("master", "master.Master")
        self.url = self.await_url(master)
        self.workers = [
            self.start_daemon(
                name, "worker.Worker", "-c", "1", "-d", str(folder / name), self.url
            )
            for name in ("worker1", "worker2")
        ]

    def start(self, program: str, *args: str, log: int | None = None) -> Process:
        environment = os.environ | {
            "SPARK_HOME": str(SPARK_HOME),
            "SPARK_CONF_DIR": str(self.folder),
            "SPARK_DAEMON_JAVA_OPTS": QUICK_START,
            "SPARK_SUBMIT_OPTS": QUICK_START,
            "SPARK_LOCAL_IP": HOST,
            "SPARK_LOCAL_HOSTNAME": HOST,
            "PYSPARK_PYTHON": sys.executable,
        }
        process = subprocess.Popen(
            [SPARK_HOME / "bin" / program, *args],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        self.cleanup.callback(kill, process)
        return process

    def start_daemon(self, name: str, kind: str, *args: str) -> Process:
        address = ["--host", HOST, "--port", "0", "--webui-port", "0"]
        main_class = f"org.apache.spark.deploy.{kind}"
        with (self.folder / f"{name}.log").open("wb") as log:
            return self.start(
                "spark-class", main_class, *address, *args, log=log.fileno()
            )

    def await_url(self, master: Process) -> str:
        """Return the address that the master chose, once its log gives it."""
        deadline = time.monotonic() + 300
        while True:
            running = master.poll() is None and time.monotonic() < deadline
            log = (self.folder / "master.log").read_text()
            if found := re.search(r"(spark://[\d.]+:\d+)\D", log):
                return found[1]
            if not running:
                raise RuntimeError(f"the Spark master did not start:\n{log}")
            time.sleep(0.2)

    def submit(self, *args: str) -> Process:
        """Start extract.py with the arguments."""
        return self.start("spark-submit", "--master", self.url, str(JOB), *args)


@contextlib.contextmanager
def local_cluster() -> Iterator[Cluster]:
    """Run a cluster until the block ends, or this program is told to stop."""
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        contextlib.ExitStack() as cleanup,
    ):
        yield Cluster(Path(folder), cleanup)


if __name__ == "__main__":
    with local_cluster() as cluster:
        sys.exit(cluster.submit(*sys.argv[1:]).wait())
