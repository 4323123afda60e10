"""Sound that is stored as bare frames. Any bytes hold something like one frame, which FFmpeg would decode as noise."""

import re
from collections.abc import Callable
from typing import BinaryIO

_MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")
_AAC_FRAME = re.compile(rb"\xff[\xf0\xf1\xf8\xf9].{5}", re.DOTALL)
_MPEG1_KILOBITS = (32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KILOBITS = (8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)
_AMR_BYTES = {
    b"#!AMR": (13, 14, 16, 18, 20, 21, 27, 32, 6, 1, 1, 1, 1, 1, 1, 1),
    b"#!AMR-WB": (18, 24, 33, 37, 41, 47, 51, 59, 61, 6, 1, 1, 1, 1, 1, 1),
}


def after_id3(file: BinaryIO) -> int:
    start = 0
    for _turn in range(16):
        file.seek(start)
        tag = file.read(10)
        if not re.fullmatch(rb"ID3[\2-\4]..[\0-\x7f]{4}", tag, re.DOTALL):
            break
        footer = 10 if tag[5] & 0x10 else 0
        start += 10 + (tag[6] << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]) + footer
    return start


def demuxer_of_frames(head: bytes, *, tagged: bool) -> str | None:
    """Three frames in a row are no accident."""
    # Taggers leave padding and scraps before the first frame.
    latest = len(head) if tagged else len(head) - len(head.lstrip(b"\0"))
    for sync in re.compile(rb"\xff").finditer(head, 0, latest + 1):
        for demuxer, length in (("mp3", _mp3_length), ("aac", _aac_length)):
            if _three_follow(head, sync.start(), length):
                return demuxer
    return None


def amr_frames_follow(head: bytes) -> bool:
    """A frame's first byte holds its mode, a bit that says it is sound, and three bits that are never set."""
    header, _newline, frames = head.partition(b"\n")
    at, firsts = 0, list[int]()
    while at < len(frames) and len(firsts) < 20:
        firsts.append(frames[at])
        at += _AMR_BYTES[header][frames[at] >> 3 & 15]
    return sum(first & 0x87 == 4 for first in firsts) > max(2, len(firsts) / 2)


def _three_follow(head: bytes, at: int, length: Callable[[bytes, int], int]) -> bool:
    for _turn in range(3):
        if not (step := length(head, at)):
            return False
        at += step
    return True


def _mp3_length(head: bytes, at: int) -> int:
    if not _MP3_FRAME.match(head, at):
        return 0
    version, rates = head[at + 1] >> 3 & 3, head[at + 2]
    hertz = (44_100, 48_000, 32_000, 0)[rates >> 2 & 3] // {3: 1, 2: 2, 0: 4}[version]
    samples, kilobits = (1152, _MPEG1_KILOBITS) if version == 3 else (576, _MPEG2_KILOBITS)
    return hertz and samples * 125 * kilobits[(rates >> 4) - 1] // hertz + (rates >> 1 & 1)


def _aac_length(head: bytes, at: int) -> int:
    return int.from_bytes(head[at + 3 : at + 6]) >> 5 & 0x1FFF if _AAC_FRAME.match(head, at) else 0
