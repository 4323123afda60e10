"""One item of the Register, whole: its fields, its history, its tellings and its recordings."""

from collections.abc import Iterator, Sequence
from datetime import date

from archive.db.interface import in_lists
from archive.state.items import StoredEntry, find_entry, find_recording, read_entries
from domain.errors import NotFound
from domain.input_types import known_id
from domain.media.descriptions import RecordingDetached
from domain.media.recordings import RecordingAttached
from domain.play.history import Play
from domain.privacy.gate import Gate
from domain.privacy.levels import LevelSet, Viewer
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
from domain.values import Id
from projections.engine.projector import Projector
from projections.indexes.register_files import FILE_KINDS
from projections.indexes.visible_items import Selection
from projections.register.blunted import other_wordings
from projections.register.hits import Found, hits, read_found
from projections.register.results import Change, Hit, Item, Retelling
from projections.register.snippets import Marker
from projections.views.citations import Source, citer, readable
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
        raise NotFound(_("The Register has no item {typed}.", typed=quoted(typed)))

    def whole(self, typed: str, version: int | None = None) -> Item:
        """An entry may be asked for as it was in an earlier `version`, counted from 1."""
        found, gate = self.find(typed), self._gate
        stored = find_entry(self._archive.log, found.id) if found.kind == "entry" else None
        versions = stored.entry.versions if stored else (found.description,)
        if version is not None and not 1 <= version <= len(versions):
            raise NotFound(_("This item's versions run from 1 to {last}.", last=len(versions)))
        description = versions[(version or 0) - 1]
        if version and _is_closed(description, gate):
            raise NotFound(_("This earlier version is not open to you."))
        (hit,) = hits([found._replace(description=description)], gate, self._language, Marker(()))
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
        keepers = list({person.id: None for each in (said.speakers if said else ()) if (person := gate.person(each))})
        whole = {
            "years": years_of(hit.period) if isinstance(hit.period, str) else None,
            "keepers": keepers,
            "references": {
                name: words
                for name in TEXT_FIELDS
                if curates and (words := getattr(description, name)) and gate.read(words)
            },
            "version": (version or len(versions)) if stored else None,
            "history": list(_history(stored, gate)) if stored else [],
            "merged": merged,
            "retellings": self._tellings(stored, merged) if stored else [],
            "wordings": other_wordings(self._projector, gate, found),
            "recordings": attachments(self._archive, gate, self._attached(found, stored, merged)),
            "citation": citer(self._archive, self._base_url).citation(
                lambda language: source._replace(authors=list(map(gate.speaking(language).call, keepers)))
            ),
        }
        return Item.model_validate(dict(fields) | dict(hit) | whole)

    def _source(self, found: Found, hit: Hit, fields: EntryFields, stored: StoredEntry | None) -> Source:
        source = Source(hit.kind, hit.id, hit.speakers, nature=hit.nature, move=hit.move, start_ms=found.start_ms)
        if stored:
            registered_on = date.fromisoformat(stored.history[0].stamp.recorded_at[:10])
            source = source._replace(title=readable(fields.title), day=registered_on)
        if play := self._play(hit.game):
            source = source._replace(
                prompt=play.game.prompts[found.prompt].wording if found.prompt else None,
                game=play.game.title,
                place=readable(self._gate.optional(play.evening.place)),
                day=play.evening.played_on or source.day,
            )
        if found.recording:
            entry = find_recording(self._archive.log, found.recording).recording.entry
            for each in hits(self._where("i.id", [entry] if entry else []), self._gate, self._language, Marker(())):
                source = source.described(each.title, None if source.day else each.period, each.place)
            titled = found.setting if found.kind == "passage" else found.description
            source = source.described(self._gate.text(titled.title), hit.period, hit.place)
        return source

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
        entries = [stored.entry, *(each.entry for each in read_entries(self._archive.log, merged).values())]
        sources = self._where("i.id", [entry.source for entry in entries if entry.source])
        found = {each.id: each for each in (*sources, *self._where("i.about", [entry.id for entry in entries]))}
        retellings = []
        for hit in hits(list(found.values()), self._gate, self._language, Marker(())):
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


def _telling_at(play: Play, move: int) -> Id:
    told = play.steps[move].telling
    assert told is not None
    return told.id(play.evening.id, move)


def _is_closed(version: Description, gate: Gate) -> bool:
    gate.fetch(texts := version.texts())
    return any(gate.unjudged(words) and not gate.read(words) for words in texts)


def _history(stored: StoredEntry, gate: Gate) -> Iterator[Change]:
    version, curates = 1, gate.viewer.sees("archivists")
    for recorded in stored.history:
        version += recorded.kind is EntryCorrected
        if change := (_CHANGES | _FOR_ARCHIVISTS if curates else _CHANGES).get(recorded.kind):
            (at, by), readable = recorded.stamp, not _is_closed(stored.entry.versions[version - 1], gate)
            yield Change.model_validate(
                {"change": change, "at": at, "version": version, "readable": readable, "by": by if curates else None}
            )
