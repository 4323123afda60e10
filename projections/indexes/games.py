"""The table of games, and of the stretches of their moves that are retracted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from archive.db.interface import Parameter
from archive.storage.envelope import Recorded
from archive.time_zone import local_day
from domain import streams
from domain.play.events import EnteredFromPaper, Evening, EveningCorrected, GameEnded, GameOpened, MovesRetracted
from domain.play.history import counted_moves
from domain.play.worlds import Memory
from domain.privacy.erasure import WordsErased
from domain.privacy.levels import RANK, LevelSet
from domain.privacy.vault_values import Kept
from domain.values import Id, Words, words_in
from projections.engine.tables import Projection, Tables
from projections.indexes.register_terms import facet_value

NO_DAY = ""
"""The `day` of an undated evening from paper, which was not played when it was entered. It sorts as the earliest."""


def is_retracted(row: str) -> str:
    """SQL: whether the move of a row with `game` and `move` columns no longer counts."""
    return f"EXISTS (SELECT 1 FROM #undone u WHERE u.game = {row}.game AND {row}.move BETWEEN u.since AND u.until)"


class GameIndex(Projection):
    version = 3

    def create(self, tables: Tables) -> None:
        tables.create(
            "games",
            "id TEXT PRIMARY KEY, key BIGINT NOT NULL, game TEXT NOT NULL, world TEXT, evening TEXT NOT NULL, "
            "level INTEGER NOT NULL, status TEXT NOT NULL, moves INTEGER NOT NULL, "
            "day TEXT NOT NULL, place TEXT, place_words TEXT, entered TEXT NOT NULL",
            "key",
            "day, key",
            "level",
            "world, level, key?",
        )
        tables.create(
            "retractions", "game TEXT NOT NULL, move INTEGER NOT NULL, back_to INTEGER NOT NULL", "game, move"
        )
        tables.create("undone", "game TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER NOT NULL", "game, since")

    def needs(self, batch: Sequence[Recorded]) -> Iterable[Words]:
        openings = (each.event for each in batch if each.position == 1 and streams.kind_of(each.stream) == "game")
        places = [each.evening.place for each in openings if isinstance(each, GameOpened)]
        corrections = (each.event for each in batch if each.kind is EveningCorrected)
        return words_in([places, [each.place for each in corrections if isinstance(each, EveningCorrected)]])

    def prepare(self, batch: Sequence[Recorded], values: Mapping[Words, Kept]) -> Callable[[Tables], None]:
        opened: list[Sequence[Parameter]] = []
        retractions: list[tuple[Id, int | None, int]] = []
        moves: dict[Id, int] = {}
        statuses: dict[Id, str] = {}
        levels: dict[Id, int] = {}
        from_paper = {each.stream for each in batch if each.kind is EnteredFromPaper}
        for stream, group in groupby(batch, attrgetter("stream")):
            if streams.kind_of(stream) != "game":
                continue
            game, own = streams.id_of(stream), list(group)
            for recorded in own:
                if recorded.position == 1:
                    opened.append(_opened(recorded, values, from_paper=stream in from_paper))
                elif recorded.kind is LevelSet or (recorded.kind in (GameEnded, MovesRetracted) and recorded.move):
                    match recorded.event:
                        case LevelSet(level=level):
                            levels[game] = RANK[level]
                        case GameEnded(status=status):
                            statuses[game] = status
                        case MovesRetracted(status=undone_status, to=to):
                            statuses[game] = undone_status
                            retractions.append((game, recorded.move, to))
            if (last := next((each.move for each in reversed(own) if each.move is not None), None)) is not None:
                moves[game] = last
        erased = words_in([each.event for each in batch if each.kind is WordsErased])
        corrections = [each for each in batch if each.kind is EveningCorrected]

        def apply(tables: Tables) -> None:
            tables.run_in("UPDATE #games SET place = NULL WHERE place_words IN ({})", erased)
            tables.run_many("INSERT INTO #games VALUES (?, ?, ?, ?, ?, ?, 'playing', 0, ?, ?, ?, ?)", opened)
            for recorded in corrections:
                _correct(tables, recorded, values)
            for column, changed in (("moves", moves), ("status", statuses), ("level", levels)):
                rows = [(changed[game], game) for game in changed]
                tables.run_many(f"UPDATE #games SET {column} = ? WHERE id = ?", rows)
            tables.run_many("INSERT INTO #retractions VALUES (?, ?, ?)", retractions)
            for game in dict.fromkeys(game for game, _, _ in retractions):
                _mark_undone(tables, game)

        return apply


def _opened(recorded: Recorded, values: Mapping[Words, Kept], *, from_paper: bool) -> Sequence[Parameter]:
    event = recorded.event
    assert isinstance(event, GameOpened)
    evening = event.evening
    world = evening.inherits.world if evening.inherits else None
    if evening.inherits:
        evening = evening.but(inherits=evening.inherits.but(memory=Memory()))
    entered = NO_DAY if from_paper else local_day(recorded.stamp.recorded_at).isoformat()
    row = evening.id, recorded.order, event.game, world, evening.model_dump_json(), RANK[evening.level]
    return *row, *_setting(evening, entered, values), entered


def _setting(evening: Evening, entered: str, values: Mapping[Words, Kept]) -> Sequence[Parameter]:
    place = facet_value(kept.value) if (kept := values.get(evening.place or "")) else None
    return evening.played_on.isoformat() if evening.played_on else entered, place, evening.place


def _correct(tables: Tables, recorded: Recorded, values: Mapping[Words, Kept]) -> None:
    game, event = streams.id_of(recorded.stream), recorded.event
    assert isinstance(event, EveningCorrected)
    ((stored, entered),) = tables.run("SELECT evening, entered FROM #games WHERE id = ?", [game])
    evening = event.of(Evening.model_validate_json(stored))
    tables.run(
        "UPDATE #games SET evening = ?, day = ?, place = ?, place_words = ? WHERE id = ?",
        [evening.model_dump_json(), *_setting(evening, entered, values), game],
    )


def _mark_undone(tables: Tables, game: Id) -> None:
    retractions = tables.run("SELECT move, back_to FROM #retractions WHERE game = ? ORDER BY move", [game])
    stretches = counted_moves(retractions, retractions[-1][0])
    gaps = [
        (game, earlier.stop, later.start - 1) for later, earlier in pairwise(stretches) if earlier.stop < later.start
    ]
    tables.run("DELETE FROM #undone WHERE game = ?", [game])
    tables.run_many("INSERT INTO #undone VALUES (?, ?, ?)", gaps)
