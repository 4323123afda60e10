"""When two plays are the same game, so that importing the second adds nothing."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from pydantic import BaseModel

from domain.play.events import Evening
from domain.play.history import Play
from domain.play.lens import Lens
from domain.play.moves import Move
from domain.play.record_writer import Record, Scribe
from domain.play.set_up import SetUp, SetUpInWorld
from domain.privacy.gate import Gate
from domain.privacy.vault_values import Kept
from domain.text.names import fold
from domain.values import VAULT, WITHHELD, Words, words_in

_LOCAL = frozenset(
    {"id", "person", "keepers", "known", "entry", "about", "level", "drawn_by", "inherits", "rules_version"}
)
"""Fields that depend on the archive or on the way of recording, not on what happened at the table."""


def outline(set_up: SetUp, moves: Iterable[Move]) -> str:
    """Equal for equal games. It is stored in the open, so it is made of nothing that the vault guards."""
    parts = [set_up.game, str(set_up.played_on), str(len(set_up.players)), *(move.outline() for move in moves)]
    return sha256("\n".join(parts).encode()).hexdigest()


def labels(evening: Evening) -> tuple[Words | None, ...]:
    world = evening.inherits.name if evening.inherits else None
    return (evening.title, world, *evening.names)


def labels_fit(stored: Sequence[Words | None], set_up: SetUp, gate: Gate) -> bool:
    world = set_up.world if isinstance(set_up, SetUpInWorld) else None
    typed = (set_up.title, world, *(player.name for player in set_up.players))
    return all(_could_be(words, text, gate) for words, text in zip(stored, typed, strict=True))


def _could_be(words: Words | None, typed: object, gate: Gate) -> bool:
    """Whether a stored text may be this typed one. A text that is erased, or withheld from the viewer, may be any."""
    if words is None or typed is None:
        return words is None and typed is None
    kept = gate.read(words)
    return kept is None or not isinstance(typed, str) or fold(kept.value) == fold(typed)


def assume_erased_names(stored: Play, record: Record, gate: Gate) -> None:
    """Take each erased element that `stored` inherited to be called whatever the record has in its place."""
    lens = Lens(stored, gate)
    erased = {lens.element(each): each for each in stored.steps[0].state.elements() if gate.unjudged(each.name) is None}
    for written, given in zip(Scribe(lens).record().moves if erased else (), record.moves, strict=False):
        for placeholder, name in _strings_in_step(written.model_dump(), given.model_dump()):
            if placeholder in erased:
                gate.hold(Kept(erased[placeholder].name, b"", name, "words", "", None, ()))


def _strings_in_step(one: object, other: object) -> Iterator[tuple[str, str]]:
    if isinstance(one, dict) and isinstance(other, dict):
        one, other = list(one.values()), [other.get(key) for key in one]
    if isinstance(one, list) and isinstance(other, list):
        for pair in zip(one, other, strict=False):
            yield from _strings_in_step(*pair)
    elif isinstance(one, str) and isinstance(other, str):
        yield one, other


def begins_with(stored: Play, given: Play, gate: Gate) -> bool:
    """Whether a stored game is the given one, or was, before it was played on."""
    first, second = ([(step.at, step.events) for step in play.steps[: given.move + 1]] for play in (stored, given))
    gate.fetch(words_in([first, second]))
    return _alike(first, second, gate)


def _alike(one: object, other: object, gate: Gate) -> bool:
    if isinstance(one, BaseModel) and type(one) is type(other):
        return all(name in _LOCAL or _alike(value, getattr(other, name), gate) for name, value in one)
    if isinstance(one, tuple | list) and isinstance(other, tuple | list):
        return len(one) == len(other) and all(_alike(a, b, gate) for a, b in zip(one, other, strict=True))
    if isinstance(one, str) and isinstance(other, str):
        first, second = _plain(one, gate), _plain(other, gate)
        return first is None or second is None or first == second
    return one == other


def _plain(value: str, gate: Gate) -> str | None:
    if value == WITHHELD or value.startswith(VAULT):
        kept = gate.unjudged(value)
        return fold(kept.value) if kept else None
    return fold(value)
