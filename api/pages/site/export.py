"""The export of a site. It leaves as any other does: guarded, and noted in the ledger."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path

from api.pages.site.addresses import SEARCH, is_of_ids
from api.pages.site.crawl import Crawl
from api.pages.site.files import SiteFiles
from api.pages.site.media import Media, wanted_copies
from api.pages.site.previews import Previews
from api.pages.site.search_index import SearchIndex
from api.pages.site.visitor import visiting
from api.pages.site.watching import watched
from api.wiring import Custode
from archive.publishing.export_log import SHARES, Departure, Ledger
from archive.publishing.identity import identity
from domain import streams
from domain.errors import Malformed
from domain.privacy.levels import PUBLIC, Level, Viewer
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.text.wording import data_language
from domain.values import Words
from exchange.exports.outgoing import Outgoing
from exchange.exports.preview import ExportPreview, planned, preview_of
from exchange.exports.writers import Folder
from exchange.files.disk import is_stream
from exchange.files.site_folder import SiteFolder, with_list
from exchange.files.zip_writer import Member
from exchange.research.statement import Statement
from exchange.research.texts import say
from projections.engine.projector import Projector
from projections.export import holdings
from projections.export.contents import survey
from projections.export.scope import Scope
from projections.export.supply import Copying, Supply, unwatched


def check_request(level: Level | None, scope: Scope) -> None:
    if level not in (None, "public"):
        raise Malformed(_("A site is for everyone to read, so its level can only be `public`."))
    if scope != Scope():
        raise Malformed(_("A site is of the whole archive. It takes no game, recording, collection or search."))


def preview_site(projector: Projector, asker: Viewer) -> ExportPreview:
    """A site holds what a bag for the public does, but has a copy of every file."""
    found = planned(projector, asker, Scope(), "public", "bag", None)
    counted = preview_of(projector, asker, "public", "site", found)
    copies = [each.copy for each in wanted_copies(projector.archive, found.contents.recordings) if each.copy]
    own = {"copies": len(copies) - counted.clips, "copies_to_make": sum(not each.is_ready for each in copies)}
    return counted.model_copy(update=own)


class SiteExport(Outgoing):
    def __init__(
        self,
        custode: Custode,
        asker: Viewer,
        *,
        level: Level | None = None,
        language: str = "en",
        copying: Copying = unwatched,
        earlier: Iterable[str] = (),
        on_leaving: Callable[["SiteExport"], None] | None = None,
        described: bool = False,
    ) -> None:
        """The copies are made now, and the pages when it is saved or streamed.

        `earlier` are the addresses that were published before. `on_leaving` is called once, just before the last check.
        """
        check_request(level, Scope())
        archive, spoken = custode.archive, data_language(language)
        viewer = replace(PUBLIC, language=spoken)
        super().__init__(archive, viewer, "zip", "application/zip", described=described)
        self._custode, self._language, self._earlier, self._on_leaving = custode, language, set(earlier), on_leaving
        contents, census, _subject = survey(custode.projector, viewer, Scope())
        wanted = [] if described else list(wanted_copies(archive, contents.recordings))
        supply, holding = Supply(archive, wanted, self._guard, copying), holdings.deposit(census)
        self.unmade = supply.failures
        """Why each file that is left out could not be copied."""
        self.media = [each for each in wanted if each.id in supply.copies]
        self.pages: list[str] = []
        """The live addresses that have a page."""
        self.values: dict[Words, str] = {}
        """All that its pages disclose, each with its owner."""
        self._read: dict[Words, Kept] = {}
        self.statement = Statement(
            id=archive.new_id(),
            title=say("of_archive", spoken),
            archive=identity(archive),
            base_url=custode.settings.base_url,
            software=f"Custode {version('custode')}",
            language=spoken,
            level="public",
            made_at=archive.clock().replace(microsecond=0),
            extent="archive",
            search=None,
            included=holding.included,
            withheld=holding.withheld,
            files=supply.files,
        )
        departure = Departure(self.statement.id, archive.timestamp(), asker.recorder, "site", "public", "archive", None)
        self._ledger = Ledger(archive, departure if asker.operator or asker.account else None)
        self._ledger.add(census.seated, "moves")
        for each in self.media:
            self._ledger.add(each.allowed_by.speakers, "voice")
        for stream in (*map(streams.game, contents.games), *map(streams.recording, contents.recordings)):
            self._guard.hold(stream, ())
        self._fiction = set(contents.fiction)
        items = (*contents.entries, *contents.merged, *(each.id for each in census.tellings))
        things = {"register": items, "games": contents.games, "recordings": contents.recordings}
        things["narrators"] = sorted(set(census.persons.values()).difference(census.unnamed))
        self._starts = dict.fromkeys(["/", SEARCH, *(f"/{kind}/{each}" for kind in things for each in things[kind])])
        self.steps = len(self._starts)
        self._stem = f"custode-site-public-{self.statement.made_at.date()}"
        self._content = Folder(self._members(), lambda folder: False)

    def save(self, path: Path, progress: Callable[[int], None] | None = None) -> None:
        """A folder is brought up to date, file by file."""
        if is_stream(path) or path.suffix.lower() == ".zip":
            return super().save(path, progress)
        self._progress = progress or self._progress
        with self._writing(), SiteFolder.opened(path, self._work) as folder:
            self._earlier.update(folder.addresses)
            folder.update(self._members(), self._guard.check, self._clear_to_leave)
        return None

    def _clear_to_leave(self) -> None:
        if on_leaving := self._on_leaving:
            self._on_leaving = None
            self._guard.check()
            on_leaving(self)
        super()._clear_to_leave()

    def _members(self) -> Iterator[Member]:
        held, earlier = self._resources, sorted(filter(is_of_ids, self._earlier))
        work = held.enter_context(self._work.inside())
        visitor = held.enter_context(visiting(watched(self._custode, self._note), self._language))
        media, index = Media(self._custode.archive, self.media), SearchIndex(work)
        previews = Previews(self.statement.archive, self._language, media)
        crawl = Crawl(visitor, held.enter_context((work / "pages").open("w+b")), previews, index, self._fiction)
        crawl.run([*self._starts, *earlier], self._visited)
        files = SiteFiles(crawl, visitor, media, self._language)
        # Unless `.nojekyll` is there, GitHub Pages takes the files for the source of a blog.
        parts = (files.members(earlier), media.members(), index.members(self._guard.check))
        members = chain(*parts, previews.sitemaps(files.listed()), [Member.of(".nojekyll", "")])
        yield from with_list(members, filter(is_of_ids, {*earlier, *crawl.pages}))

    def _note(self, kept: Kept) -> None:
        self._read[kept.words] = kept

    def _visited(self, address: str, has_page: bool) -> None:
        read, self._read = self._read, {}
        if has_page:
            self.pages.append(address)
            fresh = [kept for words, kept in read.items() if words not in self.values]
            self.values.update((kept.words, kept.owner) for kept in fresh)
            self._guard.hold_read(fresh)
            for kept in fresh:
                if share := SHARES.get(kept.kind):
                    self._ledger.add(kept.speakers, share)
        self._guard.check()
        if address in self._starts:
            self._progress(1)
