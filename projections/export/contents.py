"""What a scope comes to at one level, found from the projections without reading what was told."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from archive.archive import Archive
from archive.db.interface import in_lists
from archive.state.items import find_recording, no_recording
from domain import streams
from domain.errors import Malformed
from domain.media import quotations
from domain.play.events import Evening
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.register.heritage import TellingPromoted
from domain.text.messages import _
from domain.values import Id, Words
from projections.engine.projector import Projector
from projections.engine.tables import Tables
from projections.export.census import Census, Closed, CountedFile, Survey, counted_file, people_in
from projections.export.census_items import authors_of, counted_items, hidden
from projections.export.collection_order import collected, in_order
from projections.export.retellings import held_links
from projections.export.scope import Contents, Scope, quoted_only
from projections.export.visible_events import is_exported
from projections.indexes.attachments import attachments, fiction
from projections.indexes.register_files import FILE_KINDS
from projections.indexes.visible_items import MERGED, Selection
from projections.register.collected import Piece
from projections.register.searching import matches
from projections.views.recordings import is_visible


def survey(projector: Projector, viewer: Viewer, scope: Scope, asker: Viewer | None = None) -> Survey:
    """A game or a recording that the viewer may not see is not found, nor a collection that its `asker` may not."""
    archive, gate = projector.archive, projector.archive.gate(viewer)
    scope = _with_ids(projector, gate, scope)
    promoted = _promoted(archive) if scope.extent in ("search", "collection") else {}
    collection = collected(projector, asker or viewer, gate, scope.collection) if scope.collection else None
    pieces, searched = collection.pieces if collection else (), scope.extent == "search"
    with projector.reading() as tables:
        listing = _Listing(tables, gate, scope, promoted, pieces)
    files = _files(projector, viewer, listing, pieces, searched=searched)
    # A book gives the documents a chapter of their own.
    files.sort(key=lambda each: each.kind == "document")
    recordings = dict.fromkeys(each.id for each in files)
    with projector.reading() as tables:
        settings = _settings(tables, gate, {each.entry for each in files if each.entry})
    contents = Contents(
        games=listing.games,
        whole_games=scope.extent in ("archive", "game"),
        entries=listing.ids("entry"),
        recordings=list(recordings),
        chosen=listing.ids("telling", "passage", *FILE_KINDS) if searched else None,
        merged=listing.merged,
        fiction=[each for each in recordings if each in listing.fiction],
        settings=settings,
    )
    if collection:
        order = [each for each in listing.order if each.id in recordings or not (each.belongs_to or each.excerpt)]
        chosen = [*listing.ids("telling"), *(each.id for each in files if not each.is_only_quoted)]
        contents = contents.model_copy(update={"order": order, "chosen": chosen})
    contents = contents.model_copy(update={"retellings": held_links(projector, viewer, contents)})
    census = _census(archive, gate, scope, contents, listing, files)
    return Survey(contents, census, collection.id if collection else scope.recording or scope.game)


def _files(
    projector: Projector, viewer: Viewer, listing: "_Listing", pieces: Sequence[Piece], *, searched: bool
) -> list[CountedFile]:
    archive, only_quoted, chosen = projector.archive, quoted_only(listing.order), set(listing.ids(*FILE_KINDS))
    found, quoted, files = listing.found_passages if searched else None, defaultdict[Id, set[int]](set), []
    for piece in pieces:
        quoted[piece.id].update(line.cue.key for line in quotations.shown(piece.words))
    for identifier in listing.attached:
        recording = find_recording(archive.log, identifier).recording
        # A gate of its own, which forgets the transcript again.
        if is_exported(recording, gate := archive.gate(viewer)):
            lines, is_only_quoted = (listing.passages, found, quoted[identifier]), identifier in only_quoted
            is_chosen = identifier in chosen if searched else not is_only_quoted
            files.append(counted_file(recording, gate, *lines, is_chosen=is_chosen, is_only_quoted=is_only_quoted))
    return files


def _census(
    archive: Archive, gate: Gate, scope: Scope, contents: Contents, listing: "_Listing", files: Sequence[CountedFile]
) -> Census:
    wordings, items = [each for each in listing.hidden if each.kind == "telling"], listing.counted
    authors = () if contents.whole_games else authors_of(archive, wordings)
    closed = Closed(len(listing.hidden) - len(wordings), len(wordings), sum(e.stands for e in wordings), authors)
    told = (person for each in items.values() for person in (*each.people, *each.retracted_people))
    people = {*listing.seated, *listing.logged_people, *told, *authors, *people_in(files)}
    gate.introduce(people)
    persons = {each: person for each in people if (person := gate.person(each))}
    return Census(
        contents=contents,
        entries=[items[each] for each in contents.entries],
        tellings=[items[each] for each in listing.ids("telling")],
        files=files,
        closed=closed,
        seated=listing.seated,
        in_no_team=listing.in_no_team,
        is_of_a_game=scope.extent == "game",
        logged_entries=listing.logged_entries,
        logged_people=listing.logged_people,
        persons={each: person.id for each, person in persons.items()},
        unnamed={person.id for person in persons.values() if gate.read(person.name) is None},
    )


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


class _Item(NamedTuple):
    key: int
    id: Id
    kind: str
    game: Id | None
    recording: Id | None
    about: Id | None
    anchor: Words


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
        self.counted = counted_items(tables, gate, self.ids("entry", "telling"))
        self.found_passages = {item.anchor for item in self._items if item.kind == "passage"}
        self.passages = self._passages()
        evenings = tables.run_in("SELECT evening FROM #games WHERE id IN ({})", self.games if whole else ())
        seats = [seat for (stored,) in evenings for seat in Evening.model_validate_json(stored).seats]
        self.seated = {person for seat in seats for person in seat.people}
        self.in_no_team = {person for seat in seats if not seat.team for person in seat.people}
        self.logged_people, self.logged_entries = self.seated, 0
        if whole:
            self._count_whole_games(gate)
        else:
            among = in_lists(self.ids("telling"))
            self.hidden = [each for marks, ids in among for each in hidden(tables, gate, f"i.id IN ({marks})", *ids)]

    def _count_whole_games(self, gate: Gate) -> None:
        tables, game = self._tables, self._scope.game
        in_games = ("i.game = ?", game) if game else ("g.level <= ?", gate.viewer.rank)
        self.hidden = hidden(tables, gate, f"i.kind IN ('entry', 'telling') AND {in_games[0]}", in_games[1])
        entries = self._visible.where("v.kind = 'entry'")
        entries = entries.where(*in_games) if game else entries
        ((self.logged_entries,),) = tables.run(entries.select("COUNT(*)"), entries.parameters)
        if not game and gate.viewer.sees("archivists"):
            self.logged_people = {person for (person,) in tables.run("SELECT id FROM #people")}

    def _passages(self) -> set[Words]:
        """The texts that the viewer may read of its recordings' cues."""
        of_them = "i.kind = 'passage' AND i.recording IN ({})"
        seen = (self._visible.where(of_them.format(marks), *ids) for marks, ids in in_lists(self.attached))
        return {text for each in seen for (text,) in self._tables.run(each.select("i.anchor"), each.parameters)}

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
