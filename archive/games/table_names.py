"""A name that somebody gives at a table may give away the pseudonym that was chosen for them."""

from collections import defaultdict
from collections.abc import Collection

from archive.archive import Archive
from archive.storage.log import Commit
from domain import streams
from domain.play.clerk import Deposit
from domain.privacy.people import person_from
from domain.privacy.pseudonyms import gives_away
from domain.values import Id


def drop_telling_pseudonyms(archive: Archive, commit: Commit, deposit: Deposit, newcomers: Collection[Id]) -> None:
    """In silence, since whoever sets up a game may not know whose pseudonym is which."""
    given = defaultdict[Id, list[str]](list)
    for kept in (each for each in deposit.values if each.kind == "name"):
        for speaker in (each for each in kept.speakers if each not in newcomers):
            given[speaker].append(kept.value)
    for stream, history in archive.log.streams(list(map(streams.person, given))).items():
        person, head = person_from(streams.id_of(stream), (each.event for each in history)), history[-1].head
        chosen = deposit.gate.unjudged(person.pseudonym) if person.pseudonym else None
        if chosen and gives_away(chosen.value, given[person.id]):
            commit.close(head, [chosen.words], "archivists")
        else:
            commit.expect(head)
