"""The log itself, as far as a viewer may see it: stored events untouched, with the vault values that they disclose."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from archive.archive import Archive
from archive.envelope import Recorded
from domain import streams
from domain.access import Viewer
from domain.gate import Gate
from domain.play.lens import Lens
from domain.values import Words, words_in
from domain.words import Kept


class Disclosed(NamedTuple):
    recorded: Recorded
    values: list[Kept]


def disclose(archive: Archive, viewer: Viewer, game: str | None = None) -> Iterator[Disclosed]:
    """One game's stream, or the whole log. Below `archivists`, that is the streams of the visible games."""
    if game is None:
        return (each for batch in archive.log.everything() for each in _disclose(archive, viewer, batch))
    play = archive.plays.visible(game, viewer).play
    return _disclose(archive, viewer, archive.log.stream(streams.game(play.evening.id)))


def _disclose(archive: Archive, viewer: Viewer, batch: Sequence[Recorded]) -> Iterator[Disclosed]:
    gate = archive.gate(viewer)
    readers = {stream: _reader(archive, gate, stream) for stream in {each.stream for each in batch}}
    gate.fetch(words for each in batch if readers[each.stream] for words in words_in(each.event))
    for recorded in batch:
        if read := readers[recorded.stream]:
            yield Disclosed(
                recorded, [kept for words in dict.fromkeys(words_in(recorded.event)) if (kept := read(words))]
            )


def _reader(archive: Archive, gate: Gate, stream: str) -> Callable[[Words], Kept | None] | None:
    kind, identifier = streams.kind_of(stream), streams.id_of(stream)
    if kind == "game" and not gate.viewer.operator:
        stored = archive.plays.find(identifier)
        return Lens(stored.play, gate).read if stored and gate.viewer.sees(stored.play.level) else None
    return gate.read if gate.viewer.sees("archivists") else None
