"""One correction of a recording: its description, its speakers, its entry and its level, all or none."""

from archive.archive import Archive, GuardedDeposit, retried
from archive.people.name_resolver import Cast
from archive.recordings.descriptions import described, guard_maker
from archive.recordings.moves import move
from archive.recordings.outcome import Added
from archive.recordings.speakers import give_speakers
from archive.register import file_speakers
from archive.register.replaced_wordings import close_earlier
from archive.state.items import StoredRecording, find_recording, no_recording
from archive.storage.log import Commit
from domain.errors import Conflict, Stale
from domain.media.description_fields import LABELS, RecordingChanges
from domain.media.descriptions import RecordingDescribed
from domain.media.recordings import Recording, recording_from
from domain.media.value_levels import about_level
from domain.privacy.gate import Gate
from domain.privacy.levels import DEFAULT_LEVEL, RANK, LevelSet, Viewer
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Id

_BESIDE_ITS_DESCRIPTION = {"speakers": _("Who is heard or seen"), "entry": _("Its entry"), "level": _("Who may see it")}


def may_describe(archive: Archive, viewer: Viewer, stored: StoredRecording) -> bool:
    """A member may describe what they added, until an archivist has given it another level."""
    if viewer.may("archivist") or not viewer.may("member"):
        return viewer.may("archivist")
    added = archive.log.streams([stored.head.stream], first_and=LevelSet)[stored.head.stream][0]
    return added.stamp.recorded_by == viewer.recorder and stored.recording.level == DEFAULT_LEVEL


@retried
def change(archive: Archive, viewer: Viewer, typed: str, changes: RecordingChanges) -> Added:
    deposit, stored = archive.deposit(viewer), find_recording(archive.log, typed)
    (before, head), gate = stored, deposit.gate
    commit, cast = archive.commit(viewer, deposit), Cast(archive, deposit)
    given = cast.all(changes.speakers)
    _check_allowed(archive, gate, stored, changes, given)
    _check_unchanged(archive, stored, changes)
    after, doubts, warnings = before, list[Wording](), list[Wording]()
    names_speakers = changes.keepers or changes.has("speakers")
    if changes.has("entry"):
        after, warnings = move(
            archive, commit, gate, stored, changes.entry, level=changes.level, keeps_speakers=not names_speakers
        )
    if changes.level not in (None, after.level):
        commit.add(head, [level_set := LevelSet(level=changes.level)])
        after = after.after(level_set)
    if names_speakers:
        chosen = None if changes.keepers else given
        after, doubts, remarks = give_speakers(archive, commit, gate, StoredRecording(after, head), cast, chosen)
        warnings += remarks
    if RANK[after.level] < RANK[before.level] and after.is_uncovered and not after.doubt:
        doubts += file_speakers.uncovered([(after, after.level)])
    after, about = _describe(commit, deposit, cast, StoredRecording(after, head), changes)
    if commit.events or changes.hide_earlier:
        close_earlier(commit, gate, head, after.replaced, "archivists" if changes.hide_earlier else about_level(after))
    warnings = [*viewer.heed([*doubts, *about]), *warnings]
    cast.add_to(commit)
    if commit.events:
        archive.log.store(commit)
    return Added(before.id, len(before.cues), cast.newcomers, warnings, given, after.description.maker)


def _describe(
    commit: Commit, deposit: GuardedDeposit, cast: Cast, stored: StoredRecording, changes: RecordingChanges
) -> tuple[Recording, list[Wording]]:
    recording = stored.recording
    description, doubts = described(deposit, cast, recording, changes)
    if description == recording.description:
        return recording, doubts
    commit.add(stored.head, [event := RecordingDescribed(description=description)])
    guard_maker(commit, deposit, description)
    return recording.after(event), doubts


def _check_allowed(
    archive: Archive, gate: Gate, stored: StoredRecording, changes: RecordingChanges, speakers: tuple[Id, ...]
) -> None:
    """A member can do later just what they could have done when adding it, and take nobody's consent off it."""
    viewer, recording = gate.viewer, stored.recording
    if gate.read(recording.file) is None:
        if not viewer.may("archivist"):
            raise no_recording(recording.id)
        if changes.model_fields_set & {*LABELS, "entry"}:
            raise Conflict(_("That recording's file is erased. Only what is left of its cues can still be corrected."))
    own = [each for each in recording.speakers if each not in (recording.inherited or ())]
    drops_somebody = changes.has("speakers") and (not speakers or file_speakers.left_out(gate, own, speakers))
    if (
        not may_describe(archive, viewer, stored)
        or changes.keepers
        or drops_somebody
        or changes.level not in (None, recording.level)
        or (changes.has("entry") and recording.entry not in (None, changes.entry))
    ):
        viewer.require("archivist")


def _check_unchanged(archive: Archive, stored: StoredRecording, changes: RecordingChanges) -> None:
    """Corrections of different fields do not get in each other's way."""
    if changes.seen is None or changes.seen >= stored.head.position:
        return
    history = archive.log.stream(stored.head.stream)[: max(1, changes.seen)]
    then, now = recording_from(stored.recording.id, (each.event for each in history)), stored.recording
    changed = [
        *(
            label.words
            for name, label in LABELS.items()
            if changes.has(name) and getattr(then.description, name) != getattr(now.description, name)
        ),
        *(
            label
            for name, label in _BESIDE_ITS_DESCRIPTION.items()
            if (changes.has(name) or (name == "speakers" and changes.keepers))
            and getattr(then, name) != getattr(now, name)
        ),
    ]
    if changed:
        raise Stale(_("Somebody else has just changed this: {fields}. Nothing was stored.", fields=changed))
