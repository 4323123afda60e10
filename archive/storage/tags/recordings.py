"""The tags of sound and video. The samples themselves, which may be gigabytes, are not read."""

import re
import struct
from itertools import islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from archive.storage.media_containers import opened
from archive.storage.media_frames import after_id3
from archive.storage.tags.search import Search, is_place
from archive.storage.tags.spans import WINDOW, Span, UnjudgedError

if TYPE_CHECKING:
    from av.container import InputContainer

_LINE = re.compile(rb"([A-Za-z][\w .]{1,40}?) ?[=:\0] ?([^\0\r\n]{1,80})")
"""As in an APE tag, or a field recorder's notes."""
_OGG_PAGE = re.compile(rb"OggS\0[\0-\7].{8}(....)", re.DOTALL)


def search_recording(search: Search, path: Path, whole: Span, demuxer: str) -> None:
    # A date found in the bytes may be a cover's, which is not the recording's.
    inside = Search()
    with opened(path, demuxer, with_id3=True) as container:
        for tags in (container.metadata, *(stream.metadata for stream in container.streams)):
            for name, value in tags.items():
                search.has_location |= is_place(name, value)
                search.dates.setdefault(name.lower(), value)
        first = _search_streams(inside, container, demuxer)
    if demuxer in ("mov", "mp4"):
        inside.movie(whole)
    elif demuxer in ("wav", "aiff"):
        _search_chunks(inside, whole, "<" if demuxer == "wav" else ">")
    else:
        _search_ends(inside, whole, max(first, after_id3(whole.file)))
    search.has_location |= inside.has_location


def _search_streams(search: Search, container: "InputContainer", demuxer: str) -> int:
    """Searches the covers, which a tag may hold in base64. Gives the place of the first samples."""
    from av.stream import Disposition

    # Drones write their positions as subtitles. A movie's own boxes tell more about its tracks.
    if demuxer in ("matroska", "asf") and (container.streams.data or container.streams.subtitles):
        search.has_location = True
    for packet in islice(container.demux(), len(container.streams) + 1):
        if not packet.stream.disposition & Disposition.attached_pic:
            return packet.pos or 0
        search.within(Span.of(bytes(packet)))
    return 0


def _search_chunks(search: Search, whole: Span, order: str) -> None:
    at, long_size = 12, 0
    while at + 8 <= whole.size:
        search.step()
        name, size = struct.unpack(order + "4sI", whole.read(at, 8))
        if not re.fullmatch(rb"[ -~]{4}", name):
            # A recorder that lost power never wrote the length of its samples.
            search.within(whole.part(max(at, whole.size - WINDOW)))
            return
        chunk = whole.part(at + 8, size)
        if name == b"ds64":
            long_size = int.from_bytes(chunk.read(8, 8), "little")
        elif name in (b"data", b"SSND"):
            size = long_size if long_size and size == 0xFFFFFFFF else size
        else:
            search.within(chunk)
            _search_lines(search, chunk.read(0, WINDOW) if name in (b"bext", b"guan", b"iXML", b"ANNO") else b"")
        at += 8 + size
        # Some writers leave out the byte that makes a chunk's length even.
        at += size % 2 and whole.read(at, 1) == b"\0"


def _search_ends(search: Search, whole: Span, first: int) -> None:
    search.within(whole.part(0, first + WINDOW))
    search.within(whole.part(max(first, whole.size - WINDOW)))
    head, tail = whole.read(0, 65_536), whole.read(whole.size - WINDOW, WINDOW)
    if (footer := tail.rfind(b"APETAGEX")) >= 0:
        size = int.from_bytes(tail[footer + 12 : footer + 16], "little")
        tag = whole.part(whole.size - len(tail) + footer + 32 - size, size)
        search.within(tag)
        _search_lines(search, tag.read(0, size))
    # Files joined end to end have tags in the middle.
    if head.startswith(b"OggS") and not set(_OGG_PAGE.findall(tail)) <= set(_starts(head)):
        raise UnjudgedError


def _starts(head: bytes) -> list[bytes]:
    """The streams that an Ogg file declares in its first pages."""
    pages = list(_OGG_PAGE.finditer(head))
    return [page[1] for page in takewhile(lambda page: page[0][5] & 2, pages)]


def _search_lines(search: Search, text: bytes) -> None:
    lines = _LINE.findall(text)
    search.has_location |= any(is_place(name.decode(), value.decode("latin-1")) for name, value in lines)
