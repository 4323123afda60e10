"""What runs in the child of `run_apart`: it confines itself, calls the function, and reports until that has ended."""

import errno
import os
import pickle
import sys
import time
from contextlib import suppress
from threading import Lock, Thread
from typing import IO, Any, Literal, NamedTuple, NoReturn

from archive.db.disk_errors import cannot_write
from domain.errors import FileFault, Refusal
from domain.text.messages import _

BEAT_SECONDS = 0.5


class Report(NamedTuple):
    kind: Literal["progress", "piece", "result", "refusal"]
    value: Any


class _Reporter:
    def __init__(self, parent: IO[bytes], seconds: float, memory: int) -> None:
        self._parent = parent
        self._seconds = seconds
        self._memory = memory
        self._turn = Lock()
        self._done = 0.0

    def advance(self, done: float) -> None:
        self._done = min(max(float(done), 0), 1)

    def give(self, piece: object) -> None:
        self._send(Report("piece", piece))
        _allow(self._seconds)

    def beat(self) -> None:
        while _memory_taken() <= self._memory:
            self._send(Report("progress", self._done))
            time.sleep(BEAT_SECONDS)
        self.end(Report("refusal", refusal_for(MemoryError(), self._memory)))

    def end(self, report: Report) -> NoReturn:
        self._send(report)
        os._exit(0)

    def _send(self, report: Report) -> None:
        message = pickle.dumps(report)
        try:
            with self._turn:
                self._parent.write(message)
                self._parent.flush()
        except OSError:
            # The parent is dead, and nobody waits for the result.
            os._exit(0)


def main() -> None:
    parent = os.fdopen(os.dup(1), "wb")
    # What a library prints must not get among the reports.
    os.dup2(2, 1)
    seconds, memory, gives_pieces, reports_progress = pickle.load(sys.stdin.buffer)
    _confine(memory)
    _allow(seconds)
    reporter = _Reporter(parent, seconds, memory)
    Thread(target=reporter.beat, daemon=True).start()
    try:
        function, arguments = pickle.load(sys.stdin.buffer)
        further = [*([reporter.give] if gives_pieces else []), *([reporter.advance] if reports_progress else [])]
        reporter.end(Report("result", function(*arguments, *further)))
    except Exception as error:
        reporter.end(Report("refusal", refusal_for(error, memory)))


def _confine(memory: int) -> None:
    """A core file would hold voices."""
    if sys.platform != "win32":
        import resource

        with suppress(OSError):
            os.nice(10)
        for limit, most in {resource.RLIMIT_DATA: memory, resource.RLIMIT_CORE: 0}.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))


def _allow(seconds: float) -> None:
    """The cap on processor time, counted from now, ends a child that spins after its parent has died."""
    if sys.platform != "win32":
        import resource

        most = int(time.process_time()) + int(seconds + 5) * (os.cpu_count() or 1)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CPU, (most, resource.getrlimit(resource.RLIMIT_CPU)[1]))


def _memory_taken() -> int:
    """The most so far, on the systems that do not keep to a cap by themselves."""
    taken = 0
    if sys.platform == "darwin":
        import resource

        taken = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS: two 32-bit fields and eight sizes, the last of them PeakPagefileUsage.
        counters = (ctypes.c_size_t * (8 + 8 // ctypes.sizeof(ctypes.c_size_t)))()
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        taken = counters[-1]
    return taken


def refusal_for(error: Exception, memory: int) -> Refusal:
    """An error's own message is left out, since it may hold the file's hash or something of its content."""
    code = getattr(error, "errno", None)
    if isinstance(error, Refusal):
        return type(error)(error.wording)
    if isinstance(error, MemoryError) or code == errno.ENOMEM:
        return FileFault(_("The file needs more than {most} MB of memory. It may be damaged.", most=memory >> 20))
    if code in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
        return cannot_write("A work file", OSError(code, os.strerror(code)))
    return FileFault(_("The file cannot be read ({cause}). It may be damaged.", cause=type(error).__name__))
