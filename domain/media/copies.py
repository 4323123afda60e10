"""What a copy of a recording, a photograph or a document is made from, and the files that it has."""

from typing import Literal, NamedTuple

from domain.media.stretches import Stretch
from domain.media.types import MediaType

Part = Literal["copy", "small", "medium", "waveform"]
"""The copy itself; a picture, a film's frame or a first page in two smaller sizes; the peaks of the sound."""


class Recipe(NamedTuple):
    """Equal recipes give the same copy."""

    original: str
    """Its SHA-256."""
    media_type: MediaType
    """The original's."""
    silenced: tuple[Stretch, ...] = ()
    """As `joined` gives them, in the original's times."""
    clip: Stretch | None = None
    """If given, the copy holds this stretch alone, and starts at 0."""
