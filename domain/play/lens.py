"""The way out: one game's seats, elements and references become names and texts, for one viewer."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property, partial
from typing import Any

from domain import streams
from domain.input_types import NOT_SHOWN, Shown
from domain.play.events import Evening, Seated
from domain.play.history import Play
from domain.play.worlds import Element, Inheritance, WorldFounded, placeholder, world_placeholder
from domain.privacy.gate import Gate
from domain.privacy.pseudonyms import readable
from domain.privacy.vault_values import Kept
from domain.text.messages import Either, Message, _, worded
from domain.text.names import fold
from domain.text.phrases import Phrase, Quote, Said, Who
from domain.text.wording import WITHHELD_MARK, Wording
from domain.values import Seat, Words, words_in

TEAM = Wording("Squadra", "Team")


def player_names(evening: Evening, gate: Gate) -> list[str]:
    """A name or a pseudonym for each seat, all different."""
    gate.fetch(evening.names)
    gate.meet(evening.people)
    names = [_player_name(seated, gate) for seated in evening.seats]
    if len(set(map(fold, names))) == len(names):
        return names

    def is_changed(seat: Seat) -> bool:
        given = gate.unjudged(evening.names[seat])
        return given is None or given.value != names[seat]

    # Whoever sat down under a name keeps it, or a move meant for them would go to somebody else.
    taken: set[str] = set()
    for seat in sorted(range(len(names)), key=is_changed):
        names[seat] = _distinct(names[seat], taken)
    return names


def world_name(world: Inheritance | WorldFounded, gate: Gate) -> str:
    kept = gate.read(world.name)
    return kept.value if kept else gate.viewer.hears(world_placeholder(world.world))


def _player_name(seated: Seated, gate: Gate) -> str:
    if seated.team is None:
        return gate.name(seated.members[0].person, seated.members[0].name)
    kept = gate.read(seated.team)
    if kept:
        return kept.value
    code = gate.pseudonym(*seated.people)
    return f"{gate.viewer.hears(TEAM)} {readable(code) if gate.viewer.readable_names else code}"


def _distinct(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken. It is then taken too."""
    candidate, copies = name, 1
    while (folded := fold(candidate)) in taken:
        copies += 1
        candidate = f"{name[:190]} ({copies})"
    taken.add(folded)
    return candidate


class Lens:
    def __init__(self, play: Play, gate: Gate) -> None:
        self.play = play
        self.gate = gate
        self._stream = streams.game(play.evening.id)
        self._elements: dict[tuple[int, Words], str] = {}
        self._steps_named = 0
        self.repeated: dict[Hashable, Any] = {}
        """For a game's view to keep what one state after another shows again."""
        gate.know(self._stream, play.level)

    def follow(self, play: Play) -> None:
        """Look at the same game after further moves."""
        self.play = play
        self.__dict__.pop("secrets", None)
        self.repeated.clear()

    def fetch_all(self) -> None:
        self.gate.fetch(words for step in self.play.steps for words in words_in(step.events))

    @cached_property
    def names(self) -> list[str]:
        return player_names(self.play.evening, self.gate)

    @cached_property
    def secrets(self) -> Mapping[Words, Seat | None]:
        return self.play.game.secrets([step.state for step in self.play.steps])

    def read(self, words: Words) -> Kept | None:
        """The value, if the gate, the game's secrets and its retractions all allow."""
        viewer = self.gate.viewer
        kept = self.gate.unjudged(words)
        if kept is None:
            return None
        if kept.kind == "secret":
            out = viewer.operator or words not in self.secrets
            return kept if out or viewer.seat == (self.play.evening.id, self.secrets[words]) else None
        if not viewer.sees("archivists") and self._retracted(kept):
            return None
        return self.gate.read(words)

    def _retracted(self, kept: Kept) -> bool:
        if kept.move is None or (streams.kind_of(kept.owner) == "game" and kept.owner != self._stream):
            return False
        return not self.play.stands(kept.move)

    def text(self, words: Words) -> Shown:
        kept = self.read(self.play.superseded.get(words, words))
        return kept.value if kept else NOT_SHOWN

    def optional(self, words: Words | None) -> Shown | None:
        return None if words is None else self.text(words)

    def element(self, element: Element) -> str:
        """Its name or its placeholder: the same all through the game, and like no other's at any one time."""
        if self._steps_named < len(self.play.steps):
            # Elements come in with the set-up or with something told.
            steps = (step for step in self.play.steps[self._steps_named :] if not step.move or step.telling)
            self._name([step.state.elements() for step in steps])
            self._steps_named = len(self.play.steps)
        if (key := (element.number, element.name)) not in self._elements:
            self._name([[*self.play.state.elements(), element]])
        return self._elements[key]

    def _name(self, groups: Iterable[Iterable[Element]]) -> None:
        """Each group are elements that are there together."""
        named, keys = self._elements, [[(each.number, each.name) for each in together] for together in groups]
        self.gate.fetch({name for together in keys for _, name in together})
        for together in keys:
            if unnamed := [key for key in together if key not in named]:
                taken = {fold(named[key]) for key in together if key in named}
                for number, name in unnamed:
                    kept = self.read(name)
                    named[number, name] = _distinct(
                        kept.value if kept else self.gate.viewer.hears(placeholder(number)), taken
                    )

    def say(self, phrase: Wording | Phrase, language: str | None = None, *, quotes: bool = True) -> str:
        """By default, in the viewer's language. Without `quotes`, what was told is left out."""
        return self._put(phrase, language or self.gate.viewer.language, quotes)

    def _put(self, fact: object, language: str, quotes: bool = True) -> str:
        match fact:
            case Who():
                return self.names[fact.seat]
            case int() | str():
                return str(fact)
            case Message():
                return fact.spoken(language, self._put if quotes else partial(self._put, quotes=False))
            case Wording():
                return fact.spoken(language)
            case Quote(words):
                return f": {self._put(Said(words), language)}" if words and quotes else "."
            case Said(words):
                if (kept := self.read(words)) is None:
                    return WITHHELD_MARK.spoken(language)
                return kept.value if kept.kind == "secret" else _("“{words}”", words=kept.value).spoken(language)
            case Element():
                return self.element(fact)
            case Phrase():
                facts = {key: self._put(each, language, quotes) for key, each in fact.facts.items()}
                return fact.template.spoken(language).format_map(facts)
            case Iterable():
                items = [self._put(each, language, quotes) for each in fact]
                return worded(Either(items) if isinstance(fact, Either) else items, language)
        return worded(fact, language)
