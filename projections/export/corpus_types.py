"""The games, tellings, entries and recordings of an export, as every research format is given them."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from domain.input_types import Shown
from domain.media.types import EXTENSIONS, MediaType
from domain.play.lens import Lens
from domain.privacy.levels import Level
from domain.register.entry_fields import EntryFields
from domain.text.wording import Nature, Wording
from domain.values import Id
from projections.views.citations import Source, readable
from projections.views.game_list import Heading


class Narrator(NamedTuple):
    id: Id
    name: str
    """Or their pseudonym."""
    named: bool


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

    @property
    def source(self) -> Source:
        speakers, move = names(self.current.speakers), self.current.move
        return self.occasion.of(Source("telling", self.id, speakers, prompt=self.prompt, nature=self.nature, move=move))


class Player(NamedTuple):
    name: str
    people: Sequence[Narrator]


class GamePart(NamedTuple):
    occasion: Occasion
    tellings: Sequence[TellingPart]
    players: Sequence[Player]
    lens: Lens | None
    """None if the game is only the setting of its tellings. It then has no players either."""


class EntryPart(NamedTuple):
    id: Id
    fields: EntryFields
    keepers: Sequence[Narrator]
    level: Level
    occasion: Occasion | None
    move: int | None
    registered_on: date
    version: int
    retracted: bool

    @property
    def source(self) -> Source:
        title, nature = readable(self.fields.title), self.fields.nature
        source = Source("entry", self.id, names(self.keepers), title, nature=nature, day=self.registered_on)
        return self.occasion.of(source._replace(move=self.move)) if self.occasion else source


class Passage(NamedTuple):
    id: Id
    number: int
    start_ms: int
    end_ms: int
    speaker: Narrator | None
    text: Shown
    chosen: bool
    """False if a search did not find it, and it only comes along with its recording."""


class RecordingPart(NamedTuple):
    id: Id
    media_type: MediaType
    size: int
    duration_ms: int | None
    digest: str | None
    """The file's SHA-256; None if it may not be heard."""
    level: Level
    speakers: Sequence[Narrator]
    occasion: Occasion | None
    move: int | None
    entry: Id | None
    nature: Nature | None
    passages: Sequence[Passage]
    extensions: Mapping[str, str] = EXTENSIONS

    @property
    def file_name(self) -> str:
        return f"{self.id}.{self.extensions[self.media_type]}"

    @property
    def source(self) -> Source:
        source = Source("recording", self.id, names(self.speakers), nature=self.nature, move=self.move)
        return self.occasion.of(source) if self.occasion else source

    def source_of(self, passage: Passage) -> Source:
        authors = names([passage.speaker] if passage.speaker else self.speakers)
        return self.source._replace(kind="passage", id=passage.id, authors=authors, start_ms=passage.start_ms)


Part = GamePart | EntryPart | RecordingPart
