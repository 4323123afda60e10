from fractions import Fraction

import av
import numpy as np
import pytest

from archive.storage.media_probe import probe
from tests.archive.transcoding.samples import (
    TENTHS,
    copy_of,
    film,
    frames_of,
    loud_between,
    record,
    red_corner,
    replacement_of,
    samples_of,
    saved,
    sound,
    times_told,
    tone,
)


def assert_lacks_only(original, replacement, start, end, track=0):
    rate, expected = samples_of(original, track)
    expected[:, round(start * rate) : round(end * rate)] = 128 if expected.dtype == np.uint8 else 0
    new_rate, samples = samples_of(replacement, track)
    assert (new_rate, samples.dtype, samples.shape) == (rate, expected.dtype, expected.shape)
    assert np.array_equal(samples, expected)


@pytest.mark.parametrize(
    ("muxer", "track", "media_type"),
    [
        ("wav", sound("pcm_s16le", 44_100, "stereo"), "audio/flac"),
        ("wav", sound("pcm_s24le", 96_000), "audio/flac"),
        ("wav", sound("adpcm_ima_wav", 8000), "audio/flac"),
        ("ipod", sound("alac", 8000, "5.1", sample_format="s32p"), "audio/flac"),
        ("wav", sound("pcm_u8", 8000), "audio/wav"),
        ("wav", sound("pcm_s32le", 8000), "audio/wav"),
        ("wav", sound("pcm_s24le", 8000, "hexadecagonal"), "audio/wav"),
        ("aiff", sound("pcm_f64be", 8000), "audio/wav"),
        ("mp3", sound("libmp3lame", 16_000), "audio/wav"),
        ("ipod", sound("aac", 16_000), "audio/wav"),
        ("webm", sound("libopus"), "audio/wav"),
        ("ogg", sound("vorbis", 44_100, "stereo"), "audio/wav"),
        ("asf", sound("wmav2", 44_100), "audio/wav"),
    ],
)
def test_every_sample_outside_the_stretch_is_kept(tmp_path, muxer, track, media_type):
    original = record(tmp_path, muxer, track, tags={"comment": "Parla di Bonaria"})

    replacement, written = replacement_of(original, (1200, 1600), (1500, 2000))

    assert written == media_type
    assert_lacks_only(original, replacement, 1.2, 2)
    assert b"Bonaria" not in replacement.read_bytes()
    assert probe(replacement).duration_ms == pytest.approx(3000, abs=70)


def test_frames_that_a_busy_phone_stamped_late_are_all_kept(tmp_path):
    delays = {10: 0.3, 11: 0.24, 12: 0.18, 13: 0.12, 14: 0.06}
    pieces = [(at / 10 + delays.get(at, 0), tone(8000, at / 10, (at + 1) / 10)) for at in range(30)]
    original = record(tmp_path, "matroska", sound("pcm_s16le", 8000, pieces=pieces))

    assert_lacks_only(original, replacement_of(original, (2000, 2500))[0], 2, 2.5)


def test_every_track_is_kept_and_can_be_cut_again(tmp_path):
    original = record(tmp_path, "mov", sound("alac", 44_100, "stereo"), sound("aac", 16_000))

    once, written = replacement_of(original, (1200, 1600))
    twice, _written = replacement_of(once, (1600, 2000))

    assert written == "audio/x-matroska"
    for track in (0, 1):
        assert_lacks_only(original, twice, 1.2, 2, track)


def test_sound_that_changes_midway_is_kept_at_its_best(tmp_path):
    first = record(tmp_path, "adts", sound("aac", 8000, pieces=[(0, tone(8000) / 10)]))
    second = record(tmp_path, "adts", sound("aac", 32_000, "stereo"))

    replacement, _written = replacement_of(saved(tmp_path, first.read_bytes() + second.read_bytes()), (500, 1000))

    rate, samples = samples_of(replacement)
    assert (rate, samples.shape) == (32_000, (2, samples_of(first)[1].size * 4 + samples_of(second)[1].shape[1]))
    assert not samples[:, 16_000:32_000].any()
    assert samples[:, -32_000:] == pytest.approx(samples_of(second)[1][:, -32_000:], abs=0.01)


def test_a_film_keeps_its_times_and_its_sound(tmp_path):
    original = record(tmp_path, "mov", film(), sound("aac", 16_000), tags={"title": "Bonaria"})

    replacement, written = replacement_of(original, (1850, 2400))

    assert written == "video/x-matroska"
    assert times_told(replacement) == {second: None if 1.8 <= second < 2.4 else second for second in TENTHS}
    assert_lacks_only(original, replacement, 1.85, 2.4)
    assert b"Bonaria" not in replacement.read_bytes()
    copy = copy_of(replacement)["copy"]
    assert times_told(copy) == times_told(replacement)
    assert loud_between(copy) == pytest.approx(loud_between(original), abs=0.002)


def test_a_film_keeps_its_depth_colours_and_shape_and_stands_upright(tmp_path):
    hlg = {"pix_fmt": "yuv420p10le", "color_trc": 18, "color_primaries": 9, "colorspace": 9}
    track = film(times=[0, 0.1, 0.2], turn=(-90, False), sample_aspect_ratio=Fraction(4, 3), **hlg)
    original = record(tmp_path, "mov", track)

    replacement, _written = replacement_of(original, (100, 200))

    with av.open(str(replacement)) as container:
        assert container.streams.video[0].sample_aspect_ratio == Fraction(3, 4)
        frame = next(container.decode(video=0))
    assert (frame.format.name, frame.color_trc, frame.color_primaries, frame.colorspace) == ("yuv420p10le", 18, 9, 9)
    kept, blank, _last = frames_of(replacement).values()
    assert red_corner(kept) == "top right"
    assert np.abs(kept.astype(int) - np.rot90(frames_of(original)[0], -1)).mean() < 2
    assert blank.max() == 0
