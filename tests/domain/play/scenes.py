"""Each game with Anna to move, for the moves that they all share."""

import pytest

from tests.association import ocanto_record, tale_record
from tests.table import Table

SET_UPS = {
    "ocanto": ocanto_record(),
    "quella_volta": tale_record(),
    "mandarin": {"game": "mandarin", "players": [{"name": "Anna", "sign": "rat"}, {"name": "Bruno", "sign": "horse"}]},
}
FIRST_MOVES = {
    "ocanto": {"move": "roll", "player": "Anna", "dice": [1, 2]},
    "quella_volta": {
        "move": "story",
        "player": "Anna",
        "text": "Pioveva.",
        "elements": [{"name": "Lago", "kind": "place"}],
    },
    "mandarin": {"move": "roll", "player": "Anna", "dice": [3]},
}
COUNTS = {"ocanto": "seeds", "quella_volta": "grams", "mandarin": "yuan"}
"""A number that each of the game's players has."""

in_every_game = pytest.mark.parametrize("game", SET_UPS)


def seated(game="ocanto", **set_up):
    return Table(SET_UPS[game] | set_up)


def begun(game):
    """After the game's first move."""
    table = seated(game)
    table.send(FIRST_MOVES[game])
    return table


def position(table):
    """The state without its move's number."""
    return {field: value for field, value in table.state.items() if field != "move"}
