"""An automatic backup of 2 GB of media, a second one, and a restore. It reads /proc, so it needs Linux."""

from collections.abc import Iterator
from pathlib import Path

from archive.recordings.commands import Recordings, Target
from benchmarks.rig import Figure, Rig, measured, memory
from benchmarks.uploads import wav
from domain.privacy.levels import OPERATOR
from tests.association import Association
from tests.sticks import Stick, tell

MOST_GROWTH = 1.2


def bytes_read() -> int:
    """By this process, from any file, cached or not."""
    return int(Path("/proc/self/io").read_text().split()[1])


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode, rig.vacant() as apart, rig.vacant() as small, rig.vacant() as large:
        ours, key = Association(custode), apart.data / "key.txt"
        stick = Stick(ours, apart.data / "stick")
        key.write_text(stick.key.secret)
        # Only a later backup reads the list beside it, and loads the library that this takes.
        stick.back_up()
        tell(ours)
        backed_up = measured(custode.settings, "autobackup", "now")
        restored = measured(small, "restore", stick.folder, "--key-file", key)
        with (sound := apart.data / "long.wav").open("wb") as file:
            file.writelines(wav())
        Recordings(custode.archive, OPERATOR).add(sound, Target(None, None, None))
        sound.unlink()

        first = measured(custode.settings, "autobackup", "now")
        yield Figure("backing up 2 GB of media", first.seconds, "s")
        yield memory("  peak memory, beside that with 20 kB", first.megabytes, backed_up.megabytes, MOST_GROWTH)
        yield Figure("a second backup", measured(custode.settings, "autobackup", "now").seconds, "s")
        stick.back_up()
        before = bytes_read()
        stick.back_up()
        yield Figure("  all that such a backup reads", (bytes_read() - before) / 1e6, "MB", most=1)
        yield Figure(
            "one that checks all media", measured(custode.settings, "autobackup", "now", "--check").seconds, "s"
        )
        back = measured(large, "restore", stick.folder, "--key-file", key)
        yield Figure("restoring it", back.seconds, "s")
        yield memory("  peak memory, beside that with 20 kB", back.megabytes, restored.megabytes, MOST_GROWTH)
