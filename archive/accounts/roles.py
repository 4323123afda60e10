"""Accounts: who may do what. They are plain rows, apart from the people whom the archive is about."""

from collections.abc import Sequence

from archive.accounts.credentials import Credentials
from archive.archive import Archive
from archive.db.interface import Parameter, Session
from archive.storage.noted_acts import new_mark, note
from domain.errors import Conflict, NotFound
from domain.input_types import known_id
from domain.play.views import View
from domain.privacy.closing_acts import AccountLimited
from domain.privacy.levels import Role, Viewer
from domain.text.messages import _
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.values import Id


class Account(View):
    id: Id
    username: str
    role: Role
    disabled: bool
    has_password: bool


def read_accounts(archive: Archive, condition: str = "1 = 1", parameters: Sequence[Parameter] = ()) -> list[Account]:
    rows = archive.database.query(
        f"SELECT id, username, role, disabled, password IS NOT NULL FROM accounts WHERE {condition}", parameters
    )
    accounts = [Account(**dict(zip(Account.model_fields, row, strict=True))) for row in rows]
    return sorted(accounts, key=lambda account: fold(account.username))


def find_account(archive: Archive, typed: str) -> Account:
    """By id or by username."""
    if typed.isprintable() and (
        found := read_accounts(archive, "id = ? OR folded = ?", [known_id(typed), fold(typed)])
    ):
        return found[0]
    raise NotFound(_("There is no account {typed}.", typed=quoted(typed)))


def insert_account(session: Session, identifier: Id, username: str, role: Role, password: str | None) -> None:
    # A restore that has found no account replaces them all.
    session.lock("restore", shared=True)
    row = (identifier, username, fold(username), role, password)
    if known_id(username) or not session.run(
        "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING RETURNING 1", row
    ):
        raise Conflict(_("The username {username} is taken. Choose another.", username=quoted(username)))


def has_admin(archive: Archive) -> bool:
    """Whether somebody can sign in and manage the accounts."""
    return bool(read_accounts(archive, "role = 'admin' AND disabled = 0 AND password IS NOT NULL"))


def list_accounts(archive: Archive, viewer: Viewer) -> list[Account]:
    viewer.require_to_see("admin")
    return read_accounts(archive)


def change_account(
    archive: Archive, viewer: Viewer, typed: str, *, role: Role | None = None, disabled: bool | None = None
) -> Account:
    """It holds from the account's next request on. An account is never deleted, because events name it."""
    viewer.require("admin")
    account = find_account(archive, typed)
    if account.id == viewer.account:
        raise Conflict(_("Another admin must change your own account, so that the archive always keeps one."))
    with archive.database.writing() as session:
        session.run("UPDATE accounts SET role = COALESCE(?, role) WHERE id = ?", (role, account.id))
        if disabled is not None and session.run(
            "UPDATE accounts SET disabled = ? WHERE id = ? AND disabled != ? RETURNING 1",
            (int(disabled), account.id, int(disabled)),
        ):
            # On enabling too: the first release kept them, and a request under way may have added one.
            Credentials(archive).end(session, "account = ? OR issued_by = ?", (account.id, account.id))
        if role not in (None, account.role):
            # What it gave out under its old role must not outlast that role.
            others = "issued_by = ? AND (account IS NULL OR account != issued_by OR purpose = 'reset')"
            Credentials(archive).end(session, others, [account.id])
        if disabled or role not in (None, "admin"):
            act = AccountLimited(id=new_mark(), at=archive.timestamp(), of=f"account-{account.id}")
            note(session, [act.but(role=role, disabled=bool(disabled))])
    return find_account(archive, account.id)
