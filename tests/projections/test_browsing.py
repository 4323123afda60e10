"""The Register as cards and grouped passages, by month and by decade."""

import sqlite3

import pytest

from archive.register.entries import Entries
from domain.errors import NotFound
from domain.privacy.levels import OPERATOR
from projections.engine.paging import Page
from projections.register.browsing import browse
from projections.register.calendar import calendar, with_days
from projections.register.choices import overview
from projections.register.home import home
from projections.register.searching import Search
from projections.register.timeline import timeline
from tests.archive.recordings.described import change
from tests.association import ALL, MEMBER, PUBLIC, ocanto_record, tells
from tests.curator import correct, cues
from tests.media import make_media

EVERYTHING = Search("", {})


def test_the_pages_of_a_search_hold_each_of_its_hits_once_and_count_them_truly(ours):
    ours.add(ocanto_record(*tells("Il pane di tutti.")))
    entries = [ours.enter(f"Pane {n}") for n in range(3)]
    change(ours, ours.attach(make_media("png"), entry=entries[0]), title="Il pane nel forno")
    long = ours.attach(
        make_media("ogg", 6), cues(*(f"pane {n}" for n in range(4)), "nero di segale"), speakers=["Rosa"]
    )
    change(ours, long, title="Rosa e il pane")
    short = ours.attach(make_media("ogg", pitch=300), cues("vino", "pane"), speakers=["Ugo"])
    projector = ours.custode.projector

    for typed in ("", "pane", "panne", '"3 nero"', "pane -0", "vino OR segale", "niente"):
        search, listed, reached, released = Search(typed, {}), [], 0, ours.search(typed)
        for offset in range(0, 8, 2):
            page = browse(projector, OPERATOR, search, Page(2, offset))
            here = [each.id for shelf in page.shelves.values() for each in shelf]
            for group in page.groups:
                whole = browse(projector, OPERATOR, search, ALL, within=group.id)
                passages = [each.id for one in whole.groups for each in one.passages]
                assert ([each.id for each in group.passages], group.total) == (passages[:3], len(passages))
                here += [group.id] * (group.lead.kind == "recording") + passages
            if here:
                assert (page.first, page.last, page.total) == (reached + 1, reached + len(here), len(released))
            listed, reached = listed + here, reached + len(here)
        assert sorted(listed) == sorted(each["id"] for each in released), typed

    opening = browse(projector, OPERATOR, EVERYTHING, ALL)
    assert [each.id for each in opening.shelves["entries"]] == entries[::-1]
    assert [(each.id, each.title) for each in opening.groups] == [(short, None), (long, "Rosa e il pane")]
    rest = browse(projector, OPERATOR, EVERYTHING, Page(2, 4), within=long)
    assert ([each.snippet for each in rest.groups[0].passages], rest.first, rest.of) == (["nero di segale"], 5, 5)


def test_a_card_has_the_first_photograph_that_its_reader_may_see(ours):
    entry, duplicate = (ours.enter(title, level="public") for title in ("Il forno", "Forno"))
    later = ours.attach(make_media("png", pitch=100), entry=duplicate, level="public")
    closed = ours.attach(make_media("png"), entry=entry, level="members")
    ours.attach(make_media("ogg", 0.2), entry=entry, level="members", speakers=["Rosa"])
    Entries(ours.archive, OPERATOR).merge(entry, [duplicate])

    def card(viewer):
        (only,) = browse(ours.custode.projector, viewer, EVERYTHING, ALL).shelves["entries"]
        return only.picture and only.picture.id, only.has_sound

    assert (card(MEMBER), card(PUBLIC)) == ((closed, True), (later, False))
    ours.erasure(later, person=False).carry_out()
    assert card(PUBLIC) == (None, False)


def test_the_calendar_and_the_timeline_follow_levels_filters_corrections_and_erasures(ours):
    def enter(title, level="public", **fields):
        return ours.enter(title, level=level, **fields)

    barche = enter("Barche", period="ogni 15 agosto dal 1950", place="Riva")
    enter("Maschere", period="Ottocento", occasion="Carnevale", place="Arco")
    enter("Fieno", period="circa 1950", occasion="luglio e agosto", place="Arco")
    enter("Segreta", "members", period="1971", occasion="San Rocco")
    enter("Nozze", period="19 marzo 1952", place="Arco")
    change(ours, ours.attach(make_media("png"), level="public"), title="Piazza", date="agosto 1948")
    projector = ours.custode.projector

    def year(viewer=PUBLIC, **filters):
        found = calendar(projector, viewer, Search("", filters))
        return found.total, {
            m.id: [(e.day or e.feast, e.entry.title) for e in m.items] for m in found.months if m.total
        }

    def eras(viewer=PUBLIC, typed=""):
        return {era.id: [e.title for e in era.items] for era in timeline(projector, viewer, Search(typed, {})).eras}

    july, movable = [(None, "Fieno")], [("carnival", "Maschere")]
    assert year() == (3, {"7": july, "8": [(15, "Barche"), *july], "movable": movable})
    assert year(MEMBER)[1]["8"] == [(15, "Barche"), (16, "Segreta"), *july]
    assert year(place="Riva") == (1, {"8": [(15, "Barche")]})
    places = overview(projector, PUBLIC, EVERYTHING, 10, only=with_days)["place"].items
    assert [(each.label, each.count) for each in places] == [("Arco", 2), ("Riva", 1)]
    (august,) = calendar(projector, MEMBER, EVERYTHING, month="8", page=Page(1, 1)).months
    assert (august.total, august.days, [each.entry.title for each in august.items]) == (3, {15: 1, 16: 1}, ["Segreta"])
    assert eras() == {"1800-1899": ["Maschere"], "1940-1949": ["Piazza"], "1950-1959": ["Fieno", "Nozze"]}
    assert (eras(MEMBER, "segreta"), eras(PUBLIC, "segreta")) == ({"1970-1979": ["Segreta"]}, {})
    assert [each.to for each in calendar(projector, PUBLIC, Search("mashcere", {})).widened] == [["maschere"]]
    (fifties,) = timeline(projector, PUBLIC, EVERYTHING, era="1950-1959", page=Page(1, 1)).eras
    assert (fifties.total, [each.years for each in fifties.items]) == (2, [(1952, 1952)])
    for wrong in ("1950", "1951-1960", "1950-1959-1", "x-y", "١٩٥٠-١٩٥٩"):
        with pytest.raises(NotFound):
            timeline(projector, PUBLIC, EVERYTHING, era=wrong)

    correct(ours, barche, period="1960", occasion="Natale")
    assert (year(place="Riva")[1], ours.item(barche).feast_days) == ({"12": [(25, "Barche")]}, ["12-25"])
    ours.erasure(barche, person=False).carry_out()
    assert ("12" in year()[1], "1960-1969" in eras()) == (False, False)
    assert home(projector, PUBLIC).photographs[0].title == "Piazza"


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_more_cards_take_no_more_queries(open_archive, monkeypatch):
    connect, statements = sqlite3.connect, []

    def traced(*arguments, **options):
        (connection := connect(*arguments, **options)).set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    ours, counts = open_archive(), []
    projector = ours.custode.projector
    for more in (1, 4):
        for _ in range(more):
            entry = ours.enter("Falò", level="public", period="1950", occasion="Epifania")
            ours.attach(make_media("png"), entry=entry, level="public")
        projector.catch_up()
        statements.clear()
        cards = browse(projector, PUBLIC, EVERYTHING, ALL).shelves["entries"]
        for read in (calendar, timeline):
            read(projector, PUBLIC, EVERYTHING)
        home(projector, PUBLIC)
        counts.append((sum(bool(each.picture) for each in cards), sum("SELECT" in each for each in statements)))

    assert counts[0][1] > 0
    assert counts == [(1, counts[0][1]), (5, counts[0][1])]
