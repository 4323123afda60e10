"""All that one person told, in order of time, and who can see each thing. It is what their own page shows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from pydantic import Field

from archive.archive import Archive
from archive.state.items import StoredEntry, read_entries
from archive.state.requests import stream_of
from archive.storage import vault
from archive.storage.envelope import Recorded
from archive.time_zone import local_day
from domain import streams
from domain.errors import NotFound
from domain.input_types import known_id
from domain.media.description_fields import LABELS, TEXTS
from domain.media.recordings import recording_from
from domain.media.transcripts import in_order_of_time
from domain.media.types import sort_of
from domain.play.history import Play, Step
from domain.play.views import View
from domain.privacy.closing import Closures, StoryClosed, closed_level
from domain.privacy.levels import RANK, Level, Viewer, strictest
from domain.privacy.people import Person
from domain.privacy.requests import StoryKind, StoryPlace
from domain.register.entry_fields import FIELDS, SHOWN_FIELDS
from domain.register.heritage import Told
from domain.text.messages import _
from domain.values import Id, Words, words_in
from projections.views.citations import minute
from projections.views.own_files import CALLED, OwnClip, OwnFile, clip_views, file_view
from projections.views.own_gate import own_gate, perhaps_anothers

AUDIENCES = {
    "public": _("anybody, on the internet too"),
    "researchers": _("the association, and researchers"),
    "members": _("only the association"),
    "archivists": _("only those who look after the archive"),
}
"""The levels, as they are put to a narrator."""
_TOLD = ("words", "file", "clip")


class Part(View):
    key: str | None
    """By which it is corrected: a wording's move, an entry's field or a line's number."""
    label: str | None
    text: str
    seen_by: Level
    checked: bool = True
    """False for a machine's words that no person has checked."""
    passage: Id | None = Field(default=None, exclude=True)
    """For pages: a line keeps this when others are split or joined, and its number changes."""


class OwnStory(View):
    kind: StoryKind
    id: Id
    game: Id | None
    day: date | None
    """Of its evening, or else when it came into the archive."""
    evening: str | None
    title: str
    """For a telling, its prompt."""
    parts: list[Part]
    seen_by: Level | None
    """The most open level that may read any of its words today."""
    about: list[Part] = Field(default_factory=list)
    """Of a recording, a photograph or a document: how the archive describes it."""
    file: OwnFile | None
    clips: list[OwnClip] = Field(default_factory=list)
    shared: bool
    """Whether others have a part in it."""
    closed_at: str | None
    """When they closed it themselves, if it is still so."""

    @property
    def place(self) -> StoryPlace:
        return StoryPlace(kind=self.kind, id=self.id, game=self.game if self.kind == "telling" else None)


class _Setting(NamedTuple):
    """Where a story stands in time. These sort."""

    day: date
    recorded_at: str
    game: Id = ""
    move: float = 0
    evening: str | None = None
    is_dated: bool = True
    """False for an evening from paper whose day is not known."""


class _Line(NamedTuple):
    key: str | None
    label: str | None
    words: Words | None
    retracted: bool = False
    checked: bool = True
    passage: Id | None = None


class OwnStories:
    def __init__(self, archive: Archive, viewer: Viewer, person: Person) -> None:
        self._archive = archive
        self._gate = own_gate(archive, viewer, person)
        self._hears = viewer.hears
        self._games: dict[Id, tuple[Play, _Setting]] = {}

    def all(self) -> list[OwnStory]:
        with self._archive.database.reading() as session:
            spoken = [kept for kept in vault.spoken_by(session, self._gate.ids) if kept.kind in _TOLD]
        self._gate.fetch(kept.words for kept in spoken)
        return self._in({kept.owner for kept in spoken})

    def find(self, typed: str) -> OwnStory:
        if found := next((each for each in self.all() if each.id == known_id(typed)), None):
            return found
        raise NotFound(_("That is none of this person's stories."))

    def at(self, place: StoryPlace) -> OwnStory | None:
        return next((each for each in self._in([stream_of(place)]) if each.id == place.id), None)

    def _in(self, owners: Collection[str]) -> list[OwnStory]:
        def ids(kind: str) -> list[Id]:
            return [streams.id_of(each) for each in owners if streams.kind_of(each) == kind]

        log = self._archive.log
        found = [
            *(story for game in ids("game") for story in self._tellings(game)),
            *map(self._entry, read_entries(log, ids("entry")).values()),
            *map(self._recording, log.streams(list(map(streams.recording, ids("recording")))).values()),
        ]
        found.sort(key=lambda pair: (pair[0][:4], pair[1].kind == "recording", pair[1].title, pair[1].id))
        return [story for _setting, story in found if story.parts or story.about or story.file or story.clips]

    def _game(self, game: Id) -> tuple[Play, _Setting]:
        if game not in self._games:
            stored, stream = self._archive.plays.find(game), streams.game(game)
            assert stored is not None
            play, evening = stored.play, stored.play.evening
            entered = _entered(self._archive.log.streams([stream], first_and=type(play.opened))[stream])
            name = self._gate.value(evening.title) or play.game.title
            called = ", ".join(filter(None, (name, self._gate.value(evening.place))))
            day, is_dated = evening.played_on or entered.day, bool(evening.played_on) or not play.from_paper
            self._games[game] = play, entered._replace(day=day, game=game, evening=called, is_dated=is_dated)
        return self._games[game]

    def _setting(self, history: Sequence[Recorded], game: Id | None, move: int | None) -> _Setting:
        return self._game(game)[1]._replace(move=move or float("inf")) if game else _entered(history)

    def _tellings(self, game: Id) -> Iterator[tuple[_Setting, OwnStory]]:
        (play, setting), wordings = self._game(game), dict[Id, list[Step]]()
        self._gate.fetch(words_in([step.events for step in play.steps if step.telling]))
        for step in map(play.corrected, play.steps):
            if told := step.telling:
                wordings.setdefault(told.id(game, step.move), []).append(step)
        for identifier, steps in wordings.items():
            told, place = steps[0].telling, StoryPlace(kind="telling", id=identifier, game=game)
            assert told is not None
            lines = (line for step in steps for line in self._wording(play, step, again=step is not steps[0]))
            title = self._hears(play.game.prompts[told.prompt].wording)
            yield self._story(place, setting._replace(move=steps[0].move), title, lines, play.closures)

    def _wording(self, play: Play, step: Step, *, again: bool) -> Iterator[_Line]:
        told, retracted = step.telling, not play.stands(step.move)
        assert told is not None
        yield _Line(str(step.move), self._hears(_("Put another way")) if again else None, told.text, retracted)
        for words in dict.fromkeys(words_in([each for each in step.events if isinstance(each, Told)])):
            if words != told.text and (kept := self._gate.read(words)) and kept.move == step.move:
                yield _Line(None, self._hears(_("It speaks of")), words, retracted)

    def _entry(self, stored: StoredEntry) -> tuple[_Setting, OwnStory]:
        entry, described, gate = stored.entry, stored.entry.description, self._gate
        lines = [
            *(_Line(name, self._hears(FIELDS[name].label), getattr(described, name)) for name in SHOWN_FIELDS),
            *(_Line(None, self._hears(FIELDS["tags"].label), each) for each in described.tags),
            *(_Line(None, gate.value(each.name), each.text) for each in described.extra),
        ]
        if entry.game and entry.move is not None and not self._game(entry.game)[0].stands(entry.move):
            lines = [each._replace(retracted=True) for each in lines]
        setting = self._setting(stored.history, entry.game, entry.move)
        title = gate.value(described.title) or self._hears(_("Something that you told"))
        return self._story(StoryPlace(kind="entry", id=entry.id), setting, title, lines, entry.closures)

    def _recording(self, history: Sequence[Recorded]) -> tuple[_Setting, OwnStory]:
        recording = recording_from(streams.id_of(history[0].stream), (each.event for each in history))
        added, gate, described = recording.added, self._gate, recording.description
        shared = recording.doubt is not None or not gate.ids.issuperset(recording.speakers)
        doubtful = perhaps_anothers(recording, gate.ids)
        numbers = {cue.key: number for number, cue in enumerate(recording.cues, 1)}
        # Where several speak, or may, a line that names nobody may be another's.
        lines = [
            line
            for cue in in_order_of_time(recording.cues)
            if (cue.speaker or not shared) and cue.text not in doubtful
            for line in (
                _Line(str(numbers[cue.key]), None, cue.text, checked=cue.checked, passage=recording.passage_id(cue)),
                _Line(None, self._hears(_("Translation")), cue.translation),
            )
        ]
        chapters = (each for each in recording.index.chapters if not shared and each.title not in doubtful)
        lines += [
            _Line(None, self._hears(_("In the index, at {time}", time=minute(chapter.stretch_ms[0]))), words)
            for chapter in chapters
            for words in words_in(chapter)
        ]
        title, named = CALLED[sort_of(recording.media_type)], gate.value(described.title)
        setting = self._setting(history, added.game, added.move)
        if recording.entry and (entry := read_entries(self._archive.log, [recording.entry]).get(recording.entry)):
            setting = self._setting(entry.history, entry.entry.game, entry.entry.move)
            named = named or gate.value(entry.entry.description.title)
        title = _("{what}: {title}", what=title, title=named) if named else title
        place = StoryPlace(kind="recording", id=recording.id)
        setting, story = self._story(place, setting, self._hears(title), lines, recording.closures)
        about = [
            Part(key=name, label=self._hears(LABELS[name].words), text=kept.value, seen_by=gate.reach(kept))
            for name in TEXTS
            if (words := getattr(described, name)) and (kept := gate.read(words))
        ]
        file, clips = file_view(self._archive, recording, gate), list(clip_views(self._archive, recording, gate))
        return setting, story.model_copy(update={"about": about, "file": file, "clips": clips, "shared": shared})

    def _story(
        self, place: StoryPlace, setting: _Setting, title: str, lines: Iterable[_Line], closures: Closures
    ) -> tuple[_Setting, OwnStory]:
        gate = self._gate
        said = [(line, kept) for line in lines if line.words and (kept := gate.read(line.words)) and kept.speakers]
        parts = [
            Part(key=key, label=label, text=kept.value, seen_by=seen_by, checked=checked, passage=passage)
            for (key, label, _words, retracted, checked, passage), kept in said
            for seen_by in [strictest(gate.reach(kept), closed_level(retracted))]
        ]
        return setting, OwnStory(
            kind=place.kind,
            id=place.id,
            game=setting.game or None,
            day=setting.day if setting.is_dated else None,
            evening=setting.evening,
            title=title,
            parts=parts,
            seen_by=min((part.seen_by for part in parts), key=RANK.__getitem__, default=None),
            file=None,
            shared=any(not gate.ids.issuperset(kept.speakers) for _line, kept in said),
            closed_at=self._closed_at(place, closures),
        )

    def _closed_at(self, place: StoryPlace, closures: Closures) -> str | None:
        theirs = [each for each in closures if each.story == place.id and not self._gate.ids.isdisjoint(each.people)]
        if not theirs:
            return None
        (history,) = self._archive.log.streams([stream_of(place)], first_and=StoryClosed).values()
        return next(each.stamp.recorded_at for each in reversed(history) if each.event in theirs)


def _entered(history: Sequence[Recorded]) -> _Setting:
    recorded_at = history[0].stamp.recorded_at
    return _Setting(local_day(recorded_at), recorded_at)
