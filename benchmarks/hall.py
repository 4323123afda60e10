"""A hall of 50 tables that each make a move a second, with 200 screens; and the same tables during long work."""

import asyncio
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryFile
from time import perf_counter

from api.settings import Settings
from benchmarks import lore
from benchmarks.rig import LARGE, SMALL, Client, Figure, Rig, serving
from benchmarks.scripts import MISHAPS, Json, script
from benchmarks.stopwatch import used_by
from tests.association import saved
from tests.command import COMMAND
from tests.processes import environment

TABLES, SECONDS, WARM_UP = 50, 30, 3
KINDS = ("ocanto", "quella_volta", "ocanto", "mandarin")


class Wire:
    """Just enough of HTTP/1.1: a client's library would take more of the two cores than the server does."""

    def __init__(self, client: Client) -> None:
        self._port = client.port
        self._headers = "".join(f"{name}: {value}\r\n" for name, value in client.headers.items())
        self._writer: asyncio.StreamWriter | None = None

    async def ask(self, path: str, body: bytes = b"", headers: str = "") -> int:
        """The length of the answer's body, which is still to be read."""
        if self._writer is None or self.reader.at_eof():
            self.reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        start = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: hall\r\nContent-Length: {len(body)}\r\n"
        self._writer.write(f"{start}{self._headers}{headers}\r\n".encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        if head[9:11] != b"20":
            raise ConnectionError(head)
        return int(length[1]) if (length := re.search(rb"content-length: (\d+)", head)) else 0

    async def call(self, path: str, body: bytes = b"", headers: str = "") -> bytes:
        length = await self.ask(path, body, headers)
        return await self.reader.readexactly(length)

    def close(self) -> None:
        if self._writer:
            self._writer.close()


class Hall:
    """Each table has a laptop, a projector and two phones. As a browser does, each fetches its page at every event."""

    def __init__(self, client: Client, tables: int, *, screens: bool, mishaps: float = MISHAPS) -> None:
        self.moves: list[float] = []
        self.screens: list[float] = []
        self.errors: list[object] = []
        self._client = client
        self._wires: list[Wire] = []
        self._sent: dict[tuple[str, int], float] = {}
        client.close()
        self._tables = [self._sit_down(*each, screens=screens) for each in _scripts(tables, mishaps)]

    def _sit_down(
        self, set_up: Json, moves: list[Json], *, screens: bool
    ) -> tuple[str, list[Json], list[tuple[str, str]]]:
        world = {"world": f"Hall {random.random()}"} if "world" in set_up else {}
        game = self._client.json("/api/v1/games", saved(set_up | world))["id"]
        live, pages = f"/api/v1/games/{game}/live", []
        for player in set_up["players"][:2] if screens else ():
            seat = (
                "/seat/" + self._client.json(f"/api/v1/games/{game}/seats", saved({"player": player["name"]}))["token"]
            )
            pages.append((seat, f"{seat}/live"))
        return game, moves, pages + [(f"/games/{game}/{page}", live) for page in ("table", "projector") if screens]

    async def play(self, goes_on: Callable[[], bool]) -> None:
        started = perf_counter()
        screens = [asyncio.create_task(self._follow(game, *page)) for game, _, pages in self._tables for page in pages]
        first = started + WARM_UP * bool(screens)
        self._measured_from = first + WARM_UP
        tables = (
            self._move(game, moves, first + number / len(self._tables), goes_on)
            for number, (game, moves, _) in enumerate(self._tables)
        )
        self.errors += filter(None, await asyncio.gather(*tables, return_exceptions=True))
        self.errors += [screen.exception() or "A screen's stream ended." for screen in screens if screen.done()]
        for screen in screens:
            screen.cancel()
        for wire in self._wires:
            wire.close()

    def _wire(self) -> Wire:
        self._wires.append(Wire(self._client))
        return self._wires[-1]

    async def _move(self, game: str, moves: list[Json], first: float, goes_on: Callable[[], bool]) -> None:
        wire = self._wire()
        for number, move in enumerate(moves):
            # Timed from when it was due, so that one slow move cannot hide those that wait behind it.
            due = self._sent[game, number + 1] = first + number
            await asyncio.sleep(due - perf_counter())
            if not goes_on():
                return
            await wire.call(
                f"/api/v1/games/{game}/moves", saved(move), f'If-Match: "{number}"\r\nIdempotency-Key: {number}\r\n'
            )
            if due > self._measured_from:
                self.moves.append(1000 * (perf_counter() - due))

    async def _follow(self, game: str, page: str, live: str) -> None:
        events, wire, shown = self._wire(), self._wire(), -1
        await events.ask(live, headers="Accept: text/event-stream\r\n")
        while chunk := await events.reader.read(4096):
            if b"data: {" in chunk:
                move = int(re.search(rb'data-move="(\d+)"', await wire.call(page, headers="Custode-Refresh: 1\r\n"))[1])
                due = [self._sent.get((game, each), 0) for each in range(shown + 1, move + 1)]
                self.screens += [1000 * (perf_counter() - each) for each in due if each > self._measured_from]
                shown = move


def _scripts(count: int, mishaps: float) -> Iterator[tuple[Json, list[Json]]]:
    """Games that last for long enough."""
    seeds = iter(range(10_000))
    for number in range(count):
        scripts = (script(KINDS[number % len(KINDS)], seed, mishaps) for seed in seeds)
        yield next(each for each in scripts if len(each[1]) > SECONDS + WARM_UP)


def p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]


def processor_seconds(server: int) -> float:
    """Of a server and its workers. It needs Linux."""
    workers = Path(f"/proc/{server}/task/{server}/children").read_text().split()
    return sum(map(used_by, (server, *map(int, workers))))


def run(rig: Rig) -> Iterator[Figure]:
    with serving(rig.archive(LARGE), workers=2) as client:
        hall = Hall(client, TABLES, screens=True)
        end, used = perf_counter() + SECONDS + 2 * WARM_UP, list[float]()

        def goes_on() -> bool:
            if hall.moves and not used:
                used.append(processor_seconds(client.server))
            return perf_counter() < end

        asyncio.run(hall.play(goes_on))
        each = 1000 * (processor_seconds(client.server) - used[0]) / len(hall.moves)
    yield Figure(f"a move among {len(hall.moves):,}, p99", p99(hall.moves), "ms", most=100)
    yield Figure("  their median", median(hall.moves), "ms")
    yield Figure(f"until a screen shows it, p99 of {len(hall.screens):,}", p99(hall.screens), "ms", most=250)
    yield Figure("the server's processor time, a move and 4 screens", each, "ms")
    yield errors_figure("errors", hall.errors)

    settings, sheet, out = rig.archive(SMALL), rig.folder / "meanwhile.csv", rig.folder / "meanwhile"
    sheet.write_text("".join(lore.sheet(random.getrandbits(32), 20_000)), "utf-8")
    yield from _meanwhile(settings, "a rebuild", "rebuild")
    # An export is refused if a telling that it has already read is undone.
    yield from _meanwhile(settings, "an export", "export", "csv", "--as", "members", "--out", out, mishaps=0)
    with rig.empty() as custode:
        yield from _meanwhile(custode.settings, "an import", "import", sheet)
    with suppress(FileNotFoundError):
        shutil.rmtree(out)


def _meanwhile(settings: Settings, work: str, *arguments: object, mishaps: float = MISHAPS) -> Iterator[Figure]:
    with serving(settings) as client, TemporaryFile() as log:
        hall = Hall(client, TABLES, screens=False, mishaps=mishaps)
        command, working = [*COMMAND, *map(str, arguments)], []

        def goes_on() -> bool:
            if not working and hall.moves:
                working.append(subprocess.Popen(command, env=environment(settings), stdout=log, stderr=log))
            return not working or working[0].poll() is None

        asyncio.run(hall.play(goes_on))
        if working[0].wait():
            log.seek(0)
            hall.errors.append(log.read())
    yield Figure(f"a move during {work}, p99 of {len(hall.moves):,}", p99(hall.moves), "ms")
    yield Figure("  their median", median(hall.moves), "ms")
    yield errors_figure("  errors", hall.errors)


def errors_figure(work: str, errors: list[object]) -> Figure:
    for each in errors:
        print(repr(each), file=sys.stderr)
    return Figure(work, len(errors), most=0)
