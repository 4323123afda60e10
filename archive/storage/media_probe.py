"""What a file is, judged by its content alone."""

import re
from pathlib import Path

from archive.storage.media_containers import PIXELS, WEBP_PIXELS, UnreadableError
from archive.storage.media_frames import after_id3, demuxer_of_frames
from archive.storage.pdf_text import check_pdf
from archive.storage.probing.photographs import DECODED_BYTES, PHOTOGRAPH_BYTES, check_photograph
from archive.storage.probing.recordings import probe_recording
from domain.errors import Malformed
from domain.media.refused_formats import DOWNLOAD_FIRST, refused_format
from domain.media.types import (
    DOCUMENT_KINDS,
    MEDIA_FORMATS,
    PHOTOGRAPH_KINDS,
    RECORDING_KINDS,
    MediaFormat,
    Probed,
    sort_of,
)
from domain.text.messages import Either, Message, _

__all__ = ["DECODED_BYTES", "PHOTOGRAPH_BYTES", "PIXELS", "WEBP_PIXELS", "Malformed", "probe"]

_ACCEPTED = _(
    "Custode accepts recordings in {recordings}; photographs in {photographs}; and documents in {documents}.",
    recordings=Either(dict.fromkeys(each.name for each in RECORDING_KINDS)),
    photographs=Either(each.name for each in PHOTOGRAPH_KINDS),
    documents=Either(each.name for each in DOCUMENT_KINDS),
)
_HEAD_BYTES = 65_536


def probe(path: Path) -> Probed:
    """Refuses as `Malformed` whatever does not decode to at least one frame or page. Opens nothing but `path`."""
    with path.open("rb") as file:
        start = file.seek(after_id3(file))
        head = file.read(_HEAD_BYTES)
    found = _format_of(head, tagged=start > 0)
    if found is None:
        raise Malformed(_why_not(head, tagged=start > 0).then(_ACCEPTED))
    try:
        match sort_of(found.kind.media_type):
            case "photograph":
                check_photograph(path, head, found)
            case "document":
                if not check_pdf(path):
                    raise UnreadableError
            case _:
                return probe_recording(path, head, found)
    except UnreadableError:
        unreadable = _("The file begins like {name}, but its content cannot be read.", name=found.name)
        remedy = _("It may be damaged or incomplete: copy it again, or open it and save it in another format.")
        raise Malformed(unreadable.then(remedy).then(_ACCEPTED)) from None
    return Probed(found.kind.media_type, None)


def _format_of(head: bytes, *, tagged: bool) -> MediaFormat | None:
    for found in MEDIA_FORMATS:
        if found.signature and re.match(found.signature, head, re.DOTALL):
            return found if not tagged or found.demuxer == "flac" else None
    demuxer = demuxer_of_frames(head, tagged=tagged)
    return next((each for each in MEDIA_FORMATS if each.demuxer == demuxer), None)


def _why_not(head: bytes, *, tagged: bool) -> Message:
    if not tagged and not head:
        return _("The file is empty.").then(DOWNLOAD_FIRST)
    if not tagged and not head.strip(b"\0"):
        return _("The file begins with nothing but zeros, as after a copy that failed.").then(DOWNLOAD_FIRST)
    if refused := refused_format(head):
        return refused.refusal
    return _("The file is in no format that Custode keeps.").then(
        _("Open it in the program that made it, and save it in another format.")
    )
