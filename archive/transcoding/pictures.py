"""Saving a picture in its sizes."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from domain.media.copies import Part

LONGEST_SIDE: dict[Part, int] = {"copy": 3000, "medium": 1280, "small": 400}


def save_sizes(picture: Image.Image, paths: Mapping[Part, Path], *parts: Part) -> None:
    """Takes sRGB, and the parts from the largest down. A small picture is not enlarged."""
    bare = picture.convert("RGB")
    # Pillow would carry a comment over by itself.
    bare.info = {}
    for part in parts:
        bare.thumbnail((LONGEST_SIDE[part], LONGEST_SIDE[part]), Image.Resampling.LANCZOS)
        bare.save(paths[part], "JPEG", quality=85, progressive=True)
