"""A table's device, as a request finds it."""

from fastapi import Request

from api.http.authentication import COOKIE
from archive.accounts.credentials import Credentials
from archive.archive import Archive
from archive.games.table_device import TableDevice
from domain.errors import Unauthenticated
from domain.privacy.levels import Viewer
from domain.text.messages import _


def table_device(request: Request, archive: Archive, game: str, viewer: Viewer) -> TableDevice:
    """For a viewer who is signed in, or has sent a token."""
    play, session = archive.plays.visible(game, viewer).play, None
    if play.game.secret_deck and not request.headers.get("authorization", "").strip().lower().startswith("bearer "):
        session = Credentials(archive).find(request.cookies.get(COOKIE, ""), "session")
        if session is None:
            raise Unauthenticated(_("Sign in first, or send a token."))
    return TableDevice(archive, play, viewer, session.id if session else None)
