"""The static site, from a plain file server under a sub-path and from a stick."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from api.pages.site.addresses import folder_of
from api.settings import Settings
from api.wiring import Custode
from tests.association import Association
from tests.browser.site import LAPTOP, PHONE, barriers
from tests.sites import TITLE, Museum, publish

LISTENING = """window.heard = [];
addEventListener("timeupdate", ({ target }) => target.paused || target.muted || heard.push(target.currentTime), true)"""


class Files(SimpleHTTPRequestHandler):
    """It serves no ranges."""

    def log_message(self, *said):
        pass


@pytest.fixture(scope="module")
def museum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with Custode(Settings(data=tmp_path_factory.mktemp("archive"))) as custode:
        museum = Museum(Association(custode))
        museum.pages = publish(museum.ours, folder / "la" / "città").pages
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        museum.roots = {
            "host": f"http://127.0.0.1:{server.server_port}/la/citt%C3%A0/",
            "stick": f"{(folder / 'la' / 'città').as_uri()}/",
        }
        yield museum
        server.shutdown()


@pytest.fixture
def visit(chromium, museum):
    faults, contexts = [], []

    def opened(where, size):
        root, context = museum.roots[where], chromium.new_context(viewport=size, reduced_motion="reduce")
        contexts.append(context)
        context.add_init_script(LISTENING)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda said: said.type == "error" and faults.append((said.text, said.location["url"])))
        context.on("request", lambda sent: sent.url.startswith((root, "data:", "blob:")) or faults.append(sent.url))
        page = context.new_page()
        page.go = lambda folder, rest="": page.goto(f"{root}{folder}/index.html{rest}")
        page.goto(f"{root}index.html")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def search(page, typed):
    page.get_by_role("searchbox").fill(typed)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("#count")).to_contain_text("Results" if typed != "vocedeisoci" else "Nothing was found")
    return page.locator("#hits h3").all_inner_texts()


def hears(page, start, end):
    page.wait_for_function("end => heard.at(-1) > end", arg=end)
    assert min(page.evaluate("heard")) >= start - 0.05


def test_the_search_folds_accents_and_elisions_and_leads_to_the_very_line(visit, museum):
    page = visit("host", PHONE)

    for typed in ("FALO epifania", "qualita", "dell'acqua", '"portava l’acqua"'):
        assert search(page, typed)[0].strip() == TITLE, typed
    expect(page.locator("#hits")).to_contain_text(
        'l’acqua, per qualità. </script> <a href="/exports">1 < 2 &amp; 3</a>'
    )
    assert search(page, "vocedeisoci") == []
    search(page, "uva")
    expect(page.locator("#hits .invented")).to_have_text("Fiction")
    search(page, "automa")
    expect(page.locator("#hits .machine")).to_be_visible()
    assert barriers(page) == []

    page.get_by_role("link", name="Go to this point").click()
    expect(page.locator(".cues > [aria-current]")).to_contain_text("scritto dall’automa")
    page.evaluate("document.getElementById('sound').play().catch(() => {})")
    hears(page, 2, 2.1)


@pytest.mark.parametrize(("where", "size"), [("host", LAPTOP), ("stick", PHONE)], ids=["host", "stick"])
def test_a_transcript_follows_its_sound_and_a_replay_steps_and_plays(visit, museum, where, size):
    page = visit(where, size)
    expect(page.get_by_text("Everything works but the search")).to_have_count(int(where == "stick"))

    page.go(f"recordings/{museum.tape.id}")
    expect(page.locator(".waveform")).to_be_visible()
    page.get_by_role("link", name="0:01 Le anguane").click()
    hears(page, 1, 1.1)
    expect(page.locator("#now-playing")).to_have_text("Le anguane")
    expect(page.locator(".cues > [aria-current]")).to_contain_text("scritto dall’automa")

    page.go(f"register/{museum.early}")
    page.locator(f"a[href*='games/{museum.early_game}']").first.click()
    expect(page.locator("#step")).to_contain_text("Baldassarre")
    page.go(f"games/{museum.early_game}", "?at=0")
    expect(page.locator("#step h2")).to_have_text("To begin")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#step h2")).to_contain_text("Move 1")
    page.reload()
    expect(page.locator("#step h2")).to_contain_text("Move 1")
    page.locator("#play").click()
    hears(page, 1, 1.1)


@pytest.mark.parametrize(("where", "size"), [("host", PHONE), ("stick", LAPTOP)], ids=["host", "stick"])
def test_the_map_leads_to_an_entry(visit, museum, where, size):
    page = visit(where, size)

    page.go("map")
    page.locator(".leaflet-marker-icon[role=button]").first.click()
    page.locator(".leaflet-popup").get_by_role("link", name="Il falò").click()

    expect(page.locator("h1")).to_have_text(TITLE)
    page.wait_for_function("document.querySelector('main img').naturalWidth")


@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.long)], ids=["some", "every kind"])
def test_axe_finds_nothing(visit, museum, every):
    page = visit("host", LAPTOP)
    folders = [f"register/{museum.bonfire}", f"recordings/{museum.tape.id}", f"games/{museum.tale}"]
    kinds = {re.sub(r"[0-9a-f-]{36}|=[^&]*|\d", "", each): folder_of(each) for each in museum.pages if "." not in each}

    assert barriers(page) == []
    for folder in kinds.values() if every else folders:
        page.go(folder.rstrip("/") or ".")
        assert barriers(page) == [], folder
