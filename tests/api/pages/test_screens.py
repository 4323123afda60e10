"""Screens that ask together share a reading, and each still gets what it would have got alone."""

import asyncio
import gc
from threading import Event

import pytest
from httpx2 import ASGITransport, AsyncClient
from lxml import html

from api.pages import screens
from api.pages.games.scene import Scene
from api.pages.screens import Screens, scene_in
from api.wiring import Custode
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.association import Association, example, ocanto_record, tells

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
REFRESH = {"Custode-Refresh": "1"}


def regions(page):
    return [html.tostring(each, with_tail=False) for each in html.fromstring(page).xpath("//*[@data-region]")]


async def pages(app, asked, more):
    async with AsyncClient(transport=ASGITransport(app), base_url="http://testserver") as client:
        answers = await asyncio.gather(*(client.get(path, headers=headers | more) for path, headers in asked))
    return [each.raise_for_status().text for each in answers]


@pytest.fixture
def gathering(monkeypatch):
    """Makes the next so many screens wait for one another."""

    def gather(app, count):
        together, work = asyncio.Barrier(count), app.state.table_work

        async def when_all_have_asked(page):
            await together.wait()
            return await type(work).draw(work, page)

        monkeypatch.setattr(work, "draw", when_all_have_asked)

    return gather


@pytest.mark.parametrize("name", ["ocanto-first", "quella-volta-1", "mandarin"])
def test_screens_that_ask_together_read_once_for_each_view_and_get_what_they_would_alone(
    ours, name, monkeypatch, gathering
):
    record, app, readings, secrets = example(name), application(ours.custode), [], set()
    game, names = ours.add(record | {"moves": []}, level="public"), [each["name"] for each in record["players"]]
    ours.consent(names[0], "archivists")
    seats = [f"/seat/{Keys(ours.archive, OPERATOR).seat(game, each).token}" for each in names[:2]]
    table, projector = f"/games/{game}/table", f"/games/{game}/projector"
    member, archivist = ours.bearer("member"), ours.bearer("archivist")
    asked = [(seats[0], {}), (seats[1], {}), (table, member), (projector, archivist)]
    asked += [(table, archivist), (projector, {}), (projector, {}), (seats[1], {"Accept-Language": "en"})]
    monkeypatch.setattr(screens, "scene_in", lambda *facts: readings.append(facts) or scene_in(*facts))

    for number, move in enumerate(record["moves"], start=1):
        ours.move(game, move)
        if number not in (4, 9, len(record["moves"])):
            continue
        readings.clear()
        gathering(app, len(asked))
        shared = asyncio.run(pages(app, asked, REFRESH))
        with monkeypatch.context() as plainly:
            gathering(app, len(asked))
            plainly.setattr(Screens, "_scene", lambda _, asked, game, viewer: scene_in(ours.archive, game, viewer))
            alone = asyncio.run(pages(app, asked, {}))

        assert (list(map(regions, shared)), len(readings)) == (list(map(regions, alone)), 4)
        assert all(len(regions(page)) > 4 and '<header class="masthead"' not in page for page in shared)
        cards = [tuple(html.fromstring(page).xpath("//*[@class='secret']/p[2]/text()")) for page in shared]
        assert (set(cards[0]) & set(cards[1]), any(cards[2:7])) == (set(), False)
        secrets.update(cards[0], cards[1])
    assert bool(secrets) == (name == "quella-volta-1")


def test_a_screen_shares_no_reading_from_before_it_asked_and_none_is_kept(ours, monkeypatch):
    game, app = ours.add(ocanto_record(*tells("Confidenza."))), application(ours.custode)
    asked, has_read, goes_on = [(f"/games/{game}/table", ours.bearer("member"))], Event(), Event()

    def slowly(*facts):
        scene = scene_in(*facts)
        scene.last_moment()
        has_read.set()
        assert goes_on.wait(60)
        return scene

    async def before_and_after():
        first = asyncio.create_task(pages(app, asked, REFRESH))
        assert await asyncio.to_thread(has_read.wait, 60)
        with Custode(ours.custode.settings) as elsewhere:
            Association(elsewhere).erasure(ours.person("Anna")).carry_out()
        second = asyncio.create_task(pages(app, asked, REFRESH))
        while len(app.state.screens._waiting) < 2:
            await asyncio.sleep(0)
        goes_on.set()
        return [*await first, *await second]

    monkeypatch.setattr(screens, "scene_in", slowly)
    shown = asyncio.run(before_and_after())

    assert [("Confidenza" in page, "Anna" in page) for page in shown] == [(True, True), (False, False)]
    assert not [
        each for each in gc.get_objects() if Scene in type(each).__mro__ and each.id == game and each.names[0] == "Anna"
    ]
