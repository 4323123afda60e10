"""Taking away again what let somebody in. Accounts and credentials are plain rows, so these make no events."""

from typing import get_args

from archive.accounts.credentials import NEVER_RESTORED, Credentials
from archive.accounts.roles import read_accounts
from archive.closings.restored import Restored
from archive.db.interface import in_lists
from domain import streams
from domain.privacy.closing_acts import AccountLimited, CredentialEnded, TableMoved
from domain.privacy.levels import Role

_FROM_THE_LEAST = get_args(Role)


def end_credentials(restored: Restored) -> None:
    with restored.archive.database.writing() as session:
        for marks, purposes in in_lists(NEVER_RESTORED):
            Credentials(restored.archive).end(session, f"purpose IN ({marks})", purposes)
        for marks, ids in in_lists(map(streams.id_of, restored.acts(CredentialEnded, "credential"))):
            Credentials(restored.archive).end(session, f"id IN ({marks})", ids)


def limit_accounts(restored: Restored) -> list[str]:
    """Gives the usernames whose password was changed. The old one is void, and the list cannot hold the new."""
    limits, locked_out = restored.acts(AccountLimited, "account"), []
    for account in read_accounts(restored.archive):
        if acts := limits.get(f"account-{account.id}"):
            role = min([account.role, *(each.role for each in acts if each.role)], key=_FROM_THE_LEAST.index)
            disabled = account.disabled or any(each.disabled for each in acts)
            with restored.archive.database.writing() as session:
                session.run(
                    "UPDATE accounts SET role = ?, disabled = ? WHERE id = ?", (role, int(disabled), account.id)
                )
                if account.has_password and any(each.password_changed for each in acts):
                    session.run("UPDATE accounts SET password = NULL WHERE id = ?", [account.id])
                    locked_out += [account.username] * (not disabled)
    return locked_out


def move_tables(restored: Restored) -> None:
    """The table goes to a session that nobody has. Whoever had it can take it over, as from any other device."""
    archive = restored.archive
    last = "SELECT number, account FROM table_devices WHERE game = ? ORDER BY number DESC LIMIT 1"
    with archive.database.writing() as session:
        for game in map(streams.id_of, restored.acts(TableMoved, "game")):
            for number, account in session.run(last, [game]):
                row = (game, number + 1, archive.new_id(), account, archive.timestamp())
                session.run("INSERT INTO table_devices VALUES (?, ?, ?, ?, ?)", row)
