"""The same request in the archive of 1,000,000 events, and in the one a tenth its size."""

import subprocess
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from api.settings import Settings
from benchmarks.rig import LARGE, SMALL, Client, Figure, Rig, listening, milliseconds, serving
from benchmarks.scripts import script
from tests.association import saved
from tests.command import COMMAND
from tests.processes import environment

ROUNDS = 60
PATHS = {
    "a replay": "/api/v1/games/{game}/replay",
    "a jump to move 20": "/api/v1/games/{game}?at=20",
    "the list of games": "/api/v1/games",
    "the list of the Register": "/api/v1/register",
    "the list of people": "/api/v1/people",
    "the list of worlds": "/api/v1/worlds?limit=10",
    "the home page": "/",
    "the page of evenings": "/games",
    "a replay's page": "/games/{game}",
    "a table's page": "/games/{game}/table",
    "the set-up page": "/new/quella_volta",
    "the Register's page": "/register",
    "an entry's page": "/register/{entry}",
    "a world's page": f"/worlds/{quote('Mondo 1')}",
    "the page of curating": "/curate",
    "the page of exports, for a game": "/exports?game={game}",
}


def run(rig: Rig) -> Iterator[Figure]:
    large, small = rig.archive(LARGE), rig.archive(SMALL)
    with serving(large) as one, serving(small) as other:
        clients = one, other
        yield _figure("a move", milliseconds(len(_MOVES), *map(_mover, clients)))
        ids = [_ids(client) for client in clients]
        for work, path in PATHS.items():
            calls = [partial(_get, client, path, own) for client, own in zip(clients, ids, strict=True)]
            yield _figure(work, milliseconds(ROUNDS, *calls))
    yield _figure("starting the server", milliseconds(5, partial(_start, large), partial(_start, small)))
    if rig.cluster is None:
        (helping,) = milliseconds(9, lambda _: subprocess.run([*COMMAND, "--help"], capture_output=True, check=True))
        yield Figure("custode --help", helping, "ms", most=300)


_SET_UP, _MOVES = script("ocanto", 3)


def _figure(work: str, times: list[float]) -> Figure:
    return Figure(work, times[0], "ms", times[1], most=1.2)


def _mover(client: Client):
    client.close()
    game = client.json("/api/v1/games", saved(_SET_UP))["id"]
    return lambda number: client.call(f"/api/v1/games/{game}/moves", saved(_MOVES[number]))


def _ids(client: Client) -> list[dict[str, str]]:
    """The oldest games and entries, which are the same in both archives but for their ids."""

    def oldest(path: str) -> list[dict]:
        return client.json(f"{path}limit={ROUNDS}&offset={client.json(f'{path}limit=0')['total'] - ROUNDS}")["items"]

    games, entries = oldest("/api/v1/games?"), oldest("/api/v1/register?kind=entry&")
    long_enough = [game for game in games if game["moves"] >= 20]
    return [{"game": game["id"], "entry": entry["id"]} for game, entry in zip(long_enough, entries, strict=False)]


def _get(client: Client, path: str, ids: list[dict[str, str]], number: int) -> None:
    client.call(path.format(**ids[number % len(ids)]))


def _start(settings: Settings, number: int) -> None:
    with listening([*COMMAND, "serve", "--port"], "/healthz", environment(settings)):
        pass
