"""Real small disks, in a mount namespace that ends with its process."""

import ctypes
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.processes import FORKS

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _PRIVATE_THROUGHOUT = 1, 32, (1 << 18) | (1 << 14)


class NoNamespace(Exception):
    pass


def _call(name, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _apart(scenario, *arguments):
    user, group = os.geteuid(), os.getegid()
    try:
        _call("unshare", _NEW_MOUNTS | (_NEW_USERS if user else 0))
        if user:
            for name, line in (
                ("setgroups", "deny"),
                ("uid_map", f"{user} {user} 1"),
                ("gid_map", f"{group} {group} 1"),
            ):
                Path("/proc/self", name).write_text(line)
        _call("mount", None, b"/", None, _PRIVATE_THROUGHOUT, None)
    except (OSError, AttributeError) as error:
        raise NoNamespace(error) from None
    return scenario(*arguments)


def with_disks(scenario, *arguments):
    """What the scenario returns, run in a process that may make a `Disk`."""
    with ProcessPoolExecutor(1, FORKS) as process:
        try:
            return process.submit(_apart, scenario, *arguments).result()
        except NoNamespace as refusal:
            pytest.skip(f"This system lets no test mount a disk of its own: {refusal}")


class Disk:
    def __init__(self, folder, megabytes):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        _call("mount", b"tmpfs", bytes(folder), b"tmpfs", 0, f"size={megabytes}m".encode())

    @contextmanager
    def full(self, room=0):
        """But for `room` bytes."""
        with (filler := self.folder / "filler").open("wb", buffering=0) as file:
            with suppress(OSError):
                while file.write(bytes(1 << 20)):
                    pass
            file.truncate(max(0, file.tell() - room))
        try:
            yield
        finally:
            filler.unlink()

    @contextmanager
    def read_only(self):
        _call("mount", None, bytes(self.folder), None, _REMOUNT | _READ_ONLY, None)
        try:
            yield
        finally:
            _call("mount", None, bytes(self.folder), None, _REMOUNT, None)
