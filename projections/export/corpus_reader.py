"""Folds each stream of evidence into the part of a corpus that it stands for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from archive.recordings.chapter_texts import chapter_texts, readable_chapters
from archive.register.tellings import told_in
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.recordings import Recording, RecordingAttached, recording_from
from domain.media.stretches import within
from domain.media.transcript_history import passage_versions
from domain.play.lens import Lens
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR, Viewer
from domain.privacy.people import person_from
from domain.privacy.vault_values import Kept
from domain.register.entries import entry_from
from domain.text.wording import Wording
from domain.values import Id, Words
from projections.export import corpus_types
from projections.export.corpus_gate import Held, JudgedGate
from projections.export.corpus_media import Media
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
from projections.export.scope import LENT, Contents, Files
from projections.indexes.register_files import kind_of
from projections.register.wordings import ToldWording, told_wordings, version_among
from projections.views.citations import game_source, readable
from projections.views.game_list import heading

DayOf = Callable[[str], date]
"""Gives the day of an event's timestamp."""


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


class PartReader:
    """Takes the streams in the order of the evidence, since each can rest on those before it."""

    def __init__(
        self, contents: Contents, viewer: Viewer, phrases: Mapping[str, Wording], files: Files | None, day_of: DayOf
    ) -> None:
        self.people: dict[Id, Narrator] = {}
        self.tellers: set[Id] = set()
        self.evenings = Evenings()
        self.settings: dict[Id, About] = {}
        """What each entry lends to its recordings."""
        self._contents = contents
        self._phrases = phrases
        self._day_of = day_of
        self._viewer, self._language = viewer, viewer.language
        self._held = Held()
        self._entries = {entry: entry for entry in contents.entries} | contents.merged
        self._recordings = frozenset(contents.recordings)
        self._chosen = None if contents.chosen is None else frozenset(contents.chosen)
        self._lenders = frozenset(contents.lenders)
        self._lending = frozenset(contents.settings.values())
        self._describes = "cite.photograph" in phrases
        """The first edition of bags knows no descriptions and no stretches."""
        self._cites_versions = "cite.version" in phrases
        """Nor do its citations name versions, or date an entry by its telling."""
        self._media = Media(files, viewer if self._describes else OPERATOR)

    def read(self, history: Sequence[Recorded], values: dict[Words, Kept]) -> Part | None:
        """None for a person, a link, and an entry that only lends its words."""
        kind, identifier = streams.kind_of(history[0].stream), streams.id_of(history[0].stream)
        if kind == "person":
            self._held.everyone[identifier] = person_from(identifier, (each.event for each in history))
            self._held.names |= values
        if kind in ("person", "retelling"):
            return None
        self._held.at_hand = values
        gate = JudgedGate(self._held, self._entries, self._viewer)
        if identifier in self._lending:
            self.settings[identifier] = _lent(identifier, history, gate)
        readers: dict[str, Callable[[Id, Sequence[Recorded], Gate], Part]] = {
            "game": self._game,
            "entry": self._entry,
            "recording": self._recording,
        }
        return None if identifier in self._lenders else readers[kind](identifier, history, gate)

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
        entered_on = None if play.from_paper else self._day_of(history[0].stamp.recorded_at)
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
        stored_at, version = history[0].stamp.recorded_at, len(entry.versions)
        entered_on = self._day_of(stored_at)
        was_told = entry.source or (entry.game and not occasion)
        is_undated = (self._cites_versions and was_told) or identifier in self.evenings.from_paper
        return EntryPart(
            id=identifier,
            fields=entry.description.typed(gate.text),
            keepers=self._narrators(entry.keepers, gate),
            level=entry.level,
            occasion=occasion,
            move=entry.move if occasion else None,
            entered_on=entered_on,
            registered_on=date.fromisoformat(stored_at[:10]),
            version=version,
            cited_version=version if self._cites_versions and version > 1 else None,
            cited_on=None if is_undated else entered_on,
            told_at=self.evenings.told_at.get(entry.source or ""),
            retracted=identifier in self.evenings.retracted,
        )

    def _about(self, recording: Recording, occasion: Occasion | None, gate: Gate) -> About:
        def read(words: Words | None) -> str | None:
            return readable(gate.optional(words))

        own, evening = recording.description, occasion.source if occasion else None
        entry = self.settings.get(self._contents.settings.get(recording.entry or "", ""), About())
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
            added_on=self._day_of(history[0].stamp.recorded_at),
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


def _lent(entry: Id, history: Sequence[Recorded], gate: Gate) -> About:
    said = entry_from(entry, (each.event for each in history)).description
    title, period, place, language = (readable(gate.optional(getattr(said, name))) for name in LENT)
    return About(title, period, place, language)
