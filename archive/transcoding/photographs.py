"""A photograph's copy: its pixels alone, upright and in sRGB.

It is a JPEG of up to 3,000 pixels a side, never enlarged, and white where the original is transparent. Of an
animation, a burst or a TIFF with several pages, it shows the first or main picture.
"""

import io
import warnings
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageCms

from archive.transcoding.damage import damaged, is_of_the_machine
from archive.transcoding.pictures import LONGEST_SIDE, save_sizes
from domain.media.copies import Part
from domain.media.types import FORMAT_OF, MediaType

_LARGEST = LONGEST_SIDE["copy"]
_LOGO_SIDE = 512
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def copy_photograph(path: Path, media_type: MediaType, paths: Mapping[Part, Path]) -> None:
    picture, alpha = _shown(path, media_type, _LARGEST)
    if alpha:
        picture = Image.composite(picture, Image.new("RGB", picture.size, "white"), alpha)
    save_sizes(picture, paths, "copy", "medium", "small")


def copy_logo(path: Path, media_type: MediaType, target: Path) -> None:
    picture, alpha = _shown(path, media_type, _LOGO_SIDE)
    if alpha:
        picture.putalpha(alpha)
    picture.info = {}
    picture.save(target, "PNG")


def _shown(path: Path, media_type: MediaType, side: int) -> tuple[Image.Image, Image.Image | None]:
    """Its colours, and how opaque it is."""
    with warnings.catch_warnings():
        # Pillow warns of each broken tag.
        warnings.simplefilter("ignore")
        picture = _decoded(path, media_type)
        turn = _turn(picture)
    profile, film_colours = picture.info.get("icc_profile"), picture.info.get("nclx_profile")
    picture = _in_8_bits(picture)
    picture.thumbnail((side, side), Image.Resampling.LANCZOS)
    picture = picture if turn is None else picture.transpose(turn)
    alpha = picture.getchannel("A") if picture.mode in ("LA", "RGBA") else None
    picture = _in_srgb(picture.convert(picture.mode[:-1]) if alpha else picture, profile)
    if film_colours and not profile:
        picture = _from_film_colours(picture, film_colours)
    return picture, alpha


def _decoded(path: Path, media_type: MediaType) -> Image.Image:
    readers = [_by_libheif] if media_type == "image/heic" else [_by_pillow, _by_ffmpeg]
    for read in readers:
        try:
            return read(path, media_type)
        # Decoders raise errors of every kind at broken bytes.
        except Exception as error:
            if is_of_the_machine(error):
                raise
    raise damaged()


def _by_pillow(path: Path, media_type: MediaType) -> Image.Image:
    with path.open("rb") as file:
        picture = Image.open(file, formats=[media_type.removeprefix("image/").upper()])
        scale = min(1, _LARGEST / max(picture.size))
        picture.draft(None, (max(1, round(picture.width * scale)), max(1, round(picture.height * scale))))
        picture.load()
        return picture


def _by_libheif(path: Path, media_type: MediaType) -> Image.Image:
    import pi_heif

    # It comes upright, with the orientation in its tags reset.
    picture: Image.Image = pi_heif.open_heif(path).to_pillow()
    return picture


def _from_film_colours(picture: Image.Image, stated: Mapping[str, int]) -> Image.Image:
    """A HEIC may state its colours as a film does, and have no profile."""
    import av

    from archive.transcoding.canvas import Canvas, Painter

    frame = av.VideoFrame.from_ndarray(np.asarray(picture.convert("RGB")), "rgb24")
    frame.color_primaries, frame.color_trc = stated["color_primaries"], stated["transfer_characteristics"]
    return Image.fromarray(Painter(Canvas(*picture.size, "rgb24")).paint(frame).to_ndarray())


def _by_ffmpeg(path: Path, media_type: MediaType) -> Image.Image:
    """For what the probe accepts and Pillow does not, such as a wrong checksum or a TIFF of floats."""
    import av

    demuxer = FORMAT_OF[media_type].demuxer
    with path.open("rb") as file, av.open(file, "r", demuxer, container_options={"protocol_whitelist": "none"}) as read:
        frame = next(read.decode(video=0))
        return Image.fromarray(frame.to_ndarray(format="rgba")).rotate(frame.rotation, expand=True)


def _turn(picture: Image.Image) -> Image.Transpose | None:
    try:
        return _UPRIGHT.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:
        # Broken tags do not spoil the picture.
        return None


def _in_8_bits(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I") or picture.mode == "F":
        # Pillow's own conversion turns everything above 255 white.
        values = np.asarray(picture)
        bits = getattr(picture, "tag_v2", {}).get(ExifTags.Base.BitsPerSample, (16,))[0]
        white = 1.0 if picture.mode == "F" else 2.0**bits - 1
        if not picture.mode.startswith("I;16"):
            white = max(1.0, float(np.nanmax(values)))
        grey = np.empty(values.shape, np.uint8)
        for row, each in zip(grey, values, strict=True):
            row[:] = np.nan_to_num(each * (255 / white)).clip(0, 255).round()
        return Image.fromarray(grey)
    if picture.has_transparency_data:
        wanted = "LA" if picture.mode in ("1", "L", "LA") else "RGBA"
    else:
        wanted = {"1": "L", "L": "L", "CMYK": "CMYK", "LAB": "LAB"}.get(picture.mode, "RGB")
    return picture if picture.mode == wanted else picture.convert(wanted)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        # As in a browser, a profile that is broken or does not suit the picture is ignored.
        with suppress(ImageCms.PyCMSError, OSError, TypeError):
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            return ImageCms.profileToProfile(picture, own, ImageCms.createProfile("sRGB"), outputMode="RGB") or picture
    return picture.convert("RGB")
