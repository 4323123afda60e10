"""A recording's copy: AAC and H.264 in MP4, whose table of samples lets every browser seek exactly.

Sound is 44.1 or 48 kHz at 72 kbit/s a channel, which is 32 MB an hour in mono. Further channels go to both sides,
and several tracks are mixed in equal parts. Of several tracks of video it has the one that a player would choose:
upright, in square pixels, within 1,280 by 720 or 720 by 1,280, in 8-bit BT.709, with one field of an interlaced
frame. It keeps its times, thinned to about 30 frames a second, with a key frame about every 2 seconds.

Safari is the reason for these codecs. Only the MP4's index, which comes first in the file, is held in memory until
the end, at about 11 MB an hour.

A closed stretch is silent and black, and all times stay as they are. Its samples are zeroed before anything is
resampled or encoded. A frame that is on show during any part of it is black for as long as it is on show.

A clip holds its stretch alone, and starts at 0. It is found by seeking in uncompressed WAV and AIFF, in FLAC, and
for the picture in MP4, MOV and Matroska. Other sound is decoded from its start, so that its times are those of the
whole copy.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import Interpolation

from archive.transcoding.canvas import Canvas, Painter, even, is_on_its_side
from archive.transcoding.encoding import Encoded, add_film, add_sound, open_output, write_tracks
from archive.transcoding.film import Shot, largest_frame, read_film
from archive.transcoding.sound import Block, Shape, decoded_blocks, read_sound, together
from archive.transcoding.source import Source
from archive.transcoding.waveform import Waveform
from domain.errors import Malformed
from domain.media.copies import Part, Recipe
from domain.text.messages import _

AAC = {"aac_coder": "fast"}
BITS_A_CHANNEL = 72_000
LONG_SIDE, SHORT_SIDE = 1280, 720
_SHORTEST_FRAME = 0.03
_POSTER_SECOND = 1
"""Films often open on black, or on the floor."""


def copy_recording(path: Path, recipe: Recipe, paths: Mapping[Part, Path], progress: Callable[[float], None]) -> None:
    source = Source(path, recipe.media_type)
    shape = _shape(source)
    waveform, poster = Waveform(shape.rate), _Poster()
    with open_output(paths["copy"], "mp4", movflags="+faststart") as output:
        tracks = [_film(output, source, recipe, poster)] if source.films else []
        if source.sounds:
            sounds = [read_sound(source, each, shape, recipe.silenced, recipe.clip) for each in source.sounds]
            blocks = _drawn(together(sounds), waveform)
            tracks.append(add_sound(output, "aac", shape, blocks, b=str(BITS_A_CHANNEL * shape.channels), **AAC))
        length = (recipe.clip[1] - recipe.clip[0]) / 1000 if recipe.clip else 0
        seconds = write_tracks(output, tracks, source.reporter(progress, length))
    if not seconds:
        raise Malformed(_("The recording ends before the stretch begins."))
    waveform.save(paths["waveform"], seconds)
    if "small" in paths:
        poster.save(paths)


def _shape(source: Source) -> Shape:
    shapes = [next(decoded_blocks(source, each)).shape for each in source.sounds]
    rate = 48_000 if shapes and shapes[0].rate % 48_000 == 0 else 44_100
    is_stereo = any(each.channels > 1 for each in shapes)
    return Shape(rate, 2, "stereo", "float32") if is_stereo else Shape(rate, 1, "mono", "float32")


def _drawn(blocks: Iterable[Block], waveform: Waveform) -> Iterator[Block]:
    for block in blocks:
        # A recorder's floats may pass full scale or be no numbers, which the encoder refuses.
        samples = block.samples.clip(-1, 1)
        samples[np.isnan(samples)] = 0
        waveform.add(block.first, samples)
        yield block._replace(samples=samples)


class _Poster:
    frame: av.VideoFrame | None = None
    _settled = False

    def offer(self, shot: Shot) -> None:
        if shot.frame and not self._settled:
            self.frame, self._settled = shot.frame, shot.end > _POSTER_SECOND

    def save(self, paths: Mapping[Part, Path]) -> None:
        from PIL import Image

        from archive.transcoding.pictures import save_sizes

        frame = self.frame or Painter(Canvas(LONG_SIDE, SHORT_SIDE)).blank()
        exactly = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
        save_sizes(Image.fromarray(frame.to_ndarray(format="rgb24", interpolation=exactly)), paths, "medium", "small")


def _film(output: OutputContainer, source: Source, recipe: Recipe, poster: _Poster) -> Encoded:
    track = source.films[0]
    largest = largest_frame(source, track, recipe.clip)
    width, height = largest.width * track.pixel_aspect, float(largest.height)
    if is_on_its_side(largest):
        width, height = height, width
    scale = min(1, LONG_SIDE / max(width, height), SHORT_SIDE / min(width, height))
    canvas = Canvas(even(width * scale), even(height * scale))
    painter = Painter(canvas, track.pixel_aspect)
    poster.frame = blank = painter.blank()

    def painted() -> Iterator[Shot]:
        for shot in read_film(source, track, recipe.silenced, recipe.clip, shortest=_SHORTEST_FRAME):
            shot = shot._replace(frame=shot.frame and painter.paint(shot.frame))
            poster.offer(shot)
            yield shot

    return add_film(output, canvas, painted(), blank, preset="veryfast", crf="24", level="4.0")
