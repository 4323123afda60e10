"""What a cue takes over from those whose words it has, so that no edit opens them or passes them off as a person's.

- After a change to a machine's cue, or a split or join with one: it is still a machine's, until somebody marks it as
  checked.
- After naming a new speaker: they join the recording's speakers, so the sound follows their consent too. Only an
  archivist takes a speaker off.
- After giving a cue to another speaker: its earlier wordings follow both, also those from before a split or a join.
- After joining different speakers' cues: it names nobody, and follows all the recording's speakers until somebody
  chooses one.
- After moving or splitting words out of a closed stretch: a member is refused. For an archivist they stay with the
  archivists, until one corrects that cue in Curate.
- After splitting or joining a cue in doubt: the doubt goes with the words. A member cannot end one by naming a
  speaker.
- After an erasure: nothing new is written in an erased stretch, and a save from a page that has not heard of the
  erasure is refused.
- After any correction: the old wording never goes further than it did. With `hide_earlier` it stays with the
  archivists, as does what earlier drafts and transcripts had at that time.
- After a correction in Curate that hides, or that opens a cue again: the cue loses its translation, which may still
  say what was taken out.
"""

from collections.abc import Iterator

from archive.people.commands import any_erased
from archive.recordings.editing.sources import Wanted
from domain.media.cues import CueState, SpeakersDoubted
from domain.media.recordings import Recording
from domain.media.saves import CueClash
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.values import Id

_ERASED = _("Something was erased at these times, so nothing more can be written there.")
_SPEAKER_ERASED = _("Somebody who told this was erased, so no more of their words can be written down.")
_CLOSED = _("This cue lies in a closed stretch. Only an archivist can move its words out of it.")
_DOUBTED = _("It is not certain who speaks here. An archivist must settle that first.")


def mixes_speakers(gate: Gate, recording: Recording, wanted: Wanted) -> bool:
    """Whether it joins the words of several people, or of one and of anybody, and nobody has said whose they are."""
    if len(wanted.sources) < 2 or wanted.edit.speaker_chosen or len({cue.speaker for cue in wanted.sources}) < 2:
        return False
    voices = (each for cue in wanted.sources for each in ([cue.speaker] if cue.speaker else recording.speakers))
    # Undoing a join gives a cue back to whoever had it.
    is_restored = wanted.edit.key is not None and not wanted.own and wanted.sources[0].speaker == wanted.shape.speaker
    return not is_restored and len({person.id if (person := gate.person(each)) else each for each in voices}) > 1


def state_of(recording: Recording, wanted: Wanted, *, is_changed: bool) -> CueState:
    own, mark = wanted.own, wanted.edit.checked
    if mark:
        return "checked"
    if own and not is_changed and not (own.checked and mark is False):
        return own.state
    if not all(cue.checked for cue in wanted.sources):
        return "amended"
    earlier = recording.earlier([cue.key for cue in wanted.sources]) if mark is False else []
    if own and not is_changed and own.but(state="drafted") in earlier:
        return "drafted"
    return "checked" if all(cue.checked for cue in earlier) else "amended"


def doubt_after(recording: Recording, wanted: list[Wanted]) -> SpeakersDoubted | None:
    if (doubt := recording.doubt) is None or doubt.cues is None:
        return doubt
    keys = set(doubt.cues)
    heirs = [each.shape.key for each in wanted if any(cue.key in keys for cue in each.sources)]
    return doubt.but(cues=tuple(dict.fromkeys([*doubt.cues, *heirs])))


def leaves_a_closed_stretch(recording: Recording, wanted: Wanted) -> bool:
    left = [stretch for stretch, _level in recording.closed_stretches() if not wanted.shape.overlaps(stretch)]
    return any(cue.overlaps(stretch) for cue in wanted.sources for stretch in left)


def is_held_back(recording: Recording, wanted: Wanted) -> bool:
    return leaves_a_closed_stretch(recording, wanted) or any(cue.text in recording.held_back for cue in wanted.sources)


def refusals(gate: Gate, recording: Recording, wanted: Wanted) -> Iterator[CueClash]:
    shape, parts = wanted.shape, recording.stretches
    speakers: tuple[Id, ...] = (shape.speaker,) if shape.speaker else recording.speakers
    entered = (each for each in (*parts.erased, *parts.to_cut, *parts.cut) if shape.overlaps(each))
    if any_erased(gate, speakers):
        yield wanted.clash("withheld", _SPEAKER_ERASED)
    elif not all(any(cue.overlaps(each) for cue in wanted.sources) for each in entered):
        yield wanted.clash("withheld", _ERASED)
    elif not gate.viewer.may("archivist"):
        doubt = doubt_after(recording, [wanted])
        if leaves_a_closed_stretch(recording, wanted):
            yield wanted.clash("closed", _CLOSED)
        elif doubt and any(map(doubt.covers, wanted.sources)) and not doubt.covers(shape):
            yield wanted.clash("closed", _DOUBTED)


def opened_clips(before: Recording, after: Recording) -> Iterator[CueClash]:
    """A clip is in doubt for as long as a doubted cue lies in it."""
    for clip in before.stretches.clips:
        if before.doubt and before.doubts(clip) and not after.doubts(clip):
            there = (cue for cue in before.cues if before.doubt.covers(cue) and cue.overlaps(clip.stretch_ms))
            yield from (CueClash(cue.key, None, "closed", _DOUBTED) for cue in there)
