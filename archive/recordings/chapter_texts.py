"""Chapters on their way out of the vault, and in: one by one, or as the index that came with a transcript."""

from collections.abc import Iterable, Sequence

from archive.closed_values import record
from archive.people.commands import any_erased
from archive.state.items import StoredRecording
from archive.storage.log import Commit
from domain import streams
from domain.media.chapter_fields import ChapterFields
from domain.media.chapters import KEYWORD_SEPARATOR, Chapter, ChaptersChanged
from domain.media.cues import CuesHeldBack
from domain.media.recordings import Recording
from domain.media.stretches import Stretch
from domain.media.value_levels import chapter_level, is_closed_apart
from domain.play.clerk import Deposit
from domain.privacy.gate import Gate
from domain.text.messages import _, ngettext
from domain.text.wording import Wording
from domain.values import WITHHELD, words_in


def readable_chapters(gate: Gate, recording: Recording) -> list[Chapter]:
    gate.fetch(words_in(recording.index.chapters))
    return [each for each in recording.index.chapters if gate.read(each.title)]


def chapter_texts(chapter: Chapter, gate: Gate) -> tuple[str, str | None, list[str]]:
    """The title, the synopsis and the keywords of one that is readable."""
    title, synopsis, keywords = (
        kept.value if words and (kept := gate.read(words)) else None
        for words in (chapter.title, chapter.synopsis, chapter.keywords)
    )
    return title or "", synopsis, keywords.split(KEYWORD_SEPARATOR) if keywords else []


def stretch_of(fields: ChapterFields, starts: Iterable[int], recording: Recording) -> Stretch:
    """A player's own idea of the length can be a little over the archive's."""
    start, length = fields.start_ms, recording.whole[1]
    if fields.end is None:
        return start, min([length, *(each for each in starts if each > start)])
    end = round(fields.end * 1000)
    return start, min(end, length) if end < length + 1000 else end


def written(deposit: Deposit, recording: Recording, key: int, stretch: Stretch, fields: ChapterFields) -> Chapter:
    chapter, owner = Chapter(key=key, stretch_ms=stretch, title=WITHHELD), streams.recording(recording.id)
    level = chapter_level(recording, chapter)
    texts = fields.texts.items()
    return chapter.but(**{n: deposit.keep(text, "words", owner, None, recording.speakers, level) for n, text in texts})


def record_chapters(
    commit: Commit, gate: Gate, stored: StoredRecording, change: ChaptersChanged, held: Sequence[Chapter] = ()
) -> Recording:
    """Those that are `held` may tell of what was erased, and are for archivists until one of them saves them again."""
    holding = [CuesHeldBack(words=tuple(words_in(list(held))))] if held else []
    return record(commit, gate, stored.head, stored.recording, [change, *holding])


def take_index(
    commit: Commit, deposit: Deposit, stored: StoredRecording, given: Sequence[ChapterFields]
) -> list[Wording]:
    """In the place of any index that it has, which only an archivist may replace."""
    gate, recording = deposit.gate, stored.recording
    gate.fetch(each.title for each in recording.index.chapters)
    earlier = tuple(each.key for each in recording.index.chapters if gate.unjudged(each.title))
    if earlier and not gate.viewer.may("archivist"):
        return [_("The file's index was left out: only an archivist may replace the one that the recording has.")]
    heard = [each for each in given if each.start_ms < recording.whole[1]]
    starts, chapters = [each.start_ms for each in heard], list[Chapter]()
    for key, fields in enumerate(heard, recording.index.next_key):
        start, end = stretch_of(fields, starts, recording)
        chapters.append(written(deposit, recording, key, (start, min(end, recording.whole[1])), fields))
    warnings: list[Wording] = []
    if late := len(given) - len(heard):
        warnings.append(
            ngettext(
                "{n} chapter of the index starts after the recording's end, and was left out.",
                "{n} chapters of the index start after the recording's end, and were left out.",
                late,
            )
        )
    if not chapters:
        return warnings
    erased = [recording.whole] if any_erased(gate, recording.speakers) else recording.erased_stretches
    held = [each for each in chapters if any(map(each.overlaps, erased))]
    after = record_chapters(commit, gate, stored, ChaptersChanged(put=tuple(chapters), removed=earlier), held)
    if closed := sum(is_closed_apart(after, each) for each in chapters):
        warnings.append(
            ngettext(
                "{n} chapter reaches into a stretch that is closed or erased, so it is closed too.",
                "{n} chapters reach into stretches that are closed or erased, so they are closed too.",
                closed,
            )
        )
    return warnings + [_("The file's index has taken the place of the one that the recording had.")] * bool(earlier)
