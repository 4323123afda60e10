"""Small, real media files, made on the spot."""

import io
import math
from array import array
from fractions import Fraction

import av

RATE = 48_000
FRAMES_A_SECOND = 10
RECORDINGS = {
    "wav": ("wav", "pcm_s16le", None),
    "mp3": ("mp3", "libmp3lame", None),
    "m4a": ("ipod", "aac", None),
    "ogg": ("ogg", "libopus", None),
    "flac": ("flac", "flac", None),
    "webm": ("webm", "libopus", None),
    "mp4": ("mp4", "aac", "libx264"),
}
PHOTOGRAPHS = {
    "jpeg": ("mjpeg", "yuvj420p"),
    "png": ("png", "rgb24"),
    "webp": ("libwebp", "yuv420p"),
    "tiff": ("tiff", "rgb24"),
}


def make_media(kind: str, seconds: float = 2, pitch: int = 440) -> bytes:
    """A tone, or a picture whose colours follow `pitch`. The same arguments give the same bytes."""
    if kind in PHOTOGRAPHS:
        return make_photograph(kind, pitch)
    return make_recording(*RECORDINGS[kind], seconds=seconds, pitch=pitch)


def make_photograph(kind: str, pitch: int = 440) -> bytes:
    codec, pixels = PHOTOGRAPHS[kind]
    encoder = av.CodecContext.create(codec, "w")
    encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = 64, 48, pixels, Fraction(1)
    packets = [*encoder.encode(_picture(pitch).reformat(format=pixels)), *encoder.encode(None)]
    return b"".join(map(bytes, packets))


def make_recording(
    muxer: str,
    audio: str | None,
    video: str | None = None,
    *,
    seconds: float = 2,
    pitch: int = 440,
    options: dict[str, str] | None = None,
) -> bytes:
    saved = io.BytesIO()
    with av.open(saved, "w", format=muxer, container_options={"fflags": "+bitexact", **(options or {})}) as container:
        if video:
            film = container.add_stream(video, rate=FRAMES_A_SECOND)
            film.width, film.height, film.pix_fmt = 64, 48, "yuv420p"
        if audio:
            # FFmpeg's own Vorbis encoder is experimental, and knows only stereo.
            layout = "stereo" if audio == "vorbis" else "mono"
            sound = container.add_stream(audio, rate=RATE, layout=layout, options={"strict": "experimental"})
            second, samples = _second_of(pitch), round(seconds * RATE)
            for start in range(0, samples, RATE):
                frame = av.AudioFrame(format="s16", layout="mono", samples=min(RATE, samples - start))
                frame.planes[0].update(second[: 2 * frame.samples])
                frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), start
                container.mux(sound.encode(frame))
            container.mux(sound.encode(None))
        if video:
            for number in range(max(1, round(seconds * FRAMES_A_SECOND))):
                picture = _picture(pitch + number)
                picture.time_base, picture.pts = Fraction(1, FRAMES_A_SECOND), number
                container.mux(film.encode(picture))
            container.mux(film.encode(None))
    return saved.getvalue()


def _second_of(pitch: int) -> bytes:
    return array("h", (round(12_000 * math.sin(math.tau * pitch * at / RATE)) for at in range(RATE))).tobytes()


def _picture(pitch: int) -> av.VideoFrame:
    picture = av.VideoFrame(64, 48, "rgb24")
    picture.planes[0].update(bytes(at * pitch // 97 % 256 for at in range(picture.planes[0].buffer_size)))
    return picture
