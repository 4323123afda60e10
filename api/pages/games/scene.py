"""One game after one move, as a page shows it to one viewer."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import wraps
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from api.pages.games.move_text import Moment, moments
from archive.archive import Archive
from domain.events import Event
from domain.input_types import Shown
from domain.play.history import Step
from domain.play.narrator import departs_from_rules, show
from domain.play.record_writer import Scribe
from domain.play.state import State
from domain.play.undoing import mover_of
from domain.privacy.consent import Terms
from domain.privacy.levels import Viewer
from domain.text.wording import Card, Wording
from domain.values import Id
from exchange.game_records import move_fields
from projections.views import rulebooks
from projections.views.replays import Board

S = TypeVar("S", bound="Scene")
T = TypeVar("T")


def alike(method: Callable[[S], T]) -> Callable[[S], T]:
    """For what is the same on every screen: see `Scene.shared`."""
    return wraps(method)(lambda scene: scene.shared(method))


class Sitter(NamedTuple):
    id: Id
    name: str
    consent: Terms | None


class Scene(ABC):
    score_name: ClassVar[Wording]
    """What the replay's chart counts."""
    shows_prompts: ClassVar[bool] = False
    """Whether a telling is best read under the prompt that drew it out."""

    def __init__(self, archive: Archive, board: Board, at: int | None = None) -> None:
        self.archive = archive
        self.board = board
        self.play = board.play
        self.viewer = board.lens.gate.viewer
        self.id = self.play.evening.id
        self.key = self.play.game.key
        self.step = board.step(at)
        self.line = self.play.line(self.step.move)
        self.state = show(self.step._replace(state=self.as_drawn(self.step.state)), board.lens)
        self.heading = board.heading()
        self.names = board.lens.names
        self._common: Self | None = None
        self._made: dict[Hashable, Any] = {}

    def seen_by(self, viewer: Viewer) -> Self:
        """For one of the screens that share this scene, at its level and in its language. It reads no more for that."""
        seen = copy(self)
        seen.viewer, seen._common = viewer, self
        return seen

    def shared(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """Made once for all the screens that share a scene, and from that scene, which knows none of their viewers."""
        if (make, arguments) not in self._made:
            self._made[make, arguments] = make(self._common or self, *arguments)
        made: T = self._made[make, arguments]
        return made

    @property
    def own(self) -> str | None:
        """The one player whom a seat's screen acts for."""
        return self.names[self.viewer.seat[1]] if self.viewer.seat else None

    def own_cards(self) -> list[tuple[int, Card]]:
        """Read through a gate of the seat's own, which no other screen shares."""
        return Board(self.archive, self.play, self.viewer).own_cards() if self.play.game.secret_deck else []

    @staticmethod
    def as_drawn(state: State) -> State:
        """Without whatever no page shows and is costly to read."""
        return state

    @staticmethod
    @abstractmethod
    def scores(state: State) -> Sequence[int]: ...

    @property
    @alike
    def initials(self) -> dict[str, str]:
        """What each pawn bears, so that its colour is not all that tells it from another."""
        letters = [name[0].upper() for name in self.names]
        shared = Counter(letters)
        return {
            name: letter if shared[letter] == 1 else f"{letter}{seat}"
            for seat, (name, letter) in enumerate(zip(self.names, letters, strict=True), start=1)
        }

    def movers(self, move: str) -> list[str | None]:
        """For whom this screen may make the move now; `None` stands for the table as a whole."""
        return [each.player for each in self.state.open_moves if each.move == move and self.own in (None, each.player)]

    @property
    def occasion(self) -> int:
        """The move since which the table has waited for this one. What was typed for it is for no later one."""
        in_turn = (each for each in reversed(self.line) if not (each.registration or departs_from_rules(each)))
        return next(each.move for each in in_turn if not (each.telling and each.telling.rewords))

    @property
    @alike
    def undone(self) -> list[int]:
        return [step.move for step in self.play.steps if not self.play.counts(step.move)]

    @property
    def may_undo(self) -> bool:
        last = self.line[-1]
        return last.move > 0 and (self.viewer.seat is None or mover_of(last) == self.viewer.seat[1])

    def last_move(self) -> dict[str, object] | None:
        """What was told in the move that this screen can undo, for its form to have back."""
        return self._last_told() if self.may_undo else None

    @alike
    def _last_told(self) -> dict[str, object] | None:
        last = self.line[-1]
        if last.teller is None:
            return None
        heard = any(not each.stretch for each in self.board.recordings({last.move}))
        body = move_fields(Scribe(self.board.lens).move(last))
        # A record names an entry by its title where it can, and a form always by its id.
        if "about" in body and last.telling:
            body["about"] = last.telling.about
        return {"move": last.move, "body": body, "heard": heard}

    def offered_card(self) -> rulebooks.CardView | None:
        """One that lies face up for the whole table, and is no part of any move yet."""
        return None

    def latest(self, *kinds: type[Event]) -> int:
        """The last move that still counts and made one of these events."""
        return max(step.move for step in self.line if any(isinstance(event, kinds) for event in step.events))

    def moments(self, steps: Sequence[Step]) -> list[Moment]:
        return moments(self.board, steps)

    @alike
    def last_moment(self) -> Moment:
        return self.moments(self.line[-1:])[0]

    def drawn(self, deck: str, occasion: object) -> list[rulebooks.CardView]:
        """The deck, in the order that every screen of this game gets for this occasion."""
        cards = rulebooks.cards(self.archive, self.viewer, self.key, deck, self.viewer.language)
        return rulebooks.shuffled(cards, f"{self.id} {occasion}")

    @property
    @alike
    def entries(self) -> list[tuple[Id, Shown]]:
        """The heritage registered so far, each with its title."""
        registered = [
            each for step in self.line if step.registration and (each := self.play.corrected(step).registration)
        ]
        self.board.lens.gate.fetch(each.description.title for each in registered)
        return [(each.entry, self.board.lens.text(each.description.title)) for each in registered]

    def sitters(self) -> list[Sitter]:
        """Everybody at the table, with their consent. For archivists."""
        self.viewer.require_to_see("archivist")
        gate = self.board.lens.gate
        gate.introduce(self.play.evening.people)
        people = {person.id: person for each in self.play.evening.people if (person := gate.person(each))}
        return [Sitter(each.id, gate.call(each.id), each.consent) for each in people.values() if not each.erased]
