"""A restore in a running server. It has a thread of its own, and any process can tell how it stands.

It is no job: that would have to store the key, and could note no progress in a database that the restore has locked.

Afterwards the set-up link lets its holder replace an admin's password or make a new admin, for a day or until an
admin has signed in. Until then, each start prints another such link.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from threading import Event, Thread
from typing import Literal, Self

from pydantic import ValidationError

from archive.accounts.first_run import awaits_its_admin, is_new, keep_link
from archive.accounts.roles import read_accounts
from archive.archive import Archive
from archive.clock_checks import check_clock
from archive.startup import clear_leftovers
from archive.storage.first_run_folder import FirstRunFolder
from domain import streams
from domain.errors import Conflict, Refusal
from domain.play.views import View
from domain.text.messages import _
from exchange.backups.automatic.reading import Unrestorable
from exchange.backups.restoring import Reapplied
from exchange.backups.sources import FromFile, FromFolder
from projections.engine.projector import Projector

logger = logging.getLogger("custode")
_NOTED_EVERY = 0.3


class Trouble(View):
    code: str
    it: str
    en: str
    snapshot: str | None = None
    older: str | None = None
    only_media: bool = False

    @classmethod
    def of(cls, refusal: Refusal, source: FromFolder | FromFile) -> Self:
        said = cls(code=refusal.code, it=refusal.wording.it, en=refusal.wording.en)
        if isinstance(refusal, Unrestorable) and isinstance(source, FromFolder):
            offers = {"snapshot": source.snapshot.name, "older": refusal.older, "only_media": refusal.only_media}
            return said.model_copy(update=offers)
        return said


class Report(View):
    made_at: str
    known_until: date
    listed: bool
    before_upgrade: bool
    closed: dict[str, int]
    """How many things of each kind had something closed again."""
    without_password: list[str]
    erased: int = 0
    faults: int = 0


class State(View):
    stage: Literal["restoring", "indexing", "restored", "failed", "interrupted"]
    source: dict[str, str]
    """The parameters of the page on which it was chosen."""
    share: float = 0
    trouble: Trouble | None = None
    report: Report | None = None


def state_of(archive: Archive) -> State | None:
    """The database has the last word on whether a restore that was killed had committed."""
    folder = FirstRunFolder(archive.media)
    running, saved, state = folder.is_taken(), folder.state(), None
    with suppress(ValidationError):
        state = State.model_validate_json(saved) if saved else None
    # It may have begun since its lock was tried.
    if state and state.stage in ("restoring", "indexing") and (running or folder.is_taken()):
        return state
    if awaits_its_admin(archive):
        return State(stage="restored", source={}, share=1, report=state.report if state else None)
    if state and state.stage in ("restoring", "indexing"):
        return State(stage="interrupted", source=state.source) if folder.state() == saved else state_of(archive)
    return state if state and state.stage == "failed" else None


def _kinds_held(archive: Archive, things: set[str]) -> dict[str, int]:
    """A list also speaks of what came after the backup. A credential that has ended is held by neither."""
    accounts = {f"account-{each.id}" for each in read_accounts(archive)}
    held = (each for each in things if each in accounts or each.startswith("credential-") or archive.log.last(each))
    return Counter(map(streams.kind_of, held))


class _Stopped(Exception):
    pass


class FirstRestore:
    def __init__(
        self,
        projector: Projector,
        link: str,
        source: FromFolder | FromFile,
        page: dict[str, str],
        *,
        trial: bool = False,
    ) -> None:
        self._projector, self._archive, self._link, self._source = projector, projector.archive, link, source
        self._folder, self._trial = FirstRunFolder(self._archive.media), trial
        self._state = State(stage="restoring", source=page)
        self._stopping, self._due = Event(), 0.0
        self._thread: Thread | None = None

    def start(self) -> None:
        release = self._folder.take()
        try:
            if not is_new(self._archive):
                raise Conflict(_("This archive is in use by now, so nothing can be restored into it."))
            self._note()
            self._thread = Thread(target=self._run, args=[release], name="restore", daemon=True)
            self._thread.start()
        except BaseException:
            release()
            raise

    def stop(self, patience: float) -> None:
        """One that has not committed leaves nothing behind."""
        self._stopping.set()
        if self._thread:
            self._thread.join(patience)

    def _run(self, release: Callable[[], None]) -> None:
        try:
            with suppress(_Stopped):
                self._restore()
        except Exception as error:
            if not isinstance(error, Refusal):
                logger.exception("The restore has failed")
            refusal = (
                error
                if isinstance(error, Refusal)
                else Conflict(_("Custode has a fault. The server's log says where."))
            )
            with suppress(Refusal):
                self._note(stage="failed", trouble=Trouble.of(refusal, self._source))
        finally:
            # It holds the key, and the server keeps this object.
            del self._source
            with suppress(Refusal):
                if not is_new(self._archive):
                    self._folder.drop_uploads()
            release()

    def _restore(self) -> None:
        restored = self._source.restore(self._archive, self._progress, self._before_commit, trial=self._trial)
        assert self._state.report
        report = self._state.report.model_copy(update={"erased": restored.erased, "faults": len(restored.faults)})
        self._note(stage="indexing", share=1, report=report)
        # What a start would do.
        check_clock(self._archive)
        clear_leftovers(self._archive)
        self._projector.catch_up()
        self._note(stage="restored")

    def _before_commit(self, inside: Archive, again: Reapplied) -> None:
        keep_link(inside, self._link)
        report = Report(
            made_at=again.manifest.made_at,
            known_until=again.known_until,
            listed=again.listed,
            before_upgrade=again.manifest.schema_version == 1,
            closed=_kinds_held(inside, {each.of for each in again.acts}),
            without_password=again.without_password,
        )
        self._note(report=report)

    def _progress(self, share: float) -> None:
        if self._stopping.is_set():
            raise _Stopped
        if time.monotonic() >= self._due:
            self._note(share=share)
            self._due = time.monotonic() + _NOTED_EVERY

    def _note(self, **changes: object) -> None:
        self._state = self._state.model_copy(update=changes)
        self._folder.note(self._state.model_dump_json().encode())
