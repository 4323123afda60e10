"""What an original's tags tell: whether it holds a location, and when it was taken.

A location is a position, or a place's name in a field that is meant for one. Titles, comments and cameras' private
notes are not read for places, and fields that are empty or all zeros are none.

- In photographs: EXIF GPS, XMP and IPTC places, also of a second picture or a motion photo's film inside the file.
- In MP4, MOV, 3GP: ISO 6709 keys, `©xyz`, `loci`, GPS boxes and XMP.
- In other recordings: Matroska, Vorbis, ID3, APE and ASF tags; a WAV's iXML, `bext` and GUANO notes; XMP.
- In any recording: its cover pictures.
- In PDF: XMP, the photographs inside it, and a map's coordinates.

What cannot be judged counts as holding one. That is a file with damaged tags; a film with a track of subtitles or of
a maker's own data, where drones and action cameras keep their route; Ogg files joined end to end; a PDF with
attached files; and a file whose search takes over 10 seconds of processor time.

The date that is offered for a file is when it was taken or recorded, by its tags, or else when it was created. For a
PDF that is usually the day of the scan. A bare year, and the first days of 1904 and 1970 that an unset clock gives,
are ignored. Most films state their time in UTC, so one taken around midnight can be a day out.
"""

import datetime
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from archive.storage.media_containers import UnreadableError
from archive.storage.pdf_text import decrypted
from archive.storage.tags.documents import EncryptedError, search_pdf
from archive.storage.tags.recordings import search_recording
from archive.storage.tags.search import Search
from archive.storage.tags.spans import Span, UnjudgedError
from domain.errors import Refusal
from domain.media.types import FORMAT_OF, sort_of

_DATES = (
    *("taken", "DateTimeOriginal", "DateCreated", "digitised"),
    *("com.apple.quicktime.creationdate", "date_recorded", "origination_date", "date", "creation_time", "CreateDate"),
)
"""The best first: `creation_time` is in UTC, and an editor resets it."""
_NEVER_SET = {"1904-01-01", "1969-12-31", "1970-01-01"}


class Tags(NamedTuple):
    has_location: bool
    """True also if the file cannot be judged."""
    date: datetime.date | None


def read_tags(path: Path, media_type: str) -> Tags:
    try:
        stat = path.stat()
        return _remembered(path, media_type, stat.st_size, stat.st_mtime_ns)
    # These may pass, so they are not remembered.
    except (OSError, Refusal):
        return Tags(True, None)


@lru_cache(maxsize=20_000)
def _remembered(path: Path, media_type: str, size: int, changed: int) -> Tags:
    search, found = Search(), FORMAT_OF[media_type]
    with path.open("rb") as file:
        whole = Span.of(file)
        try:
            match sort_of(media_type):
                case "photograph" | "document" if not re.match(found.signature or b"", whole.read(0, 2048), re.DOTALL):
                    raise UnjudgedError
                case "photograph":
                    search.within(whole)
                case "document":
                    search_pdf(search, whole)
                case _:
                    search_recording(search, path, whole, found.demuxer)
        except EncryptedError:
            return _of_encrypted(path)
        except (UnjudgedError, UnreadableError):
            search.has_location = True
    return _tags(search)


def _of_encrypted(path: Path) -> Tags:
    search, plain = Search(), decrypted(path)
    if plain is None:
        return Tags(True, None)
    try:
        search_pdf(search, Span.of(plain))
    except UnjudgedError:
        search.has_location = True
    return _tags(search)


def _tags(search: Search) -> Tags:
    dates = (_date(search.dates.get(name, "")) for name in _DATES)
    return Tags(search.has_location, next(filter(None, dates), None))


def _date(text: str) -> datetime.date | None:
    if (parts := re.match(r"\s*([12]\d{3})\D?(\d\d)\D?(\d\d)", text)) and "-".join(parts.groups()) not in _NEVER_SET:
        with suppress(ValueError):
            return datetime.date(*map(int, parts.groups()))
    return None
