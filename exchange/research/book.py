"""The DOCX book. Its text is written straight into the document's XML, so a long book needs no more memory."""

import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from zipfile import ZipFile

from exchange.files.escaping import Xml, element, printable
from exchange.files.zip_writer import Member, Spool, zipped
from exchange.research.book_design import empty_book
from exchange.research.prose import Block, Prose, Role
from exchange.research.statement import Material, Statement
from projections.views.citations import shortened

_STYLES: dict[Role, str] = {"chapter": "Heading1", "heading": "Heading2", "plain": "Normal"}
"""Each other role has a style of its own name."""
_TAB = element("w:r", None, element("w:tab"))
_MOST_SIGNATURES = 12


def book(material: Material) -> Iterator[bytes]:
    return zipped(_members(material), material.statement.made_at)


def _members(material: Material) -> Iterator[Member]:
    statement, prose = material.statement, Prose(material.statement)
    with ExitStack() as resources:
        body = Spool(resources)
        for part in material.corpus.for_reading():
            for block in prose.of(part):
                body.write(_set(block, len(prose.chapters)))
        for block in prose.colophon(material):
            body.write(_set(block, len(prose.chapters)))
        body.write("".join(_approval(material)))
        front = "".join(_front(statement, prose.chapters))
        with ZipFile(io.BytesIO(empty_book(statement))) as design:
            for name in design.namelist():
                saved = design.read(name)
                if name == "word/document.xml":
                    start, mark, end = saved.decode().partition("<w:sectPr")
                    yield body.member(name, start + front, mark + end)
                else:
                    yield Member(name, [saved], len(saved))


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


def _approval(material: Material) -> Iterator[str]:
    """For an evening, or a few narrators' words. A signature beside a pseudonym would undo it."""
    say, extent = material.statement.say, material.statement.extent
    people = [each for each in material.corpus.people.values() if each.named and each.id in material.corpus.tellers]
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
