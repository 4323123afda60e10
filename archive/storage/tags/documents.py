"""The tags of a PDF, and of the photographs inside it."""

import base64
import re

from archive.storage.tags.search import Search
from archive.storage.tags.spans import MOST_HELD, OVERLAP, WINDOW, Span, UnjudgedError, inflated, places

_ENCRYPTED = re.compile(rb"/Encrypt\s*(<<|\d+\s+\d+\s+R)")
_MAP_OR_ATTACHMENT = re.compile(rb"/(GPTS\s*[\[\d]|LGIDict\b|EF\s*(<<\s*/|\d+\s+\d+\s+R))")
_CREATED = re.compile(rb"/CreationDate\s*(?:\((?:D(?::|\\072))?(\d{8})|<443[Aa]((?:3\d){8}))")
_MAY_HOLD_TAGS = re.compile(rb"/(Type\s*/Metadata|XML|ObjStm|DCTDecode|JPXDecode)\b")
_FILTERS = re.compile(rb"/Filter\s*(\[[^\]]*|/\w+|\d)")
_ENDS = re.compile(rb"stream(\r\n|\n|\r)")


class EncryptedError(UnjudgedError):
    pass


def search_pdf(search: Search, whole: Span) -> None:
    """A stream's dictionary is never compressed, so those that matter are found without the table of objects."""
    # The trailer says so, and a linearised file has one at each end.
    if _ENCRYPTED.search(whole.read(0, WINDOW) + whole.read(whole.size - WINDOW, WINDOW)):
        raise EncryptedError
    inside = Search()
    for start, window in whole.windows():
        inside.in_window(whole.part(start), window)
        _search_objects(search, window)
        for at in places(window, b"stream"):
            inside.step()
            if window[at - 3 : at] != b"end" and (opening := _ENDS.match(window, at)):
                keys = whole.read(max(0, start + at - OVERLAP), min(OVERLAP, start + at)).rpartition(b"obj")[2]
                if content := _unpacked(keys, whole.part(start + opening.end())):
                    inside.within(Span.of(content))
                    _search_objects(search, content)
    search.has_location |= inside.has_location
    search.dates.setdefault("CreateDate", inside.dates.get("CreateDate", ""))


def _search_objects(search: Search, text: bytes) -> None:
    search.has_location |= bool(_MAP_OR_ATTACHMENT.search(text))
    if created := _CREATED.search(text):
        search.dates.setdefault("date", (created[1] or created[2][1::2]).decode())


def _unpacked(keys: bytes, rest: Span) -> bytes | None:
    """None if it holds no tags, or holds them as they are."""
    if not (_MAY_HOLD_TAGS.search(keys) and (named := _FILTERS.search(keys))):
        return None
    if named[1].isdigit():
        raise UnjudgedError
    filters = [each for each in re.findall(rb"\w+", named[1]) if each not in (b"DCTDecode", b"JPXDecode")]
    if not filters:
        return None
    size = OVERLAP
    while (end := (content := rest.read(0, size)).find(b"endstream")) < 0:
        if size >= min(rest.size, MOST_HELD):
            raise UnjudgedError
        size *= 2
    content = content[:end]
    for name in filters:
        content = _decoded(name, content, keys)
    return content


def _decoded(name: bytes, content: bytes, keys: bytes) -> bytes:
    try:
        if name == b"FlateDecode" and b"/Predictor" not in keys:
            return inflated(content)
        if name == b"ASCII85Decode":
            return base64.a85decode(content.partition(b"~>")[0].removeprefix(b"<~"))
        if name == b"ASCIIHexDecode":
            return bytes.fromhex(b"".join(content.partition(b">")[0].split()).decode())
    except ValueError as error:
        raise UnjudgedError from error
    raise UnjudgedError
