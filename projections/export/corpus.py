"""Reads evidence as games, entries and recordings. It never asks the archive, so it reads a bag's evidence alike."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from archive.recordings.chapter_texts import chapter_texts, readable_chapters
from archive.register.tellings import told_in
from archive.storage.envelope import Recorded
from domain import streams
from domain.games import GAMES
from domain.media.recordings import Recording, RecordingAttached, recording_from
from domain.media.stretches import within
from domain.media.transcript_history import passage_versions
from domain.play.lens import Lens
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR, Level, Viewer
from domain.privacy.people import Person, person_from
from domain.privacy.vault_values import Kept
from domain.register.entries import entry_from
from domain.text.wording import Wording
from domain.values import Id, Words
from projections.export import corpus_types
from projections.export.corpus_media import Media
from projections.export.corpus_order import Arrangement
from projections.export.corpus_retellings import Ends, Retellings
from projections.export.corpus_types import (
    About,
    ClipPart,
    EntryPart,
    GamePart,
    Narrator,
    Occasion,
    Part,
    RecordingPart,
    TellingPart,
)
from projections.export.folds import play_of
from projections.export.scope import LENT, Contents, Files, Placed
from projections.export.visible_events import Disclosed
from projections.indexes.register_files import kind_of
from projections.register.wordings import ToldWording, told_wordings, version_among
from projections.views.citations import game_source, readable
from projections.views.game_list import heading

GAME_PHRASES = {
    **{f"game.{key}": Wording(game.title, game.title) for key, game in GAMES.items()},
    **{f"prompt.{key}.{name}": each.wording for key, game in GAMES.items() for name, each in game.prompts.items()},
}


class _Held:
    """The `Holdings` of evidence: everybody so far, and the values of the stream at hand."""

    def __init__(self) -> None:
        self.everyone: dict[Id, Person] = {}
        self.names: dict[Words, Kept] = {}
        self.at_hand: dict[Words, Kept] = {}

    def values(self, words: Collection[Words]) -> Mapping[Words, Kept]:
        return {each: kept for each in words if (kept := self.at_hand.get(each) or self.names.get(each))}

    def people(self, people: Collection[Id]) -> Mapping[Id, Person]:
        return {each: self._person(self._person(each).merged_into or each) for each in people}

    def _person(self, identifier: Id) -> Person:
        return self.everyone.get(identifier) or Person(id=identifier)

    def entry_texts(self, entry: Id) -> Sequence[Words]:
        return ()

    def is_document(self, owner: str) -> bool:
        return False

    def levels(self, owners: Collection[str]) -> Mapping[str, Level]:
        return {}


class _Judged(Gate):
    """The real gate has judged already: what it disclosed is shown, and nothing else is there."""

    def __init__(self, held: _Held, entries: Collection[Id], viewer: Viewer) -> None:
        judged = replace(OPERATOR, language=viewer.language, readable_names=viewer.readable_names)
        super().__init__(judged, held, date.min)
        self._entries = entries

    def finds_entry(self, entry: Id) -> bool:
        return entry in self._entries

    def name(self, identifier: Id, given: Words) -> str:
        person = self.person(identifier)
        return super().name(identifier, person.name if person and not self.read(given) else given)


@dataclass
class Evenings:
    """What the games so far say of the entries and recordings that come after them."""

    occasions: dict[Id, Occasion] = field(default_factory=dict)
    retracted: set[Id] = field(default_factory=set)
    from_paper: set[Id] = field(default_factory=set)
    """Entries that were stored on the day of copying, which is not that of their evening."""
    heard_at: dict[tuple[Id, int], Id] = field(default_factory=dict)
    """The tellings that point to a recording, by game and move."""
    told_at: dict[Id, Occasion] = field(default_factory=dict)


class Met(NamedTuple):
    """All else that reading some parts leaves behind."""

    people: dict[Id, Narrator]
    tellers: set[Id]
    settings: dict[Id, About]
    ends: Ends


class Corpus:
    """To be read once, unless it is a collection's."""

    def __init__(
        self,
        evidence: Iterable[Disclosed],
        contents: Contents,
        viewer: Viewer,
        phrases: Mapping[str, Wording],
        files: Files | None,
    ) -> None:
        """`phrases` has the keys of `GAME_PHRASES`. With no `files`, its recordings name none."""
        self._phrases = phrases
        self.people: dict[Id, Narrator] = {}
        """All whom the parts so far have named."""
        self.tellers: set[Id] = set()
        """Those of them who are more than an interviewer or a photographer."""
        self.retellings = Retellings(contents)
        self._evidence = evidence
        self._contents = contents
        self._viewer, self._language = viewer, viewer.language
        self._held = _Held()
        self._entries = {entry: entry for entry in contents.entries} | contents.merged
        self._recordings = frozenset(contents.recordings)
        self._chosen = None if contents.chosen is None else frozenset(contents.chosen)
        self._lenders = frozenset(contents.lenders)
        self._lending = frozenset(contents.settings.values())
        self._settings: dict[Id, About] = {}
        self.evenings = Evenings()
        self._describes = "cite.photograph" in phrases
        """The first edition of bags knows no descriptions and no stretches."""
        self._cites_versions = "cite.version" in phrases
        """Nor do its citations name versions, or date an entry by its telling."""
        self._media = Media(files, viewer if self._describes else OPERATOR)

    def __iter__(self) -> Iterator[Part]:
        """Each game, entry and recording once. A collection's come in its order, and cut to its excerpts."""
        return self._parts() if self._contents.order is None else self._arranged.once_each()

    def for_reading(self) -> Iterator[Part]:
        """The same, but for a collection a part for each piece: a game or a recording may then come several times."""
        return self._parts() if self._contents.order is None else (part for _placed, part in self.pieces())

    def pieces(self) -> Iterator[tuple[Placed, Part]]:
        """None unless it is a collection's."""
        return iter(()) if self._contents.order is None else self._arranged.pieces()

    @cached_property
    def _arranged(self) -> Arrangement:
        return Arrangement(self._parts(), self._contents)

    def hand_over(self) -> Met:
        """For a corpus that reads only some of the evidence, and then goes on with more."""
        met = Met(self.people, self.tellers, self._settings, self.retellings.hand_over())
        self.people, self.tellers, self._settings = {}, set(), {}
        return met

    def take_over(self, met: Met, evenings: Evenings | None) -> None:
        """As if it had read those parts itself."""
        self.people |= {key: each for key, each in met.people.items() if key not in self.people}
        self.tellers |= met.tellers
        self._settings |= met.settings
        self.retellings.take_over(met.ends)
        for name, learnt in vars(evenings).items() if evenings else ():
            getattr(self.evenings, name).update(learnt)

    def _parts(self) -> Iterator[Part]:
        return self.read(self._evidence)

    def read(self, evidence: Iterable[Disclosed]) -> Iterator[Part]:
        readers: dict[str, Callable[[Id, Sequence[Recorded], Gate], Part]] = {
            "game": self._game,
            "entry": self._entry,
            "recording": self._recording,
        }
        for stream, group in groupby(evidence, key=attrgetter("recorded.stream")):
            lines, identifier = list(group), streams.id_of(stream)
            values = {kept.words: kept for line in lines for kept in line.values}
            self.retellings.read(history := [line.recorded for line in lines])
            match streams.kind_of(stream):
                case "retelling":
                    continue
                case "person":
                    self._held.everyone[identifier] = person_from(identifier, (line.recorded.event for line in lines))
                    self._held.names |= values
                case _:
                    self._held.at_hand = values
                    gate = _Judged(self._held, self._entries, self._viewer)
                    if identifier in self._lending:
                        self._settings[identifier] = _lent(identifier, history, gate)
                    if identifier not in self._lenders:
                        yield self.retellings.keep(readers[streams.kind_of(stream)](identifier, history, gate))

    def _narrators(self, people: Iterable[Id], gate: Gate) -> list[Narrator]:
        found = self._named(people, gate)
        self.tellers.update(each.id for each in found)
        return found

    def _named(self, people: Iterable[Id], gate: Gate) -> list[Narrator]:
        found = {person.id: person for each in people if (person := gate.person(each))}
        for each, person in found.items():
            if each not in self.people:
                named = gate.read(person.name) is not None
                made_up, code = (None, None) if named else (gate.readable_pseudonym(each), gate.code_name(each))
                details = tuple(gate.details(each).items())
                self.people[each] = Narrator(each, gate.call(each), named, made_up, details, code)
        return [self.people[each] for each in found]

    def _game(self, identifier: Id, history: Sequence[Recorded], gate: Gate) -> GamePart:
        play, whole = play_of(tuple(history)), self._contents.whole_games
        lens, status = Lens(play, gate), play.state.status
        head = heading(play.evening, gate, game=play.game.key, level=play.level, status=status, moves=play.move)
        head = head if whole else head.model_copy(update={"players": []})
        source = game_source(head)._replace(game=self._phrases[f"game.{head.game}"].spoken(self._language))
        occasion = self.evenings.occasions[identifier] = Occasion(head, source)
        self.evenings.retracted.update(event.entry for move, event in play.entries if not play.stands(move))
        self.evenings.from_paper.update(event.entry for _move, event in play.entries if play.from_paper)
        players = [
            corpus_types.Player(name, self._narrators(seated.people, gate))
            for name, seated in zip(head.players, play.evening.seats, strict=False)
        ]
        moves: dict[Id, list[int]] = {}
        for step in play.steps:
            if told := step.telling:
                moves.setdefault(told.id(identifier, step.move), []).append(step.move)
        wanted = (each for each in moves if whole or each in (self._chosen or ()))
        wordings = told_wordings(play, history) if self._cites_versions else {}
        self.evenings.told_at |= dict.fromkeys(moves if self._cites_versions else (), occasion)
        parts = (self._telling(each, moves[each], wordings.get(each, ()), lens, occasion) for each in wanted)
        tellings = [part for part in parts if part]
        entered_on = None if play.from_paper else _day_of(history[0])
        return GamePart(occasion, tellings, players, lens if whole else None, entered_on)

    def _telling(
        self, identifier: Id, moves: Sequence[int], wordings: Sequence[ToldWording], lens: Lens, occasion: Occasion
    ) -> TellingPart | None:
        """None for one that was retracted, unless its words are disclosed."""
        play, gate, versions = lens.play, lens.gate, []
        spoken = {move: told_in(play, move) for move in moves}
        for move, (told, _, speakers) in spoken.items():
            text = lens.optional(told.text)
            if play.stands(move) or isinstance(text, str):
                author = self._narrators(
                    (each for seat in told.seats for each in play.evening.seats[seat].people), gate
                )
                versions.append(
                    corpus_types.Version(move, author, self._narrators(speakers, gate), text, not play.stands(move))
                )
        if not versions:
            return None
        first = spoken[moves[0]].telling
        attached = [
            each
            for each in play.curation
            if isinstance(each, RecordingAttached) and each.move in moves and each.recording in self._recordings
        ]
        self.evenings.heard_at |= {(play.evening.id, each.move or 0): identifier for each in attached}
        current = max(versions, key=lambda each: (isinstance(each.text, str), not each.retracted, each.move))
        return TellingPart(
            id=identifier,
            occasion=occasion,
            prompt_key=first.prompt,
            prompt=self._phrases[f"prompt.{play.game.key}.{first.prompt}"],
            drawn=[lens.text(each) for each in first.drawn],
            nature=first.nature,
            outcome=first.outcome,
            is_sentence=first.is_sentence,
            about=self._entries.get(first.about or ""),
            versions=versions,
            current=current,
            cited_version=version_among(wordings, current.move, spoken[current.move].telling.text),
            recording=attached[-1].recording if attached else None,
            stretch_ms=attached[-1].stretch_ms if attached else None,
        )

    def _entry(self, identifier: Id, history: Sequence[Recorded], gate: Gate) -> EntryPart:
        entry = entry_from(identifier, (each.event for each in history))
        occasion = self.evenings.occasions.get(entry.game or "")
        registered_on, version = _day_of(history[0]), len(entry.versions)
        was_told = entry.source or (entry.game and not occasion)
        return EntryPart(
            id=identifier,
            fields=entry.description.typed(gate.text),
            keepers=self._narrators(entry.keepers, gate),
            level=entry.level,
            occasion=occasion,
            move=entry.move if occasion else None,
            registered_on=registered_on,
            version=version,
            cited_version=version if self._cites_versions and version > 1 else None,
            cited_on=None
            if (self._cites_versions and was_told) or identifier in self.evenings.from_paper
            else registered_on,
            told_at=self.evenings.told_at.get(entry.source or ""),
            retracted=identifier in self.evenings.retracted,
        )

    def _about(self, recording: Recording, occasion: Occasion | None, gate: Gate) -> About:
        def read(words: Words | None) -> str | None:
            return readable(gate.optional(words))

        own, evening = recording.description, occasion.source if occasion else None
        entry = self._settings.get(self._contents.settings.get(recording.entry or "", ""), About())
        return About(
            title=read(own.title) or read(recording.file_name) or entry.title,
            date=read(own.date) or (evening.day.isoformat() if evening and evening.day else entry.date),
            place=read(own.place) or entry.place or (evening.place if evening else None),
            language=read(own.language) or entry.language,
            description=read(own.text),
            maker=self._named([own.maker], gate)[0] if own.maker else None,
            file_name=read(recording.file_name),
        )

    def _recording(self, identifier: Id, history: Sequence[Recorded], gate: Gate) -> RecordingPart:
        recording = recording_from(identifier, (each.event for each in history))
        added, heard = recording.added, self._media.of(recording, gate)
        occasion, chosen = (
            self.evenings.occasions.get(added.game or ""),
            self._chosen is None or identifier in self._chosen,
        )
        versions = passage_versions(recording) if self._cites_versions else {}
        passages = [
            corpus_types.Passage(
                id=(passage := recording.passage_id(cue)),
                key=cue.key,
                number=index + 1,
                start_ms=cue.start_ms,
                end_ms=cue.end_ms,
                speaker=self._narrators([cue.speaker], gate)[0] if cue.speaker else None,
                text=gate.text(cue.text),
                chosen=self._chosen is None or self._contents.order is not None or passage in self._chosen,
                checked=cue.checked,
                timed=cue.timed,
                cited_version=versions.get(cue.key),
                translation=readable(gate.optional(cue.translation)),
            )
            for index, cue in enumerate(recording.cues)
        ]
        text = readable(gate.optional(recording.document_text)) if chosen else None
        return RecordingPart(
            id=identifier,
            kind=kind_of(recording.media_type) if self._describes else "recording",
            media_type=recording.media_type,
            size=recording.size,
            duration_ms=added.duration_ms,
            **heard._asdict(),
            level=recording.level,
            speakers=self._narrators(recording.speakers, gate),
            occasion=occasion,
            move=added.move if occasion else None,
            entry=self._entries.get(recording.entry or ""),
            nature="invented" if identifier in self._contents.fiction else None,
            about=self._about(recording, occasion, gate) if self._describes else About(),
            chosen=chosen,
            added_on=_day_of(history[0]),
            own_date=readable(gate.optional(recording.description.date)),
            passages=passages,
            pages=text.split("\n\n") if text else [],
            chapters=[
                corpus_types.ChapterPart(each.stretch_ms, *chapter_texts(each, gate))
                for each in (readable_chapters(gate, recording) if chosen else ())
            ],
            clips=[
                ClipPart(
                    id=clip.id,
                    stretch_ms=clip.stretch_ms,
                    speakers=self._narrators(clip.speakers, gate),
                    telling=self.evenings.heard_at.get((clip.game, clip.move)),
                    silenced=silenced,
                    cut=within(recording.stretches.cut, clip.stretch_ms),
                    file=file,
                )
                for clip, silenced, file in self._media.clips(recording, gate)
            ],
        )


def _day_of(recorded: Recorded) -> date:
    return date.fromisoformat(recorded.stamp.recorded_at[:10])


def _lent(entry: Id, history: Sequence[Recorded], gate: Gate) -> About:
    said = entry_from(entry, (each.event for each in history)).description
    title, period, place, language = (readable(gate.optional(getattr(said, name))) for name in LENT)
    return About(title, period, place, language)
