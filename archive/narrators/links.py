"""The links to narrators' own pages. One lasts until it is revoked, or until its person is erased."""

from archive.accounts.credentials import Credential, Credentials, Issued
from archive.archive import Archive
from archive.people.commands import find_person
from domain.privacy.levels import Viewer

HANDED_BY = "handed by "
"""Stands before the issuer. The link is the narrator's, so it is not among what ends with that account's password,
role or use."""


def issue_link(archive: Archive, viewer: Viewer, typed: str) -> Issued:
    viewer.require("archivist")
    person = find_person(archive, typed).person.id
    with archive.database.writing() as session:
        return Credentials(archive).issue(session, "narrator", HANDED_BY + viewer.recorder, person=person)


def links_of(archive: Archive, viewer: Viewer, typed: str) -> list[Credential]:
    """Also those that they got under an id that has since been merged."""
    viewer.require_to_see("archivist")
    ids = find_person(archive, typed).person.ids
    return [each for each in Credentials(archive).where("purpose = 'narrator'") if each.person in ids]


def revoke_links(archive: Archive, viewer: Viewer, typed: str) -> int:
    viewer.require("archivist")
    links = links_of(archive, viewer, typed)
    for link in links:
        Credentials(archive).revoke(link.id)
    return len(links)


def link_holder(archive: Archive, secret: str) -> Viewer | None:
    """Only the narrator's own page and routes ask this. To all the others, the holder is the public."""
    link = Credentials(archive).find(secret, "narrator")
    return Viewer("public", narrator=link.person) if link else None
