"""The index of an OHMS record. Each point has a start in whole seconds, and runs up to the next."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from domain.errors import Malformed, TooLarge
from domain.media.chapter_fields import MOST_CHAPTERS, ChapterFields
from domain.text.messages import _
from domain.text.names import tidy
from domain.text.phrases import quoted
from exchange.transcripts.builder import Draft, at
from exchange.validation_errors import validated

_SECONDS = re.compile(r"[0-9]{1,7}(?:\.[0-9]+)?")
_OWN_LINK = re.compile(rf"/recordings/[0-9a-f-]{{36}}\?t=({_SECONDS.pattern})&until=({_SECONDS.pattern})$")
"""Custode's own export gives the exact times in a link, since a point has no room for them."""
_READ = {"time", "title", "synopsis", "keywords", "subjects", "hyperlinks"}
_LEFT_OUT = _("The index's partial transcripts, translations, links and places were left out")


def field(record: Element, name: str) -> str:
    return "".join(text for each in record.iterfind(name) for text in each.itertext())


def read_index(record: Element, draft: Draft) -> Iterator[ChapterFields]:
    points = record.findall("index/point")
    if len(points) > MOST_CHAPTERS:
        raise TooLarge(_("An index has at most {most:,} chapters.", most=MOST_CHAPTERS))
    for number, point in enumerate(points, 1):
        if "".join(point.itertext()).strip():
            yield _chapter(point, number, draft)


def _chapter(point: Element, number: int, draft: Draft) -> ChapterFields:
    place = _("point {number} of the index", number=number)
    if not _SECONDS.fullmatch(time := field(point, "time").strip()):
        raise Malformed(at(place, _("{place}: its time must be in seconds, and is {time}.", time=quoted(time))))
    times, links = {"start": float(time)}, [field(each, "hyperlink").strip() for each in point.iterfind("hyperlinks")]
    for own in filter(None, map(_OWN_LINK.search, links)):
        if int(start := float(own[1])) == float(time) and start < float(own[2]):
            times = {"start": start, "end": float(own[2])}
    others = (each for each in point.iter() if each.tag not in {*_READ, "hyperlink", "hyperlink_text", "gps_zoom"})
    if any((each.text or "").strip() for each in others) or any(each and not _OWN_LINK.search(each) for each in links):
        draft.warn(place, _LEFT_OUT)
    if not (title := tidy(field(point, "title"))):
        draft.warn(place, _("A chapter with no title is called by its number"))
    terms = (term for name in ("keywords", "subjects") for term in field(point, name).split(";") if tidy(term))
    said = {"title": title or str(number), "synopsis": field(point, "synopsis"), "keywords": list(terms)}
    try:
        return validated(ChapterFields, times | said)
    except Malformed as refusal:
        raise Malformed(at(place, _("{place}: {cause}", cause=refusal.wording))) from None
