"""The set-up of a game record, as it is typed."""

from collections.abc import Sequence
from operator import not_
from typing import Annotated, Any, Final, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from domain import limits
from domain.errors import Unfit
from domain.input_types import (
    Count,
    Day,
    Flag,
    GivenId,
    Keyword,
    Name,
    Notation,
    OptionalText,
    Several,
    between,
    not_withheld,
)
from domain.play.worlds import ElementKind
from domain.text.messages import Message, _, joined
from domain.text.names import fold
from domain.text.phrases import quoted
from domain.text.wording import Wording

FORMAT: Final = "custode-game/1"


class NamedPerson(Notation):
    name: Name
    person: GivenId | None = None
    """A person whom the archive already has. Without it, the name makes a new one."""


def _named(given: Any) -> Any:
    return {"name": given} if isinstance(given, str) else given


GivenMember = Annotated[NamedPerson, BeforeValidator(_named, json_schema_input_type=NamedPerson | str)]


class Player(NamedPerson):
    """One player: a person, or a team with `members`."""

    members: Several[GivenMember] = []  # noqa: RUF012

    @model_validator(mode="after")
    def _person_or_team(self) -> Self:
        if self.members and self.person:
            raise Unfit(_("is a team, so `person` belongs with one of its `members`"))
        return self


class NewElement(Notation):
    name: Name
    kind: Keyword[ElementKind]


class InheritedElement(NewElement):
    links: Annotated[Count, between(1, limits.COUNT)]


class SetUp(Notation):
    """A game record without its moves. Each game adds its `game`, `rules` and kind of player."""

    format: Keyword[Literal["custode-game/1"]] = FORMAT
    game: str
    id: GivenId | None = None
    title: OptionalText = None
    played_on: Day = None
    place: OptionalText = None
    from_paper: Flag = Field(False, exclude_if=not_)
    """The evening is copied from notes: the archive draws nothing for it."""
    players: Sequence[Player]

    @model_validator(mode="after")
    def _players_differ(self) -> Self:
        refuse_repeats(_("two players are called {name}"), [player.name for player in self.players])
        people = [each.person for player in self.players for each in (player, *player.members) if each.person]
        refuse_repeats(_("two places at the table are given to the person {name}"), people)
        return self


class SetUpInWorld(SetUp):
    """The set-up of a game that inherits a world and hands it on."""

    world: Name
    world_before: Annotated[list[InheritedElement], Field(max_length=limits.ELEMENTS, fail_fast=True)] | None = None

    @model_validator(mode="after")
    def _elements_differ(self) -> Self:
        refuse_repeats(
            _("two elements of `world_before` are called {name}"), [each.name for each in self.world_before or ()]
        )
        return self


class EveningChanges(Notation):
    """A field that is left out stays as it is. `null` or a blank removes it."""

    title: Annotated[OptionalText, AfterValidator(not_withheld)] = None
    played_on: Day = None
    place: Annotated[OptionalText, AfterValidator(not_withheld)] = None

    @classmethod
    def nullable(cls) -> frozenset[str]:
        return frozenset(cls.model_fields)


def refuse_repeats(complaint: Wording, names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            typed = quoted(name)
            raise Unfit(complaint.filled(name=typed) if isinstance(complaint, Message) else joined([complaint, typed]))
        seen.add(fold(name))
