"""Telling the formats apart."""

import re

from domain import limits
from domain.errors import TooLarge
from domain.media.transcripts import Transcript
from domain.text.phrases import dotted
from domain.text.wording import Wording
from exchange.transcripts.builder import Draft
from exchange.transcripts.elan import read_elan
from exchange.transcripts.encodings import text_of
from exchange.transcripts.subtitles import read_subtitles

_XML = re.compile(r"\s*+<(?:[?!]|[A-Za-z][\w:]*+[\s>])")


def read_transcript(saved: bytes) -> Transcript:
    """The cues in order of their start. What is left out has a warning; what cannot be read is `Malformed`."""
    if len(saved) > limits.RECORD_BYTES:
        raise TooLarge(
            Wording(
                f"La trascrizione supera il limite di {dotted(limits.RECORD_BYTES)} byte.",
                f"The transcript has more than the limit of {limits.RECORD_BYTES:,} bytes.",
            )
        )
    draft = Draft()
    text = text_of(saved, draft).rstrip("\0\x1a")
    read = read_elan if _XML.match(text) else read_subtitles
    read(text, draft)
    return draft.finished()
