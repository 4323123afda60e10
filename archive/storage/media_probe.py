"""What a file is, judged by its content alone."""

import io
import re
import struct
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from domain.errors import Malformed, TooLarge
from domain.media.types import MEDIA_FORMATS, PHOTOGRAPH_KINDS, RECORDING_KINDS, MediaFormat, Probed
from domain.text.messages import Either, _

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.stream import Stream

# A picture is decoded whole, so these bound the memory that a probe takes.
PHOTOGRAPH_BYTES = 100_000_000
DECODED_BYTES = 150_000_000
PIXELS = 70_000_000
WEBP_PIXELS = 35_000_000

_RECORDINGS = list(dict.fromkeys(each.name for each in RECORDING_KINDS))
_PHOTOGRAPHS = list(dict.fromkeys(each.name for each in PHOTOGRAPH_KINDS))
_ACCEPTED = _(
    "Custode accepts recordings in {recordings}, and photographs in {photographs} of up to {most} megapixels "
    "({most_webp} in WebP).",
    recordings=Either(_RECORDINGS),
    photographs=Either(_PHOTOGRAPHS),
    most=PIXELS // 10**6,
    most_webp=WEBP_PIXELS // 10**6,
)
_HEAD_BYTES = 65_536
_RATIONS = {"wav": 1_000_000, "matroska": 50_000_000}
_PACKETS_TRIED = 500


def _decoding(found: MediaFormat) -> dict[str, str]:
    options = {"threads": "1", "max_pixels": str(WEBP_PIXELS if found.demuxer == "webp_pipe" else PIXELS)}
    # Left to itself, the JPEG decoder paints over what it cannot read.
    return options | {"err_detect": "explode"} if found.demuxer == "jpeg_pipe" else options


class _Rationed(io.BufferedReader):
    """Ends after `ration` bytes are read, lest FFmpeg comb the gigabytes of zeros that a failed recorder leaves."""

    ration = inf

    def read(self, size: int | None = -1, /) -> bytes:
        piece = super().read(size) if self.ration > 0 else b""
        self.ration -= len(piece)
        return piece


_MP3 = next(each for each in MEDIA_FORMATS if each.demuxer == "mp3")
_MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")
_MPEG1_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KILOBITS = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


def probe(path: Path) -> Probed:
    """Refuses as `Malformed` whatever does not decode to at least one frame. Opens nothing but `path`."""
    import av

    size = path.stat().st_size
    with _Rationed(io.FileIO(path)) as file:
        start = _after_id3(file)
        file.seek(start)
        head = file.read(_HEAD_BYTES)
        found = _format_of(head, tagged=start > 0)
        if found is None:
            raise Malformed(
                (_("The file is in no format that Custode keeps.") if size else _("The file is empty.")).then(_ACCEPTED)
            )
        options = {"protocol_whitelist": "none", "skip_initial_bytes": str(start)}
        if found.is_photograph:
            _check_photograph(file, head, found, size)
        # Without a table of its frames an MP3 states no length, and FFmpeg's guess from the bit rate can be far out.
        guessed = found is _MP3 and not re.search(rb"Xing|Info|VBRI", head[:200])
        file.seek(0)
        file.ration = ration = _RATIONS.get(found.demuxer, inf)
        try:
            with av.open(
                file,
                "r",
                format=found.demuxer,
                options=_decoding(found),
                container_options=options,
                metadata_errors="replace",
            ) as container:
                file.ration = ration if (container.duration or 0) > 0 else inf
                probed = _photograph(container, found) if found.is_photograph else _recording(container, found, guessed)
        # A broken file can also make FFmpeg seek to an impossible place, which the file object refuses.
        except (av.FFmpegError, OSError, ValueError):
            probed = None
    if probed is None:
        raise Malformed(
            _("The file begins like {name}, but its content cannot be read.", name=found.name).then(_ACCEPTED)
        )
    return probed


def _after_id3(file: BinaryIO) -> int:
    start = 0
    for _turn in range(16):
        file.seek(start)
        tag = file.read(10)
        if not re.fullmatch(rb"ID3[\2-\4]..[\0-\x7f]{4}", tag, re.DOTALL):
            break
        footer = 10 if tag[5] & 0x10 else 0
        start += 10 + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]) + footer
    return start


def _format_of(head: bytes, *, tagged: bool) -> MediaFormat | None:
    for found in MEDIA_FORMATS:
        if found.signature and re.match(found.signature, head, re.DOTALL):
            return found if not tagged or found.demuxer == "flac" else None
    # Taggers leave padding and scraps before the first frame.
    latest = len(head) if tagged else len(head) - len(head.lstrip(b"\0"))
    starts = (frame.start() for frame in _MP3_FRAME.finditer(head, 0, latest + 3))
    return _MP3 if any(_mp3_frames_follow(head, start) for start in starts) else None


def _mp3_frames_follow(head: bytes, at: int) -> bool:
    """Any bytes hold something like one frame, which FFmpeg would decode as noise. Three in a row are no accident."""
    for _turn in range(3):
        if not _MP3_FRAME.match(head, at):
            return False
        version, rates = head[at + 1] >> 3 & 3, head[at + 2]
        hertz = (44_100, 48_000, 32_000, 0)[rates >> 2 & 3] // {3: 1, 2: 2, 0: 4}[version]
        if not hertz:
            return False
        samples, kilobits = (1152, _MPEG1_KILOBITS) if version == 3 else (576, _MPEG2_KILOBITS)
        at += samples * 125 * kilobits[(rates >> 4) - 1] // hertz + (rates >> 1 & 1)
    return True


def _check_photograph(file: BinaryIO, head: bytes, found: MediaFormat, size: int) -> None:
    """FFmpeg fills a whole PNG or TIFF just to learn its size, and their pixels take anything from 1 to 128 bits."""
    if size > PHOTOGRAPH_BYTES:
        raise TooLarge(_("The photograph has {size:,} bytes; the limit is {most:,}.", size=size, most=PHOTOGRAPH_BYTES))
    width = height = bits = 0
    with suppress(struct.error, KeyError):
        if found.kind.media_type == "image/png" and head[12:16] == b"IHDR":
            width, height, depth, colours = struct.unpack_from(">IIBB", head, 16)
            bits = max(depth, 8) * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colours]
        elif found.kind.media_type == "image/tiff":
            width, height, bits = _tiff_size(file, "<" if head.startswith(b"II") else ">")
    if width * height * bits > 8 * DECODED_BYTES:
        raise TooLarge(
            _(
                "The photograph has {width:,} × {height:,} pixels, which take more than {most:,} bytes when opened.",
                width=width,
                height=height,
                most=DECODED_BYTES,
            ).then(_ACCEPTED)
        )


def _tiff_size(file: BinaryIO, order: str) -> tuple[int, int, int]:
    def read(place: int, kind: str) -> int:
        file.seek(place)
        return int(struct.unpack(order + kind, file.read(struct.calcsize(order + kind)))[0])

    width, height, depth, samples = 256, 257, 258, 277
    directory = read(4, "I")
    tags = {depth: 8, samples: 1}
    for entry in range(directory + 2, directory + 2 + 12 * read(directory, "H"), 12):
        if (tag := read(entry, "H")) in (width, height, depth, samples):
            kind = {1: "B", 3: "H", 4: "I"}[read(entry + 2, "H")]
            inline = read(entry + 4, "I") * struct.calcsize(order + kind) <= 4
            tags[tag] = max(tags.get(tag, 0), read(entry + 8 if inline else read(entry + 8, "I"), kind))
    return tags[width], tags[height], tags[depth] * tags[samples]


def _photograph(container: "InputContainer", found: MediaFormat) -> Probed | None:
    stream = container.streams.video[0]
    stream.codec_context.options = _decoding(found)
    return Probed(found.kind.media_type, None) if next(container.decode(stream), None) else None


def _recording(container: "InputContainer", found: MediaFormat, guessed: bool) -> Probed | None:
    from av.stream import Disposition

    films = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
    kind = found.with_video if films else found.kind
    streams = [stream for stream in (*container.streams.audio, *films) if stream.codec_context is not None]
    if kind is None or not streams:
        return None
    for stream in streams:
        stream.codec_context.options = _decoding(found)
    stated = None if guessed or (container.duration or 0) <= 0 else container.duration
    played = _play(container, streams, to_the_end=stated is None)
    if played is None:
        return None
    return Probed(kind.media_type, round(played * 1000 if stated is None else stated / 1000))


def _play(container: "InputContainer", streams: "Sequence[Stream]", *, to_the_end: bool) -> float | None:
    """The seconds that the packets read span, or None if none of the first ones decodes."""
    import av

    packets = container.demux(*streams)
    first, last, decoded = inf, -inf, False
    try:
        for number, packet in enumerate(packets):
            if packet.pts is not None and packet.time_base is not None:
                tick = float(packet.time_base)
                first, last = min(first, packet.pts * tick), max(last, (packet.pts + (packet.duration or 0)) * tick)
            with suppress(av.FFmpegError):
                decoded = decoded or bool(packet.decode())
            if (decoded and not to_the_end) or (not decoded and number >= _PACKETS_TRIED):
                break
    except av.FFmpegError:
        # A recording that breaks off is good as far as it goes.
        pass
    return max(0.0, last - first) if decoded else None
