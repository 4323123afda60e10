"""Reading a PDF. PDFium is not safe in threads, nor from a crafted file, so it runs only in a child process."""

import io
import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING

from archive.storage.child_process import run_apart
from domain.errors import Malformed
from domain.text.messages import _

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

_MOST_DECRYPTED = 100_000_000
_BROKEN_WORD = re.compile("[\x02\ufffe\xad]\n?(.?)")
"""PDFium's marks for a hyphen at the end of a line."""
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def check_pdf(path: Path) -> bool:
    """Whether its first page can be read. One that needs a password is refused."""
    return run_apart(_has_a_page, path, seconds=60)


def read_pdf_text(path: Path, most: int) -> str:
    """Its text layer, with an empty line between pages, up to `most` characters. Empty for a bare scan."""
    return run_apart(_text, path, most, seconds=300)


def decrypted(path: Path) -> bytes | None:
    """Of a PDF that has only an owner's password. None if it is too large to hold."""
    return run_apart(_without_encryption, path, seconds=30) if path.stat().st_size <= _MOST_DECRYPTED else None


def _opened(path: Path) -> "PdfDocument | None":
    import pypdfium2
    from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise Malformed(
                _("This PDF needs a password. Open it, save or print it as a PDF with no password, and add that.")
            ) from None
        return None


def _has_a_page(path: Path) -> bool:
    from pypdfium2 import PdfiumError

    try:
        return (document := _opened(path)) is not None and min(document[0].get_size()) > 0
    except PdfiumError:
        return False


def _text(path: Path, most: int) -> str:
    from pypdfium2 import PdfiumError

    if (document := _opened(path)) is None:
        raise Malformed(_("The file begins like {name}, but its content cannot be read.", name="PDF"))
    pages, length = [], 0
    for number in range(len(document)):
        try:
            page = document[number]
            text = _tidied(page.get_textpage().get_text_range())
            page.close()
        # One damaged page must not cost the others their text.
        except PdfiumError:
            continue
        pages.append(text)
        if (length := length + len(text)) > most:
            break
    return "\n\n".join(filter(None, pages))[:most]


def _tidied(text: str) -> str:
    # Before a capital the hyphen is a real one, as in Emilia-Romagna.
    text = _BROKEN_WORD.sub(lambda found: "-" * found[1].isupper() + found[1], text.replace("\r\n", "\n"))
    text = _UNPRINTABLE.sub(" ", text)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text).strip()


def _without_encryption(path: Path) -> bytes | None:
    from pypdfium2.raw import FPDF_REMOVE_SECURITY

    if (document := _opened(path)) is None:
        return None
    document.save(saved := io.BytesIO(), flags=FPDF_REMOVE_SECURITY)
    return saved.getvalue()
