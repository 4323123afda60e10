"""The list of games."""

import re
from datetime import date
from typing import NamedTuple

from domain import streams
from domain.input_types import Shown
from domain.play.events import Evening
from domain.play.lens import player_names, world_name
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import LEVELS, Level, Viewer
from domain.values import Id, Status, words_in
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.games import NO_DAY
from projections.indexes.register_terms import facet_value


class Heading(View):
    """What tells one game from another."""

    id: Id
    game: str
    title: Shown | None
    played_on: date | None
    place: Shown | None
    world: Shown | None
    level: Level
    players: list[str]
    status: Status
    moves: int


class GameList(View):
    total: int
    items: list[Heading]


class Wanted(NamedTuple):
    """Which games to list. An undated one counts as played on the day that it was entered, unless from paper."""

    game: str = ""
    status: Status | None = None
    since: date | None = None
    until: date | None = None
    place: str = ""
    """Any part of it, whatever its case and accents."""
    by_date: bool = False


def list_games(projector: Projector, viewer: Viewer, page: Page, wanted: Wanted | None = None) -> GameList:
    """The games that the viewer may see, the last entered or the last played first."""
    wanted = wanted or Wanted()
    place = re.sub(r"([!%_])", r"!\1", facet_value(wanted.place))
    conditions = {
        "game = ?": facet_value(wanted.game),
        "status = ?": wanted.status,
        "day >= ?": wanted.since and wanted.since.isoformat(),
        f"day <= ? AND day <> '{NO_DAY}'": wanted.until and wanted.until.isoformat(),
        "place LIKE ? ESCAPE '!'": place and f"%{place}%",
    }
    given = {"level <= ?": viewer.rank} | {condition: value for condition, value in conditions.items() if value}
    with projector.reading() as tables:
        select = f"SELECT key, game, evening, level, status, moves, day FROM #games WHERE {' AND '.join(given)}"
        total, rows = page.of(tables, select, list(given.values()), "day DESC, " * wanted.by_date + "key DESC")
    gate = projector.archive.gate(viewer)
    evenings = [Evening.model_validate_json(row[2]) for row in rows]
    for evening, row in zip(evenings, rows, strict=True):
        gate.know(streams.game(evening.id), LEVELS[row[3]])
    gate.fetch(words_in(evenings))
    items = [
        heading(evening, gate, game=game, level=LEVELS[level], status=status, moves=moves)
        for evening, (_, game, _, level, status, moves, _) in zip(evenings, rows, strict=True)
    ]
    return GameList(total=total, items=items)


def heading(evening: Evening, gate: Gate, *, game: str, level: Level, status: Status, moves: int) -> Heading:
    gate.know(streams.game(evening.id), level)
    return Heading(
        id=evening.id,
        game=game,
        title=gate.optional(evening.title),
        played_on=evening.played_on,
        place=gate.optional(evening.place),
        world=world_name(evening.inherits, gate) if evening.inherits else None,
        level=level,
        players=player_names(evening, gate),
        status=status,
        moves=moves,
    )
