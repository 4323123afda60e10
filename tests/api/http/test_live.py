import asyncio

import pytest

from api.http.routes import live
from api.http.routes.live import Watch
from api.http.table_work import TableWork
from archive.people.commands import People
from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, registers
from tests.processes import Server

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def test_a_screen_is_told_of_whatever_may_hide_what_it_shows_and_not_of_other_games(ours):
    game, other = (ours.add(ocanto_record(), new_table=True) for _ in range(2))
    people, watch = People(ours.archive, OPERATOR), Watch(ours.archive, TableWork())
    survivor = people.merge(people.add("Anna Rossi"), ours.people()["Anna"])
    changes = [
        lambda: ours.consent(survivor, "archivists"),
        lambda: ours.move(game, registers("Il forno")),
        lambda: ours.set_level(ours.search("forno")[0]["id"], "archivists"),
        lambda: Entries(ours.archive, OPERATOR).withdraw(ours.search("forno")[0]["id"]),
    ]

    async def told(screen):
        await asyncio.wait_for(screen.changed.wait(), 20)
        screen.changed.clear()

    async def follow():
        plays = [ours.archive.plays.find(each).play for each in (game, other)]
        with watch.following(plays[0]) as screen, watch.following(plays[1]) as others:
            await told(screen)
            for change in changes:
                change()
                await told(screen)
            others.changed.clear()
            ours.add(ocanto_record(registers("Altrove")))
            ours.move(game, registers("Il pozzo"))
            await told(screen)
            return screen.play.move, others.changed.is_set()

    assert asyncio.run(follow()) == (2, False)


def test_a_plain_request_gets_one_event_and_a_stranger_gets_no_stream(ours, client, browser):
    address = f"/api/v1/games/{ours.add(ocanto_record())}/live"

    once = client.get(address)

    assert (once.text, "no-store" in once.headers["cache-control"]) == ('data: {"move": 0}\nretry: 1000\n\n', True)
    assert browser().get(address, headers={"Accept": "text/event-stream"}).status_code == 404


def beating_fast():
    live.BEAT_SECONDS = 0.1


def test_a_stream_beats_until_the_game_closes_to_its_viewer(ours, tmp_path):
    game, member = ours.add(ocanto_record()), ours.bearer("member") | {"Accept": "text/event-stream"}

    with (
        Server(ours.custode.settings, tmp_path, prepare=beating_fast) as server,
        server.client(member).stream("GET", f"/api/v1/games/{game}/live") as stream,
    ):
        lines = stream.iter_lines()
        assert "event: beat" in lines
        # A browser drops an event that has no data line.
        assert next(lines) == "data: "
        ours.set_level(game, "archivists")
        assert {line for line in lines if "move" in line} <= {'data: {"move": 0}'}
    assert "Traceback" not in server.log
