"""From the pages that were crawled to a site's files, each leading to the others by relative addresses."""

from collections.abc import Collection, Iterator
from urllib.parse import quote, urlencode, urlsplit

from api.pages.assets import static_files
from api.pages.site import own_pages, scripts
from api.pages.site.addresses import folder_of, link_to
from api.pages.site.crawl import Crawl
from api.pages.site.markup import relinked
from api.pages.site.media import Media
from api.pages.site.replays import packed
from api.pages.site.visitor import Visitor
from exchange.files.zip_writer import Member

_STATIC = "/static/"


class SiteFiles:
    def __init__(self, crawl: Crawl, visitor: Visitor, media: Media, language: str) -> None:
        self._crawl, self._visitor, self._media, self._language = crawl, visitor, media, language
        self._root = ""
        self._assets: set[str] = set()
        self._modules: set[str] = set()

    def members(self, earlier: Collection[str]) -> Iterator[Member]:
        """An `earlier` address that has no page now says that it has gone, or where to."""
        crawl = self._crawl
        for address, page in crawl.pages.items():
            content, folder = crawl.read(page.content), folder_of(address)
            if page.path == f"{folder}index.html":
                content = self._linked(content, address).encode()
            yield Member(page.path, [content], len(content))
            if page.moves:
                moves = ((move, self._linked(crawl.read(each), address)) for move, each in page.moves.items())
                yield Member.of(f"{folder}moves.js", packed(moves))
        gone = self._own(own_pages.GONE)
        for address in sorted({*earlier, *crawl.redirects} - crawl.pages.keys()):
            to = crawl.redirects.get(address)
            said = self._own(f"{own_pages.MOVED}?{urlencode({'to': to})}") if to and self.target(to) else gone
            yield Member.of(f"{folder_of(address)}index.html", self._linked(said, address))
        yield Member.of("404.html", self._own(own_pages.MISSING).decode())
        yield from self._static()

    def listed(self) -> list[str]:
        """The folders for the sitemap."""
        return [folder_of(address) for address, page in self._crawl.pages.items() if page.in_sitemap]

    def target(self, live: str) -> str | None:
        if live.startswith(_STATIC):
            if (name := urlsplit(live).path.removeprefix(_STATIC)) not in static_files():
                return None
            self._assets.add(name)
            return f"{self._root}static/{name}"
        if self._media.is_media(live):
            return self._media.target(live, self._root)
        link = link_to(live)
        if link and (to := self._crawl.redirects.get(link.address)):
            link = link_to(to + link.rest)
        page = self._crawl.pages.get(link.address) if link else None
        return self._root + quote(page.path) + link.rest if link and page else None

    def needs_server(self, live: str) -> bool:
        return link_to(live) is None or (live.startswith("/api/") and not self._media.is_media(live))

    def scripts(self, module: str) -> list[str]:
        self._modules.update(needed := scripts.needed_by(module))
        return [f"{self._root}static/{each}" for each in needed]

    def _own(self, address: str) -> bytes:
        answer = self._visitor.get(address)
        assert answer
        return answer.content

    def _linked(self, content: bytes, address: str) -> str:
        self._root = "../" * folder_of(address).count("/")
        return relinked(content.decode(), address, self)

    def _static(self) -> Iterator[Member]:
        """A library comes with its whole folder: its pictures and its licence."""
        libraries = {name.partition("/")[0] for name in static_files() if "LICEN" in name}
        folders = tuple(f"{each}/" for each in libraries & {name.partition("/")[0] for name in self._assets})
        files = {
            name: each[0] for name, each in static_files().items() if name in self._assets or name.startswith(folders)
        }
        files |= {name: scripts.plain_script(name) for name in self._modules - {scripts.MESSAGES}}
        files[scripts.MESSAGES] = scripts.messages_of(self._modules, self._language)
        for name, content in sorted(files.items()):
            yield Member(f"static/{name}", [content], len(content))
