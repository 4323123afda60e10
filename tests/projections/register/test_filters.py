"""Several values for one filter, and tags."""

import json

import pytest

from domain.errors import TooLarge
from exchange.exports.pipeline import Export
from projections.export.scope import Scope
from tests.association import MEMBER, PUBLIC, ocanto_record, registers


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
