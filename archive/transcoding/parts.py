"""The files that a copy consists of."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.media.copies import Part
from domain.media.types import Sort, sort_of


class PartFile(NamedTuple):
    name: str
    """In the copy's folder."""
    media_type: str
    extension: str


def _files(media_type: str, extension: str, *parts: Part) -> dict[Part, PartFile]:
    return {part: PartFile(f"{part}.{extension}", media_type, extension) for part in parts}


_PREVIEWS = _files("image/jpeg", "jpg", "medium", "small")
_WAVEFORM = _files("application/json", "json", "waveform")
_PARTS: dict[Sort, dict[Part, PartFile]] = {
    "audio": _files("audio/mp4", "m4a", "copy") | _WAVEFORM,
    "video": _files("video/mp4", "mp4", "copy") | _PREVIEWS | _WAVEFORM,
    "photograph": _files("image/jpeg", "jpg", "copy") | _PREVIEWS,
    "document": _files("application/pdf", "pdf", "copy") | _PREVIEWS,
}


def parts_of(media_type: str) -> Mapping[Part, PartFile]:
    """Given the original's type."""
    return _PARTS[sort_of(media_type)]
