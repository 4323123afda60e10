"""A transcript's bytes as text: XML may declare an encoding that could not be guessed."""

import codecs
import re
from contextlib import suppress

from domain.errors import Malformed
from domain.text.phrases import quoted
from domain.text.wording import Wording
from exchange.files.decoding import decode
from exchange.transcripts.builder import Draft, line_at

_DECLARATION = re.compile(rb"""\s*+<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.:-]{1,40})["']""")
_TOLD_BY_CONTENT = ("utf-8", "utf-16", "utf-32", "ascii")
# Python also has codecs that are no character sets, such as punycode.
_CHARACTER_SETS = ("iso8859", "iso2022", "cp", "mac", "koi8", "shift_jis", "euc", "gb", "big5", "tis")


def text_of(saved: bytes, draft: Draft) -> str:
    declaration = _DECLARATION.match(saved)
    if declaration is None:
        return decode(saved)
    declared, codec = declaration[1].decode(), ""
    with suppress(LookupError):
        codec = codecs.lookup(declared).name
    if codec.startswith(_TOLD_BY_CONTENT):
        return decode(saved)
    if not codec.startswith(_CHARACTER_SETS):
        raise Malformed(
            Wording(
                f"Riga 1: Custode non legge la codifica {quoted(declared)}. Salva il file in UTF-8.",
                f"Line 1: Custode does not read the encoding {quoted(declared)}. Save the file as UTF-8.",
            )
        )
    with suppress(UnicodeDecodeError):
        if not (text := saved.decode()).isascii():
            draft.warn(
                line_at(1),
                Wording(
                    f"Il file dichiara {declared} ma è in UTF-8, e così è stato letto",
                    f"The file declares {declared} but is in UTF-8, and was read as UTF-8",
                ),
            )
            return text
    # Windows writes its curly quotes into files that it calls Latin-1.
    with suppress(UnicodeDecodeError):
        if codec == "iso8859-1":
            return saved.decode("cp1252")
    try:
        return saved.decode(codec)
    except UnicodeDecodeError as error:
        line = saved.count(b"\n", 0, error.start) + 1
        raise Malformed(
            Wording(
                f"Riga {line}: non è in {declared}, come il file dichiara. Salvalo in UTF-8.",
                f"Line {line}: this is not {declared}, which the file declares. Save it as UTF-8.",
            )
        ) from None
