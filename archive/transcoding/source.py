"""Reading a recording: its tracks, and each one's frames with their times.

Time 0 is the start of the earliest track. A gap in the timestamps becomes silence, and sound that overlaps what came
before is left out. Timestamps that stray by under 50 ms, or that come back within 50 frames, are ignored. Recordings
that were joined end to end follow each other. In MP3, raw AAC, AMR, WMA, WAV and AIFF, times are counted in samples.
"""

from collections.abc import Callable, Collection, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import av
from av.container import InputContainer
from av.stream import Discard, Disposition, Stream

from archive.storage.media_frames import after_id3
from archive.transcoding.damage import damaged, is_of_the_machine
from domain.media.types import FORMAT_OF, MediaType

_READ_ERRORS = (av.FFmpegError, OSError, ValueError)
_DECODING = {"max_pixels": str(8192 * 8192)}
_RESTART = 1
"""Seconds. Timestamps that fall back by more have started again, as in two recordings joined end to end."""
_LONGEST_PAUSE = 6 * 3600
_TRIES = 1000
_WARM_UP = 0.3
"""Seconds that a decoder may swallow at the start. A first frame that comes later follows damaged ones."""


Timed = tuple[float | None, Any]
"""A frame or a `Lost` packet, after its second if it states a credible one."""


class Lost(NamedTuple):
    """A packet that does not decode."""

    seconds: float


class Track(NamedTuple):
    number: int
    codec: str
    pixel_aspect: float


class Source:
    """Each track is read through a handle of its own, so none waits in memory for another. Opens nothing but `path`."""

    def __init__(self, path: Path, media_type: MediaType) -> None:
        self.path = path
        self.demuxer = FORMAT_OF[media_type].demuxer
        self.share_read = 0.0
        with self._open() as container:
            self.stated_seconds = max(container.duration or 0, 0) / av.time_base
            films = [each for each in container.streams.video if not each.disposition & Disposition.attached_pic]
            starts = {each.index: self._start(each) for each in (*container.streams.audio, *films)}
            streams = [container.streams[number] for number, start in starts.items() if start is not None]
            if not streams:
                raise damaged()
            kept = {each.index for each in streams}
            self.unread = [_sort(each, films) for each in container.streams if each.index not in kept]
            """The sorts of its other tracks."""
            streams.sort(key=lambda each: not each.disposition & Disposition.default)
            self.sounds = [_track(each) for each in streams if each.type == "audio"]
            """The one that a player chooses comes first."""
            self.films = [_track(each) for each in streams if each.type == "video"]
            self._origin = max(0.0, min(start for start in starts.values() if start is not None))
            # A FLAC counts its samples from 0, also when its first frames are damaged.
            if self.demuxer == "flac" and self._origin < self.stated_seconds:
                self._origin = 0

    def frames(self, track: Track, since: float = 0, *, only_keys: bool = False) -> Iterator[Timed]:
        """They start at `since` or before."""
        if since > 0:
            with closing(self._timed(track, since, only_keys)) as sought:
                first = next(sought, None)
                if first and first[0] is not None and first[0] <= since:
                    yield first
                    yield from sought
                    return
        yield from self._timed(track, 0, only_keys)

    def _timed(self, track: Track, since: float, only_keys: bool) -> Generator[Timed, None, None]:
        stamped = ((_second(each), each) for each in self._decoded(track.number, since, only_keys))
        shift, last, step = -self._origin, None, 0.0
        for (second, frame), (following, _next) in pairwise(chain(stamped, [(None, None)])):
            if second is None or (last is not None and following is not None and last <= following < second):
                yield None, frame
                continue
            if last is not None:
                if -_RESTART <= second - last <= _LONGEST_PAUSE:
                    step = min(max(second - last, 0), 0.1)
                else:
                    shift += last + step - second
            last = second
            yield second + shift, frame

    def _start(self, stream: Stream) -> float | None:
        """The track's first second, or None if nothing of it decodes."""
        if stream.codec_context is None:
            return None
        first = next((each for each in self._decoded(stream.index) if not isinstance(each, Lost)), None)
        if first is None:
            return None
        stated = float((stream.start_time or 0) * (stream.time_base or 0))
        return float(first.time) if first.time is not None and first.time < stated + _WARM_UP else stated

    def _decoded(self, number: int, since: float = 0, only_keys: bool = False) -> Iterator[Any]:
        size = self.path.stat().st_size
        with self._open() as container:
            stream: Any = container.streams[number]
            for other in container.streams:
                if other.index != number:
                    other.discard = Discard.all
            # A damaged frame of FLAC would else play as a blast of noise.
            checks = {"err_detect": "crccheck+explode"} if stream.codec_context.name == "flac" else {}
            stream.codec_context.options = _DECODING | checks
            if stream.type == "video":
                stream.codec_context.thread_type, stream.codec_context.thread_count = "AUTO", 2
            if since:
                with _tolerating_damage():
                    container.seek(int((since + self._origin) / stream.time_base), stream=stream)
            for packet in _packets(container, stream):
                if packet.is_keyframe or not only_keys:
                    self.share_read = (packet.pos or 0) / size
                    yield from _decode(stream, packet)
            yield from _decode(stream, None)

    @contextmanager
    def _open(self) -> Iterator[InputContainer]:
        with self.path.open("rb") as file:
            options = {"protocol_whitelist": "none", "skip_initial_bytes": str(after_id3(file))}
            file.seek(0)
            container = None
            with _tolerating_damage():
                container = av.open(
                    file, "r", self.demuxer, dict(_DECODING), container_options=options, metadata_errors="replace"
                )
            if container is None:
                raise damaged()
            with container:
                yield container

    def reporter(self, progress: Callable[[float], None], seconds: float = 0) -> Callable[[float], None]:
        """Takes the second reached, of `seconds` or of the whole, and passes on each further hundredth."""
        whole, told = seconds or self.stated_seconds, 0

        def report(second: float) -> None:
            nonlocal told
            hundredths = min(99, int(100 * (second / whole if whole else self.share_read)))
            if hundredths > told:
                told = hundredths
                progress(told / 100)

        return report


@contextmanager
def _tolerating_damage() -> Iterator[None]:
    try:
        yield
    except _READ_ERRORS as error:
        if is_of_the_machine(error):
            raise


def _packets(container: InputContainer, stream: Stream) -> Iterator["av.Packet[Any]"]:
    """Reads on after a damaged place. A recording that breaks off is good as far as it goes."""
    failures = 0
    while failures < _TRIES:
        with _tolerating_damage():
            for packet in container.demux(stream):
                if packet.size:
                    failures = 0
                    yield packet
            return
        failures += 1


def _sort(stream: Stream, films: Collection[Stream]) -> str:
    return "video" if stream in films else {"audio": "sound", "subtitle": "subtitles"}.get(stream.type, "data")


def _track(stream: Any) -> Track:
    aspect = stream.sample_aspect_ratio if stream.type == "video" else None
    return Track(stream.index, stream.codec_context.name, float(aspect) if aspect and 0.1 < aspect < 10 else 1.0)


def _decode(stream: Any, packet: "av.Packet[Any] | None") -> list[Any]:
    try:
        frames = stream.codec_context.decode(packet)
    except av.FFmpegError as error:
        if is_of_the_machine(error):
            raise
        return [] if packet is None else [Lost(float((packet.duration or 0) * stream.time_base))]
    if packet is None:
        for frame in frames:
            frame.time_base = stream.time_base
    return list(frames)


def _second(frame: Any) -> float | None:
    return None if isinstance(frame, Lost) else frame.time
