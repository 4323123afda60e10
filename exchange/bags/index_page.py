"""The bag's `index.html`: all of its content on one page, which needs no network and runs no script."""

from collections.abc import Iterable
from contextlib import ExitStack

from exchange.files.escaping import Xml, element, opening
from exchange.files.zip_writer import Member, Spool
from exchange.research.prose import Block, Prose
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import Part

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' file:; media-src 'self' file:"


class Page:
    def __init__(self, statement: Statement, resources: ExitStack) -> None:
        self._statement = statement
        self._prose = Prose(statement)
        self._body = Spool(resources)

    def add(self, part: Part) -> None:
        self._write(self._prose.of(part))

    def member(self, material: Material, files: Iterable[str]) -> Member:
        """Once every part has been added. It links to the `files`."""
        statement = self._statement
        self._write(self._prose.colophon(material))
        links = [element("li", None, element("a", {"href": name}, name)) for name in files]
        self._body.write(element("h3", None, statement.say("files")) + element("ul", None, *links))
        chapters = (element("li", None, element("a", {"href": f"#{c.anchor}"}, c.text)) for c in self._prose.chapters)
        head = [
            "<!doctype html>",
            opening("html", {"lang": statement.language}) + '<head><meta charset="utf-8">',
            opening("meta", {"name": "viewport", "content": "width=device-width, initial-scale=1"}),
            opening("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
            element("title", None, statement.title)
            + f"<style>{statement.phrases['style'].en}</style></head><body><main>",
            element("h1", None, statement.title),
            element("p", {"class": "setting"}, statement.archive.title),
            element("p", None, statement.say("sought", search=statement.search)) if statement.search else "",
            element("p", None, statement.summary()),
            element("nav", {"aria-label": statement.say("contents")}, element("ol", None, *chapters)),
        ]
        return self._body.member("index.html", "\n".join(head) + "\n", "\n</main></body></html>\n")

    def _write(self, blocks: Iterable[Block]) -> None:
        self._body.write("".join(f"{self._set(block)}\n" for block in blocks))

    def _set(self, block: Block) -> str:
        if block.role in ("chapter", "heading"):
            return element("h2" if block.role == "chapter" else "h3", {"id": block.anchor}, block.text)
        if block.role != "media":
            label = element("strong", None, f"{block.label} ") if block.label else None
            return element("p", {"class": block.role, "id": block.anchor}, label, block.text)
        path, kind = f"media/{block.text}", block.label.partition("/")[0]
        if kind == "image":
            shown = Xml(opening("img", {"src": path, "alt": self._statement.say("photograph"), "loading": "lazy"}))
        elif kind in ("audio", "video"):
            shown = element(kind, {"src": path, "controls": "", "preload": "none"})
        else:
            return element("p", None, element("a", {"href": path}, block.text))
        return element("p", None, shown, "\n", element("a", {"href": path}, block.text))
