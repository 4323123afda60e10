"""Brings what an earlier release stored under today's rules of consent, once, by events. It erases nothing.

What should have gone with an erasure is closed to archivists, and listed for them to erase.

Files go to their entries' present keepers, corrected wordings are closed, and copies of corrected tellings are
corrected. Rows that their sheet marked as closed are closed, with their files, unless somebody has set their level
since. Transcripts with labels among their words get a doubt. What an earlier erasure missed is closed to archivists.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from archive.archive import Archive, persistently
from archive.closed_values import record
from archive.recordings.doubts import StoredLabels, record_doubt
from archive.recordings.pointing import take_stretch
from archive.register import file_speakers
from archive.register.closing_rows import close_unless_chosen, marked_entries
from archive.register.copies import correct_copies
from archive.register.replaced_wordings import hand_over, replaced
from archive.state.items import StoredEntry, StoredRecording, find_recording, read_entries
from archive.storage import vault
from archive.storage.envelope import Recorded
from archive.storage.log import Commit
from archive.time_zone import local_day
from domain import streams
from domain.media.cues import CuesHeldBack, SpeakersDoubted, TranscriptSet
from domain.media.recordings import RecordingAttached
from domain.media.stretches import StretchErased
from domain.play import tellings
from domain.play.clerk import Deposit
from domain.privacy.access_rule import Facts, audience
from domain.privacy.consent import Terms
from domain.privacy.erasure import PersonErased
from domain.privacy.levels import OPERATOR, Level, LevelSet, strictest
from domain.privacy.people import ConsentRecorded, PeopleAbsorbed, PersonMerged, person_from
from domain.register.entries import EntryAbsorbed, EntryCorrected, EntryWithdrawn, entry_from
from domain.register.heritage import TellingCorrected, TellingPromoted
from domain.values import WITHHELD, Id, Words, words_in

_SIGNS = (EntryCorrected, EntryAbsorbed, RecordingAttached, TellingCorrected, TellingPromoted)
"""A stream with none of these needs no repair."""
_CONSENTS = (ConsentRecorded, PeopleAbsorbed, PersonMerged, PersonErased)


def repair(archive: Archive) -> None:
    """Each step changes nothing the second time, so it may be interrupted, and run by two processes at once."""
    if archive.database.query("SELECT 1 FROM repairs_due"):
        _Repair(archive).run()
        with archive.database.writing() as session:
            session.run("DELETE FROM repairs_due")


class _Repair:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._log = archive, archive.log
        self._places: dict[str, dict[int, int]] = defaultdict(dict)
        """For each stream with a sign, where in the whole log those events stand."""
        self._consents: dict[Id, list[Recorded]] = defaultdict(list)
        for each in self._log.of_kinds((*_SIGNS, *_CONSENTS), 0, self._log.end()):
            if each.is_of(_CONSENTS):
                self._consents[streams.id_of(each.stream)].append(each)
            else:
                self._places[each.stream][each.position] = each.order

    def run(self) -> None:
        transcribed = dict.fromkeys(each.stream for each in self._log.of_kinds([TranscriptSet], 0, self._log.end()))
        for stream in transcribed:
            self._store(partial(self._erased_passages, stream))
        for kind, steps in (("entry", [self._entry]), ("game", [self._copies, self._stretches])):
            for identifier in (streams.id_of(each) for each in self._places if streams.kind_of(each) == kind):
                for step in steps:
                    self._store(partial(step, identifier))
        for marked in marked_entries(self._archive):
            self._store(partial(self._closed_rows, marked))
        self._store(self._left_by_erasures)
        for stream in transcribed:
            self._store(partial(self._labels, stream))

    def _store(self, step: Callable[[Commit, Deposit], None]) -> None:
        def attempt() -> None:
            deposit = self._archive.deposit(OPERATOR)
            step(commit := self._archive.commit(OPERATOR, deposit), deposit)
            if commit.events or commit.alongside:
                self._log.store(commit)

        persistently(attempt)

    def _entry(self, identifier: Id, commit: Commit, deposit: Deposit) -> None:
        if (stored := read_entries(self._log, [identifier]).get(identifier)) is None:
            return
        entry, gate = stored.entry, deposit.gate
        reaches, closing = self._reaches(stored), defaultdict[Level, list[Words]](list)
        for kept in replaced(gate, stored, entry.description):
            if (level := strictest(kept.closed_to, reaches[kept.words])) != kept.closed_to:
                closing[level].append(kept.words)
        for level, words in closing.items():
            commit.close(stored.head, words, level)
        if not any(map(gate.unjudged, entry.description.texts())):
            keepers = entry.keepers
        elif (keepers := file_speakers.with_tellers(gate, entry, entry.keepers)) != entry.keepers:
            commit.add(stored.head, [EntryCorrected(description=entry.description, keepers=keepers)])
        hand_over(commit, gate, stored, entry.description, keepers)
        # With no keeper left, a file would open with nobody's consent behind it, and nobody would have been asked.
        for file in file_speakers.following(self._log, entry) if keepers else ():
            file_speakers.follow(commit, file, keepers)

    def _closed_rows(self, entries: list[Id], commit: Commit, _deposit: Deposit) -> None:
        close_unless_chosen(self._log, commit, entries)

    def _reaches(self, stored: StoredEntry) -> dict[Words, Level]:
        """How far each text went when it was last replaced, or less if the entry has been closed since."""
        reaches: dict[Words, Level] = {}
        entry = entry_from(stored.entry.id, [stored.history[0].event])
        played = self._archive.plays.find(entry.game) if entry.game else None
        retracted = played is not None and entry.move is not None and not played.play.counts(entry.move)
        for recorded in stored.history[1:]:
            event = recorded.event
            if isinstance(event, EntryCorrected) and (place := self._places[recorded.stream].get(recorded.position)):
                consents = [self._terms(each, place) for each in entry.keepers]
                then = audience(Facts(entry.level, consents, withdrawn=entry.withdrawn, retracted=retracted))
                day = local_day(recorded.stamp.recorded_at)
                going = set(words_in(entry.description)) - set(words_in(event.description))
                reaches |= dict.fromkeys(going, then.on(day))
            elif isinstance(event, LevelSet | EntryWithdrawn):
                level = event.level if isinstance(event, LevelSet) else "archivists"
                reaches = {words: strictest(reach, level) for words, reach in reaches.items()}
            entry = entry.after(event)
        return defaultdict(lambda: "archivists", reaches)

    def _terms(self, identifier: Id, place: int) -> Terms:
        person = person_from(identifier, (each.event for each in self._consents[identifier] if each.order < place))
        return self._terms(person.merged_into, place) if person.merged_into else person.terms

    def _copies(self, game: Id, commit: Commit, deposit: Deposit) -> None:
        play = self._archive.plays.visible(game, OPERATOR).play
        latest = {each.move: each.text for each in play.curation if isinstance(each, TellingCorrected)}
        for move, words in latest.items():
            if kept := deposit.gate.unjudged(words):
                correct_copies(self._log, commit, deposit, play, move, kept.value)

    def _stretches(self, game: Id, commit: Commit, deposit: Deposit) -> None:
        """A telling's speakers are heard in its stretch, whose passages should have gone with it."""
        play, gate, files = self._archive.plays.visible(game, OPERATOR).play, deposit.gate, dict[Id, StoredRecording]()
        for step in play.steps:
            if not (told := play.corrected(step).telling):
                continue
            for identifier, stretch in tellings.stretches_of(play, [step.move]):
                stored = files.get(identifier) or find_recording(self._log, identifier)
                speakers = tellings.speakers_of(play, told.id(game, step.move))
                recording = file_speakers.add_speakers(commit, stored, speakers)
                recording = take_stretch(commit, gate, stored._replace(recording=recording), play, step.move, stretch)
                files[identifier] = stored._replace(recording=recording)

    def _erased_passages(self, stream: str, commit: Commit, deposit: Deposit) -> None:
        """Their words can still be heard, unless a restore has already been told of the stretch."""
        (recording, head), gate = find_recording(self._log, streams.id_of(stream)), deposit.gate
        gate.fetch(cue.text for cue in recording.cues)
        erased = (cue for cue in recording.cues if cue.text != WITHHELD and gate.unjudged(cue.text) is None)
        heard = {(cue.start_ms, cue.end_ms) for cue in erased if not any(map(cue.overlaps, recording.erased_stretches))}
        if heard and gate.unjudged(recording.file):
            record(commit, gate, head, recording, [StretchErased(stretch_ms=each) for each in sorted(heard)])

    def _labels(self, stream: str, commit: Commit, deposit: Deposit) -> None:
        """Speakers whose names were left among the words of a transcript."""
        recording, head = find_recording(self._log, streams.id_of(stream))
        doubt = StoredLabels(deposit.gate, recording).doubt()
        if doubt and not any(each.is_of(SpeakersDoubted) for each in self._log.stream(stream)):
            record_doubt(commit, deposit.gate, head, recording, doubt)

    def _left_by_erasures(self, commit: Commit, deposit: Deposit) -> None:
        """What they said at a table that played on stays as it is."""
        erased = [each for each, history in self._consents.items() if any(e.kind is PersonErased for e in history)]
        ids = [each for one in erased if (person := deposit.gate.person(one)) for each in person.ids]
        with self._archive.database.reading() as session:
            spoken = vault.spoken_by(session, ids)
        left: dict[str, list[Words]] = defaultdict(list)
        for kept in spoken:
            if kept.kind == "words" and kept.move is None and kept.closed_to != "archivists":
                left[kept.owner].append(kept.words)
        for owner, words in left.items():
            head = self._log.head(owner)
            commit.add(head, [CuesHeldBack(words=tuple(words))] if streams.kind_of(owner) == "recording" else [])
            commit.close(head, words, "archivists")
