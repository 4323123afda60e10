"""The set-up link's other use: it may restore a backup, and then lets its holder in as an admin."""

from archive.accounts.credentials import Credential, Credentials
from archive.archive import Archive
from archive.storage.first_run_folder import FirstRunFolder
from domain.errors import NotFound
from domain.privacy.levels import OPERATOR
from domain.text.messages import _


def is_new(archive: Archive) -> bool:
    return not archive.log.end() and not archive.database.query("SELECT 1 FROM accounts LIMIT 1")


def first_link(archive: Archive, secret: str) -> Credential:
    """A set-up link of an archive with no account and no event, or the link with which it was restored."""
    # In this order, a restore that commits between the two is no reason to refuse its own link.
    new, found = is_new(archive), Credentials(archive).find(secret, "setup", "recovery")
    if found is None or (found.purpose == "setup" and not new):
        raise NotFound(_("This link has been used, revoked or has expired. Ask for a new one."))
    return found


def keep_link(restored: Archive, secret: str) -> None:
    """In the restore's transaction, which has put the backup's credentials in the place of this link."""
    with restored.database.writing() as session:
        Credentials(restored).issue(session, "recovery", OPERATOR.recorder, role="admin", secret=secret)


def awaits_its_admin(archive: Archive) -> bool:
    """Whether it was restored in the browser, and no admin has come in since."""
    return bool(Credentials(archive).where("purpose = 'recovery'"))


def clear_first_run(archive: Archive) -> None:
    if (folder := FirstRunFolder(archive.media)).path.is_dir() and not is_new(archive):
        folder.clear(keep_state=awaits_its_admin(archive))
