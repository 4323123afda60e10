"""A PDF of pictures with invisible words on them, written a page at a time.

PDFium would hold every picture until the end, and writes no letter for which it has no font.
"""

import zlib
from collections.abc import Sequence
from itertools import groupby
from typing import BinaryIO, NamedTuple

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""

_CODES = range(33, 127)
"""Those of a font that stand for letters. As many fonts are used as the document's letters need."""
_CATALOGUE, _PAGES, _FONTS = 1, 2, 3


class Word(NamedTuple):
    text: str
    box: Box
    quarter_turns: int
    """Anticlockwise."""


class Page(NamedTuple):
    box: Box
    rotation: int
    jpeg: bytes
    pixels: tuple[int, int]
    words: Sequence[Word]


class PdfWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = dict.fromkeys((_CATALOGUE, _PAGES, _FONTS), 0)
        self._pages: list[int] = []
        self._letters: dict[str, int] = {}
        file.write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")

    def add(self, page: Page) -> None:
        left, bottom, right, top = page.box
        picture = self._stream(
            page.jpeg,
            f"/Subtype/Image/Width {page.pixels[0]}/Height {page.pixels[1]}"
            "/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode",
        )
        drawing = f"q {_numbers(right - left, 0, 0, top - bottom, left, bottom)} cm /Page Do Q\n"
        content = self._text(drawing + "BT 3 Tr\n" + "".join(map(self._placed, page.words)) + "ET")
        self._pages.append(
            self._object(
                f"/Type/Page/Parent {_PAGES} 0 R/MediaBox[{_numbers(*page.box)}]/Rotate {page.rotation}"
                f"/Resources<</XObject<</Page {picture} 0 R>>/Font {_FONTS} 0 R>>/Contents {content} 0 R"
            )
        )

    def finish(self) -> None:
        letters = list(self._letters)
        fonts = [self._font(letters[at : at + len(_CODES)]) for at in range(0, len(letters), len(_CODES))]
        self._object("".join(f"/F{at} {font} 0 R" for at, font in enumerate(fonts)), _FONTS)
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        self._object(f"/Type/Pages/Count {len(self._pages)}/Kids[{kids}]", _PAGES)
        self._object(f"/Type/Catalog/Pages {_PAGES} 0 R", _CATALOGUE)
        size, start = len(self._offsets) + 1, self._file.tell()
        table = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets.values())
        trailer = f"trailer\n<</Size {size}/Root {_CATALOGUE} 0 R>>\nstartxref\n{start}\n%%EOF\n"
        self._file.write(f"xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}".encode())

    def _placed(self, word: Word) -> str:
        left, bottom, right, top = word.box
        along, across = (top - bottom, right - left) if word.quarter_turns % 2 else (right - left, top - bottom)
        # Every letter is half an em wide, and the baseline lies a fifth of the way up.
        wide, high, lift = max(2 * along / len(word.text), 0.01), max(across, 0.01), across / 5
        matrix = (
            (wide, 0, 0, high, left, bottom + lift),
            (0, wide, -high, 0, right - lift, bottom),
            (-wide, 0, 0, -high, right, top - lift),
            (0, -wide, high, 0, left + lift, top),
        )[word.quarter_turns]
        places = [divmod(self._letters.setdefault(letter, len(self._letters)), len(_CODES)) for letter in word.text]
        runs = [
            f"/F{font} 1 Tf<{bytes(_CODES[at] for _font, at in run).hex()}"
            for font, run in groupby(places, lambda place: place[0])
        ]
        return f"{_numbers(*matrix)} Tm{'>Tj'.join(runs)}20>Tj\n"

    def _font(self, letters: Sequence[str]) -> int:
        meanings = [(32, " "), *zip(_CODES, letters, strict=False)]
        lines = "".join(f"<{code:02x}><{each.encode('utf-16-be', 'surrogatepass').hex()}>\n" for code, each in meanings)
        to_unicode = self._text(
            "/CIDInit/ProcSet findresource begin 12 dict begin begincmap/CMapName/Letters def/CMapType 2 def\n"
            f"1 begincodespacerange<00><ff>endcodespacerange\n{len(meanings)} beginbfchar\n{lines}endbfchar\n"
            "endcmap CMapName currentdict/CMap defineresource pop end end"
        )
        return self._object(
            f"/Type/Font/Subtype/Type1/BaseFont/Helvetica/FirstChar 32/LastChar {_CODES[-1]}"
            f"/Widths[250{' 500' * len(_CODES)}]/ToUnicode {to_unicode} 0 R"
        )

    def _text(self, text: str) -> int:
        return self._stream(zlib.compress(text.encode()), "/Filter/FlateDecode")

    def _stream(self, content: bytes, entries: str) -> int:
        return self._object(f"{entries}/Length {len(content)}", after=b"\nstream\n" + content + b"\nendstream")

    def _object(self, entries: str, number: int = 0, after: bytes = b"") -> int:
        number = number or len(self._offsets) + 1
        self._offsets[number] = self._file.tell()
        self._file.write(f"{number} 0 obj\n<<{entries}>>".encode() + after + b"\nendobj\n")
        return number


def _numbers(*numbers: float) -> str:
    return " ".join(f"{each:.2f}" for each in numbers)
