"""The kinds of file that the archive keeps."""

from typing import Literal, NamedTuple

MediaType = Literal[
    "audio/wav",
    "audio/mpeg",
    "audio/mp4",
    "audio/ogg",
    "audio/flac",
    "audio/webm",
    "video/mp4",
    "video/ogg",
    "video/webm",
    "image/jpeg",
    "image/png",
    "image/webp",
    "image/tiff",
]

EXTENSIONS: dict[MediaType, str] = {
    "audio/wav": "wav",
    "audio/mpeg": "mp3",
    "audio/mp4": "m4a",
    "audio/ogg": "ogg",
    "audio/flac": "flac",
    "audio/webm": "webm",
    "video/mp4": "mp4",
    "video/ogg": "ogv",
    "video/webm": "webm",
    "image/jpeg": "jpg",
    "image/png": "png",
    "image/webp": "webp",
    "image/tiff": "tiff",
}


class Probed(NamedTuple):
    """What a file's content shows it to be."""

    media_type: MediaType
    duration_ms: int | None
    """None for a photograph."""
