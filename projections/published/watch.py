"""Follows the log for each publication, and judges again only the parts that the new events can have touched."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pydantic import ValidationError

from archive.archive import Archive
from archive.publishing.publications import Publication, parts_of, publications
from archive.storage.log import Log
from archive.time_zone import local_day
from domain import streams
from domain.privacy.closing import WordsClosed
from domain.privacy.erasure import PersonErased, WordsErased
from domain.values import Id, Words, words_in
from projections.engine.projector import Projector
from projections.published.parts import Part, judge

_REACHING_VALUES = (PersonErased, WordsErased, WordsClosed)
"""They name values that any stream may own."""


class Watch:
    def __init__(self, archive: Archive, publication: Publication) -> None:
        self.parts: dict[str, Part] = {}
        self.is_doubtful = publication.position is None
        """Whether the site may show more than is remembered: after a restore, or if a row is damaged."""
        self._seen, self._today, self._lock = publication.position, local_day(publication.made_at), Lock()
        self._outdated: dict[str, set[Id]] = {}
        self._resting_on, self._owners = defaultdict[str, set[str]](set), dict[Words, str]()
        for stream, saved in parts_of(archive, publication.id).items():
            try:
                self.parts[stream] = part = Part.model_validate_json(saved)
            except ValidationError:
                self.is_doubtful = True
            else:
                self._owners.update((words, stream) for each in part.values for words in each.words)
                self._rest(stream, part.grounds)

    def holds_any(self, words: Collection[Words]) -> bool:
        return any(each in self._owners for each in words)

    def outdated(self, projector: Projector) -> dict[str, set[Id]]:
        """The streams of which it shows what the public may no longer have, each with the people whose that is."""
        archive = projector.archive
        with self._lock:
            end, today = archive.log.end(), archive.clock_watch.believed().date()
            # A day that goes back brings embargoes back. One that goes on ends them, and with them a pseudonym.
            if self._seen is None or today < self._today:
                due = set(self.parts)
            else:
                due = self._touched(archive.log, self._seen, end)
                if today > self._today:
                    due.update(self._outdated, (each for each in self.parts if streams.kind_of(each) == "person"))
            for stream, verdict in judge(projector, {each: self.parts[each] for each in due}):
                self._rest(stream, verdict.grounds)
                self._outdated.pop(stream, None)
                if verdict.is_outdated:
                    self._outdated[stream] = verdict.people
            self._seen, self._today = end, today
            return dict(self._outdated)

    def _rest(self, stream: str, grounds: Collection[str]) -> None:
        for each in (stream, *grounds):
            self._resting_on[each].add(stream)

    def _touched(self, log: Log, after: int, end: int) -> set[str]:
        touched: set[str] = set()
        for recorded in log.of_kinds(_REACHING_VALUES, after, end):
            touched.update(filter(None, map(self._owners.get, words_in(recorded.event))))
        return touched.union(
            *(self._resting_on.get(each, ()) for each in (log.grown(after, end) if after < end else ()))
        )


class Watched(NamedTuple):
    publication: Publication
    watch: Watch


_WATCHES = WeakKeyDictionary[Log, dict[Id, Watch]]()
"""They hold ids and salted hashes only, and every read checks them against the log."""


def watched(archive: Archive) -> Sequence[Watched]:
    """The oldest first."""
    known = _WATCHES.get(archive.log, {})
    found = [Watched(each, known.get(each.id) or Watch(archive, each)) for each in publications(archive)]
    _WATCHES[archive.log] = {each.publication.id: each.watch for each in found}
    return found
