"""The addresses on the published site of many things at once, for an export that cites them."""

from contextlib import suppress

from archive.publishing.publications import pages_out
from archive.state.collections import read_collections
from domain.errors import NotFound
from domain.privacy.levels import PUBLIC
from projections.engine.projector import Projector
from projections.indexes.visible_items import visible_among
from projections.register.excerpts import Excerpts
from projections.register.item import Items
from projections.views.citations import Source
from projections.views.site_addresses import under


class SiteAddresses:
    def __init__(self, projector: Projector, site: str | None) -> None:
        self._projector, self._site = projector, site
        self._pages = pages_out(projector.archive) if site else set()
        self._items = visible_among(
            projector, projector.archive.gate(PUBLIC), {each.split("/")[2] for each in self._pages}
        )

    def of(self, source: Source) -> str | None:
        """Only if it was published, and the public may still have it."""
        with suppress(NotFound):
            if self._site and source.path in self._pages and self._is_public(source):
                return under(self._site, source.path)
        return None

    def _is_public(self, source: Source) -> bool:
        archive = self._projector.archive
        if source.excerpt:
            return Excerpts(self._projector, PUBLIC, source.id).read(source.excerpt).standing != "withdrawn"
        if source.version:
            return Items(self._projector, PUBLIC).whole(source.id, source.version).standing != "withdrawn"
        if source.kind == "game":
            return bool(archive.plays.visible(source.id, PUBLIC))
        if source.kind == "collection":
            return bool(read_collections(archive.log, archive.gate(PUBLIC), [source.id]))
        return source.id in self._items
