"""The commands that write an interview's index. Whoever may edit its transcript may give them.

A chapter tells of what was said, so it is treated as the speakers' own words.

- As a rule, a chapter follows the recording's level, and the consent for words of all its speakers.
- When it reaches into a closed stretch, a chapter is closed with it. A new chapter does not shorten it, and only an
  archivist can move it out.
- When a speaker, or a stretch or passage that it reaches into, is erased, a chapter is erased, with all earlier
  wordings of the index. A passage with no times takes every chapter.
- When a file brings it over an erased stretch, a chapter is for archivists, until one of them saves it again.
- When it is changed or removed, a chapter keeps its earlier wording for archivists. After a restore that wording is
  back, for them alone until one saves it again. *Erase it for good* leaves none.

A search finds the recording by the words of its index, but not by a chapter that is closed with a stretch.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from archive.archive import Archive, GuardedDeposit, retried
from archive.people.commands import refuse_erased
from archive.recordings.chapter_texts import chapter_texts, readable_chapters, record_chapters, stretch_of, written
from archive.recordings.transcribers import check_may_edit
from archive.state.items import StoredRecording, find_recording
from archive.state.stretches import check_stretch
from domain.errors import Forbidden, NotFound, Stale, TooLarge
from domain.media.chapter_fields import MOST_CHAPTERS, ChapterChange, ChapterFields
from domain.media.chapters import Chapter, ChaptersChanged
from domain.media.recordings import Recording
from domain.media.value_levels import is_closed_apart
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import words_in

_KEEPS_ITS_END = _(
    "The chapter before it reaches into a closed stretch, so it keeps its end and stays closed. "
    "If it tells nothing of that stretch, an archivist can shorten it."
)
_IS_CLOSED = _("This chapter reaches into a stretch that is closed or erased, so it is closed too.")


class Written(NamedTuple):
    key: int
    warnings: Sequence[Wording] = ()


@retried
def add_chapter(archive: Archive, viewer: Viewer, typed: str, fields: ChapterFields) -> Written:
    deposit, stored = _opened(archive, viewer, typed)
    recording = stored.recording
    others = readable_chapters(deposit.gate, recording)
    if sum(deposit.gate.unjudged(each.title) is not None for each in recording.index.chapters) >= MOST_CHAPTERS:
        raise TooLarge(_("An index has at most {most:,} chapters.", most=MOST_CHAPTERS))
    chapter = _chapter(deposit, recording, recording.index.next_key, fields, others)
    return _put(archive, deposit, stored, chapter, others if fields.end is None else [])


@retried
def change_chapter(archive: Archive, viewer: Viewer, typed: str, key: int, fields: ChapterChange) -> Written:
    """All its texts are written anew, so that no restore finds them at times that they have left."""
    deposit, stored = _opened(archive, viewer, typed)
    gate, recording = deposit.gate, stored.recording
    was = _find(gate, recording, key)
    if fields.seen not in (None, was.version):
        raise Stale(_("Somebody has changed this chapter meanwhile. Nothing was stored: look at it again."))
    others = [each for each in readable_chapters(gate, recording) if each.key != key]
    chapter = _chapter(deposit, recording, key, fields, others).but(version=was.version + 1)
    if _leaves_a_closed_stretch(recording, was, chapter) and not viewer.may("archivist"):
        raise Forbidden(_("This chapter lies in a closed stretch. Only an archivist can move it out."))
    is_same = chapter.stretch_ms == was.stretch_ms and chapter_texts(chapter, gate) == chapter_texts(was, gate)
    if is_same and recording.held_back.isdisjoint(words_in(was)):
        return Written(key)
    return _put(archive, deposit, stored, chapter, others if fields.end is None else [])


@retried
def remove_chapter(archive: Archive, viewer: Viewer, typed: str, key: int) -> None:
    """Its texts stay for the archivists, as all replaced ones do."""
    deposit, stored = _opened(archive, viewer, typed)
    removal = ChaptersChanged(removed=(_find(deposit.gate, stored.recording, key).key,))
    record_chapters(commit := archive.commit(viewer, deposit), deposit.gate, stored, removal)
    archive.log.store(commit)


def _opened(archive: Archive, viewer: Viewer, typed: str) -> tuple[GuardedDeposit, StoredRecording]:
    viewer.require("member")
    deposit, stored = archive.deposit(viewer), find_recording(archive.log, typed)
    check_may_edit(deposit.gate, stored.recording, typed)
    return deposit, stored


def _find(gate: Gate, recording: Recording, key: int) -> Chapter:
    for chapter in readable_chapters(gate, recording):
        if chapter.key == key:
            return chapter
    raise no_chapter()


def no_chapter() -> NotFound:
    return NotFound(_("This recording's index has no such chapter."))


def _chapter(
    deposit: GuardedDeposit, recording: Recording, key: int, fields: ChapterFields, others: Iterable[Chapter]
) -> Chapter:
    refuse_erased(deposit.gate, recording.speakers)
    stretch = stretch_of(fields, (each.stretch_ms[0] for each in others), recording)
    check_stretch(recording, stretch)
    return written(deposit, recording, key, stretch, fields)


def _leaves_a_closed_stretch(recording: Recording, was: Chapter, now: Chapter) -> bool:
    return any(was.overlaps(each) and not now.overlaps(each) for each, _level in recording.closed_stretches())


def _put(
    archive: Archive, deposit: GuardedDeposit, stored: StoredRecording, chapter: Chapter, ending: Iterable[Chapter]
) -> Written:
    """Those of `ending` in which it starts end there, unless that would open them."""
    gate, recording, (start, end) = deposit.gate, stored.recording, chapter.stretch_ms
    put, warnings = [chapter], list[Wording]()
    for before in (each for each in ending if each.stretch_ms[0] < start < each.stretch_ms[1] <= end):
        ended = before.but(stretch_ms=(before.stretch_ms[0], start), version=before.version + 1)
        if _leaves_a_closed_stretch(recording, before, ended):
            warnings = [_KEEPS_ITS_END]
        else:
            put.append(ended)
    commit, held = archive.commit(gate.viewer, deposit), [chapter] * any(map(chapter.overlaps, recording.waiting))
    after = record_chapters(commit, gate, stored, ChaptersChanged(put=tuple(put)), held)
    is_closed = is_closed_apart(after, chapter)
    if gate.read(chapter.title) is None:
        raise Forbidden(
            _("This chapter would reach into a stretch that is withheld from you. Let it end before that stretch.")
            if is_closed
            else _("What is said in this recording is for archivists, so only they can index it.")
        )
    archive.log.store(commit)
    return Written(chapter.key, warnings + [_IS_CLOSED] * is_closed)
