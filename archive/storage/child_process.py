"""Runs a function in a process of its own, at low priority and under caps, so that a damaged file costs only that.

A file is decoded in a child process at low priority. It may take 2 GB of memory, and 5 minutes plus the length of
its sound, or 30 times the length of its video. Linux enforces the cap on memory. On macOS and Windows the child
checks its own use twice a second; that has not been run on either system.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, TypeVar

from archive.storage.child_program import BEAT_SECONDS, Report
from domain.errors import FileFault, Unavailable
from domain.text.messages import _

T = TypeVar("T")
Progress = Callable[[float], None]
"""Is told how much is done, from 0 to 1."""

MEMORY_BYTES = 2 << 30
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from archive.storage.child_program import main; main()"
_STOPS = {-each for each in signal.Signals if each.name in ("SIGKILL", "SIGTERM", "SIGINT", "SIGHUP")}


class Killed(Unavailable):
    """The child was ended from outside, so the file may well be sound."""


def run_apart(
    function: Callable[..., T],
    *arguments: object,
    seconds: float,
    progress: Progress | None = None,
    take: Callable[[Any], None] | None = None,
    memory: int = MEMORY_BYTES,
) -> T:
    """Returns what the function returns and raises its refusal. Any other end is a refusal that names the cause.

    The function stands at the top of a module; its arguments and result can be pickled. With `progress` it gets a last
    argument to report to. `progress` is called twice a second, news or none, and what it raises stops the child.

    With `take` the function gets one more argument before that, by which it hands over a piece of its work. `take` is
    called with each piece, in order, and may raise too. `seconds` is then the time allowed for each piece.
    """
    result: T = _in_child(function, arguments, seconds, progress, take, memory)
    return result


def _in_child(
    function: Callable[..., Any],
    arguments: tuple[object, ...],
    seconds: float,
    progress: Progress | None,
    take: Callable[[Any], None] | None,
    memory: int,
) -> Any:
    terms = seconds, memory, take is not None, progress is not None
    order = pickle.dumps(terms) + pickle.dumps((function, arguments))
    reports: SimpleQueue[Report | None] = SimpleQueue()
    left, done = seconds, 0.0
    with _start() as child:
        assert child.stdin
        talk = Thread(target=_talk, args=(order, child.stdin, child.stdout, reports), daemon=True)
        talk.start()
        try:
            while left > 0:
                began = time.monotonic()
                try:
                    report = reports.get(timeout=2 * BEAT_SECONDS)
                except Empty:
                    report = Report("progress", done)
                if report is None:
                    raise _death(child.wait())
                if report.kind == "result":
                    return report.value
                if report.kind == "refusal":
                    raise report.value
                if report.kind == "piece" and take:
                    take(report.value)
                    left = seconds
                    continue
                done = report.value
                if progress:
                    progress(done)
                # The time for which a laptop was asleep does not count.
                left -= min(time.monotonic() - began, 4 * BEAT_SECONDS)
            raise FileFault(_("The file took more than {seconds} seconds. It may be damaged.", seconds=round(seconds)))
        finally:
            child.kill()
            talk.join()


def _start() -> "subprocess.Popen[bytes]":
    apart: dict[str, Any]
    # Ctrl+C is for the parent to hear. A session of its own would undo the low priority on Linux.
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"process_group": 0}
    try:
        return subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A decoder's complaints may quote the file's tags.
            stderr=subprocess.DEVNULL,
            # OpenBLAS reserves memory for each core as soon as NumPy is imported.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            **apart,
        )
    except OSError as error:
        raise Unavailable(_("No further process can be started: {cause}.", cause=error.strerror)) from None


def _talk(order: bytes, to_child: IO[bytes], from_child: IO[bytes], reports: SimpleQueue[Report | None]) -> None:
    try:
        with suppress(OSError), to_child:
            to_child.write(order)
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                reports.put(pickle.load(from_child))
    finally:
        reports.put(None)


def _death(status: int) -> Exception:
    # Windows does not tell a kill from an exit, but a crash has a status of its own.
    if status in _STOPS or (sys.platform == "win32" and status in (1, signal.SIGTERM)):
        return Killed(_("The process that read the file was stopped from outside."))
    return FileFault(_("The process that read the file crashed (status {status}). It may be damaged.", status=status))
