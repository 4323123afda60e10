"""What it costs to open a world's 2nd game, and its 200th."""

from collections.abc import Iterator
from itertools import count
from statistics import median
from time import perf_counter

from api.wiring import Custode
from benchmarks.rig import Figure, Rig
from benchmarks.scripts import script
from domain.play.moves import End
from domain.privacy.levels import OPERATOR
from exchange.game_records import read_record
from tests.association import saved

TURNS = 21
GAMES = 200


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode:
        openings = _openings(custode)
    yield Figure(
        f"opening a world's {GAMES}th game, beside its 2nd",
        1000 * median(openings[GAMES]),
        "ms",
        1000 * median(openings[2]),
    )


def _openings(custode: Custode) -> dict[int, list[float]]:
    """A new world and the old one take turns, so that a change in the machine's speed falls on both.

    Each opening follows a whole game. The games are the same but for the names of their elements.
    """
    set_up, moves = script("quella_volta", 1)
    years = count(1700)

    def evening(world: str) -> dict[str, object]:
        return set_up | {"world": world, "played_on": f"{next(years)}-01-01"}

    def play(world: str, number: int) -> None:
        custode.games.add_game(read_record(saved(evening(world) | {"moves": _renamed(moves, number)})), OPERATOR)

    for number in range(1, GAMES - 1):
        play("Old world", number)
    openings: dict[int, list[float]] = {2: [], GAMES: []}
    for turn in range(TURNS):
        for number, world in ((2, f"World {turn}"), (GAMES, "Old world")):
            play(world, GAMES + turn)
            openings[number].append(_open_afresh(custode, evening(world)))
    return openings


def _open_afresh(custode: Custode, evening: dict[str, object]) -> float:
    """With no game cached, as after a start. The game is then stopped, to let the next one in."""
    record = read_record(saved(evening))
    with Custode(custode.settings) as fresh:
        fresh.archive.log.end()
        started = perf_counter()
        play = fresh.games.add_game(record, OPERATOR, new_table=True).play
        seconds = perf_counter() - started
        fresh.games.make_move(play.evening.id, End(move="end"), OPERATOR)
    return seconds


def _renamed(value: object, game: int, field: str = "") -> object:
    if isinstance(value, dict):
        return {key: _renamed(each, game, key) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, game, field) for each in value]
    return f"{value} {game}" if field in {"name", "mentions", "with", "replace"} else value
