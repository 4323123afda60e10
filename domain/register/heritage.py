"""The Register's two kinds of item: entries, and tellings."""

from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha1
from operator import attrgetter, not_
from typing import TYPE_CHECKING, NamedTuple

from pydantic import Field, create_model

from domain.events import Event
from domain.input_types import Shown
from domain.privacy.levels import Level
from domain.register.entry_fields import LATER_FIELDS
from domain.register.entry_fields import TEXT_FIELDS as TEXT_FIELDS
from domain.register.entry_fields import Domain as Domain
from domain.register.entry_fields import EntryFields as EntryFields
from domain.text.wording import Nature
from domain.values import Id, Seat, Value, Words

if TYPE_CHECKING:

    class _Texts(Value): ...
else:
    _defaults = {name: Field(None, exclude_if=not_ if name in LATER_FIELDS else None) for name in TEXT_FIELDS}
    _Texts = create_model("Texts", __base__=Value, **{name: (Words | None, _defaults[name]) for name in TEXT_FIELDS})
_single_texts = attrgetter(*TEXT_FIELDS)


class ExtraField(Value):
    name: Words
    text: Words


class Description(_Texts):
    """An entry as it is stored. It has all of `TEXT_FIELDS`; those that code asks for by name are typed here."""

    title: Words
    text: Words | None = None
    language: Words | None = None
    place: Words | None = None
    period: Words | None = None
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


@lru_cache(maxsize=256)
def item_id(owner: Id, number: int) -> Id:
    """The id of a game's move or an import's row: the same in every archive that holds it."""
    # As `uuid.uuid5`, in a third of its time.
    digits = sha1(bytes.fromhex(owner.replace("-", "")) + b"%d" % number, usedforsecurity=False).hexdigest()
    variant = "89ab"[int(digits[16], 16) & 3]
    return f"{digits[:8]}-{digits[8:12]}-5{digits[13:16]}-{variant}{digits[17:20]}-{digits[20:32]}"
