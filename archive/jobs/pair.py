"""Shares long work between this process and a second one, each with the archive open and a worker of its own.

Words pass between them only through pipes. If the second cannot start, or ends, this one does all of the work.
"""

import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, Any, Generic, Self, TypeVar

from archive.archive import Archive
from archive.storage.garbage import collecting_seldom
from archive.storage.media_files import MediaStore
from archive.time_zone import use_zone, zone_in_use

W = TypeVar("W")
T = TypeVar("T")
R = TypeVar("R")

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from archive.jobs.pair import serve; serve()"
_ENDED = (EOFError, OSError, ValueError, pickle.UnpicklingError)


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pair(Generic[W]):
    def __init__(self, archive: Archive, worker: Callable[[Archive], W]) -> None:
        """`worker`, and all the functions, tasks and results that follow, must be fit to be pickled."""
        self._own = worker(archive)
        self._ready = Event()
        self._orders: SimpleQueue[bytes | None] = SimpleQueue()
        self._child = _start() if cores() > 1 else None
        self._threads: list[Thread] = []
        if child := self._child:
            time = archive.clock_watch.believed(), zone_in_use()
            self._orders.put(pickle.dumps((archive.database.opener(), archive.media.folder, time, worker)))
            self._threads = [
                Thread(target=_write, args=(self._orders, child.stdin), daemon=True),
                Thread(target=self._await_child, daemon=True),
            ]
            for thread in self._threads:
                thread.start()

    def tell(self, function: Callable[[W, T], object], news: T) -> None:
        """Both workers, between two runs of `map`."""
        if self._child:
            self._orders.put(pickle.dumps((function, news, False)))
        function(self._own, news)

    def map(self, function: Callable[[W, T], R], tasks: Iterable[T]) -> Iterator[R]:
        """The results, in order. Once the second process is ready, it takes every other task."""
        rest = iter(tasks)

        def next_turn() -> tuple[list[T], list[T]]:
            theirs = list(islice(rest, int(self._ready.is_set())))
            for task in theirs:
                self._orders.put(pickle.dumps((function, task, True)))
            return theirs, list(islice(rest, 1))

        turn = next_turn()
        while any(turn):
            # It has its next task before it has finished this one.
            (theirs, ours), turn = turn, next_turn()
            own = [function(self._own, task) for task in ours]
            yield from (self._result(function, task) for task in theirs)
            yield from own

    def _await_child(self) -> None:
        assert self._child
        assert self._child.stdout
        with suppress(*_ENDED):
            pickle.load(self._child.stdout)
            self._ready.set()

    def _result(self, function: Callable[[W, T], R], task: T) -> R:
        if self._ready.is_set() and self._child and self._child.stdout:
            with suppress(*_ENDED):
                result: R = pickle.load(self._child.stdout)
                return result
            self._ready.clear()
            logging.getLogger("custode").warning("The second process has ended. This one goes on alone.")
        # If the task itself was at fault, that is raised here.
        return function(self._own, task)

    def __enter__(self) -> Self:
        self._seldom = collecting_seldom()
        self._seldom.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._seldom.__exit__(None, None, None)
        if child := self._child:
            child.kill()
            self._orders.put(None)
            for thread in self._threads:
                thread.join()
            child.wait()
            assert child.stdout
            child.stdout.close()


def _start() -> "subprocess.Popen[bytes] | None":
    apart: dict[str, Any]
    # Ctrl+C is for the parent to hear.
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"process_group": 0}
    command = [sys.executable, "-c", _PROGRAM, *map(os.path.abspath, sys.path)]
    try:
        # A traceback may quote somebody's words.
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **apart
        )
    except OSError:
        return None


def _write(messages: SimpleQueue[bytes | None], pipe: IO[bytes]) -> None:
    """In a thread of its own, so that a full pipe holds up no work."""
    with suppress(OSError), pipe:
        for message in iter(messages.get, None):
            pipe.write(message or b"")
            pipe.flush()


@collecting_seldom()
def serve() -> None:
    """The second process. Its clock stands still at the time which the first believed."""
    results: SimpleQueue[bytes | None] = SimpleQueue()
    Thread(target=_write, args=(results, os.fdopen(os.dup(1), "wb")), daemon=True).start()
    os.dup2(2, 1)
    try:
        opener, media, (moment, zone), make = pickle.load(sys.stdin.buffer)
        use_zone(zone)
        worker = make(Archive(opener(), MediaStore(media), clock=lambda: moment))
        results.put(pickle.dumps(None))
        while True:
            function, task, is_awaited = pickle.load(sys.stdin.buffer)
            result = function(worker, task)
            if is_awaited:
                results.put(pickle.dumps(result))
    finally:
        os._exit(1)
