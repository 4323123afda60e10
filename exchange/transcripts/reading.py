"""Telling the formats apart."""

import re

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.transcripts import Transcript
from domain.text.messages import _
from domain.text.phrases import quoted
from exchange.files.decoding import guess_warnings, read_text
from exchange.transcripts.builder import READS, Draft
from exchange.transcripts.elan import read_elan
from exchange.transcripts.subtitles import read_subtitles
from exchange.transcripts.xml_tree import parse_xml

_XML = re.compile(rb"[^0-9A-Za-z<]*+<(?:[?!]|[A-Za-z][\w:]*+[\s>])")
"""A tag before any letter or digit."""


def read_transcript(saved: bytes, encoding: str | None = None) -> Transcript:
    """The cues in order of their start. What is left out has a warning; what cannot be read is `Malformed`."""
    if len(saved) > limits.RECORD_BYTES:
        raise TooLarge(_("The transcript has more than the limit of {most:,} bytes.", most=limits.RECORD_BYTES))
    draft = Draft()
    if _XML.match(saved.replace(b"\0", b"")):
        _read_xml(saved, encoding, draft)
        return draft.finished()
    text, guessed = read_text(saved, encoding)
    read_subtitles(text.rstrip("\0\x1a"), draft)
    cues, warnings = draft.finished()
    return Transcript(cues, (*guess_warnings(guessed), *warnings))


def _read_xml(saved: bytes, encoding: str | None, draft: Draft) -> None:
    """The parser reads the encoding that the file declares, unless somebody chose another."""
    document = parse_xml(read_text(saved, encoding).text.encode(), "utf-8") if encoding else parse_xml(saved)
    if document.tag == "ANNOTATION_DOCUMENT":
        read_elan(document, draft)
    else:
        raise Malformed(_("The file is XML, but its root is {tag}.", tag=quoted(document.tag)).then(READS))
