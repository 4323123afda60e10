"""The XML of the Oral History Metadata Synchronizer, which holds an index, and WebVTT or text with sync points.

The WebVTT inside is read, or else the transcript, as plain text whose timecodes are the sync points. A translation
in WebVTT is kept where its cues have the transcript's times and speakers. Footnotes, and the record's title and
other details, are not read.

The points of its index become chapters, with their subjects among the keywords. Their partial transcripts,
translations, links and places are left out. A file with only an index leaves the transcript as it is, and one with
only a transcript the index. Only an archivist's file replaces an index.
"""

import re
from xml.etree.ElementTree import Element

from domain.errors import Malformed
from domain.text.messages import _
from exchange.transcripts.builder import Draft
from exchange.transcripts.ohms_index import field, read_index
from exchange.transcripts.subtitles import read_subtitles
from exchange.transcripts.timecodes import LABELLED, timecode
from exchange.transcripts.turn_times import ESTIMATED_END, add_turns, time_to_say
from exchange.transcripts.typed_text import lines_of, typed_turns

_RECORD = _("the record")
_ASIDES = _("Footnotes were left out")
_UNPAIRED = _("A translation was left out where its cues are not the transcript's")
_VTT_NOTES = re.compile(r"^NOTE\s+ANNOTATIONS BEGIN(?s:.*?)(?:ANNOTATIONS END|\Z)", re.MULTILINE)
_VTT_MARKS = re.compile(r"^NOTE\s+TRANSCRIPTION (?:BEGIN|END)", re.MULTILINE)
_NOTES = re.compile(r"\[\[footnotes\]\](?s:.*?)(?:\[\[/footnotes\]\]|\Z)|\[\[footnote\]\]\s*\d*\s*\[\[/footnote\]\]")
_NO_END = re.compile(r"^(\d\d):(\d\d):(\d\d)\.\d{3} --> (00:00:00\.000)", re.MULTILINE)
_SYNC = re.compile(r"(\d{1,2}(?:\.\d)?):((?:\|(?:\d{1,7}\(\d{1,7}\))?)*+)")


def read_ohms(document: Element, draft: Draft) -> None:
    record, *others = document.findall("record")
    if others:
        raise Malformed(_("The OHMS file holds several interviews. Export each one by itself."))
    subtitles, text = field(record, "vtt_transcript"), field(record, "transcript")
    draft.chapters += read_index(record, draft)
    if _VTT_NOTES.search(subtitles) or _NOTES.search(text):
        draft.warn(_RECORD, _ASIDES)
    if subtitles.strip():
        _read_vtt(subtitles, draft)
    elif text.strip():
        synced = _NOTES.sub(_blank, _synced(text, field(record, "sync").strip()))
        # Its lines are wrapped, so one that begins in lower case opens no turn, whatever colon it has.
        add_turns(typed_turns(lines_of(re.sub(r"(?<=\S) ?\n(?=[a-zà-ÿ])", " ", synced)), draft), draft)
    elif not draft.chapters:
        raise Malformed(_("The OHMS file has no transcript in it, and no index."))
    if not _takes_translation(record, draft):
        draft.warn(_RECORD, _UNPAIRED)


def _read_vtt(subtitles: str, draft: Draft) -> None:
    subtitles = _VTT_MARKS.sub(_blank, _VTT_NOTES.sub(_blank, subtitles))
    read_subtitles(_with_last_end(subtitles, draft), draft)


def _takes_translation(record: Element, draft: Draft) -> bool:
    if not (subtitles := field(record, "vtt_transcript_alt")).strip():
        return not field(record, "transcript_alt").strip()
    try:
        _read_vtt(subtitles, translation := Draft())
    except Malformed:
        return False
    return draft.translate(translation)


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
