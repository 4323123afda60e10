"""WebVTT and SRT. Real files mix the two, so one reader takes both.

The speaker is `<v Name>`, or a name among the words as Zoom and WhisperX write it. One file may mix them, and a cue
with several voices is split. Empty cues and notes are left out, and text with no times joins the cue above.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from domain.media.speaker_labels import Labels, Turn
from domain.media.transcripts import SpokenCue
from domain.text.messages import _
from exchange.transcripts.builder import Draft, line_at
from exchange.transcripts.rolling_captions import unrolled
from exchange.transcripts.subtitle_blocks import blocks_in
from exchange.transcripts.subtitle_tags import turns_in

_SUBTITLES = re.compile(
    r"(?i:\A[\s\ufeff]*+WEBVTT)"
    r"|(?:\A|[\n\r\x85\u2028\u2029])[ \t\xa0\ufeff]*+-?\d[\d:.,\t\xa0 ]{3,40}+(?:[-–—]{1,3} ?(?:>|&gt;)|→)"
)
_OWN_MARKS = re.compile(r"<c\.(machine|untimed)>")
"""As Custode's own export writes them."""


def are_subtitles(text: str) -> bool:
    return bool(_SUBTITLES.search(text))


def read_subtitles(text: str, draft: Draft) -> None:
    blocks = list(blocks_in(text, draft))
    for above, block in pairwise(blocks):
        if block.timing.start_ms < above.timing.start_ms and "untimed" not in _OWN_MARKS.findall(block.text):
            draft.warn(line_at(block.line), _("The times restart or go back, and the cues were put in order of time"))
    captions = unrolled([(block, turns_in(line_at(block.line), block.text)) for block in blocks], draft)
    labels = Labels([marked for _block, marked in captions])
    for block, marked in captions:
        place, turns = line_at(block.line), [each for turn in marked for each in labels.cut(turn)]
        if doubtful := any(turn.doubtful for turn in turns):
            draft.warn(place, _("A label that may be a speaker's name was left among the words"))
        voices = _by_voice(turns)
        if len(voices) > 1:
            draft.warn(place, _("A cue with several voices became one cue for each"))
        (start, end, _words), marks = block.timing, _OWN_MARKS.findall(block.text)
        for speaker, words, _label in voices:
            cue = SpokenCue(start, end, words, speaker, doubtful and speaker is None, timed="untimed" not in marks)
            draft.add(place, cue._replace(state="drafted") if "machine" in marks else cue)


def _by_voice(turns: Sequence[Turn]) -> list[Turn]:
    """One turn for each voice. Punctuation outside every voice stays with the words on its line."""
    said: dict[str | None, list[str]] = {}
    waiting: list[str] = []
    latest: list[str] | None = None
    for speaker, text, _label in turns:
        if not text.strip() or (speaker is None and not any(map(str.isalnum, text))):
            waiting.append(text)
            continue
        between = "".join(waiting)
        waiting.clear()
        pieces = said.setdefault(speaker, [])
        if latest is not None and pieces is not latest:
            trailing, _, between = between.partition("\n")
            latest.append(trailing + "\n")
        pieces += between, text
        latest = pieces
    if latest is None:
        return [Turn(None, "".join(waiting))]
    latest += waiting
    return [Turn(speaker, "".join(pieces)) for speaker, pieces in said.items()]
