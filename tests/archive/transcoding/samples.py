"""Recordings whose content tells the time, and ways to read it back from their copies."""

import json
import tempfile
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Interpolation

from archive.storage.media_probe import probe
from archive.transcoding import cut_out, make_copy, parts_of
from domain.media.copies import Recipe

EXACTLY = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
LOUD = (1.0, 1.5)
"""The seconds between which the tone is loud."""
TENTHS = [number / 10 for number in range(30)]


def tone(rate=48_000, start=0.0, end=3.0, channels=1):
    times = np.arange(round(start * rate), round(end * rate)) / rate
    volume = np.where((LOUD[0] <= times) & (times < LOUD[1]), 0.6, 0.1)
    return np.array([volume * np.sin(2 * np.pi * (440 + 50 * each) * times) for each in range(channels)])


def picture(second, size=(64, 48)):
    """Grey, and lighter as time passes, with a red top left quarter."""
    pixels = np.full((size[1], size[0], 3), round(40 + 60 * second), np.uint8)
    pixels[: size[1] // 2, : size[0] // 2] = 220, 30, 30
    return pixels


def second_of(pixels):
    """The time that a picture tells, or None if it is blank."""
    return None if pixels.max() <= 2 else round((float(pixels[-8:, -8:].mean()) - 40) / 60, 1)


def red_corner(pixels):
    corners = {"top left": (4, 4), "top right": (4, -5), "bottom left": (-5, 4), "bottom right": (-5, -5)}
    (name,) = (name for name, at in corners.items() if int(pixels[at][0]) - int(pixels[at][1]) > 100)
    return name


def sound(codec, rate=48_000, layout="mono", pieces=None, sample_format=None):
    """A track for `record`. A piece is the second at which it starts, and its samples."""

    def add(container):
        stream = container.add_stream(codec, rate, {"strict": "experimental"}, layout=layout)
        stream.bit_rate = 48_000 if codec == "wmav2" else 0
        stream.format = sample_format or stream.format
        yield
        for start, samples in pieces or [(0, tone(rate, channels=stream.layout.nb_channels))]:
            for at in range(0, samples.shape[1], 960):
                frame = av.AudioFrame.from_ndarray(samples[:, at : at + 960].copy(), "dblp", layout)
                frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), round(start * rate) + at
                yield from stream.encode(frame)
        yield from stream.encode(None)

    return add


def film(codec="libx264", times=TENTHS, size=(64, 48), draw=picture, turn=None, options=None, **settings):
    """A track for `record`. `turn` is degrees anticlockwise, and whether to mirror. `settings` are the codec's."""

    def add(container):
        stream = container.add_stream(codec, 10, options, width=size[0], height=size[1], time_base=Fraction(1, 1000))
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        if turn:
            stream.set_display_rotation(turn[0], hflip=turn[1])
        yield
        for second in times:
            pixels = draw(second, size)
            frame = av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(
                format=stream.pix_fmt, dst_colorspace="itu709" if min(size) >= 720 else "itu601"
            )
            frame.time_base, frame.pts = Fraction(1, 1000), round(second * 1000)
            for packet in stream.encode(frame):
                packet.duration = round(0.1 / packet.time_base)
                yield packet
        for packet in stream.encode(None):
            packet.duration = round(0.1 / packet.time_base)
            yield packet

    return add


def record(folder, muxer, *tracks, tags=None, **options):
    path = Path(tempfile.mkdtemp(dir=folder), "original")
    with av.open(str(path), "w", muxer, container_options=options) as container:
        container.metadata.update(tags or {})
        writers = [track(container) for track in tracks]
        for writer in writers:
            next(writer)
        for stream in container.streams:
            stream.metadata.update(tags or {})
        packets = [packet for writer in writers for packet in writer]
        container.mux(sorted(packets, key=lambda each: (each.dts or 0) * each.time_base))
    return path


def saved(folder, content):
    path = Path(tempfile.mkdtemp(dir=folder), "original")
    path.write_bytes(content)
    return path


def copy_of(path, silenced=(), clip=None, media_type=None, progress=lambda share: None):
    media_type = media_type or probe(path).media_type
    folder = Path(tempfile.mkdtemp(dir=path.parent))
    make_copy(path, Recipe("0" * 64, media_type, tuple(silenced), clip), folder, progress)
    parts = {part: folder / file.name for part, file in parts_of(media_type).items()}
    assert set(folder.iterdir()) == set(parts.values())
    return parts


def replacement_of(path, *stretches):
    target = Path(tempfile.mkdtemp(dir=path.parent), "replacement")
    media_type = cut_out(path, probe(path).media_type, stretches, target, lambda share: None)
    assert probe(target).media_type == media_type
    return target, media_type


def samples_of(path, track=0):
    """The rate, and a row for each channel."""
    with av.open(str(path)) as container:
        frames = list(container.decode(audio=track))
    rows = [
        each.to_ndarray() if each.format.is_planar else each.to_ndarray().reshape(each.samples, -1).T for each in frames
    ]
    return frames[0].sample_rate, np.concatenate(rows, axis=1)


def loudest(path, start, end):
    rate, samples = samples_of(path)
    return float(np.abs(samples[:, round(start * rate) : round(end * rate)]).max())


def loud_between(path):
    rate, samples = samples_of(path)
    level = np.abs(samples[0])
    loud = np.flatnonzero(level > level.max() / 2) / rate
    return loud[0], loud[-1]


def frames_of(path):
    with av.open(str(path)) as container:
        return {
            round(each.time, 3): each.to_ndarray(format="rgb24", interpolation=EXACTLY)
            for each in container.decode(video=0)
        }


def times_told(path):
    return {second: second_of(pixels) for second, pixels in frames_of(path).items()}


def seconds_of(path):
    with av.open(str(path)) as container:
        return container.duration / av.time_base


def waveform_of(parts):
    return json.loads(parts["waveform"].read_text())
