from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from tests.archive.transcoding.samples import (
    LOUD,
    TENTHS,
    copy_of,
    film,
    frames_of,
    loud_between,
    loudest,
    picture,
    record,
    red_corner,
    saved,
    second_of,
    seconds_of,
    sound,
    times_told,
    tone,
    waveform_of,
)
from tests.media import LOCATION


def still(path):
    with Image.open(path) as image:
        return np.asarray(image)


@pytest.mark.parametrize(("muxer", "pictures", "voice"), [("mov", "libx264", "aac"), ("webm", "libvpx", "libopus")])
def test_a_stretch_is_blank_and_silent_and_the_rest_keeps_its_times(tmp_path, muxer, pictures, voice):
    original = record(tmp_path, muxer, film(pictures), sound(voice, 16_000))

    copy = copy_of(original, [(1850, 2400)])["copy"]

    assert times_told(copy) == {second: None if 1.8 <= second < 2.4 else second for second in TENTHS}
    assert loudest(copy, 1.9, 2.35) == 0
    assert loud_between(copy) == pytest.approx(LOUD, abs=0.008)
    assert seconds_of(copy) == pytest.approx(3, abs=0.02)


def test_blanked_frames_have_no_bearing_on_any_byte(tmp_path):
    def copy(secret):
        def draw(second, size):
            return picture(secret if 0.5 <= second < 1.5 else second, size)

        parts = copy_of(record(tmp_path, "matroska", film("ffv1", draw=draw)), [(500, 1500)])
        return [path.read_bytes() for path in parts.values()]

    assert copy(0) == copy(3)


def test_a_frame_that_stays_on_show_during_a_stretch_is_blank(tmp_path):
    original = record(tmp_path, "matroska", film(times=[0, 0.2, 1.4, 1.5, 2]), sound("flac", 8000))

    told = times_told(copy_of(original, [(700, 900), (2700, 2800)])["copy"])

    assert told == {0: 0, 0.2: None, 1.4: 1.4, 1.5: 1.5, 2: None}


def test_a_film_that_starts_after_its_sound_and_sound_that_starts_after_its_film_keep_their_times(tmp_path):
    late_film = record(tmp_path, "matroska", film(times=[0.5, 0.6]), sound("flac", 8000))
    late_sound = record(tmp_path, "matroska", film(), sound("flac", 8000, pieces=[(0.03, tone(8000, 0.03))]))

    assert times_told(copy_of(late_film)["copy"]) == {0: None, 0.5: 0.5, 0.6: 0.6}
    assert loud_between(copy_of(late_sound)["copy"]) == pytest.approx(LOUD, abs=0.004)


@pytest.mark.parametrize(("muxer", "options"), [("mp4", {}), ("matroska", {"live": "1"})])
def test_a_clip_starts_with_the_frame_then_on_show(tmp_path, muxer, options):
    original = record(tmp_path, muxer, film(options={"g": "4"}), sound("alac", 8000), **options)

    copy = copy_of(original, [(1600, 1700)], (1450, 1850))["copy"]

    assert times_told(copy) == {0: 1.4, 0.05: 1.5, 0.15: None, 0.25: 1.7, 0.35: 1.8}
    assert loud_between(copy) == pytest.approx((0, 0.05), abs=0.004)
    assert seconds_of(copy) == pytest.approx(0.4, abs=0.002)


def test_a_clip_may_lie_after_the_end_of_one_track(tmp_path):
    short_sound = record(tmp_path, "mov", film(), sound("alac", 8000, pieces=[(0, tone(8000, end=0.5))]))
    short_film = record(tmp_path, "mov", film(times=[0, 0.1]), sound("alac", 8000))

    mute, unmoving = (copy_of(each, clip=(2000, 2200))["copy"] for each in (short_sound, short_film))

    assert times_told(mute) == {0: 2, 0.1: 2.1}
    assert times_told(unmoving) == {0: 0.1}
    assert seconds_of(mute) == seconds_of(unmoving) == pytest.approx(0.2, abs=0.002)


def test_a_film_in_an_unknown_codec_is_still_heard(tmp_path):
    content = record(tmp_path, "matroska", film("libvpx"), sound("flac", 8000)).read_bytes()

    parts = copy_of(saved(tmp_path, content.replace(b"V_VP8", b"V_XYZ")))

    assert loud_between(parts["copy"]) == pytest.approx(LOUD, abs=0.004)
    assert second_of(still(parts["small"])) is None


def test_key_frames_are_near_and_fast_films_are_thinned(tmp_path):
    times = [*(number / 120 for number in range(120)), 9]
    copy = copy_of(record(tmp_path, "matroska", film(times=times, draw=lambda second, size: picture(0, size))))["copy"]

    with av.open(str(copy)) as container:
        frames = list(container.decode(video=0))
    assert 29 <= sum(each.time < 0.98 for each in frames) <= 31
    assert np.diff([*(each.time for each in frames if each.key_frame), 9]).max() < 3.1


@pytest.mark.parametrize(
    ("turn", "size", "corner"),
    [
        ((-90, False), (48, 64), "top right"),
        ((90, False), (48, 64), "bottom left"),
        ((180, False), (64, 48), "bottom right"),
        ((0, True), (64, 48), "top right"),
        ((-90, True), (48, 64), "top left"),
    ],
)
def test_a_turned_film_is_copied_upright(tmp_path, turn, size, corner):
    parts = copy_of(record(tmp_path, "mov", film(times=[0], turn=turn)))

    for pixels in (frames_of(parts["copy"])[0], still(parts["small"])):
        assert (pixels.shape[1::-1], red_corner(pixels)) == (size, corner)
    with av.open(str(parts["copy"])) as container:
        assert next(container.decode(video=0)).side_data.get("DISPLAYMATRIX") is None


@pytest.mark.parametrize(
    ("track", "size"),
    [
        (film("mpeg4", [0], (65, 47)), (64, 48)),
        (film("mpeg4", [0], (72, 54), sample_aspect_ratio=Fraction(4, 3)), (96, 54)),
        (film("mpeg4", [0], (1080, 1920)), (720, 1280)),
        (film("mjpeg", [0], pix_fmt="yuvj422p"), (64, 48)),
        (film("qtrle", [0], pix_fmt="rgb24"), (64, 48)),
        (film(times=[0], options={"flags": "+ildct"}), (64, 48)),
    ],
)
def test_any_size_and_kind_of_pixels_gives_square_ones_of_the_same_colours(tmp_path, track, size):
    parts = copy_of(record(tmp_path, "mov", track))

    for pixels in (frames_of(parts["copy"])[0], still(parts["medium"])):
        assert pixels.shape[1::-1] == size
        assert [*pixels[8, 8].tolist(), *pixels[-8, -8].tolist()] == pytest.approx([220, 30, 30, 40, 40, 40], abs=7)


def test_a_film_that_grows_and_turns_is_shown_whole_on_its_largest_size(tmp_path):
    def packets(container):
        stream = container.add_stream("libvpx", 10, width=32, height=24)
        yield
        for number, size in enumerate([(32, 24), (128, 96), (48, 96)]):
            encoder = av.CodecContext.create("libvpx", "w")
            encoder.width, encoder.height, encoder.pix_fmt, encoder.time_base = *size, "yuv420p", Fraction(1, 10)
            for packet in (*encoder.encode(av.VideoFrame.from_ndarray(picture(1, size))), *encoder.encode(None)):
                packet.stream, packet.pts, packet.dts = stream, number, number
                yield packet

    small, large, narrow = frames_of(copy_of(record(tmp_path, "webm", packets))["copy"]).values()

    assert small.shape == large.shape == narrow.shape == (96, 128, 3)
    assert red_corner(small) == red_corner(narrow[:, 40:88]) == "top left"
    assert narrow[:, :32].max() < 10


def test_a_phone_s_hdr_film_becomes_an_ordinary_one(tmp_path):
    hlg = {"pix_fmt": "yuv420p10le", "color_trc": 18, "color_primaries": 9, "colorspace": 9}

    def draw(second, size):
        """Black, a mid grey, and the white of paper."""
        return np.repeat(np.array([0, 97, 191], np.uint8), 32)[None, :, None].repeat(64, 0).repeat(3, 2)

    track = film("libx265", [0], (96, 64), draw, options={"x265-params": "log-level=none:pools=none:bframes=0"}, **hlg)
    with av.open(str(copy_of(record(tmp_path, "mov", track))["copy"])) as container:
        frame = next(container.decode(video=0))

    assert (frame.format.name, frame.color_trc, frame.color_primaries, frame.colorspace) == ("yuv420p", 1, 1, 1)
    black, grey, white = frame.to_ndarray(format="rgb24")[32, 16::32, 1]
    assert black < 10 < 90 < grey < 140 < 220 < white


def test_a_copy_has_one_track_of_each_kind_and_no_tags(tmp_path):
    quiet = sound("aac", 8000, pieces=[(0, tone(8000) * 0)])
    tags = {"title": "Zia Bonaria", "handler_name": "Bonaria", "location": LOCATION, "timecode": "01:00:00:00"}
    original = record(tmp_path, "mov", film(), sound("aac", 8000), quiet, tags=tags)

    parts = copy_of(original)

    with av.open(str(parts["copy"])) as container:
        assert [each.codec_context.name for each in container.streams] == ["h264", "aac"]
        assert set(container.metadata) <= {"major_brand", "minor_version", "compatible_brands"}
    assert loud_between(parts["copy"]) == pytest.approx(LOUD, abs=0.008)
    for secret in (b"Bonaria", b"40.1209"):
        assert secret in original.read_bytes()
        assert not any(secret in path.read_bytes() for path in parts.values())


@pytest.mark.parametrize(("silenced", "shown"), [([], 1), ([(0, 2000)], 2), ([(500, 3000)], 0.4), ([(0, 3000)], None)])
def test_a_film_s_picture_is_a_frame_outside_the_stretches(tmp_path, silenced, shown):
    parts = copy_of(record(tmp_path, "mp4", film()), silenced)

    assert second_of(still(parts["small"])) == second_of(still(parts["medium"])) == shown
    assert waveform_of(parts) == {"duration": 3, "peaks": [[0] * 300]}


def test_a_film_that_breaks_off_is_good_as_far_as_it_goes(tmp_path):
    content = record(tmp_path, "mp4", film(), sound("aac", 16_000), movflags="+faststart").read_bytes()

    told = times_told(copy_of(saved(tmp_path, content[: len(content) * 3 // 4]))["copy"])

    assert 15 < len(told) < 30
    assert list(told.values())[:15] == TENTHS[:15]
