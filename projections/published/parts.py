"""What a site holds of each stream, and whether the public may still have it. It is all ids and salted hashes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from pydantic import BaseModel

from archive.state.collections import read_collections
from archive.state.items import StoredEntry, find_recording, read_entries
from domain import streams
from domain.errors import NotFound
from domain.media.descriptions import RecordingDetached
from domain.media.stretches import Stretch, without
from domain.privacy.levels import PUBLIC
from domain.privacy.vault_values import Kept, Kind
from domain.register.collections import PiecesRemoved, key_of
from domain.register.entries import EntryCorrected
from domain.register.retellings import RetellingUnlinked
from domain.values import Id, Words, words_in
from projections.engine.projector import Projector
from projections.export.visible_events import Reader, game_reader, is_exported, recording_reader
from projections.indexes.retellings import links
from projections.indexes.visible_items import visible_among
from projections.register.collected import pieces_of

STREAMS_AT_A_TIME = 500
_OPEN = "open"
_OVERTAKEN = "overtaken"
"""A fact that never holds: the thing was corrected while the site was being made."""
_CORRECTIONS = (EntryCorrected, PiecesRemoved, RecordingDetached, RetellingUnlinked)
"""They close nothing, and so stop no export."""
_WITH_PAGES = {"games": streams.game, "recordings": streams.recording, "collections": streams.collection}


class Openness(IntEnum):
    CLOSED = 1
    EARLIER = 2
    """The gate gives it, but it is not what its thing says now."""
    CURRENT = 3


class Values(BaseModel):
    openness: Openness
    kind: Kind
    speakers: tuple[Id, ...]
    words: list[Words]


class Part(BaseModel):
    """It is stored, and backups hold it: its fields, its facts' spelling and `Openness` are a storage contract."""

    values: list[Values]
    facts: set[str]
    """What else it shows: that the thing is open, its moves, its pieces, its retellings, the entry that it is in."""
    silenced: tuple[Stretch, ...] | None
    """None unless it has the sound."""
    grounds: set[str]
    """The other streams whose events can close any of it."""


class Verdict(NamedTuple):
    is_outdated: bool
    people: set[Id]
    """Whose names, words or voices it should no longer show."""
    grounds: set[str]


class _Now(NamedTuple):
    read: Reader
    facts: Collection[str] = ()
    grounds: Collection[str] = ()
    silenced: tuple[Stretch, ...] = ()


def note_parts(
    projector: Projector, pages: Collection[str], values: Mapping[Words, str], heard: Collection[Id], began: int
) -> dict[str, str]:
    """As JSON, of a site with these live addresses, these values with their owners, and the files of these recordings.

    `began` is where the log ended before its first page was made.
    """
    owned, ids = defaultdict[str, list[Words]](list), set[Id]()
    for words, owner in values.items():
        owned[owner].append(words)
    for _root, folder, identifier, *_rest in (each.partition("?")[0].split("/") for each in pages):
        ids.add(identifier)
        if stream_of := _WITH_PAGES.get(folder):
            owned.setdefault(stream_of(identifier), [])
    parts = {}
    for names in _batches(owned):
        reading = _Reading(projector, {each: owned[each] for each in names}, ids)
        for stream in names:
            parts[stream] = reading.part(stream, has_sound=streams.id_of(stream) in heard).model_dump_json()
    log = projector.archive.log
    for recorded in log.of_kinds(_CORRECTIONS, began, log.end()):
        event = recorded.event
        stream = streams.entry(event.link.entry) if isinstance(event, RetellingUnlinked) else recorded.stream
        if stream in parts:
            part = Part.model_validate_json(parts[stream])
            part.facts.add(_OVERTAKEN)
            part.grounds.add(recorded.stream)
            parts[stream] = part.model_dump_json()
    return parts


def judge(projector: Projector, parts: Mapping[str, Part]) -> Iterator[tuple[str, Verdict]]:
    for names in _batches(parts):
        held = {each: [words for values in parts[each].values for words in values.words] for each in names}
        reading = _Reading(projector, held)
        yield from ((each, reading.verdict(each, parts[each])) for each in names)


def _batches(names: Collection[str]) -> Iterator[list[str]]:
    ordered = sorted(names)
    return (ordered[at : at + STREAMS_AT_A_TIME] for at in range(0, len(ordered), STREAMS_AT_A_TIME))


class _Reading:
    """Some streams, as the public has them at this moment."""

    def __init__(
        self, projector: Projector, held: Mapping[str, Sequence[Words]], on_site: Collection[Id] | None = None
    ) -> None:
        """With `on_site`, the ids that have a page, it leaves out the facts that the site cannot show."""
        self._projector, self._held, self._on_site = projector, held, on_site
        self._archive = archive = projector.archive
        self._gate = archive.gate(PUBLIC)
        self._gate.fetch(words for each in held.values() for words in each)
        entries = [streams.id_of(each) for each in held if streams.kind_of(each) == "entry"]
        self._entries, self._listed = read_entries(archive.log, entries), visible_among(projector, self._gate, entries)
        self._links = defaultdict[Id, list[str]](list)
        with projector.reading() as tables:
            for link in (each.link for each in links(tables, "about", entries)):
                if on_site is None or (link.excerpt.recording if link.excerpt else link.telling) in on_site:
                    self._links[link.entry].append(streams.retelling(link.id))

    def part(self, stream: str, *, has_sound: bool) -> Part:
        now, alike = self._now(stream), defaultdict[tuple[Openness, Kind, tuple[Id, ...]], list[Words]](list)
        for kept in self._kept(stream):
            alike[self._openness(kept.words, now), kept.kind, kept.speakers].append(kept.words)
        values = [Values(openness=key[0], kind=key[1], speakers=key[2], words=words) for key, words in alike.items()]
        silenced = now.silenced if has_sound else None
        return Part(values=values, facts=set(now.facts), silenced=silenced, grounds=self._grounds(stream, now))

    def verdict(self, stream: str, part: Part) -> Verdict:
        now = self._now(stream)
        gone = [each for each in part.values if not all(self._holds(words, each, now) for words in each.words)]
        if part.silenced is not None and without(now.silenced, part.silenced):
            gone += [each for each in part.values if each.kind in ("file", "clip")]
        people = {speaker for each in gone for speaker in each.speakers}
        return Verdict(bool(gone or part.facts.difference(now.facts)), people, self._grounds(stream, now))

    def _holds(self, words: Words, then: Values, now: _Now) -> bool:
        kept = self._gate.unjudged(words)
        if kept is None or self._openness(words, now) < then.openness:
            return False
        return kept.speakers == then.speakers or self._persons(then.speakers) <= self._persons(kept.speakers)

    def _openness(self, words: Words, now: _Now) -> Openness:
        if (kept := self._gate.read(words)) is None:
            return Openness.CLOSED
        return Openness.CURRENT if kept.kind == "name" or now.read(words) else Openness.EARLIER

    def _kept(self, stream: str) -> Iterator[Kept]:
        return filter(None, map(self._gate.unjudged, self._held[stream]))

    def _persons(self, ids: Collection[Id]) -> set[Id]:
        return {person.id if (person := self._gate.person(each)) else each for each in ids}

    def _grounds(self, stream: str, now: _Now) -> set[str]:
        speakers = {speaker for kept in self._kept(stream) for speaker in kept.speakers}
        return {*now.grounds, *map(streams.person, speakers | self._persons(speakers))}

    def _now(self, stream: str) -> _Now:
        kinds = {"entry": self._entry, "game": self._game, "recording": self._recording, "collection": self._collection}
        if (look := kinds.get(streams.kind_of(stream))) is None:
            return _Now(self._gate.read)
        return look(streams.id_of(stream)) or _Now(lambda words: None)

    def _entry(self, identifier: Id) -> _Now | None:
        if (stored := self._entries.get(identifier)) is None:
            return None
        linked = self._links[identifier]
        facts = [*linked, *[_OPEN] * (identifier in self._listed)]
        return _Now(self._only(stored.entry.description), facts, [*linked, *_around(stored)])

    def _game(self, identifier: Id) -> _Now | None:
        stored = self._archive.plays.find(identifier)
        if stored is None or stored.play.level != "public":
            return None
        moves = (str(move) for move in range(stored.play.move + 1) if stored.play.counts(move))
        return _Now(game_reader(stored.play, self._gate), [_OPEN, *moves])

    def _recording(self, identifier: Id) -> _Now | None:
        try:
            recording = find_recording(self._archive.log, identifier).recording
        except NotFound:
            return None
        facts = [*[_OPEN] * is_exported(recording, self._gate), *filter(None, [recording.entry])]
        grounds = [streams.game(recording.added.game)] if recording.added.game else []
        for stored in read_entries(self._archive.log, [recording.entry] if recording.entry else []).values():
            grounds += [stored.head.stream, *_around(stored)]
        return _Now(recording_reader(recording, self._gate), facts, grounds, recording.silenced_for(PUBLIC))

    def _collection(self, identifier: Id) -> _Now | None:
        if not (found := read_collections(self._archive.log, self._gate, [identifier])):
            return None
        collection = found[0].collection
        members = collection.members
        if self._on_site is not None:
            members = tuple(one for each in pieces_of(self._projector, self._gate, members) for one in each.members)
        return _Now(self._only((collection.title, collection.introduction)), [_OPEN, *map(key_of, members)])

    def _only(self, said: object) -> Reader:
        among = set(words_in(said))
        return lambda words: self._gate.read(words) if words in among else None


def _around(stored: StoredEntry) -> list[str]:
    entry = stored.entry
    named = ((streams.game, entry.game), (streams.batch, entry.batch), (streams.entry, entry.merged_into))
    return [stream_of(each) for stream_of, each in named if each]
