"""The XML of the Oral History Metadata Synchronizer, which holds WebVTT, or else text and its sync points."""

import re
from xml.etree.ElementTree import Element

from domain.errors import Malformed
from domain.text.messages import _
from exchange.transcripts.builder import Draft
from exchange.transcripts.subtitles import read_subtitles
from exchange.transcripts.timecodes import LABELLED, timecode
from exchange.transcripts.turn_times import ESTIMATED_END, add_turns, time_to_say
from exchange.transcripts.typed_text import lines_of, typed_turns

_RECORD = _("the record")
_ASIDES = _("Footnotes, the index and the translation were left out")
_VTT_NOTES = re.compile(r"^NOTE\s+ANNOTATIONS BEGIN(?s:.*?)(?:ANNOTATIONS END|\Z)", re.MULTILINE)
_VTT_MARKS = re.compile(r"^NOTE\s+TRANSCRIPTION (?:BEGIN|END)", re.MULTILINE)
_NOTES = re.compile(r"\[\[footnotes\]\](?s:.*?)(?:\[\[/footnotes\]\]|\Z)|\[\[footnote\]\]\s*\d*\s*\[\[/footnote\]\]")
_NO_END = re.compile(r"^(\d\d):(\d\d):(\d\d)\.\d{3} --> (00:00:00\.000)", re.MULTILINE)
_SYNC = re.compile(r"(\d{1,2}(?:\.\d)?):((?:\|(?:\d{1,7}\(\d{1,7}\))?)*+)")


def read_ohms(document: Element, draft: Draft) -> None:
    record, *others = document.findall("record")
    if others:
        raise Malformed(_("The OHMS file holds several interviews. Export each one by itself."))
    subtitles, text = _field(record, "vtt_transcript"), _field(record, "transcript")
    asides = any(_field(record, name).strip() for name in ("index", "transcript_alt", "vtt_transcript_alt"))
    if asides or _VTT_NOTES.search(subtitles) or _NOTES.search(text):
        draft.warn(_RECORD, _ASIDES)
    if subtitles.strip():
        subtitles = _VTT_MARKS.sub(_blank, _VTT_NOTES.sub(_blank, subtitles))
        read_subtitles(_with_last_end(subtitles, draft), draft)
    elif text.strip():
        synced = _NOTES.sub(_blank, _synced(text, _field(record, "sync").strip()))
        # Its lines are wrapped, so one that begins in lower case opens no turn, whatever colon it has.
        add_turns(typed_turns(lines_of(re.sub(r"(?<=\S) ?\n(?=[a-zà-ÿ])", " ", synced)), draft), draft)
    else:
        raise Malformed(_("The OHMS file has no transcript in it."))


def _field(record: Element, name: str) -> str:
    return "".join(text for field in record.iterfind(name) for text in field.itertext())


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _with_last_end(subtitles: str, draft: Draft) -> str:
    """Where OHMS does not know how long the recording is, it ends the last cue at zero."""
    last = _NO_END.match(subtitles, subtitles.rfind("\n", 0, subtitles.rfind(" --> ")) + 1)
    if last is None:
        return subtitles
    draft.warn(_RECORD, ESTIMATED_END)
    start, words = ((int(last[1]) * 60 + int(last[2])) * 60 + int(last[3])) * 1000, subtitles[last.end() :]
    return subtitles[: last.start(4)] + timecode(start + time_to_say(words)) + words


def _synced(text: str, sync: str) -> str:
    """With a timecode at each point. `1:|13(3)|19(14)` has one a minute: the first after line 13's third word."""
    found = _SYNC.fullmatch(sync)
    if sync and not found:
        raise Malformed(_("The OHMS file's sync points cannot be read. Export it again."))
    if not found or not found[2].strip("|"):
        return text
    lines = text.split("\n")
    points: dict[int, dict[int, int]] = {}
    for count, point in enumerate(found[2].split("|")):
        if point:
            line, word = map(int, point[:-1].split("("))
            if not 1 <= line <= len(lines):
                raise Malformed(_("The OHMS file's sync points cannot be read. Export it again."))
            points.setdefault(line - 1, {})[word] = round(count * float(found[1]) * 60_000)
    for line, times in points.items():
        words, label = lines[line].split(), LABELLED.match(lines[line].strip())
        for word, time in sorted(times.items(), reverse=True):
            within_label = label and word <= len(label[0].split())
            words.insert(0 if within_label else word, f"[{timecode(time)}]")
        lines[line] = " ".join(words)
    return "[0:00] " + "\n".join(lines)
