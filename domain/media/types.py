"""The kinds of file that the archive keeps, a row for each format."""

from typing import TYPE_CHECKING, Literal, NamedTuple

Sort = Literal["audio", "video", "photograph", "document"]
_SORTS: dict[str, Sort] = {"audio": "audio", "video": "video", "image": "photograph", "application": "document"}


def sort_of(media_type: str) -> Sort:
    return _SORTS[media_type.partition("/")[0]]


class Kind(NamedTuple):
    name: str
    """As people know it."""
    media_type: str
    extension: str


class MediaFormat(NamedTuple):
    kind: Kind
    demuxer: str
    """FFmpeg's. Empty for what another library reads."""
    signature: bytes | None
    """A pattern for the file's first bytes; the first row that matches holds. None for bare frames of sound."""
    with_video: Kind | None = None
    """What the file is if it has moving pictures. With none, such a file is refused."""
    endings: str = ""
    """Those that such files have besides their kinds' own."""
    browsers_show: bool = True

    @property
    def name(self) -> str:
        """Before it is known whether the file has moving pictures."""
        return (self.with_video or self.kind).name

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return (self.kind, self.with_video) if self.with_video else (self.kind,)


# fmt: off
MEDIA_FORMATS = (
    MediaFormat(Kind("WAV", "audio/wav", "wav"), "wav", rb"(RIFF|RF64|BW64)....WAVE", endings=".bwf"),
    MediaFormat(Kind("MP3", "audio/mpeg", "mp3"), "mp3", None),
    # QuickTime had no `ftyp` before 2001.
    MediaFormat(Kind("MOV", "audio/x-quicktime", "mov"), "mov", rb"....(ftypqt  |moov|mdat)|\0...(wide|free|skip|pnot)",
                with_video=Kind("MOV", "video/quicktime", "mov"), endings=".qt,.qta"),
    MediaFormat(Kind("3GP", "audio/3gpp", "3gp"), "mp4", rb"....ftyp3g",
                with_video=Kind("3GP", "video/3gpp", "3gp"), endings=".3ga,.3gpp,.3g2"),
    # HEIC, AVIF and Canon's raw files have the same boxes as MP4.
    MediaFormat(Kind("M4A", "audio/mp4", "m4a"), "mp4", rb"....ftyp(?!he[ivm]|m[is]f1|avi[fs]|crx )",
                with_video=Kind("MP4", "video/mp4", "mp4"), endings=".m4b,.m4v"),
    MediaFormat(Kind("OGG", "audio/ogg", "ogg"), "ogg", rb"OggS",
                with_video=Kind("OGG", "video/ogg", "ogv"), endings=".oga,.opus"),
    MediaFormat(Kind("FLAC", "audio/flac", "flac"), "flac", rb"fLaC"),
    MediaFormat(Kind("WebM", "audio/webm", "webm"), "matroska", rb"\x1a\x45\xdf\xa3.{1,64}\x42\x82.{1,8}webm",
                with_video=Kind("WebM", "video/webm", "webm"), endings=".weba"),
    MediaFormat(Kind("MKV", "audio/x-matroska", "mka"), "matroska", rb"\x1a\x45\xdf\xa3",
                with_video=Kind("MKV", "video/x-matroska", "mkv")),
    MediaFormat(Kind("AAC", "audio/aac", "aac"), "aac", None),
    MediaFormat(Kind("AMR", "audio/amr", "amr"), "amr", rb"#!AMR\n"),
    MediaFormat(Kind("AMR", "audio/amr-wb", "awb"), "amr", rb"#!AMR-WB\n"),
    MediaFormat(Kind("AIFF", "audio/aiff", "aiff"), "aiff", rb"FORM....AIF[FC]", endings=".aif,.aifc"),
    MediaFormat(Kind("WMA", "audio/x-ms-wma", "wma"), "asf", rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11",
                with_video=Kind("WMV", "video/x-ms-wmv", "wmv"), endings=".asf"),
    MediaFormat(Kind("JPEG", "image/jpeg", "jpg"), "jpeg_pipe", rb"\xff\xd8\xff", endings=".jpeg,.jfif"),
    MediaFormat(Kind("PNG", "image/png", "png"), "png_pipe", rb"\x89PNG\r\n\x1a\n"),
    MediaFormat(Kind("WebP", "image/webp", "webp"), "webp_pipe", rb"RIFF....WEBP"),
    MediaFormat(Kind("TIFF", "image/tiff", "tiff"), "tiff_pipe", rb"II[*+]\0|MM\0[*+]", endings=".tif",
                browsers_show=False),
    MediaFormat(Kind("HEIC", "image/heic", "heic"), "", rb"....ftyp(he[iv][cxms]|m[is]f1.{4,36}he[iv][cxms])",
                endings=".heif,.hif", browsers_show=False),
    # Mail programs and web servers leave lines before the header.
    MediaFormat(Kind("PDF", "application/pdf", "pdf"), "", rb"(?!PK\x03\x04|.{257}ustar).{0,1024}%PDF-"),
)
# fmt: on


def _kinds(*sorts: Sort) -> tuple[Kind, ...]:
    return tuple(
        kind for sort in sorts for row in MEDIA_FORMATS for kind in row.kinds if sort_of(kind.media_type) == sort
    )


def picker_endings(*sorts: Sort) -> str:
    """For a file picker's `accept`. Under `audio/*`, iOS greys out every sound file."""
    rows = [row for row in MEDIA_FORMATS if not set(row.kinds).isdisjoint(_kinds(*sorts))]
    endings = [f".{kind.extension}" for kind in _kinds(*sorts)] + ",".join(row.endings for row in rows).split(",")
    return ",".join(dict.fromkeys(filter(None, endings)))


RECORDING_KINDS = _kinds("audio", "video")
PHOTOGRAPH_KINDS = _kinds("photograph")
DOCUMENT_KINDS = _kinds("document")
EXTENSIONS = {each.media_type: each.extension for each in (*RECORDING_KINDS, *PHOTOGRAPH_KINDS, *DOCUMENT_KINDS)}
FORMAT_OF = {kind.media_type: row for row in MEDIA_FORMATS for kind in row.kinds}
PICKER_ENDINGS = picker_endings(*_SORTS.values())
"""Of every format, as `.wav,.mp3,…`."""

if TYPE_CHECKING:
    MediaType = str
else:
    MediaType = Literal[tuple(EXTENSIONS)]


class Probed(NamedTuple):
    """What a file's content shows it to be."""

    media_type: MediaType
    duration_ms: int | None
    """None for a photograph or a document."""
