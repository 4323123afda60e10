"""How any export leaves: noted in the ledger first, and stopped if an erasure or a closing has overtaken it."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from archive.archive import Archive
from archive.publishing.export_log import Ledger
from domain.errors import Refusal, Unavailable
from domain.privacy.levels import Viewer
from exchange.exports.writers import Folder
from exchange.files.disk import is_stream, new_file, replacing_folder, write_file
from exchange.files.zip_writer import gathered, zipped
from exchange.research.statement import Statement
from projections.export.guard import ExportGuard

BROKEN_OFF = b"\n!!! BROKEN OFF: this export is incomplete.\n"
"""Lines that are cut short could pass for whole, and a pipe or a proxy may not tell."""


class Outgoing:
    """Whatever can be refused is refused on making it. Then `stream` or `save` it, once."""

    statement: Statement
    steps: int
    _stem: str
    _content: Iterable[bytes] | Folder
    _ledger: Ledger

    def __init__(
        self, archive: Archive, viewer: Viewer, ending: str, media_type: str, *, described: bool = False
    ) -> None:
        """Before anything is read."""
        self.only_described = described
        """Whether it has only its name and its statement: nothing is made, and it cannot be streamed or saved."""
        self._guard, self._work = ExportGuard(archive, viewer), archive.media.work
        self._ending, self.media_type = ending, media_type
        self._resources = ExitStack()
        self._progress: Callable[[int], None] = lambda steps: None

    @property
    def file_name(self) -> str:
        """Made of ids and fixed words, never of anyone's text."""
        return f"{self._stem}.{self._ending}"

    def stream(self, progress: Callable[[int], None] | None = None) -> Generator[bytes]:
        """A folder comes as a zip. Nobody's words leave before the ledger has them."""
        self._progress = progress or self._progress
        begun = False
        try:
            with room(), self._writing():
                for chunk in self._chunks():
                    if chunk or not begun:
                        self._clear_to_leave()
                        begun = True
                        yield chunk
        except Refusal:
            if begun:
                yield BROKEN_OFF
            raise

    def save(self, path: Path, progress: Callable[[int], None] | None = None) -> None:
        """Whole or not at all. A folder is zipped if its name ends in `.zip`."""
        self._progress, content = progress or self._progress, self._content
        if is_stream(path):
            return write_file(path, self.stream())
        with self._writing():
            if isinstance(content, Folder) and path.suffix.lower() != ".zip":
                with replacing_folder(path, content.replaces, self._work, self._clear_to_leave) as folder:
                    for member in content.members:
                        (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                        with new_file(folder / member.name) as file:
                            file.writelines(self._checked(member.chunks))
            else:
                write_file(path, self._checked(self._chunks()), self._work, self._clear_to_leave)
        return None

    def _clear_to_leave(self) -> None:
        """An erasure commits, and then reads the ledger. So it either finds this note, or the last check finds it."""
        self._guard.check()
        self._ledger.store()
        self._guard.check()

    def _checked(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """So that erased words do not lie in the work folder for as long as the rest would take."""
        for chunk in gathered(chunks):
            self._guard.check()
            yield chunk

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._resources:
            try:
                yield
            except Unavailable:
                # A recording's file may be missing because it was erased.
                self._guard.check()
                raise

    def _chunks(self) -> Iterator[bytes]:
        content = self._content
        if isinstance(content, Folder):
            return gathered(zipped(content.members, self.statement.made_at, f"{self._stem}/" * content.nested))
        return gathered(content)


@contextmanager
def room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"The export cannot use the folder for temporary files (TMPDIR): {error.strerror}.") from None
