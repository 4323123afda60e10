"""People's text inside XML and HTML, where it stays text and breaks nothing."""

import re
from collections.abc import Mapping
from html import escape

_LINE_ENDS = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_UNWRITABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Xml(str):
    """Finished markup. Any other string is text."""


def printable(text: str) -> str:
    """With one kind of line end, and U+FFFD for each control character: XML cannot hold them, even escaped."""
    return text if text.isprintable() else _UNWRITABLE.sub("\ufffd", _LINE_ENDS.sub("\n", text))


def opening(name: str, attributes: Mapping[str, object]) -> str:
    given = (f' {key}="{escape(printable(str(value)))}"' for key, value in attributes.items() if value is not None)
    return f"<{name}{''.join(given)}>"


def element(name: str, attributes: Mapping[str, object] | None = None, *content: str | None) -> Xml:
    """An attribute or a piece of content that is None is left out."""
    pieces = (each if isinstance(each, Xml) else escape(printable(each), quote=False) for each in content if each)
    return Xml(f"{opening(name, attributes or {})}{''.join(pieces)}</{name}>")


def leaf(name: str, text: str | None) -> Xml | None:
    """An element that holds only this text, if there is one."""
    return element(name, None, text) if text else None
