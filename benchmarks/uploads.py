"""The server's memory while it takes in a recording of 2 GB. It reads /proc, so it needs Linux."""

import re
import struct
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.rig import Figure, Rig
from tests.association import Association
from tests.processes import Server

MEGABYTES = 2000
MEGABYTE = bytes(range(250)) * 4000


def wav() -> Iterator[bytes]:
    size = MEGABYTES * len(MEGABYTE)
    sound = struct.pack("<IHHIIHH", 16, 1, 2, 48_000, 192_000, 4, 16)
    yield b"RIFF" + struct.pack("<I", size + 36) + b"WAVEfmt " + sound + b"data" + struct.pack("<I", size)
    yield from [MEGABYTE] * MEGABYTES


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode, Server(custode.settings, custode.settings.data) as server:
        ours = Association(custode)
        client, entry = server.client(ours.bearer("member")), ours.enter("Long")
        client.timeout, started = 600, time.perf_counter()
        upload = client.post("/api/v1/uploads", json={"size": sum(map(len, wav()))}).json()["id"]
        client.patch(f"/api/v1/uploads/{upload}", content=wav(), headers={"Upload-Offset": "0"}).raise_for_status()
        client.post("/api/v1/recordings", json={"upload": upload, "entry": entry}).raise_for_status()
        yield Figure("uploading and storing 2 GB", time.perf_counter() - started, "s")
        (peak,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        yield Figure("  the server's peak memory", int(peak) * 1024 / 1e6, "MB")
