"""ELAN's annotation format (.eaf)."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder

from lxml import etree

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.transcripts import SpokenCue
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.files.decoding import read_text
from exchange.transcripts.builder import Draft, at, check_count, speaker_named
from exchange.transcripts.elan_slots import Slots

_READS = _("Custode reads ELAN, WebVTT and SRT.")
_TAGS = 10 * limits.CUES
"""An annotation takes six, and its two time slots one each. It has fewer attributes than that."""


class _Annotation(NamedTuple):
    place: Wording
    element: Element
    tier: Element

    @property
    def span(self) -> tuple[str, str]:
        return self.element.get("TIME_SLOT_REF1", ""), self.element.get("TIME_SLOT_REF2", "")

    @property
    def refers(self) -> bool:
        return self.element.tag == "REF_ANNOTATION"


def read_elan(saved: bytes, encoding: str | None, draft: Draft) -> None:
    """The parser reads the encoding that the file declares, unless somebody chose another."""
    document = _parsed(read_text(saved, encoding).text.encode(), "utf-8") if encoding else _parsed(saved, None)
    _check_header(document, draft)
    annotations = _annotations(document)
    slots = Slots(document)
    spans: dict[Element, list[tuple[str, str]]] = {}
    for annotation in annotations.values():
        if not annotation.refers:
            if (missing := next((slot for slot in annotation.span if slot not in slots), None)) is not None:
                raise Malformed(
                    at(annotation.place, _("{place}: its time slot {missing} does not exist.", missing=quoted(missing)))
                )
            spans.setdefault(annotation.tier, []).append(annotation.span)
    slots.estimate(spans.values())
    aligned, speakers = _aligned(annotations), _speakers(document)
    for name, (place, element, tier) in annotations.items():
        if not slots.times:
            raise Malformed(at(place, _("{place}: it has no time, since no time slot of the file is aligned.")))
        span = annotations[aligned[name]].span
        start, end = (slots.times[slot] for slot in span)
        if slots.unaligned.intersection(span):
            draft.warn(place, _("A time that is not aligned was estimated from its neighbours"))
            end = max(start, end)
        speaker = speaker_named(place, speakers[tier]) if speakers[tier] else None
        draft.add(place, SpokenCue(start, end, "".join(element.itertext()), speaker))


class _Shallow(TreeBuilder):
    depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise TooLarge(
                _("The file's XML nests more than {most} deep, which ELAN's never does.", most=limits.NESTING)
            )
        return super().start(tag, dict(attributes))

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)

    def doctype(self, *declared: object) -> None:
        raise Malformed(_("The file has a DOCTYPE, which ELAN never writes.").then(_READS))


def _parsed(saved: bytes, encoding: str | None) -> Element:
    if max(saved.count(b"<"), saved.count(b"=")) > _TAGS:
        raise TooLarge(_("The file has more XML than {most:,} cues take, which is the limit.", most=limits.CUES))
    # The parser would refuse a blank line above the declaration, and DOS's mark after the end.
    xml = saved.lstrip().rstrip(b"\x1a")
    builder: Any = _Shallow()
    parser = etree.XMLParser(target=builder, encoding=encoding, resolve_entities=False)
    try:
        document: Element = etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        line = error.position[0] + saved.count(b"\n", 0, len(saved) - len(saved.lstrip()))
        cause = error.msg.partition(", line ")[0].strip()[:200]
        broken = _("Line {line}: the file is not well-formed XML: {cause}.", line=line, cause=cause)
        raise Malformed(broken.then(_READS)) from None
    for element in document.iter():
        element.tag = element.tag.rpartition("}")[2]
    if document.tag != "ANNOTATION_DOCUMENT":
        raise Malformed(_("The file is XML, but its root is {tag}.", tag=quoted(document.tag)).then(_READS))
    return document


def _check_header(document: Element, draft: Draft) -> None:
    for header in document.iterfind("HEADER"):
        if (units := header.get("TIME_UNITS", "milliseconds")) != "milliseconds":
            raise Malformed(
                _("The header: times are in {units}, and Custode reads only milliseconds.", units=quoted(units))
            )
        if any(media.get("TIME_ORIGIN", "").strip("0 ") for media in header):
            draft.warn(_("the header"), _("A media file has an offset (TIME_ORIGIN), which was not added to the times"))


def _annotations(document: Element) -> dict[str, _Annotation]:
    tiers = {element: tier for tier in document.iterfind("TIER") for element in tier.iterfind("ANNOTATION/*")}
    annotations: dict[str, _Annotation] = {}
    for element in document.iter():
        if element in tiers or element.tag in ("ALIGNABLE_ANNOTATION", "REF_ANNOTATION"):
            name = element.get("ANNOTATION_ID", "")
            place = _("annotation {name}", name=quoted(name))
            if element not in tiers:
                raise Malformed(at(place, _("{place}: it is not in an ANNOTATION of a TIER.")))
            if name in annotations:
                raise Malformed(at(place, _("{place}: two annotations have this id.")))
            annotations[name] = _Annotation(place, element, tiers[element])
            check_count(place, len(annotations))
    return annotations


def _aligned(annotations: Mapping[str, _Annotation]) -> dict[str, str]:
    """For each annotation, the one that gives it its times."""
    aligned = {name: name for name, annotation in annotations.items() if not annotation.refers}
    for name in annotations:
        chain: set[str] = set()
        while name not in aligned:
            chain.add(name)
            place, element, _tier = annotations[name]
            name = element.get("ANNOTATION_REF", "")
            if name not in annotations:
                raise Malformed(at(place, _("{place}: it refers to {name}, which does not exist.", name=quoted(name))))
            if name in chain:
                raise Malformed(at(place, _("{place}: its references go round in a circle.")))
        aligned.update(dict.fromkeys(chain, aligned[name]))
    return aligned


def _speakers(document: Element) -> dict[Element, str]:
    """A dependent tier with no participant has its parent's: a translation needs the same consent as the words."""
    tiers = document.findall("TIER")
    named = {tier.get("TIER_ID"): tier for tier in tiers if "TIER_ID" in tier.attrib}
    speakers = {tier: name for tier in tiers if (name := tier.get("PARTICIPANT", "").strip())}
    for tier in tiers:
        chain: set[Element] = set()
        while tier not in speakers and tier not in chain:
            chain.add(tier)
            tier = named.get(tier.get("PARENT_REF"), tier)
        speakers.update(dict.fromkeys(chain, speakers.get(tier) or tier.get("TIER_ID", "").strip()))
    return speakers
