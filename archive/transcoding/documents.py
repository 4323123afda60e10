"""A PDF's copy: a picture of each page, over which its words can be searched and selected.

Nothing of the original's structure is carried over, so nothing can hide there: no tags, attachments or scripts, and
no photograph's own EXIF.

A page has 150 dots an inch, and a typed one takes about 200 kB.
"""

import io
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

from archive.transcoding.damage import damaged
from archive.transcoding.pdf_writer import Page, PdfWriter, Word
from archive.transcoding.pictures import save_sizes
from domain.media.copies import Part

_DOTS_AN_INCH = 150
_LONG_SIDE = (1280, 3000)
"""The fewest and the most pixels. Scanning apps state any size for a page."""
_PAGES_AT_ONCE = 10
"""PDFium keeps whatever it has read until the document is closed."""


def copy_document(path: Path, paths: Mapping[Part, Path], progress: Callable[[float], None]) -> None:
    try:
        with closing(pdfium.PdfDocument(path)) as document:
            count = len(document)
        with paths["copy"].open("wb") as file:
            writer = PdfWriter(file)
            for number, page in enumerate(_pages(path, count)):
                if number == 0:
                    save_sizes(_drawn(page), paths, "medium", "small")
                writer.add(_copied(page))
                progress(number / count)
            writer.finish()
    except pdfium.PdfiumError as error:
        raise damaged() from error


def _pages(path: Path, count: int) -> Iterator[pdfium.PdfPage]:
    for first in range(0, count, _PAGES_AT_ONCE):
        with closing(pdfium.PdfDocument(path)) as document:
            document.init_forms()
            for number in range(first, min(first + _PAGES_AT_ONCE, count)):
                with closing(document[number]) as page:
                    yield page


def _drawn(page: pdfium.PdfPage) -> Image.Image:
    points = max(page.get_size())
    pixels = min(max(points * _DOTS_AN_INCH / 72, _LONG_SIDE[0]), _LONG_SIDE[1])
    picture: Image.Image = page.render(scale=pixels / points).to_pil().convert("RGB")
    return picture


def _copied(page: pdfium.PdfPage) -> Page:
    rotation = page.get_rotation()
    # Words are placed on the page as it is before it is turned.
    page.set_rotation(0)
    picture, jpeg = _drawn(page), io.BytesIO()
    picture.save(jpeg, "JPEG", quality=75, optimize=True)
    box = page.get_bbox()
    return Page(box, rotation, jpeg.getvalue(), picture.size, list(_words(page, box)))


def _words(page: pdfium.PdfPage, visible: tuple[float, float, float, float]) -> Iterator[Word]:
    with closing(page.get_textpage()) as text:
        letters = [_letter(pdfium.raw.FPDFText_GetUnicode(text, at)) for at in range(text.count_chars())]
        for is_space, run in groupby(range(len(letters)), lambda at: letters[at].isspace()):
            if is_space:
                continue
            for places in _unbroken(list(run), letters):
                lefts, bottoms, rights, tops = zip(*(text.get_charbox(at, loose=True) for at in places), strict=True)
                box = min(lefts), min(bottoms), max(rights), max(tops)
                if box[2] > visible[0] and box[3] > visible[1] and box[0] < visible[2] and box[1] < visible[3]:
                    clockwise = pdfium.raw.FPDFText_GetCharAngle(text, places[0])
                    word = "".join(letters[at] for at in places).replace(_BREAK, "-")
                    yield Word(word, box, -round(clockwise / (math.pi / 2)) % 4)


_BREAK = "\x02"
"""PDFium's sign for the hyphen at the end of a line."""


def _letter(code: int) -> str:
    return chr(code) if code == ord(_BREAK) or 32 < code <= 0x10FFFF else " "


def _unbroken(places: list[int], letters: list[str]) -> Iterator[list[int]]:
    start = 0
    for count, at in enumerate(places, 1):
        if letters[at] == _BREAK or count == len(places):
            yield places[start:count]
            start = count
