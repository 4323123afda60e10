"""A recording's transcript as WebVTT, and what ELAN's shares with it.

A machine's unchecked cue is in `<c.machine>`, and on ELAN's tier `machine@NAME`. A translation is a `NOTE` below its
cue, and on `translation@NAME`. A cue with no times is in `<c.untimed>`, up to the recording's end, and in ELAN has
slots that are not aligned.
"""

from collections.abc import Iterable, Iterator
from html import escape

from domain.media.transcripts import in_order_of_time
from exchange.files.escaping import printable
from exchange.research.statement import Statement
from projections.export.corpus_types import Passage, RecordingPart


def lasting_cues(recording: RecordingPart) -> list[Passage]:
    """Both formats want cues that last, in the order of their starts."""
    lasting = (each._replace(end_ms=max(each.end_ms, each.start_ms + 1)) for each in recording.passages)
    return in_order_of_time(list(lasting))


def notes_on(recording: RecordingPart, statement: Statement) -> dict[str, str]:
    fiction = {"fiction": statement.say("all_fiction")} if recording.nature == "invented" else {}
    citation = statement.citer.text(recording.source, statement.language)
    said = fiction | {"citation": citation, "export": statement.summary(), "terms": statement.rights()}
    described = {name: text for name, (_, text) in statement.described(recording).items()}
    return said | described | ({"file": file} if (file := statement.about_file(recording)) else {})


def web_vtt(recording: RecordingPart, statement: Statement) -> str:
    labelled = {name: f"{label}: {text}" for name, (label, text) in statement.described(recording).items()}
    passages = lasting_cues(recording)
    classes = sorted({name for each in passages for name in _classes(each)})
    said = [
        *(notes_on(recording, statement) | labelled).values(),
        *(statement.say(f"{name}_class") for name in classes),
    ]
    blocks = ["WEBVTT", *map(_note, said)]
    for passage, cue in zip(passages, vtt_cues(passages, statement), strict=True):
        blocks.append(f"{passage.id}\n{cue}")
        if passage.translation:
            blocks.append(_note(f"{statement.say('translation')}: {passage.translation}"))
    return "\n\n".join(blocks) + "\n"


def vtt_cues(passages: Iterable[Passage], statement: Statement) -> Iterator[str]:
    """The times and the words of each."""
    start = 0
    for passage in passages:
        # An empty line would end the cue.
        lines = filter(str.strip, printable(statement.shown(passage.text)).split("\n"))
        voice = f"<v {escape(printable(passage.speaker.name), quote=False)}>" if passage.speaker else ""
        text = escape("\n".join(lines), quote=False)
        for name in _classes(passage):
            text = f"<c.{name}>{text}</c>"
        start = max(start, passage.start_ms)
        yield f"{vtt_time(start)} --> {vtt_time(max(start + 1, passage.end_ms))}\n{voice}{text}"


def _classes(passage: Passage) -> list[str]:
    return ["machine"] * (not passage.checked) + ["untimed"] * (not passage.timed)


def _note(text: str) -> str:
    return "NOTE " + " ".join(printable(text).split()).replace("-->", "→")


def vtt_time(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds % 1000:03}"
