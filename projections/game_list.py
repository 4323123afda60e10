"""The list of games."""

from datetime import date

from domain import streams
from domain.access import LEVELS, Level, Viewer
from domain.gate import Gate
from domain.notation import Shown
from domain.play.events import Evening
from domain.play.lens import player_names
from domain.play.views import View
from domain.values import Id, Status, words_in
from projections.paging import Page
from projections.projector import Projector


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


def list_games(projector: Projector, viewer: Viewer, page: Page) -> GameList:
    """The games that the viewer may see, the last entered first."""
    with projector.reading() as tables:
        select = "SELECT key, game, evening, level, status, moves FROM #games WHERE level <= ?"
        total, rows = page.of(tables, select, [viewer.rank], "key DESC")
    gate = projector.archive.gate(viewer)
    evenings = [Evening.model_validate_json(row[2]) for row in rows]
    gate.fetch(words_in(evenings))
    items = [
        heading(evening, gate, game=game, level=LEVELS[level], status=status, moves=moves)
        for evening, (_, game, _, level, status, moves) in zip(evenings, rows, strict=True)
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
        world=gate.optional(evening.inherits.name if evening.inherits else None),
        level=level,
        players=player_names(evening, gate),
        status=status,
        moves=moves,
    )
