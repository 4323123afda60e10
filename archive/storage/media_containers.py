"""Opening a file with FFmpeg, as one known format and with no way to reach another file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from archive.storage.media_frames import after_id3

if TYPE_CHECKING:
    from av.container import InputContainer

PIXELS = 70_000_000
WEBP_PIXELS = 35_000_000
_RATIONS = {"wav": 1_000_000, "matroska": 50_000_000}


class UnreadableError(Exception):
    pass


class _Rationed(io.BufferedReader):
    """Ends after `ration` bytes are read, lest FFmpeg comb the gigabytes of zeros that a failed recorder leaves."""

    ration = inf

    def read(self, size: int | None = -1, /) -> bytes:
        piece = super().read(size) if self.ration > 0 else b""
        self.ration -= len(piece)
        return piece


def decoding(demuxer: str) -> dict[str, str]:
    options = {"threads": "1", "max_pixels": str(WEBP_PIXELS if demuxer == "webp_pipe" else PIXELS)}
    # Left to itself, the JPEG decoder paints over what it cannot read.
    return options | {"err_detect": "explode"} if demuxer == "jpeg_pipe" else options


@contextmanager
def opened(path: Path, demuxer: str, *, with_id3: bool = False) -> Iterator["InputContainer"]:
    import av

    with _Rationed(io.FileIO(path)) as file:
        options = {"protocol_whitelist": "none", "skip_initial_bytes": str(0 if with_id3 else after_id3(file))}
        file.seek(0)
        file.ration = ration = _RATIONS.get(demuxer, inf)
        try:
            with av.open(
                file,
                "r",
                format=demuxer,
                options=decoding(demuxer),
                container_options=options,
                metadata_errors="replace",
            ) as container:
                file.ration = ration if (container.duration or 0) > 0 else inf
                yield container
        # A broken file can also make FFmpeg seek to an impossible place, which the file object refuses.
        except (av.FFmpegError, OSError, ValueError) as error:
            raise UnreadableError from error
