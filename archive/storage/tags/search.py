"""Finding blocks of tags by their own marks, in whatever holds them.

A JPEG may hold a second picture and a film, and an MP3 a JPEG, so no format's own list of its tags can be trusted.
"""

import re
import struct
import time
from collections.abc import Iterator
from contextlib import suppress

from archive.storage.tags.exif import directories
from archive.storage.tags.spans import Span, UnjudgedError, inflated, places

_MOST_SECONDS = 10
"""Of the processor's time, which only a crafted file or one of gigabytes takes."""
_MOST_DEPTH = 4
_PLACE_WORDS = (
    r"(?:gps|loc|geo)?[ _]?(?:dest)?(?:lat|latitude|lon|longitude|position|coordinates)|gps|xyz|iso6709|city|"
    r"(?:sub|shot|geo|(?:recording|composition|composer)[ _]?)?location(?:[ _.]?(?:gps|name|iso6709))?|place|"
    r"(?:province)?state|country(?:name|code)?"
)
_PLACE_NAME = re.compile(rf"(?:.*[./:©])?(?:{_PLACE_WORDS})(?:-\w\w\w?)?", re.IGNORECASE)
# `GPano:InitialViewPosition`, `crs:State` and their like are no places, so XML is held to the standard names.
_XML_PLACE = re.compile(
    rb"(?:[:<](?:(?:GPS|Gps)?(?:Dest)?(?:Latitude|Longitude)|GPSCoordinates|City|Sublocation|ProvinceState|Country"
    rb"|Country(?:Name|Code)|Location|LocationName|shotLocation|LOCATION_GPS|LOCATION_NAME)|photoshop:State)"
    rb"""(?:\s*=\s*(?:"([^"]*)|'([^']*))|(?:\s[^<>]{0,200})?(?<!/)>(?:\s*<(?:rdf:[^<>]{0,200}>|!\[CDATA\[))*([^<]*))"""
)
_XML_MARKS = (b"rdf:", b"xml", b"<BWFXML")
_XML_DATES = ("DateTimeOriginal", "DateCreated", "CreateDate")
_XML_DATE = re.compile(rb""":(%s)(?:\s*=\s*["']|>)\s*([-\d:]{10})""" % "|".join(_XML_DATES).encode())
_ISO_6709 = re.compile(r"[+-]\d{2,6}\.\d+[+-]\d{1,7}\.\d+")
_IPTC_PLACES, _IPTC_DATE = {26, 27, 90, 92, 95, 100, 101}, 55
_IPTC, _TAKEN, _DIGITISED = 33723, 36867, 36868
_EXIF_AFTER = re.compile(rb"(Exif\0.|eXIf|EXIF....)\Z", re.DOTALL)
_TIFF_MARKS = (b"II*\0", b"MM\0*", b"II+\0\x08\0\0\0", b"MM\0+\0\x08\0\0")
_UNREAD_MARKS = (b"r\0d\0f\0:\0R\0D\0F", b"application/rdf+xml\0deflate")
"""XMP in UTF-16, and compressed in a HEIC."""
_PLACE_BOX = re.compile(
    rb"\xa9xyz.{4}[+-][0.]*[1-9]|loci\0\0\0\0|location\.(?:ISO6709|name)|\0\0..(?:gps[ 0a]|GPS[_5 ])", re.DOTALL
)
_PLAIN_TRACKS = {b"vide", b"soun", b"pict", b"auxv", b"tmcd", b"hint", b"odsm", b"sdsm"}
_ID3_NOTE = re.compile(rb"TXXX(\0\0..)\0\0([\0-\3])", re.DOTALL)
_ID3_ENCODINGS = ("latin-1", "utf-16", "utf-16-be", "utf-8")
_SAMPLES = {b"mdat", b"moof"}


def is_place(name: str, value: str) -> bool:
    """Of a tag that has a name, as Matroska's, Vorbis comments and ID3's do."""
    return any(map(_is_filled, _ISO_6709.findall(value))) or bool(_PLACE_NAME.fullmatch(name) and _is_filled(value))


def _is_filled(value: str) -> bool:
    return bool(value.strip("\0 \t\r\n0.,+-/NSEW"))


class Search:
    """What has been found so far. A search that meets what it cannot read raises `UnjudgedError`."""

    def __init__(self) -> None:
        self.has_location = False
        self.dates: dict[str, str] = {}
        """The first that was found under each name."""
        self._depth, self._deadline = 0, time.thread_time() + _MOST_SECONDS

    def step(self) -> None:
        if time.thread_time() > self._deadline:
            raise UnjudgedError

    def within(self, span: Span) -> None:
        if self._depth == _MOST_DEPTH:
            raise UnjudgedError
        self._depth += 1
        for start, window in span.windows():
            self.in_window(span.part(start), window)
        self._depth -= 1

    def in_window(self, span: Span, window: bytes) -> None:
        """`window` is the start of `span`."""
        self.step()
        for mark in _TIFF_MARKS:
            for at in places(window, mark):
                is_sure = span.start + at == 0 or _EXIF_AFTER.search(window[max(0, at - 8) : at])
                with suppress(*(() if is_sure else (UnjudgedError,))):
                    self._tiff(span.part(at))
                self.step()
        if any(mark in window for mark in _XML_MARKS):
            self._xml(window)
        for at in places(window, b"8BIM\4\4"):
            self._iptc(span.read(at, 70_000).partition(b"\x1c")[2])
        for at in places(window, b"\x89PNG\r\n\x1a\n"):
            self._png(span.part(at + 8))
        for at in places(window, b"ftyp"):
            movie = Span(span.file, span.start + at - 4, span.size - at + 4)
            if movie.start >= 0 and movie.read(0, 3) == bytes(3):
                self.movie(movie, is_embedded=True)
        # FFmpeg drops an ID3 tag when the file has tags of another kind too.
        for frame in _ID3_NOTE.finditer(window) if b"TXXX" in window else ():
            note = window[frame.end() : frame.end() + min(int.from_bytes(frame[1]) - 1, 400)]
            name, _zero, value = note.decode(_ID3_ENCODINGS[frame[2][0]], "ignore").partition("\0")
            self.has_location |= is_place(name, value.lstrip("\ufeff"))
        self.has_location |= any(mark in window for mark in _UNREAD_MARKS)

    def movie(self, span: Span, *, is_embedded: bool = False) -> None:
        """Of the family of MP4. An embedded one lies in bytes that are searched anyway."""
        for name, box in self._boxes(span):
            if name not in _SAMPLES:
                for start, window in box.windows():
                    self.has_location |= bool(name in (b"moov", b"udta", b"free") and _PLACE_BOX.search(window))
                    self.has_location |= name == b"gps "
                    if not is_embedded:
                        self.in_window(box.part(start), window)
            if name == b"moov":
                self._tracks(box)

    def _tracks(self, moov: Span) -> None:
        """Action cameras and drones keep a track of positions, each in its own way. Apple's tracks name their keys."""
        tracks = [box for name, box in self._boxes(moov) if name == b"trak"]
        chapters = {
            references.read(at, 4)
            for track in tracks
            if (references := self._box(track, b"tref", b"chap"))
            for at in range(0, min(references.size, 64), 4)
        }
        for track in tracks:
            header, handler = self._box(track, b"tkhd"), self._box(track, b"mdia", b"hdlr")
            samples = self._box(track, b"mdia", b"minf", b"stbl", b"stsd")
            if not (header and handler and samples):
                raise UnjudgedError
            number = header.read(20 if header.read(0, 1) == b"\1" else 12, 4)
            is_plain = handler.read(8, 4) in _PLAIN_TRACKS or samples.read(12, 4) == b"mebx" or number in chapters
            self.has_location |= not is_plain

    def _box(self, span: Span, name: bytes, *inner: bytes) -> Span | None:
        found = next((box for each, box in self._boxes(span) if each == name), None)
        return self._box(found, *inner) if found and inner else found

    def _boxes(self, span: Span) -> Iterator[tuple[bytes, Span]]:
        """What follows the last box comes as one with no name."""
        at = 0
        while at + 8 <= span.size:
            self.step()
            (size, name), header = struct.unpack(">I4s", span.read(at, 8)), 8
            if size == 1:
                size, header = int.from_bytes(span.read(at + 8, 8)), 16
            if 0 < size < header or not re.fullmatch(rb"[ -~\xa9]{4}", name):
                yield b"", span.part(at, 16 << 20)
                return
            size = size or span.size - at
            yield name, span.part(at + header, size - header)
            at += size

    def _tiff(self, tiff: Span) -> None:
        for page in directories(tiff):
            for each in (page, *page.exif):
                self.step()
                for name, tag in (("taken", _TAKEN), ("digitised", _DIGITISED)):
                    if tag in each:
                        self.dates.setdefault(name, each.content(tag, 20).decode("latin-1"))
                self.has_location |= each.has_position
                self._iptc(each.content(_IPTC)[1:])

    def _xml(self, text: bytes) -> None:
        values = (b"".join(each).decode("latin-1") for each in _XML_PLACE.findall(text))
        self.has_location |= any(map(_is_filled, values))
        for name, value in _XML_DATE.findall(text):
            self.dates.setdefault(name.decode(), value.decode())

    def _iptc(self, sets: bytes) -> None:
        """From the second byte of the first."""
        at = 0
        while at + 4 <= len(sets):
            self.step()
            record, number, size = struct.unpack_from(">BBH", sets, at)
            value = sets[at + 4 : at + 4 + size].decode("latin-1")
            self.has_location |= record == 2 and number in _IPTC_PLACES and _is_filled(value)
            if (record, number) == (2, _IPTC_DATE):
                self.dates.setdefault("DateCreated", value)
            at += 5 + size
            if sets[at - 1 : at] != b"\x1c":
                return

    def _png(self, chunks: Span) -> None:
        at, name = 0, b""
        while at + 8 <= chunks.size and name != b"IEND":
            self.step()
            size, name = struct.unpack(">I4s", chunks.read(at, 8))
            if name in (b"tEXt", b"zTXt", b"iTXt"):
                key, _zero, text = chunks.read(at + 8, size).partition(b"\0")
                is_packed = name == b"zTXt" or (name == b"iTXt" and text.startswith(b"\1"))
                text = text[2:].split(b"\0", 2)[-1] if name == b"iTXt" else text[is_packed:]
                self._png_text(key.decode("latin-1"), inflated(text) if is_packed else text)
            at += 12 + size

    def _png_text(self, key: str, text: bytes) -> None:
        if key.startswith("Raw profile type"):
            # As ImageMagick and GIMP write it: a name, a length, and then hex.
            try:
                text = bytes.fromhex(text.split(None, 2)[-1].decode())
            except (ValueError, IndexError) as error:
                raise UnjudgedError from error
            self._iptc(text[1:] if text.startswith(b"\x1c") else b"")
        self.has_location |= is_place(key, text[:200].decode("latin-1"))
        self.within(Span.of(text))
