"""Moving a recording to another entry, or out of one. A move by itself opens nothing."""

from archive.archive import Archive
from archive.closed_values import record
from archive.recordings.places import Target, find_place
from archive.register import file_speakers
from archive.state.items import StoredRecording
from archive.storage.log import Commit
from domain import streams
from domain.errors import Conflict
from domain.media.descriptions import RecordingDetached, RecordingMoved
from domain.media.recordings import Recording, RecordingAttached
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, LevelSet, strictest
from domain.text.messages import _
from domain.text.wording import Wording

_KEEPERS_STAY = _(
    "The keepers of the entry that it leaves stay among its speakers. If they are not in it, correct its speakers."
)
_STAYS_CLOSED = _("Only archivists could see it where it was, and that stays so until its level is changed.")
_TAKES_LEVEL = _("The entry is less open than it was, so it takes the entry's level.")
_CLOSED_THERE = _("That entry is withdrawn or closed, so only archivists will see what is moved to it.")


def move(
    archive: Archive,
    commit: Commit,
    gate: Gate,
    stored: StoredRecording,
    entry: str | None,
    *,
    level: Level | None,
    keeps_speakers: bool,
) -> tuple[Recording, list[Wording]]:
    """A `level`, and speakers that are about to be named, take the place of those that it would bring along."""
    (recording, head), warnings = stored, list[Wording]()
    place = find_place(archive, gate, Target(entry=entry)) if entry else None
    if (place.entry if place else None) == recording.entry:
        return recording, []
    if recording.added.game:
        raise Conflict(_("This recording belongs to an evening, so it cannot be moved to an entry."))
    reach = gate.holdings.levels([head.stream])[head.stream]
    if recording.entry:
        commit.add(archive.log.head(streams.entry(recording.entry)), [RecordingDetached(recording=recording.id)])
    commit.add(head, [moved := RecordingMoved(entry=place.entry if place else None)])
    after = recording.after(moved)
    if level is None and (least := strictest(reach, place.level if place else reach)) != recording.level:
        commit.add(head, [LevelSet(level=least)])
        after = after.but(level=least)
        warnings.append(_STAYS_CLOSED if reach != recording.level else _TAKES_LEVEL)
    inherited = recording.inherited or ()
    staying = file_speakers.left_out(gate, inherited, place.speakers if place else ())
    warnings += [_KEEPERS_STAY] * bool(keeps_speakers and staying)
    if place is None:
        return after, warnings
    commit.add(place.head, [RecordingAttached(recording=recording.id)])
    commit.expect(*place.relied_on)
    if keeps_speakers and (recording.inherited is not None or recording.is_uncovered):
        own = [each for each in recording.speakers if each in staying or each not in inherited]
        keepers = tuple(each for each in place.speakers if each not in own)
        after = file_speakers.set_speakers(commit, StoredRecording(after, head), [*keepers, *own], keepers)
    after = record(commit, gate, head, after, [each for each in place.closures if each not in recording.closures])
    there = gate.holdings.levels([place.head.stream])[place.head.stream]
    return after, warnings + [_CLOSED_THERE] * bool(place.closures or there != place.level)
