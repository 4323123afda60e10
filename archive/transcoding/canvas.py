"""Drawing frames of any size, turn and colours upright on one canvas."""

import struct
from fractions import Fraction
from typing import NamedTuple

import av
import av.filter
import numpy as np

from archive.transcoding.colours import Colours, Filter


class Canvas(NamedTuple):
    width: int
    height: int
    pixels: str = "yuv420p"
    colours: Colours = Colours()
    pixel_aspect: float = 1
    interlaced: bool = False


def is_on_its_side(frame: av.VideoFrame) -> bool:
    return any(name == "transpose" for name, _arguments in _turns(frame))


def even(length: float) -> int:
    return max(2, 2 * round(length / 2))


class Painter:
    """What it paints has no side data, where captions and a camera's notes travel."""

    def __init__(self, canvas: Canvas, pixel_aspect: float = 1) -> None:
        self._canvas, self._pixel_aspect = canvas, pixel_aspect
        self._suits: object = None

    def blank(self) -> av.VideoFrame:
        black = np.zeros((self._canvas.height, self._canvas.width, 3), np.uint8)
        return Painter(self._canvas, self._canvas.pixel_aspect).paint(av.VideoFrame.from_ndarray(black, "rgb24"))

    def paint(self, frame: av.VideoFrame) -> av.VideoFrame:
        colours = Colours.of(frame)
        suits = frame.width, frame.height, frame.format.name, colours, frame.interlaced_frame, _turns(frame)
        if suits != self._suits:
            self._suits, self._graph = suits, av.filter.Graph()
            self._graph.threads = 1
            start = self._graph.add_buffer(None, frame.width, frame.height, frame.format, time_base=Fraction(1, 1000))
            filters = [self._graph.add(name, arguments or None) for name, arguments in self._filters(frame, colours)]
            self._graph.link_nodes(start, *filters, self._graph.add("buffersink")).configure()
        if not frame.format.is_rgb:
            frame.colorspace = colours.matrix
        self._graph.vpush(frame)
        return self._graph.vpull()

    def _filters(self, frame: av.VideoFrame, colours: Colours) -> list[Filter]:
        canvas, wanted = self._canvas, self._canvas.colours
        sideways = is_on_its_side(frame)
        aspect = frame.width * self._pixel_aspect / frame.height
        aspect = (1 / aspect if sideways else aspect) / canvas.pixel_aspect
        width, height = canvas.width, canvas.height
        if abs(aspect * height / width - 1) > 0.03:
            width, height = min(width, even(height * aspect)), min(height, even(width / aspect))
        size = f"{height}:{width}" if sideways else f"{width}:{height}"
        into = f"out_color_matrix={wanted.matrix}:out_range={wanted.range}"
        filters = [("sidedata", "mode=delete")]
        if frame.interlaced_frame and not canvas.interlaced:
            # Better deinterlacers mix neighbouring frames, of which one may be blanked.
            filters += [("field", "top")]
        if wanted == Colours() and (conversion := colours.to_ordinary()):
            filters += [("scale", size), *conversion, ("scale", into)]
        else:
            filters += [("scale", f"{size}:{into}")]
        return [*filters, ("format", canvas.pixels), *_turns(frame), ("pad", f"{canvas.width}:{canvas.height}:-1:-1")]


def _turns(frame: av.VideoFrame) -> list[Filter]:
    """What the frame's display matrix asks for: quarter turns, and the mirror of a phone's front camera."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return []
    a, b, _u, c, d = struct.unpack_from("=5i", bytes(matrix))
    sideways = abs(b) > abs(a)
    across, down = (c, b) if sideways else (a, d)
    return [("transpose", "cclock_flip")] * sideways + [("hflip", "")] * (across < 0) + [("vflip", "")] * (down < 0)
