"""All that an export discloses, as stored events with their values. Every research format is made from this alone."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from archive.archive import Archive
from archive.people.commands import licence_of
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.recordings import Recording, recording_from
from domain.play.history import Play
from domain.privacy.details import PersonDescribed
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.privacy.people import NameCorrected, Person, PersonAdded, PersonMerged
from domain.privacy.pseudonyms import PseudonymChosen
from domain.privacy.vault_values import Kept
from domain.register.entries import entry_from
from domain.values import Id, Words, words_in
from projections.export.folds import play_of
from projections.export.scope import LENT, Contents, CuePart
from projections.export.visible_events import (
    Disclosed,
    Reader,
    game_reader,
    is_discreet,
    is_exported,
    people_of,
    recording_reader,
)
from projections.views.overtaken import overtaken

ENTRIES_AT_A_TIME = 200


class Evidence:
    """Stream after stream: the retellings, games, entries and recordings. A person comes before what names them.

    Each stream is judged as it stands when its turn comes, so a consent that is withdrawn meanwhile holds at once.
    """

    def __init__(
        self,
        archive: Archive,
        viewer: Viewer,
        contents: Contents,
        covers: Callable[[Recorded], bool] = lambda recorded: True,
        given: Collection[Id] | None = None,
    ) -> None:
        """If the export holds or names files, those of any but the `given` recordings are withheld."""
        self._given = given
        self._archive = archive
        self._viewer = viewer
        self.contents = contents
        self._covers = covers
        self._chosen = frozenset(contents.chosen or ())
        self._introduced: set[Id] = set()
        self._quoted: dict[Id, list[CuePart]] = {}
        self._only_quoted = contents.only_quoted
        for placed in contents.order or ():
            self._quoted.setdefault(placed.id, []).extend(placed.cues)

    def __iter__(self) -> Iterator[Disclosed]:
        contents = self.contents
        return chain(self.links(), self.games(contents.games), self.entries(contents.entries), self.recordings())

    def links(self) -> Iterator[Disclosed]:
        links = self._archive.log.streams(names := list(map(streams.retelling, self.contents.retellings)))
        yield from self._lines((each for name in names for each in links[name]), lambda words: None)

    def games(self, ids: Sequence[Id]) -> Iterator[Disclosed]:
        return chain.from_iterable(map(self._game, ids))

    def entries(self, ids: Sequence[Id]) -> Iterator[Disclosed]:
        starts = range(0, len(ids), ENTRIES_AT_A_TIME)
        return chain.from_iterable(self._entries(ids[start : start + ENTRIES_AT_A_TIME]) for start in starts)

    def recordings(self) -> Iterator[Disclosed]:
        for entry in self.contents.lenders:
            yield from self._setting(entry)
        for recording in self.contents.recordings:
            yield from self._recording(recording)

    def _game(self, game: Id) -> Iterator[Disclosed]:
        (history,) = self._archive.log.streams([streams.game(game)]).values()
        gate = self._archive.gate(self._viewer)
        play = play_of(tuple(history))
        if not self._viewer.sees(play.level):
            return
        read = game_reader(play, gate)
        wanted, people = self._wanted(play, history)
        gate.fetch(wanted)
        for member in (member for seated in play.evening.seats for member in seated.members):
            # A name that was since corrected gives way to the correction.
            if member.name in wanted and (kept := read(member.name)):
                wanted -= {member.name} if gate.name(member.person, member.name) != kept.value else set()
        yield from self._people(people, gate)
        yield from self._lines(history, lambda words: read(words) if words in wanted else None)

    def _wanted(self, play: Play, history: Sequence[Recorded]) -> tuple[set[Words], Sequence[Id]]:
        """Of a game that is only the setting of some tellings, no other words and no other people."""
        evening = play.evening
        if self.contents.whole_games:
            return {words for each in history for words in each.words}, evening.people
        told = ((step.move, play.corrected(step).telling) for step in play.steps)
        chosen = [telling for move, telling in told if telling and telling.id(evening.id, move) in self._chosen]
        setting = [evening.title, evening.place, evening.inherits.name if evening.inherits else None]
        people = [person for telling in chosen for seat in telling.seats for person in evening.seats[seat].people]
        return set(words_in([setting, chosen])), people

    def _entries(self, ids: Sequence[Id]) -> Iterator[Disclosed]:
        found = self._archive.log.streams([streams.entry(each) for each in ids])
        histories = [found[streams.entry(each)] for each in ids]
        entries = [
            (entry_from(identifier, (each.event for each in history if self._covers(each))), history)
            for identifier, history in zip(ids, histories, strict=True)
        ]
        whole = [entry for entry, history in entries if all(map(self._covers, history))]
        gate = self._archive.gate_of_entries(self._viewer, whole)
        gate.fetch([words for history in histories for each in history for words in each.words])
        readable = [each for each in entries if any(map(gate.read, each[0].description.texts()))]
        yield from self._people((person for entry, _ in readable for person in entry.keepers), gate)
        for _, history in readable:
            yield from self._lines((each for each in history if is_discreet(self._archive, gate, each)), gate.read)

    def _setting(self, identifier: Id) -> Iterator[Disclosed]:
        """Of an entry that only lends its words to a recording, no other words and no people."""
        history, gate = self._archive.log.stream(streams.entry(identifier)), self._archive.gate(self._viewer)
        said = entry_from(identifier, (each.event for each in history if self._covers(each))).description
        gate.fetch(lent := words_in([getattr(said, name) for name in LENT]))
        if any(map(gate.read, lent)):
            discreet = (each for each in history if is_discreet(self._archive, gate, each))
            yield from self._lines(discreet, lambda words: gate.read(words) if words in lent else None)

    def _recording(self, identifier: Id) -> Iterator[Disclosed]:
        history, gate = self._archive.log.stream(streams.recording(identifier)), self._archive.gate(self._viewer)
        recording = recording_from(identifier, (each.event for each in history))
        gate.fetch(recording.texts)
        quoted = {(cue.key, cue.text) for cue in self._quoted.get(identifier, ())}
        if quoted and not quoted <= {(cue.key, cue.text) for cue in recording.cues}:
            raise overtaken()
        if is_exported(recording, gate):
            read, is_given = recording_reader(recording, gate), self._given is None or identifier in self._given
            if identifier in self._only_quoted:
                read = _only(read, _quoted_words(recording, self._quoted[identifier]))
            yield from self._people(people_of(recording, gate), gate)
            yield from self._lines(history, lambda words: read(words) if is_given or words != recording.file else None)

    def _people(self, people: Iterable[Id], gate: Gate) -> Iterator[Disclosed]:
        """Of each, only the events that give what may be shown of them, or the one that says who they now are."""
        strangers = [each for each in dict.fromkeys(people) if each not in self._introduced]
        gate.introduce(strangers)
        survivors = [person.id for each in strangers if (person := gate.person(each))]
        strangers = [each for each in dict.fromkeys([*strangers, *survivors]) if each not in self._introduced]
        self._introduced.update(strangers)
        histories = self._archive.log.streams([streams.person(each) for each in strangers])
        known = {each: person for each in strangers if (person := gate.person(each))}
        gate.fetch(words for person in known.values() for words in person.portrait)
        for identifier, person in known.items():
            history, read = histories[streams.person(identifier)], partial(_present, person, gate)
            merges = [each for each in history if each.kind is PersonMerged]
            telling = (each for each in _latest(history) if any(map(read, words_in(each.event))))
            yield from self._lines(merges[-1:] or telling, read)

    def _lines(self, history: Iterable[Recorded], read: Reader) -> Iterator[Disclosed]:
        for each in filter(self._covers, history):
            words = each.words
            yield Disclosed(each, list(filter(None, map(read, dict.fromkeys(words)))) if words else [])

    def licences(self, people: Sequence[Id]) -> dict[Id, str]:
        """The terms that these people set for the reuse of what they told, as far as the viewer may know them."""
        gate, found = self._archive.gate(self._viewer), {}
        gate.meet(people)
        for stream, history in self._archive.log.streams([streams.person(each) for each in people]).items():
            person = streams.id_of(stream)
            if text := licence_of(self._archive, history, partial(gate.licence, person)):
                found[person] = text
        return found


def _only(read: Reader, wanted: Collection[Words]) -> Reader:
    return lambda words: read(words) if words in wanted else None


def _quoted_words(recording: Recording, quoted: Sequence[CuePart]) -> set[Words]:
    """Those cues, and what a citation says of their recording. A translation is of a whole cue."""
    said, whole = recording.description, {each.key for each in quoted if each.whole}
    translations = [cue.translation for cue in recording.cues if cue.key in whole]
    cited_by = [said.title, said.date, said.place, said.language, recording.file_name]
    return set(words_in([[each.text for each in quoted], translations, cited_by]))


def _present(person: Person, gate: Gate, words: Words) -> Kept | None:
    return gate.read(words) if words in (person.name, *person.portrait) else None


def _latest(history: Sequence[Recorded]) -> list[Recorded]:
    """The events that give a person's name, exact details, rough details and pseudonym, in their stream's order."""
    found: dict[str, Recorded] = {}
    for recorded in history:
        match recorded.event:
            case PersonAdded() | NameCorrected():
                found["name"] = recorded
            case PersonDescribed(rough=rough):
                found["rough" if rough else "exact"] = recorded
            case PseudonymChosen():
                found["pseudonym"] = recorded
    return sorted(found.values(), key=lambda each: each.position)
