"""The memory that a bag of 1,000 games and 2 GB of audio needs. It reads /proc, so it needs Linux."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from api.wiring import Custode
from archive.recordings import Recordings, Target
from benchmarks.scripts import script
from benchmarks.uploads import wav
from domain.access import OPERATOR
from domain.games import GAMES
from tests.association import Association
from tests.command import environment

GAME_COUNT = 1000
SCRIPTS = 30
MOST_MEGABYTES = 300
# The system's own count for a child starts from its parent's size, so the command reports its own.
MEASURED = """import atexit, sys
from api.cli import main
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
main()"""


def fill(custode: Custode, folder: Path) -> None:
    ours, kinds = Association(custode), list(GAMES)
    scripts = [script(kinds[seed % len(kinds)], seed) for seed in range(SCRIPTS)]
    for number in range(GAME_COUNT):
        set_up, moves = scripts[number % SCRIPTS]
        world = {"world": f"World {number}"} if "world" in set_up else {}
        game = ours.add(set_up | world | {"title": f"Evening {number}", "moves": moves}, new_table=True)
    with (sound := folder / "long.wav").open("wb") as file:
        file.writelines(wav())
    Recordings(custode.archive, OPERATOR).add(sound, Target(game, None, None))
    sound.unlink()
    custode.projector.catch_up()


def measured(custode: Custode, *arguments: object) -> tuple[dict, float, float]:
    """What the command printed, its seconds of processor time, and its peak memory in MB."""
    command, started = [sys.executable, "-c", MEASURED, *map(str, arguments), "--json"], _processor_time()
    done = subprocess.run(command, env=environment(custode.settings), capture_output=True, text=True, check=True)
    (peak,) = re.findall(r"VmHWM:\s+(\d+)", done.stderr)
    return json.loads(done.stdout), _processor_time() - started, int(peak) * 1024 / 1e6


def _processor_time() -> float:
    return os.times().children_user + os.times().children_system


def run(custode: Custode) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        fill(custode, Path(folder))
        yield from figures(custode, Path(folder) / "bag.zip")


def figures(custode: Custode, bag: Path) -> Iterator[tuple[str, str]]:
    made, seconds, peak = measured(custode, "export", "bag", "--as", "members", "--out", bag)
    yield (
        f"a bag of {made['included']['games']:,} games and {bag.stat().st_size / 1e9:.1f} GB, in CPU s",
        f"{seconds:.0f}",
    )
    yield "  peak memory, in MB", f"{peak:.0f}"
    assert peak < MOST_MEGABYTES
    verdict, seconds, peak = measured(custode, "verify", bag, "--seal", made["seal"])
    yield f"verifying its {verdict['events']:,} events, in CPU s", f"{seconds:.0f}"
    yield "  peak memory, in MB", f"{peak:.0f}"
