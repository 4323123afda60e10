"""Whose consent a recording or a photograph follows."""

from collections.abc import Iterable, Sequence

from archive.state.items import StoredRecording, duplicates_of, find_recording
from archive.storage.log import Commit, Log
from domain.media.recordings import Recording, SpeakersSet
from domain.privacy.gate import Gate
from domain.privacy.levels import Level
from domain.register.entries import Entry
from domain.text.messages import ngettext
from domain.text.wording import Wording
from domain.values import Id


def set_speakers(
    commit: Commit, stored: StoredRecording, speakers: Iterable[Id], inherited: tuple[Id, ...] | None
) -> Recording:
    """Of the file, and of the cues that name nobody."""
    recording = stored.recording
    words = (recording.file, *recording.unattributed, *recording.about)
    event = SpeakersSet(speakers=tuple(dict.fromkeys(speakers)), inherited=inherited, words=words)
    after = recording.after(event)
    if set(after.speakers) == set(recording.speakers) and after.but(speakers=recording.speakers) == recording:
        return recording
    commit.add(stored.head, [event])
    commit.give(words, event.speakers)
    return after


def add_speakers(commit: Commit, stored: StoredRecording, speakers: Sequence[Id]) -> Recording:
    """They are its own from now on, whoever keeps its entry."""
    recording = stored.recording
    inherited = recording.inherited and tuple(each for each in recording.inherited if each not in speakers)
    return set_speakers(commit, stored, [*recording.speakers, *speakers], inherited)


def follow(commit: Commit, stored: StoredRecording, keepers: Sequence[Id]) -> Recording:
    own = [each for each in stored.recording.speakers if each not in (stored.recording.inherited or ())]
    return set_speakers(commit, stored, [*keepers, *own], tuple(each for each in keepers if each not in own))


def with_tellers(gate: Gate, entry: Entry, keepers: tuple[Id, ...]) -> tuple[Id, ...]:
    """An entry that was made of a telling stays under the consent of those who told it."""
    return (*keepers, *left_out(gate, entry.tellers, keepers))


def left_out(gate: Gate, people: Iterable[Id], among: Iterable[Id]) -> list[Id]:
    """Those who are not among the others, under any of their ids."""
    have = {each for other in among if (person := gate.person(other)) for each in person.ids}
    return [each for each in people if each not in have]


def following(log: Log, entry: Entry) -> list[StoredRecording]:
    """The files with no speakers of their own that go by this entry's keepers."""
    files = []
    for one in (entry, *(each for each in duplicates_of(log, entry) if not each.keepers)):
        files += [find_recording(log, each.recording) for each in one.attached]
    return [each for each in files if each.recording.inherited is not None]


def uncovered(recordings: Iterable[tuple[Recording, Level]]) -> list[Wording]:
    """A warning, if any of these would leave the association at its level with nobody's consent behind it."""
    n = sum(each.is_uncovered and level in ("public", "researchers") for each, level in recordings)
    said = ngettext(
        "Nobody is named as heard or seen in {n} recording or photograph, so no consent covers it, "
        "and it leaves the association.",
        "Nobody is named as heard or seen in {n} recordings or photographs, so no consent covers them, "
        "and they leave the association.",
        n,
    )
    return [said] if n else []
