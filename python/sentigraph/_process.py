"""A running sentigraph command: its pipes, its messages and its end."""

from __future__ import annotations

import contextlib
import inspect
import os
import queue
import subprocess
import sys
import threading
import warnings
import weakref
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import IO

from ._binary import find_binary
from ._scratch import without_scratch

# On Windows, Ctrl-C cannot break a wait, so no wait is longer than this.
WAIT_SECONDS = 0.2
STOP_SECONDS = 5


class SentigraphError(RuntimeError):
    """The command failed. The text is its own message."""


class SentigraphWarning(UserWarning):
    """The result is there, but something about it needs a look."""


def warn(message: str) -> None:
    """Issue a warning from the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, SentigraphWarning, stacklevel=level)


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    """Yield what arrives on an unbuffered stream, and then close it."""
    with stream, contextlib.suppress(OSError):  # which is how a terminal ends
        while chunk := stream.read(1 << 16):
            yield chunk


def message_channel() -> tuple[int, int]:
    """Return the ends of the command's standard error.

    The command draws progress bars only on a terminal, so it gets one where a person
    may be watching.
    """
    with contextlib.suppress(OSError, AttributeError, ValueError):
        if "ipykernel" in sys.modules or sys.stderr.isatty():
            return os.openpty()
    return os.pipe()


def show(text: str) -> None:
    with contextlib.suppress(OSError, AttributeError, ValueError):  # closed, or None
        sys.stderr.write(text)
        sys.stderr.flush()


class Process:
    """A command whose outputs are always being read, so that it never blocks on them.

    on_lines is called on another thread with the lines of standard output as they
    arrive, and at last with None.
    """

    def __init__(
        self,
        arguments: list[str],
        on_lines: Callable[[list[bytes] | None], None],
        *,
        folder: str | None = None,
        detached: bool = False,
    ) -> None:
        self.detached = detached  # out of reach of the terminal's Ctrl-C
        self.warnings: deque[str] = deque()
        self.error: list[str] = []
        command = [find_binary(), *arguments]
        ours, theirs = message_channel()
        self.messages = os.fdopen(ours, "rb", buffering=0)
        try:
            self.child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=theirs,
                cwd=folder,
                start_new_session=detached,
                creationflags=detached * getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except BaseException:
            self.messages.close()
            raise
        finally:
            os.close(theirs)
        assert self.child.stdin and self.child.stdout
        self.input, self.output = self.child.stdin, self.child.stdout
        self.readers = [
            threading.Thread(target=self.read_output, args=[on_lines], daemon=True),
            threading.Thread(target=self.read_messages, daemon=True),
        ]
        for reader in self.readers:
            reader.start()
        running.add(self)

    def read_output(self, on_lines: Callable[[list[bytes] | None], None]) -> None:
        begun: list[bytes] = []
        try:
            for chunk in chunks_of(self.output):
                *lines, rest = chunk.split(b"\n")
                if lines:
                    lines[0] = b"".join([*begun, lines[0]])
                    begun.clear()
                    on_lines(lines)
                begun.append(rest)
        finally:
            on_lines(None)

    def read_messages(self) -> None:
        rest = b""
        for chunk in chunks_of(self.messages):
            *lines, rest = (rest + chunk).split(b"\n")
            for line in lines:
                # A progress bar is drawn, and erased, with carriage returns.
                bar, back, message = line.rstrip(b"\r").rpartition(b"\r")
                if back:
                    show((bar + back).decode(errors="replace"))
                self.sort_message(without_scratch(message.decode(errors="replace")))
            if b"\r" in rest[:-1]:
                show(rest.decode(errors="replace"))
                rest = b""

    def sort_message(self, line: str) -> None:
        if self.error or line.startswith("sentigraph: "):
            self.error.append(line.removeprefix("sentigraph: "))
        elif line.startswith("warning: "):
            self.warnings.append(line.removeprefix("warning: "))
        else:
            show(line + "\n")

    def issue_warnings(self) -> None:
        with contextlib.suppress(IndexError):
            while True:
                warn(self.warnings.popleft())

    def write(self, data: bytes) -> bool:
        """Return False if the command has stopped reading; its message will say why."""
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self.input.write(rest) :]
        except (OSError, ValueError):
            return False
        return True

    def failure(self) -> SentigraphError | None:
        """Wait for the command's end, and return its error if it failed."""
        self.input.close()
        for reader in self.readers:
            while reader.is_alive():
                reader.join(WAIT_SECONDS)
        status = self.child.wait()
        self.issue_warnings()
        if status == 0:
            return None
        cause = f"by signal {-status}" if status < 0 else f"with status {status}"
        return SentigraphError("\n".join(self.error) or f"sentigraph ended {cause}")

    def stop(self) -> None:
        """End the command now, giving it time to remove its temporary files."""
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                # If it got Ctrl-C too, a second signal would cut its tidying short.
                self.child.wait(0 if self.detached else WAIT_SECONDS * 3)
            self.child.terminate()
            self.input.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.child.wait(STOP_SECONDS)
        finally:
            self.child.kill()
            self.child.wait()


running: weakref.WeakSet[Process] = weakref.WeakSet()


def disown() -> None:
    """Let go of the parent's commands, in a child of fork."""
    for process in running:
        process.child.returncode = 1  # so that it gets no signal from here
        for stream in process.input, process.output, process.messages:
            stream.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=disown)


def pipe(
    arguments: list[str], chunks: Iterable[bytes] = ()
) -> Generator[bytes, None, None]:
    """Run the command on the chunks, and yield the lines of its output.

    The full pipe keeps the input from running far ahead of the output.
    """
    arrived: queue.Queue[list[bytes] | None] = queue.Queue()
    process = Process(arguments, arrived.put)
    try:
        lines: list[bytes] | None = []
        for chunk in chunks:
            reading = process.write(chunk)
            while not arrived.empty() and (lines := arrived.get()) is not None:
                yield from lines
            if not reading or lines is None:
                break
        process.input.close()
        while lines is not None:
            process.issue_warnings()
            try:
                lines = arrived.get(timeout=WAIT_SECONDS)
            except queue.Empty:
                continue
            yield from lines or []
        if error := process.failure():
            raise error
    finally:
        process.stop()
