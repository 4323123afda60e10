"""A collection's parts, in its order, and cut to its excerpts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from domain.media.stretches import joined
from domain.values import Id
from projections.export.corpus_types import GamePart, Part, Passage, RecordingPart
from projections.export.scope import Contents, Placed

OMISSION = " […] "


class Arrangement:
    def __init__(self, parts: Iterable[Part], contents: Contents) -> None:
        self._order = contents.order or []
        self._only_quoted = contents.only_quoted
        self._games: list[GamePart] = []
        self._parts: dict[Id, Part] = {}
        """A telling stands in its game, alone."""
        for part in parts:
            if isinstance(part, GamePart):
                self._games.append(part)
                self._parts |= {each.id: part._replace(tellings=[each]) for each in part.tellings}
            else:
                self._parts[part.id] = part
        self._passages = {
            part.id: {each.key: each for each in part.passages}
            for part in self._parts.values()
            if isinstance(part, RecordingPart)
        }

    def once_each(self) -> Iterator[Part]:
        """Each game and each recording stands where its first piece does, with all the others."""
        together = defaultdict[Id, list[Placed]](list)
        for placed in self._order:
            if part := self._parts.get(placed.id):
                together[part.occasion.heading.id if isinstance(part, GamePart) else placed.id].append(placed)
        for identifier, own in together.items():
            part = self._parts[own[0].id]
            if isinstance(part, GamePart):
                games = (self._parts[each.id] for each in own)
                yield part._replace(tellings=[game.tellings[0] for game in games if isinstance(game, GamePart)])
            elif isinstance(part, RecordingPart) and identifier in self._only_quoted:
                yield self._quoted(part, own)
            else:
                yield part
        # These only say when an entry was told.
        yield from (each for each in self._games if each.occasion.heading.id not in together)

    def pieces(self) -> Iterator[tuple[Placed, Part]]:
        for placed in self._order:
            part = self._parts.get(placed.id)
            if isinstance(part, RecordingPart) and placed.excerpt:
                yield placed, self._quoted(part, [placed])._replace(excerpt=placed.excerpt)
            elif part:
                yield placed, part

    def _quoted(self, part: RecordingPart, excerpts: Sequence[Placed]) -> RecordingPart:
        passages, by_cue = self._passages[part.id], defaultdict[int, list[tuple[Placed, int, int | None]]](list)
        for placed in excerpts:
            for cue in placed.cues:
                by_cue[cue.key].append((placed, cue.start, cue.end))
        cut = sorted((_cut(passages[key], own) for key, own in by_cue.items()), key=lambda each: each.number)
        unheard = part._replace(form="excerpts", file=None, original=None, silenced=(), cut=(), clips=())
        about = part.about._replace(description=None)
        return unheard._replace(chosen=False, passages=cut, pages=(), chapters=(), about=about)


def _cut(passage: Passage, quoted: Sequence[tuple[Placed, int, int | None]]) -> Passage:
    if not isinstance(text := passage.text, str):
        return passage
    spans = joined((start, len(text) if end is None else end) for _placed, start, end in quoted)
    words, reached = "", spans[0][0]
    for start, end in spans:
        words += (OMISSION if text[reached:start].strip() else text[reached:start]) + text[start:end]
        reached = end
    if words == text.strip():
        return passage._replace(text=words)
    times = [stretch for placed, *_span in quoted if placed.excerpt and (stretch := placed.excerpt.stretch_ms)]
    start_ms = max(passage.start_ms, min((each[0] for each in times), default=0))
    end_ms = min(passage.end_ms, max((each[1] for each in times), default=passage.end_ms))
    heard = passage._replace(start_ms=start_ms, end_ms=end_ms) if start_ms < end_ms else passage
    return heard._replace(text=words, translation=None)
