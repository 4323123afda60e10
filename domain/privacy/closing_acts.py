"""The acts that close something, as the list beside the backups holds them: ids, levels, flags, dates and times.

They are a storage contract. Each says what must hold afterwards, so it also fits a backup that lacks what came before.
"""

from datetime import date
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from domain.privacy.consent import Terms
from domain.privacy.levels import Level, Role
from domain.privacy.requests import StoryPlace
from domain.values import UUID_PATTERN, Id, Value, Words

Mark = Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]
Stream = Annotated[str, StringConstraints(pattern=f"^[a-z]{{1,20}}(-{UUID_PATTERN})?$")]
Moment = Annotated[str, StringConstraints(pattern="^[0-9T:.Z+-]{10,40}$")]
PieceKey = Annotated[str, StringConstraints(pattern=f"^{UUID_PATTERN}(:[0-9.-]{{1,100}})?$")]
Number = Annotated[int, Field(ge=0, lt=2**31)]
Times = tuple[Annotated[int, Field(ge=0, lt=10**15)], Annotated[int, Field(ge=0, lt=10**15)]]
Ids = Annotated[tuple[Id, ...], Field(fail_fast=True)]
References = Annotated[tuple[Words, ...], Field(fail_fast=True)]
Keys = Annotated[tuple[Number, ...], Field(fail_fast=True)]


class Act(Value):
    id: Mark
    """Of its event, if it has one. A backup that holds that event is later than the act, whatever the clocks said."""
    at: Moment
    of: Stream
    """The stream, account or credential that it is about."""


class LevelLowered(Act):
    act: Literal["level"] = "level"
    level: Level


class Withdrawn(Act):
    """An entry, an import or a collection."""

    act: Literal["withdrawn"] = "withdrawn"


class Retracted(Act):
    act: Literal["retracted"] = "retracted"
    move: Number
    to: Number


class ConsentGiven(Act):
    """It takes the place of an earlier one, and so of whatever that allowed beyond it."""

    act: Literal["consent"] = "consent"
    terms: Terms


class NameTakenAway(Act):
    act: Literal["renamed"] = "renamed"


class PeopleJoined(Act):
    act: Literal["same-person"] = "same-person"
    people: Ids
    terms: Terms


class SpeakersNamed(Act):
    """A recording's speakers, or an entry's keepers."""

    act: Literal["speakers"] = "speakers"
    people: Ids


class TranscriptReplaced(SpeakersNamed):
    act: Literal["transcript"] = "transcript"  # type: ignore[assignment]


class CueReplaced(Act):
    act: Literal["cue"] = "cue"
    key: Number


class CuesRetimed(Act):
    """Each by its key, with times that lie in a closed or erased stretch."""

    act: Literal["retimed"] = "retimed"
    cues: Annotated[tuple[tuple[Number, Times], ...], Field(fail_fast=True)]


class TellingReplaced(Act):
    act: Literal["telling"] = "telling"
    move: Number


class WordsHidden(Act):
    act: Literal["hidden"] = "hidden"
    words: References
    level: Level


class ItemErased(Act):
    """An entry, a recording or a telling. A backup may hold it in wordings or files that the erasure never saw."""

    act: Literal["erased"] = "erased"
    item: Id


class EntryFolded(Act):
    """It is a duplicate of another."""

    act: Literal["duplicate"] = "duplicate"
    into: Id


class TakenOut(Act):
    """Of a collection, whose title may say more of them than they do themselves. Each is given by its key."""

    act: Literal["taken-out"] = "taken-out"
    pieces: Annotated[tuple[PieceKey, ...], Field(fail_fast=True)]


class RetellingParted(Act):
    """From its entry. A telling is named, since a backup has no stream for a link that was made in play."""

    act: Literal["unlinked"] = "unlinked"
    entry: Id
    game: Id | None = None
    telling: Id | None = None


class MadeRough(Act):
    """An entry, or this one of the placed names."""

    act: Literal["rough"] = "rough"
    place: Id | None = None


class Unplaced(Act):
    act: Literal["unplaced"] = "unplaced"
    place: Id


class StoryShut(Act):
    act: Literal["story"] = "story"
    people: Ids
    story: Id
    stretch_ms: Times | None = None


class StretchShut(Act):
    act: Literal["stretch"] = "stretch"
    stretch_ms: Times
    level: Level


class ClipEnded(Act):
    """The clip with this id; or else, whichever the telling at this move had."""

    act: Literal["clip"] = "clip"
    clip: Id | None = None
    game: Id | None = None
    move: Number | None = None


class Doubted(Act):
    act: Literal["doubt"] = "doubt"
    keys: Keys | None = None


class DraftsTakenBack(Act):
    act: Literal["drafts"] = "drafts"


class WorkTakenBack(Act):
    """A recording is no longer this account's to transcribe."""

    act: Literal["transcriber"] = "transcriber"
    account: Id


class Moved(Act):
    """A recording went to this entry, which came with that import or that move, and is withdrawn with it."""

    act: Literal["moved"] = "moved"
    entry: Id
    batch: Id | None = None
    game: Id | None = None
    move: Number | None = None


class Asked(Act):
    """A narrator wants something erased or corrected. Nothing closes yet, but they will not know to ask again."""

    act: Literal["asked"] = "asked"
    request: Id
    wish: Literal["erasure", "correction"]
    story: StoryPlace | None = None


class CredentialEnded(Act):
    """A token or a link was revoked or used up."""

    act: Literal["revoked"] = "revoked"


class AccountLimited(Act):
    act: Literal["account"] = "account"
    role: Role | None = None
    disabled: bool = False
    password_changed: bool = False


class TableMoved(Act):
    """Another device shows the game's secret cards."""

    act: Literal["table"] = "table"


AnyAct = Annotated[
    LevelLowered
    | Withdrawn
    | Retracted
    | ConsentGiven
    | NameTakenAway
    | PeopleJoined
    | SpeakersNamed
    | TranscriptReplaced
    | CueReplaced
    | CuesRetimed
    | TellingReplaced
    | WordsHidden
    | ItemErased
    | EntryFolded
    | TakenOut
    | RetellingParted
    | MadeRough
    | Unplaced
    | StoryShut
    | StretchShut
    | ClipEnded
    | Doubted
    | DraftsTakenBack
    | WorkTakenBack
    | Moved
    | Asked
    | CredentialEnded
    | AccountLimited
    | TableMoved,
    Field(discriminator="act"),
]


class History(Value):
    """What a list knows of one archive."""

    origin: Mark | None = None
    """Of the archive's first event, which all its backups share. None while it had none."""
    until: date
    acts: Annotated[tuple[AnyAct, ...], Field(fail_fast=True)] = ()
