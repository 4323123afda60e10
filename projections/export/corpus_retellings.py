"""The links between a corpus's entries and their retellings, folded from its evidence."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from archive.storage.envelope import Recorded, among
from domain.media.excerpts import Excerpt
from domain.media.stretches import Stretch
from domain.values import Id
from projections.export.corpus_types import EntryPart, GamePart, Narrator, Part, Passage, RecordingPart, TellingPart
from projections.export.scope import Contents
from projections.indexes.retellings import LINKING, Linked, Origin, linked_by
from projections.views.citations import Source


class Told(NamedTuple):
    source: Source
    speakers: list[Narrator]
    passages: list[Passage]
    """Of an excerpt, cut to its words."""
    text: str | None
    stretch_ms: Stretch | None
    retracted: bool = False


class RetellingPart(NamedTuple):
    id: Id
    entry: Id
    origin: Origin
    told: Told


@dataclass
class Ends:
    """The links so far, and what has been read of their two ends."""

    links: dict[Id, Linked] = field(default_factory=dict)
    entries: set[Id] = field(default_factory=set)
    told: dict[Id | Excerpt | None, Told] = field(default_factory=dict)


class Retellings:
    """The streams of links come first, so it keeps only the words that are linked."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.ends = Ends()
        self._tellings: set[Id] = set()
        self._excerpts: dict[Id, set[Excerpt]] = {}
        for excerpt in filter(None, contents.retellings.values()):
            self._excerpts.setdefault(excerpt.recording, set()).add(excerpt)

    def read(self, history: Iterable[Recorded]) -> None:
        self.link(filter(None, map(linked_by, among(history, LINKING))))

    def link(self, links: Iterable[Linked]) -> None:
        held = self.ends.links
        for now in links:
            known = held.get(now.link.id)
            # What an archivist decided is later than the game, though it is read first.
            held[now.link.id] = now._replace(stands=known.stands) if known and now.origin != "archivist" else now
            self._tellings.update(filter(None, [now.link.telling]))

    def keep(self, part: Part) -> Part:
        if isinstance(part, EntryPart):
            self.ends.entries.add(part.id)
        elif isinstance(part, GamePart):
            linked = (each for each in part.tellings if each.id in self._tellings)
            self.ends.told |= {each.id: _telling(each) for each in linked if isinstance(each.current.text, str)}
        elif excerpts := self._excerpts.get(part.id):
            places = {each.key: place for place, each in enumerate(part.passages)}
            self.ends.told |= {each: told for each in excerpts if (told := _excerpt(part, places, each))}
        return part

    def __iter__(self) -> Iterator[RetellingPart]:
        """Once the corpus has been read. Each has both of its ends in it."""
        found: dict[tuple[Id, Id | Excerpt | None], RetellingPart] = {}
        for identifier, (link, origin, stands) in self.ends.links.items():
            entry = self._contents.merged.get(link.entry, link.entry)
            end = link.telling or self._contents.retellings.get(identifier)
            if stands and entry in self.ends.entries and end in self.ends.told:
                found.setdefault((entry, end), RetellingPart(identifier, entry, origin, self.ends.told[end]))
        return iter(found.values())


def _telling(part: TellingPart) -> Told:
    now = part.current
    return Told(part.source, list(now.speakers), [], str(now.text), None, now.retracted)


def _excerpt(part: RecordingPart, places: Mapping[int, int], excerpt: Excerpt) -> Told | None:
    if excerpt.first not in places or excerpt.last not in places:
        return None
    passages = list(part.passages[places[excerpt.first] : places[excerpt.last] + 1])
    for edge, cut in ((-1, slice(excerpt.end)), (0, slice(excerpt.start, None))):
        if not passages or not isinstance(text := passages[edge].text, str):
            return None
        passages[edge] = passages[edge]._replace(text=text[cut])
    said = [each for each in passages if isinstance(each.text, str)]
    speakers = list(dict.fromkeys(who for each in said for who in ([each.speaker] if each.speaker else part.speakers)))
    narrators = [each for each in speakers if each != part.about.maker] or speakers
    source = part._replace(excerpt=excerpt, passages=passages).source
    return Told(source, narrators, passages, None, excerpt.stretch_ms)
