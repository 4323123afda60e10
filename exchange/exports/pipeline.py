"""One export, from the question to the last byte: its level, its statement, its format, and the ledger's note."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from archive.publishing.export_log import Departure, Ledger, Share
from archive.publishing.identity import identity
from archive.state.items import find_recording
from domain import streams
from domain.errors import Refusal, Unavailable
from domain.play.events import GameOpened
from domain.privacy.levels import Level, Viewer
from domain.privacy.vault_values import DETAIL_KINDS, Kind
from domain.text.wording import Language
from exchange.exports.writers import Folder, Order, format_named, only_transcript, write
from exchange.files.disk import is_stream, new_file, replacing_folder, write_file
from exchange.files.zip_writer import gathered, zipped
from exchange.research.statement import Statement
from exchange.research.texts import say
from projections.engine.projector import Projector
from projections.export.collection_order import heading
from projections.export.contents import survey
from projections.export.guard import ExportGuard
from projections.export.scope import Scope
from projections.export.supply import Copying, Supply, unwatched
from projections.export.visible_events import Disclosed
from projections.indexes.register_files import kind_of
from projections.views.citations import game_source, shortened
from projections.views.replays import Board

_SHARES: dict[Kind, Share] = {
    "name": "name",
    "note": "name",
    "words": "words",
    **dict.fromkeys(DETAIL_KINDS, "details"),
}
_VOICES: dict[Kind, Share] = {"file": "voice", "clip": "voice"}
BROKEN_OFF = b"\n!!! BROKEN OFF: this export is incomplete.\n"
"""Lines that are cut short could pass for whole, and a pipe or a proxy may not tell."""


class Export:
    """Whatever can be refused is refused on making it. Then `stream` or `save` it, once."""

    def __init__(
        self,
        projector: Projector,
        asker: Viewer,
        format: str,
        scope: Scope,
        *,
        level: Level | None = None,
        language: Language = "en",
        base_url: str | None = None,
        copying: Copying = unwatched,
    ) -> None:
        """It holds what `level` may see: by default the asker's own, and never a closer one.

        The copies that it needs are made now, and `copying` shows how far they are.
        """
        archive, self._format = projector.archive, format_named(format)
        viewer = replace(asker.at_level(level), language=language)
        self._guard, self._work = ExportGuard(archive, viewer), archive.media.work
        if self._format.of_one == "transcript":
            scope = only_transcript(projector, viewer, scope, asker, or_index=self._format.holds_index)
        contents, included, withheld, subject = survey(projector, viewer, scope, asker)
        supply = (
            Supply(archive, viewer, contents.with_files, self._guard, copying) if self._format.names_files else None
        )
        self.unmade = supply.failures if supply else {}
        """Why each file that is left out could not be copied."""
        title, introduction = heading(projector, viewer, subject) if scope.collection and subject else (None, None)
        for kept in filter(None, (title, introduction)):
            self._guard.hold(kept.owner, [kept])
        self.is_untitled = bool(scope.collection and not title)
        """Whether it is of a collection whose title is closed to its level."""
        statement = Statement(
            id=archive.new_id(),
            title=title.value if title else _title(projector, viewer, scope, language, self._guard),
            introduction=introduction.value if introduction else None,
            archive=identity(archive),
            base_url=base_url,
            software=f"Custode {version('custode')}",
            language=language,
            level=viewer.level,
            made_at=archive.clock().replace(microsecond=0),
            extent=scope.extent,
            search=scope.search,
            included=included,
            withheld=withheld,
            files=supply.files if supply else None,
        )
        departure = Departure(
            statement.id, archive.timestamp(), asker.recorder, format, viewer.level, scope.extent, subject
        )
        self._ledger = Ledger(archive, departure if asker.operator or asker.account else None)
        self._shares: dict[Kind, Share] = _SHARES | _VOICES if self._format.holds_media else _SHARES
        self._gives_hashes = self._format.holds_media or format == "events"
        self._whole_games = contents.whole_games
        self._progress: Callable[[int], None] = lambda steps: None
        self.steps = included.games + included.entries + len(contents.lenders) + included.recordings
        with _room(), ExitStack() as resources:
            lasting = resources.enter_context(ExitStack())
            order = Order(projector, viewer, statement, contents, subject, self._watched, lasting, self._guard, supply)
            self.statement, self._content = write(self._format, order)
            self._resources = resources.pop_all()
        named = f"{subject[:8]}-" if subject and scope.extent != "search" else ""
        self._stem = f"custode-{format}-{named}{viewer.level}-{statement.made_at.date()}"

    @property
    def file_name(self) -> str:
        """Made of ids and fixed words, never of anyone's text."""
        return f"{self._stem}.{self._format.ending}"

    @property
    def media_type(self) -> str:
        return self._format.media_type

    def stream(self, progress: Callable[[int], None] | None = None) -> Generator[bytes]:
        """A folder comes as a zip. Nobody's words leave before the ledger has them."""
        self._progress = progress or self._progress
        begun = False
        try:
            with _room(), self._writing():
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

    def _watched(self, lines: Iterable[Disclosed]) -> Iterator[Disclosed]:
        for line in lines:
            recorded = line.recorded
            self._guard.hold(
                recorded.stream, (each for each in line.values if each.kind not in _VOICES or self._gives_hashes)
            )
            for kept in line.values:
                if share := self._shares.get(kept.kind):
                    self._ledger.add(kept.speakers, share)
            if recorded.position == 1 and streams.kind_of(recorded.stream) in ("game", "entry", "recording"):
                self._progress(1)
                if self._whole_games and isinstance(recorded.event, GameOpened):
                    self._ledger.add(recorded.event.evening.people, "moves")
            yield line


@contextmanager
def _room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"The export cannot use the folder for temporary files (TMPDIR): {error.strerror}.") from None


def _title(projector: Projector, viewer: Viewer, scope: Scope, language: Language, guard: ExportGuard) -> str:
    if scope.extent == "game":
        board = Board.open(projector.archive, scope.game or "", viewer)
        source = game_source(board.heading())
        guard.hold_shown(board, filter(None, [board.play.evening.title]))
        return (source.title or source.game or "") + source.fiction(language)
    if scope.extent == "recording":
        recording = find_recording(projector.archive.log, scope.recording or "").recording
        if (title := recording.description.title) and (kept := projector.archive.gate(viewer).read(title)):
            guard.hold(kept.owner, [kept])
            return shortened(kept.value, 200)
        return say(kind_of(recording.media_type), language)
    return say(f"of_{scope.extent}", language)
