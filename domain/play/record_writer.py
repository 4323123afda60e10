"""Writes a game's events back as the record that would make them."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from domain.errors import Forbidden, Malformed
from domain.events import Event
from domain.input_types import NOT_SHOWN
from domain.play.events import GameEnded, Member, MovesRetracted, Seated
from domain.play.game import AnyGame, game_of
from domain.play.history import Step
from domain.play.lens import Lens, world_name
from domain.play.moves import End, Move, PlayerMove, Register, Retract
from domain.play.set_up import FORMAT, SetUp
from domain.register.heritage import HeritageRegistered
from domain.text.messages import _
from domain.text.names import fold, tidy
from domain.values import Id, words_in


class Record(NamedTuple):
    game: AnyGame
    set_up: SetUp
    moves: tuple[Move, ...]
    fault: Malformed | None = None
    """Why the move after these could not be read. An illegal move before it is the first fault, and is told first."""


class Scribe:
    def __init__(self, lens: Lens) -> None:
        self.lens = lens
        self.play = lens.play

    def record(self) -> Record:
        """It imports into any archive."""
        record = self.verbatim()
        return record._replace(moves=self._without_repeats(record.moves))

    def verbatim(self) -> Record:
        """With every wording, even one that the rules would now refuse."""
        if self.lens.secrets and not self.lens.gate.viewer.operator:
            raise Forbidden(_("This game still holds a secret of play, so only the operator can export its record."))
        self.lens.fetch_all()
        return Record(game_of(self.play), self._set_up(), tuple(self.move(step) for step in self.play.steps[1:]))

    def _without_repeats(self, moves: Sequence[Move]) -> tuple[Move, ...]:
        """A Blunting must change the text, but a correction, or a wording that its blunter could not read, can leave
        two alike. One is then withheld: the earlier, unless the later was retracted."""
        left = list(moves)
        for move, rewording in self.play.rewordings.items():
            one, other = (vars(moves[each - 1])["text"] for each in (rewording.earlier, move))
            if isinstance(one, str) and isinstance(other, str) and tidy(one) == tidy(other):
                place = (rewording.earlier if self.play.counts(move) else move) - 1
                left[place] = moves[place].model_copy(update={"text": NOT_SHOWN})
        return tuple(left)

    def mover(self, step: Step) -> str | None:
        """The player whose move it was. None for the table's moves, and for one that still holds a secret."""
        if any(words in self.lens.secrets for words in words_in(step.events)):
            return None
        move = self.move(step)
        return move.player if isinstance(move, PlayerMove) else None

    def _set_up(self) -> SetUp:
        evening, lens, game = self.play.evening, self.lens, game_of(self.play)
        players = [self._player(name, seated) for name, seated in zip(lens.names, evening.seats, strict=True)]
        fields: dict[str, object] = {
            "format": FORMAT,
            "game": game.key,
            "id": evening.id,
            "title": lens.optional(evening.title),
            "played_on": evening.played_on,
            "place": lens.optional(evening.place),
            "from_paper": self.play.from_paper,
            "players": players,
        }
        if inherits := evening.inherits:
            fields["world"] = world_name(inherits, lens.gate)
            fields["world_before"] = [
                {"name": lens.element(each.element), "kind": each.element.kind, "links": each.links}
                for each in inherits.memory.linked
            ]
        return game.set_up.model_validate(fields | game.write_set_up(self.play.opened, players))

    def _player(self, name: str, seated: Seated) -> dict[str, object]:
        if seated.team is None:
            return self._person(seated.members[0]) | {"name": name}
        return {"name": name, "members": [self._person(member) for member in seated.members]}

    def _person(self, member: Member) -> dict[str, object]:
        gate = self.lens.gate
        linked = member.known and gate.read(member.name) is not None
        return {"name": gate.name(member.person, member.name), "person": member.person if linked else None}

    def move(self, step: Step) -> Move:
        move = next(written for event in self.play.corrected(step).events if (written := self._written(event)))
        changes: dict[str, object] = {"at": step.at} if step.at else {}
        if about := vars(move).get("about"):
            changes["about"] = self._titles.get(about) or (about if self.lens.gate.finds_entry(about) else None)
        return move.model_copy(update=changes) if changes else move

    def _written(self, event: Event) -> Move | None:
        lens = self.lens
        match event:
            case HeritageRegistered(seat=int(seat)):
                return Register(move="register", player=lens.names[seat], **dict(event.description.typed(lens.text)))
            case MovesRetracted():
                return Retract(move="retract", to=event.to)
            case GameEnded():
                return End(move="end") if event.status == "stopped" else None
        return game_of(self.play).write(event, lens)

    @cached_property
    def _titles(self) -> dict[Id, str]:
        """This game's entries that a title names beyond doubt. People read those more easily than ids."""
        titles = {
            event.entry: kept.value
            for _, event in self.play.entries
            if (kept := self.lens.read(self.play.amended.get(event.entry, event.description).title))
        }
        uses = Counter(fold(title) for title in titles.values())
        return {entry: title for entry, title in titles.items() if uses[fold(title)] == 1}
