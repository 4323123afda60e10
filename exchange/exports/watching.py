"""What the guard, the ledger and the progress bar are told of the lines that an export discloses."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from archive.publishing.export_log import Share
from domain import streams
from domain.play.events import GameOpened
from domain.privacy.vault_values import Kind
from domain.values import Id
from projections.export.guard import digests_of
from projections.export.visible_events import Disclosed


class Witness(NamedTuple):
    hold: Callable[[str, bytes], None]
    """Gets a stream, and the digests of values that it has disclosed."""
    note: Callable[[Collection[Id], Share], None]
    advance: Callable[[int], None]


class Watch(NamedTuple):
    shares: Mapping[Kind, Share]
    unheld: Collection[Kind]
    """The kinds of value of which nothing leaves."""
    whole_games: bool

    def over(self, lines: Iterable[Disclosed], witness: Witness) -> Iterator[Disclosed]:
        """Each is told of before it is passed on."""
        (hold, note, advance), stream = witness, None
        for line in lines:
            recorded, values = line
            if values or recorded.stream != stream:
                stream = recorded.stream
                hold(stream, digests_of([each for each in values if each.kind not in self.unheld]))
                for speakers, kind in {(each.speakers, each.kind) for each in values}:
                    if share := self.shares.get(kind):
                        note(speakers, share)
            if recorded.position == 1 and streams.kind_of(recorded.stream) in ("game", "entry", "recording"):
                advance(1)
                if self.whole_games and isinstance(recorded.event, GameOpened):
                    note(recorded.event.evening.people, "moves")
            yield line


class Seen:
    """Keeps what a witness in another process is to be told."""

    def __init__(self) -> None:
        self._held: dict[str, bytes] = {}
        self._noted: set[tuple[tuple[Id, ...], Share]] = set()
        self._steps = 0

    @property
    def witness(self) -> Witness:
        def hold(stream: str, digests: bytes) -> None:
            self._held[stream] = self._held.get(stream, b"") + digests

        def advance(steps: int) -> None:
            self._steps += steps

        return Witness(hold, lambda people, share: self._noted.add((tuple(people), share)), advance)

    def tell(self, witness: Witness) -> None:
        for stream, digests in self._held.items():
            witness.hold(stream, digests)
        for people, share in self._noted:
            witness.note(people, share)
        witness.advance(self._steps)
