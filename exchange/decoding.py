"""Bytes to text, however an editor saved them."""

import codecs
import re

from domain.errors import Malformed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Without a mark, the zero bytes of the first character, which is ASCII, give a wide encoding away.
_WIDE = (
    (rb"\0\0\0[^\0]", "utf-32-be"),
    (rb"[^\0]\0\0\0", "utf-32-le"),
    (rb"\0[^\0]", "utf-16-be"),
    (rb"[^\0]\0", "utf-16-le"),
)
# In cp1252 an accented capital before a closing quote looks like UTF-8 too; a small accented vowel does not.
_UTF8_BEYOND_DOUBT = re.compile(rb"\xc3[\xa0\xa8\xa9\xac\xb2\xb9]|\xe2\x80[\x80-\xbf]|\xf0\x9f[\x80-\xbf]{2}")


def decode(saved: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 and cp1252. A file that mixes two is refused, since either reading spoils words."""
    stated = next((encoding for mark, encoding in _MARKS if saved.startswith(mark)), None)
    stated = stated or next((encoding for start, encoding in _WIDE if re.match(start, saved)), None)
    try:
        return saved.decode(stated or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = saved.count(b"\n", 0, error.start) + 1
        if stated or _UTF8_BEYOND_DOUBT.search(saved):
            name = (stated or "utf-8").upper()
            raise Malformed(f"The file is in {name}, but line {line} is not. Mend it, and save it as UTF-8.") from None
    try:
        return saved.decode("cp1252")
    except UnicodeDecodeError:
        raise Malformed(f"Line {line} is in no encoding that Custode reads. Save the file as UTF-8.") from None
