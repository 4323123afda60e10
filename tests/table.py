"""A game played through the rules alone, with no archive."""

import random
from uuid import UUID

import pytest

from domain.errors import IllegalMove, Malformed
from domain.play import narrator
from domain.play.clerk import Clerk, Deposit
from domain.play.lens import Lens
from domain.play.opening import Seating
from domain.play.referee import judge
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR
from exchange.game_records import read_move, read_record
from tests.association import saved


class _NothingHeld:
    def values(self, wanted):
        return {}

    people = levels = entry_texts = values


class Table:
    """Takes a record's set-up. Moves are made live, so the archive draws what they leave out."""

    def __init__(self, set_up, seed=0):
        chance = random.Random(seed)
        record = read_record(saved(set_up))
        deposit = Deposit(Gate(OPERATOR, _NothingHeld(), today=None), chance)
        seating = Seating(deposit, lambda: str(UUID(bytes=chance.randbytes(16))))
        self.lens = Lens(seating.open(record.game, record.set_up, "members", None), deposit.gate)
        self.clerk = Clerk(self.lens, deposit, live=True)

    def send(self, move):
        play = self.lens.play
        self.lens.follow(play.after([judge(read_move(play.game, saved(move), play.move + 1), self.clerk)]))

    def make(self, move, player=None, **fields):
        """A field that Python reserves takes an underscore: `with_`, `from_`."""
        self.send(_move(move, player, fields))

    def refuses(self, move, player=None, **fields):
        """The refusal of a move that is well formed but illegal."""
        with pytest.raises(IllegalMove) as refusal:
            self.make(move, player, **fields)
        return refusal.value

    def cannot_read(self, move, player=None, **fields):
        with pytest.raises(Malformed) as refusal:
            self.make(move, player, **fields)
        return refusal.value

    def adjust(self, player, **values):
        self.make("adjust", player, reason="to set the scene", set=values)

    @property
    def state(self):
        return narrator.show(self.lens.play.steps[-1], self.lens).model_dump(mode="json")

    def each(self, field):
        """One field of every player, by name."""
        return {player["name"]: player[field] for player in self.state["players"]}

    @property
    def told(self):
        """The last move in sentences."""
        return " ".join(narrator.tell(self.lens.play.steps[-1], self.lens))

    @property
    def events(self):
        """The events of the last move."""
        return self.lens.play.steps[-1].events


def _move(move, player, fields):
    named = {"move": move} | ({"player": player} if player else {})
    return named | {name.removesuffix("_"): value for name, value in fields.items()}
