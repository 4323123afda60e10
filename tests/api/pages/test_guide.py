"""The volunteers' guide says what the pages say, in both languages, and the pages lead to it."""

import re

import lxml.html
import pytest

from api.pages import tables
from api.pages.guide.links import PAGES_OF_PART
from api.pages.guide.text import FOLDER, guide, pictures
from api.pages.routers import PAGES
from tests.association import ocanto_record
from tests.guide.source import italian_names, names_by_part

LANGUAGES = ("en", "it")


def source(language):
    return (FOLDER / f"{language}.md").read_text("utf-8")


def test_each_part_quotes_the_same_names_in_both_languages_as_the_catalogue_has_them():
    known, italian = italian_names(), names_by_part("it")

    for part, names in names_by_part("en").items():
        assert names - known.keys() == set(), part
        assert {each for each in names if not known[each] & italian[part]} == set(), part
        assert italian[part] - {name for each in names for name in known[each]} == set(), part
    assert sum(map(len, italian.values())) > 100


def test_both_languages_have_the_same_parts_steps_pictures_and_links():
    def outline(part):
        found = lxml.html.fromstring(f"<div>{part.body}</div>").xpath("//h3|//ol|//li|//tr|//img|//a")
        return part.anchor, [(each.tag, each.get("href"), each.get("src", "").split("/")[-1]) for each in found]

    assert [*map(outline, guide("it").parts)] == [*map(outline, guide("en").parts)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_link_leads_to_a_part_and_every_part_has_a_page(language):
    anchors = [each.anchor for each in guide(language).parts]

    assert ["", *anchors] == list(PAGES_OF_PART)
    assert set(re.findall(r"\]\(#(.*?)\)", source(language))) <= set(anchors)
    assert len(re.findall("^## ", source(language), re.MULTILINE)) == len(anchors)


def test_each_page_of_curate_is_in_the_table_once_and_the_table_has_only_real_pages():
    real = {each.path for router in (*PAGES, tables.router) for each in router.routes if "GET" in each.methods}
    listed = [page for pages in PAGES_OF_PART.values() for page in pages]

    assert {each for each in real if each.startswith(("/curate", "/people"))} <= set(listed) <= real
    assert len(listed) == len(set(listed))


def test_it_is_short_and_its_pictures_are_small_described_and_all_in_use():
    shown = [each for language in LANGUAGES for each in re.findall(r"!\[[^]]{20,}\]\((.*?)\)", source(language))]

    assert len(source("en").split()) <= 3000
    assert sorted(shown) == sorted(pictures())
    assert sum(each.stat().st_size for each in pictures().values()) < 1_200_000


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_a_page_links_to_its_part_but_a_visitor_who_only_reads_gets_no_link(ours, browser):
    game, member, visitor = ours.add(ocanto_record()), browser(), browser()
    member.headers.update(ours.bearer("member"))

    def links(client, path):
        return lxml.html.fromstring(client.get(path).text).xpath("//a[starts-with(@href, '/guide')]/@href")

    expected = {
        "/curate": ["/guide"],
        "/curate/inbox": ["/guide#files"],
        f"/games/{game}/table": ["/guide#evening"],
        f"/games/{game}/projector": [],
        "/exports": ["/guide#exports"],
        "/register": ["/guide#finding"],
    }
    assert {path: links(member, path) for path in expected} == expected
    assert (links(visitor, "/register"), links(visitor, "/sign-in")) == ([], ["/guide#start"])
    assert visitor.get("/guide/pictures/it/none.webp").status_code == 404
