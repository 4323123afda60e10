"""Writing tracks of sound and moving pictures into one file, with no tags."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from operator import itemgetter
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer
from av.video.frame import PictureType

from archive.transcoding.canvas import Canvas
from archive.transcoding.film import Shot
from archive.transcoding.sound import Block, Shape

Encoded = Iterator[tuple[float, list["av.Packet[Any]"]]]
"""The second that a track has reached, and the packets that this gave."""

KEY_FRAME_SECONDS = 2
_TICKS = 90_000


def open_output(path: Path, muxer: str, **options: str) -> OutputContainer:
    return av.open(str(path.absolute()), "w", muxer, container_options={"fflags": "+bitexact", **options})


def add_sound(output: OutputContainer, codec: str, shape: Shape, blocks: Iterable[Block], **options: str) -> Encoded:
    stream: Any = output.add_stream(codec, shape.rate, {"flags": "+bitexact", **options}, layout=shape.layout)
    offered = [each.name for each in stream.codec_context.codec.audio_formats]
    stream.format = shape.format if shape.format in offered else shape.format.removesuffix("p")

    def encoded() -> Encoded:
        reached = 0.0
        for block in blocks:
            reached = block.end / shape.rate
            yield reached, stream.encode(shape.frame(block.samples, block.first))
        yield reached, stream.encode(None)

    return encoded()


def add_film(
    output: OutputContainer, canvas: Canvas, shots: Iterable[Shot], blank: av.VideoFrame, **options: str
) -> Encoded:
    """The shots' frames are painted on the canvas already."""
    # With no B-frames, packets come in the order of their times, and each keeps its own length.
    options |= {"bf": "0", "forced-idr": "1", "flags": "+bitexact+ildct" if canvas.interlaced else "+bitexact"}
    stream = output.add_stream("libx264", 30, options, time_base=Fraction(1, _TICKS))
    codec = stream.codec_context
    codec.width, codec.height, codec.pix_fmt = canvas.width, canvas.height, canvas.pixels
    codec.colorspace, codec.color_range, codec.color_primaries, codec.color_trc = canvas.colours
    codec.sample_aspect_ratio = Fraction(canvas.pixel_aspect).limit_denominator(1000)
    # Each thread reserves memory, and a job's is capped.
    codec.thread_type, codec.thread_count = "FRAME", 4
    lengths: dict[int | None, int] = {}

    def packets(frame: av.VideoFrame | None) -> list["av.Packet[Any]"]:
        made = stream.encode(frame)
        for packet in made:
            packet.duration = lengths.pop(packet.pts)
        return list(made)

    def encoded() -> Encoded:
        reached, key, was_blank = 0, -math.inf, False
        for shot in shots:
            frame, end = shot.frame or blank, round(shot.end * _TICKS)
            # A frame that stays long is repeated, so that a key frame is always near.
            while end - reached >= _TICKS // 1000:
                length = end - reached if end - reached < 1.5 * _TICKS else _TICKS
                if was_blank != (frame is blank) or reached - key >= KEY_FRAME_SECONDS * _TICKS:
                    key, was_blank = reached, frame is blank
                frame.pict_type = PictureType.I if key == reached else PictureType.NONE
                frame.time_base, frame.pts, lengths[reached] = codec.time_base, reached, length
                reached += length
                yield reached / _TICKS, packets(frame)
        yield reached / _TICKS, packets(None)

    return encoded()


def write_tracks(output: OutputContainer, tracks: Iterable[Encoded], report: Callable[[float], None]) -> float:
    """Gives the length of the longest, in seconds."""
    reached = 0.0
    for reached, packets in heapq.merge(*tracks, key=itemgetter(0)):
        output.mux(packets)
        report(reached)
    return reached
