"""Whatever can be set beside another, read through the gate: a telling, one wording of it, an excerpt, an entry's text.

Each has a key: an entry's or a telling's id, `TELLING:MOVE` for one wording, or `RECORDING:CODE` for an excerpt.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import Literal, NamedTuple

from pydantic import Field

from archive.db.interface import in_lists
from domain import limits
from domain.errors import Malformed, NotFound
from domain.media.excerpts import Excerpt
from domain.media.recordings import RecordingAttached
from domain.play.history import Play
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.register.collections import key_of
from domain.text.messages import _
from domain.text.periods import years_of
from domain.text.phrases import quoted
from domain.text.wording import Nature
from domain.values import UUID_PATTERN, Id
from projections.engine.projector import Projector
from projections.indexes.register_passages import cue_of
from projections.indexes.visible_items import Selection
from projections.register.excerpts import Excerpts, Sound, Today
from projections.register.hits import Found, hits, read_found
from projections.register.results import Hit
from projections.register.snippets import Marker
from projections.views.citations import Source, readable, shortened
from projections.views.portraits import Byline, bylines
from projections.views.recordings import Playable, attachments

_KEY = re.compile(rf"(?:.*/)?({UUID_PATTERN})(?:(?::|/excerpts/)([0-9][0-9.-]{{0,100}}))?(?:[?#].*)?")
"""Also at the end of a page's address, which is what a reader has to paste."""


class Paragraph(NamedTuple):
    text: str | None
    """None for lines that are withheld."""
    speaker: str | None = None
    checked: bool = True


class Version(View):
    key: str
    kind: Literal["entry", "telling", "wording", "excerpt"]
    path: str
    """Of its own page."""
    title: str | None
    """An entry's or a recording's; or the prompt that drew a telling out."""
    narrators: list[str]
    bylines: list[Byline]
    """Of a wording, those who worded it so."""
    date: str | None
    """A day as `YYYY-MM-DD`, or a period as it was typed."""
    place: str | None
    nature: Nature | None
    snippet: str
    checked: bool = True
    """False if a machine wrote any of it, and nobody has checked that."""
    retracted: bool = False
    withdrawn: bool = False
    blunting: int | None = None
    """How many Bluntings led to this wording; `null` if none did."""
    start: float | None = None
    """The second at which an excerpt begins in its recording."""

    id: Id = Field(exclude=True)
    """The entry, the telling or the recording."""
    paragraphs: list[Paragraph] = Field(exclude=True, repr=False)
    game: Id | None = Field(None, exclude=True)
    move: int | None = Field(None, exclude=True)
    today: Today | None = Field(None, exclude=True, repr=False)

    @property
    def texts(self) -> list[str]:
        return [each.text or "" for each in self.paragraphs]

    @property
    def passages(self) -> list[Id]:
        return [each.passage for each in self.today.lines if each.passage] if self.today else []

    @property
    def when(self) -> tuple[str, float]:
        """These sort. A period stands at its first year, and what has no date comes last."""
        day, within = self.date or "", self.move or self.start or 0
        with suppress(ValueError):
            if date.fromisoformat(day).isoformat() == day:
                return day, within
        return f"{years[0]:04}" if (years := years_of(day)) else "9999", within


class Heard(NamedTuple):
    file: Playable
    sounds: list[Sound]


def absent(typed: str) -> NotFound:
    return NotFound(_("There is no entry, telling or excerpt {typed} that is open to you.", typed=quoted(typed)))


def _snippet(paragraphs: Sequence[Paragraph]) -> str:
    return shortened(" ".join(each.text or "[…]" for each in paragraphs), 240)


class Versions:
    """For one request of one viewer. What they may not read is left out of every answer."""

    def __init__(self, projector: Projector, viewer: Viewer, language: str = "en") -> None:
        self.projector, self.gate = projector, projector.archive.gate(viewer)
        self._language = language
        self._recordings: dict[Id, Excerpts | None] = {}
        self._plays: dict[Id, Play] = {}
        self.survivors: dict[Id, Id] = {}
        """Of the duplicates that were read, the entries that they were merged into."""

    def find(self, typed: str) -> Version:
        """By a key, a passage's id, or the address of a page."""
        if found := self.named(typed):
            return found
        raise absent(typed)

    def named(self, typed: str) -> Version | None:
        if len(typed) > limits.QUERY_CHARACTERS or (match := _KEY.fullmatch(typed.strip().lower())) is None:
            return None
        identifier, part = match.groups()
        if part and part.isdecimal():
            return next((each for each in self.wordings(identifier) if each.move == int(part)), None)
        if part:
            return self.excerpt(excerpt) if (excerpt := Excerpt.read(identifier, part)) else None
        return self.items([identifier]).get(identifier) or self._passage(identifier)

    def items(self, ids: Collection[Id]) -> dict[Id, Version]:
        """Entries and tellings. A telling comes in its latest wording that counts."""
        return {
            identifier: max(own, key=lambda each: (not each.retracted, each.move or 0))
            for identifier, own in self._read(ids).items()
        }

    def wordings(self, telling: Id) -> list[Version]:
        """From the first on. Each names only whoever worded it so."""
        own = [each for each in self._read([telling]).get(telling, ()) if each.kind == "telling"]
        return list(map(self._wording, own))

    def excerpt(self, cited: Excerpt) -> Version | None:
        """One that somebody typed, and so may be nonsense."""
        with suppress(NotFound, Malformed):
            return self.excerpts([cited]).get(cited)
        return None

    def excerpts(self, cited: Iterable[Excerpt]) -> dict[Excerpt, Version]:
        """In today's words, and under their key."""
        by_recording = defaultdict[Id, list[Excerpt]](list)
        for each in cited:
            by_recording[each.recording].append(each)
        return {
            each: self._quoted(today, reader.source)
            for recording, own in by_recording.items()
            if (reader := self._excerpts(recording))
            for each, today in reader.today(own).items()
        }

    def has_open_ends(self, cited: Excerpt) -> bool:
        return (reader := self._excerpts(cited.recording)) is not None and reader.has_open_ends(cited)

    def cues(self, recording: Id, first: int, last: int) -> Version | None:
        """The excerpt that runs from one of today's cues to another, by their keys."""
        with suppress(NotFound, Malformed):
            if reader := self._excerpts(recording):
                return self.excerpt(reader.of_cues([first, last], None))
        return None

    def heard(self, version: Version) -> list[Heard]:
        """A file with no sounds is one whose voice is withheld."""
        if version.today and (reader := self._excerpts(version.id)):
            return [Heard(*reader.heard(stretch))] if (stretch := version.today.excerpt.stretch_ms) else []
        if version.kind == "entry" or version.game is None:
            return []
        curation = self._play(version.game).curation
        own = (each for each in curation if isinstance(each, RecordingAttached) and each.move == version.move)
        heard = []
        for each in attachments(self.projector.archive, self.gate, own):
            if each.seconds is not None:
                start, end = each.stretch or (0, each.seconds)
                zero, part = (start, f"clips/{each.clip}") if each.clip else (0, "copy")
                address = f"/api/v1/recordings/{each.id}/{part}"
                sound = Sound(
                    address=address,
                    start=start - zero,
                    end=round(end - zero, 3),
                    clip=each.clip,
                    withheld=each.withheld,
                )
                heard.append(Heard(each, [sound] if each.clip or each.audible else []))
        return heard

    def _quoted(self, today: Today, source: Source) -> Version:
        stretch = today.excerpt.stretch_ms
        turns = groupby(today.lines, lambda line: (isinstance(line.text, str), line.speaker, line.checked))
        paragraphs = [
            Paragraph(" ".join(str(line.text) for line in lines) if is_open else None, speaker, checked)
            for (is_open, speaker, checked), lines in turns
        ]
        return Version(
            key=key_of(today.excerpt),
            kind="excerpt",
            path=source._replace(excerpt=today.excerpt.code).path,
            title=source.title,
            narrators=[each.name for each in today.narrators],
            bylines=today.narrators,
            date=source.day.isoformat() if source.day else source.period,
            place=source.place,
            nature=source.nature,
            snippet=_snippet(paragraphs),
            checked=all(each.checked for each in paragraphs),
            start=stretch[0] / 1000 if stretch else None,
            id=today.excerpt.recording,
            paragraphs=paragraphs,
            today=today,
        )

    def _passage(self, passage: Id) -> Version | None:
        with self.projector.reading() as tables:
            place = cue_of(tables, passage)
        return self.cues(place.recording, place.key, place.key) if place else None

    def _excerpts(self, recording: Id) -> Excerpts | None:
        if recording not in self._recordings:
            self._recordings[recording] = None
            with suppress(NotFound):
                self._recordings[recording] = Excerpts(self.projector, self.gate.viewer, recording)
        return self._recordings[recording]

    def _play(self, game: Id) -> Play:
        if game not in self._plays:
            stored = self.projector.archive.plays.find(game)
            assert stored is not None
            self._plays[game] = stored.play
        return self._plays[game]

    def _wording(self, wording: Version) -> Version:
        play = self._play(wording.game or "")
        told = play.steps[wording.move or 0].telling
        people = (person for seat in (told.seats if told else ()) for person in play.evening.seats[seat].people)
        by = bylines(self.gate, people)
        credited = {"narrators": [each.name for each in by], "bylines": by}
        return wording.model_copy(update={"key": f"{wording.key}:{wording.move}", "kind": "wording", **credited})

    def _read(self, ids: Collection[Id]) -> dict[Id, list[Version]]:
        if not ids:
            return {}
        seen = Selection.visible(self.gate).where("i.recording IS NULL")
        with self.projector.reading() as tables:
            selections = (seen.where(f"i.id IN ({marks})", *some) for marks, some in in_lists(ids))
            keys = [key for each in selections for (key,) in tables.run(each.select("v.key"), each.parameters)]
            found = read_found(tables, sorted(keys), self.gate)
        read = defaultdict[Id, list[Version]](list)
        for version in self._versions(found):
            read[version.id].append(version)
        return read

    def _versions(self, found: Sequence[Found]) -> Iterator[Version]:
        gate, shown = self.gate, hits(found, self.gate, self._language, Marker(()))
        plays = {each.game: self._play(each.game) for each in found if each.kind == "telling" and each.game}
        gate.fetch(filter(None, (play.evening.place for play in plays.values())))
        for each, hit in zip(found, shown, strict=True):
            if any(map(gate.read, each.description.texts())):
                if each.merged_into:
                    self.survivors[each.id] = each.merged_into
                version = self._version(each, hit)
                yield self._told(version, plays[each.game or ""]) if each.kind == "telling" else version

    def _version(self, found: Found, hit: Hit) -> Version:
        text = readable(self.gate.optional(found.description.text))
        paragraphs = [Paragraph(text)] if text else []
        return Version(
            key=found.id,
            kind="telling" if found.kind == "telling" else "entry",
            path=f"/register/{found.id}",
            title=hit.title,
            narrators=hit.speakers,
            bylines=hit.bylines,
            date=readable(hit.period),
            place=readable(hit.place) or hit.evening_place,
            nature=hit.nature,
            snippet=_snippet(paragraphs),
            retracted=hit.retracted,
            withdrawn=hit.withdrawn,
            id=found.id,
            paragraphs=paragraphs,
            game=hit.game,
            move=hit.move,
        )

    def _told(self, version: Version, play: Play) -> Version:
        evening, move = play.evening, version.move or 0
        told, day = play.steps[move].telling, evening.played_on
        facts: dict[str, object] = {
            "date": day and day.isoformat(),
            "place": readable(self.gate.optional(evening.place)),
        }
        if told and told.rewords:
            facts["blunting"] = play.rewordings[move].number
        return version.model_copy(update=facts)
