"""Reads the closing acts and the erasures out of an archive."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any

from archive.archive import Archive
from archive.closings.declared import CLOSING, ERASING
from archive.closings.retimings import Retimings
from archive.integrity.erasures import Erasures, carried_erasures, erasures_in
from archive.people.closures import goes_with_the_story
from archive.storage import noted_acts, vault
from archive.storage.envelope import DamagedEvent, Recorded, is_intact
from archive.storage.log import Log
from domain import streams
from domain.errors import Unavailable
from domain.events import Event
from domain.media import cues, stretches
from domain.media.descriptions import RecordingMoved
from domain.media.recordings import SpeakersSet
from domain.media.transcribers import TranscriberDismissed
from domain.play.events import MovesRetracted
from domain.privacy import closing_acts as acts
from domain.privacy.closing import StoryClosed, WordsClosed
from domain.privacy.closing_acts import AnyAct, History
from domain.privacy.consent import Terms
from domain.privacy.erasure import WordsErased
from domain.privacy.levels import LevelSet
from domain.privacy.people import ConsentRecorded, NameCorrected, PeopleAbsorbed, PersonMerged
from domain.privacy.requests import RequestMade
from domain.register.collections import CollectionWithdrawn, PiecesRemoved, key_of
from domain.register.entries import CoordinatesRounded, EntryCorrected, EntryMerged, EntryWithdrawn, entry_from
from domain.register.heritage import TellingCorrected
from domain.register.places import PlaceMarked, PlacePositioned
from domain.register.retellings import RetellingUnlinked
from domain.register.sheet_imports import ImportWithdrawn
from domain.values import Id


def origin(log: Log) -> str | None:
    return _mark(log.at(1)) if log.end() else None


def history(archive: Archive) -> History:
    found = {each.id: each for each in (*_Finder(archive.log).acts(0), *noted_acts.noted(archive.database))}
    return History(origin=origin(archive.log), until=archive.clock_watch.believed().date(), acts=tuple(found.values()))


def erasures(archive: Archive) -> Erasures:
    own = erasures_in(_sound(archive.log, (*ERASING, PersonMerged), 0))
    return own.plus(carried_erasures(archive.database))


def has_closed_since(log: Log, place: int) -> bool:
    return any(_sound(log, ERASING, place)) or any(_Finder(log).acts(place))


def _mark(recorded: Recorded) -> str:
    return (recorded.head.digest or "")[:32]


def _sound(log: Log, kinds: tuple[type[Event], ...], after: int) -> Iterator[Recorded]:
    """A damaged archive is just when an old backup will be restored, so what can be read of it is listed."""
    for recorded in log.of_kinds(kinds, after, log.end()):
        with suppress(Unavailable, TypeError):
            if is_intact(recorded.stored) and recorded.event:
                yield recorded


class _Finder:
    def __init__(self, log: Log) -> None:
        self._log = log
        self._retimings = Retimings(log)
        self._edit: Recorded | None = None
        self._story: Recorded | None = None

    def acts(self, after: int) -> Iterator[AnyAct]:
        for recorded in _sound(self._log, CLOSING, after):
            if isinstance(recorded.event, cues.TranscriptEdited):
                self._edit = recorded
            elif isinstance(recorded.event, StoryClosed) and streams.kind_of(recorded.stream) != "recording":
                self._story = recorded
            # An act may need another event, and one that is damaged must not keep all later acts from the list.
            with suppress(DamagedEvent):
                if act := self._act(recorded):
                    yield act

    def _act(self, recorded: Recorded) -> AnyAct | None:
        own: dict[str, Any] = {"id": _mark(recorded), "at": recorded.stamp.recorded_at, "of": recorded.stream}
        match event := recorded.event:
            case LevelSet() | WordsClosed() | stretches.StretchClosed() | stretches.TellingWithheld() if (
                event.level == "public"
            ):
                return None
            case LevelSet():
                return acts.LevelLowered(**own, level=event.level)
            case EntryWithdrawn() | ImportWithdrawn() | CollectionWithdrawn():
                return acts.Withdrawn(**own)
            case PiecesRemoved():
                return acts.TakenOut(**own, pieces=tuple(map(key_of, event.members)))
            case RetellingUnlinked(link=link):
                return acts.RetellingParted(**own, entry=link.entry, game=link.game, telling=link.telling)
            case CoordinatesRounded():
                return acts.MadeRough(**own)
            case PlaceMarked():
                return acts.MadeRough(**own, place=event.place) if event.rough else None
            case PlacePositioned():
                return None if event.position else acts.Unplaced(**own, place=event.place)
            case MovesRetracted():
                return acts.Retracted(**own, move=recorded.move or 0, to=event.to)
            case ConsentRecorded():
                return acts.ConsentGiven(**own, terms=event.terms)
            case NameCorrected():
                return acts.NameTakenAway(**own)
            case PeopleAbsorbed():
                return acts.PeopleJoined(**own, people=event.people, terms=event.terms or Terms())
            case RequestMade(wish="erasure" | "correction" as wish):
                own["of"] = streams.person(event.person)
                return acts.Asked(**own, request=event.request, wish=wish, story=event.story)
            case RequestMade():
                return None
            case EntryCorrected():
                return acts.SpeakersNamed(**own, people=event.keepers)
            case SpeakersSet():
                return acts.SpeakersNamed(**own, people=event.speakers)
            case TellingCorrected():
                return acts.TellingReplaced(**own, move=event.move)
            case WordsErased():
                return acts.ItemErased(**own, item=event.item) if event.item else None
            case EntryMerged():
                return acts.EntryFolded(**own, into=event.into)
            case WordsClosed() if self._story and goes_with_the_story(self._story, recorded):
                # The story's own act closes them, and lets its reopening open them.
                return None
            case WordsClosed():
                hides = not self._only_keeps_the_past(recorded, event)
                return acts.WordsHidden(**own, words=event.words, level=event.level) if hides else None
            case StoryClosed():
                return acts.StoryShut(**own, people=event.people, story=event.story, stretch_ms=event.stretch_ms)
        return self._of_a_recording(recorded, own)

    def _of_a_recording(self, recorded: Recorded, own: dict[str, Any]) -> AnyAct | None:
        match event := recorded.event:
            case cues.TranscriptSet():
                return acts.TranscriptReplaced(**own, people=event.speakers)
            case cues.CueCorrected():
                return acts.CueReplaced(**own, key=event.cue.key)
            case cues.CuesHeldBack():
                return acts.WordsHidden(**own, words=event.words, level="archivists")
            case cues.SpeakersDoubted():
                return acts.Doubted(**own, keys=event.cues)
            case cues.DraftsReleased():
                return None if event.released else acts.DraftsTakenBack(**own)
            case cues.TranscriptDrafted():
                ever_released = len(self._log.streams([own["of"]], first_and=cues.DraftsReleased)[own["of"]]) > 1
                return acts.DraftsTakenBack(**own) if ever_released else None
            case cues.TranscriptEdited():
                moved = self._retimings.of(recorded.stream, event)
                return acts.CuesRetimed(**own, cues=moved) if moved else None
            case cues.WordingsShared():
                # The backup has them under somebody who did not say them.
                return acts.WordsHidden(**own, words=event.words, level="archivists")
            case TranscriberDismissed():
                return acts.WorkTakenBack(**own, account=event.account)
            case stretches.StretchClosed() | stretches.TellingWithheld():
                return acts.StretchShut(**own, stretch_ms=event.stretch_ms, level=event.level)
            case stretches.Clip():
                return acts.ClipEnded(**own, game=event.game, move=event.move)
            case stretches.ClipWithdrawn():
                return acts.ClipEnded(**own, clip=event.clip)
            case RecordingMoved(entry=None):
                return None
            case RecordingMoved(entry=str(entry)):
                place = entry_from(entry, [each.event for each in self._log.stream(streams.entry(entry))[:1]])
                return acts.Moved(**own, entry=entry, batch=place.batch, game=place.game, move=place.move)
        raise TypeError(f"{event.stored_as} is declared as closing, and becomes no act")

    def _only_keeps_the_past(self, recorded: Recorded, event: WordsClosed) -> bool:
        """Nearly every save in the editor keeps the replaced wordings as closed as they are. What had closed them is
        in the list already, and stays in force in a restore, unless it is an embargo, which runs out."""
        edit = self._edit
        if edit is None or (edit.stream, edit.stamp) != (recorded.stream, recorded.stamp):
            return False
        assert isinstance(edit.event, cues.TranscriptEdited)
        if event.level == "archivists" or not set(event.words).isdisjoint(cues.values_of(edit.event.put)):
            return False
        held = vault.read(self._log.database, event.words).values() if self._embargoes else ()
        day = date.fromisoformat(recorded.stamp.recorded_at[:10])
        return all(self._embargoes.get(each, date.min) < day for kept in held for each in kept.speakers)

    @cached_property
    def _embargoes(self) -> dict[Id, date]:
        """The last day of any that each person has ever had, under any of their ids."""
        found, merged = dict[Id, date](), dict[Id, Id]()
        for recorded in _sound(self._log, (ConsentRecorded, PeopleAbsorbed, PersonMerged), 0):
            person, event = streams.id_of(recorded.stream), recorded.event
            if isinstance(event, PersonMerged):
                merged[person] = event.into
            elif isinstance(event, ConsentRecorded | PeopleAbsorbed) and event.terms and event.terms.embargo:
                found[person] = max(event.terms.embargo, found.get(person, date.min))
        return found | {
            each: max(found[into], found.get(each, date.min)) for each, into in merged.items() if into in found
        }
