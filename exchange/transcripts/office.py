"""The paragraphs and rows of a DOCX or ODT file."""

import io
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.text.messages import _
from exchange.files.zip_reader import DAMAGE, open_zip
from exchange.spreadsheets.formats import locked
from exchange.transcripts.builder import READS, Draft
from exchange.transcripts.documents import ASIDES, DELETED, WHOLE, Part
from exchange.transcripts.hidden_text import HiddenText
from exchange.transcripts.xml_tree import parse_xml

_DEPTH = 100
_LEFT_OUT = dict.fromkeys(("del", "moveFrom", "deletion"), DELETED) | dict.fromkeys(
    ("commentReference", "footnoteReference", "endnoteReference", "txbxContent", "annotation", "note", "text-box"),
    ASIDES,
)
_NO_WORDS = {"Fallback", "instrText", "posOffset", "align", "change-info", "title", "desc", "binary-data"}
_FORMATTING = ("pPr", "rPr")
"""What these hold only looks like a tab or a deletion."""
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "line-break": "\n", "s": " ", "noBreakHyphen": "-"}


def office_parts(saved: bytes, draft: Draft) -> Iterator[Part]:
    content, styles = _members(saved)
    document = parse_xml(content, deepest=_DEPTH)
    named = parse_xml(styles, deepest=_DEPTH) if styles else Element("styles")
    hidden = HiddenText([*named.iterfind("style"), *named.iterfind("styles/style"), *document.iterfind("*/style")])
    for body in document.iterfind("body"):
        _prune(body, draft)
        if hidden.blank(body):
            draft.warn_once(WHOLE, DELETED)
        yield from _parts(body, word=document.tag == "document")


def _members(saved: bytes) -> tuple[bytes, bytes]:
    """Its text and its styles."""
    try:
        with open_zip(io.BytesIO(saved)) as package:
            names = package.namelist()

            def member(name: str) -> bytes:
                if name not in names:
                    return b""
                with package.open(name) as part:
                    return part.read(limits.RECORD_BYTES + 1)

            if b"encryption-data" in member("META-INF/manifest.xml"):
                raise locked()
            # Word on the web calls it document2.xml.
            xml = member("word/document.xml") or member("word/document2.xml")
            if not xml and b"opendocument.text" in member("mimetype"):
                xml = member("content.xml")
            styles = member("word/styles.xml") or member("styles.xml")
    except (Malformed, TooLarge):
        raise
    except DAMAGE:
        raise Malformed(_("The document is damaged or incomplete. Open it, and save a new copy.")) from None
    if not xml:
        raise Malformed(_("The file is no text document. If it is a spreadsheet, save it as CSV.").then(READS))
    if max(len(xml), len(styles)) > limits.RECORD_BYTES:
        raise TooLarge(_("The transcript has more than the limit of {most:,} bytes.", most=limits.RECORD_BYTES))
    return xml, styles


def _prune(element: Element, draft: Draft) -> None:
    """Empties what is not speech. In ODT the words go on in its tail."""
    for child in element:
        why = DELETED if child.tag == "tr" and child.find("trPr/del") is not None else _LEFT_OUT.get(child.tag)
        if why:
            draft.warn_once(WHOLE, why)
        if why or child.tag in _NO_WORDS:
            child.text, child[:] = None, []
        elif child.tag not in _FORMATTING:
            _prune(child, draft)


def _parts(element: Element, *, word: bool) -> Iterator[Part]:
    for child in element:
        if child.tag in ("p", "h"):
            yield "".join(_words(child, word=word))
        elif child.tag in ("tr", "table-row"):
            yield list(_cells(child, word=word))
        else:
            yield from _parts(child, word=word)


def _cells(row: Element, *, word: bool) -> Iterator[str]:
    for cell in row:
        if cell.tag in ("tc", "table-cell", "covered-table-cell"):
            yield "\n".join(part if isinstance(part, str) else " ".join(part) for part in _parts(cell, word=word))
            for span in cell.iterfind("tcPr/gridSpan"):
                count = "".join(span.attrib.values())
                yield from [""] * (int(count) - 1 if count.isdecimal() and len(count) < 3 else 0)
        else:
            yield from _cells(cell, word=word)


def _words(element: Element, *, word: bool) -> Iterator[str]:
    yield _CHARACTERS.get(element.tag, "")
    if element.tag == "t" or not word:
        yield (element.text or "").replace("\n", " ")
    for child in (each for each in element if each.tag not in _FORMATTING):
        yield from _words(child, word=word)
        if not word:
            yield (child.tail or "").replace("\n", " ")
