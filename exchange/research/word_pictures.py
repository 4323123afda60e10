"""Photographs and charts in a Word document."""

from pathlib import Path
from typing import NamedTuple

from docx.image.exceptions import InvalidImageStreamError, UnexpectedEndOfFileError, UnrecognizedImageError
from docx.image.image import Image
from docx.oxml.ns import nsmap
from docx.shared import Mm

from domain.errors import Unavailable
from exchange.files.escaping import Xml, element

_COARSEST_DPI = 110
_EMU_AN_INCH = 914_400


class Picture(NamedTuple):
    jpeg: bytes
    size: tuple[int, int]
    """On the page, in Word's units."""


def read_picture(path: Path, width_mm: int, height_mm: int) -> Picture:
    """As large as fits, unless it would blur."""
    try:
        image = Image.from_blob(path.read_bytes())
    except (OSError, InvalidImageStreamError, UnexpectedEndOfFileError, UnrecognizedImageError):
        raise Unavailable(f"The copy of a photograph cannot be read: {path}.") from None
    scale = min(Mm(width_mm) / image.px_width, Mm(height_mm) / image.px_height, _EMU_AN_INCH / _COARSEST_DPI)
    return Picture(image.blob, (round(image.px_width * scale), round(image.px_height * scale)))


def picture_drawing(number: int, relation: str, picture: Picture, description: str) -> Xml:
    names = element("pic:nvPicPr", None, element("pic:cNvPr", {"id": number, "name": ""}), element("pic:cNvPicPr"))
    fill = element("a:blip", {"r:embed": relation}), element("a:stretch", None, element("a:fillRect"))
    frame = element("a:xfrm", None, element("a:off", {"x": 0, "y": 0}), _extent("a:ext", picture.size))
    shape = element("pic:spPr", None, frame, element("a:prstGeom", {"prst": "rect"}))
    content = element("pic:pic", None, names, element("pic:blipFill", None, *fill), shape)
    return _drawing(number, "pic", content, picture.size, description)


def chart_drawing(number: int, relation: str, size: tuple[int, int], description: str) -> Xml:
    return _drawing(number, "c", element("c:chart", {"r:id": relation}), size, description)


def _extent(name: str, size: tuple[int, int]) -> Xml:
    return element(name, {"cx": size[0], "cy": size[1]})


def _drawing(number: int, kind: str, content: Xml, size: tuple[int, int], description: str) -> Xml:
    """The `description` is what a screen reader says."""
    graphic = element("a:graphic", None, element("a:graphicData", {"uri": nsmap[kind]}, content))
    named = element("wp:docPr", {"id": number, "name": f"Figure {number}", "descr": description})
    inline = element(
        "wp:inline", dict.fromkeys(("distT", "distB", "distL", "distR"), 0), _extent("wp:extent", size), named, graphic
    )
    spaces = {f"xmlns:{each}": nsmap[each] for each in ("w", "wp", "a", "r", kind)}
    return element("w:drawing", spaces, inline)
