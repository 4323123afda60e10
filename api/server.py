"""Runs the application under uvicorn, in one process or several."""

import gc
import logging
import multiprocessing
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from api.app import create_app
from api.http.request_log import logger, logging_config
from api.http.shutdown import GRACE_SECONDS
from api.job_kinds import job_kinds
from api.settings import Settings
from api.wiring import Custode
from archive.jobs.worker import in_the_background
from domain.errors import Refusal

OPEN_FILES = (65_536, 10_240)
"""Enough for any hall; and the most that an older macOS grants."""


def run(listener: socket.socket, settings: Settings, *, workers: int, name: str) -> None:
    """Until a signal stops it. `name` is the `Server` header."""
    _allow_many_connections()
    config = uvicorn.Config(
        f"{__name__}:{worker.__name__}",
        factory=True,
        workers=workers,
        # Its access log would hold what people search for.
        access_log=False,
        log_config=logging_config(settings.log_format),
        headers=[("server", name)],
        forwarded_allow_ips=settings.trusted_proxies,
        ws="none",
        timeout_graceful_shutdown=2 * GRACE_SECONDS,
        # A worker that is busy with a large import is not hung.
        timeout_worker_healthcheck=60,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def _allow_many_connections() -> None:
    """Each is an open file, of which macOS allows 256 and systemd 1,024 to a program that asks for no more."""
    if sys.platform != "win32":
        import resource

        for wanted in OPEN_FILES:
            allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
            if allowed != resource.RLIM_INFINITY and allowed < wanted:
                granted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (granted, most))


@contextmanager
def doing_jobs(settings: Settings) -> Iterator[None]:
    """In threads of the first process, so there is one worker however many serve, and it ends with them."""
    with Custode(settings) as custode, in_the_background(custode.archive, job_kinds(custode)):
        yield


def worker() -> FastAPI:
    """What each process serves. It learns its settings from the environment."""
    if supervisor := multiprocessing.parent_process():

        def stop_with_it() -> None:
            # Left alone, a worker would keep the port from the next start.
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

        Thread(target=stop_with_it, daemon=True).start()
    # A move gives the interpreter up at each statement, and by default would wait 5 ms to get it back from a page.
    sys.setswitchinterval(0.0005)
    # No line of the log says its place in the code, its thread or its process's name, which take long to find out.
    logging._srcfile, logging.logThreads, logging.logMultiprocessing = None, False, False
    try:
        app = create_app(Custode(Settings()))
    except Refusal as refusal:
        logger.error("%s", refusal)
        sys.exit(1)
    # Each full collection would else stop every table while it looks through all that was loaded so far.
    gc.freeze()
    return app
