"""One item of the Register, whole: its fields, its history, its tellings and its recordings."""

from collections.abc import Iterator, Sequence

from archive.db.interface import in_lists
from archive.state.items import StoredEntry, find_entry, find_recording, read_entries
from archive.time_zone import local_day
from domain import streams
from domain.errors import NotFound
from domain.input_types import Shown, known_id
from domain.media.descriptions import RecordingDetached
from domain.media.recordings import RecordingAttached
from domain.play.history import Play
from domain.play.lens import Lens
from domain.privacy.gate import Gate
from domain.privacy.levels import PUBLIC, LevelSet, Viewer
from domain.register.entries import (
    EntryAbsorbed,
    EntryCorrected,
    EntryMerged,
    EntryOpened,
    EntryRestored,
    EntryWithdrawn,
)
from domain.register.entry_fields import TEXT_FIELDS, EntryFields
from domain.register.heritage import Description, HeritageRegistered
from domain.text.messages import _
from domain.text.periods import years_of
from domain.text.phrases import quoted
from domain.text.yearly_dates import yearly_dates
from domain.values import Id
from projections.engine.projector import Projector
from projections.indexes.register_files import FILE_KINDS, NOTHING_SAID
from projections.indexes.register_passages import cue_of
from projections.indexes.retellings import links
from projections.indexes.visible_items import Selection
from projections.register.blunted import other_wordings
from projections.register.hits import Found, hits, read_found
from projections.register.results import Change, Hit, Item, Retelling
from projections.register.snippets import Marker
from projections.register.wordings import Worded, change, check_version, passage_in, telling_in
from projections.views.citations import Source, cite, readable
from projections.views.portraits import bylines
from projections.views.recordings import attachments

_CHANGES: dict[type, str] = {
    HeritageRegistered: "registered",
    EntryOpened: "registered",
    EntryCorrected: "corrected",
    LevelSet: "level_set",
    EntryWithdrawn: "withdrawn",
    EntryRestored: "restored",
}
_FOR_ARCHIVISTS: dict[type, str] = {
    EntryMerged: "merged",
    EntryAbsorbed: "absorbed",
    RecordingAttached: "attached",
    RecordingDetached: "detached",
}
"""These would tell of entries and recordings that the viewer may not see."""


class Items:
    def __init__(self, projector: Projector, viewer: Viewer, language: str = "en", base_url: str | None = None) -> None:
        """`base_url` goes into citations."""
        self._base_url = base_url
        self._projector = projector
        self._archive = projector.archive
        self._gate = projector.archive.gate(viewer)
        self._language = language

    def find(self, typed: str) -> Found:
        if found := self._where("i.id", [known_id(typed) or ""]):
            return found[0]
        raise _no_item(typed)

    def hit(self, typed: str) -> Hit:
        """As a list shows it."""
        return hits([self.find(typed)], self._gate, self._language, Marker(()))[0]

    def whole(self, typed: str, version: int | None = None) -> Item:
        """An entry, a telling or a passage may be asked for as it was in an earlier `version`, counted from 1."""
        gate, now = self._gate, next(iter(self._where("i.id", [known_id(typed) or ""])), None)
        stored = find_entry(self._archive.log, now.id) if now and now.kind == "entry" else None
        worded = _entry_in(gate, stored, now, version) if now and stored else self._worded(typed, now, version)
        found, description = worded.found, worded.found.description
        (hit,) = hits([found], gate, self._language, Marker(()))
        if worded.speakers is not None:
            names = list(dict.fromkeys(map(gate.call, worded.speakers)))
            hit = hit.model_copy(update={"speakers": names, "bylines": bylines(gate, worded.speakers)})
        texts = [found.file] if found.file else description.texts()
        if found.kind in FILE_KINDS:
            # A document's text is searched, and is no field.
            description = description.but(extra=())
        fields, said = description.typed(gate.text), next(filter(None, map(gate.read, texts)), None)
        merged = (
            [each.id for each in self._where("i.id", stored.entry.absorbed) if each.merged_into == found.id]
            if stored
            else []
        )
        curates, source = gate.viewer.sees("archivists"), self._source(found, hit, fields, stored)
        speakers = (said.speakers if said else ()) if worded.speakers is None else worded.speakers
        keepers = list({person.id: None for each in speakers if (person := gate.person(each))})
        if found.kind == "passage" or version or any(each.version > 1 for each in worded.history):
            source = source._replace(version=worded.version, unchecked=not hit.checked)
        when = [text for name in ("period", "occasion") if isinstance(text := getattr(fields, name), str)]
        whole = {
            "years": years_of(hit.period) if isinstance(hit.period, str) else None,
            "feast_days": list({day: None for each in yearly_dates(*when) for day in each.days}),
            "keepers": keepers,
            "references": {
                name: words
                for name in TEXT_FIELDS
                if curates and (words := getattr(description, name)) and gate.read(words)
            },
            **{name: getattr(worded, name) for name in ("version", "is_current", "standing", "today", "translation")},
            "history": list(worded.history),
            **(_roughness(stored, description, gate) if stored else {}),
            "merged": merged,
            "import_withdrawn": bool(stored and stored.import_withdrawn),
            "retellings": self._tellings(stored, merged) if stored else [],
            "drawn": self._drawn(found),
            "wordings": other_wordings(self._projector, gate, found),
            "recordings": attachments(self._archive, gate, self._attached(found, stored, merged)),
            "citation": cite(
                self._archive,
                self._base_url,
                lambda language: source._replace(authors=list(map(gate.speaking(language).call, keepers))),
                lambda: self._is_public(source, worded),
            ),
        }
        return Item.model_validate(dict(fields) | dict(hit) | whole)

    def _is_public(self, source: Source, worded: Worded) -> bool:
        if self._gate.viewer == PUBLIC:
            return worded.standing != "withdrawn"
        return Items(self._projector, PUBLIC).whole(source.id, source.version).standing != "withdrawn"

    def source_of(self, recording: Id) -> Source:
        """Its title, date and place, as far as the viewer may read them."""
        if (found := self._passage_of(recording)) is None:
            raise _no_item(recording)
        (hit,) = hits([found], self._gate, self._language, Marker(()))
        return self._source(found, hit, None, None)._replace(kind="recording", id=recording)

    def _worded(self, typed: str, now: Found | None, version: int | None) -> Worded:
        if now is None or now.kind == "passage":
            return self._passage(typed, now, version)
        if now.kind == "telling" and (play := self._play(now.game)):
            return telling_in(self._archive, self._gate, play, now, version)
        check_version(version, 1)
        return Worded(now)

    def _passage(self, typed: str, now: Found | None, version: int | None) -> Worded:
        identifier = known_id(typed) or ""
        with self._projector.reading() as tables:
            place = cue_of(tables, identifier)
        if place is None or (found := now or self._passage_of(place.recording)) is None:
            raise _no_item(typed)
        stored = find_recording(self._archive.log, place.recording)
        if now is None and any(cue.key == place.key for cue in stored.recording.cues):
            raise _no_item(typed)
        worded = passage_in(self._archive, self._gate, stored, place.key, found._replace(id=identifier), version)
        if worded.standing == "withdrawn" and not worded.today:
            raise _no_item(typed)
        return worded

    def _passage_of(self, recording: Id) -> Found | None:
        """One with no words and no time, if the viewer may see anything of the recording."""
        seen = Selection.visible(self._gate).where("i.recording = ?", recording)
        with self._projector.reading() as tables:
            keys = [key for (key,) in tables.run(f"{seen.select('v.key')} LIMIT 1", seen.parameters)]
            found = next(iter(read_found(tables, keys, self._gate)), None)
        if found is None:
            return None
        setting = next((each.description for each in self._where("i.id", [recording])), NOTHING_SAID)
        nothing = NOTHING_SAID.but(nature=found.description.nature)
        return found._replace(kind="passage", description=nothing, setting=setting, start_ms=None, file=None)

    def _source(self, found: Found, hit: Hit, fields: EntryFields | None, stored: StoredEntry | None) -> Source:
        source = Source(hit.kind, hit.id, hit.speakers, nature=hit.nature, move=hit.move, start_ms=found.start_ms)
        game = hit.game
        if stored and fields:
            game = game or self._game_of(stored.entry.source)
            # The day on which it was stored says nothing of an evening that is closed, or of a telling.
            was_told = stored.entry.source or (stored.entry.game and not game)
            entered_on = local_day(stored.history[0].stamp.recorded_at)
            source = source._replace(title=readable(fields.title), day=None if was_told else entered_on)
        if play := self._play(game):
            source = source._replace(
                prompt=play.game.prompts[found.prompt].wording if found.prompt else None,
                game=play.game.title,
                place=readable(self._gate.optional(play.evening.place)),
                day=play.evening.played_on or (None if play.from_paper else source.day),
            )
        if found.recording:
            entry = find_recording(self._archive.log, found.recording).recording.entry
            for each in hits(self._where("i.id", [entry] if entry else []), self._gate, self._language, Marker(())):
                source = source.described(each.title, None if source.day else each.period, each.place)
            titled = found.setting if found.kind == "passage" else found.description
            source = source.described(self._gate.text(titled.title), hit.period, hit.place)
        return source

    def _drawn(self, found: Found) -> list[Shown]:
        play = self._play(found.game) if found.kind == "telling" else None
        told = play.steps[found.move].telling if play and found.move else None
        return list(map(Lens(play, self._gate).text, told.drawn)) if play and told else []

    def _game_of(self, telling: Id | None) -> Id | None:
        if telling is None:
            return None
        with self._projector.reading() as tables:
            games = tables.run("SELECT game FROM #items WHERE id = ? LIMIT 1", [telling])
        return next((game for (game,) in games if self._gate.opens(streams.game(game))), None)

    def _where(self, column: str, among: Sequence[Id]) -> list[Found]:
        with self._projector.reading() as tables:
            selections = [
                Selection.visible(self._gate).where(f"{column} IN ({marks})", *ids) for marks, ids in in_lists(among)
            ]
            keys = [
                key
                for each in selections
                for (key,) in tables.run(f"{each.found()} SELECT key FROM found", each.parameters)
            ]
            return read_found(tables, sorted(keys), self._gate)

    def _tellings(self, stored: StoredEntry, merged: Sequence[Id]) -> list[Retelling]:
        with self._projector.reading() as tables:
            linked = links(tables, "about", [stored.entry.id, *merged])
        found = self._where("i.id", sorted({each.link.telling for each in linked if each.link.telling}))
        retellings = []
        for hit in hits(found, self._gate, self._language, Marker(())):
            play = self._play(hit.game)
            played_on = play.evening.played_on if play else None
            retellings.append(Retelling(**dict(hit), played_on=played_on.isoformat() if played_on else None))
        return sorted(retellings, key=lambda each: each.played_on or "9999")

    def _attached(self, found: Found, stored: StoredEntry | None, merged: Sequence[Id]) -> list[RecordingAttached]:
        if stored:
            entries = [stored, *read_entries(self._archive.log, merged).values()]
            return [each for one in entries for each in one.entry.attached]
        if found.recording:
            return [RecordingAttached(recording=found.recording)]
        play = self._play(found.game)
        attached = [each for each in (play.curation if play else ()) if isinstance(each, RecordingAttached)]
        return [
            each for each in attached if play and each.move is not None and _telling_at(play, each.move) == found.id
        ]

    def _play(self, game: Id | None) -> Play | None:
        stored = self._archive.plays.find(game) if game else None
        return stored.play if stored else None


def _no_item(typed: str) -> NotFound:
    return NotFound(
        _("The Register has no item {typed}. If it was cited, it may have been withdrawn since.", typed=quoted(typed))
    )


def _entry_in(gate: Gate, stored: StoredEntry, found: Found, version: int | None) -> Worded:
    versions = stored.entry.versions
    check_version(version, len(versions))
    description = versions[(version or 0) - 1]
    if version and _is_closed(description, gate):
        raise NotFound(_("This earlier version is not open to you."))
    history, number = list(_history(stored, gate)), version or len(versions)
    return Worded(found._replace(description=description), number, history, is_current=number == len(versions))


def _roughness(stored: StoredEntry, shown: Description, gate: Gate) -> dict[str, object]:
    if (roughness := stored.entry.roughness) is None or roughness.rounded != shown.coordinates:
        return {}
    exact = gate.read(roughness.exact) if roughness.exact else None
    return {"rough": True, "exact_coordinates": exact.value if exact else None}


def _telling_at(play: Play, move: int) -> Id:
    told = play.steps[move].telling
    assert told is not None
    return told.id(play.evening.id, move)


def _is_closed(version: Description, gate: Gate) -> bool:
    """Coordinates that were since made rough are withheld, and the rest of their version can still be cited."""
    gate.fetch(texts := version.but(coordinates=None).texts())
    return any(gate.unjudged(words) and not gate.read(words) for words in texts)


def _history(stored: StoredEntry, gate: Gate) -> Iterator[Change]:
    version, curates = 1, gate.viewer.sees("archivists")
    for recorded in stored.history:
        version += recorded.kind is EntryCorrected
        if what := (_CHANGES | _FOR_ARCHIVISTS if curates else _CHANGES).get(recorded.kind):
            readable = not _is_closed(stored.entry.versions[version - 1], gate)
            yield change(what, recorded, version, gate, readable=readable)
