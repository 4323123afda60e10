"""Bytes to text, in the encoding that somebody chose or else in the one that chardet finds."""

import codecs
from typing import NamedTuple

from domain.errors import Malformed
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Excel's on Windows. With Mac Roman or cp850 to choose from too, chardet misreads some files that are in this one.
_EIGHT_BIT = "cp1252"
_NO_CHARACTER_SETS = ("charmap", "idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


class Decoded(NamedTuple):
    text: str
    guessed: str | None
    """The 8-bit encoding in which it was read, unless somebody chose that."""


def read_text(saved: bytes, chosen: str | None = None) -> Decoded:
    if chosen:
        return Decoded(decoded_as(saved, encoding_named(chosen)), None)
    encoding = encoding_of(saved)
    return Decoded(decoded_as(saved, encoding), encoding if encoding == _EIGHT_BIT and not saved.isascii() else None)


def encoding_of(saved: bytes) -> str:
    # Imported late: it is slow to load, and most commands read no file.
    from chardet import detect

    found = detect(saved, include_encodings=[*_UNICODE, _EIGHT_BIT], max_bytes=len(saved) + 1, compat_names=False)
    # It gives no name to 8-bit text that is rich in control characters, such as padding or a terminal's colours.
    return found["encoding"] or _EIGHT_BIT


def decoded_as(saved: bytes, encoding: str) -> str:
    try:
        return saved.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Malformed(
            _(
                "Line {line} is not in {encoding}: it is in another encoding, or holds binary data. Choose the right "
                "encoding, or save the text as UTF-8.",
                line=line,
                encoding=encoding,
            )
        ) from None


def encoding_named(typed: str) -> str:
    """Python's own name for it. Python also has codecs, such as `hex` and `punycode`, in which no text is saved."""
    try:
        "a".encode(typed)
        if (name := codecs.lookup(typed).name) not in _NO_CHARACTER_SETS:
            return name
    except (LookupError, ValueError):
        pass
    raise Malformed(
        _("{typed} is not a text encoding. The usual ones are utf-8, cp1252, mac-roman and cp850.", typed=quoted(typed))
    )


def guess_warnings(guessed: str | None) -> list[Wording]:
    if guessed is None:
        return []
    return [
        _(
            "The file does not say its encoding, and was read as {guessed}. If its accented letters are wrong, choose "
            "another encoding.",
            guessed=guessed,
        )
    ]
