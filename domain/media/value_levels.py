"""How far a recording's closures and doubts let each of its values go. The gate adds its level and the consents."""

from collections.abc import Collection

from domain.media.chapters import Chapter
from domain.media.cues import Cue
from domain.media.recordings import Recording
from domain.media.stretches import Clip
from domain.media.transcript_changes import forebears
from domain.privacy.closing import closed_level
from domain.privacy.levels import Level, strictest
from domain.values import Id, Words, words_in


def value_levels(recording: Recording, keys: Collection[int] | None = None) -> dict[Words, Level]:
    """Of its current values. Every closure and doubt counts, and the strictest holds.

    With `keys`, other cues are left out.
    """
    doubted, about, chapters = recording.doubted, about_level(recording), recording.index.chapters
    lines = ((cue, cue_level(recording, cue, doubted=cue.text in doubted)) for cue in recording.cues_among(keys))
    return {
        recording.file: about,
        **{words: level for cue, level in lines for words in cue.values},
        **{clip.voice: clip_level(recording, clip) for clip in recording.stretches.clips},
        **dict.fromkeys(recording.said, about),
        **{words: chapter_level(recording, chapter) for chapter in chapters for words in words_in(chapter)},
        **dict.fromkeys(words_in(recording.file_name), strictest(about, "members")),
    }


def replaced_levels(recording: Recording, keys: Collection[int] | None = None) -> dict[Words, Level]:
    """The same for what was replaced. That is closed with what it has become, and never opened again."""
    levels = dict.fromkeys(words_in(recording.descriptions[:-1]), about_level(recording))
    levels |= dict.fromkeys(recording.index.superseded, "archivists")
    heirs: dict[int, Level] = dict.fromkeys(range(recording.next_key) if keys is None else keys, "public")
    heirs |= {cue.key: _closure_level(recording, cue) for cue in recording.cues_among(keys)}
    for cue, inherited in forebears(recording.changes, heirs):
        closed, vouched = strictest(_guarded_level(recording, cue), inherited), _vouched_level(recording, cue)
        # The last cue to have had a value says whether it was checked.
        levels |= {words: strictest(closed, levels.get(words) or vouched) for words in cue.values}
    return levels


def cue_level(recording: Recording, cue: Cue, *, doubted: bool = False) -> Level:
    """Of a line at these times, whether or not it is stored yet."""
    return strictest("members" if doubted else _vouched_level(recording, cue), _guarded_level(recording, cue))


def clip_level(recording: Recording, clip: Clip) -> Level:
    """Closed stretches do not count: they are silenced in a clip, as in the whole."""
    return closed_level(_is_closed_whole(recording, clip.speakers), doubted=recording.doubts(clip))


def about_level(recording: Recording) -> Level:
    """Of its description and a document's text. They may name whoever is in doubt."""
    return closed_level(_is_closed_whole(recording, None), doubted=recording.doubt)


def chapter_level(recording: Recording, chapter: Chapter) -> Level:
    around = (level for stretch, level in recording.closed_stretches() if chapter.overlaps(stretch))
    is_held_back = not recording.held_back.isdisjoint(words_in(chapter))
    return strictest(about_level(recording), closed_level(is_held_back), *around)


def is_closed_apart(recording: Recording, chapter: Chapter) -> bool:
    """Whether it is closed with a stretch, and so goes less far than the description."""
    return chapter_level(recording, chapter) != about_level(recording)


def _vouched_level(recording: Recording, cue: Cue) -> Level:
    return "public" if cue.checked or recording.drafts_released else "members"


def _guarded_level(recording: Recording, cue: Cue) -> Level:
    return strictest(closed_level(cue.text in recording.held_back), _closure_level(recording, cue))


def _closure_level(recording: Recording, cue: Cue) -> Level:
    around = (level for stretch, level in recording.closed_stretches() if cue.overlaps(stretch))
    return strictest(closed_level(_is_closed_whole(recording, [cue.speaker] if cue.speaker else None)), *around)


def _is_closed_whole(recording: Recording, speakers: Collection[Id] | None) -> bool:
    """A narrator who closes a shared recording closes only what is, or may be, their own."""
    return any(
        each.story != recording.id or speakers is None or not set(each.people).isdisjoint(speakers)
        for each in recording.closures
        if each.stretch_ms is None
    )
