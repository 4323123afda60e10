"""Works out what a corrected throw or draw changes in the moves after it, and states that as events."""

from collections.abc import Iterable, Mapping, Sequence

from domain.errors import Conflict, IllegalMove
from domain.events import Event
from domain.input_types import Shown, Withheld
from domain.play.clerk import Deposit
from domain.play.dry_run import rehearse
from domain.play.events import DrawCorrected, EnteredFromPaper, MovesRestated, Prompted, Restated
from domain.play.history import Play, Step
from domain.play.moves import Move
from domain.privacy.levels import Level
from domain.privacy.vault_values import SALT_BYTES, Kept, Kind, reference
from domain.text.messages import _
from domain.values import WITHHELD, Id, Words, words_in

_GO_BACK = _("Correct the later moves in the same go, or take the game back and enter them again.")


class _Rehearsal(Deposit):
    """Gives equal texts equal references, so that two rehearsals differ only where their chance makes them.

    A secret keeps the reference that it has in the game. Only a new one goes to the real deposit.
    """

    def __init__(self, play: Play, real: Deposit) -> None:
        super().__init__(real.gate, real.chance)
        self._real = real
        held = ((step.move, real.gate.unjudged(words)) for step in play.steps for words in words_in(step.events))
        self._secrets: dict[tuple[int | None, str], Words] = {
            (move, kept.value): kept.words for move, kept in held if kept and kept.kind == "secret"
        }

    def keep(
        self,
        text: Shown,
        kind: Kind,
        owner: str,
        move: int | None,
        speakers: Iterable[Id] = (),
        closed_to: Level = "public",
    ) -> Words:
        if isinstance(text, Withheld):
            return WITHHELD
        if kind == "secret":
            return self._secrets.get((move, text)) or self._real.keep(text, kind, owner, move)
        salt = bytes(SALT_BYTES)
        self.gate.hold(kept := Kept(reference(salt, text), salt, text, kind, owner, move, ()))
        return kept.words


def restate(play: Play, moves: Sequence[Move], corrected: Mapping[int, Move], deposit: Deposit) -> list[Event]:
    """`moves` are the game's record, as the operator's `deposit` reads it. Every move must stay legal, undone ones too,
    or that record would no longer import."""
    start = Play.begin(play.game, play.steps[0].events).curated([EnteredFromPaper()] * play.from_paper)
    rehearsal = _Rehearsal(play, deposit)
    try:
        before = rehearse(start, moves, rehearsal)
        after = rehearse(start, [corrected.get(number, move) for number, move in enumerate(moves, 1)], rehearsal)
    except IllegalMove as illegal:
        why = _("With this correction, move {move} could not have been made.", move=illegal.move).then(illegal.wording)
        raise IllegalMove(why.then(_GO_BACK), move=illegal.move or 0, rule=illegal.rule) from None
    restated, outcomes, prompts = list[Restated](), list[Event](), list[Event]()
    for stored, was, now in zip(play.steps, before.steps, after.steps, strict=True):
        if was.events == now.events:
            continue
        if was.state.status != now.state.status or _kinds(was) != _kinds(stored):
            raise _too_different(stored.move)
        keeps: list[int | None] = []
        for index, event in _paired(was.events, now.events):
            if index is not None and was.events[index] == event:
                keeps.append(index)
            elif index is not None and isinstance(event, Prompted):
                keeps.append(index)
                prompts.append(_prompt(stored, index, was.events[index], event))
            else:
                keeps.append(None)
                outcomes.append(event if index is None else _changed(stored.events[index], was.events[index], event))
        if keeps != list(range(len(stored.events))):
            restated.append(Restated(move=stored.move, keeps=tuple(keeps)))
    return [MovesRestated(moves=tuple(restated)), *outcomes, *prompts] if restated else []


def _kinds(step: Step) -> list[type[Event]]:
    return [type(event) for event in step.events]


def _paired(was: Sequence[Event], now: Sequence[Event]) -> Iterable[tuple[int | None, Event]]:
    """Each event with the place of the earlier one that it repeats, or else of one of its kind that it replaces."""
    free = dict(enumerate(was))
    for event in now:
        same = (index for index, each in free.items() if each == event)
        alike = (index for index, each in free.items() if type(each) is type(event) and each not in now)
        if (index := next(same, next(alike, None))) is not None:
            del free[index]
        yield index, event


def _changed(stored: Event, was: Event, now: Event) -> Event:
    """The stored event keeps its texts. What the table has corrected, the archive did not draw."""
    return stored.but(**{name: value for name, value in now if value != getattr(was, name) or name == "drawn_by"})


def _prompt(stored: Step, index: int, was: Event, now: Prompted) -> DrawCorrected:
    told, kept = now.telling(), stored.events[index]
    assert isinstance(kept, Prompted)
    corrected = DrawCorrected(move=stored.move, prompt=told.prompt, nature=told.nature, drawn=kept.telling().drawn)
    if kept.redrawn(corrected) != _changed(kept, was, now):
        raise _too_different(stored.move)
    return corrected


def _too_different(move: int) -> Conflict:
    why = _("With this correction, the game would take another course at move {move}.", move=move)
    return Conflict(why.then(_("Take the game back, and enter the moves again.")))
