"""ELAN's annotation format (.eaf)."""

from collections.abc import Mapping
from operator import itemgetter
from typing import NamedTuple
from xml.etree.ElementTree import Element

from domain.errors import Malformed
from domain.media.transcripts import SpokenCue
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.transcripts.builder import Draft, at, check_count, speaker_named
from exchange.transcripts.elan_slots import Slots
from exchange.transcripts.elan_tiers import has_words, speakers_of, speech_tiers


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


def read_elan(document: Element, draft: Draft) -> None:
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
    aligned, speakers = _aligned(annotations), speakers_of(document)
    speech = speech_tiers(document, speakers)
    others = [tier for tier in document.iterfind("TIER") if tier not in speech and has_words(tier)]
    _leave_out(others, draft, all_of_them=not speech)
    untimed = []
    # Custode's own export marks them so.
    drafted = {aligned[name] for name, each in annotations.items() if each.tier.get("LINGUISTIC_TYPE_REF") == "machine"}
    for name, (place, element, tier) in annotations.items():
        if tier not in speech:
            continue
        speaker = speaker_named(place, speakers[tier]) if speakers[tier] else None
        cue, span = SpokenCue(0, 0, "".join(element.itertext()), speaker), annotations[aligned[name]].span
        cue = cue._replace(state="drafted") if name in drafted else cue
        if not slots.times:
            untimed.append((slots.order[span[0]], place, cue._replace(timed=False)))
            continue
        start, end = (slots.times[slot] for slot in span)
        if slots.unaligned.intersection(span):
            draft.warn(place, _("A time that is not aligned was estimated from its neighbours"))
            end = max(start, end)
        draft.add(place, cue._replace(start_ms=start, end_ms=end))
    for _order, place, cue in sorted(untimed, key=itemgetter(0)):
        draft.add(place, cue)


def _leave_out(others: list[Element], draft: Draft, *, all_of_them: bool) -> None:
    names = [_("tier {name}", name=quoted(tier.get("TIER_ID", ""))) for tier in others]
    if names and all_of_them:
        why = _(
            "No tier seems to hold speech, only notes, glosses or translations: {tiers}. In ELAN, name the tier of "
            "speech and its type “transcription”.",
            tiers=names[:10],
        )
        raise Malformed(why)
    for name in names:
        draft.warn(name, _("A tier of single words, glosses, translations or notes was left out"))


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
