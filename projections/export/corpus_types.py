"""The games, tellings, entries and recordings of an export, as every research format is given them."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from domain.input_types import Shown
from domain.media.excerpts import Excerpt
from domain.media.stretches import Stretch
from domain.media.types import MediaType
from domain.play.lens import Lens
from domain.privacy.details import DetailName
from domain.privacy.levels import Level
from domain.register.entry_fields import EntryFields
from domain.text.wording import Nature, Wording
from domain.values import Id
from projections.indexes.register_files import FileKind
from projections.views.citations import Source, readable
from projections.views.game_list import Heading


class Narrator(NamedTuple):
    id: Id
    name: str
    """Or their pseudonym."""
    named: bool
    readable_pseudonym: str | None = None
    """What pages call somebody who is not named."""
    details: tuple[tuple[DetailName, tuple[str, ...]], ...] = ()
    """Those that this level may know, in the order of `DETAILS`. `dict` makes `Texts` of them."""
    code_name: str | None = None
    """What data files call somebody who is not named, such as *Narrator 80A25E*."""


def names(people: Sequence[Narrator]) -> list[str]:
    return [person.name for person in people]


class Occasion(NamedTuple):
    """Where and when something was told."""

    heading: Heading
    source: Source

    def of(self, source: Source) -> Source:
        return source._replace(game=self.source.game, place=self.source.place, day=self.source.day or source.day)


class Version(NamedTuple):
    """One wording of a telling."""

    move: int
    author: Sequence[Narrator]
    """Who worded it so."""
    speakers: Sequence[Narrator]
    """Those, and all who worded it before."""
    text: Shown | None
    retracted: bool


class TellingPart(NamedTuple):
    id: Id
    occasion: Occasion
    prompt_key: str
    prompt: Wording
    drawn: Sequence[Shown]
    nature: Nature
    outcome: str | None
    is_sentence: bool
    about: Id | None
    versions: Sequence[Version]
    current: Version
    """The latest that counts and may be read, as the Register gives it."""
    recording: Id | None
    stretch_ms: tuple[int, int] | None
    cited_version: int | None

    @property
    def source(self) -> Source:
        source = Source("telling", self.id, names(self.current.speakers), prompt=self.prompt, nature=self.nature)
        return self.occasion.of(source._replace(move=self.current.move, version=self.cited_version))


class Player(NamedTuple):
    name: str
    people: Sequence[Narrator]


class GamePart(NamedTuple):
    occasion: Occasion
    tellings: Sequence[TellingPart]
    players: Sequence[Player]
    lens: Lens | None
    """None if the game is only the setting of its tellings. It then has no players either."""
    entered_on: date | None
    """None for an evening from paper: that day says nothing of it."""


class EntryPart(NamedTuple):
    id: Id
    fields: EntryFields
    keepers: Sequence[Narrator]
    level: Level
    occasion: Occasion | None
    move: int | None
    entered_on: date
    registered_on: date
    """The same in UTC, as the tables give it."""
    version: int
    retracted: bool
    cited_version: int | None
    cited_on: date | None
    """Unless its evening has a date."""
    told_at: Occasion | None
    """Of the telling of which it was made."""

    @property
    def source(self) -> Source:
        title, nature = readable(self.fields.title), self.fields.nature
        source = Source("entry", self.id, names(self.keepers), title, nature=nature, day=self.cited_on)
        source, occasion = source._replace(version=self.cited_version), self.occasion or self.told_at
        return occasion.of(source._replace(move=self.move)) if occasion else source


class Passage(NamedTuple):
    id: Id
    key: int
    number: int
    start_ms: int
    end_ms: int
    speaker: Narrator | None
    text: Shown
    chosen: bool
    """False if a search did not find it, and it only comes along with its recording."""
    checked: bool
    timed: bool
    translation: str | None
    cited_version: int | None

    def cited_in(self, recording: Source) -> Source:
        authors = names([self.speaker]) if self.speaker else recording.authors
        source = recording._replace(kind="passage", id=self.id, authors=authors, unchecked=not self.checked)
        source = source._replace(excerpt=None, end_ms=None)
        return source._replace(version=self.cited_version, start_ms=self.start_ms if self.timed else None)


class About(NamedTuple):
    """What may be read of a recording's description. Its entry and its evening make up for what is missing."""

    title: str | None = None
    date: str | None = None
    place: str | None = None
    language: str | None = None
    description: str | None = None
    maker: Narrator | None = None
    file_name: str | None = None


class File(NamedTuple):
    """What an export holds, or names, of a recording or a clip."""

    stem: str
    media_type: str
    size: int
    digest: str


Form = Literal["original", "cut", "copy", "left_out", "withheld", "excerpts"]


class ClipPart(NamedTuple):
    id: Id
    stretch_ms: Stretch
    speakers: Sequence[Narrator]
    telling: Id | None
    silenced: Sequence[Stretch]
    cut: Sequence[Stretch]
    file: File | None
    """None if it could not be made."""


class ChapterPart(NamedTuple):
    stretch_ms: Stretch
    title: str
    synopsis: str | None
    keywords: Sequence[str]


class RecordingPart(NamedTuple):
    id: Id
    kind: FileKind
    media_type: MediaType
    size: int
    """Both are the original's."""
    duration_ms: int | None
    form: Form
    file: File | None
    """None too in a format that names no files."""
    original: str | None
    """Its SHA-256, if it may be heard."""
    silenced: Sequence[Stretch]
    """What this level may not hear of it."""
    cut: Sequence[Stretch]
    """What has been erased from the original."""
    level: Level
    speakers: Sequence[Narrator]
    occasion: Occasion | None
    move: int | None
    entry: Id | None
    nature: Nature | None
    about: About
    chosen: bool
    """False if a search did not find the recording itself."""
    passages: Sequence[Passage]
    pages: Sequence[str]
    """Of a document that is chosen, the text of each that has any."""
    clips: Sequence[ClipPart]
    added_on: date
    own_date: str | None
    """As it was typed for the recording itself."""
    chapters: Sequence[ChapterPart]
    """Of a recording that is chosen, what may be read of its index."""
    excerpt: Excerpt | None = None
    """If it stands for one excerpt of a collection."""

    @property
    def source(self) -> Source:
        source = Source(self.kind, self.id, names(self.speakers), nature=self.nature, move=self.move)
        if excerpt := self.excerpt:
            start_ms, end_ms = excerpt.stretch_ms or (None, None)
            said = [each for each in self.passages if isinstance(each.text, str)]
            heard = [one for each in said for one in ([each.speaker] if each.speaker else self.speakers)]
            authors = names([each for each in dict.fromkeys(heard) if each != self.about.maker] or heard[:1])
            source = source._replace(authors=authors, unchecked=not all(each.checked for each in said))
            source = source._replace(excerpt=excerpt.code, start_ms=start_ms, end_ms=end_ms)
        about = self.about
        return (self.occasion.of(source) if self.occasion else source).described(about.title, about.date, about.place)


Part = GamePart | EntryPart | RecordingPart
