"""Keeps a world's games in single file: each inherits from the last, and only the last takes moves."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.state.games import Plays
from archive.storage.envelope import Head
from archive.storage.log import Commit, Log
from domain import streams
from domain.errors import IllegalMove
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.set_up import SetUpInWorld
from domain.play.worlds import (
    Inheritance,
    WorldFounded,
    WorldGameClosed,
    WorldGameOpened,
    WorldGameReopened,
    WorldTurn,
    world_placeholder,
)
from domain.privacy.gate import Gate
from domain.text.messages import _
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.values import Id


class WorldInUse(IllegalMove):
    def __init__(self, world: str, game: Id) -> None:
        why = _(
            "{which} is still being played in the world {world}, and a world has one game at a time. Finish "
            "that game, or stop it with the move `end`.",
            which=_("The game {id}", id=game),
            world=quoted(world),
        )
        super().__init__(why, move=0, rule="world")
        self.game = game


class Claim(NamedTuple):
    """A new game's place in a world. It holds for as long as `head` is the end of its stream."""

    inherits: Inheritance | None
    """None for a world that is yet to be founded."""
    head: Head
    relied_on: tuple[Head, ...] = ()


class Succession:
    def __init__(self, log: Log, plays: Plays) -> None:
        self._log = log
        self._plays = plays

    def find(self, name: str, gate: Gate) -> tuple[WorldFounded | None, Head]:
        """The world of this name whoever is looking, and the end of the list of worlds."""
        recorded = self._log.stream(streams.WORLDS)
        worlds = [each.event for each in recorded if isinstance(each.event, WorldFounded)]
        gate.fetch(world.name for world in worlds)
        named = (world for world in worlds if fold(name) in map(fold, _spellings(world, gate)))
        return next(named, None), recorded[-1].head if recorded else Head(streams.WORLDS)

    def claim(self, set_up: SetUpInWorld, gate: Gate) -> Claim:
        world, directory = self.find(set_up.world, gate)
        if world is None:
            return Claim(None, directory)
        turn, head = self._last_turn(streams.world(world.world))
        stored = self._plays.find(turn.game)
        assert stored is not None
        # The new game would show what the last one left, and end its moves for good.
        if not gate.viewer.sees(stored.play.level):
            raise IllegalMove(
                _(
                    "You cannot open a game in a world called {world}. Choose another name, or ask an archivist.",
                    world=quoted(set_up.world),
                ),
                move=0,
                rule="world",
            )
        if not isinstance(turn, WorldGameClosed):
            raise WorldInUse(set_up.world, turn.game)
        memory = stored.play.state.memory()
        assert memory is not None
        return Claim(Inheritance(world=world.world, name=world.name, memory=memory), head, (stored.head,))

    def open(self, commit: Commit, claim: Claim, play: Play) -> None:
        inherits, game, head = play.evening.inherits, play.evening.id, claim.head
        assert inherits is not None
        commit.expect(*claim.relied_on)
        if inherits.founds:
            commit.add(head, [WorldFounded(world=inherits.world, name=inherits.name)])
            head = Head(streams.world(inherits.world))
        head = commit.add(head, [WorldGameOpened(game=game)])
        if play.state.status != "playing":
            commit.add(head, [WorldGameClosed(game=game)])

    def hold(self, play: Play) -> Head:
        """The end of the world's stream, provided that this game is still the world's last."""
        assert play.evening.inherits is not None
        turn, head = self._last_turn(streams.world(play.evening.inherits.world))
        if turn.game != play.evening.id:
            raise IllegalMove(
                _("A later game has begun in this world, so this one takes no more moves, not even `retract`."),
                move=play.move + 1,
                rule="world",
            )
        return head

    def record_turn(self, commit: Commit, head: Head, play: Play) -> None:
        """After a move that ended or reopened the game, or changed how it ended."""
        turn = WorldGameReopened if play.state.status == "playing" else WorldGameClosed
        commit.add(head, [turn(game=play.evening.id)])

    def _last_turn(self, stream: str) -> tuple[WorldTurn, Head]:
        last = self._log.last(stream)
        assert last is not None
        assert isinstance(last.event, WorldTurn)
        return last.event, last.head


def _spellings(world: WorldFounded, gate: Gate) -> Sequence[str]:
    """A placeholder answers in both its languages."""
    kept = gate.unjudged(world.name)
    return [kept.value] if kept else world_placeholder(world.world)


def check_inheritance(set_up: SetUpInWorld, lens: Lens) -> None:
    """A record that says what it inherited must have inherited what the world now remembers."""
    inherits = lens.play.evening.inherits
    if set_up.world_before is None or inherits is None or inherits.founds:
        return
    here = {(fold(lens.element(each.element)), each.element.kind, each.links) for each in inherits.memory.linked}
    given = {(fold(each.name), each.kind, each.links) for each in set_up.world_before}
    if here != given:
        raise IllegalMove(
            _(
                "The world {world} exists here, and differs from the record's `world_before`, first at {element}. "
                "Import that world's earlier games first; or, to import this game on its own, change the record's "
                "`world` to a name that this archive does not have.",
                world=quoted(set_up.world),
                element=quoted(min(here ^ given)[0]),
            ),
            move=0,
            rule="world",
        )
