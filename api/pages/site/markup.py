"""Finds and changes the addresses in a page, and leaves every other byte as its template wrote it.

Patterns are enough for that: the templates escape every `<`, `>` and `"` of a text.
"""

import re
from collections.abc import Callable, Iterator
from html import escape, unescape
from typing import Protocol
from urllib.parse import urlsplit

from api.pages.site.addresses import SEARCH

_ADDRESSES = ("href", "src", "srcset", "poster", "action", "data-href", "data-peaks")
_TAG = re.compile(rf'<(?!script type="module")(\w+)(?=[^<>]*\s(?:{"|".join(_ADDRESSES)})=")([^<>]*)>')
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)(?:="([^"]*)"|='[^']*')?""")
_LINK = re.compile(r"<a(\s[^<>]*)>(.*?)</a>", re.DOTALL)
_FORM = re.compile(r"<form(\s[^<>]*)>(.*?)</form>", re.DOTALL)
_HIDDEN = re.compile(r'<input type="hidden"[^<>]*>')
_MODULE = re.compile(r'<script type="module" src="/static/([^"?]+)[^"]*"></script>')


class Targets(Protocol):
    def target(self, live: str) -> str | None:
        """What to write in place of an address from the root. None if the site does not have it."""

    def needs_server(self, live: str) -> bool: ...

    def scripts(self, module: str) -> list[str]:
        """The plain scripts that do its work, in order."""


def addresses_in(page: str, address: str) -> Iterator[str]:
    """Those that lead into the archive, from the root."""
    for tag in _TAG.finditer(page):
        for name, value in _attributes(tag[2]).items():
            if name in ("href", "src", "data-href") and (live := _from_root(value, address)):
                yield live


def relinked(page: str, address: str, targets: Targets) -> str:
    """A link to what needs the server goes. One to what is not public stays as its words."""
    loaded: set[str] = set()

    def form(found: re.Match[str]) -> str:
        attributes = _attributes(found[1])
        if attributes.get("role") == "search":
            opening = _changed(found[1], lambda name, value: None if name == "action" else value)
            return f'<form action="{SEARCH}"{opening}>{_HIDDEN.sub("", found[2])}</form>'
        return "" if attributes.keys() & {"action", "method"} else found[0]

    def link(found: re.Match[str]) -> str:
        attributes = _attributes(found[1])
        live = _from_root(attributes.get("href", ""), address)
        if live is None or targets.target(live) is not None:
            return found[0]
        return "" if targets.needs_server(live) or "button" in attributes.get("class", "").split() else found[2]

    def one(value: str) -> str | None:
        return targets.target(live) if (live := _from_root(value, address)) else value

    def moved(name: str, value: str) -> str | None:
        if name == "srcset":
            sources = (each.strip().partition(" ") for each in value.split(","))
            return ", ".join(f"{to} {width}" for source, _gap, width in sources if (to := one(source))) or None
        return one(value) if name in _ADDRESSES else value

    def tag(found: re.Match[str]) -> str:
        attributes = _changed(found[2], moved)
        return "" if found[1] == "link" and ' href="' not in attributes else f"<{found[1]}{attributes}>"

    def module(found: re.Match[str]) -> str:
        fresh = [each for each in targets.scripts(found[1]) if each not in loaded]
        loaded.update(fresh)
        return "".join(f'<script defer src="{escape(each)}"></script>' for each in fresh)

    return _MODULE.sub(module, _TAG.sub(tag, _LINK.sub(link, _FORM.sub(form, page))))


def _from_root(value: str, address: str) -> str | None:
    if value.startswith("?"):
        return urlsplit(address).path + value
    return value if value.startswith("/") and not value.startswith("//") else None


def _attributes(written: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in _ATTRIBUTE.findall(written)}


def _changed(written: str, change: Callable[[str, str], str | None]) -> str:
    def attribute(found: re.Match[str]) -> str:
        if found[2] is None or (new := change(found[1], old := unescape(found[2]))) == old:
            return found[0]
        return "" if new is None else f' {found[1]}="{escape(new)}"'

    return _ATTRIBUTE.sub(attribute, written)
