"""The command that runs the server."""

import os
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated

import typer

from api.cli.console import complain
from api.cli.options import Json, opened
from domain.errors import Forbidden, Unavailable

app = typer.Typer()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        "custode": {"handlers": ["stderr"], "level": "INFO"},
        "uvicorn": {"handlers": ["stderr"], "level": "WARNING"},
    },
}


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="A loopback address.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes serve.")] = 1,
    demo: Annotated[bool, typer.Option("--demo", help="Serve a throw-away archive of invented evenings.")] = False,
    json: Json = False,
) -> None:
    """Serve the archive over HTTP."""
    import uvicorn

    from api.http.guard import is_loopback

    if not is_loopback(host):
        raise Forbidden("The server has no accounts, so it listens on loopback only. Leave --host out.")
    port = _free(host, port)
    # uvicorn passes the signal on once it has stopped, and by default that would skip the clearing up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _demo_archive() if demo else nullcontext():
        with opened() as custode:
            custode.projector.catch_up()
        complain(f"Custode is at http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl+C stops it).")
        # uvicorn's access log would hold what people search for.
        uvicorn.run(
            "api.http.app:from_environment",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            access_log=False,
            server_header=False,
            log_config=LOGGING,
        )


def _free(host: str, port: int) -> int:
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except (OSError, TypeError) as error:
        raise Unavailable(f"Custode cannot listen on {host}, port {port}: {error}. Try another --port.") from None


@contextmanager
def _demo_archive() -> Iterator[None]:
    from api import demo

    with tempfile.TemporaryDirectory(prefix="custode-demo-", ignore_cleanup_errors=True) as folder:
        # Through the environment, which is also how the worker processes learn it.
        os.environ["CUSTODE_DATA"] = folder
        os.environ["CUSTODE_DATABASE_URL"] = ""
        with opened() as custode:
            evenings = demo.fill(custode)
        complain(f"This is a demo of {evenings} invented evenings. It is thrown away when the server stops.")
        yield
