"""Phrases, prefixes, exclusions, near spellings, aliases, filters and counts."""

import random

import pytest

from api.settings import Settings
from archive.register.aliases import add_alias, list_aliases
from domain.errors import Malformed
from domain.privacy.levels import OPERATOR
from projections.indexes.aliases import check_alias
from tests import players
from tests.association import MEMBER, PUBLIC, ocanto_record, registers, tells


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('"pane nero"', "A"),
        ("«PANE, nero»", "A"),
        ('"nero pane"', "B"),
        ('"pane"', "ABD"),
        ("pane", "ABCD"),
        ('"forno pane"', ""),
        ("cantav*", "C"),
        ("tradizione*", "D"),
        ("pane -vino", "ACD"),
        ('pane -"pane nero"', "BCD"),
        ("pane -trad*", "ABC"),
        ("-pane", "E"),
        ("pane-nero", "AB"),
        ("univers", "E"),
        ('"dell\'acqua"', "E"),
        ('pane "nero', "AB"),
    ],
)
def test_the_query_language(ours, query, found):
    texts = {"A": "il pane nero", "B": "vino nero, pane bianco", "C": "cantavano i pani", "E": "l'univers dell’acqua"}
    for title, text in texts.items():
        ours.enter(f"{title}1", text=text)
    ours.enter("D1", text="una tradizione del forno", place="Pane")

    assert "".join(sorted(title[0] for title in ours.titles(query))) == found


def test_a_phrase_is_found_at_the_end_of_the_longest_text(ours):
    ours.enter("Lungo", text="eco " * 24_000 + "eco finale")

    assert (ours.titles('"eco finale"'), ours.titles('"finale eco"')) == (["Lungo"], [])


def test_titles_rank_first_and_then_the_word_as_it_was_typed(ours):
    for title, text in [
        ("Pane e vino", ""),
        ("Il pane", "col vino"),
        ("Terzo", "pane, vino"),
        ("Quarto", "pani, vini"),
    ]:
        ours.enter(title, text=text)

    assert ours.titles("pane vino") == ["Pane e vino", "Il pane", "Terzo", "Quarto"]


def test_highlights_are_offsets_into_the_original_text(ours):
    ours.enter("🍞 La Città", text="<b>Le CITTA\u0300</b> dell’acqua")

    (hit,) = ours.search("CITTA' acq*")

    assert [hit["title"][start:end] for start, end in hit["title_highlights"]] == ["Città"]
    assert [hit["snippet"][start:end] for start, end in hit["highlights"]] == ["CITTA\u0300", "acqua"]


def test_only_a_word_that_matches_nothing_is_widened_and_the_answer_says_so(ours):
    for title in ("Il canto", "Il conto", "La filastrocca"):
        ours.enter(title)

    slipped = ours.results("filastorca")

    assert ([hit.title for hit in slipped.items], slipped.model_dump()["widened"]) == (
        ["La filastrocca"],
        [{"word": "filastorca", "to": ["filastrocca"]}],
    )
    assert (ours.titles("canto"), ours.results("canto").widened) == (["Il canto"], [])
    assert (ours.titles("cunto"), ours.titles('"cunto"')) == (["Il conto", "Il canto"], [])


def test_spellings_come_only_from_what_the_viewer_may_see(ours):
    ours.enter("sbrisolo")
    ours.enter("sbrigolo", level="public")

    assert [each.to for each in ours.results("sbrisolo", PUBLIC).widened] == [["sbrigolo"]]
    assert [each.to for each in ours.results("sbrisplo", PUBLIC).widened] == [["sbrigolo"]]
    assert [each.to for each in ours.results("sbrisplo", MEMBER).widened] == [["sbrisolo", "sbrigolo"]]


def test_an_alias_works_both_ways_and_in_every_form_until_it_is_erased(ours):
    for title in ("Un picciriddu beddu", "Le belle feste"):
        ours.enter(title)

    alias = add_alias(ours.archive, OPERATOR, ["beddu", "bello"])
    assert (len(ours.titles("bello", MEMBER)), len(ours.titles("BEDDU")), ours.titles("-bello")) == (2, 2, [])

    ours.erasure(alias.reference, person=False).carry_out()
    assert (ours.titles("bello"), list_aliases(ours.archive, OPERATOR)) == (["Le belle feste"], [])


@pytest.mark.parametrize("words", [["beddu"], ["beddu", "BEDDU"], ["beddu", "molto bello"], ["beddu", "*"]])
def test_an_alias_joins_two_or_more_single_words(words):
    with pytest.raises(Malformed):
        check_alias(words)


@pytest.fixture
def shelves(ours):
    ours.enter(
        "A", level="public", place="Città Alta", category="Canti", period="circa 1950", domains=["oral_traditions"]
    )
    ours.enter("B", level="public", place=" citta  alta", language="ladino", period="1952", nature="memory")
    ours.enter("C", place="Borgo Chiuso", period="03/04/1950", keepers=["Rosa"])
    game = ours.add(ocanto_record(registers("D"), *tells("parole"), title="Veglia"))
    ours.consent("Anna", "public")
    ours.set_level(ours.search("D", kind="entry")[0]["id"], "public")
    return game


def counts(association, viewer, query="", **filters):
    facets = association.results(query, viewer, counts=True, **filters).facets
    return {facet: {each.label: each.count for each in values} for facet, values in facets.items() if values}


def test_each_filter_has_counts_and_each_count_is_what_its_filter_finds(ours, shelves):
    assert counts(ours, MEMBER) == {
        "kind": {"entry": 4, "telling": 1},
        "nature": {"memory": 1, "tradition": 1},
        "domain": {"oral_traditions": 1},
        "category": {"Canti": 1},
        "language": {"ladino": 1},
        "place": {"Città Alta": 2, "Borgo Chiuso": 1},
        "keeper": {"Anna": 2, "Rosa": 1},
        "game": {"Veglia": 2},
        "decade": {"1950": 3, "1940": 1},
    }
    for facet, values in ours.results("", MEMBER, counts=True).facets.items():
        assert [ours.results("", MEMBER, **{facet: each.value}).total for each in values] == [
            each.count for each in values
        ]
    assert counts(ours, MEMBER, "ladino", decade="1950", place="CITTÀ ALTA")["kind"] == {"entry": 1}


def test_no_count_or_filter_gives_away_what_is_closed(ours, shelves):
    shown = counts(ours, PUBLIC)

    assert (shown["place"], shown["decade"], "game" in shown) == ({"Città Alta": 2}, {"1950": 2, "1940": 1}, False)
    assert [name[:9] for name in shown["keeper"]] == ["Narrator "]
    for closed in (
        {"place": "Borgo Chiuso"},
        {"game": shelves},
        {"keeper": ours.person("Rosa")},
        {"place": "\x00'%\udcff"},
    ):
        assert ours.results("", PUBLIC, **closed).total == 0


def test_both_databases_give_the_same_answers_in_the_same_order(cluster, open_archive, tmp_path):
    chance = random.Random(5)
    rows = [
        f"{players.sentence(chance, 2)};{players.sentence(chance, 25)};{players.sentence(chance, 1)}"
        for _ in range(300)
    ]
    words = [players.sentence(chance, 1) for _ in range(120)]
    phrases = [" ".join(row.split(";")[1].split()[3:5]) for row in rows[:20]]
    queries = [*words[:30], *(f"{word[:3]}* -{other}" for word, other in zip(words[30:60], words[60:90], strict=True))]
    queries += [f"{word[:2]}x{word[3:]}" for word in words[90:]] + [f'"{phrase}"' for phrase in phrases]

    def answers(association):
        association.import_sheet("\n".join(["titolo;testo;luogo", *rows]))
        results = (association.results(query, counts=True) for query in queries)
        return [([(hit.title, hit.snippet) for hit in each.items], each.widened, each.facets) for each in results]

    with cluster.database() as url:
        on_postgres = answers(open_archive(Settings(data=tmp_path / "p", database_url=url)))

    assert answers(open_archive(Settings(data=tmp_path / "s"))) == on_postgres
    assert sum(bool(hits) for hits, _, _ in on_postgres) > 90
