"""What a scope comes to at one level, found from the projections without reading what was told."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from archive.archive import Archive
from archive.db.interface import Parameter, in_lists
from archive.state.items import find_recording, no_recording
from domain import streams
from domain.errors import Malformed
from domain.media import quotations
from domain.media.types import sort_of
from domain.privacy.gate import Gate
from domain.privacy.levels import Level, Viewer
from domain.register.heritage import TellingPromoted
from domain.text.messages import _
from domain.values import Id
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.export.collection_order import collected, in_order
from projections.export.scope import Amount, Contents, ExportPreview, Gaps, Scope, Survey, quoted_only
from projections.export.supply import wanted_files
from projections.export.visible_events import is_exported, people_of
from projections.indexes.attachments import attachments, fiction
from projections.indexes.register_files import FILE_KINDS
from projections.indexes.visible_items import MERGED, Selection
from projections.register.collected import Piece
from projections.register.searching import matches
from projections.views.recordings import is_visible


def preview(projector: Projector, asker: Viewer, scope: Scope, level: Level | None = None) -> ExportPreview:
    """How much an export at `level` would hold and withhold. It is refused where the export would be."""
    viewer = asker.at_level(level)
    found = survey(projector, viewer, scope, asker)
    own = found.included if viewer.level == asker.level else survey(projector, asker, scope).included
    more = {kind: max(0, count - getattr(found.included, kind)) for kind, count in own}
    wanted = wanted_files(projector.archive, viewer, found.contents.with_files)
    copies = [(each.id != each.recording.id, each.copy.is_ready) for each in wanted if each.copy]
    return ExportPreview(
        level=viewer.level,
        included=found.included,
        withheld=found.withheld,
        left_out=Amount(**more),
        copies=sum(not is_clip for is_clip, _ready in copies),
        clips=sum(is_clip for is_clip, _ready in copies),
        copies_to_make=sum(not is_ready for _clip, is_ready in copies),
    )


def survey(projector: Projector, viewer: Viewer, scope: Scope, asker: Viewer | None = None) -> Survey:
    """A game or a recording that the viewer may not see is not found, nor a collection that its `asker` may not."""
    archive, gate = projector.archive, projector.archive.gate(viewer)
    scope = _with_ids(projector, gate, scope)
    promoted = _promoted(archive) if scope.extent in ("search", "collection") else {}
    collection = collected(projector, asker or viewer, gate, scope.collection) if scope.collection else None
    with projector.reading() as tables:
        listing = _Listing(tables, gate, scope, promoted, collection.pieces if collection else ())
    only_quoted = quoted_only(listing.order)
    people, unheard, belonged, is_document = listing.people, 0, set[Id](), dict[Id, bool]()
    for identifier in listing.attached:
        recording = find_recording(archive.log, identifier).recording
        # A gate of its own, which forgets the transcript again.
        if is_exported(recording, own := archive.gate(viewer)):
            is_document[identifier] = sort_of(recording.media_type) == "document"
            people.update(people_of(recording, own))
            belonged.update(filter(None, [recording.entry]))
            unheard += identifier not in only_quoted and gate.read(recording.file) is None
    # A book gives the documents a chapter of their own.
    recordings = sorted(is_document, key=is_document.__getitem__)
    order = [each for each in listing.order if each.id in is_document or not (each.belongs_to or each.excerpt)]
    whole = [each for each in recordings if each not in only_quoted]
    with projector.reading() as tables:
        of_them = "i.kind = 'passage' AND i.recording IN ({})"
        cues = [_readable(tables, gate, of_them.format(marks), *ids) for marks, ids in in_lists(whole)]
        settings = _settings(tables, gate, belonged)
    if collection:
        placed = {each.id for each in order}.intersection(only_quoted)
        excerpts = (each for each in collection.pieces if each.id in placed)
        quoted = {(each.id, line.cue.key): line.text for each in excerpts for line in quotations.shown(each.words)}
        hidden = sum(text is None for text in quoted.values())
        cues.append(_Readable(len(quoted) - hidden, hidden))
    gate.introduce(people)
    names = {person.id: person.name for each in people if (person := gate.person(each))}
    searched = scope.extent == "search"
    contents = Contents(
        games=listing.games,
        whole_games=scope.extent in ("archive", "game"),
        entries=listing.ids("entry"),
        recordings=recordings,
        chosen=listing.ids("telling", "passage", *FILE_KINDS) if searched else None,
        merged=listing.merged,
        fiction=[each for each in recordings if each in listing.fiction],
        settings=settings,
    )
    if collection:
        contents = contents.model_copy(update={"order": order, "chosen": [*listing.ids("telling"), *whole]})
    included = Amount(
        games=len(contents.games),
        entries=len(contents.entries),
        tellings=len(listing.ids("telling")),
        passages=len(listing.ids("passage")) if searched else sum(each.shown for each in cues),
        recordings=len(recordings),
        people=len(names),
    )
    withheld = Gaps(
        entries=listing.hidden.get("entry", 0),
        tellings=listing.hidden.get("telling", 0),
        passages=sum(each.hidden for each in cues),
        recordings=unheard,
        names=sum(gate.read(name) is None for name in names.values()),
    )
    return Survey(contents, included, withheld, collection.id if collection else scope.recording or scope.game)


def _promoted(archive: Archive) -> dict[Id, Id]:
    """The entries that were made of tellings, each with the game whose date it is cited by."""
    found = archive.log.of_kinds([TellingPromoted], 0, archive.log.end())
    return {
        event.entry: streams.id_of(each.stream) for each in found if isinstance(event := each.event, TellingPromoted)
    }


def _with_ids(projector: Projector, gate: Gate, scope: Scope) -> Scope:
    archive = projector.archive
    if scope.collection and (scope.game or replace(scope, collection=None).extent == "search"):
        raise Malformed(_("An export of a collection takes no game and no search."))
    if scope.game:
        scope = replace(scope, game=archive.plays.visible(scope.game, gate.viewer).play.evening.id)
    if scope.recording:
        if scope.extent == "search":
            raise Malformed(_("An export is of one recording or of a search, and not of both."))
        recording = find_recording(archive.log, scope.recording).recording
        if not is_visible(recording, gate):
            raise no_recording(scope.recording)
        scope = replace(scope, game=None if scope.collection else recording.added.game, recording=recording.id)
    return scope


def _settings(tables: Tables, gate: Gate, entries: Collection[Id]) -> dict[Id, Id]:
    """Those that the viewer may see, each with the one that stands for it."""

    def seen(among: Collection[Id]) -> dict[Id, Id]:
        columns = f"i.id, CASE WHEN {MERGED} THEN i.merged_into ELSE i.id END"
        selections = (Selection.visible(gate).where(f"i.id IN ({marks})", *ids) for marks, ids in in_lists(among))
        return dict(row for each in selections for row in tables.run(each.select(columns), each.parameters))

    found = seen(entries)
    survivors = seen(set(found.values()))
    return {entry: found[entry] if found[entry] in survivors else entry for entry in sorted(found)}


class _Readable(NamedTuple):
    shown: int
    hidden: int


def _readable(tables: Tables, gate: Gate, condition: str, *parameters: Parameter) -> _Readable:
    """Of these items, those that had words."""
    worded = "(i.kind = 'entry' OR (SELECT description FROM #descriptions WHERE item = i.key) LIKE ?)"
    selections = (Selection((worded,), ('%"text":%',)), Selection.visible(gate))
    every, shown = (
        tables.run(each.select("COUNT(*)"), each.parameters)[0][0]
        for each in (selection.where(condition, *parameters) for selection in selections)
    )
    return _Readable(shown, every - shown)


class _Item(NamedTuple):
    key: int
    id: Id
    kind: str
    game: Id | None
    recording: Id | None
    about: Id | None


class _Listing:
    """All that SQL alone can say of a scope."""

    def __init__(
        self, tables: Tables, gate: Gate, scope: Scope, promoted: Mapping[Id, Id], pieces: Sequence[Piece]
    ) -> None:
        self._tables = tables
        self._visible = Selection.visible(gate)
        self._scope = scope
        whole, rank = scope.extent in ("archive", "game"), gate.viewer.rank
        duplicates = self._visible.where(f"i.merged_into IS NOT NULL AND {MERGED}")
        merged = dict[Id, Id](tables.run(duplicates.select("i.id, i.merged_into"), duplicates.parameters))
        self.order = list(in_order(tables, pieces, merged)) if pieces else []
        if scope.collection:
            self.order = [each for each in self.order if scope.recording in (None, each.id)]
            self._items = self._placed()
        elif scope.extent == "search":
            filters = {**scope.filters, "game": scope.game} if scope.game else scope.filters
            self._items = self._found(matches(tables, gate, scope.query, filters, withdrawn=scope.withdrawn))
        elif scope.extent == "game":
            self._items = self._of_game(merged)
        else:
            self._items = self._found(self._visible.listed()) if whole else []
        entries = set(self.ids("entry"))
        self.merged = {duplicate: survivor for duplicate, survivor in merged.items() if survivor in entries}

        is_chosen = scope.extent in ("search", "collection")
        named = {item.game or promoted.get(item.id) for item in self._items} if is_chosen else {scope.game}
        one = [scope.game] if scope.game else []
        games = tables.run(
            f"SELECT id FROM #games WHERE level <= ?{' AND id = ?' * len(one)} ORDER BY key", [rank, *one]
        )
        self.games: list[Id] = [game for (game,) in games if scope.extent == "archive" or game in named]
        self.attached = self._recordings()
        self.fiction = fiction(tables, self.attached)
        keys = [item.key for item in self._items]
        speakers = tables.run_in("SELECT DISTINCT person FROM #speakers WHERE item IN ({})", keys)
        seated = tables.run_in("SELECT DISTINCT person FROM #seats WHERE game IN ({})", self.games if whole else ())
        self.people: set[Id] = {person for (person,) in (*speakers, *seated)}
        in_games = ("i.game = ?", scope.game) if scope.game else ("g.level <= ?", rank)
        self.hidden = {
            kind: _readable(tables, gate, f"i.kind = ? AND {in_games[0]}", kind, in_games[1]).hidden
            for kind in (("entry", "telling") if whole else ())
        }

    def ids(self, *kinds: str) -> list[Id]:
        return [item.id for item in self._items if item.kind in kinds]

    def _found(self, selection: Selection) -> list[_Item]:
        columns = ", ".join(f"i.{each}" for each in _Item._fields)
        select = f"{selection.found()} SELECT {columns} FROM found JOIN #items i ON i.key = found.key ORDER BY i.key"
        return list(map(_Item._make, self._tables.run(select, selection.parameters)))

    def _placed(self) -> list[_Item]:
        """An excerpt counts as its recording, for the sake of that one's evening."""
        ids = {each.id for each in self.order}
        seen = (self._visible.where(f"i.id IN ({marks})", *some) for marks, some in in_lists(ids))
        return sorted(item for each in seen for item in self._found(each))

    def _of_game(self, merged: dict[Id, Id]) -> list[_Item]:
        """Its own, with the entries that it retells and those into which its own were merged."""
        own = self._found(self._visible.where("i.game = ?", self._scope.game))
        entries = {merged.get(each, each) for item in own if (each := item.id if item.kind == "entry" else item.about)}
        listed = (self._visible.listed().where(f"i.id IN ({marks})", *ids) for marks, ids in in_lists(entries))
        return sorted(
            [*(item for item in own if item.kind != "entry"), *(i for each in listed for i in self._found(each))]
        )

    def _recordings(self) -> list[Id]:
        """Those that belong to the scope, whether or not the viewer may see them."""
        if self._scope.collection:
            placed = self._tables.run_in("SELECT key, id FROM #recordings WHERE id IN ({})", {e.id for e in self.order})
            return [each for _key, each in sorted(placed)]
        scope, items = self._scope, {item.id for item in self._items} | self.merged.keys()
        heard = {item.recording for item in self._items} | {scope.recording}
        whole_game = scope.game if scope.extent == "game" else None
        owned = {each.recording for each in attachments(self._tables) if each.owner == whole_game or each.item in items}
        every = self._tables.run("SELECT id FROM #recordings ORDER BY key")
        return [each for (each,) in every if scope.extent == "archive" or each in owned or each in heard]
