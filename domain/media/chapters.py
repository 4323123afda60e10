"""An interview's index: its chapters, each a stretch with a title, a synopsis and keywords."""

from collections.abc import Iterable

from domain.events import Event
from domain.media.stretches import Stretch
from domain.values import Value, Words, words_in

KEYWORD_SEPARATOR = "; "


class Chapter(Value):
    """It is tied to the sound, so it needs no transcript and outlasts any. Its texts tell of what is said there.

    They follow the consent of all the recording's speakers, and are closed and erased together.
    """

    key: int
    """No other chapter of its recording is ever given it."""
    version: int = 1
    stretch_ms: Stretch
    title: Words
    synopsis: Words | None = None
    keywords: Words | None = None
    """All in one text."""

    def overlaps(self, stretch_ms: Stretch) -> bool:
        return self.stretch_ms[0] < max(stretch_ms[1], stretch_ms[0] + 1) and stretch_ms[0] < self.stretch_ms[1]


class ChaptersChanged(Event):
    stored_as = "recording.chapters_changed"
    put: tuple[Chapter, ...] = ()
    """Each is new, or takes the place of the chapter with its key."""
    removed: tuple[int, ...] = ()


class Index(Value):
    chapters: tuple[Chapter, ...] = ()
    """In order of time."""
    replaced: tuple[Chapter, ...] = ()
    """Changed or removed. One that was only ended by the next shares its texts with a current chapter."""

    @property
    def next_key(self) -> int:
        return 1 + max((each.key for each in (*self.chapters, *self.replaced)), default=0)

    @property
    def superseded(self) -> list[Words]:
        current = set(words_in(self.chapters))
        return [each for each in dict.fromkeys(words_in(self.replaced)) if each not in current]

    def over(self, stretches: Iterable[Stretch]) -> list[Words]:
        """The texts of the chapters that reach into any of these."""
        return words_in([chapter for stretch in stretches for chapter in self.chapters if chapter.overlaps(stretch)])

    def with_text(self, words: Words) -> list[Words]:
        """All that the chapter with this text has ever said. If the text is outdated, only that version of it."""
        for chapter in self.chapters:
            if words in words_in(chapter):
                return words_in([chapter, [each for each in self.replaced if each.key == chapter.key]])
        return words_in([each for each in self.replaced if words in words_in(each)])

    def after(self, event: ChaptersChanged) -> "Index":
        going = {*event.removed, *(each.key for each in event.put)}
        chapters = [*(each for each in self.chapters if each.key not in going), *event.put]
        return self.but(
            chapters=tuple(sorted(chapters, key=lambda each: (each.stretch_ms[0], each.key))),
            replaced=(*self.replaced, *(each for each in self.chapters if each.key in going)),
        )
