import errno
import io
import tracemalloc
from pathlib import Path

import av
import numpy as np
import pytest

from archive.transcoding.waveform import MOST_PEAKS, Waveform
from domain.errors import Malformed
from tests.archive.transcoding.samples import (
    LOUD,
    copy_of,
    loud_between,
    loudest,
    record,
    replacement_of,
    samples_of,
    saved,
    seconds_of,
    sound,
    tone,
    waveform_of,
)
from tests.media import LOCATION, make_amr

SOURCES = {
    "dictaphone": ("wav", sound("adpcm_ima_wav", 8000)),
    "8 bits": ("wav", sound("pcm_u8", 11_025)),
    "96 kHz": ("wav", sound("pcm_s24le", 96_000, "stereo")),
    "alac": ("ipod", sound("alac", 44_100)),
    "m4a": ("ipod", sound("aac", 16_000)),
    "aiff": ("aiff", sound("pcm_s16be", 22_050)),
    "flac 7.1": ("flac", sound("flac", 16_000, "7.1")),
    "mp3": ("mp3", sound("libmp3lame", 44_100)),
    "opus": ("ogg", sound("libopus")),
    "webm": ("webm", sound("libopus")),
}


@pytest.mark.parametrize("name", SOURCES)
def test_a_copy_and_a_clip_have_the_sound_at_its_time(tmp_path, name):
    original = record(tmp_path, *SOURCES[name])

    copy = copy_of(original, [(2000, 2500)])["copy"]
    clip = copy_of(original, clip=(900, 1700))["copy"]

    assert loud_between(copy) == pytest.approx(LOUD, abs=0.004)
    assert seconds_of(copy) == pytest.approx(3, abs=0.07)
    assert loudest(copy, 2.05, 2.45) == 0
    assert min(loudest(copy, 1.98, 2), loudest(copy, 2.5, 2.52)) > 0.03
    assert loud_between(clip) == pytest.approx((0.1, 0.6), abs=0.004)
    assert seconds_of(clip) == pytest.approx(0.8, abs=0.002)


@pytest.mark.parametrize("track", [("adts", sound("aac", 16_000)), ("asf", sound("wmav2", 44_100))])
def test_a_format_that_shifts_its_sound_is_copied_as_it_decodes(tmp_path, track):
    original = record(tmp_path, *track)

    assert loud_between(copy_of(original)["copy"]) == pytest.approx(loud_between(original), abs=0.004)


def test_amr_is_copied_whole(tmp_path):
    copy = copy_of(saved(tmp_path, make_amr(2)))["copy"]

    assert seconds_of(copy) == pytest.approx(2, abs=0.002)
    assert loudest(copy, 1.5, 2) > 0.01


@pytest.mark.parametrize("rate", [8000, 44_100, 96_000])
def test_what_is_silenced_or_outside_a_clip_has_no_bearing_on_any_byte(tmp_path, rate):
    def copies(secret):
        samples = tone(rate, end=1)
        for start, end in ((0, 0.1), (0.4, 0.6), (0.9, 1)):
            samples[:, round(start * rate) : round(end * rate)] = secret
        original = record(tmp_path, "wav", sound("pcm_s16le", rate, pieces=[(0, samples)]))
        made = copy_of(original, [(0, 100), (400, 600), (900, 5000)]), copy_of(original, [(400, 600)], (100, 900))
        return [path.read_bytes() for parts in made for path in parts.values()]

    assert copies(0.9) == copies(-0.5)


def test_a_copy_has_no_tags_and_its_index_comes_first(tmp_path):
    original = record(tmp_path, "ipod", sound("aac", 8000), tags={"title": "Zia Bonaria", "location": LOCATION})
    assert b"Bonaria" in original.read_bytes()

    content = copy_of(original)["copy"].read_bytes()

    assert b"Bonaria" not in content
    assert b"loci" not in content
    assert content.index(b"moov") < content.index(b"mdat")


def test_a_browser_s_take_with_no_length_and_a_gap_keeps_its_times(tmp_path):
    pieces = [(60, tone(end=0.48)), (60.96, tone(start=0.96))]
    original = record(tmp_path, "webm", sound("libopus", pieces=pieces), live="1")
    with av.open(str(original)) as container:
        assert container.duration is None

    copy = copy_of(original)["copy"]

    assert loud_between(copy) == pytest.approx(LOUD, abs=0.012)
    assert loudest(copy, 0.55, 0.9) == 0
    assert seconds_of(copy) == pytest.approx(3, abs=0.02)


def test_wavering_timestamps_and_a_stray_one_put_no_holes_in_the_sound(tmp_path):
    starts = np.arange(30) / 10
    pieces = [(start + 0.02 * (at % 2), tone(8000, start, start + 0.1)) for at, start in enumerate(starts)]
    original = record(tmp_path, "matroska", sound("pcm_s16le", 8000, pieces=pieces))
    content = bytearray(original.read_bytes())
    # A block's track, time within its cluster, and flags.
    content[content.index(b"\x81" + (400).to_bytes(2) + b"\x80") + 1] = 0x70

    copy = copy_of(saved(tmp_path, content))

    assert loud_between(copy["copy"]) == pytest.approx(LOUD, abs=0.004)
    assert min(waveform_of(copy)["peaks"][0]) > 0.09
    assert seconds_of(copy["copy"]) == pytest.approx(3, abs=0.002)


@pytest.mark.parametrize(("muxer", "codec", "rate"), [("adts", "aac", 16_000), ("ogg", "libopus", 48_000)])
def test_recordings_joined_end_to_end_follow_each_other(tmp_path, muxer, codec, rate):
    first = record(tmp_path, muxer, sound(codec, rate, pieces=[(0, tone(rate) / 10)]))
    second = record(tmp_path, muxer, sound(codec, layout="mono" if muxer == "ogg" else "stereo"))
    before = samples_of(first)[1].shape[1] / rate

    copy = copy_of(saved(tmp_path, first.read_bytes() + second.read_bytes()), [(5000, 5500)])["copy"]

    assert loud_between(copy) == pytest.approx(np.add(loud_between(second), before), abs=0.03)
    assert loudest(copy, 5.05, 5.45) == 0 < loudest(copy, 5.6, 5.9)


def test_each_of_six_microphones_is_heard(tmp_path):
    samples = np.zeros((6, 24_000))
    for channel in range(6):
        samples[channel, channel * 4000 :][:4000] = tone(8000, end=0.5)

    copy = copy_of(record(tmp_path, "wav", sound("pcm_s16le", 8000, "5.1", [(0, samples)])))["copy"]

    assert min(loudest(copy, channel / 2 + 0.1, channel / 2 + 0.4) for channel in range(6)) > 0.04


def test_floats_that_are_too_loud_or_no_numbers_are_copied(tmp_path):
    samples = tone(8000) * 30
    samples[0, 100] = np.nan

    parts = copy_of(record(tmp_path, "wav", sound("pcm_f32le", 8000, pieces=[(0, samples)])))

    assert max(waveform_of(parts)["peaks"][0]) == 1


@pytest.mark.parametrize("name", ["dictaphone", "flac 7.1", "mp3", "webm"])
def test_a_recording_that_breaks_off_is_good_as_far_as_it_goes(tmp_path, name):
    content = record(tmp_path, *SOURCES[name]).read_bytes()

    parts = copy_of(saved(tmp_path, content[: len(content) * 3 // 4]))

    assert loud_between(parts["copy"]) == pytest.approx(LOUD, abs=0.004)
    assert 1.7 < waveform_of(parts)["duration"] == pytest.approx(seconds_of(parts["copy"]), abs=0.002)
    assert seconds_of(parts["copy"]) < 2.6


@pytest.mark.parametrize(
    ("muxer", "codec", "options"),
    [
        ("ogg", "libopus", {"page_duration": "100000"}),
        ("webm", "libopus", {"cluster_time_limit": "100"}),
        ("flac", "flac", {"metadata_header_padding": "0"}),
        ("ipod", "aac", {}),
    ],
)
def test_what_follows_a_damaged_place_is_kept_at_its_time(tmp_path, muxer, codec, options):
    content = bytearray(record(tmp_path, muxer, sound(codec), **options).read_bytes())
    content[len(content) // 8 : len(content) // 6] = bytes(len(content) // 6 - len(content) // 8)
    original = saved(tmp_path, content)

    for made in (copy_of(original)["copy"], replacement_of(original, (0, 100))[0]):
        assert loud_between(made) == pytest.approx(LOUD, abs=0.012)
        assert seconds_of(made) == pytest.approx(3, abs=0.03)


def test_a_disk_that_fails_midway_is_not_taken_for_the_end(tmp_path, monkeypatch):
    original = record(tmp_path, "wav", sound("pcm_s16le", pieces=[(0, tone(end=60))]))

    class Failing(io.FileIO):
        def read(self, size):
            if 5_500_000 < self.tell() < 5_600_000:
                raise OSError(errno.EIO, "Input/output error")
            return super().read(size)

    monkeypatch.setattr(Path, "open", lambda path, mode: Failing(path))
    with pytest.raises(OSError, match="Input/output"):
        copy_of(original, clip=(56_000, 60_000), media_type="audio/wav")


@pytest.mark.parametrize(
    "media_type", ["audio/wav", "audio/mpeg", "video/mp4", "image/png", "image/heic", "application/pdf"]
)
def test_a_damaged_file_is_refused(tmp_path, media_type):
    with pytest.raises(Malformed, match="damaged"):
        copy_of(saved(tmp_path, b"Niente." * 100), media_type=media_type)


def test_a_clip_ends_with_the_recording(tmp_path):
    original = record(tmp_path, *SOURCES["aiff"])

    assert seconds_of(copy_of(original, clip=(2500, 9000))["copy"]) == pytest.approx(0.5, abs=0.002)
    with pytest.raises(Malformed, match="ends before"):
        copy_of(original, clip=(4000, 9000))


def test_the_waveform_shows_the_sound_after_silencing(tmp_path):
    shares = []
    waveform = waveform_of(copy_of(record(tmp_path, "wav", sound("pcm_s16le")), [(1200, 2000)], progress=shares.append))

    assert waveform["duration"] == 3
    assert waveform["peaks"] == [pytest.approx([0.1] * 100 + [0.6] * 20 + [0] * 80 + [0.1] * 100, abs=0.002)]
    assert shares == sorted(set(shares))
    assert 0 < shares[0] < shares[-1] == 1


def test_an_hour_s_waveform_is_bounded_and_places_a_click_within_a_tenth_of_a_second(tmp_path):
    waveform = Waveform(1000)
    for first in range(0, 3_600_000, 7777):
        waveform.add(first, np.isin(np.arange(first, first + 7777), (61_234, 3_000_500))[None].astype("float32"))
    waveform.save(tmp_path / "peaks", 3600)

    (peaks,) = waveform_of({"waveform": tmp_path / "peaks"})["peaks"]

    assert len(peaks) <= MOST_PEAKS
    assert np.flatnonzero(peaks) * 3600 / len(peaks) == pytest.approx([61.234, 3000.5], abs=0.1)


def test_a_long_pause_is_not_held_in_memory(tmp_path):
    pieces = [(0, tone(8000)), (100, tone(8000))]
    original = record(tmp_path, "matroska", sound("pcm_s16le", 8000, pieces=pieces))
    tracemalloc.start()
    try:
        copy = copy_of(original)["copy"]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert seconds_of(copy) == pytest.approx(103, abs=0.002)
    assert peak < 100 * 44_100 * 4 / 3


def test_every_track_of_a_recorder_is_heard_to_its_end_and_silenced(tmp_path):
    first = sound("flac", pieces=[(0, tone(end=2) * (np.arange(96_000) < 24_000))])
    second = sound("pcm_s16le", 8000, "stereo", [(1, tone(8000, 1, 3, channels=2))])

    copy = copy_of(record(tmp_path, "matroska", first, second), silenced=[(2000, 2500)])["copy"]

    heard = [round(loudest(copy, at / 2 + 0.15, at / 2 + 0.35) * 20) / 20 for at in range(6)]
    assert heard == [0.05, 0, 0.3, 0.05, 0, 0.05]
    assert len(samples_of(copy)[1]) == 2
