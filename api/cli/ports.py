"""Takes a port, or finds out who has it."""

import errno
import socket
import sys
from contextlib import closing, suppress
from hashlib import sha256
from http.client import HTTPConnection, HTTPException

from api.settings import Settings, is_loopback
from domain.errors import Unavailable

EVERYWHERE = "0.0.0.0"


class PortInUse(Unavailable):
    """By whom, `occupant` can tell."""


def listen(host: str, port: int) -> socket.socket:
    """From here on, connections wait for the server instead of being refused."""
    in_use = PortInUse(f"Another program is using port {port}. Stop it, or choose another --port.")
    # macOS and Windows let one program take a port on every address, and another take it on one.
    if port and is_loopback(from_here(host)):
        with suppress(OSError), socket.create_connection((from_here(host), port), timeout=0.3):
            raise in_use
    # asyncio sends small answers without delay only on a socket that names its protocol.
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except (OSError, TypeError, UnicodeError) as error:
        listener.close()
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise in_use from None
        cause = getattr(error, "strerror", None) or error
        raise Unavailable(f"Custode cannot listen on {host}, port {port}: {cause}. Check --host and --port.") from None
    return listener


def server_name(settings: Settings, *, lan: bool) -> str:
    """Lets a second start tell its own archive from another, such as the demo, whose games would be thrown away."""
    where = f"{settings.data.expanduser().resolve()} {bool(settings.database_url)}"
    return f"Custode ({sha256(where.encode(errors='replace')).hexdigest()[:8]}){' (lan)' * lan}"


def occupant(host: str, port: int, patience: float) -> str:
    """The name of the web server that has this port of this machine, if it is one."""
    connection = HTTPConnection(from_here(host), port, timeout=patience)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request("GET", "/healthz")
        return connection.getresponse().getheader("server", "")
    return ""


def from_here(host: str) -> str:
    return {EVERYWHERE: "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)


def own_address(host: str, port: int) -> str:
    """For this machine's own browser, which gives the microphone to a loopback address."""
    return f"http://{f'[{from_here(host)}]' if ':' in host else from_here(host)}:{port}"
