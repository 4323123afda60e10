"""A recording's transcript as WebVTT, and for ELAN."""

from collections import Counter
from html import escape

from exchange.files.escaping import DECLARATION, Xml, element, printable
from exchange.research.statement import Statement
from projections.export.corpus_types import File, Passage, RecordingPart

_EAF = {
    "FORMAT": "3.0",
    "VERSION": "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}


def _in_order(recording: RecordingPart) -> list[Passage]:
    """Both formats want cues that last, in the order of their starts."""
    lasting = (each._replace(end_ms=max(each.end_ms, each.start_ms + 1)) for each in recording.passages)
    return sorted(lasting, key=lambda each: each.start_ms)


def _notes(recording: RecordingPart, statement: Statement) -> dict[str, str]:
    fiction = {"fiction": statement.say("all_fiction")} if recording.nature == "invented" else {}
    citation = statement.citer.text(recording.source, statement.language)
    said = fiction | {"citation": citation, "export": statement.summary(), "terms": statement.rights()}
    described = {name: text for name, (_, text) in statement.described(recording).items()}
    return said | described | ({"file": file} if (file := statement.about_file(recording)) else {})


def web_vtt(recording: RecordingPart, statement: Statement) -> str:
    labelled = {name: f"{label}: {text}" for name, (label, text) in statement.described(recording).items()}
    said = (_notes(recording, statement) | labelled).values()
    notes = (" ".join(printable(note).split()).replace("-->", "→") for note in said)
    blocks = ["WEBVTT", *(f"NOTE {note}" for note in notes)]
    for passage in _in_order(recording):
        # An empty line would end the cue.
        lines = filter(str.strip, printable(statement.shown(passage.text)).split("\n"))
        voice = f"<v {escape(printable(passage.speaker.name), quote=False)}>" if passage.speaker else ""
        text = escape("\n".join(lines), quote=False)
        blocks.append(f"{passage.id}\n{_time(passage.start_ms)} --> {_time(passage.end_ms)}\n{voice}{text}")
    return "\n\n".join(blocks) + "\n"


def _time(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds % 1000:03}"


def elan(recording: RecordingPart, statement: Statement, media_folder: str = ".") -> str:
    passages = _in_order(recording)
    times = sorted(
        (time, each.number, side) for each in passages for side, time in enumerate((each.start_ms, each.end_ms))
    )
    slots = {(number, side): f"ts{index}" for index, (_, number, side) in enumerate(times, start=1)}

    def annotation(passage: Passage) -> Xml:
        ends = {f"TIME_SLOT_REF{side + 1}": slots[passage.number, side] for side in (0, 1)}
        value = element("ANNOTATION_VALUE", None, statement.shown(passage.text))
        aligned = element("ALIGNABLE_ANNOTATION", {"ANNOTATION_ID": f"a{passage.number}", **ends}, value)
        return element("ANNOTATION", None, aligned)

    properties = _notes(recording, statement) | {"lastUsedAnnotationId": str(len(passages))}
    header = [_media(recording.file, statement, media_folder)] if recording.file else []
    header += [element("PROPERTY", {"NAME": name}, text) for name, text in properties.items()]
    order = (element("TIME_SLOT", {"TIME_SLOT_ID": slots[n, side], "TIME_VALUE": time}) for time, n, side in times)
    tiers = (
        element(
            "TIER",
            {"TIER_ID": name, "LINGUISTIC_TYPE_REF": "speech", "PARTICIPANT": speaker.name if speaker else None},
            *map(annotation, tier),
        )
        for name, tier in _tiers(passages, statement).items()
        for speaker in [tier[0].speaker]
    )
    return DECLARATION + element(
        "ANNOTATION_DOCUMENT",
        {"AUTHOR": statement.archive.title, "DATE": statement.made_at.isoformat(), **_EAF},
        element("HEADER", {"MEDIA_FILE": "", "TIME_UNITS": "milliseconds"}, *header),
        element("TIME_ORDER", None, *order),
        *tiers,
        element("LINGUISTIC_TYPE", {"LINGUISTIC_TYPE_ID": "speech", "TIME_ALIGNABLE": "true"}),
    )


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
        tier = next((each for each in theirs if each[-1].end_ms <= passage.start_ms), None)
        if tier is None:
            name = stem = printable(passage.speaker.name) if passage.speaker else statement.say("unattributed")
            while name in tiers:
                copies[stem] += 1
                name = f"{stem} ({copies[stem] + 1})"
            tier = tiers[name] = []
            theirs.append(tier)
        tier.append(passage)
    return tiers
