"""Asking for a draft, giving it up, and letting unchecked cues leave the association."""

from archive.archive import Archive, retried
from archive.closed_values import record
from archive.recordings.drafts.hints import cues_with_closed_hints
from archive.recordings.drafts.state import StoredDrafting, find_drafting, unasked_language
from archive.recordings.transcripts import check_heard
from archive.state.items import find_recording
from archive.state.stretches import check_stretch
from domain.errors import Conflict
from domain.media.cues import DraftsReleased
from domain.media.drafts import DraftAsked, DraftCancelled, is_machines, lacks_times
from domain.media.recordings import Recording
from domain.media.stretches import Stretch, open_ended, without
from domain.privacy.levels import OPERATOR, Viewer
from domain.text.messages import _, ngettext
from domain.values import Id

_TIMES_SHOWN = 5


def may_ask(viewer: Viewer, recording: Recording, stretch: Stretch | None = None) -> bool:
    """A member may, as with a first transcript, where no person has written and nothing is released."""
    if lacks_times(recording.cues):
        return viewer.may("archivist" if recording.closed_stretches() else "member")
    there = (cue for cue in recording.cues if stretch is None or cue.overlaps(stretch))
    is_first = not recording.drafts_released and all(map(is_machines, there))
    return viewer.may("member" if is_first else "archivist")


def may_cancel(viewer: Viewer, stored: StoredDrafting) -> bool:
    return viewer.may("member" if stored.asked_by == viewer.recorder else "archivist")


@retried
def ask(archive: Archive, viewer: Viewer, typed: str, model: str, language: str, stretch: Stretch | None = None) -> Id:
    """Of the whole or a stretch; a text with no times is timed instead. Asking twice changes nothing."""
    viewer.require("member")
    recording, head = find_recording(archive.log, typed)
    check_heard(archive.gate(viewer), recording, typed)
    if stretch:
        check_stretch(recording, stretch)
    if not may_ask(viewer, recording, stretch):
        viewer.require("archivist")
    drafting, asked = find_drafting(archive, recording).drafting, _asked(recording, model, language, stretch)
    if not drafting.goes_on_with(asked) or without([asked.stretch_ms], drafting.wanted):
        archive.append(viewer, head, asked)
    return recording.id


@retried
def ask_unasked(archive: Archive, identifier: Id, model: str) -> None:
    """If it is one of those that get a draft by themselves."""
    recording, head = find_recording(archive.log, identifier)
    if language := unasked_language(archive, recording, find_drafting(archive, recording)):
        archive.append(OPERATOR, head, _asked(recording, model, language, None))


def _asked(recording: Recording, model: str, language: str, stretch: Stretch | None) -> DraftAsked:
    asked: dict[str, object] = {"model": model, "language": language}
    if lacks_times(recording.cues):
        stretch, asked = None, asked | {"purpose": "times", "may_open": bool(recording.closed_stretches())}
    times = open_ended([stretch or recording.whole], recording.whole[1])[0]
    return DraftAsked.model_validate(asked | {"stretch_ms": times})


@retried
def cancel(archive: Archive, viewer: Viewer, typed: str) -> None:
    """The cues that are stored so far stay. With no draft under way, it does nothing."""
    viewer.require("member")
    recording, head = find_recording(archive.log, typed)
    check_heard(archive.gate(viewer), recording, typed)
    stored = find_drafting(archive, recording)
    if stored.drafting.left or unasked_language(archive, recording, stored):
        if not may_cancel(viewer, stored):
            viewer.require("archivist")
        archive.append(viewer, head, DraftCancelled())


@retried
def release(archive: Archive, viewer: Viewer, typed: str, *, released: bool) -> Id:
    """Its unchecked cues then go as far as its level and its speakers' consent allow, marked as a machine's."""
    viewer.require("archivist")
    deposit, (recording, head) = archive.deposit(viewer), find_recording(archive.log, typed)
    if released == recording.drafts_released:
        return recording.id
    if released:
        _check_releasable(archive, recording)
    commit = archive.commit(viewer, deposit)
    record(commit, deposit.gate, head, recording, [DraftsReleased(released=released)])
    archive.log.store(commit)
    return recording.id


def _check_releasable(archive: Archive, recording: Recording) -> None:
    if find_drafting(archive, recording).drafting.left:
        raise Conflict(_("Its draft is still being made. Wait for it, or cancel it."))
    if all(cue.checked for cue in recording.cues):
        raise Conflict(_("This recording has no unchecked cues to release."))
    if recording.doubt:
        raise Conflict(_("It is not certain who speaks here. An archivist must settle that first."))
    if cues := cues_with_closed_hints(archive, recording):
        times = ", ".join(f"{cue.start_ms // 60_000}:{cue.start_ms // 1000 % 60:02}" for cue in cues[:_TIMES_SHOWN])
        raise Conflict(
            ngettext(
                "One cue holds a name or a title that is not public, and which the machine may have taken from its "
                "hints and not from the voice. Check it first: it is at {times}.",
                "{n} cues hold a name or a title that is not public, and which the machine may have taken from its "
                "hints and not from the voice. Check them first, beginning with those at {times}.",
                len(cues),
                times=times,
            )
        )
