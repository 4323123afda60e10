"""The command that runs the server."""

from __future__ import annotations

import os
import secrets
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from ipaddress import ip_address
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say
from api.cli.options import Json, opened, viewer
from domain.errors import Unavailable

if TYPE_CHECKING:
    from api.wiring import Custode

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
    host: Annotated[str, typer.Option(help="0.0.0.0 opens the server to the network.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes serve.")] = 1,
    demo: Annotated[bool, typer.Option("--demo", help="Serve a throw-away archive of invented evenings.")] = False,
    json: Json = False,
) -> None:
    """Serve the archive over HTTP."""
    import uvicorn

    port = _free(host, port)
    # uvicorn passes the signal on once it has stopped, and by default that would skip the clearing up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with _demo_archive() if demo else nullcontext():
        address = f"http://{f'[{host}]' if ':' in host else host.replace('0.0.0.0', '127.0.0.1')}:{port}"
        with opened() as custode:
            custode.projector.catch_up()
            (_let_a_visitor_in if demo else _offer_setup)(custode, address, json=json_wanted(json))
        if not _is_loopback(host):
            complain(
                "Warning: over plain HTTP, others on the network can read passwords and words. Put HTTPS in front."
            )
        complain(f"Custode is at {address}/ (Ctrl+C stops it).")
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


def _offer_setup(custode: Custode, address: str, *, json: bool) -> None:
    """Like all that holds a secret, this goes to standard output, apart from the server's log."""
    from archive.keys import Keys

    if issued := Keys(custode.archive, viewer()).setup():
        link = f"{address}/link/{issued.token}"
        if json:
            print_json({"link": link})
        else:
            say(f"This archive has no admin yet. Create one with this one-time link:\n  {link}")


def _let_a_visitor_in(custode: Custode, address: str, *, json: bool) -> None:
    from archive.keys import Keys
    from archive.signing_in import Door

    keys, password = Keys(custode.archive, viewer()), secrets.token_urlsafe(9)
    Door(custode.archive).use_link(keys.invitation("admin").token, "demo", password)
    token = keys.token(account="demo").token
    if json:
        print_json({"username": "demo", "password": password, "token": token})
    else:
        say(f"Sign in at {address}/sign-in as demo, with the password {password}")
        say(f"Or try:\n  curl -H 'Authorization: Bearer {token}' {address}/api/v1/games")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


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
        os.environ["CUSTODE_DATABASE_URL"] = os.environ["CUSTODE_MEDIA"] = ""
        with opened() as custode:
            evenings = demo.fill(custode)
        complain(f"This is a demo of {evenings} invented evenings. It is thrown away when the server stops.")
        yield
