"""What phones, dictaphones and offices write: kept, or refused by name and with a remedy."""

import io
import random
import struct
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from archive.storage.media_probe import probe
from archive.storage.pdf_text import read_pdf_text
from domain.errors import Malformed, TooLarge
from domain.media.types import EXTENSIONS, PICKER_ENDINGS, picker_endings, sort_of
from tests.media import box, make_amr, make_media, make_pdf, make_recording, make_tagged_photograph

SAMPLES = Path(__file__).parent / "samples"
FROM_PHONES = {
    "mov": "video/quicktime",
    "qta": "audio/x-quicktime",
    "mkv": "video/x-matroska",
    "mka": "audio/x-matroska",
    "3gp": "video/3gpp",
    "aac": "audio/aac",
    "amr": "audio/amr",
    "awb": "audio/amr-wb",
    "aiff": "audio/aiff",
    "wma": "audio/x-ms-wma",
    "wmv": "video/x-ms-wmv",
    "adpcm": "audio/wav",
    "alac": "audio/mp4",
}
ID3 = b"ID3\3\0\0\0\0\0\x20" + bytes(32)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "upload").write_bytes(content)
        return tmp_path / "upload"

    return save


def about(milliseconds):
    return pytest.approx(milliseconds, abs=120)


def picture(mode, format, **options):
    Image.new(mode, (64, 48)).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def zipped(*members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members:
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("kind", FROM_PHONES)
def test_a_phones_recording_gives_its_type_and_length(saved, kind):
    assert probe(saved(make_media(kind, seconds=1))) == (FROM_PHONES[kind], about(1000))


@pytest.mark.parametrize(
    ("make", "media_type"),
    [
        (lambda: make_media("mov", 1).replace(b"ftyp", b"free", 1), "video/quicktime"),
        (lambda: make_recording("3g2", "aac", "mpeg4", seconds=1), "video/3gpp"),
        (lambda: make_recording("3gp", "aac", seconds=1), "audio/mp4"),
        (lambda: make_recording("aiff", "pcm_s16le", seconds=1), "audio/aiff"),
        (lambda: ID3 + bytes(700) + make_media("aac", 1), "audio/aac"),
    ],
    ids=["QuickTime with no ftyp", "3G2", "Android's M4A", "AIFC", "ID3 before AAC"],
)
def test_so_do_their_older_and_odder_forms(saved, make, media_type):
    assert probe(saved(make())) == (media_type, about(1000))


def test_bare_frames_last_as_long_as_they_play_whatever_their_first_bit_rate(saved):
    silence = make_recording("adts", "aac", seconds=2, pitch=0)

    assert probe(saved(silence + make_media("aac", 2))).duration_ms == about(4000)
    assert probe(saved(make_amr(2) + b"\x7c" * 500)).duration_ms == about(12_000)


@pytest.mark.parametrize(
    "content",
    [
        make_media("bigtiff"),
        picture("CMYK", "tiff", compression="tiff_lzw"),
        picture("I;16", "tiff", big_tiff=True),
        picture("RGB", "tiff", compression="jpeg"),
        picture("1", "tiff", compression="group4", save_all=True, append_images=[Image.new("1", (9, 9))]),
    ],
    ids=["BigTIFF", "CMYK", "16 bits", "JPEG inside", "a fax of two pages"],
)
def test_a_scanners_tiff_is_a_photograph(saved, content):
    assert probe(saved(content)) == ("image/tiff", None)


def test_a_heic_is_a_photograph_under_either_brand(saved):
    turned = make_tagged_photograph("heic", orientation=6)

    assert probe(saved(turned)) == probe(saved(turned.replace(b"ftypheic", b"ftypmif1"))) == ("image/heic", None)


def test_a_computer_that_cannot_read_heic_says_so_and_reads_the_rest(saved, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)

    with pytest.raises(Malformed, match=r"cannot read HEIC.*JPEG"):
        probe(saved(make_media("heic")))
    assert probe(saved(make_media("bigtiff"))).media_type == "image/tiff"


def test_a_bigtiff_that_claims_huge_dimensions_is_refused(saved):
    content = make_media("bigtiff")
    for tag, was in ((256, 64), (257, 48)):
        content = content.replace(struct.pack("<HHQI", tag, 4, 1, was), struct.pack("<HHQI", tag, 4, 1, 9000))

    with pytest.raises(TooLarge, match=r"9,000 × 9,000.*smaller"):
        probe(saved(content))


@pytest.mark.parametrize("kind", ["mov", "mkv", "3gp", "amr", "awb", "aiff", "wma", "heic", "bigtiff"])
def test_a_right_header_followed_by_junk_is_refused_with_a_remedy(saved, kind):
    header = make_media(kind, 0.2)[:12]

    for junk in (b"", bytes(5000), b"junk " * 1000, random.Random(1).randbytes(50_000)):
        with pytest.raises(Malformed, match=r"begins like .*copy it again"):
            probe(saved(header + junk))


def test_a_pdf_may_have_lines_before_its_header_or_an_owners_password(saved):
    assert probe(saved(b"Content-Type: application/pdf\r\n\r\n" + make_pdf("Il forno"))) == ("application/pdf", None)
    assert read_pdf_text(SAMPLES / "owner-password.pdf", 100) == "Il forno"


def test_a_pdf_that_needs_a_password_is_refused_as_such():
    with pytest.raises(Malformed, match="PDF needs a password"):
        probe(SAMPLES / "password.pdf")


def test_a_pdfs_words_are_whole_though_a_line_breaks_them(saved):
    content = make_pdf("Però il forno era vec-\nchio, in Emilia-\nRomagna", "", "Fine")

    assert read_pdf_text(saved(content), 100) == "Però il forno era vecchio, in Emilia-Romagna\n\nFine"


REFUSED = [
    ("AVI", "MP4", lambda: make_recording("avi", None, "mpeg4", seconds=0.1)),
    ("MPEG-TS", "MP4", lambda: make_recording("mpegts", "aac", seconds=0.2)),
    ("MPG", "MP4", lambda: make_recording("mpeg", "mp2", seconds=0.1)),
    ("CAF", "WAV", lambda: make_recording("caf", "pcm_s16le", seconds=0.1)),
    ("DSS", "WAV", lambda: b"\2dss" + bytes(600)),
    ("DS2", "WAV", lambda: b"\3ds2" + bytes(600)),
    ("GIF", "JPEG", lambda: picture("P", "gif")),
    ("BMP", "JPEG", lambda: picture("RGB", "bmp")),
    ("AVIF", "JPEG", lambda: box(b"ftyp", b"avif\0\0\0\0mif1miaf")),
    ("raw picture", "JPEG", lambda: box(b"ftyp", b"crx \0\0\0\1crx isom")),
    ("raw picture", "JPEG", lambda: picture("RGB", "tiff", big_tiff=True, tiffinfo={50706: b"\1\4\0\0"})),
    ("SVG", "JPEG", lambda: b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>'),
    ("Word", "PDF", lambda: zipped(("[Content_Types].xml", "<Types/>"), ("word/document.xml", "<w/>"))),
    ("Word", "PDF", lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)),
    ("ODT", "PDF", lambda: zipped(("mimetype", "application/vnd.oasis.opendocument.text"))),
    ("RTF", "PDF", lambda: rb"{\rtf1\ansi Ciao}"),
    ("HTML", "PDF", lambda: b"\xef\xbb\xbf<!DOCTYPE html><html><svg/>"),
    ("plain text", "PDF", lambda: "Però".encode("cp1252")),
    ("ZIP", "Unpack", lambda: zipped(("modulo.pdf", make_pdf("Firma")))),
    ("transcript", "recording first", lambda: b"1\r\n00:00:01,000 --> 00:00:02,000\r\nCiao"),
    ("playlist", "add those", lambda: b"#EXTM3U\nveglia.mp3"),
    ("shortcut", "add those", lambda: b"[InternetShortcut]\r\nURL=file:///veglia.mp3"),
    ("iCloud placeholder", "download", lambda: b"bplist00\xd3\1\2\3\4\5\6\\NSURLNameKey"),
    ("empty", "download", lambda: b""),
    ("zeros", "download", lambda: bytes(100_000)),
    ("DS_Store", "left out", lambda: b"\0\5\x16\7\0\2\0\0Mac OS X"),
]


@pytest.mark.parametrize(("name", "remedy", "make"), REFUSED, ids=[name for name, *_rest in REFUSED])
def test_a_refusal_names_the_format_and_a_remedy(saved, name, remedy, make):
    with pytest.raises(Malformed, match=f"{name}.*{remedy}"):
        probe(saved(make()))


def test_a_picker_lists_an_ending_for_every_format_and_no_wildcard():
    endings = PICKER_ENDINGS.split(",")

    assert {f".{each}" for each in (*EXTENSIONS.values(), "jpeg", "opus", "aif", "3ga")} <= set(endings)
    assert all(each[0] == "." for each in endings)
    assert picker_endings("document") == ".pdf"
    assert {sort_of(each) for each in EXTENSIONS} == {"audio", "video", "photograph", "document"}
