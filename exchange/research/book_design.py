"""The page and the styles of the book and of the report: an empty Word document, into which they set their text."""

import io
from collections.abc import Mapping
from datetime import UTC
from typing import NamedTuple

from docx import Document
from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

from exchange.files.escaping import printable
from exchange.research.statement import Statement
from projections.views.citations import shortened

_INK, _RUST, _GREY = "222222", "7A2E1D", "5A5A5A"
WIDTH_MM = 146
_WORD_2013 = "15"
"""Word opens a document of any earlier mode as an old one, and switches some of its tools off."""


class _Look(NamedTuple):
    size: float
    colour: str = _INK
    before: int = 0
    after: int = 6
    indent_mm: int = 0
    italic: bool = False
    centred: bool = False
    with_next: bool = False
    new_page: bool = False


BOOK = {
    "Normal": _Look(11),
    "Title": _Look(30, _RUST, before=170, after=18, centred=True),
    "Subtitle": _Look(14, _GREY, after=8, italic=True, centred=True),
    "Imprint": _Look(9.5, _GREY, before=150, centred=True),
    "Heading 1": _Look(22, _RUST, before=36, after=6, with_next=True, new_page=True),
    "Heading 2": _Look(14, _RUST, before=20, after=4, with_next=True),
    "Contents Heading": _Look(22, _RUST, before=36, after=14, with_next=True, new_page=True),
    "Contents": _Look(11, after=5),
    "Setting": _Look(12, _GREY, before=8, after=8, italic=True, with_next=True),
    "Notice": _Look(9.5, _RUST, after=8, with_next=True),
    "Prompt": _Look(10.5, _GREY, indent_mm=8, italic=True, with_next=True),
    "Told": _Look(12, after=4, with_next=True),
    "Aside": _Look(10, after=2, indent_mm=8, with_next=True),
    "Source": _Look(8, _GREY, before=2, after=12),
    "Cue": _Look(11, before=5, after=2),
    "Signature": _Look(10, _GREY, before=28),
    "Picture": _Look(11, before=6, centred=True, with_next=True),
    "Footer": _Look(8, _GREY, after=0),
}
REPORT = {
    **{name: BOOK[name] for name in ("Normal", "Picture", "Footer")},
    "Title": _Look(24, _RUST, after=4),
    "Subtitle": _Look(13, _GREY, after=14, italic=True),
    "Heading 1": _Look(15, _RUST, before=18, with_next=True),
    "Setting": _Look(10.5, _GREY, italic=True, with_next=True),
    "Chart": _Look(11, centred=True),
    "Cell": _Look(10, before=2, after=2),
    "Column Heading": _Look(9, _RUST, before=2, after=2, with_next=True),
    "List Bullet": _Look(10.5, after=2, indent_mm=6),
    "Notice": _Look(9, _RUST, after=2, indent_mm=8, with_next=True),
    "Prompt": _Look(9, _GREY, after=2, indent_mm=8, with_next=True),
    "Quote": _Look(12, after=2, indent_mm=8, italic=True, with_next=True),
    "Attribution": _Look(9, _RUST, after=14, indent_mm=8),
    "Caption": _Look(9, _GREY, after=12, centred=True),
    "Note": _Look(9, _GREY, after=4),
}
_RULE = 'w:val="single" w:sz="4" w:space="0" w:color="D8CDB8"'
_TABLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="Figures"><w:name w:val="Figures"/>
<w:basedOn w:val="TableNormal"/><w:tblPr><w:tblBorders><w:bottom {_RULE}/><w:insideH {_RULE}/></w:tblBorders></w:tblPr>
</w:style>"""


def empty_document(statement: Statement, looks: Mapping[str, _Look], title: str) -> WordDocument:
    document = Document()
    for name, look in looks.items():
        _style(document, name, look)
    document.styles.element.append(parse_xml(_TABLE))
    (mode,) = document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), _WORD_2013)
    for language in document.styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:val"), {"it": "it-IT", "en": "en-GB"}[statement.language])
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm((210 - WIDTH_MM) // 2)
    page.top_margin, page.bottom_margin = Mm(26), Mm(28)
    page.different_first_page_header_footer = True
    footer = page.footer.paragraphs[0]
    footer.add_run(f"{statement.stated()}\t")
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(footer.add_run("1")._r)
    footer._p.append(number)
    about = document.core_properties
    about.title = printable(shortened(title, 250))
    about.author = about.last_modified_by = printable(statement.archive.title)
    about.comments, about.language, about.identifier = statement.stated(), statement.language, statement.id
    about.created = about.modified = statement.made_at.astimezone(UTC)
    return document


def saved(document: WordDocument) -> bytes:
    document.save(written := io.BytesIO())
    return written.getvalue()


def _style(document: WordDocument, name: str, look: _Look) -> None:
    styles = document.styles
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    assert isinstance(style, ParagraphStyle)
    # The template's theme fonts, rules and tab stops would override ours.
    for inherited in style.element.xpath("w:rPr/* | w:pPr/w:pBdr | w:pPr/w:tabs | w:pPr/w:contextualSpacing"):
        inherited.getparent().remove(inherited)
    font, paragraph = style.font, style.paragraph_format
    font.name, font.size, font.italic = "Georgia", Pt(look.size), look.italic
    font.color.rgb = RGBColor.from_string(look.colour)
    font.small_caps = name == "Notice"
    paragraph.space_before, paragraph.space_after = Pt(look.before), Pt(look.after)
    paragraph.line_spacing, paragraph.left_indent = 1.2 if look.size < 14 else 1.0, Mm(look.indent_mm)
    paragraph.keep_with_next, paragraph.widow_control = look.with_next, True
    paragraph.page_break_before = look.new_page
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if look.centred else WD_ALIGN_PARAGRAPH.LEFT
    if name in ("Contents", "Signature", "Footer"):
        leader = WD_TAB_LEADER.SPACES if name == "Footer" else WD_TAB_LEADER.DOTS
        paragraph.tab_stops.add_tab_stop(Mm(WIDTH_MM), WD_TAB_ALIGNMENT.RIGHT, leader)
