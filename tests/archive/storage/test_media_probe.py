import os
import random
import struct
import subprocess
import sys
import time
import zlib
from pathlib import Path

import pytest

from archive.storage.media_probe import PHOTOGRAPH_BYTES, probe
from domain.errors import Malformed, TooLarge
from tests.media import make_media, make_recording

RECORDINGS = {
    "wav": "audio/wav",
    "mp3": "audio/mpeg",
    "m4a": "audio/mp4",
    "ogg": "audio/ogg",
    "flac": "audio/flac",
    "webm": "audio/webm",
    "mp4": "video/mp4",
}
PHOTOGRAPHS = ("jpeg", "png", "webp", "tiff")
ACCEPTED = "WAV, MP3, MOV, .*MP4.*JPEG, PNG, WebP, TIFF or HEIC.*PDF"
PEAK = """
import contextlib, pathlib, re, sys
from archive.probing import Malformed, probe
with contextlib.suppress(Malformed):
    probe(pathlib.Path(sys.argv[1]))
print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
"""


@pytest.fixture
def saved(tmp_path):
    def save(content, size=None):
        path = tmp_path / "upload"
        path.write_bytes(content)
        if size:
            os.truncate(path, size)
        return path

    return save


def about(milliseconds):
    return pytest.approx(milliseconds, abs=120)


def megabytes_to_probe(path):
    if sys.platform != "linux":
        pytest.skip("the peak of memory is read from /proc")
    return int(subprocess.check_output([sys.executable, "-c", PEAK, path], cwd=Path(__file__).parents[3])) / 1024


def cover_art():
    body = b"\0image/png\0\3\0" + make_media("png")
    frame = b"APIC" + struct.pack(">IH", len(body), 0) + body
    return b"ID3\3\0\0" + bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0)) + frame


def claiming(kind, side):
    photograph = make_media(kind)
    if kind == "jpeg":
        return photograph.replace(struct.pack(">BHH", 8, 48, 64), struct.pack(">BHH", 8, side, side), 1)
    if kind == "tiff":
        for tag, was in ((256, 64), (257, 48)):
            photograph = photograph.replace(struct.pack("<HHII", tag, 4, 1, was), struct.pack("<HHII", tag, 4, 1, side))
        return photograph
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 16, 6, 0, 0, 0)
    return photograph[:12] + header + struct.pack(">I", zlib.crc32(header)) + photograph[33:]


@pytest.mark.parametrize("kind", RECORDINGS)
def test_a_recording_gives_its_type_and_length(saved, kind):
    assert probe(saved(make_media(kind, seconds=3))) == (RECORDINGS[kind], about(3000))


@pytest.mark.parametrize("kind", PHOTOGRAPHS)
def test_a_photograph_gives_its_type(saved, kind):
    assert probe(saved(make_media(kind))) == (f"image/{kind}", None)


@pytest.mark.parametrize(
    ("streams", "options", "media_type"),
    [
        (("wav", "pcm_s24le"), {"rf64": "always"}, "audio/wav"),
        (("mp3", "libmp3lame"), {"id3v2_version": "0", "write_xing": "0"}, "audio/mpeg"),
        (("ogg", "vorbis"), {}, "audio/ogg"),
        (("mp4", "aac"), {"movflags": "frag_keyframe+empty_moov"}, "audio/mp4"),
        (("mp4", None, "libx264"), {}, "video/mp4"),
        (("webm", "libopus", "libvpx"), {}, "video/webm"),
        (("webm", "libopus"), {"live": "1"}, "audio/webm"),
        (("webm", "libopus", "libvpx-vp9"), {"live": "1"}, "video/webm"),
    ],
)
def test_recorders_and_browsers_have_their_own_ways_to_save(saved, streams, options, media_type):
    assert probe(saved(make_recording(*streams, options=options))) == (media_type, about(2000))


def test_a_browser_recording_that_breaks_off_lasts_as_far_as_it_goes(saved):
    whole = make_recording("webm", "libopus", seconds=4, options={"live": "1"})

    assert 1500 < probe(saved(whole[: len(whole) // 2])).duration_ms < 2500


@pytest.mark.parametrize("kind", ["ogg", "flac", "webm"])
def test_recordings_that_were_joined_last_as_long_as_they_play_so_that_any_part_can_be_closed(saved, kind):
    assert 4500 < probe(saved(make_media(kind, 3) + make_media(kind, 2))).duration_ms < 5100


@pytest.mark.parametrize("kind", ["mp3", "flac"])
def test_cover_art_does_not_make_a_video(saved, kind):
    assert probe(saved(cover_art() + make_media(kind))) == (RECORDINGS[kind], about(2000))


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Una storia",
        "Una storia".encode("utf-16") * 500,
        b"<!doctype html><p>Ciao",
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        b"%PDF-1.7\n",
        b"PK\5\6" + bytes(18),
    ],
    ids=lambda content: repr(content[:8]),
)
def test_what_is_not_media_is_refused_with_what_is_accepted(saved, content):
    with pytest.raises(Malformed, match=ACCEPTED):
        probe(saved(content))


@pytest.mark.parametrize("playlist", [b"ffconcat version 1.0\nfile other.wav\n", b"#EXTM3U\n#EXTINF:2,\nother.wav\n"])
def test_a_playlist_is_not_followed(saved, tmp_path, playlist):
    (tmp_path / "other.wav").write_bytes(make_media("wav"))

    with pytest.raises(Malformed, match=ACCEPTED):
        probe(saved(playlist))


@pytest.mark.parametrize("kind", [*RECORDINGS, *PHOTOGRAPHS])
@pytest.mark.parametrize("kept", [12, 24])
def test_a_right_header_followed_by_junk_is_refused(saved, kind, kept):
    header = make_media(kind)[:kept]

    for junk in (b"", bytes(5000), b"junk " * 1000, random.Random(1).randbytes(200_000)):
        with pytest.raises(Malformed, match=ACCEPTED):
            probe(saved(header + junk))


def test_zeros_left_after_a_recording_are_not_combed_through(saved):
    started = time.process_time()

    assert probe(saved(make_media("wav"), 2_000_000_000)) == ("audio/wav", 2000)
    assert time.process_time() - started < 8


def test_a_2_gb_recording_is_probed_in_little_memory(saved):
    size = 2_000_000_000
    header = make_media("wav")[:40] + struct.pack("<I", size)
    path = saved(header, len(header) + size)

    assert probe(path) == ("audio/wav", about(size / 96))
    assert megabytes_to_probe(path) < 150


@pytest.mark.parametrize(
    ("kind", "side"), [("png", 8_000), ("png", 16_000), ("png", 2**30), ("jpeg", 60_000), ("tiff", 8_000)]
)
def test_a_photograph_that_claims_huge_dimensions_is_refused_in_little_memory(saved, kind, side):
    path = saved(claiming(kind, side))

    with pytest.raises(Malformed, match="megapixels"):
        probe(path)
    assert megabytes_to_probe(path) < 150


def test_a_photograph_too_long_to_hold_in_memory_is_refused(saved):
    with pytest.raises(TooLarge):
        probe(saved(make_media("tiff"), PHOTOGRAPH_BYTES + 1))
