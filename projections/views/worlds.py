"""Reading the World Memory. A viewer sees a world only through those of its games that they may see."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.games.world_order import Succession
from domain.errors import Malformed, NotFound
from domain.play.events import Evening
from domain.play.history import counted_moves
from domain.play.lens import Lens, world_name
from domain.play.worlds import ElementKind, Memory, WorldFounded, placeholder
from domain.privacy.levels import Viewer
from domain.text.messages import Either, _, pgettext
from domain.text.names import fold, nearest
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id, Words
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.indexes.games import is_retracted
from projections.indexes.worlds import Change
from projections.views import world_results as results
from projections.views.replays import Board

TIDES_GAMES = 5


class _Changed(NamedTuple):
    game: Id
    move: int
    change: Change
    number: int
    name: Words
    kind: ElementKind
    links: int
    retracted: int


def _did_you_mean(names: Sequence[str]) -> Wording | None:
    return pgettext("in a search", "Did you mean {near}?", near=Either(map(quoted, names))) if names else None


def _called(changed: _Changed, shown: str) -> list[str]:
    """A placeholder answers to both its languages, so that a link to it survives a change of language."""
    placeholders = placeholder(changed.number)
    return [fold(each) for each in (placeholders if shown in placeholders else [shown])]


def strongest_first(memory: Memory, lens: Lens) -> list[results.Remembered]:
    return [
        results.Remembered(name=lens.element(each.element), kind=each.element.kind, links=each.links)
        for each in sorted(memory.linked, key=lambda each: -each.links)
    ]


class Worlds:
    def __init__(self, projector: Projector, viewer: Viewer) -> None:
        self._projector = projector
        self._archive = projector.archive
        self._viewer = viewer
        self._gate = self._archive.gate(viewer)

    def all(self, page: Page | None = None) -> results.WorldList:
        """The worlds, the last played in first."""
        with self._projector.reading() as tables:
            select = """SELECT w.games, g.evening, g.key FROM #games g JOIN (
                SELECT MAX(key) AS key, COUNT(*) AS games FROM #games
                WHERE world IS NOT NULL AND level <= ? GROUP BY world
            ) w ON w.key = g.key"""
            total, rows = (page or Page()).of(tables, select, [self._viewer.rank], "g.key DESC")
        inheritances = [(games, Evening.model_validate_json(evening).inherits) for games, evening, _ in rows]
        self._gate.fetch(each.name for _, each in inheritances if each)
        items = [
            results.WorldLine(name=world_name(each, self._gate), games=games) for games, each in inheritances if each
        ]
        return results.WorldList(total=total, items=items)

    def world(self, name: str, game: str | None = None, at: int | None = None) -> results.World:
        """The world now; or as one of its games left it; or after move `at` of that game."""
        if at is not None and game is None:
            raise Malformed(_("`at` is a move of one game: say which, with `game`."))
        founded, games, changes = self._read(name, "forgotten")
        name = world_name(founded, self._gate)
        board = Board.open(self._archive, game or games[-1], self._viewer)
        shown, step = board.play.evening.id, board.step(at)
        if shown not in games:
            raise NotFound(_("The game {shown} was not played in the world {name}.", shown=shown, name=quoted(name)))
        games = games[: games.index(shown) + 1]
        memory = step.state.memory()
        assert memory is not None
        elements = strongest_first(memory, board.lens)

        earlier, stretches = set(games[:-1]), list(counted_moves(board.play.retractions, step.move))
        past = [
            each
            for each in changes
            if (each.game in earlier and not each.retracted)
            or (each.game == shown and any(each.move in stretch for stretch in stretches))
        ]
        forgotten: dict[str, results.Forgotten] = {}
        remembered = {fold(each.name) for each in elements}
        for each, called in reversed(list(zip(past, self._names(past), strict=True))):
            if fold(called) not in remembered:
                gone = results.Forgotten(name=called, kind=each.kind, links=0, game=each.game, move=each.move)
                forgotten.setdefault(fold(called), gone)
        return results.World(
            name=name,
            elements=elements,
            forgotten=list(forgotten.values()),
            fading=[each.name for each in elements if each.links == 1],
            game=shown,
            move=step.move,
            games=games,
            reference=founded.name if self._viewer.may("archivist") and self._gate.read(founded.name) else None,
        )

    def tides(self, world: results.World) -> results.Tides:
        games = world.games[-TIDES_GAMES:]
        with self._projector.reading() as tables:
            rows = tables.run(
                f"""SELECT c.game, c.move, c.change, c.number, c.name, c.kind, c.links, 0 FROM #changes c
                WHERE c.game IN ({",".join("?" * len(games))}) AND c.change IN ('decayed', 'forgotten')
                    AND NOT {is_retracted("c")} ORDER BY c.key, c.number""",
                games,
            )
        changes = [_Changed(*row) for row in rows]
        scorings = list(dict.fromkeys((each.game, each.move) for each in changes))

        def tide(name: str, kind: ElementKind, now: int) -> results.Tide:
            return results.Tide(name=name, kind=kind, links=[0] * len(scorings), after=[0] * len(scorings), now=now)

        elements = {fold(each.name): tide(each.name, each.kind, each.links) for each in world.elements}
        for each, name in reversed(list(zip(changes, self._names(changes), strict=True))):
            found, scoring = elements.setdefault(fold(name), tide(name, each.kind, 0)), (each.game, each.move)
            found.links[scorings.index(scoring)], found.after[scorings.index(scoring)] = each.links + 1, each.links
        return results.Tides(
            scorings=[results.Scoring(game=game, move=move) for game, move in scorings],
            elements=list(elements.values()),
            earlier=world.games[-TIDES_GAMES - 1] if len(world.games) > TIDES_GAMES else None,
        )

    def life(self, world: str, element: str) -> results.Life:
        """All that has happened to the elements of one name."""
        founded, _games, changes = self._read(world)
        world = world_name(founded, self._gate)
        changes = [each for each in changes if not each.retracted]
        names = self._names(changes)
        mine = [(each, name) for each, name in zip(changes, names, strict=True) if fold(element) in _called(each, name)]
        if not mine:
            hint = _did_you_mean(nearest(element, dict.fromkeys(names)))
            raise NotFound(
                _("The world {world} has never had {element}.", world=quoted(world), element=quoted(element)).then(hint)
            )
        episodes = [
            results.Episode(
                change="introduced_again" if index and each.change == "entered" else each.change,
                kind=each.kind,
                links=each.links,
                game=each.game,
                move=each.move,
            )
            for index, (each, _more) in enumerate(mine)
        ]
        return results.Life(name=mine[-1][1], links=episodes[-1].links, episodes=episodes)

    def _read(self, name: str, change: Change | None = None) -> tuple[WorldFounded, list[Id], list[_Changed]]:
        """A world, its visible games, and the changes in those."""
        founded, _turn = Succession(self._archive.log, self._archive.plays).find(name, self._gate)
        visible = (founded.world if founded else "", self._viewer.rank)
        with self._projector.reading() as tables:
            games = tables.run("SELECT id FROM #games WHERE world = ? AND level <= ? ORDER BY key", visible)
            changes = tables.run(
                f"""SELECT c.game, c.move, c.change, c.number, c.name, c.kind, c.links, {is_retracted("c")}
                FROM #games g JOIN #changes c ON c.game = g.id
                WHERE g.world = ? AND g.level <= ? {"AND c.change = ?" if change else ""} ORDER BY c.key, c.number""",
                (*visible, change) if change else visible,
            )
        if founded is None or not games:
            hint = _did_you_mean(nearest(name, [line.name for line in self.all(Page(1000)).items]))
            raise NotFound(_("There is no world {name}.", name=quoted(name)).then(hint))
        return founded, [game for (game,) in games], [_Changed(*row) for row in changes]

    def _names(self, changes: Sequence[_Changed]) -> list[str]:
        self._gate.fetch(each.name for each in changes)
        # A name that only a retracted move knows is for archivists, like the rest of that move.
        allowed = (
            None if each.retracted and not self._viewer.sees("archivists") else self._gate.read(each.name)
            for each in changes
        )
        return [
            kept.value if kept else self._viewer.hears(placeholder(each.number))
            for each, kept in zip(changes, allowed, strict=True)
        ]
