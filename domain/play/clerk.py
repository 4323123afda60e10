"""The way in: names become seats and elements, texts go to the vault, and what chance is missing is drawn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeVar

from domain import streams
from domain.errors import Malformed
from domain.input_types import Shown, Withheld, known_id
from domain.play.events import DrawnBy
from domain.play.lens import Lens
from domain.play.worlds import Element
from domain.privacy.gate import Gate
from domain.privacy.levels import Level
from domain.privacy.vault_values import SALT_BYTES, Kept, Kind, reference
from domain.register.heritage import Description, EntryFields, describe
from domain.text.messages import Either, _
from domain.text.names import fold, nearest
from domain.text.phrases import BrokenRule, quoted
from domain.text.wording import Wording
from domain.values import WITHHELD, Id, Seat, Words

T = TypeVar("T")


class Chance(Protocol):
    """The part of `random.Random` that Custode uses."""

    def randbytes(self, n: int) -> bytes: ...

    def choice(self, seq: Sequence[T]) -> T: ...


class Deposit:
    """The vault values that one command brings, to be stored in its transaction."""

    def __init__(self, gate: Gate, chance: Chance) -> None:
        self.gate = gate
        self.chance = chance
        self.values: list[Kept] = []
        self.warnings: list[Wording] = []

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
        salt = self.chance.randbytes(SALT_BYTES)
        kept = Kept(reference(salt, text), salt, text, kind, owner, move, tuple(dict.fromkeys(speakers)), closed_to)
        self.values.append(kept)
        self.gate.hold(kept)
        return kept.words


class Clerk:
    """Takes down the next move of the game in `lens`. It knows only the names that the recorder may see."""

    def __init__(self, lens: Lens, deposit: Deposit, *, live: bool, is_new: bool = False) -> None:
        self.lens = lens
        self.deposit = deposit
        self.live = live
        """False while reading a record, which gives all its own chance."""
        self.is_new = is_new or live
        """False for a game that was stored before, and so perhaps under wider limits."""
        self._titles: dict[str, list[tuple[int, Id]]] = {}
        self._entries: set[Id] = set()

    @property
    def move(self) -> int:
        return self.lens.play.move + 1

    def seat(self, name: str) -> Seat:
        names = self.lens.names
        if name in names:
            return names.index(name)
        folded = [fold(each) for each in names]
        if fold(name) in folded:
            return folded.index(fold(name))
        raise BrokenRule(
            "players", _("{name} is not in this game, whose players are {all}.", name=quoted(name), all=names)
        )

    def for_each_player(self, given: Mapping[str, T], field: str) -> list[T]:
        """The values of a name → value field, in order of play."""
        by_seat: dict[Seat, T] = {}
        for name, value in given.items():
            if (seat := self.seat(name)) in by_seat:
                raise BrokenRule("players", _("`{field}` names {name} twice.", field=field, name=self.lens.names[seat]))
            by_seat[seat] = value
        if missing := [name for seat, name in enumerate(self.lens.names) if seat not in by_seat]:
            raise BrokenRule("players", _("`{field}` leaves out {names}.", field=field, names=missing))
        return [by_seat[seat] for seat in sorted(by_seat)]

    def words(self, text: Shown, *speakers: Seat, owner: str | None = None) -> Words:
        """Keep what these players said."""
        seats = self.lens.play.evening.seats
        return self._keep(text, "words", [person for seat in speakers for person in seats[seat].people], owner)

    def secret(self, value: str) -> Words:
        return self._keep(value, "secret", ())

    def _keep(self, text: Shown, kind: Kind, speakers: Iterable[Id], owner: str | None = None) -> Words:
        return self.deposit.keep(text, kind, owner or streams.game(self.lens.play.evening.id), self.move, speakers)

    def opened(self, secret: Words) -> str:
        """A secret's value, for a rule to decide by."""
        kept = self.lens.gate.unjudged(secret)
        assert kept is not None, "a secret has no speakers, so nothing erases it"
        return kept.value

    def describe(self, fields: EntryFields, keeper: Seat, entry: Id) -> Description:
        self.lens.gate.know(streams.entry(entry), self.lens.play.level)
        return describe(fields, lambda text: self.words(text, keeper, owner=streams.entry(entry)))

    def chance(self, field: str) -> Chance:
        """The archive's own chance, for a move that left `field` out."""
        if not self.live:
            raise Malformed(
                _("`{field}` is missing. A record gives every throw and draw.", field=field), move=self.move
            )
        if self.lens.play.from_paper:
            raise Malformed(
                _("`{field}` is missing. The archive draws nothing for an evening from paper.", field=field),
                move=self.move,
            )
        return self.deposit.chance

    def dice(self, given: Sequence[int] | None, count: int, field: str = "dice") -> tuple[tuple[int, ...], DrawnBy]:
        if given is not None:
            return tuple(given), "table"
        chance = self.chance(field)
        return tuple(chance.choice(range(1, 7)) for _ in range(count)), "archive"

    def find_element(self, name: str, among: Iterable[Element]) -> Element | None:
        wanted = fold(name)
        return next((element for element in among if fold(self.lens.element(element)) == wanted), None)

    def element(self, name: str, among: Sequence[Element], where: Wording) -> Element:
        if found := self.find_element(name, among):
            return found
        near = nearest(name, [self.lens.element(element) for element in among])
        hint = _("Did you mean {near}?", near=Either(map(quoted, near))) if near else None
        raise BrokenRule("elements", _("{name} is not in {where}.", name=quoted(name), where=where).then(hint))

    def entry(self, about: str) -> Id | None:
        """The entry with this id, or with this title in this game."""
        self._read_titles()
        if titled := self._titles.get(fold(about)):
            return max(titled, key=lambda each: (self.lens.play.counts(each[0]), each[0]))[1]
        if (entry := known_id(about)) is None:
            raise BrokenRule(
                "about",
                _(
                    "`about` names {about}, which is neither an entry's id nor a title registered in this game.",
                    about=quoted(about),
                ),
            )
        if entry in self._entries or self.lens.gate.finds_entry(entry):
            return entry
        if self.live:
            raise BrokenRule(
                "about", _("`about` names the entry {entry}, which the Register does not have.", entry=entry)
            )
        self.deposit.warnings.append(
            _("Move {move}: this archive has no entry {entry}, so `about` is left out.", move=self.move, entry=entry)
        )
        return None

    def _read_titles(self) -> None:
        unread = self.lens.play.entries[len(self._entries) :]
        self.lens.gate.fetch(event.description.title for _, event in unread)
        for move, event in unread:
            self._entries.add(event.entry)
            # The gate alone, not the lens: `about` may still name a retracted entry.
            if kept := self.lens.gate.read(event.description.title):
                self._titles.setdefault(fold(kept.value), []).append((move, event.entry))
