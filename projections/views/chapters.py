"""An interview's index, as one viewer may read it. A chapter that is closed to them is not there at all."""

from bisect import bisect_left

from archive.recordings.chapter_texts import chapter_texts, readable_chapters
from domain.media.excerpts import MOST_CUES
from domain.media.recordings import Recording
from domain.media.stretches import Stretch
from domain.media.value_levels import is_closed_apart
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.values import Words


class ChapterView(View):
    key: int
    version: int
    """Send it as `seen` with a change."""
    start: float
    end: float
    title: str
    synopsis: str | None
    keywords: list[str]
    cues: tuple[int, int] | None
    """The keys of its first and last cue in today's transcript, by which it is cited as an excerpt."""
    closed: bool
    """Whether it is closed with a stretch, and so goes less far than the recording's description."""
    reference: Words | None
    """For archivists: by this it can be erased."""


def chapter_views(recording: Recording, gate: Gate) -> list[ChapterView]:
    chapters = readable_chapters(gate, recording)
    gate.fetch(cue.text for cue in recording.cues if chapters)
    lines = (
        each for each in enumerate(recording.cues if chapters else ()) if each[1].timed and gate.read(each[1].text)
    )
    middles = sorted(((cue.start_ms + cue.end_ms) // 2, place) for place, cue in lines)

    def cues_in(stretch: Stretch) -> tuple[int, int] | None:
        first, beyond = (bisect_left(middles, (time, 0)) for time in stretch)
        places = [place for _middle, place in middles[first : min(beyond, first + MOST_CUES + 1)]]
        if not places or max(places) - min(places) >= MOST_CUES:
            return None
        return recording.cues[min(places)].key, recording.cues[max(places)].key

    return [
        ChapterView(
            key=each.key,
            version=each.version,
            start=each.stretch_ms[0] / 1000,
            end=each.stretch_ms[1] / 1000,
            title=title,
            synopsis=synopsis,
            keywords=keywords,
            cues=cues_in(each.stretch_ms),
            closed=is_closed_apart(recording, each),
            reference=each.title if gate.viewer.may("archivist") else None,
        )
        for each in chapters
        for title, synopsis, keywords in [chapter_texts(each, gate)]
    ]
