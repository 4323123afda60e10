"""What kind of file this is, from its content alone."""

from collections.abc import Collection

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.wording import Wording

SAVE_AS = _("Save the table as CSV, XLSX or ODS.")
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OTHERS = {
    b"%PDF-": _("a PDF document"),
    b"\x89PNG": _("a picture"),
    b"\xff\xd8\xff": _("a picture"),
    b"\x1f\x8b": _("a compressed archive"),
    b"SQLite format 3": _("a database"),
}


def not_a_spreadsheet(kind: Wording) -> Malformed:
    return Malformed(_("The file is {kind}, not a spreadsheet.", kind=kind).then(SAVE_AS))


def is_workbook(saved: bytes) -> bool:
    """False for what may be text. What is plainly something else is refused."""
    for start, kind in _OTHERS.items():
        if saved.startswith(start):
            raise not_a_spreadsheet(kind)
    if saved.startswith(OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in saved:
            raise locked()
        if "WordDocument".encode("utf-16-le") in saved and "Workbook".encode("utf-16-le") not in saved:
            raise not_a_spreadsheet(_("a Word document"))
    return saved.startswith((ZIP, OLD_OFFICE))


def locked() -> Malformed:
    return Malformed(_("The file is protected by a password. Save a copy without one."))


def require_workbook(members: Collection[str], media_type: bytes) -> None:
    """Refuses a zip file that is neither XLSX nor ODS."""
    if "word/document.xml" in members:
        raise not_a_spreadsheet(_("a Word document"))
    if b"opendocument" in media_type and b"spreadsheet" not in media_type:
        raise not_a_spreadsheet(_("a text document or a presentation"))
    if any(name.lower().endswith("workbook.bin") for name in members):
        raise Malformed(_("The file is a binary workbook (XLSB), which Custode does not read.").then(SAVE_AS))
    if "content.xml" not in members and not any(name.lower().endswith("workbook.xml") for name in members):
        raise not_a_spreadsheet(_("a zip archive"))
