"""Follows every link from the home page on, and keeps the answers in a work file until all are known."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable
from html import unescape
from typing import IO, NamedTuple

from api.pages.site.addresses import SEARCH, folder_of, link_to
from api.pages.site.markup import addresses_in
from api.pages.site.previews import Previews
from api.pages.site.search_index import SearchIndex
from api.pages.site.subjects import subject_of
from api.pages.site.visitor import Answer, Visitor
from domain.values import Id

_HEADING = re.compile(r"<h1\b[^>]*>(.*?)</h1>", re.DOTALL)
_TAGS = re.compile(r"<svg\b.*?</svg>|<[^>]*>", re.DOTALL)
_NO_PAGES = ("/static/", "/api/")


class Spooled(NamedTuple):
    start: int
    size: int


class Page(NamedTuple):
    path: str
    """Of its file."""
    content: Spooled
    moves: dict[int, Spooled]
    in_sitemap: bool = False


class Crawl:
    def __init__(
        self, visitor: Visitor, spool: IO[bytes], previews: Previews, index: SearchIndex, fiction: Collection[Id]
    ) -> None:
        self._visitor, self._spool, self._previews, self._index, self._fiction = (
            visitor,
            spool,
            previews,
            index,
            fiction,
        )
        self.pages: dict[str, Page] = {}
        """With any other file that a reading route gives, under its own name, such as `logo.png`."""
        self.redirects: dict[str, str] = {}
        self._met: set[str] = set()
        self._due: deque[str] = deque()

    def run(self, starts: Iterable[str], visited: Callable[[str, bool], None]) -> None:
        """`visited` is told of each address, and whether it has a page."""
        self._meet(starts)
        while self._due:
            address = self._due.popleft()
            answer = self._visitor.get(address)
            if answer and answer.location:
                self.redirects[address] = answer.location
                self._meet([answer.location])
            elif answer and answer.shown:
                self.pages[address] = self._page(address, answer)
            elif answer:
                name = address.partition("?")[0].removeprefix("/")
                self.pages[address] = Page(name, self._kept(answer.content), {})
            visited(address, address in self.pages)

    def read(self, spooled: Spooled) -> bytes:
        self._spool.seek(spooled.start)
        return self._spool.read(spooled.size)

    def _page(self, address: str, answer: Answer) -> Page:
        markup, folder, moves = answer.content.decode(), folder_of(address), {}
        self._meet(addresses_in(markup, address))
        for move in answer.shown["moves"] if answer.shown["template"] == "replay/replay.html" else ():
            if step := self._visitor.get(f"{address}?at={move}&brief=true&corrections=false"):
                self._meet(addresses_in(step.content.decode(), address))
                moves[move] = self._kept(step.content)
        heading = _HEADING.search(markup)
        title = unescape(_TAGS.sub("", heading[1])).strip() if heading else ""
        subject = subject_of(answer.shown, self._fiction)
        if subject.kind and not re.search(r"[?&](?!element=)", address):
            self._index.add(folder, title, subject)
        markup = markup.replace("</head>", f"{self._previews.head(folder, title, subject)}\n</head>", 1)
        is_listed = address != SEARCH and not subject.is_superseded
        return Page(f"{folder}index.html", self._kept(markup.encode()), moves, is_listed)

    def _meet(self, addresses: Iterable[str]) -> None:
        for live in addresses:
            if not live.startswith(_NO_PAGES) and (link := link_to(live)) and link.address not in self._met:
                self._met.add(link.address)
                self._due.append(link.address)

    def _kept(self, content: bytes) -> Spooled:
        return Spooled(self._spool.seek(0, 2), self._spool.write(content))
