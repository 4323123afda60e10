"""The kinds of file that the archive keeps, a row for each format."""

from typing import TYPE_CHECKING, Literal, NamedTuple


class Kind(NamedTuple):
    name: str
    """As people know it."""
    media_type: str
    extension: str


class MediaFormat(NamedTuple):
    kind: Kind
    demuxer: str
    """FFmpeg's."""
    signature: bytes | None
    """A pattern for the file's first bytes; the first row that matches holds. None for MP3, which has none."""
    with_video: Kind | None = None
    """What the file is if it has moving pictures. With none, such a file is refused."""
    endings: str = ""
    """Those that a file picker must name, since some systems do not take them for sound or pictures."""
    browsers_show: bool = True

    @property
    def name(self) -> str:
        """Before it is known whether the file has moving pictures."""
        return (self.with_video or self.kind).name

    @property
    def is_photograph(self) -> bool:
        return self.kind.media_type.startswith("image/")


# fmt: off
MEDIA_FORMATS = (
    MediaFormat(Kind("WAV", "audio/wav", "wav"), "wav", rb"(RIFF|RF64|BW64)....WAVE"),
    MediaFormat(Kind("MP3", "audio/mpeg", "mp3"), "mp3", None),
    # QuickTime, HEIC, AVIF and Canon's raw files have the same boxes as MP4.
    MediaFormat(Kind("M4A", "audio/mp4", "m4a"), "mp4", rb"....ftyp(?!qt  |he[ivm]|m[is]f1|avi[fs]|crx )",
                with_video=Kind("MP4", "video/mp4", "mp4"), endings=".m4a"),
    MediaFormat(Kind("OGG", "audio/ogg", "ogg"), "ogg", rb"OggS",
                with_video=Kind("OGG", "video/ogg", "ogv"), endings=".ogg,.opus"),
    MediaFormat(Kind("FLAC", "audio/flac", "flac"), "flac", rb"fLaC", endings=".flac"),
    MediaFormat(Kind("WebM", "audio/webm", "webm"), "matroska", rb"\x1a\x45\xdf\xa3.{1,64}\x42\x82.{1,8}webm",
                with_video=Kind("WebM", "video/webm", "webm"), endings=".webm"),
    MediaFormat(Kind("JPEG", "image/jpeg", "jpg"), "jpeg_pipe", rb"\xff\xd8\xff"),
    MediaFormat(Kind("PNG", "image/png", "png"), "png_pipe", rb"\x89PNG\r\n\x1a\n"),
    MediaFormat(Kind("WebP", "image/webp", "webp"), "webp_pipe", rb"RIFF....WEBP"),
    MediaFormat(Kind("TIFF", "image/tiff", "tiff"), "tiff_pipe", rb"II\*\0|MM\0\*", browsers_show=False),
)
# fmt: on

RECORDING_KINDS = (
    *(each.kind for each in MEDIA_FORMATS if not each.is_photograph),
    *(each.with_video for each in MEDIA_FORMATS if each.with_video),
)
PHOTOGRAPH_KINDS = tuple(each.kind for each in MEDIA_FORMATS if each.is_photograph)
EXTENSIONS = {each.media_type: each.extension for each in (*RECORDING_KINDS, *PHOTOGRAPH_KINDS)}

if TYPE_CHECKING:
    MediaType = str
else:
    MediaType = Literal[tuple(EXTENSIONS)]


class Probed(NamedTuple):
    """What a file's content shows it to be."""

    media_type: MediaType
    duration_ms: int | None
    """None for a photograph."""
