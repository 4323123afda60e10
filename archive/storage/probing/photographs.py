"""Whether a photograph can be decoded, within a bound on memory."""

import struct
import warnings
from contextlib import suppress
from pathlib import Path

from archive.storage.media_containers import PIXELS, WEBP_PIXELS, UnreadableError, decoding, opened
from archive.storage.tags.exif import Directory, first_directory
from archive.storage.tags.spans import Span, UnjudgedError
from domain.errors import Malformed, TooLarge
from domain.media.refused_formats import CAMERA_RAW
from domain.media.types import MediaFormat
from domain.text.messages import _

# A picture is decoded whole, so these and `PIXELS` bound the memory that a probe takes.
PHOTOGRAPH_BYTES = 100_000_000
DECODED_BYTES = 150_000_000
_SMALLER = _(
    "Save it in a smaller size: Custode accepts up to {most} megapixels ({most_webp} in WebP).",
    most=PIXELS // 10**6,
    most_webp=WEBP_PIXELS // 10**6,
)
_WIDTH, _HEIGHT, _DEPTH, _SAMPLES, _MAKE, _SUBDIRECTORIES, _DNG_VERSION = 256, 257, 258, 277, 271, 330, 50706


def check_photograph(path: Path, head: bytes, found: MediaFormat) -> None:
    if (size := path.stat().st_size) > PHOTOGRAPH_BYTES:
        raise TooLarge(_("The photograph has {size:,} bytes; the limit is {most:,}.", size=size, most=PHOTOGRAPH_BYTES))
    is_raw = False
    # FFmpeg fills a whole PNG or TIFF just to learn its size, and their pixels take anything from 1 to 128 bits.
    with suppress(struct.error, KeyError, UnjudgedError), path.open("rb") as file:
        if found.kind.name == "PNG" and head[12:16] == b"IHDR":
            width, height, depth, colours = struct.unpack_from(">IIBB", head, 16)
            _check_size(width, height, max(depth, 8) * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colours])
        elif found.kind.name == "TIFF":
            tags = first_directory(Span.of(file))
            is_raw = head[8:10] == b"CR" or _DNG_VERSION in tags or (_MAKE in tags and _SUBDIRECTORIES in tags)
            bits = _most(tags, _DEPTH, 8) * _most(tags, _SAMPLES, 1)
            _check_size(_most(tags, _WIDTH, 0), _most(tags, _HEIGHT, 0), bits)
    if found.demuxer and _ffmpeg_decodes(path, found.demuxer):
        return
    if is_raw:
        raise Malformed(CAMERA_RAW.refusal)
    if found.kind.name == "HEIC":
        _learn_heic()
    _decode_with_pillow(path, found.kind.name.upper().replace("HEIC", "HEIF"))


def _most(tags: Directory, tag: int, least: int) -> int:
    return max([least, *tags.numbers(tag)])


def _check_size(width: int, height: int, bits: int) -> None:
    if width * height * bits > 8 * DECODED_BYTES:
        raise TooLarge(
            _(
                "The photograph has {width:,} × {height:,} pixels, which take more than {most:,} bytes when opened.",
                width=width,
                height=height,
                most=DECODED_BYTES,
            ).then(_SMALLER)
        )


def _ffmpeg_decodes(path: Path, demuxer: str) -> bool:
    with suppress(UnreadableError), opened(path, demuxer) as container:
        stream = container.streams.video[0]
        stream.codec_context.options = decoding(demuxer)
        return next(container.decode(stream), None) is not None
    return False


def _learn_heic() -> None:
    try:
        from pi_heif import register_heif_opener
    # It has no build for Windows on ARM.
    except ImportError:
        raise Malformed(_("This computer cannot read HEIC. Save the photograph as JPEG, and add that.")) from None
    register_heif_opener()


def _decode_with_pillow(path: Path, plugin: str) -> None:
    """HEIC, BigTIFF and the rarer kinds of TIFF. Any other picture that comes here is damaged or too large."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=[plugin]) as picture:
            width, height = picture.size
            if width * height > (WEBP_PIXELS if plugin == "WEBP" else PIXELS):
                size = _("The photograph has {width:,} × {height:,} pixels.", width=width, height=height)
                raise TooLarge(size.then(_SMALLER))
            if plugin not in ("TIFF", "HEIF"):
                raise UnreadableError
            picture.load()
    except Image.DecompressionBombError:
        raise TooLarge(_("The photograph has too many pixels.").then(_SMALLER)) from None
    except TooLarge:
        raise
    # Pillow's readers meet a damaged file with errors of every class.
    except Exception as error:
        raise UnreadableError from error
