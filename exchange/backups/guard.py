"""Keeps a backup from holding what was erased, or from opening again what was closed, while it was being made."""

from archive.archive import Archive
from archive.db.interface import Clash
from archive.integrity.verify import Audit
from archive.storage.envelope import Recorded
from domain import streams
from domain.media.stretches import STRETCH_EVENTS, StretchClosed, TellingWithheld
from domain.privacy.closing import StoryClosed, WordsClosed
from domain.privacy.consent import strictest_terms
from domain.privacy.erasure import PersonErased, WordsErased
from domain.privacy.levels import RANK, LevelSet
from domain.privacy.people import ConsentRecorded, person_from
from domain.register.places import PlaceMarked
from domain.register.retellings import RetellingUnlinked
from domain.stream_kinds import STANDING_EVENTS, stream_kind

_TAKING_BACK = (
    PlaceMarked,
    PersonErased,
    WordsErased,
    WordsClosed,
    StoryClosed,
    ConsentRecorded,
    LevelSet,
    RetellingUnlinked,
    *STRETCH_EVENTS,
)


class BackupGuard:
    """Make it before the snapshot, and check it once the `audit` has had all of the snapshot's events."""

    def __init__(self, archive: Archive, audit: Audit) -> None:
        self._log = archive.log
        self._audit = audit
        self._seen = archive.log.end()

    def check(self) -> None:
        """Raises `Clash` if the backup must be made again."""
        end = self._log.end()
        if any(map(self._takes_back, self._log.of_kinds(_TAKING_BACK, self._seen, end))):
            raise Clash
        self._seen = end

    def _takes_back(self, recorded: Recorded) -> bool:
        held, event = self._audit.seen.head(recorded.stream).position, recorded.event
        if recorded.position <= held:
            return False
        if isinstance(event, WordsErased):
            return any(map(self._audit.seen.users, event.words))
        if not held:
            return False
        if isinstance(event, WordsClosed | StretchClosed | TellingWithheld):
            return event.level != "public"
        identifier, history = streams.id_of(recorded.stream), self._log.stream(recorded.stream)[:held]
        if isinstance(event, ConsentRecorded):
            saved = person_from(identifier, (each.event for each in history)).terms
            return strictest_terms([saved, event.terms]) != saved
        if isinstance(event, LevelSet) and (standing := stream_kind(recorded.stream).standing):
            if stream_kind(recorded.stream).is_long:
                history = [each for each in history if each.position == 1 or each.kind in STANDING_EVENTS]
            return RANK[event.level] > RANK[standing(identifier, history).level]
        return True
