"""One export, from the question to the last byte: its level, its statement, its format, and the ledger's note."""

from contextlib import ExitStack
from dataclasses import replace
from importlib.metadata import version

from archive.publishing.export_log import SHARES, Departure, Ledger, Share
from archive.publishing.identity import identity
from archive.state.items import find_recording
from domain.privacy.levels import Level, Viewer
from domain.privacy.vault_values import Kind
from domain.text.wording import Language
from exchange.exports.outgoing import Outgoing, room
from exchange.exports.plans import plan
from exchange.exports.watching import Watch, Witness
from exchange.exports.writers import Order, describe, format_named, write
from exchange.research.statement import Statement
from exchange.research.texts import say
from projections.engine.projector import Projector
from projections.export.collection_order import heading
from projections.export.guard import ExportGuard
from projections.export.scope import Scope
from projections.export.supply import Copying, Supply, unwatched
from projections.indexes.register_files import kind_of
from projections.views.citations import game_source, shortened
from projections.views.replays import Board

_VOICES: dict[Kind, Share] = {"file": "voice", "clip": "voice"}


class Export(Outgoing):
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
        year: int | None = None,
        described: bool = False,
    ) -> None:
        """It holds what `level` may see: by default the asker's own, and never a closer one.

        The copies that it needs are made now, and `copying` shows how far they are.
        """
        archive, self._format = projector.archive, format_named(format)
        viewer = replace(asker.at_level(level), language=language)
        super().__init__(archive, viewer, self._format.ending, self._format.media_type, described=described)
        planned = plan(projector, asker, viewer, self._format, scope, year)
        scope, subject, contents = planned.scope, planned.subject, planned.contents
        supply = Supply(archive, () if described else planned.wanted(archive, viewer), self._guard, copying)
        self.unmade = supply.failures
        """Why each file that is left out could not be copied."""
        title, introduction = heading(projector, viewer, subject) if scope.collection and subject else (None, None)
        for kept in filter(None, (title, introduction)):
            self._guard.hold(kept.owner, [kept])
        self.is_untitled = bool(scope.collection and not title)
        """Whether it is of a collection whose title is closed to its level."""
        only_quoted = contents.only_quoted
        is_cut = any(not cue.whole for each in contents.order or () if each.id in only_quoted for cue in each.cues)
        self.exceeds_excerpts = is_cut and self._format.holds in ("deposit", "log")
        """Whether it has the whole of a line of which a collection holds only some words."""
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
            included=planned.holding.included,
            withheld=planned.holding.withheld,
            files=supply.files if self._format.names_files else None,
        )
        departure = Departure(
            statement.id, archive.timestamp(), asker.recorder, format, viewer.level, scope.extent, subject
        )
        is_known = bool(asker.operator or asker.account)
        self._ledger = Ledger(archive, departure if is_known else None)
        for photograph in supply.copies.keys() & planned.photographs:
            self._ledger.add(supply.people[photograph], "voice")
        shares = SHARES | _VOICES if self._format.holds_media else SHARES
        gives_hashes = self._format.holds_media or format == "events"
        watch = Watch(shares, () if gives_hashes else tuple(_VOICES), contents.whole_games)
        witness = Witness(self._guard.hold_digests, self._ledger.add, lambda steps: self._progress(steps))
        self.steps = sum(map(len, (contents.games, contents.entries, contents.lenders, contents.recordings)))
        with room(), ExitStack() as resources:
            lasting = resources.enter_context(ExitStack())
            order = Order(projector, viewer, statement, planned, watch, witness, lasting, self._guard, supply, is_known)
            self.statement, self._content = (describe if described else write)(self._format, order)
            self._resources = resources.pop_all()
        named = f"{subject[:8]}-" if subject and scope.extent != "search" else ""
        self.figures = planned.activity.figures if planned.activity else None
        """Only a report has them."""
        named += f"{self.figures.year}-" if self.figures else ""
        self._stem = f"custode-{format}-{named}{viewer.level}-{statement.made_at.date()}"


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
