"""Turns a record's set-up into a game at move 0."""

from collections.abc import Callable
from dataclasses import dataclass, field

from domain import streams
from domain.play.clerk import Deposit
from domain.play.events import EnteredFromPaper, Evening, Member, Seated
from domain.play.game import AnyGame
from domain.play.history import Play
from domain.play.set_up import NamedPerson, Player, SetUp, SetUpInWorld
from domain.play.worlds import Element, Inheritance, Linked, Memory
from domain.privacy.levels import Level
from domain.privacy.people import PersonAdded
from domain.text.messages import _
from domain.values import Id


@dataclass
class Seating:
    deposit: Deposit
    new_id: Callable[[], Id]
    newcomers: dict[Id, PersonAdded] = field(default_factory=dict)
    """The people whom the set-up brings into the archive."""

    def open(self, game: AnyGame, set_up: SetUp, level: Level, inherits: Inheritance | None) -> Play:
        identifier = set_up.id or self.new_id()
        stream = streams.game(identifier)
        title, place = (
            None if text is None else self.deposit.keep(text, "note", stream, 0)
            for text in (set_up.title, set_up.place)
        )
        seats = tuple(self._seat(player, stream) for player in set_up.players)
        if inherits is None and isinstance(set_up, SetUpInWorld):
            inherits = self._found_world(set_up, stream, [person for seated in seats for person in seated.people])
        evening = Evening(
            id=identifier,
            seats=seats,
            level=level,
            title=title,
            played_on=set_up.played_on,
            place=place,
            inherits=inherits,
        )
        return Play.begin(game, list(game.open(set_up, evening))).curated([EnteredFromPaper()] * set_up.from_paper)

    def _found_world(self, set_up: SetUpInWorld, stream: str, people: list[Id]) -> Inheritance:
        # The record does not say who brought these elements in, so they are all the players' together.
        linked = tuple(
            Linked(
                element=Element(
                    number=number, name=self.deposit.keep(each.name, "words", stream, 0, people), kind=each.kind
                ),
                links=each.links,
            )
            for number, each in enumerate(set_up.world_before or (), start=1)
        )
        name = self.deposit.keep(set_up.world, "note", streams.WORLDS, None)
        return Inheritance(
            world=self.new_id(), name=name, memory=Memory(linked=linked, numbered=len(linked)), founds=True
        )

    def _seat(self, player: Player, stream: str) -> Seated:
        if not player.members:
            return Seated(members=(self._member(player),))
        members = tuple(self._member(member) for member in player.members)
        # A team's name may well hold its members' names, so it is theirs to withhold or erase.
        team = self.deposit.keep(player.name, "name", stream, None, [member.person for member in members])
        return Seated(members=members, team=team)

    def _member(self, given: NamedPerson) -> Member:
        known = self.deposit.gate.person(given.person) if given.person else None
        if given.person and (known is None or known.erased):
            known = None
            self.deposit.warnings.append(
                _("This archive has no person {person}, so that player is a new person.", person=given.person)
            )
        person = known.id if known else self.new_id()
        name = self.deposit.keep(given.name, "name", streams.person(person), None, [person])
        if known is None:
            self.newcomers[person] = PersonAdded(name=name)
        return Member(person=person, name=name, known=known is not None)
