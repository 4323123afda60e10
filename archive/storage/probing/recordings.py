"""Whether a recording plays, and for how long."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from archive.storage.media_containers import UnreadableError, decoding, opened
from archive.storage.media_frames import amr_frames_follow
from domain.media.types import MediaFormat, Probed

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.stream import Stream

_PACKETS_TRIED = 500
_JOINABLE = ("ogg", "flac", "matroska")
"""Such files play on when they are joined end to end, though they state the length of one part alone."""


class _Played(NamedTuple):
    """In seconds."""

    span: float
    sound: float
    """The packets of its longest track of sound, laid end to end."""


def probe_recording(path: Path, head: bytes, found: MediaFormat) -> Probed:
    from av.stream import Disposition

    if found.demuxer == "amr" and not amr_frames_follow(head):
        raise UnreadableError
    # With no table of its frames a file states no length, and FFmpeg's guess from the bit rate can be far out.
    guessed = found.demuxer in ("aac", "amr") or (
        found.demuxer == "mp3" and not re.search(rb"Xing|Info|VBRI", head[:200])
    )
    with opened(path, found.demuxer) as container:
        films = [stream for stream in container.streams.video if not stream.disposition & Disposition.attached_pic]
        kind = found.with_video if films else found.kind
        streams = [stream for stream in (*container.streams.audio, *films) if stream.codec_context is not None]
        if kind is None or not streams:
            raise UnreadableError
        for stream in streams:
            stream.codec_context.options = decoding(found.demuxer)
        stated = None if guessed or (container.duration or 0) <= 0 else container.duration
        played = _play(container, streams, to_the_end=stated is None or found.demuxer in _JOINABLE)
        if played is None:
            raise UnreadableError
        # Android's recorders give their M4A files the brand of 3GP.
        is_m4a = kind.media_type == "audio/3gpp" and streams[0].codec_context.name == "aac"
    length = played.span * 1000 if stated is None else stated / 1000
    if played.sound * 1000 > length + 500:
        length = played.sound * 1000
    return Probed("audio/mp4" if is_m4a else kind.media_type, round(length))


def _play(container: "InputContainer", streams: "Sequence[Stream]", *, to_the_end: bool) -> _Played | None:
    """How long the packets read last, or None if none of the first ones decodes."""
    import av

    packets = container.demux(*streams)
    first, last, decoded = inf, -inf, False
    sounds = {stream.index: 0.0 for stream in streams if stream.type == "audio"}
    try:
        for number, packet in enumerate(packets):
            if packet.pts is not None and packet.time_base is not None:
                tick = float(packet.time_base)
                first, last = min(first, packet.pts * tick), max(last, (packet.pts + (packet.duration or 0)) * tick)
                if packet.stream_index in sounds:
                    sounds[packet.stream_index] += (packet.duration or 0) * tick
            with suppress(av.FFmpegError):
                decoded = decoded or bool(packet.decode())
            if (decoded and not to_the_end) or (not decoded and number >= _PACKETS_TRIED):
                break
    except av.FFmpegError:
        # A recording that breaks off is good as far as it goes.
        pass
    return _Played(max(0.0, last - first), max(sounds.values(), default=0)) if decoded else None
