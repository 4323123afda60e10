"""Does again, in a restored archive, the closing acts that were later than its backup. It never opens anything.

So what was closed and then opened again stays closed. What the backup lacks is passed over, and what it holds under
other references is closed as a whole. The order of the acts is of no matter, since clocks and lists may disagree on it.
"""

from collections.abc import Collection, Sequence

from archive.archive import Archive
from archive.closings import access, collections, people, places, recordings, register, requests, retellings, wordings
from archive.closings.restored import Restored
from archive.storage.noted_acts import note
from domain.privacy.closing_acts import Act
from domain.values import Id

_STEPS = (
    register.retract,
    register.lower_levels,
    register.withdraw,
    register.merge_duplicates,
    register.close_stories,
    collections.close_again,
    retellings.unlink_again,
    people.add_speakers,
    people.narrow_consents,
    places.close_again,
    recordings.follow_moves,
    recordings.close_parts,
    wordings.hide_replaced,
    wordings.close_what_outlived,
    # Last, for what all of the others have left open.
    wordings.hide_words,
    requests.ask_again,
    requests.decline_reopenings,
    access.end_credentials,
    access.move_tables,
)


def close_again(archive: Archive, acts: Sequence[Act], erased: Collection[Id]) -> list[str]:
    """The archive keeps the acts, for its own lists. Gives the usernames that have lost their password."""
    restored = Restored(archive, acts, erased)
    for step in _STEPS:
        step(restored)
    locked_out = access.limit_accounts(restored)
    with archive.database.writing() as session:
        note(session, acts)
    return locked_out
