import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.association import PUBLIC
from tests.browser.site import barriers
from tests.media import make_photograph
from tests.projections.places.placing import place, points

MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def tile_server():
    tile = make_photograph("png")

    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(tile)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Tiles) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_an_archivist_places_names_and_a_reader_finds_them_among_the_villages(site, ours):
    entry = ours.enter("Il pane", place="Tenno", level="public")
    ours.enter("La culla", place=MARKUP, level="public")
    ours.enter("Il mare", coordinates="40.85, 14.25", level="public")

    page = site.open("/curate/places", "archivist")
    page.get_by_role("link", name="Place it Tenno").click()
    expect(page.locator("#candidates button").first).to_contain_text("Italy")
    expect(page.get_by_label("Coordinates Such as")).to_have_value("")
    page.locator("#candidates button").first.click()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name=f"Place it {MARKUP}").click()
    page.locator("#map").click(position={"x": 300, "y": 120})
    page.get_by_label("Keep it rough").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("No name is waiting")).to_be_visible()
    placed = points(ours, PUBLIC)
    assert [round(each, 1) for each in placed["Il pane"]] == [45.9, 10.8]
    assert [round(each * 20, 6) % 1 for each in placed["La culla"]] == [0, 0]

    page.goto("/map")
    page.locator(".pin.cluster").click()
    expect(page.locator(".pin .name", has_text=MARKUP)).to_be_visible()
    page.locator("#places summary", has_text="Tenno").click()
    page.get_by_role("button", name="Show on the map").click()
    expect(page.locator(".leaflet-popup a", has_text="Il pane")).to_have_attribute("href", f"/register/{entry}")
    expect(page.locator(".town", has_text="Riva del Garda")).to_be_visible()
    assert barriers(page) == []


def test_street_tiles_load_once_an_admin_names_their_server(site, ours):
    ours.enter("Il pane", place="Tenno", level="public")
    place(ours, "Tenno", "45.92, 10.83")
    with tile_server() as tiles:
        page = site.open("/curate/tiles", "admin")
        page.get_by_label("The address of its tiles").fill(tiles + "/{z}/{x}/{y}.png")
        page.get_by_label("The credit").fill(MARKUP)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("button", name="Stop using it")).to_be_visible()
        page.goto("/map")
        expect(page.locator(".leaflet-tile-loaded").first).to_be_attached()
        expect(page.locator(".leaflet-control-attribution")).to_have_text(MARKUP)
        page.close()
    site.faults[:] = [each for each in site.faults if not each.startswith(f"{tiles}/12/")]
