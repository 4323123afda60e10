"""The commands that give out and take back tokens, invitations, password resets and seat links."""

from archive.accounts.credentials import Credential, Credentials, Issued, Purpose
from archive.accounts.first_run import awaits_its_admin
from archive.accounts.roles import find_account, has_admin, insert_account
from archive.archive import Archive
from domain.errors import Conflict, NotFound
from domain.input_types import known_id
from domain.play.lens import player_names
from domain.privacy.levels import Role, Viewer
from domain.text.messages import _
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.values import Id, Seat


class Keys:
    def __init__(self, archive: Archive, viewer: Viewer) -> None:
        self._archive = archive
        self._viewer = viewer
        self._credentials = Credentials(archive)

    def token(self, label: str | None = None, account: str | None = None) -> Issued:
        """For one's own account; an admin may name another."""
        self._viewer.require("admin" if account else "researcher")
        holder = find_account(self._archive, account or self._viewer.account or "")
        with self._archive.database.writing() as session:
            return self._credentials.issue(session, "token", self._viewer.recorder, account=holder.id, label=label)

    def token_for_role(self, role: Role, label: str | None = None) -> Issued:
        """For a program. It gets an account of its own, with no password, by which events name it."""
        self._viewer.require("admin")
        account = self._archive.new_id()
        with self._archive.database.writing() as session:
            insert_account(session, account, f"token-{account[:13]}", role, None)
            return self._credentials.issue(session, "token", self._viewer.recorder, account=account, label=label)

    def invitation(self, role: Role, label: str | None = None) -> Issued:
        self._viewer.require("admin")
        with self._archive.database.writing() as session:
            return self._credentials.issue(session, "invitation", self._viewer.recorder, role=role, label=label)

    def setup(self) -> Issued | None:
        """The link that creates the first admin, for as long as there is none, or none has come in since a restore."""
        self._viewer.require("admin")
        purpose: Purpose = "recovery" if awaits_its_admin(self._archive) else "setup"
        if purpose == "setup" and has_admin(self._archive):
            return None
        with self._archive.database.writing() as session:
            return self._credentials.issue(session, purpose, self._viewer.recorder, role="admin")

    def reset(self, account: str) -> Issued:
        self._viewer.require("admin")
        holder = find_account(self._archive, account)
        if holder.disabled:
            raise Conflict(_("That account is disabled. Enable it first."))
        with self._archive.database.writing() as session:
            self._credentials.end(session, "purpose = 'reset' AND account = ?", [holder.id])
            return self._credentials.issue(session, "reset", self._viewer.recorder, account=holder.id)

    def seat(self, game: str, player: str) -> Issued:
        """A seat has one link at a time, so a player notices when somebody takes out another to peek."""
        self._viewer.require("member")
        play = self._archive.plays.visible(game, self._viewer).play
        if play.level == "archivists":
            raise Conflict(_("A seat link sees what a member would, and this game is for archivists alone."))
        evening = play.evening
        names = player_names(evening, self._archive.gate(self._viewer))
        seat = next((seat for seat, name in enumerate(names) if fold(name) == fold(player)), None)
        if seat is None:
            raise NotFound(
                _("{player} is not in this game, whose players are {names}.", player=quoted(player), names=names)
            )
        with self._archive.database.writing() as session:
            session.lock("seats")
            self._credentials.end(session, "game = ? AND seat = ?", (evening.id, seat))
            return self._credentials.issue(session, "seat", self._viewer.recorder, seat=(evening.id, seat))

    def seated(self, game: Id) -> list[Seat]:
        """The seats of a game that have a link."""
        held = self._credentials.where("game = ?", [game])
        return [each.seat for each in held if each.seat is not None and self._may_revoke(each)]

    def all(self) -> list[Credential]:
        """What the viewer may revoke: their own, their games' seat links and narrators' links; an admin, all."""
        self._viewer.require_to_see("researcher")
        return [each for each in self._credentials.where("1 = 1") if self._may_revoke(each)]

    def revoke(self, typed: str) -> None:
        self._viewer.require("researcher")
        found = self._credentials.where("id = ?", [known_id(typed)])
        if not found or not self._may_revoke(found[0]):
            raise NotFound(_("There is no token or link {typed}.", typed=quoted(typed)))
        self._credentials.revoke(found[0].id)

    def _may_revoke(self, credential: Credential) -> bool:
        viewer = self._viewer
        if credential.person:
            return viewer.may("archivist")
        if credential.game and viewer.may("member"):
            stored = self._archive.plays.find(credential.game)
            return stored is not None and viewer.sees(stored.play.level)
        return viewer.may("admin") or credential.account == viewer.account
