"""XML that somebody else wrote, as a tree of limited size whose tags have no namespaces."""

from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from lxml import etree

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from exchange.transcripts.builder import READS

_TAGS = 10 * limits.CUES
"""An ELAN annotation takes six, and its two time slots one each. It has fewer attributes than that."""


class _Shallow(TreeBuilder):
    depth = 0
    deepest = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > self.deepest:
            raise TooLarge(_("The file's XML nests more than {most} deep, as no transcript does.", most=self.deepest))
        return super().start(tag, dict(attributes))

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)

    def doctype(self, *declared: object) -> None:
        raise Malformed(_("The file has a DOCTYPE, as a web page does and no transcript.").then(READS))


def parse_xml(saved: bytes, encoding: str | None = None, deepest: int = limits.NESTING) -> Element:
    if max(saved.count(b"<"), saved.count(b"=")) > _TAGS:
        raise TooLarge(_("The file has more XML than {most:,} cues take, which is the limit.", most=limits.CUES))
    # The parser would refuse a blank line above the declaration, and DOS's mark after the end.
    xml = saved.lstrip().rstrip(b"\x1a")
    builder: Any = _Shallow()
    builder.deepest = deepest
    parser = etree.XMLParser(target=builder, encoding=encoding, resolve_entities=False)
    try:
        document: Element = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        line = error.position[0] + saved.count(b"\n", 0, len(saved) - len(saved.lstrip()))
        cause = error.msg.partition(", line ")[0].strip()[:200]
        broken = _("Line {line}: the file is not well-formed XML: {cause}.", line=line, cause=cause)
        raise Malformed(broken.then(READS)) from None
    for element in document.iter():
        element.tag = element.tag.rpartition("}")[2]
    return document
