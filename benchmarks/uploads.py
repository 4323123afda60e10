"""The server's memory while it takes in a recording of 2 GB. It reads /proc, so it needs Linux."""

import re
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from api.wiring import Custode
from tests.api.test_serving import when_ready
from tests.command import COMMAND, Command

MEGABYTES = 2000
MEGABYTE = bytes(range(250)) * 4000


def wav() -> Iterator[bytes]:
    size = MEGABYTES * len(MEGABYTE)
    sound = struct.pack("<IHHIIHH", 16, 1, 2, 48_000, 192_000, 4, 16)
    yield b"RIFF" + struct.pack("<I", size + 36) + b"WAVEfmt " + sound + b"data" + struct.pack("<I", size)
    yield from [MEGABYTE] * MEGABYTES


def run(custode: Custode) -> Iterator[tuple[str, str]]:
    command = Command(custode.settings)
    token, entry = (
        command.json("token", "create", "--role", "member")["token"],
        command.json("entry", "add", "Long")["id"],
    )
    log = custode.settings.data / "log"
    with log.open("wb") as printed:
        server = subprocess.Popen(
            [*COMMAND, "serve", "--port", "0"], env=command.environment, stdout=printed, stderr=printed
        )
    try:
        while not (address := re.search(r"Custode is at (\S+)/", log.read_text("utf-8"))):
            time.sleep(0.05)
        with closing(when_ready(address[1])) as client:
            client.headers["Authorization"], client.timeout = f"Bearer {token}", 600
            started = time.perf_counter()
            upload = client.post("/api/v1/uploads", json={"size": sum(map(len, wav()))}).json()["id"]
            client.patch(f"/api/v1/uploads/{upload}", content=wav(), headers={"Upload-Offset": "0"}).raise_for_status()
            client.post("/api/v1/recordings", json={"upload": upload, "entry": entry}).raise_for_status()
            yield "uploading and storing 2 GB, in s", f"{time.perf_counter() - started:.0f}"
        (peak,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        yield "  the server's peak memory, in MB", f"{int(peak) * 1024 / 1e6:.0f}"
    finally:
        server.terminate()
        server.wait()
