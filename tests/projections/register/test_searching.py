import re

import pytest
from hypothesis import given
from hypothesis import settings as drawing
from hypothesis import strategies as st

from archive.db.interface import Term
from domain import limits
from domain.errors import TooLarge
from projections.engine.paging import Page
from projections.register.snippets import Marker
from tests.association import example, ocanto_record, registers, tale_record, tells

FINDS = [
    ("citta", "La città vecchia"),
    ("CITTA'", "La città vecchia"),
    ("città", "La citta\u0300 vecchia"),
    ("acqua", "La via dell’acqua"),
    ("l'acqua", "La via dell’acqua"),
    ("dell'acqua", "La via dellʼacqua"),
    ("acque", "La via dell'acqua"),
    ("tradizioni", "Una tradizione"),
    ("qualita", "Di qualità"),
    ("uomo", "Gli uomini del forno"),
    ("forno della contrada", "Il forno di contrada"),
    ("songs", "A harvest song"),
    ("story", "Grandmother's stories"),
    ("coeur", "Le cœur"),
    ("1952", "Nel 1952-53"),
    ("🍞", "pane🍞caldo"),
    ("ΨΩΜΙ", "Το ψωμί"),
    ("龍", "中國龍年"),
    ("il", "Il forno"),
    ("sale", "olio\x00sale"),
    ("x" * 900, "x" * 5000),
]
ODD = [
    '"',
    "'",
    "*",
    "AND",
    "NEAR(a b)",
    "a OR",
    "title:",
    "\x00",
    "🙂",
    "%",
    "_",
    "\\",
    "?",
    "%s",
    "#",
    "&|!",
    "-",
    "(",
    "a:*",
]


def test_a_word_is_found_however_it_is_written_and_nothing_else_is(open_archive):
    archive = open_archive()
    games = [
        archive.add(ocanto_record(registers(text), *tells(text), title=str(number)))
        for number, (_, text) in enumerate(FINDS)
    ]

    for game, (query, _) in zip(games, FINDS, strict=True):
        hits = archive.search(query)
        assert [hit["kind"] for hit in hits if hit["game"] == game] == ["entry", "telling"], query
        assert len(hits) <= 8, query


def test_every_word_of_the_query_must_be_there(ours):
    ours.add(ocanto_record(registers("Pane", text="e vino"), registers("Pane secco"), registers("Vino cotto")))

    assert ours.titles("vino pane") == ours.titles('"pane" AND vino*') == ["Pane"]
    assert ours.titles("canto") == ours.titles("***") == []


def test_no_character_in_a_text_or_a_query_is_syntax(ours):
    ours.add(ocanto_record(*(registers(f"prima{odd}dopo {odd} parola", text=odd * 2 + ".") for odd in ODD)))

    for odd in ODD:
        assert f"prima{odd}dopo {odd} parola" in ours.titles(f"parola {odd}")
        assert set(ours.titles(odd)) <= set(ours.titles("parola"))


def test_any_title_finds_itself(ours):
    game = ours.add(ocanto_record())

    @drawing(max_examples=150)
    @given(st.text(st.characters(codec="utf-8"), max_size=30))
    def finds(text):
        ours.move(game, registers(f"segno {text}"))
        assert f"segno {text}" in ours.titles("segno " + re.sub(r'["“”«»*-]', " ", text))

    finds()


def test_the_longest_texts_are_searchable_to_their_last_word(ours):
    def words(letter):
        return " ".join(f"{letter}{number}" for number in range(15_000))[: limits.TEXT_CHARACTERS - 7]

    fields = ("text", "local_name", "language", "category", "place", "period", "occasion", "learned_from", "licence")
    largest = {field: words(letter) for field, letter in zip(fields, "αβγδεζηθι", strict=True)}
    ours.add(ocanto_record(registers("Lungo", text=words("a") + " ultima"), registers("Enorme", **largest)))

    assert (ours.titles("ultima"), ours.titles("α14000")) == (["Lungo"], ["Enorme"])
    assert ours.search("ultima")[0]["snippet"].endswith(" ultima")
    with pytest.raises(TooLarge):
        ours.search("a" * (limits.QUERY_CHARACTERS + 1))


def test_titles_come_first_then_entries_then_the_newest(ours):
    moves = [registers("Il pane"), registers("Uno", text="pane"), registers("Due", tags=["pane"]), *tells("pane")]
    ours.add(ocanto_record(*moves))

    assert [hit["move"] for hit in ours.search("pane")] == [1, 3, 2, 5]


@pytest.mark.parametrize(("page", "moves"), [(Page(2), [5, 4]), (Page(2, 4), [1]), (Page(0), []), (Page(2, 9), [])])
def test_a_page_still_counts_everything(ours, page, moves):
    ours.add(ocanto_record(*(registers(f"Canto {number}") for number in range(5))))

    hits = ours.results("canto", page=page)

    assert (hits.total, [hit.move for hit in hits.items]) == (5, moves)


def test_a_telling_keeps_its_prompt_its_speakers_and_the_entry_that_it_retells(ours):
    ours.add(
        ocanto_record(
            registers("Il forno", local_name="u furnu"), *tells("Ci si andava.", helper="Bruno", about="Il forno")
        )
    )

    (entry,), (telling,) = ours.search("furnu"), ours.search(kind="telling")

    assert (telling["speakers"], telling["nature"], telling["about"]) == (["Anna", "Bruno"], "tradition", entry["id"])
    assert telling["title"].startswith("Tell us about something that was handed down")
    item = ours.item(entry["id"])
    assert (item.local_name, [each.id for each in item.retellings]) == ("u furnu", [telling["id"]])


def test_a_sentence_is_one_invented_telling_that_any_of_its_wordings_finds(ours):
    ours.add(
        tale_record(
            {"move": "story", "player": "Anna", "text": "Un tempo."},
            {"move": "act", "player": "Anna", "action": "plan", "text": "Volevamo rubare il drago."},
            {"move": "blunt", "player": "Bruno", "text": "Volevamo salvare il drago."},
        )
    )

    (latest,), (first,) = ours.search("drago"), ours.search("rubare")

    assert (latest["snippet"], latest["speakers"]) == ("Volevamo salvare il drago.", ["Anna", "Bruno"])
    assert (first["id"], first["snippet"], first["speakers"]) == (latest["id"], "Volevamo rubare il drago.", ["Anna"])
    item = ours.item(first["id"])
    assert (item.text, [(each.text, each.speakers) for each in item.wordings]) == (
        latest["snippet"],
        [(first["snippet"], ["Anna"])],
    )


def test_all_that_is_told_in_quella_volta_is_marked_as_invented(ours):
    ours.add(example("quella-volta-1"))

    assert {hit["nature"] for hit in ours.search(kind="telling")} == {"invented"}


def test_a_snippet_is_the_original_text_around_the_match_cut_between_words():
    text = "prima " * 100 + "la Città dell’acqua " + "dopo " * 100

    cut = Marker([Term("citta")]).snippet([text])

    assert (cut[:7], cut[-6:]) == ("…prima ", " dopo…")
    assert "la Città dell’acqua" in cut
    assert len(cut) <= 202


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Città", ["Città"]),
        ("(CITTA),città;\ncittadino l’altra citta", ["CITTA", "città", "citta"]),
        ("siccità incitta  Çitta\tcit\u00adtà ", ["Çitta", "cit\u00adtà"]),
    ],
)
def test_a_word_is_marked_wherever_it_stands_between_spaces(text, marked):
    assert [text[start:end] for start, end in Marker([Term("citta")]).spans(text)] == marked
