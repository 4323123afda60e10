"""Lets an erasure win against work that was already under way.

A command notes the end of the log before it reads anything, and checks last, while it holds the log's lock, that
none of its speakers and nothing that it read was erased since. An erasure, under the same lock, works out again what
it takes, and starts over if that has changed. Moves are not checked: an erased player's table plays on. Exports,
dossiers and backups write no event, so they check before they hand anything over.
"""

from collections.abc import Collection, Container

from archive.storage.log import Log
from domain import streams
from domain.errors import Conflict
from domain.privacy.erasure import PersonErased, WordsErased
from domain.privacy.people import person_from
from domain.text.messages import _
from domain.values import Id, Words


class ErasureGuard:
    """Make it before the work reads anything. Check it where no erasure can come between the check and the result."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._seen = log.end()
        self._people: set[Id] = set()
        self._words: set[Words] = set()

    def check(self, people: Collection[Id], words: Container[Words] = ()) -> None:
        """Refuses if any of these people or values was erased since the work began."""
        end = self._log.end()
        for recorded in self._log.of_kinds((PersonErased, WordsErased), self._seen, end):
            erasure = recorded.event
            assert isinstance(erasure, PersonErased | WordsErased)
            self._words.update(erasure.words)
            if isinstance(erasure, PersonErased):
                history = (each.event for each in self._log.stream(recorded.stream))
                self._people.update(person_from(streams.id_of(recorded.stream), history).ids)
        self._seen = end
        if not self._people.isdisjoint(people) or any(each in words for each in self._words):
            raise Conflict(
                _("Meanwhile a person or a text that this needs was erased. Nothing was stored: look at it again.")
            )
