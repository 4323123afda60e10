import io
import struct

import av
import numpy as np
import pytest
from PIL import Image, ImageCms

from archive.transcoding.pictures import LONGEST_SIDE
from tests.archive.transcoding.samples import copy_of, picture, red_corner, saved
from tests.media import make_exif, make_heic, make_tagged_photograph


def encoded(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def copies(folder, content):
    """Each size, checked to hold nothing but pixels."""
    sizes = {}
    for part, path in copy_of(saved(folder, content)).items():
        with Image.open(path) as image:
            assert (image.format, [name for name, _content in image.applist]) == ("JPEG", ["APP0"])
            sizes[part] = np.asarray(image)
    return sizes


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "corner"), list(enumerate(["top left", "top right", "bottom right", "bottom left"] * 2, 1))
)
def test_a_photograph_is_copied_upright_without_its_tags(tmp_path, kind, orientation, corner):
    exif = make_exif(located=True, orientation=orientation).tobytes()
    content = encoded(Image.fromarray(picture(1)), kind, exif=exif, comment="Bonaria", xmp=b"<x>Bonaria</x>")

    for pixels in copies(tmp_path, content).values():
        assert (pixels.shape[:2], red_corner(pixels)) == ((48, 64) if orientation < 5 else (64, 48), corner)


def test_a_heic_is_turned_once(tmp_path):
    lying, upright = (
        copies(tmp_path, make_tagged_photograph("heic", located=True, orientation=each))["copy"] for each in (1, 6)
    )

    assert upright.shape == (64, 48, 3)
    assert np.abs(np.rot90(lying, -1).astype(int) - upright).mean() < 5


def test_a_heic_in_wide_colours_is_converted(tmp_path):
    srgb, p3 = (copies(tmp_path, make_heic(440, b"", 0, primaries))["copy"].astype(int) for primaries in (1, 12))

    assert np.ptp(p3, axis=2).mean() > 1.05 * np.ptp(srgb, axis=2).mean()
    assert p3.mean() == pytest.approx(srgb.mean(), abs=5)


def test_a_large_photograph_gets_three_sizes(tmp_path):
    sizes = copies(tmp_path, encoded(Image.new("RGB", (6400, 320), "teal"), "JPEG"))

    assert {part: pixels.shape[:2] for part, pixels in sizes.items()} == {
        part: (side // 20, side) for part, side in LONGEST_SIDE.items()
    }


def swapped_profile():
    """sRGB with its red and green exchanged."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"....").replace(b"gXYZ", b"rXYZ").replace(b"....", b"gXYZ")


def plain(mode, colour, kind="TIFF", **options):
    return encoded(Image.new(mode, (16, 16), colour), kind, **options)


def deep_colour():
    encoder = av.CodecContext.create("tiff", "w")
    encoder.width, encoder.height, encoder.pix_fmt = 16, 16, "rgb48le"
    frame = av.VideoFrame.from_ndarray(np.full((16, 16, 3), (0xC000, 0x8000, 0x4000), np.uint16), "rgb48le")
    return bytes(encoder.encode(frame)[0])


def with_wrong_checksum():
    content = plain("RGB", (200, 100, 50), "PNG")
    return content[:33] + struct.pack(">I", 3) + b"tEXta\0b" + bytes(4) + content[33:]


@pytest.mark.parametrize(
    ("make", "colour"),
    [
        (lambda: plain("I;16", 0x8000), (128, 128, 128)),
        (lambda: plain("I;16B", 0x4040), (64, 64, 64)),
        (lambda: plain("I;16", 0x8000, "PNG"), (128, 128, 128)),
        (deep_colour, (192, 128, 64)),
        (lambda: plain("CMYK", (0, 255, 255, 0)), (255, 0, 0)),
        (lambda: plain("CMYK", (0, 255, 255, 0), "JPEG"), (255, 0, 0)),
        (lambda: plain("1", 1, compression="group4"), (255, 255, 255)),
        (lambda: plain("RGB", (200, 100, 50), big_tiff=True), (200, 100, 50)),
        (lambda: plain("RGBA", (0, 0, 0, 128)), (127, 127, 127)),
        (lambda: plain("LA", (0, 0), "PNG"), (255, 255, 255)),
        (lambda: plain("P", 0, "PNG", transparency=0), (255, 255, 255)),
        (lambda: plain("RGB", (200, 0, 0), "JPEG", icc_profile=swapped_profile()), (0, 200, 0)),
        (lambda: plain("RGBA", (200, 0, 0, 255), "PNG", icc_profile=swapped_profile()), (0, 200, 0)),
        (lambda: plain("RGB", (200, 0, 0), "JPEG", icc_profile=b"rotto" * 50), (200, 0, 0)),
        (lambda: plain("RGB", (200, 0, 0), "JPEG", exif=b"Exif\0\0rotto"), (200, 0, 0)),
        (with_wrong_checksum, (200, 100, 50)),
    ],
)
def test_any_kind_of_pixels_comes_out_in_srgb_on_white(tmp_path, make, colour):
    assert copies(tmp_path, make())["copy"][8, 8].tolist() == pytest.approx(colour, abs=3)
