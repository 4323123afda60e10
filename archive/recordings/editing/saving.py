"""The command that stores what an editor has changed, all of it or none."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from archive.archive import Archive, retried
from archive.closed_values import hide, record
from archive.people.name_resolver import Cast
from archive.recordings.cues import CueWriter, answer_to_names
from archive.recordings.editing import inheritance
from archive.recordings.editing.order import arranged
from archive.recordings.editing.sources import Comparison, Wanted, malformed
from archive.recordings.editing.versions import lost_words_since, read_version
from archive.recordings.transcribers import check_may_edit
from archive.register import file_speakers
from archive.state.items import StoredRecording, find_recording
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import limits
from domain.errors import Malformed, NotFound, Stale, TooLarge
from domain.events import Event
from domain.input_types import known_id
from domain.media.cues import Cue, TranscriptEdited, WordingsShared, values_of
from domain.media.recordings import Recording
from domain.media.saves import CueClash, CuesClash, Save
from domain.media.transcribers import TranscriberAssigned
from domain.media.transcript_changes import revisions
from domain.media.transcripts import SpokenCue
from domain.play.clerk import Deposit
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _, ngettext
from domain.text.wording import Wording
from domain.values import Id, Words

_MIXED = _("A cue that joins different speakers' words names nobody, and follows the consent of all who are heard.")
_NO_CONSENT = _("A new speaker has given no consent yet, so the sound stays within the association until they do.")


class Saved(NamedTuple):
    keys: dict[str, int]
    """Of the new cues, by their refs."""
    revisions: dict[int, int]
    """Of every cue that the save names, as it left them."""
    warnings: Sequence[Wording] = ()


@retried
def save_edits(archive: Archive, viewer: Viewer, typed: str, save: Save) -> Saved:
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    gate, seen = deposit.gate, read_version(save.version)
    check_may_edit(gate, recording, typed)
    for version, change in enumerate(recording.changes, 1):
        if change.save == save.id:
            return _again(gate, recording, save, version)
    if lost_words_since(archive.log, recording, seen):
        raise Stale(_("Some of this transcript was erased after you opened it. Nothing was stored: look at it again."))
    commit, cast = archive.commit(viewer, deposit), Cast(archive, deposit)
    answer_to_names(cast, gate, recording.speakers)
    speakers = [_person(cast, gate, each.speaker, "cues", place, "speaker") for place, each in enumerate(save.cues)]
    joining = [_person(cast, gate, each, "speakers", place) for place, each in enumerate(save.speakers)]
    compared = Comparison(gate, recording, save, speakers, seen.transcript)
    _refuse(list(compared.clashes()))
    warnings = _unname_mixed(gate, recording, compared)
    voices = [*joining, *(each.shape.speaker for each in compared.wanted if not compared.is_as_stored(each))]
    if new := file_speakers.left_out(gate, dict.fromkeys(filter(None, voices)), recording.speakers):
        recording = file_speakers.add_speakers(commit, StoredRecording(recording, head), new)
        cast.add_to(commit)
        warnings += [_NO_CONSENT] * bool(cast.newcomers and recording.level in ("public", "researchers"))
    events, closed = _events(deposit, recording, compared, save, seen.transcript)
    if events and viewer.account and not viewer.may("archivist") and viewer.account not in recording.transcribers:
        commit.add(head, [TranscriberAssigned(account=viewer.account)])
    after = record(commit, gate, head, recording, events) if events else recording
    _refuse(list(inheritance.opened_clips(recording, after)))
    _hand_over(commit, gate, head, after, compared.wanted)
    keys = [each.shape.key for each in compared.wanted] + [each.key for each in save.removed]
    if save.hide_earlier:
        hide(commit, gate, head, after.behind(set(keys)), but_for=after.cues)
    if commit.events:
        archive.log.store(commit)
    left = compared.revisions | revisions(after.changes, recording.transcript_version)
    refs = {each.edit.ref: each.shape.key for each in compared.wanted if each.edit.ref}
    return Saved(refs, {key: left[key] for key in keys}, (*warnings, *closed))


def _refuse(clashes: Sequence[CueClash]) -> None:
    if clashes:
        raise CuesClash(clashes)


def _person(cast: Cast, gate: Gate, typed: str | None, *path: str | int) -> Id | None:
    """An erased person is for the caller to refuse, with the cue that names them."""
    if typed is None:
        return None
    if path[0] == "cues" and (identifier := known_id(typed)) and (person := gate.person(identifier)):
        return person.id
    try:
        found = cast.all([typed])
    except NotFound as unknown:
        raise malformed(unknown.wording, *path) from None
    if not found:
        raise malformed(cast.doubts[0], *path)
    return found[0]


def _unname_mixed(gate: Gate, recording: Recording, compared: Comparison) -> list[Wording]:
    warnings: list[Wording] = []
    for place, each in enumerate(compared.wanted):
        if each.shape.speaker and not compared.is_as_stored(each) and inheritance.mixes_speakers(gate, recording, each):
            compared.wanted[place] = each._replace(shape=each.shape.but(speaker=None))
            warnings = [_MIXED]
    return warnings


def _events(
    deposit: Deposit, recording: Recording, compared: Comparison, save: Save, seen: int
) -> tuple[list[Event], list[Wording]]:
    order, moved = arranged(compared, seen)
    if len(order) > max(limits.CUES, len(recording.cues)):
        raise TooLarge(_("A transcript has at most {most:,} cues.", most=limits.CUES))
    changed = {each.shape.key: each for each in compared.wanted if not compared.is_as_stored(each)}
    _refuse([clash for each in changed.values() for clash in inheritance.refusals(deposit.gate, recording, each)])
    doubt = inheritance.doubt_after(recording, list(changed.values()))
    writer, times, put = CueWriter(deposit, recording.but(doubt=doubt)), compared.word_times(), dict[int, Cue]()
    for each in compared.wanted:
        shape, key = each.shape, each.shape.key
        state = inheritance.state_of(recording, each, is_changed=key in changed)
        if key in changed:
            spoken = SpokenCue(shape.start_ms, shape.end_ms, each.text, timed=shape.timed, state=state)
            spoken = spoken._replace(words=times[key], translation=each.translation)
            held = inheritance.is_held_back(recording, each)
            put[key] = writer.write(key, spoken, shape.speaker, each.own, held=held)
        elif each.own and (key in moved or state != each.own.state):
            put[key] = each.own.but(state=state)
    if not (put or compared.removed):
        return [], []
    places = {place: put[key] for place, key in enumerate(order) if key in put}
    edit = TranscriptEdited(
        put=tuple(places.values()),
        places=tuple(places),
        removed=tuple(cue.key for cue in compared.removed),
        origins=tuple((key, cue.key) for key, each in changed.items() for cue in each.sources if cue.key != key),
        save=save.id,
    )
    closed = ngettext(
        "{n} cue is for archivists alone: it lies, or lay, where something was erased or closed.",
        "{n} cues are for archivists alone: they lie, or lay, where something was erased or closed.",
        writer.closed,
    )
    events: list[Event] = [edit, *writer.held_back()]
    return events + ([doubt] if doubt and doubt != recording.doubt else []), [closed] * bool(writer.closed)


def _hand_over(commit: Commit, gate: Gate, head: Head, after: Recording, wanted: Sequence[Wanted]) -> None:
    """The earlier wordings of a cue that has a new speaker are theirs too. One that named nobody already is."""
    given = defaultdict[Id, list[int]](list)
    for each in wanted:
        if each.shape.speaker and any(cue.speaker != each.shape.speaker for cue in each.sources):
            given[each.shape.speaker].append(each.shape.key)
    current = set(values_of(after.cues)) if given else set()
    for speaker, keys in given.items():
        gate.fetch(earlier := set(values_of([cue for cue in after.earlier(keys) if cue.speaker])) - current)
        sharing = defaultdict[tuple[Id, ...], list[Words]](list)
        for kept in filter(None, map(gate.unjudged, earlier)):
            if speaker not in kept.speakers:
                gate.hold(kept := kept._replace(speakers=(*kept.speakers, speaker)))
                sharing[kept.speakers].append(kept.words)
        for speakers, words in sharing.items():
            commit.add(head, [WordingsShared(words=tuple(sorted(words)), speaker=speaker)])
            commit.give(words, speakers)


def _again(gate: Gate, recording: Recording, save: Save, version: int) -> Saved:
    """The answer that was lost. Another save under the same id must not be taken for stored."""
    change, left = recording.changes[version - 1], revisions(recording.changes[:version])
    known, put = revisions(recording.changes[: version - 1]), {cue.key: cue for cue in change.put}
    refs, new = [each.ref for each in save.cues if each.ref], sorted(put.keys() - known.keys())
    keys = dict(zip(refs, new, strict=False))
    named = [keys.get(each.ref or "", each.key) for each in save.cues]
    then = {cue.key: cue for each in recording.changes[:version] for cue in each.put}
    gate.fetch(then[key].text for key in named if key in then)
    is_same = len(refs) == len(new) and all(
        key in then and ((kept := gate.read(then[key].text)) is None or kept.value == each.text)
        for key, each in zip(named, save.cues, strict=True)
    )
    every = [key for key in named if key is not None] + [each.key for each in save.removed]
    if not is_same or not {cue.key for cue in change.put + change.lost} <= set(every) <= left.keys():
        raise Malformed(_("This `id` was already used for a different save. Send a new one."))
    return Saved(keys, {key: left[key] for key in every})
