"""The command that runs the server."""

from __future__ import annotations

import os
import secrets
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from ipaddress import IPv4Address
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say
from api.cli.options import Json, opened, viewer
from domain.errors import Unavailable

if TYPE_CHECKING:
    from api.settings import Settings
    from api.wiring import Custode

app = typer.Typer()

PORT = 8000
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on this network join, over plain HTTP.")]
Tell = Callable[[str], None]


@app.command()
def serve(
    host: Annotated[str | None, typer.Option(help="Where to listen, if not on 127.0.0.1.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = PORT,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes serve.")] = 1,
    demo: Annotated[bool, typer.Option("--demo", help="Serve a throw-away archive of invented evenings.")] = False,
    lan: Lan = False,
    lan_address: Annotated[
        IPv4Address | None,
        typer.Option(parser=IPv4Address, metavar="ADDRESS", help="Like --lan, with this address in the QR codes."),
    ] = None,
    browse: Annotated[
        bool, typer.Option("--open", help="Open the browser; if Custode already runs, do only that.")
    ] = False,
    jobs: Annotated[bool, typer.Option(help="Also do the jobs, such as making copies for browsers.")] = True,
    json: Json = False,
) -> None:
    """Serve the archive over HTTP.

    --lan reads the laptop's own list of addresses, and sends nothing to find them. It prefers the laptop's hotspot,
    then Wi-Fi, then a cable, and passes over VPNs and virtual machines. CUSTODE_BASE_URL, if set, is used as it is.

    --demo serves from a temporary folder, whatever archive the settings name, and deletes it when it stops.
    """
    from api.cli import ports
    from api.settings import Settings, is_loopback

    lan, json = lan or lan_address is not None, json_wanted(json)
    if lan and host is not None:
        raise typer.BadParameter("--lan listens on every address. Choose one for phones with --lan-address.")
    host = ports.EVERYWHERE if lan else "127.0.0.1" if host is None else host
    try:
        listener = ports.listen(host, port)
    except ports.PortInUse:
        if demo or not _runs_already(host, port, lan=lan, browse=browse):
            raise
        address = ports.own_address(host, port)
        complain(f"Custode already runs at {address}/")
        with opened() as custode:
            return _open_browser(_offer_setup(custode, address, json=json))

    from api import server
    from api.pages.upgrade_notice import UpgradeNotice

    _stop_cleanly()
    port, tell = listener.getsockname()[1], _teller(Settings())
    address = ports.own_address(host, port)
    with listener, _demo_archive(tell) if demo else nullcontext():
        if lan:
            _open_to_the_hall(port, lan_address, tell)
        settings = Settings()
        public = address if lan or browse else settings.base_url or address
        name = ports.server_name(settings, lan=lan)

        def show_progress() -> None:
            tell(f"The archive is being made ready, as after an upgrade. {address}/ shows how far that is.")
            if browse:
                _open_browser_apart(f"{address}/")

        notice = UpgradeNotice(listener, name, show_progress)
        with nullcontext() if demo else notice, opened(tell) as custode:

            def note_progress(events: int) -> None:
                notice.done = 1 - custode.projector.backlog() / (custode.archive.log.end() or 1)

            note_progress(0)
            custode.projector.catch_up(note_progress)
            first_page = (_let_a_visitor_in if demo else _offer_setup)(custode, public, json=json)
        if not (lan or is_loopback(host) or (settings.base_url or "").startswith("https:")):
            tell("Warning: over plain HTTP, others on the network can read passwords and words. Put HTTPS in front.")
        tell(f"Custode is at {address}/ (Ctrl+C stops it).")
        if browse and not (notice.was_shown and first_page == f"{address}/"):
            _open_browser_apart(first_page)
        with server.doing_jobs(settings) if jobs else nullcontext():
            return server.run(listener, settings, workers=workers, name=name)


def _runs_already(host: str, port: int, *, lan: bool, browse: bool) -> bool:
    """True if it is enough to open the browser, and False if the port is no Custode's."""
    from api.cli.ports import occupant, own_address, server_name
    from api.settings import Settings

    # After two clicks on the shortcut, the first server is still starting.
    found, address = occupant(host, port, patience=20 if browse else 1), own_address(host, port)
    if not found.startswith("Custode"):
        return False
    if not found.startswith(server_name(Settings(), lan=False)):
        raise Unavailable(f"A Custode with another archive, or the demo, is using port {port}. Stop it first.")
    if not found.startswith(server_name(Settings(), lan=lan)):
        raise Unavailable(f"Custode already runs on port {port}, without --lan. Stop it first.")
    if not browse:
        raise Unavailable(f"Custode already runs on port {port}, at {address}/")
    return True


def _stop_cleanly() -> None:
    # uvicorn passes the signal on once it has stopped, and by default that would skip the clearing up.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def _teller(settings: Settings) -> Tell:
    """A log that programs read has no line of another form."""
    from logging.config import dictConfig

    from api.http.request_log import logger, logging_config

    dictConfig(logging_config(settings.log_format))
    return logger.info if settings.log_format == "json" else complain


def _open_to_the_hall(port: int, asked: IPv4Address | None, tell: Tell) -> None:
    from api.cli import lan_address
    from api.settings import Settings

    if not asked and (given := Settings().base_url):
        tell(f"Phones join at {given}/, which CUSTODE_BASE_URL names.")
    else:
        chosen, others = lan_address.choose(lan_address.interfaces(), asked)
        os.environ["CUSTODE_BASE_URL"] = address = f"http://{chosen.address.ip}:{port}"
        tell(f"Phones join at {address}/, this machine's address on {chosen.name}.")
        if others:
            tell(f"It also has {', '.join(map(str, others))}. To use one of those, add --lan-address ADDRESS.")
    tell("If they cannot, let Custode through this machine's firewall; a guest Wi-Fi may also keep devices apart.")
    tell(f"Warning: {lan_address.EXPOSED}")


def _open_browser_apart(page: str) -> None:
    """Some browsers do not return until they are closed."""
    Thread(target=_open_browser, args=[page], daemon=True).start()


def _open_browser(page: str) -> None:
    import webbrowser

    if not webbrowser.open(page):
        complain("No browser could be opened. Type the address above into one.")


def _offer_setup(custode: Custode, address: str, *, json: bool) -> str:
    """Returns the page to begin at. Like all that holds a secret, the link goes to standard output, not to the log."""
    from archive.accounts.first_run import awaits_its_admin
    from archive.accounts.tokens_and_links import Keys

    if not (issued := Keys(custode.archive, viewer()).setup()):
        return f"{address}/"
    link = f"{address}/link/{issued.token}"
    if json:
        print_json({"link": link})
    else:
        lacks = "This archive has no admin yet. Create one"
        if awaits_its_admin(custode.archive):
            lacks = "This archive was restored, and no admin has signed in since. Come in"
        say(f"{lacks} with this one-time link:\n  {link}")
    sys.stdout.flush()
    return link


def _let_a_visitor_in(custode: Custode, address: str, *, json: bool) -> str:
    from archive.accounts.passwords import Door
    from archive.accounts.tokens_and_links import Keys

    keys, password = Keys(custode.archive, viewer()), secrets.token_urlsafe(9)
    Door(custode.archive).use_link(keys.invitation("admin").token, "demo", password)
    token = keys.token(account="demo").token
    if json:
        print_json({"username": "demo", "password": password, "token": token})
    else:
        say(f"Sign in at {address}/sign-in as demo, with the password {password}")
        say(f"Or try:\n  curl -H 'Authorization: Bearer {token}' {address}/api/v1/games")
    sys.stdout.flush()
    return f"{address}/"


@contextmanager
def _demo_archive(tell: Tell) -> Iterator[None]:
    from api import demo

    with tempfile.TemporaryDirectory(prefix="custode-demo-", ignore_cleanup_errors=True) as folder:
        # Through the environment, which is also how the worker processes learn it.
        os.environ["CUSTODE_DATA"] = folder
        os.environ["CUSTODE_DATABASE_URL"] = os.environ["CUSTODE_MEDIA"] = os.environ["CUSTODE_BASE_URL"] = ""
        with opened() as custode:
            evenings = demo.fill(custode)
        tell(f"This is a demo of {evenings} invented evenings. It is thrown away when the server stops.")
        yield
