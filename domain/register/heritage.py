"""The Register's two kinds of item: entries, and tellings."""

import re
from abc import abstractmethod
from collections.abc import Callable
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple
from uuid import UUID, uuid5

from pydantic import AfterValidator, Field

from domain import limits
from domain.errors import Unfit
from domain.events import Event
from domain.input_types import Keyword, Name, Notation, OptionalText, Several, Shown, Text
from domain.privacy.levels import Level
from domain.text.wording import Nature
from domain.values import Id, Seat, Value, Words

Domain = Literal["oral_traditions", "performing_arts", "social_practices", "nature_and_universe", "craftsmanship"]
"""UNESCO's five domains of intangible heritage."""


def _coordinates(given: Shown | None) -> Shown | None:
    if not isinstance(given, str):
        return given
    degrees = r"([-+]?[0-9]{1,3}(?:[.,][0-9]+)?)°?"
    # In `46,11` the comma could be a decimal one, so a separator must be beyond doubt.
    found = re.fullmatch(rf"{degrees}(?:\s*;\s*|,?\s+){degrees}", given.strip())
    found = found or re.fullmatch(r"([-+]?[0-9]{1,3}\.[0-9]+),([-+]?[0-9]{1,3}\.[0-9]+)", given.strip())
    if found:
        latitude, longitude = (each.replace(",", ".") for each in found.groups())
        if abs(float(latitude)) <= 90 and abs(float(longitude)) <= 180:
            return f"{latitude}, {longitude}"
    raise Unfit(
        "deve contenere latitudine e longitudine in gradi decimali, come 46.07, 11.12",
        "must be a latitude and a longitude in decimal degrees, such as 46.07, 11.12",
    )


class EntryFields(Notation):
    """An entry as it is typed."""

    title: Text
    text: OptionalText = None
    local_name: OptionalText = None
    language: OptionalText = None
    category: OptionalText = None
    place: OptionalText = None
    period: OptionalText = None
    occasion: OptionalText = None
    learned_from: OptionalText = None
    licence: OptionalText = None
    coordinates: Annotated[OptionalText, AfterValidator(_coordinates)] = None
    """Latitude and longitude in decimal degrees, such as `46.07, 11.12`."""
    tags: Several[Text] = []  # noqa: RUF012
    domains: Several[Keyword[Domain]] = []  # noqa: RUF012
    nature: Keyword[Nature] | None = None
    extra: Annotated[dict[Name, Text], Field(max_length=limits.LIST_ITEMS, fail_fast=True)] = {}  # noqa: RUF012
    """Any further fields, by their own names."""


class ExtraField(Value):
    name: Words
    text: Words


class Description(Value):
    """An entry as it is stored."""

    title: Words
    text: Words | None = None
    local_name: Words | None = None
    language: Words | None = None
    category: Words | None = None
    place: Words | None = None
    period: Words | None = None
    occasion: Words | None = None
    learned_from: Words | None = None
    licence: Words | None = None
    coordinates: Words | None = None
    tags: tuple[Words, ...] = ()
    domains: tuple[Domain, ...] = ()
    nature: Nature | None = None
    extra: tuple[ExtraField, ...] = ()

    def texts(self) -> list[Words]:
        """All that it says, the title first. The names of extra fields say nothing."""
        return [*filter(None, _single_texts(self)), *self.tags, *[each.text for each in self.extra]]

    def typed(self, show: Callable[[Words], Shown]) -> EntryFields:
        texts = {name: show(words) for name in TEXT_FIELDS if (words := getattr(self, name))}
        names = (show(each.name) for each in self.extra)
        extra = {
            name if isinstance(name, str) else f"Field {number}": show(each.text)
            for number, (name, each) in enumerate(zip(names, self.extra, strict=True), start=1)
        }
        lists = {"tags": list(map(show, self.tags)), "domains": list(self.domains), "extra": extra}
        return EntryFields.model_validate(texts | lists | {"nature": self.nature})


TEXT_FIELDS = tuple(name for name in Description.model_fields if name not in {"tags", "domains", "nature", "extra"})
_single_texts = attrgetter(*TEXT_FIELDS)


def describe(
    fields: EntryFields, keep: Callable[[Shown], Words], keep_name: Callable[[str], Words] | None = None
) -> Description:
    """Put an entry's texts in the vault, and the names of its extra fields."""
    return Description(
        **{name: keep(text) for name in TEXT_FIELDS if (text := getattr(fields, name)) is not None},
        tags=tuple(map(keep, fields.tags)),
        domains=tuple(dict.fromkeys(fields.domains)),
        nature=fields.nature,
        extra=tuple(ExtraField(name=(keep_name or keep)(name), text=keep(text)) for name, text in fields.extra.items()),
    )


class HeritageRegistered(Event):
    """Stands in a game's stream, with a `seat`; or starts the stream of an entry that was made outside a game."""

    stored_as = "heritage.registered"
    entry: Id
    description: Description
    keepers: tuple[Id, ...]
    level: Level
    seat: Seat | None = None
    batch: Id | None = None
    """The import that brought it."""
    source: Id | None = None
    """The telling of which it was made."""


class MoveReinstated(Event):
    """What a retracted move told or registered is back in the Register. It still does not count in the game."""

    stored_as = "heritage.reinstated"
    move: int


class TellingCorrected(Event):
    stored_as = "heritage.telling_corrected"
    move: int
    text: Words


class TellingPromoted(Event):
    stored_as = "heritage.telling_promoted"
    telling: Id
    entry: Id


HERITAGE_EVENTS = (HeritageRegistered, MoveReinstated, TellingCorrected, TellingPromoted)


class Telling(NamedTuple):
    text: Words | None
    """None while nobody has written down what was told."""
    prompt: str
    """A key of the game's prompts."""
    nature: Nature
    seats: tuple[Seat, ...]
    about: Id | None = None
    rewords: int | None = None
    """The earlier move whose telling this one words anew."""
    is_sentence: bool = False
    """Whether other players may word it anew."""
    drawn: tuple[Words, ...] = ()
    """What the teller drew to go with the prompt."""
    outcome: str | None = None
    """How the table judged it."""

    def id(self, game: Id, move: int) -> Id:
        """The same for all the wordings of one telling."""
        return item_id(game, self.rewords or move)


class Told(Event):
    """An event in which somebody told something. Its words are its field `text`."""

    @abstractmethod
    def telling(self) -> Telling: ...


def item_id(owner: Id, number: int) -> Id:
    """The id of a game's move, an import's row or a recording's cue: the same in every archive that holds it."""
    return str(uuid5(UUID(owner), str(number)))
