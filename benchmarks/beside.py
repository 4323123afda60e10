"""Moves, searches and a rebuild, beside those of another checkout, such as the last release. The two take turns."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from api.settings import Settings
from benchmarks.lore import QUERIES
from benchmarks.rig import Client, Figure, Rig, environment_of, listening
from benchmarks.scripts import Json, script
from benchmarks.stopwatch import Stopwatch, compared
from tests.association import saved
from tests.command import COMMAND, Command

EVENTS, GAMES, SEARCHES, REBUILDS = 5000, 8, 60, 7
_REBUILDER = f"""import sys
from api.settings import Settings
from api.wiring import Custode
from benchmarks.archives import fill
custode = Custode(Settings())
fill(custode, {EVENTS}, {EVENTS})
while print(flush=True) or sys.stdin.readline():
    custode.projector.rebuild()"""
"""Fills the archive, and rebuilds it for each line that it reads. It prints a line whenever it is ready."""
Steps = Sequence[Callable[[], object]]


class Side(NamedTuple):
    settings: Settings
    client: Client
    rebuilder: subprocess.Popen[bytes]

    def rebuild(self) -> None:
        self.rebuilder.stdin.write(b"\n")
        assert self.rebuilder.stdout.readline()

    def searches(self, words: Sequence[str]) -> Steps:
        paths = [f"/api/v1/register?limit=20&q={words[number % len(words)]}" for number in range(SEARCHES)]
        return [partial(self.client.call, path) for path in paths]

    def moves(self, scripts: Sequence[tuple[Json, list[Json]]]) -> Steps:
        self.client.close()
        games = [(self.client.json("/api/v1/games", saved(set_up))["id"], moves) for set_up, moves in scripts]
        return [
            partial(self.client.call, f"/api/v1/games/{game}/moves", saved(move))
            for game, moves in games
            for move in moves
        ]


def run(rig: Rig, other: Path) -> Iterator[Figure]:
    scripts = [script("ocanto", seed) for seed in range(GAMES)]
    with ExitStack() as stack:
        sides = [stack.enter_context(_side(rig, checkout)) for checkout in (Path(__file__).parents[1], other)]
        servers, rebuilders = [side.client.server for side in sides], [side.rebuilder.pid for side in sides]
        for kind, words in QUERIES.items():
            yield from _in_turn(f"searching a {kind} word", sides, servers, [side.searches(words) for side in sides])
        yield from _in_turn("a move", sides, servers, [side.moves(scripts) for side in sides])
        yield from _in_turn("a rebuild", sides, rebuilders, [[side.rebuild] * (1 + REBUILDS) for side in sides])


@contextmanager
def _side(rig: Rig, checkout: Path) -> Iterator[Side]:
    """An archive that the checkout has made, and its server."""
    with rig.vacant() as settings:
        command = Command(settings, forked=False)
        command.environment = variables = environment_of(settings, checkout)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen([sys.executable, "-c", _REBUILDER], env=variables, **pipes) as rebuilder:
            assert rebuilder.stdout.readline()
            rig.settle(settings)
            headers = {"Authorization": f"Bearer {command.json('token', 'create', '--role', 'member')['token']}"}
            with listening([*COMMAND, "serve", "--port"], "/healthz", variables, headers) as client:
                yield Side(settings, client, rebuilder)


def _in_turn(work: str, sides: Sequence[Side], processes: Sequence[int], steps: Sequence[Steps]) -> Iterator[Figure]:
    """The first step only warms up."""
    for side, own in zip(sides, steps, strict=True):
        side.client.close()
        own[0]()
    watches = [Stopwatch(side.settings, process) for side, process in zip(sides, processes, strict=True)]
    turns = list(zip(*steps, strict=True))[1:]
    laps = [[watch.lap(step) for watch, step in zip(watches, turn, strict=True)] for turn in turns]
    return compared(work, *zip(*laps, strict=True))
