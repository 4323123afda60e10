"""Bytes to text, however an editor saved them."""

import codecs
import re

from domain.errors import Malformed
from domain.text.wording import Wording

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
# Where cp1252 has no letter, or an unlikely one. DOS's à is its ellipsis, so that needs an ending such as -ttà or -ità.
_OLD_VOWELS = (
    ("mac_roman", rb"[a-z][\x88\x8e\x8f\x98\x9d]|[ '\xd5]\x8f "),
    ("cp850", rb"[a-z][\x82\x8a\x8d\x95]|[ ']\x8a |pi\x97 |(?:[a-z]{2}t|[cdlnrsv]i|me)t\x85"),
)


def decode(saved: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32, and the 8-bit encodings that Excel writes. A mixed file is refused."""
    stated = next((encoding for mark, encoding in _MARKS if saved.startswith(mark)), None)
    if b"\0" in saved[:4]:
        stated = stated or next((encoding for start, encoding in _WIDE if re.match(start, saved)), None)
    try:
        return saved.decode(stated or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = saved.count(b"\n", 0, error.start) + 1
        if stated or _UTF8_BEYOND_DOUBT.search(saved):
            name = (stated or "utf-8").upper()
            raise Malformed(
                Wording(
                    f"Il file è in {name}, ma la riga {line} no. Correggila, e salva il file in UTF-8.",
                    f"The file is in {name}, but line {line} is not. Mend it, and save it as UTF-8.",
                )
            ) from None
    try:
        return saved.decode(_eight_bit(saved))
    except UnicodeDecodeError:
        raise Malformed(
            Wording(
                f"La riga {line} ha caratteri che Custode non sa leggere. Salva il file in UTF-8.",
                f"Line {line} is in no encoding that Custode reads. Save the file as UTF-8.",
            )
        ) from None


def _eight_bit(saved: bytes) -> str:
    """cp1252, unless the file has none of its accented vowels, and has those of Mac Roman or of DOS instead."""
    if not re.search(rb"[\xe0\xe8\xe9\xec\xf2\xf9]", saved):
        for encoding, vowels in _OLD_VOWELS:
            if re.search(vowels, saved):
                return encoding
    return "cp1252"
