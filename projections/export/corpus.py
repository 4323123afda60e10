"""Reads evidence as games, entries and recordings. It never asks the archive, so it reads a bag's evidence alike."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from archive.time_zone import local_day
from domain.games import GAMES
from domain.privacy.levels import Viewer
from domain.text.wording import Wording
from domain.values import Id
from projections.export.corpus_order import Arrangement
from projections.export.corpus_reader import DayOf, PartReader
from projections.export.corpus_retellings import Retellings
from projections.export.corpus_types import Narrator, Part
from projections.export.scope import Contents, Files, Placed
from projections.export.visible_events import Disclosed

GAME_PHRASES = {
    **{f"game.{key}": Wording(game.title, game.title) for key, game in GAMES.items()},
    **{f"prompt.{key}.{name}": each.wording for key, game in GAMES.items() for name, each in game.prompts.items()},
}


class Corpus:
    """To be read once, unless it is a collection's."""

    def __init__(
        self,
        evidence: Iterable[Disclosed],
        contents: Contents,
        viewer: Viewer,
        phrases: Mapping[str, Wording],
        files: Files | None,
        day_of: DayOf = local_day,
    ) -> None:
        """`phrases` has the keys of `GAME_PHRASES`. With no `files`, its recordings name none."""
        self.reader = PartReader(contents, viewer, phrases, files, day_of)
        self.retellings = Retellings(contents)
        self._evidence = evidence
        self._contents = contents

    @property
    def people(self) -> Mapping[Id, Narrator]:
        """All whom the parts so far have named."""
        return self.reader.people

    @property
    def tellers(self) -> Collection[Id]:
        """Those of them who are more than an interviewer or a photographer."""
        return self.reader.tellers

    def __iter__(self) -> Iterator[Part]:
        """Each game, entry and recording once. A collection's come in its order, and cut to its excerpts."""
        return self.read(self._evidence) if self._contents.order is None else self._arranged.once_each()

    def for_reading(self) -> Iterator[Part]:
        """The same, but for a collection a part for each piece: a game or a recording may then come several times."""
        return iter(self) if self._contents.order is None else (part for _placed, part in self.pieces())

    def pieces(self) -> Iterator[tuple[Placed, Part]]:
        """None unless it is a collection's."""
        return iter(()) if self._contents.order is None else self._arranged.pieces()

    @cached_property
    def _arranged(self) -> Arrangement:
        return Arrangement(self.read(self._evidence), self._contents)

    def read(self, evidence: Iterable[Disclosed]) -> Iterator[Part]:
        for _stream, group in groupby(evidence, key=attrgetter("recorded.stream")):
            lines = list(group)
            self.retellings.read(history := [line.recorded for line in lines])
            if part := self.reader.read(history, {kept.words: kept for line in lines for kept in line.values}):
                yield self.retellings.keep(part)
