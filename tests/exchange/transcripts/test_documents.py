import io
import zipfile

import docx
import pytest

from domain.errors import Malformed, TooLarge
from exchange.spreadsheets.formats import OLD_OFFICE
from exchange.transcripts import read_transcript
from tests.exchange.transcripts.test_typed_text import DIALOGUE, heard, typed, warned


def zipped(members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return saved.getvalue()


def word(*paragraphs, rows=()):
    document, saved = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    if rows:
        for row, texts in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(saved)
    return saved.getvalue()


def odt(body, own_styles="", styles=""):
    spaces = 'xmlns:office="urn:office" xmlns:text="urn:text" xmlns:table="urn:table"'
    spaces += ' xmlns:style="urn:style"'
    content = f"<office:document-content {spaces}><office:automatic-styles>{own_styles}</office:automatic-styles>"
    content += f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    styles = f"<office:document-styles {spaces}><office:styles>{styles}</office:styles></office:document-styles>"
    mimetype = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": mimetype, "content.xml": content, "styles.xml": styles})


REVISED = {
    "docx": zipped(
        {
            "word/document.xml": '<w:document xmlns:w="urn:w"><w:body><w:p><w:r><w:t>[0:03] Rosa Or</w:t></w:r>'
            "<w:r><w:t>tica: La </w:t></w:r><w:del><w:r><w:delText>brutta </w:delText></w:r></w:del>"
            "<w:moveFrom><w:r><w:t>via </w:t></w:r></w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>"
            "<w:ins><w:r><w:t>città</w:t></w:r></w:ins><w:r><w:footnoteReference/><w:t> è là.</w:t></w:r></w:p>"
            "</w:body></w:document>"
        }
    ),
    "odt": odt(
        "<text:tracked-changes><text:changed-region><text:deletion><text:p>brutta</text:p></text:deletion>"
        "</text:changed-region></text:tracked-changes><text:p>[0:03] Rosa <text:span>Ortica</text:span>: La<text:s/>"
        "città<office:annotation><text:p>Quale?</text:p></office:annotation> è<text:note><text:note-citation>1"
        "</text:note-citation><text:note-body><text:p>Trento</text:p></text:note-body></text:note> là.</text:p>"
    ),
    "rtf": rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}{\header Veglia}"
    rb"[0:03] {\b Rosa Ortica:} La {\deleted brutta }{\mvf via }"
    rb"citt\'e0{\*\annotation Quale?} \u232\'e8{\footnote Trento} l\u224?.\par}",
}


@pytest.mark.parametrize("kind", REVISED)
def test_deletions_comments_and_footnotes_are_not_speech(kind):
    transcript = read_transcript(REVISED[kind])

    assert heard(transcript) == [(3000, "Rosa Ortica", "La città è là.")]
    assert "Tracked deletions" in warned(transcript)
    assert "footnotes" in warned(transcript)


def odt_style(name, family, display=None, parent=""):
    own = f'<style:text-properties text:display="{display}"/>' * bool(display)
    named = f'style:name="{name}" style:family="{family}" style:parent-style-name="{parent}"'
    return f"<style:style {named}>{own}</style:style>"


HIDDEN = {
    "odt": odt(
        '<text:p text:style-name="T1">La <text:span text:style-name="T1">brutta<text:s/>e </text:span>città</text:p>'
        '<text:p text:style-name="P1">Mente, <text:span text:style-name="T2">è là.</text:span> Forse.</text:p>'
        '<text:section text:display="none"><text:p>Da togliere.</text:p></text:section>',
        odt_style("T1", "text", "none") + odt_style("T2", "text", "true") + odt_style("P1", "paragraph", parent="Nota"),
        odt_style("Nota", "paragraph", "none") + odt_style("T1", "paragraph", parent="T1"),
    ),
    "docx": zipped(
        {
            "word/document.xml": '<w:document xmlns:w="urn:w"><w:body><w:p><w:r><w:t>La </w:t></w:r><w:r><w:rPr>'
            '<w:rStyle w:val="Appunto"/></w:rPr><w:t>brutta </w:t></w:r><w:r><w:t>città</w:t></w:r></w:p><w:p><w:pPr>'
            '<w:pStyle w:val="Nota"/></w:pPr><w:r><w:t>Mente, </w:t></w:r><w:r><w:rPr><w:vanish w:val="0"/></w:rPr>'
            "<w:t>è là.</w:t></w:r></w:p></w:body></w:document>",
            "word/styles.xml": '<w:styles xmlns:w="urn:w"><w:style w:styleId="Nota"><w:rPr><w:vanish/></w:rPr>'
            '</w:style><w:style w:styleId="Appunto"><w:basedOn w:val="Nota"/></w:style></w:styles>',
        }
    ),
}


@pytest.mark.parametrize("kind", HIDDEN)
def test_what_a_style_hides_is_left_out(kind):
    transcript = read_transcript(HIDDEN[kind])

    assert [cue.text.split() for cue in transcript.cues] == [["La", "città", "è", "là."]]
    assert "hidden text" in warned(transcript)


@pytest.mark.parametrize("between", [r"\uc0\u8232 ", r"\page ", r"\column "])
def test_any_kind_of_break_parts_two_turns(between):
    saved = "{\\rtf1 " + typed("[{m}:{s}] {name}: {words}", between) + "}"
    untimed = "{\\rtf1 " + typed("{name}: {words}", between) + "}"

    assert heard(read_transcript(saved.encode("cp1252"))) == DIALOGUE
    assert heard(read_transcript(untimed.encode("cp1252"))) == [(0, name, words) for _start, name, words in DIALOGUE]


@pytest.mark.parametrize(
    ("above", "form", "below"),
    [
        (["File audio", "veglia.mp3", "Trascrizione"], "00:0{m}:{s} {name}|{words}", []),
        (
            ["Veglia", "19 marzo 2025, 10:00AM", "1m 40s", "Ugo Merlo started transcription"],
            "\n{name}   {m}:{s}\n{words}",
            ["Ugo Merlo stopped transcription"],
        ),
        ([], "0:{m}:{s}.0 --> 0:{m}:{s}.900\n{name}\n{words}", []),
    ],
    ids=["Word", "Teams", "earlier Teams"],
)
def test_the_transcripts_that_word_and_teams_make(above, form, below):
    assert heard(read_transcript(word(*above, *typed(form, "|").split("|"), *below))) == DIALOGUE


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_letters_that_an_rtf_file_does_not_escape_are_read(encoding):
    saved = r"{\rtf1\ansi\ansicpg1252 [0:01] In città, {\b s\'ec, è l\'e0}}".encode(encoding)

    assert read_transcript(saved).cues[0].text == "In città, sì, è là"


ROWS = [row.split("|") for row in typed("{m}:{s}|{name}|{words}").split("\n")]


@pytest.mark.parametrize(
    "made",
    [
        lambda: word("Veglia", rows=[["Minuto", "Nome", "Testo"], *ROWS]),
        lambda: word(rows=[[name, f"[{time}] {words}"] for time, name, words in ROWS]),
        lambda: odt(
            "".join(
                "<table:table-row>"
                + "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in row)
                + "</table:table-row>"
                for row in ROWS
            )
        ),
        lambda: ("{\\rtf1" + typed(r"\intbl {m}:{s}\cell {name}\cell {words}\cell\row") + "}").encode("cp1252"),
    ],
)
def test_a_table_with_a_column_of_names(made):
    assert heard(read_transcript(made())) == DIALOGUE


@pytest.mark.parametrize(
    ("made", "refusal"),
    [
        (lambda: REVISED["docx"][:-30], "damaged"),
        (lambda: REVISED["rtf"][:-9], "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<a/>"}), "save it as CSV"),
        (lambda: zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "DOCTYPE"),
        (lambda: OLD_OFFICE + bytes(500), "Save it as DOCX"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(made, refusal):
    with pytest.raises(Malformed, match=refusal):
        read_transcript(made())


def test_endless_formatting_is_refused_before_it_is_read():
    with pytest.raises(TooLarge, match="formatting"):
        read_transcript(b"{\\rtf1 " + b"{a}" * 1_000_000 + b"}")
