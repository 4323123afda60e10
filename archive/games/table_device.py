"""Which browser is a table's own. Where a game deals secret cards, no other may take out a seat's link."""

from typing import NamedTuple

from archive.archive import Archive
from archive.storage.noted_acts import new_mark, note
from domain import streams
from domain.errors import Conflict, Forbidden
from domain.play.history import Play
from domain.privacy.closing_acts import TableMoved
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.values import Id


class Holder(NamedTuple):
    number: int
    """0 for the session that opened the game. Each that took over has the next."""
    session: Id
    account: Id
    username: str
    since: str


class TableDevice:
    """One game's, as a caller finds it. A program that sends a token has no `session`."""

    def __init__(self, archive: Archive, play: Play, viewer: Viewer, session: Id | None) -> None:
        self._archive, self._game, self._viewer, self._session = archive, play.evening.id, viewer, session
        self._matters = play.game.secret_deck is not None and session is not None
        select = """SELECT number, session, account, username, since FROM table_devices
            JOIN accounts ON id = account WHERE game = ? ORDER BY number"""
        rows = archive.database.query(select, [self._game]) if self._matters else ()
        self._holders = [Holder(*row) for row in rows]

    @property
    def is_this(self) -> bool:
        """Or it is of no matter which it is."""
        return not self._matters or any(each.session == self._session for each in self._holders[-1:])

    @property
    def takeovers(self) -> list[Holder]:
        return [each for each in self._holders if each.number]

    @property
    def may_take_over(self) -> bool:
        """An archivist, or whoever opened the game or has had its table. While nobody has, any member."""
        if not self._holders or self._viewer.may("archivist"):
            return True
        opener = self._archive.log.stream(streams.game(self._game))[0].stamp.recorded_by
        return self._viewer.account in (opener, *(each.account for each in self._holders))

    def require(self) -> None:
        if not self.is_this:
            raise Forbidden(_("Secret cards and seats' codes are shown only on the table's own device."))

    def open(self) -> None:
        if self._matters and not self._holders:
            self._hold(0)

    def take_over(self) -> None:
        self._viewer.require("member")
        if self.is_this:
            return
        if not self.may_take_over:
            raise Forbidden(_("Only an archivist, or whoever had the table before, can move it to another device."))
        if not self._hold(self._holders[-1].number + 1 if self._holders else 1):
            raise Conflict(_("Another device has just become the table's."))

    def _hold(self, number: int) -> bool:
        row = (self._game, number, self._session, self._viewer.account, self._archive.timestamp())
        with self._archive.database.writing() as writing:
            held = writing.run(
                "INSERT INTO table_devices VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1", row
            )
            if held and number:
                note(writing, [TableMoved(id=new_mark(), at=row[-1], of=streams.game(self._game))])
        return bool(held)
