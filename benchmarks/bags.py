"""The memory that a bag of 1,000 games and 2 GB of audio needs. It reads /proc, so it needs Linux."""

from collections.abc import Iterator
from pathlib import Path

from api.wiring import Custode
from archive.recordings.commands import Recordings, Target
from benchmarks.rig import Figure, Rig, measured
from benchmarks.scripts import script
from benchmarks.uploads import wav
from domain.games import GAMES
from domain.privacy.levels import OPERATOR
from tests.association import Association

GAME_COUNT = 1000
SCRIPTS = 30
MOST_MEGABYTES = 300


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


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode:
        fill(custode, custode.settings.data)
        bag = custode.settings.data / "bag.zip"
        made = measured(custode.settings, "export", "bag", "--as", "members", "--out", bag)
        games = made.printed["included"]["games"]
        yield Figure(f"a bag of {games:,} games and {bag.stat().st_size / 1e9:.1f} GB", made.seconds, "s")
        yield Figure("  its peak memory", made.megabytes, "MB", most=MOST_MEGABYTES)
        checked = measured(custode.settings, "verify", bag, "--seal", made.printed["seal"])
        yield Figure(f"verifying its {checked.printed['events']:,} events", checked.seconds, "s")
        yield Figure("  its peak memory", checked.megabytes, "MB")
