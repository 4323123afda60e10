"""Each kind of stream, declared once. The log, the gate, erasure, verification and backups all go by this table.

A stream's texts need no list: they are all that its events refer to, and that the vault files under it.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, get_args

from domain import streams
from domain.errors import Conflict
from domain.events import Event, Logged
from domain.games import GAMES, play_after
from domain.media.descriptions import RecordingDetached, RecordingMoved
from domain.media.drafts import DRAFT_EVENTS
from domain.media.recordings import (
    RECORDING_EVENTS,
    Recording,
    RecordingAdded,
    RecordingAttached,
    recording_from,
)
from domain.media.stretches import OriginalReplaced
from domain.play import tellings
from domain.play.cards import CardAdded
from domain.play.events import PLAY_EVENTS, GameOpened, OutlineSeen
from domain.play.history import CURATION, Play
from domain.play.worlds import MemoryEvent, WorldFounded, WorldGameClosed, WorldGameOpened, WorldGameReopened
from domain.privacy.closing import CLOSING_EVENTS, WordsClosed
from domain.privacy.details import derived_from
from domain.privacy.erasure import Piece, WordsErased
from domain.privacy.levels import Level, LevelSet
from domain.privacy.people import FormAttached, PersonEvent, person_from
from domain.privacy.requests import RequestAnswered, RequestMade
from domain.privacy.vault_values import Kept
from domain.publishing.home import HomeArranged, LogoSet
from domain.publishing.identity import IdentitySet
from domain.publishing.tiles import TileServerSet
from domain.register.aliases import AliasAdded
from domain.register.collections import COLLECTION_EVENTS, collection_from
from domain.register.collections import Collection as Collected
from domain.register.entries import ENTRY_EVENTS, Entry, entry_from
from domain.register.heritage import HERITAGE_EVENTS, HeritageRegistered
from domain.register.places import PLACE_EVENTS, places_from
from domain.register.retellings import RETELLING_EVENTS
from domain.register.sheet_imports import (
    IMPORT_EVENTS,
    ImportPublished,
    SheetImported,
)
from domain.text.messages import _
from domain.values import Id, T, Words, words_in

STANDING_EVENTS = (LevelSet, RecordingMoved)


class Standing(NamedTuple):
    """What a stream says of who may see its thing."""

    level: Level
    withdrawn: bool = False
    within: str | None = None
    """The stream with whose withdrawal it is withdrawn too."""
    game: Id | None = None
    move: int | None = None
    """The move whose retraction takes it back."""
    outlives_move: bool = False
    """True if a later move may still name it. The lens and the Register then hide it, and the gate does not."""


@dataclass(frozen=True, kw_only=True)
class StreamKind(Generic[T]):
    events: Collection[type[Event]]
    """The log takes no others into such a stream."""
    fold: Callable[[Id, Sequence[Logged]], T]
    standing: Callable[[Id, Sequence[Logged]], Standing] | None = None
    """None if it has no level of its own."""
    is_long: bool = False
    """If so, `standing` is given only the first event and the `STANDING_EVENTS`."""
    parts: Callable[[T, Callable[[str], Any]], Iterable[str]] = lambda thing, fold: ()
    """The streams that are erased with it, and may take its level. It is given a way to fold any other."""
    files: Callable[[Event], Sequence[Words]] = lambda event: ()
    """An event's references to media. Backups also go by the vault, so this only guards against a damaged row."""
    with_text: Callable[[T, Kept], Piece]
    """What is erased along with one of its texts."""
    with_speaker: Callable[[T, Collection[Id]], Piece] | None
    """What is erased with a person, by their ids, beyond the texts of which they are a speaker."""
    closed: Callable[[T], Iterable[Words]] = lambda thing: ()
    """The values that its narrators have closed. A recording says the level of each itself."""
    replaced: Callable[[T], Iterable[Words]] = lambda thing: ()
    """Those that stay closed when a story is opened again."""


def _events(identifier: Id, history: Sequence[Logged]) -> list[Event]:
    return [each.event for each in history]


def _except(elsewhere: type[Event], events: Iterable[type[Event]]) -> set[type[Event]]:
    return set(events) - {elsewhere}


def _alone(thing: object, kept: Kept) -> Piece:
    return Piece(None, [kept.words])


def _of_a_person(events: list[Event], kept: Kept) -> Piece:
    """A form, a consent's note, a pseudonym, or a detail with the rough one that was worked out from it."""
    if kept.kind == "name":
        raise Conflict(_("A person's name goes only with that person."))
    return Piece(None, [kept.words, *derived_from(kept.words, person_from(streams.id_of(kept.owner), events).details)])


def _with_its_event(events: list[Event], kept: Kept) -> Piece:
    return Piece(None, next(texts for texts in map(words_in, events) if kept.words in texts))


def _of_a_place(events: list[Event], kept: Kept) -> Piece:
    """A name takes its positions along."""
    named = (place.texts for place in places_from(events).values() if place.name == kept.words)
    return Piece(None, next(named, [kept.words]))


def _plain(
    *events: type[Event],
    with_text: Callable[[list[Event], Kept], Piece] = _alone,
    standing: Callable[[Id, Sequence[Logged]], Standing] | None = None,
) -> StreamKind[list[Event]]:
    """A list of events, with no files, parts or speakers."""
    return StreamKind(events=events, fold=_events, standing=standing, with_text=with_text, with_speaker=None)


def _last_level(first: Level, history: Sequence[Logged]) -> Level:
    return next((each.event.level for each in reversed(history) if isinstance(each.event, LevelSet)), first)


def _game_standing(identifier: Id, history: Sequence[Logged]) -> Standing:
    opened = history[0].event
    assert isinstance(opened, GameOpened)
    return Standing(_last_level(opened.evening.level, history))


def entry_standing(entry: Entry) -> Standing:
    within = streams.batch(entry.batch) if entry.batch else None
    return Standing(entry.level, entry.withdrawn, within, entry.game, entry.move, outlives_move=True)


def _entry_parts(entry: Entry, fold: Callable[[str], Any]) -> Iterable[str]:
    yield from (streams.recording(each.recording) for each in entry.attached)
    yield from (each for each in map(streams.entry, entry.absorbed) if fold(each).merged_into == entry.id)


def _recording_standing(identifier: Id, history: Sequence[Logged]) -> Standing:
    added = history[0].event
    assert isinstance(added, RecordingAdded)
    entry = next((each.event for each in reversed(history) if isinstance(each.event, RecordingMoved)), added).entry
    within = streams.entry(entry) if entry else None
    return Standing(_last_level(added.level, history), within=within, game=added.game, move=added.move)


def _recording_with_text(recording: Recording, kept: Kept) -> Piece:
    """An old wording takes its words' times along, which tell how long each was. A chapter goes whole."""
    if kept.kind == "file":
        return Piece(recording.id, wholes=[kept.owner])
    if chapter := recording.index.with_text(kept.words):
        return Piece(None, chapter)
    timings = {cue.timing for cue in recording.replaced_cues if cue.text == kept.words}
    alone = _alone(recording, kept)
    return alone._replace(texts=[*alone.texts, *filter(None, timings - {cue.timing for cue in recording.cues})])


def _recording_with_speaker(recording: Recording, ids: Collection[Id]) -> Piece:
    """A replaced cue may have been given to the wrong speaker. A clip says that they are heard, whoever is listed."""
    clips = recording.stretches.clips if set(recording.speakers).isdisjoint(ids) else ()
    heard = [(recording.id, each.stretch_ms) for each in clips if not set(each.speakers).isdisjoint(ids)]
    return Piece(None, recording.superseded, stretches=heard)


def _collection_standing(identifier: Id, history: Sequence[Logged]) -> Standing:
    collection = COLLECTION.fold(identifier, history)
    return Standing(collection.level, withdrawn=collection.withdrawal is not None)


def _import_standing(identifier: Id, history: Sequence[Logged]) -> Standing:
    return Standing("public", withdrawn=not isinstance(history[-1].event, ImportPublished))


GAME = StreamKind[Play](
    events={
        *(event for game in GAMES.values() for event in game.events),
        *get_args(MemoryEvent),
        *CURATION,
        *HERITAGE_EVENTS,
        *_except(OutlineSeen, PLAY_EVENTS),
    },
    fold=lambda identifier, history: play_after(None, history),
    standing=_game_standing,
    is_long=True,
    parts=lambda play, fold: tellings.parts_of(play),
    with_text=lambda play, kept: tellings.piece_with(play, kept.words) or _alone(play, kept),
    with_speaker=tellings.stretches_told_by,
    closed=lambda play: (words for each in play.closures for words in tellings.piece(play, each.story).texts),
    replaced=lambda play: (words for _move, words in play.taken_out),
)
ENTRY = StreamKind[Entry](
    events={HeritageRegistered, *ENTRY_EVENTS, *CLOSING_EVENTS, LevelSet, RecordingAttached, RecordingDetached},
    fold=lambda identifier, history: entry_from(identifier, _events(identifier, history)),
    standing=lambda identifier, history: entry_standing(entry_from(identifier, _events(identifier, history))),
    parts=_entry_parts,
    with_text=lambda entry, kept: (
        Piece(entry.id, wholes=[kept.owner]) if kept.words in entry.description.texts() else _alone(entry, kept)
    ),
    with_speaker=lambda entry, ids: Piece(None, [] if set(entry.keepers).isdisjoint(ids) else words_in(entry)),
    closed=lambda entry: words_in(entry.versions) if entry.closures else (),
    replaced=lambda entry: set(words_in(entry.versions)) - set(words_in(entry.description)),
)
RECORDING = StreamKind[Recording](
    events={*_except(RecordingAttached, RECORDING_EVENTS), *DRAFT_EVENTS, *CLOSING_EVENTS, LevelSet},
    fold=lambda identifier, history: recording_from(identifier, _events(identifier, history)),
    standing=_recording_standing,
    is_long=True,
    files=lambda event: [event.file] if isinstance(event, RecordingAdded | OriginalReplaced) else (),
    with_text=_recording_with_text,
    with_speaker=_recording_with_speaker,
    replaced=lambda recording: recording.replaced,
)
COLLECTION = StreamKind[Collected](
    events={*COLLECTION_EVENTS, LevelSet, WordsClosed},
    fold=lambda identifier, history: collection_from(identifier, _events(identifier, history)),
    standing=_collection_standing,
    with_text=lambda collection, kept: (
        Piece(collection.id, wholes=[kept.owner]) if kept.words == collection.title else _alone(collection, kept)
    ),
    with_speaker=None,
    replaced=lambda collection: collection.replaced,
)
PERSON = replace(
    _plain(*get_args(PersonEvent), with_text=_of_a_person),
    files=lambda event: [event.file] if isinstance(event, FormAttached) else (),
    replaced=lambda events: words_in([each for each in events if isinstance(each, WordsClosed)]),
)
HOME = replace(
    _plain(HomeArranged, LogoSet, standing=lambda identifier, history: Standing("public")),
    files=lambda event: [event.file] if isinstance(event, LogoSet) else (),
)

STREAM_KINDS: dict[str, StreamKind[Any]] = {
    "game": GAME,
    "entry": ENTRY,
    "recording": RECORDING,
    "collection": COLLECTION,
    "person": PERSON,
    "retelling": _plain(*RETELLING_EVENTS),
    "import": _plain(*_except(SheetImported, IMPORT_EVENTS), standing=_import_standing),
    "sheet": _plain(SheetImported),
    "outline": _plain(OutlineSeen),
    "world": _plain(WorldGameOpened, WorldGameClosed, WorldGameReopened),
    streams.WORLDS: _plain(WorldFounded),
    streams.ALIASES: _plain(AliasAdded, with_text=_with_its_event),
    streams.CARDS: _plain(CardAdded),
    streams.HOME: HOME,
    streams.IDENTITY: _plain(IdentitySet),
    streams.PLACES: _plain(*PLACE_EVENTS, with_text=_of_a_place),
    streams.TILES: _plain(TileServerSet, with_text=_with_its_event),
    streams.REQUESTS: _plain(RequestMade, RequestAnswered),
    streams.ERASURES: _plain(WordsErased),
}


def stream_kind(stream: str) -> StreamKind[Any]:
    return STREAM_KINDS[streams.kind_of(stream)]
