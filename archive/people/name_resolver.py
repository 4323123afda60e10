"""The people whom one command names: each either known by id, or new."""

from collections.abc import Iterable, Mapping

from archive.archive import Archive
from archive.storage.envelope import Head
from archive.storage.log import Commit
from domain import streams
from domain.errors import Malformed, NotFound
from domain.input_types import known_id
from domain.play.clerk import Deposit
from domain.privacy.people import PersonAdded
from domain.text.messages import _
from domain.text.names import fold, is_placeholder
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id


def placeholder_warnings(name: str) -> list[Wording]:
    """For a command whose whole purpose is to make a person."""
    said = _("{name} is nobody's name. It becomes one person's all the same, with one consent.", name=quoted(name))
    return [said] * is_placeholder(name)


class Cast:
    """Within one file or request, one name is one person. `known` maps names to people whom the archive has."""

    def __init__(self, archive: Archive, deposit: Deposit, known: Mapping[str, str] | None = None) -> None:
        self._archive = archive
        self._deposit = deposit
        self._ids = {fold(name): self.known(person) for name, person in (known or {}).items()}
        self._unused = {fold(name): name for name in known or {}}
        self._added: dict[Id, PersonAdded] = {}
        self.newcomers: dict[Id, str] = {}
        self.doubts: list[Wording] = []
        """About what was typed for `all`."""

    def known(self, typed: str) -> Id:
        identifier = known_id(typed)
        person = self._deposit.gate.person(identifier) if identifier else None
        if person is None or person.erased:
            raise NotFound(_("There is no person {typed}.", typed=quoted(typed)))
        return person.id

    def answers_to(self, name: str, person: Id) -> None:
        self._ids.setdefault(fold(name), person)

    def named(self, name: str) -> Id | None:
        """None for a placeholder, unless somebody was said to be meant by it."""
        self._unused.pop(fold(name), None)
        if fold(name) not in self._ids:
            if is_placeholder(name):
                return None
            person = self._ids[fold(name)] = self._archive.new_id()
            self._added[person] = PersonAdded(
                name=self._deposit.keep(name, "name", streams.person(person), None, [person])
            )
            self.newcomers[person] = name
        return self._ids[fold(name)]

    def people(self, names: Iterable[str]) -> tuple[Id, ...]:
        return tuple(dict.fromkeys(filter(None, map(self.named, names))))

    def all(self, typed: Iterable[str]) -> tuple[Id, ...]:
        """Each an id, or else a name."""
        found = {each: self.known(each) if known_id(each) else self.named(each) for each in typed}
        self.doubts += [
            _("{name} is nobody's name, so no person is made of it, and no consent goes with it.", name=quoted(each))
            for each, person in found.items()
            if person is None
        ]
        return tuple(dict.fromkeys(filter(None, found.values())))

    def check_all_used(self) -> None:
        """A misspelt name would otherwise make a new person, outside the known one's consent."""
        for name in self._unused.values():
            raise Malformed(_("{name} is mapped to a person, but the file has nobody of that name.", name=quoted(name)))

    def add_to(self, commit: Commit) -> None:
        for person, added in self._added.items():
            commit.add(Head(streams.person(person)), [added])
