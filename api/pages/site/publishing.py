"""The association's own publication of its site: an export of which Custode remembers what it holds."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

from api.pages.site.addresses import is_of_ids
from api.pages.site.export import SiteExport
from api.wiring import Custode
from archive.archive import Archive
from archive.publishing import publications
from archive.publishing.publications import ZIP, Publication, State
from archive.publishing.site_orders import SiteOrder
from archive.storage.child_process import Progress
from domain.errors import Conflict, FileFault
from domain.privacy.levels import OPERATOR, Viewer
from domain.text.messages import _
from exchange.files.disk import is_stream
from projections.export.supply import Copying, unwatched
from projections.published.parts import note_parts
from projections.published.status import ready_zip

_COPIES, _PAGES = 0.3, 0.6
"""Their shares of a job's progress. The rest is for writing the files."""


class SitePublication(SiteExport):
    def __init__(self, custode: Custode, asker: Viewer, *, language: str = "en", copying: Copying = unwatched) -> None:
        asker.require("archivist")
        self._archive, self._folder, self._began = custode.archive, ZIP, custode.archive.log.end()
        self._state: State = "leaving"
        earlier = publications.earlier_addresses(custode.archive)
        super().__init__(
            custode,
            asker,
            language=language,
            copying=copying,
            earlier=earlier,
            on_leaving=lambda _made: self._remember(),
        )

    def stream(self, progress: Callable[[int], None] | None = None) -> Generator[bytes]:
        """One that is broken off replaces nothing."""
        yield from super().stream(progress)
        publications.finish(self._archive, self.statement.id)

    def save(self, path: Path, progress: Callable[[int], None] | None = None) -> None:
        if is_stream(path):
            return super().save(path, progress)
        if path.suffix.lower() != ".zip":
            self._folder = _remembered(path)
        self._save(path, progress)
        return publications.finish(self._archive, self.statement.id)

    def keep(self, progress: Callable[[int], None] | None = None) -> None:
        """As a zip that is published only once somebody downloads it."""
        self._state = "waiting"
        self._archive.media.work.make_folder()
        self._save(publications.zip_path(self._archive, self.statement.id), progress)
        # An erasure may have come between the last check and the file's getting its name.
        ready_zip(self._custode.projector)

    def _save(self, path: Path, progress: Callable[[int], None] | None) -> None:
        try:
            super().save(path, progress)
        except Conflict:
            # It was stopped before any file changed.
            publications.discard(self._archive, self.statement.id)
            raise

    def _remember(self) -> None:
        archive, pages = self._archive, list(filter(is_of_ids, self.pages))
        made = Publication(
            self.statement.id, 0, self._folder, self._language, archive.timestamp(), self._state, self._began
        )
        values = self.values | {each.allowed_by.words: each.allowed_by.owner for each in self.media}
        heard = {each.recording.id for each in self.media}
        parts = note_parts(self._custode.projector, pages, values, heard, self._began)
        publications.remember(archive, made, pages, parts)


def _remembered(folder: Path) -> str:
    """A name that is not Unicode could not be stored."""
    return os.fsencode(os.path.realpath(folder)).decode(errors="replace")


def last_language(archive: Archive, path: Path) -> str | None:
    """Of the site in that folder, or else of the latest."""
    known = publications.publications(archive)
    alike = [each for each in known if each.folder == _remembered(path)] or known
    return alike[-1].language if alike else None


def carry_out(custode: Custode, order: SiteOrder, progress: Progress) -> None:
    @contextmanager
    def counting(start: float, share: float, steps: int) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(more: int) -> None:
            nonlocal done
            done += more
            progress(start + share * done / steps)

        yield advance

    if order.folder and not Path(order.folder).parent.is_dir():
        raise FileFault(_("{path} is out of reach. If it is on a stick, plug that in.", path=order.folder))
    asker = Viewer("archivists", account=order.account) if order.account else OPERATOR
    made = SitePublication(custode, asker, language=order.language, copying=lambda steps: counting(0, _COPIES, steps))
    with counting(_COPIES, _PAGES, made.steps) as advance:
        if order.folder:
            made.save(Path(order.folder), advance)
        else:
            made.keep(advance)
