"""One game as it was played: its moves, and the state after each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple, Self

from domain.events import Event
from domain.media.recordings import RecordingAttached
from domain.play.events import (
    CORRECTIONS,
    DrawCorrected,
    EnteredFromPaper,
    Evening,
    EveningCorrected,
    GameEnded,
    GameOpened,
    MovesRestated,
    MovesRetracted,
    Prompted,
)
from domain.play.rewordings import Rewording, rewordings_in
from domain.play.state import BaseGame, State
from domain.privacy.closing import CLOSING_EVENTS, Closures, closures_after
from domain.privacy.levels import Level, LevelSet
from domain.register.heritage import (
    Description,
    HeritageRegistered,
    MoveReinstated,
    Telling,
    TellingCorrected,
    TellingPromoted,
    Told,
)
from domain.values import WITHHELD, Id, Seat, Words, replaced, words_in


class Made(NamedTuple):
    """A move, as the events that it made."""

    events: tuple[Event, ...]
    at: str | None = None
    """When it happened at the table, if the table said."""


class Step(NamedTuple):
    move: int
    events: tuple[Event, ...]
    at: str | None
    state: State

    @property
    def telling(self) -> Telling | None:
        """A move tells at most one thing."""
        for event in self.events:
            if isinstance(event, Told):
                return event.telling()
        return None

    @property
    def registration(self) -> HeritageRegistered | None:
        return next((event for event in self.events if isinstance(event, HeritageRegistered)), None)

    @property
    def teller(self) -> Seat | None:
        """Who told or registered something in this move. A helper is not the teller."""
        return told.seats[0] if (told := self.telling) else entry.seat if (entry := self.registration) else None


CURATION = (
    LevelSet,
    MoveReinstated,
    TellingCorrected,
    TellingPromoted,
    RecordingAttached,
    EnteredFromPaper,
    *CORRECTIONS,
    *CLOSING_EVENTS,
)
"""The events of a game's stream that belong to no move."""

Retraction = tuple[int, int]
"""The number of a `retract`, and the move that it went back to."""


def counted_moves(retractions: Sequence[Retraction], last: int) -> Iterator[range]:
    """The stretches of moves that make up the state after move `last`, from the latest back."""
    for move, to in reversed(retractions):
        if move <= last:
            yield range(move, last + 1)
            last = to
    yield range(last + 1)


@dataclass(frozen=True)
class Play:
    game: BaseGame[Any]
    opened: GameOpened
    level: Level
    steps: tuple[Step, ...] = ()
    retractions: tuple[Retraction, ...] = ()
    entries: tuple[tuple[int, HeritageRegistered], ...] = ()
    """Each registration with its move, retracted ones too."""
    curation: tuple[Event, ...] = ()
    amended: Mapping[Id, Description] = field(default_factory=dict)
    """How its corrected entries read now. That is in their own streams, so whoever shows the game brings it."""
    taken_out: tuple[tuple[int, Words], ...] = ()
    """The titles, places and drawn words that corrections took out, each with its move. `opened` and `steps` have
    those corrections in them."""

    @classmethod
    def begin(cls, game: BaseGame[Any], events: Sequence[Event]) -> Self:
        opened = events[0]
        assert isinstance(opened, GameOpened)
        state = game.start(opened)
        for event in events[1:]:
            state = game.evolve(state, event)
        return cls(game, opened, opened.evening.level, (Step(0, tuple(events), None, state),))

    @property
    def evening(self) -> Evening:
        return self.opened.evening

    @property
    def move(self) -> int:
        return len(self.steps) - 1

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @cached_property
    def _counted(self) -> frozenset[int]:
        return frozenset(move for stretch in counted_moves(self.retractions, self.move) for move in stretch)

    def counts(self, move: int) -> bool:
        """Whether the move still counts in the game. One that is yet to be stored does."""
        return not self.retractions or move > self.move or move in self._counted

    def stands(self, move: int) -> bool:
        """Whether what the move told belongs in the Register: it counts, or an archivist has reinstated it."""
        return self.counts(move) or move in self.reinstated

    def line(self, until: int | None = None) -> list[Step]:
        """The steps that led to the state after move `until`, or now: no retracted move, and no `retract`."""
        last = self.move if until is None else until
        if not self.retractions:
            return list(self.steps[: last + 1])
        retractions = [each for each in self.retractions if each[0] <= last]
        moves = {move for stretch in counted_moves(retractions, last) for move in stretch}
        return [self.steps[move] for move in sorted(moves.difference(move for move, _ in retractions))]

    @cached_property
    def rewordings(self) -> Mapping[int, Rewording]:
        """Its Bluntings, by their moves."""
        return rewordings_in((step.telling for step in self.steps), dict(self.retractions))

    def last_told(self, by: Seat | None = None) -> Step | None:
        """The last move that counts and can have a recording: anybody's, or one seat's."""
        told = (step for step in reversed(self.line()) if step.telling or step.registration)
        return next((step for step in told if by in (None, step.teller)), None)

    def after(self, moves: Iterable[Made]) -> Self:
        steps, retractions, entries = list(self.steps), [], []
        for made in moves:
            number, state = len(steps), steps[-1].state
            for event in made.events:
                if isinstance(event, MovesRetracted):
                    state = steps[event.to].state
                    retractions.append((number, event.to))
                elif isinstance(event, HeritageRegistered):
                    entries.append((number, event))
                elif isinstance(event, GameEnded):
                    state = state.but(status=event.status, winners=event.winners)
                else:
                    state = self.game.evolve(state, event)
            steps.append(Step(number, made.events, made.at, state))
        return replace(
            self,
            steps=tuple(steps),
            retractions=self.retractions + tuple(retractions),
            entries=self.entries + tuple(entries),
        )

    def curated(self, events: Sequence[Event]) -> Self:
        """After events of the game's stream that belong to no move."""
        play, rest, own = self, iter(events), []
        for event in rest:
            match event:
                case LevelSet():
                    play = replace(play, level=event.level)
                case EveningCorrected():
                    opened = play.opened.but(evening=event.of(play.evening))
                    play = replace(play._with(0, play.opened, opened), opened=opened)
                case DrawCorrected():
                    told = next(each for each in play.steps[event.move].events if isinstance(each, Prompted))
                    play = play._with(event.move, told, told.redrawn(event))
                case MovesRestated():
                    play = play._restated(event, rest)
                case _ if not isinstance(event, CURATION):
                    raise TypeError(f"{event.stored_as} stands outside any move of a game")
            own.append(event)
        return replace(play, curation=(*self.curation, *own)) if own else play

    def _with(self, move: int, old: Event, new: Event) -> Self:
        """For a change that no state depends on."""
        step, staying = self.steps[move], set(words_in(new))
        step = step._replace(events=tuple(new if each is old else each for each in step.events))
        gone = ((move, words) for words in dict.fromkeys(words_in(old)) if words not in staying)
        return replace(self, steps=replaced(self.steps, move, step), taken_out=(*self.taken_out, *gone))

    def _restated(self, event: MovesRestated, new: Iterator[Event]) -> Self:
        made = [Made(step.events, step.at) for step in self.steps]
        for each in event.moves:
            had, at = made[each.move]
            made[each.move] = Made(tuple([next(new) if index is None else had[index] for index in each.keeps]), at)
        return replace(self, steps=self.steps[:1], retractions=(), entries=()).after(made[1:])

    @cached_property
    def from_paper(self) -> bool:
        return any(isinstance(event, EnteredFromPaper) for event in self.curation)

    @cached_property
    def redrawn(self) -> frozenset[int]:
        """The moves that a corrected throw or draw has changed."""
        restated = (each for event in self.curation if isinstance(event, MovesRestated) for each in event.moves)
        drawn = (event for event in self.curation if isinstance(event, DrawCorrected))
        return frozenset([*(each.move for each in restated), *(each.move for each in drawn)])

    @cached_property
    def reinstated(self) -> frozenset[int]:
        return frozenset(event.move for event in self.curation if isinstance(event, MoveReinstated))

    @cached_property
    def closures(self) -> Closures:
        return reduce(closures_after, self.curation, Closures())

    @cached_property
    def corrections(self) -> dict[int, Words]:
        """The words that an archivist has last given each move."""
        return {event.move: event.text for event in self.curation if isinstance(event, TellingCorrected)}

    @cached_property
    def superseded(self) -> dict[Words, Words]:
        """Each text as it was recorded, and as an archivist has since corrected it."""
        return {
            told.text: text
            for move, text in self.corrections.items()
            if (told := self.steps[move].telling) and told.text and told.text != WITHHELD
        }

    def is_corrected(self, step: Step) -> bool:
        """Whether it now has other words than it once had. Giving a telling its first is no correction."""
        if step.telling is None:
            return step.registration is not None and step.registration.entry in (self.amended or ())
        if step.move not in self.corrections:
            return False
        given = sum(isinstance(each, TellingCorrected) and each.move == step.move for each in self.curation)
        return given > (step.telling.text in (None, WITHHELD))

    def corrected(self, step: Step) -> Step:
        """The step with the words that an archivist has since given it."""
        if self.amended and (registered := step.registration) and registered.entry in self.amended:
            now = registered.but(description=self.amended[registered.entry])
            return step._replace(events=tuple(now if each is registered else each for each in step.events))
        if (text := self.corrections.get(step.move)) is None:
            return step
        return step._replace(
            events=tuple(each.but(text=text) if isinstance(each, Told) else each for each in step.events)
        )
