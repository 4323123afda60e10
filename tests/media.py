"""Small, real media files, made on the spot."""

import io
import math
import random
import struct
from array import array
from fractions import Fraction

import av
from PIL import Image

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
FROM_PHONES = {
    "mov": ("mov", "aac", "libx264"),
    "qta": ("mov", "aac", None),
    "mkv": ("matroska", "libopus", "libx264"),
    "mka": ("matroska", "flac", None),
    "3gp": ("3gp", "aac", "mpeg4"),
    "aac": ("adts", "aac", None),
    "aiff": ("aiff", "pcm_s16be", None),
    "wma": ("asf", "wmav2", None),
    "wmv": ("asf", "wmav2", "wmv2"),
    "adpcm": ("wav", "adpcm_ima_wav", None),
    "alac": ("ipod", "alac", None),
}
LOCATION = "+40.1209+009.0129/"
"""As a phone writes it in a film's tags."""


def make_media(kind: str, seconds: float = 2, pitch: int = 440) -> bytes:
    """A tone, or a picture whose colours follow `pitch`. The same arguments give the same bytes.

    A kind is a key of the tables above, or `amr`, `awb`, `heic`, `bigtiff` or `pdf`.
    """
    if kind in ("amr", "awb"):
        return make_amr(seconds, pitch, wide=kind == "awb")
    if kind in ("heic", "bigtiff"):
        return make_tagged_photograph(kind, pitch=pitch)
    if kind == "pdf":
        return make_pdf(f"Il forno numero {pitch}")
    if kind in PHOTOGRAPHS:
        return make_photograph(kind, pitch)
    return make_recording(*(RECORDINGS | FROM_PHONES)[kind], seconds=seconds, pitch=pitch)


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
    tags: dict[str, str] | None = None,
) -> bytes:
    saved = io.BytesIO()
    with av.open(saved, "w", format=muxer, container_options={"fflags": "+bitexact", **(options or {})}) as container:
        container.metadata.update(tags or {})
        if video:
            film = container.add_stream(video, rate=FRAMES_A_SECOND)
            film.width, film.height, film.pix_fmt = 64, 48, "yuv420p"
        if audio:
            # FFmpeg's own Vorbis encoder is experimental, and knows only stereo.
            layout = "stereo" if audio == "vorbis" else "mono"
            sound = container.add_stream(audio, rate=RATE, layout=layout, options={"strict": "experimental"})
            if audio == "wmav2":
                sound.bit_rate = 64_000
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


def make_amr(seconds: float = 2, seed: int = 440, *, wide: bool = False) -> bytes:
    """Noise, since PyAV has no encoder for it."""
    header, mode, size = (b"#!AMR-WB\n", b"\x14", 32) if wide else (b"#!AMR\n", b"\x3c", 31)
    chance = random.Random(seed)
    return header + b"".join(mode + chance.randbytes(size) for _frame in range(round(seconds * 50)))


def make_exif(*, located: bool = False, taken: str | None = None, orientation: int = 1) -> Image.Exif:
    exif = Image.Exif()
    exif[0x010F], exif[0x0112] = "Telefono", orientation
    if taken:
        exif[0x8769] = {0x9003: taken}
    if located:
        exif[0x8825] = {1: "N", 2: (40.0, 7.0, 15.0), 3: "E", 4: (9.0, 0.0, 46.0)}
    return exif


def make_tagged_photograph(
    kind: str = "jpeg", *, located: bool = False, taken: str | None = None, orientation: int = 1, pitch: int = 440
) -> bytes:
    """64 by 48 before it is turned. `taken` is as in EXIF: `1998:08:15 10:30:00`. A HEIC knows orientations 1 and 6."""
    exif, saved = make_exif(located=located, taken=taken, orientation=orientation).tobytes(), io.BytesIO()
    if kind == "heic":
        return make_heic(pitch, exif, quarter_turns=3 if orientation == 6 else 0)
    _picture(pitch).to_image().save(saved, kind.removeprefix("big"), exif=exif, big_tiff=kind == "bigtiff")
    return saved.getvalue()


def box(name: bytes, *content: bytes) -> bytes:
    """Of MP4 and its relatives."""
    return struct.pack(">I", 8 + sum(map(len, content))) + name + b"".join(content)


def make_heic(pitch: int, exif: bytes, quarter_turns: int, primaries: int = 1) -> bytes:
    saved = io.BytesIO()
    with av.open(saved, "w", format="mp4") as container:
        film = container.add_stream("libx265", options={"x265-params": "log-level=none:pools=none:bframes=0"})
        film.width, film.height, film.pix_fmt = 64, 48, "yuv420p"
        (packet,) = *film.encode(_picture(pitch)), *film.encode(None)
        # Of a single frame, x265 leaves this to chance.
        packet.dts = packet.pts
        container.mux(packet)
    mp4, full = saved.getvalue(), bytes(4)

    def cut(name: bytes) -> bytes:
        start = mp4.index(name) - 4
        return mp4[start : start + int.from_bytes(mp4[start : start + 4])]

    picture, tags = cut(b"mdat")[8:], struct.pack(">I", 6) + exif
    items = [box(b"infe", struct.pack(">B3xHH4sx", 2, n, 0, name)) for n, name in ((1, b"hvc1"), (2, b"Exif"))]
    properties = cut(b"hvcC"), box(b"ispe", full, struct.pack(">II", 64, 48)), box(b"irot", bytes([quarter_turns]))
    properties += (box(b"colr", b"nclx", struct.pack(">3HB", primaries, 13, 6, 0)),)

    def head(start: int) -> bytes:
        places = struct.pack(">HHHIIHHHII", 1, 0, 1, start, len(picture), 2, 0, 1, start + len(picture), len(tags))
        return box(b"ftyp", b"heic", full, b"mif1heic") + box(
            b"meta",
            full,
            box(b"hdlr", full, full, b"pict", bytes(13)),
            box(b"pitm", full, b"\0\1"),
            box(b"iloc", full, b"\x44\0\0\2", places),
            box(b"iinf", full, b"\0\2", *items),
            box(b"iref", full, box(b"cdsc", struct.pack(">HHH", 2, 1, 1))),
            box(
                b"iprp", box(b"ipco", *properties), box(b"ipma", full, struct.pack(">IH5B", 1, 1, 4, 0x81, 2, 4, 0x83))
            ),
        )

    return head(len(head(0)) + 8) + box(b"mdat", picture, tags)


def make_pdf(*pages: str, created: str | None = None, more: tuple[bytes, ...] = ()) -> bytes:
    """A page for each text. `created` is as in PDF: `D:19980815103000`. `more` are further objects."""
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        f"<</CreationDate({created})>>".encode() if created else b"<<>>",
    ]
    for text in pages:
        lines = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in text.splitlines())
        page = f"/MediaBox[0 0 420 595]/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R{page}>>".encode())
        objects.append(pdf_stream(f"BT /F 14 Tf 18 TL 30 550 Td {lines} ET".encode()))
    body, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate([*objects, *more], 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    trailer = b"trailer\n<</Size %d/Root 1 0 R/Info 4 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (number + 1, len(body))
    return body + b"xref\n0 %d\n" % (number + 1) + table + trailer


def pdf_stream(content: bytes, keys: bytes = b"") -> bytes:
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (keys, len(content), content)


def _second_of(pitch: int) -> bytes:
    return array("h", (round(12_000 * math.sin(math.tau * pitch * at / RATE)) for at in range(RATE))).tobytes()


def _picture(pitch: int) -> av.VideoFrame:
    picture = av.VideoFrame(64, 48, "rgb24")
    picture.planes[0].update(bytes(at * pitch // 97 % 256 for at in range(picture.planes[0].buffer_size)))
    return picture
