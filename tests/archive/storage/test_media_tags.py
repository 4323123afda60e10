"""Each place where a location may hide is tried twice: with one, and with a harmless tag in its stead."""

import base64
import io
import itertools
import random
import struct
import tracemalloc
import zlib
from datetime import date
from pathlib import Path

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from archive.storage.media_tags import Tags, read_tags
from archive.storage.tags.spans import MOST_HELD, WINDOW
from domain.media.types import EXTENSIONS
from tests.media import (
    LOCATION,
    box,
    make_exif,
    make_media,
    make_pdf,
    make_recording,
    make_tagged_photograph,
    pdf_stream,
)

SAMPLES = Path(__file__).parent / "samples"
TYPES = {extension: media_type for media_type, extension in EXTENSIONS.items()} | {
    "jpeg": "image/jpeg",
    "bigtiff": "image/tiff",
}
PICTURES = ("jpeg", "png", "webp", "tiff", "bigtiff", "heic")
TAGGED = {
    "mp4": ("mp4", "aac"),
    "mov": ("mov", "aac"),
    "3gp": ("3gp", "aac"),
    "mka": ("matroska", "flac"),
    "ogg": ("ogg", "libopus"),
    "flac": ("flac", "flac"),
    "mp3": ("mp3", "libmp3lame"),
    "wma": ("asf", "wmav2"),
}


@pytest.fixture
def tags(tmp_path):
    names = itertools.count()

    def read(kind, content):
        (path := tmp_path / str(next(names))).write_bytes(content)
        return read_tags(path, TYPES[kind])

    return read


def short(kind, tags=None, **options):
    return make_recording(*TAGGED[kind], seconds=0.2, tags=tags, options=options)


def named(located):
    return {"location" if located else "title": LOCATION if located else "Al forno"}


def xmp(located, form='<rdf:Description photoshop:{}="Nuoro" exif:GPSLatitude="0,0.0N" photoshop:State=""/>'):
    return f"<x:xmpmeta><rdf:RDF>{form.format('City' if located else 'Credit')}</rdf:RDF></x:xmpmeta>".encode()


def iptc(located):
    return b"\x1c\2\0\0\2\0\4" + b"\x1c\2" + bytes([90 if located else 25]) + b"\0\5Nuoro"


def picture(kind, **options):
    Image.new("RGB", (16, 16)).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def png_with(key, text):
    (info := PngInfo()).add_text(key, text, zip=True)
    return picture("png", pnginfo=info)


def raw_profile(content):
    return png_with("Raw profile type exif", f"\nexif\n{len(content):8}\n{content.hex()}\n")


def jpeg_with(marker, content):
    return b"\xff\xd8\xff" + marker + struct.pack(">H", len(content) + 2) + content + picture("jpeg")[2:]


def photo(located):
    return make_tagged_photograph(located=located, taken="1970:06:01 10:00:00")


def id3(name, body):
    frame = name + struct.pack(">IH", len(body), 0) + body
    return b"ID3\3\0\0" + bytes(len(frame) >> shift & 127 for shift in (21, 14, 7, 0)) + frame


def wav_with(name, content):
    return make_media("wav", 0.1) + name + struct.pack("<I", len(content)) + content


def vorbis_cover(content):
    return base64.b64encode(
        struct.pack(">II10s6I", 3, 10, b"image/jpeg", 0, 0, 0, 0, 0, len(content)) + content
    ).decode()


def with_track(handler):
    return make_recording("mp4", "aac", "mpeg4", seconds=0.2).replace(b"vide", handler, 1)


def pdf_with(content, keys):
    return make_pdf("Il forno", more=(pdf_stream(content, keys),))


HIDING_PLACES = {
    **{f"EXIF in {kind}": (kind, lambda x, kind=kind: make_tagged_photograph(kind, located=x)) for kind in PICTURES},
    **{f"a tag of {kind}": (kind, lambda x, kind=kind: short(kind, named(x))) for kind in TAGGED},
    "XMP in a JPEG": ("jpeg", lambda x: picture("jpeg", xmp=xmp(x))),
    "XMP elements in a WebP": ("webp", lambda x: picture("webp", xmp=xmp(x, "<a:{0}><rdf:Alt><rdf:li>Nuoro</rdf:li>"))),
    "compressed XMP in a PNG": ("png", lambda x: png_with("XML:com.adobe.xmp", xmp(x).decode())),
    "EXIF as hex in a PNG": ("png", lambda x: raw_profile(make_exif(located=x).tobytes())),
    "IPTC in a JPEG": ("jpeg", lambda x: jpeg_with(b"\xed", b"Photoshop 3.0\x008BIM\4\4\0\0\0\0\0\x11" + iptc(x))),
    "IPTC in a TIFF": ("tiff", lambda x: picture("tiff", tiffinfo={33723: iptc(x)})),
    "a second picture": ("jpeg", lambda x: picture("jpeg") + photo(x)),
    "a motion photo's film": ("jpeg", lambda x: picture("jpeg") + short("mov", named(x))),
    "a HEIC's film": ("heic", lambda x: make_media("heic") + box(b"mpvd", short("mp4", named(x)))),
    "across two windows": ("jpeg", lambda x: picture("jpeg").ljust(WINDOW - 32, b"\0") + photo(x)),
    "an iPhone's keys": (
        "mov",
        lambda x: short(
            "mov", {"com.apple.quicktime.location.ISO6709" if x else "a": "+40+009/"}, movflags="use_metadata_tags"
        ),
    ),
    "XMP in a box": ("mp4", lambda x: short("mp4") + box(b"uuid", bytes(16), xmp(x))),
    "a tag that an editor freed": ("mp4", lambda x: short("mp4") + box(b"free", short("mov", named(x))[-200:])),
    "a track of data": ("mp4", lambda x: with_track(b"meta" if x else b"vide")),
    "ID3 before AAC": ("aac", lambda x: short("mp3", named(x)).partition(b"\xff")[0] + make_media("aac", 0.2)),
    "ID3 before FLAC": (
        "flac",
        lambda x: id3(b"TXXX", b"\1" + f"{'GPS' if x else 'BPM'}\x0040".encode("utf-16")) + short("flac"),
    ),
    "ID3 in AIFF": (
        "aiff",
        lambda x: make_recording("aiff", "pcm_s16be", seconds=0.1, tags=named(x), options={"write_id3v2": "1"}),
    ),
    "an APE tag": (
        "aac",
        lambda x: make_recording("adts", "aac", seconds=0.2, tags=named(x), options={"write_apetag": "1"}),
    ),
    "an MP3's cover": ("mp3", lambda x: id3(b"APIC", b"\0image/jpeg\0\3\0" + photo(x)) + short("mp3")),
    "an Ogg's cover": ("ogg", lambda x: short("ogg", {"METADATA_BLOCK_PICTURE": vorbis_cover(photo(x))})),
    "iXML": ("wav", lambda x: wav_with(b"iXML", b"<BWFXML><LOCATION><LOCATION_GPS>%s</LOCATION_GPS>" % (b"40.1" * x))),
    "a field recorder's notes": ("wav", lambda x: wav_with(b"guan", b"GUANO|Version: 1\n" + b"Loc Position: 40 9" * x)),
    "XMP in a PDF": ("pdf", lambda x: pdf_with(zlib.compress(xmp(x)), b"/Type/Metadata/Filter/FlateDecode")),
    "a photograph in a PDF": ("pdf", lambda x: pdf_with(photo(x), b"/Filter/DCTDecode")),
    "an encoded one": (
        "pdf",
        lambda x: pdf_with(base64.a85encode(photo(x)) + b"~>", b"/Filter[/ASCII85Decode/DCTDecode]"),
    ),
    "a map in a PDF": ("pdf", lambda x: make_pdf("Mappa", more=(b"<</GPTS[40 9]>>" if x else b"<<>>",))),
    "an encrypted PDF": ("pdf", lambda x: (SAMPLES / f"owner-password{'-located' * x}.pdf").read_bytes()),
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_a_location_is_found_and_a_harmless_tag_is_none(tags, place):
    kind, make = HIDING_PLACES[place]

    assert [tags(kind, make(located)).has_location for located in (True, False)] == [True, False]


@pytest.mark.parametrize("kind", ["wav", "webm", "mkv", "wmv", "amr", "awb", "aiff", "pdf"])
def test_a_file_with_no_tags_tells_nothing(tags, kind):
    assert tags(kind, make_media(kind, 0.2)) == Tags(False, None)


def test_a_camera_with_no_fix_gives_no_location(tags):
    exif = make_exif()
    exif[0x8825] = {0: b"\2\2\0\0", 1: "N", 2: (0.0, 0.0, 0.0), 3: "E", 4: (0.0, 0.0, 0.0)}

    assert not tags("jpeg", picture("jpeg", exif=exif)).has_location


@pytest.mark.parametrize(
    ("kind", "make"),
    [
        ("jpeg", lambda: jpeg_with(b"\xe1", b"Exif\0\0II*\0\xff\xff\xff\x7f")),
        ("jpeg", lambda: b"not a photograph"),
        ("png", lambda: png_with("Comment", " " * MOST_HELD)),
        ("mp4", lambda: short("mp4")[:40]),
        ("ogg", lambda: short("ogg") + make_recording("ogg", "libopus", seconds=0.2, options={"serial_offset": "7"})),
        ("pdf", lambda: pdf_with(b"\x80", b"/Type/Metadata/Filter/LZWDecode")),
        ("pdf", lambda: make_pdf("Allegato", more=(b"<</Type/Filespec/EF<</F 9 0 R>>>>",))),
    ],
    ids=["broken EXIF", "another file", "a bomb", "cut off", "two joined", "a rare filter", "an attachment"],
)
def test_what_cannot_be_judged_counts_as_holding_a_location(tags, kind, make):
    assert tags(kind, make()).has_location


def test_so_does_a_missing_file_but_only_until_it_is_back(tmp_path):
    assert read_tags(tmp_path / "file", "image/png") == Tags(True, None)

    (tmp_path / "file").write_bytes(make_media("png"))

    assert read_tags(tmp_path / "file", "image/png") == Tags(False, None)


@pytest.mark.parametrize("kind", PICTURES)
def test_a_photographs_date_is_that_of_its_taking(tags, kind):
    assert tags(kind, make_tagged_photograph(kind, taken="1998:08:15 23:30:00")).date == date(1998, 8, 15)


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        ("mp4", {"creation_time": "2019-05-04T10:00:00Z"}, date(2019, 5, 4)),
        ("mka", {"creation_time": "2019-05-04T10:00:00Z"}, date(2019, 5, 4)),
        ("flac", {"DATE": "1962-03-01", "creation_time": "2019-05-04T10:00:00Z"}, date(1962, 3, 1)),
        ("mp3", {"date": "1962-03-01"}, date(1962, 3, 1)),
        ("mp3", {"date": "1962"}, None),
        ("ogg", {"date": "1904-01-01"}, None),
        ("ogg", {"date": "1970-01-01T00:00:00Z"}, None),
        ("ogg", {"date": "2019-02-31"}, None),
    ],
)
def test_a_recordings_date_is_a_whole_and_real_day(tags, kind, given, expected):
    assert tags(kind, short(kind, given)).date == expected


def test_a_document_or_a_recording_does_not_take_the_date_of_a_picture_inside_it(tags):
    assert tags("pdf", make_pdf("Il forno", created="D:20200102103000+01'00'")).date == date(2020, 1, 2)
    assert tags("pdf", pdf_with(photo(False), b"/Filter/DCTDecode")).date is None
    assert tags("mp3", id3(b"APIC", b"\0image/jpeg\0\3\0" + photo(False)) + short("mp3")).date is None


def test_the_samples_of_a_long_recording_are_stepped_over(tmp_path):
    size, path = 2_000_000_000, tmp_path / "long"
    with path.open("wb") as file:
        file.write(make_media("wav")[:40] + struct.pack("<I", size) + photo(True))
        file.seek(44 + size)
        file.write(b"LIST\4\0\0\0INFO")
    tracemalloc.start()
    try:
        assert read_tags(path, "audio/wav") == Tags(False, None)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("place", [each for each in HIDING_PLACES if "encrypted" not in each])
def test_a_damaged_file_gets_a_judgment_and_no_error(tags, place):
    kind, make = HIDING_PLACES[place]
    whole, chance = make(True), random.Random(place)
    for _turn in range(4):
        damaged = bytearray(whole[: chance.choice([len(whole), chance.randrange(len(whole))])])
        for at in chance.choices(range(len(damaged)), k=len(damaged) and 8):
            damaged[at] = chance.choice([0, 1, 255, chance.randrange(256)])

        assert isinstance(tags(kind, damaged), Tags)
