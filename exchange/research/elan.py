"""A recording's transcript for ELAN."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from exchange.files.escaping import DECLARATION, Xml, element, printable
from exchange.research.statement import Statement
from exchange.research.transcripts import lasting_cues, notes_on
from projections.export.corpus_types import File, Passage, RecordingPart

_EAF = {
    "FORMAT": "3.0",
    "VERSION": "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}
_DEPENDENT = {"TIME_ALIGNABLE": "false", "CONSTRAINTS": "Symbolic_Association"}
_CONSTRAINT = {"STEREOTYPE": "Symbolic_Association", "DESCRIPTION": "One remark on each annotation of the parent"}


def elan(recording: RecordingPart, statement: Statement, media_folder: str = ".") -> str:
    passages = lasting_cues(recording)
    times = sorted(_slots(passages))
    slots = {(each.number, each.side): f"ts{index}" for index, each in enumerate(times, start=1)}
    ids = count(len(passages) + 1)

    def annotation(passage: Passage) -> Xml:
        ends = {f"TIME_SLOT_REF{side + 1}": slots[passage.number, side] for side in (0, 1)}
        return _annotation("ALIGNABLE", passage.number, ends, statement.shown(passage.text))

    tiers = []
    types = {"speech": element("LINGUISTIC_TYPE", {"LINGUISTIC_TYPE_ID": "speech", "TIME_ALIGNABLE": "true"})}
    for name, tier in _tiers(passages, statement).items():
        participant = {"PARTICIPANT": tier[0].speaker.name if tier[0].speaker else None}
        own = {"TIER_ID": name, "LINGUISTIC_TYPE_REF": "speech", **participant}
        tiers.append(element("TIER", own, *map(annotation, tier)))
        for kind, remarks in _remarks(tier, statement).items():
            below = {"TIER_ID": f"{kind}@{name}", "LINGUISTIC_TYPE_REF": kind, "PARENT_REF": name, **participant}
            referring = (_annotation("REF", next(ids), {"ANNOTATION_REF": f"a{n}"}, text) for n, text in remarks)
            tiers.append(element("TIER", below, *referring))
            types[kind] = element("LINGUISTIC_TYPE", {"LINGUISTIC_TYPE_ID": kind, **_DEPENDENT})
    properties = notes_on(recording, statement) | {"lastUsedAnnotationId": str(next(ids) - 1)}
    header = [_media(recording.file, statement, media_folder)] if recording.file else []
    header += [element("PROPERTY", {"NAME": name}, text) for name, text in properties.items()]
    order = (element("TIME_SLOT", {"TIME_SLOT_ID": slots[each[1:3]], "TIME_VALUE": each.time}) for each in times)
    return DECLARATION + element(
        "ANNOTATION_DOCUMENT",
        {"AUTHOR": statement.archive.title, "DATE": statement.made_at.isoformat(), **_EAF},
        element("HEADER", {"MEDIA_FILE": "", "TIME_UNITS": "milliseconds"}, *header),
        element("TIME_ORDER", None, *order),
        *tiers,
        *types.values(),
        *[element("CONSTRAINT", _CONSTRAINT)] * (len(types) > 1),
    )


class _Slot(NamedTuple):
    order: int
    number: int
    side: int
    time: int | None


def _slots(passages: list[Passage]) -> Iterator[_Slot]:
    """Those of text with no times are not aligned, and follow the cue above."""
    reached = 0
    for passage in passages:
        for side, time in enumerate((passage.start_ms, passage.end_ms)):
            reached = time if passage.timed else reached
            yield _Slot(reached, passage.number, side, time if passage.timed else None)


def _remarks(tier: list[Passage], statement: Statement) -> dict[str, list[tuple[int, str]]]:
    """What the dependent tiers say of its cues, by their numbers."""
    remarks = {
        "machine": [(each.number, statement.say("machine")) for each in tier if not each.checked],
        "translation": [(each.number, each.translation) for each in tier if each.translation],
    }
    return {kind: said for kind, said in remarks.items() if said}


def _annotation(kind: str, number: int, place: dict[str, str], text: str) -> Xml:
    attributes = {"ANNOTATION_ID": f"a{number}", **place}
    value = element("ANNOTATION_VALUE", None, text)
    return element("ANNOTATION", None, element(f"{kind}_ANNOTATION", attributes, value))


def _media(file: File, statement: Statement, folder: str) -> Xml:
    name, media_type = statement.file_name(file), "audio/x-wav" if file.media_type == "audio/wav" else file.media_type
    found_at = {"MEDIA_URL": f"file:///{name}", "RELATIVE_MEDIA_URL": f"{folder}/{name}"}
    return element("MEDIA_DESCRIPTOR", found_at | {"MIME_TYPE": media_type})


def _tiers(passages: list[Passage], statement: Statement) -> dict[str, list[Passage]]:
    """One for each speaker, and a further one wherever a speaker's own cues overlap, which a tier cannot hold."""
    tiers: dict[str, list[Passage]] = {}
    own: dict[str | None, list[list[Passage]]] = {}
    copies = Counter[str]()
    for passage in passages:
        theirs = own.setdefault(passage.speaker.id if passage.speaker else None, [])
        tier = next((each for each in theirs if not _overlaps(each, passage)), None)
        if tier is None:
            name = stem = printable(passage.speaker.name) if passage.speaker else statement.say("unattributed")
            while name in tiers:
                copies[stem] += 1
                name = f"{stem} ({copies[stem] + 1})"
            tier = tiers[name] = []
            theirs.append(tier)
        tier.append(passage)
    return tiers


def _overlaps(tier: list[Passage], passage: Passage) -> bool:
    return passage.timed and next((each.end_ms > passage.start_ms for each in reversed(tier) if each.timed), False)
