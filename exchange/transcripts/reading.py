"""Telling the formats apart, by their content alone."""

import re

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.transcripts import Transcript
from domain.text.messages import _
from domain.text.phrases import quoted
from exchange.files.decoding import guess_warnings, read_text
from exchange.spreadsheets.formats import OLD_OFFICE, ZIP, locked
from exchange.transcripts.builder import READS, Draft
from exchange.transcripts.documents import read_document
from exchange.transcripts.elan import read_elan
from exchange.transcripts.office import office_parts
from exchange.transcripts.ohms import read_ohms
from exchange.transcripts.rtf import rtf_parts
from exchange.transcripts.subtitles import are_subtitles, read_subtitles
from exchange.transcripts.tables import columns_of, csv_rows, table_turns
from exchange.transcripts.turn_times import add_turns
from exchange.transcripts.typed_text import lines_of, typed_turns
from exchange.transcripts.xml_tree import parse_xml

_XML = re.compile(rb"[^0-9A-Za-z<]*+<(?:[?!]|[A-Za-z][\w:]*+[\s>])")
"""A tag before any letter or digit."""
_RTF = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?=\{\\rtf)")
_PASTED = re.compile(r"\x1b\[[0-9;]*+m|^```[a-z]*+(?=\r?$)", re.MULTILINE)
"""A terminal's colours, and the fence round text that was copied from a chat."""
_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*+"')
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NO_TEXT = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|\x1f\x8b|RIFF|OggS|fLaC|ID3[\0-\4]|\0\0\0.ftyp", re.DOTALL)


def read_transcript(saved: bytes, encoding: str | None = None) -> Transcript:
    """The cues in order of their start. What is left out has a warning; what cannot be read is `Malformed`."""
    if len(saved) > limits.RECORD_BYTES:
        raise TooLarge(_("The transcript has more than the limit of {most:,} bytes.", most=limits.RECORD_BYTES))
    _refuse_other_formats(saved)
    draft = Draft()
    if saved.startswith(ZIP):
        read_document(office_parts(saved, draft), draft)
    elif rtf := _RTF.match(saved):
        read_document(rtf_parts(saved[rtf.end() :], encoding, draft), draft)
    elif _XML.match(saved.replace(b"\0", b"")):
        _read_xml(saved, encoding, draft)
    else:
        text, guessed = read_text(saved, encoding)
        draft.remarks += guess_warnings(guessed)
        _read_plain(text.rstrip("\0\x1a"), draft)
    return draft.finished()


def _refuse_other_formats(saved: bytes) -> None:
    if saved.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in saved:
            raise locked()
        raise Malformed(_("The file is in an old format of Word or Excel. Save it as DOCX or CSV."))
    if _NO_TEXT.match(saved):
        raise Malformed(_("The file is a PDF, a picture, a recording or an archive, not a transcript.").then(READS))


def _read_xml(saved: bytes, encoding: str | None, draft: Draft) -> None:
    """The parser reads the encoding that the file declares, unless somebody chose another."""
    document = parse_xml(read_text(saved, encoding).text.encode(), "utf-8") if encoding else parse_xml(saved)
    if document.tag == "ANNOTATION_DOCUMENT":
        read_elan(document, draft)
    elif document.tag == "ROOT" and document.find("record") is not None:
        read_ohms(document, draft)
    else:
        raise Malformed(_("The file is XML, but its root is {tag}.", tag=quoted(document.tag)).then(READS))


def _read_plain(text: str, draft: Draft) -> None:
    if are_subtitles(text):
        return read_subtitles(text, draft)
    text = _PASTED.sub("", text)
    if _JSON.match(text) or len(_CONTROLS.findall(text[:10_000])) > 2 + len(text[:10_000]) / 100:
        raise Malformed(_("The file is a program's data, not a transcript.").then(READS))
    if (rows := csv_rows(text, draft)) and (columns := columns_of(rows)):
        return add_turns(table_turns(rows, *columns, draft), draft)
    return add_turns(typed_turns(lines_of(text), draft), draft)
