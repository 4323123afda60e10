"""Saying who is heard or seen in a recording."""

from collections.abc import Sequence

from archive.archive import Archive
from archive.people.commands import any_erased
from archive.people.name_resolver import Cast
from archive.recordings.doubts import KEPT_WITHIN, record_doubt
from archive.recordings.places import entry_place, tellers_in
from archive.register import file_speakers
from archive.state.items import StoredRecording, find_entry
from archive.storage.log import Commit
from domain import streams
from domain.errors import Conflict
from domain.media.cues import SpeakersDoubted, TranscriptSet
from domain.media.recordings import Recording, SpeakersSet
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Id

_TELLER_LEFT_OUT = _(
    "A telling is heard in this recording, but one who told it is not among these speakers, "
    "so their consent does not cover it."
)
_VOICES_STAY = _("Those whom its transcript names stay among its speakers.")


def give_speakers(
    archive: Archive, commit: Commit, gate: Gate, stored: StoredRecording, cast: Cast, given: Sequence[Id] | None
) -> tuple[Recording, list[Wording], list[Wording]]:
    """With None, it follows its entry's keepers again. Gives it as it is afterwards, the doubts, and other warnings."""
    recording = stored.recording
    gate.fetch(cue.text for cue in recording.cues)
    named = dict.fromkeys(cue.speaker for cue in recording.cues if cue.speaker and gate.unjudged(cue.text))
    voices = [each for each in named if (person := gate.person(each)) and person.id not in (given or ())]
    # Finding them reads the whole log, and each became a speaker when their telling was pointed here.
    may_lack_tellers = given is None or file_speakers.left_out(gate, _speakers_so_far(archive, recording), given)
    pointing = tellers_in(archive, recording.id) if may_lack_tellers else []
    tellers = [each for each in pointing if not any_erased(gate, [each])]
    if given is not None:
        after = file_speakers.set_speakers(commit, stored, [*given, *voices], None)
    elif recording.entry:
        place = entry_place(archive, find_entry(archive.log, recording.entry))
        commit.expect(place.head, *place.relied_on)
        voices += tellers
        inherited = tuple(each for each in place.speakers if each not in voices)
        after = file_speakers.set_speakers(commit, stored, [*place.speakers, *voices], inherited)
    else:
        raise Conflict(_("This recording belongs to no entry, so it has no keepers to follow."))
    opened = [(after.but(said_to_hold_nobody=False), after.level)] if recording.speakers else []
    if cast.doubts:
        record_doubt(commit, gate, stored.head, after, doubt := SpeakersDoubted(cues=None))
        after = after.but(doubt=doubt)
    doubts = [*cast.doubts, KEPT_WITHIN] if cast.doubts else file_speakers.uncovered(opened)
    if file_speakers.left_out(gate, tellers, after.speakers):
        doubts.append(_TELLER_LEFT_OUT)
    return after, doubts, [_VOICES_STAY] * bool(voices and given is not None)


def _speakers_so_far(archive: Archive, recording: Recording) -> set[Id]:
    stream = streams.recording(recording.id)
    history = archive.log.streams([stream], first_and=[SpeakersSet, TranscriptSet])[stream]
    return {person for each in history for person in getattr(each.event, "speakers", ())}
