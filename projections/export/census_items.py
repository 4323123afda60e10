"""The entries and tellings of a census, and what is closed of them, from the projections."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from archive.archive import Archive
from archive.db.interface import Parameter, in_lists
from archive.register.tellings import told_in
from domain.privacy.gate import Gate
from domain.values import Id
from projections.engine.tables import Tables
from projections.export.census import CountedItem
from projections.indexes.games import is_retracted
from projections.indexes.visible_items import Selection

_WORDED = Selection(
    ("(i.kind = 'entry' OR (SELECT description FROM #descriptions WHERE item = i.key) LIKE ?)",), ('%"text":%',)
)
_STANDS = f"CASE WHEN i.reinstated = 0 AND {is_retracted('i')} THEN 0 ELSE 1 END"


class Hidden(NamedTuple):
    """An entry, or a wording of a telling, that had words which the viewer may not read."""

    kind: str
    game: Id
    move: int
    stands: bool


def hidden(tables: Tables, gate: Gate, condition: str, *parameters: Parameter) -> list[Hidden]:
    """Among the items that meet the condition."""
    seen = Selection.visible(gate).where("v.key = i.key")
    unseen = f"NOT EXISTS (SELECT 1 FROM #shown v WHERE {' AND '.join(seen.conditions)})"
    closed = _WORDED.where(condition, *parameters).where(unseen, *seen.parameters)
    return list(map(Hidden._make, tables.run(closed.select(f"i.kind, i.game, i.move, {_STANDS}"), closed.parameters)))


def authors_of(archive: Archive, wordings: Sequence[Hidden]) -> set[Id]:
    """From their games, as the projections forget who spoke erased words."""
    found = ((archive.plays.find(each.game), each.move) for each in wordings if each.stands)
    return {person for stored, move in found if stored for person in told_in(stored.play, move).speakers}


def counted_items(tables: Tables, gate: Gate, ids: Collection[Id]) -> dict[Id, CountedItem]:
    """Over all the wordings that the viewer may see, whichever of them a search has found."""
    games, people, standing = dict[Id, Id | None](), defaultdict[tuple[Id, int], list[Id]](list), set[Id]()
    for marks, some in in_lists(ids):
        seen = Selection.visible(gate).where(f"i.id IN ({marks})", *some)
        rows = f"({seen.select('i.key, i.id, i.game, v.retracted')}) r LEFT JOIN #speakers s ON s.item = r.key"
        select = f"SELECT r.id, r.game, r.retracted, s.person FROM {rows}"
        for item, game, retracted, person in tables.run(select, seen.parameters):
            games[item] = game
            standing.update(() if retracted else [item])
            people[item, retracted] += filter(None, [person])
    return {
        each: CountedItem(each, game, each not in standing, people.get((each, 0), ()), people.get((each, 1), ()))
        for each, game in games.items()
    }
