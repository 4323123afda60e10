"""An entry's own life: corrections, withdrawal and merges."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field, model_validator

from domain import limits
from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Flag, Keyword, Name, OptionalText, Several, WrittenText
from domain.media.descriptions import RecordingDetached
from domain.media.recordings import RecordingAttached
from domain.privacy.closing import Closures, StoryClosed, StoryReopened, WordsClosed, closures_after
from domain.privacy.levels import Level, LevelSet
from domain.register.heritage import Description, EntryFields, HeritageRegistered
from domain.text.messages import _
from domain.values import Id, Value, Words


class EntryForm(EntryFields):
    """An entry that is made outside a game."""

    title: WrittenText
    keepers: Several[Name] = []  # noqa: RUF012
    """Each the id of a known person, or the name of a new one."""
    level: Keyword[Level] | None = None


class EntryChanges(EntryFields):
    """The fields to change. `null` empties one."""

    title: OptionalText = None  # type: ignore[assignment]
    keepers: Several[Name] = []  # noqa: RUF012
    extra: Annotated[dict[Name, OptionalText], Field(max_length=limits.LIST_ITEMS, fail_fast=True)] = {}  # type: ignore[assignment]  # noqa: RUF012
    """Only the extra fields that are named change."""
    hide_earlier: Flag | None = None
    """Keep all its earlier wordings for archivists. This may be the only change."""
    files_stay: Flag | None = None
    """The files that have no speakers of their own keep the old keepers as theirs, and do not go to the new ones."""

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset(cls.model_fields)

    @model_validator(mode="before")
    @classmethod
    def _empty_lists(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        empty: dict[str, list[str]] = {"tags": [], "domains": [], "keepers": []}
        return {field: empty.get(field) if value is None else value for field, value in given.items()}

    @model_validator(mode="after")
    def _keeps_a_title(self) -> "EntryChanges":
        if not self.model_fields_set:
            raise Unfit(_("must name at least one field to change"))
        if "title" in self.model_fields_set and not isinstance(self.title, str):
            raise Unfit(_("`title` must not be blank"))
        return self


class EntryOpened(Event):
    """Starts the stream of an entry that was registered in a game. Any other's starts with its registration."""

    stored_as = "heritage.entry_opened"
    game: Id
    move: int
    description: Description
    keepers: tuple[Id, ...]
    level: Level


class EntryCorrected(Event):
    stored_as = "heritage.entry_corrected"
    description: Description
    keepers: tuple[Id, ...]


class EntryWithdrawn(Event):
    stored_as = "heritage.entry_withdrawn"


class EntryRestored(Event):
    stored_as = "heritage.entry_restored"


class EntryMerged(Event):
    """This entry is a duplicate. It keeps its address, and points to the other."""

    stored_as = "heritage.entry_merged"
    into: Id


class EntryAbsorbed(Event):
    stored_as = "heritage.entry_absorbed"
    entries: tuple[Id, ...]


class SheetFollowed(Event):
    """The next event of this entry comes from its changed spreadsheet, and not from a correction by hand."""

    stored_as = "heritage.sheet_followed"


class CoordinatesRounded(Event):
    """The entry is rough: the coordinates that it now has are rounded, and any later ones will be."""

    stored_as = "heritage.coordinates_rounded"
    exact: Words | None


class CoordinatesMadeExact(Event):
    stored_as = "heritage.coordinates_made_exact"


ENTRY_EVENTS = (
    EntryOpened,
    EntryCorrected,
    EntryWithdrawn,
    EntryRestored,
    EntryMerged,
    EntryAbsorbed,
    SheetFollowed,
    CoordinatesRounded,
    CoordinatesMadeExact,
)


class Roughness(Value):
    exact: Words | None
    rounded: Words | None


class Entry(Value):
    id: Id
    versions: tuple[Description, ...]
    keepers: tuple[Id, ...]
    level: Level
    game: Id | None = None
    move: int | None = None
    batch: Id | None = None
    source: Id | None = None
    withdrawn: bool = False
    merged_into: Id | None = None
    absorbed: tuple[Id, ...] = ()
    attached: tuple[RecordingAttached, ...] = ()
    tellers: tuple[Id, ...] = ()
    """The speakers of the telling of which it was made. They keep it for good."""
    closures: Closures = ()
    roughness: Roughness | None = None

    @property
    def description(self) -> Description:
        return self.versions[-1]

    @property
    def texts(self) -> list[Words]:
        """Those of every version."""
        return list(dict.fromkeys(words for version in self.versions for words in version.texts()))

    def after(self, event: Event) -> "Entry":
        match event:
            case EntryCorrected():
                return self.but(versions=(*self.versions, event.description), keepers=event.keepers)
            case SheetFollowed():
                return self
            case CoordinatesRounded():
                return self.but(roughness=Roughness(exact=event.exact, rounded=self.description.coordinates))
            case CoordinatesMadeExact():
                return self.but(roughness=None)
            case LevelSet():
                return self.but(level=event.level)
            case EntryWithdrawn() | EntryRestored():
                return self.but(withdrawn=isinstance(event, EntryWithdrawn))
            case EntryMerged():
                return self.but(merged_into=event.into)
            case EntryAbsorbed():
                return self.but(absorbed=tuple(dict.fromkeys(self.absorbed + event.entries)), merged_into=None)
            case RecordingAttached():
                return self.but(attached=(*self.attached, event))
            case RecordingDetached():
                return self.but(attached=tuple(each for each in self.attached if each.recording != event.recording))
            case WordsClosed() | StoryClosed() | StoryReopened():
                return self.but(closures=closures_after(self.closures, event))
        raise TypeError(f"{event.stored_as} does not belong in an entry's stream")


def entry_from(identifier: Id, events: Iterable[Event]) -> Entry:
    first, *later = events
    assert isinstance(first, EntryOpened | HeritageRegistered)
    origin: dict[str, Any]
    if isinstance(first, EntryOpened):
        origin = {"game": first.game, "move": first.move}
    else:
        origin = {"batch": first.batch, "source": first.source, "tellers": first.keepers if first.source else ()}
    entry = Entry(id=identifier, versions=(first.description,), keepers=first.keepers, level=first.level, **origin)
    for event in later:
        entry = entry.after(event)
    return entry
