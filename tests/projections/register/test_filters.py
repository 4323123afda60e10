"""Several values for one filter, tags, and the values that are offered."""

import json

import pytest

from domain.errors import TooLarge
from exchange.exports.pipeline import Export
from projections.export.scope import Scope
from projections.register.choices import chosen_labels, overview, values_of
from projections.register.searching import Search
from tests.association import ALL, MEMBER, PUBLIC, ocanto_record, registers
from tests.media import make_media
from tests.projections.register.test_speech import vtt


def titles(ours, viewer=MEMBER, **filters):
    return sorted(hit["title"] for hit in ours.search("", viewer, **filters))


def test_an_item_needs_one_value_of_each_filter(ours):
    ours.enter("Pane", place="Trento, centro", period="1952", tags=["Forno", "forno", "Festa"], keepers=["Ada"])
    ours.enter("Vino", place="Città", period="1961", tags=["festa"], keepers=["Ugo"])
    ours.enter("Olio", place="Riva", period="1975", keepers=["Eva"])
    games = [ours.add(ocanto_record(registers(title), place=title)) for title in ("Miele", "Sale", "Riso")]

    assert titles(ours, place="Trento, centro") == ["Pane"]
    assert titles(ours, place=["Trento, centro", "CITTA", "miele"]) == ["Miele", "Pane", "Vino"]
    assert titles(ours, place=["citta", "riva"], decade=["1950", "1960"]) == ["Vino"]
    assert titles(ours, keeper=[ours.person("Ada"), ours.person("Eva"), "nobody"]) == ["Olio", "Pane"]
    assert titles(ours, game=games[:2]) == ["Miele", "Sale"]
    assert (titles(ours, tag="FESTA"), titles(ours, tag=["forno", "altro"])) == (["Pane", "Vino"], ["Pane"])
    assert [(each.label, each.count) for each in ours.results(counts=True).facets["tag"]] == [
        ("Festa", 2),
        ("Forno", 1),
    ]
    assert (titles(ours, PUBLIC, tag="festa"), ours.results("", PUBLIC, counts=True).facets["tag"]) == ([], [])
    with pytest.raises(TooLarge, match="at most 100 values"):
        titles(ours, tag=list(map(str, range(101))))

    scope = Scope.of("", {"game": games[:2]})
    cited = json.loads(b"".join(Export(ours.custode.projector, MEMBER, "csl", scope).stream()))
    assert {"Miele", "Sale", "Riso"} & {each["title"] for each in cited} == {"Miele", "Sale"}
    assert (scope.search, Scope.of("", {"game": games[:1]}).extent) == (f"game={games[0]}; game={games[1]}", "game")


def test_every_value_on_offer_finds_as_many_as_it_says(ours):
    ours.import_sheet("titolo;luogo;periodo;custode\n" + "".join(f"canto;Città {n % 4};19{n}5;Ada\n" for n in range(7)))
    ours.add(ocanto_record(registers("canto", tags=["Festa", "a" * 199 + " b", "un ¨ segno"]), place="Riva"))
    ours.attach(make_media("wav", seconds=0.1), vtt("un canto", "altro canto"))
    projector = ours.custode.projector

    for typed, filters in (("", {}), ("canto", {"place": ["Città 3", "riva"], "kind": "entry"})):
        for facet, choices in overview(projector, MEMBER, Search(typed, filters), 100).items():
            for each in choices.items:
                assert ours.results(typed, MEMBER, **filters | {facet: each.value}).total == each.count, each

    search = Search("canto", {"place": "Città 3"})
    places = overview(projector, MEMBER, search, 1)["place"]
    assert (places.total, [(each.label, each.count) for each in places.items]) == (5, [("Città 0", 2), ("Città 3", 1)])
    assert overview(projector, MEMBER, search, 1, most_hits=9) is None
    assert overview(projector, MEMBER, search, 1, most_hits=10)
    assert [each.label for each in values_of(projector, MEMBER, "place", search, ALL, "TA 2").items] == ["Città 2"]
    assert values_of(projector, PUBLIC, "place", search, ALL).total == 0
    chosen = {"tag": "festa", "keeper": ours.person("Ada")}
    assert list(chosen_labels(projector, MEMBER, chosen).values()) == ["Festa", "Ada"]
    assert chosen_labels(projector, PUBLIC, chosen) == {}
