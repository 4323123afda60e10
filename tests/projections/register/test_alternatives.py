"""OR, with everything else that a query can hold."""

import pytest

from archive.register.aliases import add_alias
from domain.privacy.levels import OPERATOR
from projections.register.query_parser import parse
from tests.association import PUBLIC, ocanto_record, registers
from tests.media import make_media
from tests.projections.register.test_speech import marked, vtt


@pytest.mark.parametrize(
    ("typed", "same"),
    [
        ("OR pane OR", "pane"),
        ("pane OR OR vino", "pane OR vino"),
        ("pane OR , vino", "pane OR vino"),
        ("pane or vino", "pane vino"),
        ("pane Or vino", "pane vino"),
        ("pane OR pane", "pane"),
        ("pane -sale OR vino", "pane OR vino -sale"),
        ("pane -sale OR -olio vino", "pane vino -sale -olio"),
        ("l'acqua OR vino della casa", "acqua OR vino casa"),
        ('"pane OR vino"', '"pane or vino"'),
        ("OR", "or"),
    ],
)
def test_or_joins_only_in_capitals_and_between_two_things_wanted(typed, same):
    assert parse(typed) == parse(same)


def test_an_item_needs_one_of_the_alternatives(ours):
    texts = {"A": "pane nero", "B": "nero il pane, rosso il vino", "C": "vino di San Rocco", "D": "beddu San Marco"}
    for title, text in (texts | {"E": "filastrocca", "F": "cantiamo"}).items():
        ours.enter(title, text=text)
    ours.add(ocanto_record(registers("G"), place="Valle Scura"))
    add_alias(ours.archive, OPERATOR, ["bello", "beddu"])
    expected = {
        "pane OR vino": "ABC",
        "pane OR vino rosso OR rocco": "BC",
        "pane OR vino -rosso": "AC",
        'pane OR vino -"pane nero"': "BC",
        '"pane nero" OR rocco': "AC",
        '"pane nero" OR "il vino"': "AB",
        "San-Rocco OR cant*": "CF",
        "bello OR rocco": "CD",
        "filastorca OR rocco": "CE",
        'scura OR "san marco"': "DG",
        '"valle scura" OR rocco': "CG",
        '"scura valle" OR zzz': "",
    }

    assert {query: "".join(sorted(ours.titles(query))) for query in expected} == expected
    assert [each.to for each in ours.results("filastorca OR rocco").widened] == [["filastrocca"]]
    assert list(map(marked, ours.search('"pane nero" OR rosso'))) == [["rosso"], ["pane", "nero"]]
    assert (ours.search("pane OR vino", PUBLIC), ours.results("filastorca OR pane", PUBLIC).widened) == ([], [])
    assert ours.titles(" ".join(f'"pane nero" OR w{n}' for n in range(20))) == ["A"]


def test_an_alternative_runs_across_cues_and_a_cue_counts_once(ours):
    ours.attach(make_media("wav", seconds=0.1), vtt("portava il grano al", "mulino vecchio", "poi la segale"))

    def found(query):
        return [" ".join(marked(hit)) for hit in ours.search(query)]

    assert found('"al mulino" OR segale') == ["segale", "al mulino"]
    assert found('"al mulino" OR portava') == ["portava al mulino"]
    assert found("orzo OR grano mulino") == ["grano mulino"]
