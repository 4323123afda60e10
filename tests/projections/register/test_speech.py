"""Speech as it is written down: across cues, with linguists' marks, and by where it was told."""

import random
import re

import pytest

from archive.db.interface import Term
from archive.erasure import scope
from archive.erasure.commands import erase
from domain.privacy.levels import OPERATOR
from projections.engine.paging import Page
from projections.indexes.tokenizer import Analyser, plain_words, stem
from projections.register.searching import matches
from projections.register.snippets import Marker
from tests.association import MEMBER, PUBLIC, ocanto_record, registers
from tests.cue_edits import cues_of, splice
from tests.media import make_media


@pytest.fixture(scope="module")
def sound():
    return make_media("wav", seconds=0.1)


def vtt(*cues):
    return "WEBVTT\n\n" + "".join(f"00:{at:02}.000 --> 00:{at:02}.500\n{cue}\n\n" for at, cue in enumerate(cues))


def snippets(ours, query, viewer=OPERATOR):
    return [hit["snippet"] for hit in ours.search(query, viewer)]


def marked(hit):
    return [hit["snippet"][start:end] for start, end in hit["highlights"]]


def test_a_phrase_runs_on_through_one_speakers_cues_and_no_further(ours, sound):
    rosa = ["Si portava il grano al", "mulino vecchio, e", "((ride))", "po:i", "a casa"]
    ours.attach(sound, vtt(*(f"<v Rosa>{each}" for each in rosa), "<v Ida>vuota. Il mulino", "<v Ida>vecchio"))
    first, second, long = " ".join(rosa[:2]), "vuota. Il mulino vecchio", " ".join(rosa)
    expected = {
        '"grano al mulino"': [first],
        "grano al mulino": [first],
        "grani mulini": [first],
        "grano mul*": [first],
        "grano mulnio": [first],
        'portava "al mulino"': [first],
        '"al mulino vecchio e poi a casa"': [long],
        long: [long],
        "si portava il grano al mulino": [first],
        "grano al mulino vecchio e poi": [" ".join(rosa[:4])],
        '"mulino vecchio"': [rosa[1], second],
        "mulino vecchio": [rosa[1], second],
        "grano mulino -vecchio": [],
        'grano mulino -"e poi"': [],
        'mulino -"al mulino"': ["vuota. Il mulino"],
        '"grano mulino"': [],
        '"casa vuota"': [],
        "casa vuota": [],
    }

    assert {query: snippets(ours, query) for query in expected} == expected
    (hit,) = ours.search('"grano al mulino"')
    assert (hit["second"], hit["speakers"], marked(hit)) == (0, ["Rosa"], ["grano", "al", "mulino"])
    found = ours.results("mulino vecchio", page=Page(1, 1), counts=True)
    assert (found.total, found.items[0].snippet, found.facets["kind"][0].count) == (2, second, 2)
    assert len(ours.search("mulino vecchio", keeper=ours.people()["Ida"][0])) == 1
    with ours.custode.projector.reading() as tables:
        exported = matches(tables, ours.archive.gate(OPERATOR), '"grano al mulino"', {})
        assert sorted(tables.run(exported.select("i.start_ms"), exported.parameters)) == [(0,), (1000,)]


def test_the_snippet_shows_the_phrase_however_long_its_cues_are(ours, sound):
    ours.attach(sound, vtt("la volpe " + "prima " * 80 + "entrò la", "faina " + "dopo " * 80))

    assert ["entrò la faina" in each for each in snippets(ours, '"entrò la faina"')] == [True]


def test_a_cue_that_is_closed_or_erased_tells_nothing_through_its_neighbours(ours, sound):
    recording = ours.attach(sound, vtt("Il pane", "di segale", "era duro"), level="public")
    splice(ours.archive, recording, 2, 2, "zorbetta", state="drafted", start_ms=1600, end_ms=1700)
    queries = ['"segale zorbetta"', "segale zorbetta", "segale zorbetto", "zorbetta duro", '"segale era"']

    assert [hit["checked"] for hit in ours.search('"segale zorbetta"', MEMBER)] == [False]
    assert snippets(ours, 'segale -"segale zorbetta"', MEMBER) == []

    def check(viewer):
        answers = [ours.results(query, viewer, counts=True) for query in queries]
        assert [(each.total, each.widened, each.facets["kind"]) for each in answers] == [(0, [], [])] * len(queries)
        assert snippets(ours, 'segale -"segale zorbetta" -zorbetta', viewer) == ["di segale"]
        assert snippets(ours, '"pane di segale"', viewer) == ["Il pane di segale"]

    check(PUBLIC)
    text = cues_of(ours.archive, recording)[2].text
    erase(ours.archive, OPERATOR, lambda: scope.with_text(ours.archive, text))
    check(OPERATOR)
    with ours.custode.projector.reading() as tables:
        held = [tables.run(f"SELECT * FROM {table}") for table in ("#seams", "#words")]
    assert "zorb" not in str(held)


def test_a_phrase_runs_on_in_translations_but_not_from_one_language_into_the_other(ours, sound):
    recording = ours.attach(sound)
    for place, (text, translation) in enumerate([("el pan", "il pane"), ("negher", "nero"), ("l'è bon", None)]):
        splice(ours.archive, recording, place, place, text, translation=translation)

    assert [snippets(ours, each) for each in ('"pane nero"', '"pan negher"', '"pan nero"', '"nero l"')] == [
        ["il pane nero"],
        ["el pan negher"],
        [],
        [],
    ]


def test_after_any_edits_each_phrase_is_found_once_and_an_outdated_one_is_not(ours, sound):
    chance, recording, words, cues, past = (
        random.Random(1),
        ours.attach(sound),
        map("w{}".format, range(999)),
        [],
        set(),
    )
    for _ in range(8):
        start = chance.randint(0, len(cues))
        new = [[next(words) for _ in range(chance.randint(1, 2))] for _ in range(chance.choice([0, 2, 3]))]
        stop = start + chance.randint(0, 1)
        splice(ours.archive, recording, start, stop, *map(" ".join, new))
        cues[start:stop] = new
        said = [word for cue in cues for word in cue]
        now = {" ".join(said[at : at + 4]) for at in range(len(said) - 3)}
        past |= now
        totals = {phrase: ours.results(f'"{phrase}"', page=Page(0)).total for phrase in past}
        assert totals == {phrase: int(phrase in now) for phrase in past}
    assert now < past


MARKED = "ca:sa ca[sa ca]sa ca::[sa ca(h)sa CA:sa c°a°sa ca>sa ca↑sa ca⌈sa ca^sa ca=sa ca(sa caːsa ˈcasa ca_:sa c#as#a"


@pytest.mark.parametrize(
    ("text", "word", "mark"),
    [
        *((f"la {each} mia", "casa", each) for each in MARKED.split()),
        *(
            (text, "casa", "ca:sa")
            for text in ("la=ca:sa", "°ca:sa°", "ca:sa(h)", "ca:sa((ride))", "[ca:sa:]", "ºca:saº")
        ),
        ("l'ac:qua", "acqua", "ac:qua"),
        ("per[ché]", "perche", "per[ché"),
        ("Nota:casa", "casa", "casa"),
        ("Nota:casa", "nota", "Nota"),
        ("sì[ride]", "ride", "ride"),
        ("alle 10:30", "30", "30"),
        ("alle 10:30", "1030", None),
        ("ca: sa", "casa", None),
        ("ca(.)sa", "casa", None),
    ],
)
def test_a_word_is_indexed_and_marked_through_a_linguists_marks(text, word, mark):
    assert (word in Analyser().analyse("", [text]).terms) == bool(mark)
    assert [text[start:end] for start, end in Marker([Term(stem(word))]).spans(text)] == [mark] * bool(mark)


@pytest.mark.parametrize("words", [["1º", "maggio"], ["ca:sa", "mia"], ["Città", "ve(h)cchia"]])
def test_a_phrase_is_marked_in_whichever_reading_has_it(words):
    text = f"per {' '.join(words)}"
    phrase = plain_words(re.sub(r":|\(h\)", "", text))[1:]

    assert [text[start:end] for start, end in Marker([], [phrase]).spans(text)] == words


def test_marked_words_are_found_in_phrases_and_as_they_are_written(ours, sound):
    said = ["la=ca:sa (0.5) .hh nu[ova]", "Nota:casa alle 10:30"]
    ours.attach(sound, vtt(f"<v Rosa>{said[0]}", f"<v Ida>{said[1]}"))
    expected = {
        "case": said[::-1],
        "ca:sa": said,
        '"la casa nuova"': said[:1],
        '"ca:sa"': said[:1],
        '"nota casa alle 10:30"': said[1:],
        "alle -casa": [],
    }

    assert {query: snippets(ours, query) for query in expected} == expected


def test_an_entry_is_found_by_its_evenings_place_by_those_who_may_see_the_evening(ours):
    moves = registers("Il forno", place="Gubbio"), registers("La fonte", place="San Zorbeto")
    game = ours.add(ocanto_record(*moves, place="San Zorbeto"), level="members")
    ours.consent(ours.people()["Anna"][0], "public")
    for hit in ours.search():
        ours.set_level(hit["id"], "public")
    queries = ["zorbeto forno", '"san zorbeto" forno', "zorb* forno", "zorbteo forno"]

    def seen(viewer):
        places = ours.results("forno", viewer, counts=True).facets["place"]
        return (
            [ours.titles(query, viewer) for query in queries],
            [ours.titles(query, viewer) for query in ("forno -zorbeto", 'forno -"san zorbeto"')],
            [hit["evening_place"] for hit in ours.search("forno", viewer)],
            sorted(each.label for each in places),
            len(ours.search("", viewer, place="san zorbeto")),
        )

    by_place = [["Il forno"]] * 4, [[]] * 2, ["San Zorbeto"], ["Gubbio", "San Zorbeto"], 2
    unaware = [[]] * 4, [["Il forno"]] * 2, [None], ["Gubbio"], 1
    assert (seen(MEMBER), seen(PUBLIC)) == (by_place, unaware)
    assert ours.titles('"zorbeto san"') == []
    assert {each.label: each.count for each in ours.results(counts=True).facets["place"]}["San Zorbeto"] == 2

    ours.set_level(game, "public")
    assert seen(PUBLIC) == by_place

    place = ours.archive.plays.find(game).play.evening.place
    erase(ours.archive, OPERATOR, lambda: scope.with_text(ours.archive, place))
    assert seen(OPERATOR) == unaware
