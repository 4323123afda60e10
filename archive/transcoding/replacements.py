"""The file that takes an original's place when stretches of it are erased.

It is built from decoded samples and frames alone, so no tag, caption, cover or unknown track can carry a stretch over.

Every other sample equals the decoded original's, in every track, at its rate, channels and depth.

- Of one track that decodes to 16 or 24 bits, in up to 8 channels: FLAC.
- Of any other single track: WAV. MP3, AAC and Opus decode to 32-bit floats, which take 1.4 GB for an hour of stereo.
- Of several tracks of sound: Matroska, with each in FLAC or uncompressed.
- Of video: Matroska, with such sound and H.264 at CRF 14, upright, in its own size, colours and up to 10 bits.

- The picture is encoded anew at each erasure, and loses a little each time.
- A track whose rate or channels change midway is kept at its highest rate and with its most channels.
- Gaps and overlaps are treated as in the copy.
- Whatever cannot be decoded is dropped, since it might hold the stretch: damaged frames, subtitles, data tracks, and
  a track in an unknown codec, such as an iPhone's spatial sound.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import av
from av.container import OutputContainer

from archive.transcoding.canvas import Canvas, Painter, even, is_on_its_side
from archive.transcoding.colours import Colours
from archive.transcoding.encoding import Encoded, add_film, add_sound, open_output, write_tracks
from archive.transcoding.film import largest_frame, read_film
from archive.transcoding.sound import Shape, decoded_blocks, read_sound
from archive.transcoding.source import Source, Track
from domain.media.stretches import Stretch
from domain.media.types import MediaType

_PCM = {"uint8": "pcm_u8", "int16": "pcm_s16le", "int32": "pcm_s32le", "float32": "pcm_f32le", "float64": "pcm_f64le"}
_FLAC_CHANNELS = 8


def write_replacement(
    path: Path, media_type: MediaType, stretches: Sequence[Stretch], target: Path, progress: Callable[[float], None]
) -> MediaType:
    source = Source(path, media_type)
    sounds = [(track, *_lossless(source, track)) for track in source.sounds]
    if source.films or len(sounds) > 1:
        muxer, written = "matroska", "video/x-matroska" if source.films else "audio/x-matroska"
    else:
        muxer, written = ("flac", "audio/flac") if sounds[0][2] == "flac" else ("wav", "audio/wav")
    with open_output(target, muxer, **({"rf64": "auto"} if muxer == "wav" else {})) as output:
        tracks = [_film(output, source, track, stretches) for track in source.films]
        for track, shape, codec in sounds:
            tracks.append(add_sound(output, codec, shape, read_sound(source, track, shape, stretches)))
        write_tracks(output, tracks, source.reporter(progress))
    return written


def _lossless(source: Source, track: Track) -> tuple[Shape, str]:
    """A shape and a codec that hold every sample of the track, which only reading all of it can tell."""
    shapes: dict[Shape, None] = {}
    over_24_bits = False
    for block in decoded_blocks(source, track):
        shapes[block.shape] = None
        over_24_bits = over_24_bits or (block.shape.sample_type == "int32" and bool((block.samples & 0xFF).any()))
    shape = max(shapes, key=lambda each: each.channels)._replace(rate=max(each.rate for each in shapes))
    if len(shapes) > 1:
        wide = over_24_bits or any(each.sample_type == "float64" for each in shapes)
        shape = shape._replace(sample_type="float64" if wide else "float32")
    if shape.sample_type not in ("int16", "int32") or over_24_bits:
        return shape, _PCM[shape.sample_type]
    if shape.channels > _FLAC_CHANNELS:
        return shape, "pcm_s24le" if shape.sample_type == "int32" else "pcm_s16le"
    return shape, "flac"


def _film(output: OutputContainer, source: Source, track: Track, stretches: Sequence[Stretch]) -> Encoded:
    largest = largest_frame(source, track)
    width, height, aspect = even(largest.width), even(largest.height), track.pixel_aspect
    if sideways := is_on_its_side(largest):
        width, height, aspect = height, width, 1 / aspect
    interlaced = largest.interlaced_frame and not sideways
    canvas = Canvas(width, height, _pixels(largest), Colours.of(largest), aspect, interlaced)
    painter = Painter(canvas, track.pixel_aspect)
    shots = (
        shot._replace(frame=shot.frame and painter.paint(shot.frame)) for shot in read_film(source, track, stretches)
    )
    # Looking ahead, the encoder would hold over a gigabyte of 4K frames.
    frugal = {"tune": "zerolatency", "thread_type": "slice"}
    return add_film(output, canvas, shots, painter.blank(), preset="veryfast", crf="14", **frugal)


def _pixels(frame: av.VideoFrame) -> str:
    name = frame.format.name
    chroma = "444" if frame.format.is_rgb or "444" in name else "422" if "422" in name else "420"
    return f"yuv{chroma}p10le" if frame.format.components[0].bits > 8 else f"yuv{chroma}p"
