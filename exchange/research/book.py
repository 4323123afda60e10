"""The DOCX book. Its text is written straight into the document's XML, so a long book needs no more memory."""

import io
from collections.abc import Container, Iterator, Sequence
from contextlib import ExitStack
from zipfile import ZipFile

from docx.opc.constants import RELATIONSHIP_TYPE

from exchange.files.escaping import Xml, element, printable
from exchange.files.zip_writer import Member, Spool, zipped
from exchange.research.book_design import BOOK, WIDTH_MM, empty_document, saved
from exchange.research.prose import Block, Prose, Role
from exchange.research.statement import Material, Statement
from exchange.research.word_pictures import picture_drawing, read_picture
from projections.views.citations import shortened

_STYLES: dict[Role, str] = {"chapter": "Heading1", "heading": "Heading2", "plain": "Normal"}
"""Each other role has a style of its own name."""
_TAB = element("w:r", None, element("w:tab"))
_MOST_SIGNATURES = 12
_PICTURE_MM = 80


def book(material: Material) -> Iterator[bytes]:
    return zipped(_members(material), material.statement.made_at)


def _members(material: Material) -> Iterator[Member]:
    statement, prose = material.statement, Prose(material.statement, material.pictures)
    with ExitStack() as resources:
        body, pictures = Spool(resources), list[str]()
        for part in material.corpus.for_reading():
            for block in prose.of(part):
                if block.role == "picture":
                    picture = read_picture(material.pictures[block.anchor or ""], WIDTH_MM, _PICTURE_MM)
                    pictures.append(name := f"photograph{len(pictures) + 1}")
                    drawing = picture_drawing(len(pictures), name, picture, block.text)
                    body.write(_paragraph("Picture", element("w:r", None, drawing)))
                    yield Member(f"word/media/{name}.jpeg", [picture.jpeg], len(picture.jpeg))
                else:
                    body.write(_set(block, len(prose.chapters)))
        for block in prose.colophon(material):
            body.write(_set(block, len(prose.chapters)))
        body.write("".join(_approval(material, prose.credited)))
        front = "".join(_front(statement, prose.chapters))
        with ZipFile(io.BytesIO(saved(empty_document(statement, BOOK, statement.title)))) as design:
            for name in design.namelist():
                written = _with_pictures(name, design.read(name), pictures)
                if name == "word/document.xml":
                    start, mark, end = written.decode().partition("<w:sectPr")
                    yield body.member(name, start + front, mark + end)
                else:
                    yield Member(name, [written], len(written))


def _with_pictures(name: str, written: bytes, pictures: Sequence[str]) -> bytes:
    """The package's own lists, with the pictures added."""
    if name == "word/_rels/document.xml.rels":
        links = ({"Id": each, "Type": RELATIONSHIP_TYPE.IMAGE, "Target": f"media/{each}.jpeg"} for each in pictures)
        added = "".join(element("Relationship", each) for each in links)
        return written.replace(b"</Relationships>", f"{added}</Relationships>".encode())
    if name == "[Content_Types].xml" and b'Extension="jpeg"' not in written:
        return written.replace(b"<Default ", b'<Default Extension="jpeg" ContentType="image/jpeg"/><Default ', 1)
    return written


def _front(statement: Statement, chapters: Sequence[Block]) -> Iterator[str]:
    yield _paragraph("Title", _run(shortened(statement.title, 200)))
    yield _paragraph("Subtitle", _run(statement.archive.title))
    if statement.search:
        yield _paragraph("Subtitle", _run(statement.say("sought", search=statement.search)))
    yield _paragraph("Imprint", _run(statement.summary()))
    if statement.extent != "game" and len(chapters) > 2:
        yield _paragraph("ContentsHeading", _run(statement.say("contents")))
        for number, chapter in enumerate(chapters, start=1):
            page = element("w:fldSimple", {"w:instr": f"PAGEREF chapter{number} \\h"}, _run(" "))
            link = element("w:hyperlink", {"w:anchor": f"chapter{number}"}, _run(chapter.text), _TAB, page)
            yield _paragraph("Contents", link)


def _approval(material: Material, credited: Container[str]) -> Iterator[str]:
    """For an evening, or a few narrators' words. A signature beside a pseudonym would undo it."""
    say, extent = material.statement.say, material.statement.extent
    tellers = (each for each in material.corpus.people.values() if each.id in material.corpus.tellers)
    people = [each for each in tellers if each.named and each.name in credited]
    if people and (extent == "game" or (extent != "archive" and len(people) <= _MOST_SIGNATURES)):
        yield _paragraph("Heading2", _run(say("approval")))
        yield _paragraph("Normal", _run(say("approval_text")))
        for person in people:
            yield _paragraph("Signature", _run(f"{person.name}, {say('signature')} "), _TAB)


def _set(block: Block, chapter: int) -> str:
    if block.role == "media":
        return ""
    runs = [*([_run(f"{block.label} ", strong=True)] if block.label else []), _run(block.text)]
    if block.role == "chapter":
        start = element("w:bookmarkStart", {"w:id": chapter, "w:name": f"chapter{chapter}"})
        runs = [start, *runs, element("w:bookmarkEnd", {"w:id": chapter})]
    return _paragraph(_STYLES.get(block.role, block.role.title()), *runs)


def _paragraph(style: str, *content: Xml) -> Xml:
    return element("w:p", None, element("w:pPr", None, element("w:pStyle", {"w:val": style})), *content)


def _run(text: str, *, strong: bool = False) -> Xml:
    lines = (element("w:t", {"xml:space": "preserve"}, line) for line in printable(text).expandtabs(4).split("\n"))
    style = element("w:rPr", None, element("w:rStyle", {"w:val": "Strong"})) if strong else None
    return element("w:r", None, style, Xml("<w:br/>".join(lines)))
