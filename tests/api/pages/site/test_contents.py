import json
import re

import pytest
from lxml import etree

from api.pages.site.addresses import NEEDS_SERVER, folder_of, link_to, site_path
from api.pages.site.visitor import reading_routers
from api.settings import Settings
from api.wiring import Custode
from archive.publishing.export_log import exports_of
from archive.publishing.home import arrange_home
from domain.privacy.levels import OPERATOR
from domain.publishing.home import HomeChanges
from tests.archive.recordings.described import interview, narrator
from tests.association import Association
from tests.jobs import without_children
from tests.media import make_media
from tests.projections.collections.shelf import collect
from tests.sites import ADDRESS, CLOSED, TITLE, Museum, all_text, files_of, page_in, publish, stray_addresses
from tests.stretches import heard


@pytest.fixture(scope="module")
def museum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("museum")
    with Custode(Settings(data=folder / "archive")) as custode:
        museum = Museum(Association(custode))
        museum.out = folder / "site"
        museum.made = publish(museum.ours, museum.out)
        museum.files = files_of(museum.out)
        yield museum


def test_every_reading_route_has_a_page_or_is_said_to_need_the_server(museum):
    paths = [each.partition("?")[0] for each in museum.made.pages]
    routes = [route for router in reading_routers() for route in router.routes]

    forgotten = [
        each.path
        for each in routes
        if not (NEEDS_SERVER.fullmatch(each.path) or any(map(each.path_regex.match, paths)))
    ]

    assert forgotten == ["/calendar/{month}", "/timeline/{era}"], "only what overflows leads to these two"


def test_no_page_leads_to_the_volunteers_guide(museum):
    assert [name for name, content in museum.files.items() if name.endswith(".html") and b">Guid" in content] == []


def test_a_full_month_and_a_full_decade_have_pages_that_keep_a_filter(ours, tmp_path):
    rows = "".join(f"Festa {day};{day} marzo;anni '50;rito\n" for day in range(1, 8))
    ours.import_sheet(f"titolo;occasione;periodo;categoria\n{rows}Altra;9 marzo;1955;canto\n", level="public")
    publish(ours, tmp_path / "site")
    files = files_of(tmp_path / "site")

    for part, folder in (("calendar", "calendar/3"), ("timeline", "timeline/1950-1959")):
        assert f"../{part}/category_rito/index.html" in page_in(files, part).xpath("//a/@href")
        shown = [len(page_in(files, each).find_class("tile")) for each in (folder, f"{folder}/category_rito")]
        assert shown == [8, 7]
    assert list(stray_addresses(files)) == []


def test_the_map_takes_one_filter(museum):
    (fifties,) = page_in(museum.files, "map").xpath("//a[contains(@href, 'decade_1950')]/@href")

    narrowed = page_in(museum.files, fifties.removeprefix("../").removesuffix("/index.html"))

    assert narrowed.xpath("//*[@id='places']//a/text()") == [TITLE]
    assert narrowed.xpath("//*[@id='chosen']/a/@href | //*[@id='choices']") == ["../../map/index.html"]


def test_each_thing_lies_at_its_live_address_and_no_address_strays(museum):
    things = {
        "register": [museum.entry, museum.bonfire, museum.early],
        "recordings": [museum.tape.id, museum.photo, museum.paper],
        "narrators": [museum.people["Anna"]],
        "collections": [museum.collection],
        "retellings": [museum.entry],
        "games": [museum.tale, museum.late_game],
    }

    assert {f"{kind}/{each}/index.html" for kind in things for each in things[kind]} <= museum.files.keys()
    assert page_in(museum.files, f"register/{museum.bonfire}").findtext(".//h1") == TITLE
    assert list(stray_addresses(museum.files)) == []
    assert not [name for name, content in museum.files.items() if name.endswith("html") and b'type="module"' in content]


def test_nothing_closed_is_in_any_file_or_name_or_in_the_index(museum):
    text = all_text(museum.files)

    assert "baldassarre" in all_text({name: each for name, each in museum.files.items() if ".pf_" in name})
    assert [each for each in (*CLOSED, museum.closed) if each.lower() in text] == []


def test_it_holds_copies_alone_and_they_are_silenced(museum):
    media = {name: content for name, content in museum.files.items() if name.startswith("media/")}
    originals = {each.read_bytes() for each in museum.ours.archive.media.folder.glob("??/*") if each.is_file()}

    assert {name.split("/")[1] for name in media} == {museum.tape.id, museum.photo, museum.paper}
    assert museum.original in originals
    assert originals.isdisjoint(media.values())
    assert heard(media[f"media/{museum.tape.id}/copy.m4a"]) == "###."
    assert "Download the original" not in page_in(museum.files, f"recordings/{museum.photo}").text_content()


def test_previews_and_the_sitemap_have_the_sites_address_and_fiction_stays_marked(museum):
    bonfire, fable = (page_in(museum.files, f"register/{each}") for each in (museum.bonfire, museum.fable))
    about = json.loads(bonfire.findtext(".//script[@type='application/ld+json']"))
    listed = etree.fromstring(museum.files["sitemap.xml"]).xpath("//*[local-name()='loc']/text()")

    assert (about["name"], about["url"]) == (TITLE, f"{ADDRESS}register/{museum.bonfire}/")
    assert bonfire.xpath("//meta[@property='og:image']/@content") == [f"{ADDRESS}media/{museum.photo}/medium.jpg"]
    assert {ADDRESS, about["url"]} <= set(listed)
    assert fable.xpath("//meta[@property='og:description']/@content") == ["Fiction. Parlava con l’uva."]
    assert len(page_in(museum.files, f"recordings/{museum.tape.id}").find_class("machine")) == 1


def test_an_entrys_page_is_under_150_kb_with_its_styles_and_scripts(museum):
    folder = f"register/{museum.bonfire}"
    loaded = page_in(museum.files, folder).xpath("//script/@src | //link[@rel='stylesheet' or @rel='icon']/@href")

    assert len(loaded) > 5
    assert sum(len(museum.files[each.removeprefix("../../")]) for each in (*loaded, f"{folder}/index.html")) < 150_000


def test_the_ledger_notes_who_went_out(museum):
    def held(person):
        return {share for each in exports_of(museum.ours.archive, OPERATOR, [person]) for share in each.held}

    assert held(museum.people["Anna"]) == {"name", "words", "voice", "moves"}
    assert held(museum.unnamed) == {"words"}


def add_closed_things(museum):
    """Each would change a count, a point, a date or a cover."""
    ours, about = museum.ours, {"place": "Città", "period": "7 gennaio 1953", "occasion": "Natale", "tags": ["fuoco"]}
    waiting = narrator(ours, "Paziente", named=True, embargo="2999-01-01")
    ours.enter("Sua", level="public", keepers=[waiting], coordinates="46.3, 10.9", **about)
    collection = collect(ours, museum.bonfire, ours.enter("Dei soci", **about), level="members")
    with without_children():
        photograph = interview(ours, make_media("png", pitch=250), entry=museum.fable, speakers=[waiting], date="1931")
    arrange_home(ours.archive, OPERATOR, HomeChanges(collections=[collection], photographs=[photograph]))


def test_publishing_again_writes_no_file_whatever_closed_things_were_added(museum):
    def stamps():
        return {each: (each.stat().st_ino, each.stat().st_mtime_ns) for each in museum.out.rglob("*") if each.is_file()}

    before = stamps()
    add_closed_things(museum)
    publish(museum.ours, museum.out)

    assert stamps() == before


def test_any_name_gets_a_folder_of_its_own_that_every_system_can_hold():
    names = [
        "CON",
        "nul.txt",
        "Aux x",
        "a%2Fb",
        "a%5Cb",
        "..%20",
        "fine.",
        "a%3Ab%3F",
        "Citt%C3%A0",
        "Citta%CC%80",
        "%F0%9F%8D%9E",
    ]
    addresses = [f"/worlds/{each}" for each in (*names, "x" * 300, "offset_24", "index.html", "exports", "a/excerpts")]
    addresses += ["/worlds?offset=24", "/register?place=Borgo", "/register?place=borgo", "/register?place=..%2F.."]

    folders = [folder_of(link_to(each).address) for each in addresses]

    assert len({each.lower() for each in folders}) == len(addresses)
    for name in (name for each in folders for name in each.rstrip("/").split("/")):
        assert re.fullmatch(r"(?i)(?!(con|nul|aux)( |$))[a-z0-9][\w -]{0,70}", name), name
    assert site_path("/worlds/Valle%20Alta") == "worlds/Valle%20Alta/"
    assert site_path("/games/7?at=3#board") == "games/7/?at=3#board"
    assert site_path("/register?place=a&tag=b") is None
