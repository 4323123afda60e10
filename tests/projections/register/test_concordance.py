"""A search's words in their context."""

import random
import re
from unittest.mock import patch

import pytest

from domain.errors import TooLarge
from projections.engine.paging import Page
from projections.register.concordance import concordance
from projections.register.searching import Search
from tests.association import ALL, MEMBER, PUBLIC
from tests.cue_edits import splice
from tests.media import make_media
from tests.projections.register.test_speech import vtt

SOUND = make_media("wav", seconds=0.1)


def lines(ours, query, sort="right", viewer=MEMBER, page=ALL, **filters):
    return concordance(ours.custode.projector, viewer, Search(query, filters), page, sort).items


def said(*arguments, **options):
    return [f"{each.left}[{each.keyword}]{each.right}" for each in lines(*arguments, **options)]


def test_a_page_has_the_lines_that_sorting_them_all_gives(ours):
    chance = random.Random(5)

    def text():
        return " ".join(chance.choices(["pane", "pani", "sale", "sa", "vino", "olio", "zia"], k=chance.randint(1, 5)))

    ours.attach(SOUND, vtt(*(f"<v Rosa>{text()}" for _ in range(40)), "<v Rosa>zia pa:ne zia"))
    ours.enter(text(), text="zia pane zia pane sa")

    for sort in ("left", "right"):
        whole = concordance(ours.custode.projector, MEMBER, Search("pane", {}), ALL, sort)
        assert whole.total == len(whole.items) > 25
        for page in (Page(0), Page(3), *(Page(4, offset) for offset in range(3, whole.total + 4, 4))):
            part = concordance(ours.custode.projector, MEMBER, Search("pane", {}), page, sort)
            assert (part.total, part.items) == (whole.total, page.cut(whole.items))


def test_a_prefix_of_very_many_words_is_paged_without_a_pattern_of_them_all(ours):
    words = [f"c{number:03}" for number in range(300)]
    for first in range(0, 300, 100):
        ours.enter("Lista", text=" ".join(words[first : first + 100]))

    def longest_pattern(query, total):
        with patch("projections.register.occurrences.re", wraps=re) as used:
            part = concordance(ours.custode.projector, MEMBER, Search(query, {}), Page(3), "right")
        assert (part.total, part.items) == (total, lines(ours, query)[:3])
        return max((call.args[0].count("|") for call in used.mock_calls if call[0] != "escape"), default=0)

    assert longest_pattern("c*", 300) < longest_pattern("c00*", 10)


def test_each_occurrence_is_a_line_as_it_was_written(ours):
    ours.enter("Il forno", text="Dell’acqua, al FORNO!\nPoi i forni: zitti.", tags=["forno"], nature="invented")
    ours.enter("Lunga", text="1 2 3 4 5 6 7 8 9, città 1 2 3 4 5 6 7 8, 9")
    cues = ["<v Rosa>si va al", "<v Rosa>mulino ((ride)) ve:cchio, a ca(h)sa", "<v Ida>casa mia"]
    recording = ours.attach(SOUND, vtt(*cues))

    assert [(each.part, each.left, each.keyword, each.right) for each in lines(ours, "forno")] == [
        ("title", "Il ", "forno", ""),
        ("other", "", "forno", ""),
        ("text", "Dell’acqua, al ", "FORNO", "! Poi i forni: zitti."),
        ("text", "Dell’acqua, al FORNO! Poi i ", "forni", ": zitti."),
    ]
    assert {(each.nature, each.audible) for each in lines(ours, "forno")} == {("invented", False)}
    assert [each.keyword for each in lines(ours, "forn* OR acqua", "keyword")][:3] == ["acqua", "forni", "forno"]
    assert said(ours, "citta") == said(ours, "cittta") == ["2 3 4 5 6 7 8 9, [città] 1 2 3 4 5 6 7 8"]
    assert said(ours, "casa", "left") == ["[casa] mia", "si va al mulino ((ride)) ve:cchio, a [ca(h)sa]"]
    assert said(ours, '"al mulino vecchio"') == ["si va [al mulino ((ride)) ve:cchio], a ca(h)sa"]
    assert said(ours, "casa OR citta", keeper=ours.person("Ida"), kind="passage")[-1] == "[casa] mia"
    assert said(ours, "-casa") == said(ours, "") == said(ours, "casa -mia -mulino") == []
    assert [(each.recording, each.second, each.audible) for each in lines(ours, "mia")] == [(recording, 2, True)]


def test_a_text_that_is_read_two_ways_has_one_line_for_each_place(ours):
    ours.attach(SOUND, vtt("<v Rosa>ca:sa Nota:casa", "<v Ida>((ride)) casa, ve:cchia ca(h)sa ((casa)) e poi:casa"))

    assert sorted(each.keyword for each in lines(ours, "casa")) == ["ca(h)sa", "ca:sa", *["casa"] * 4]
    assert len(lines(ours, "ca*")) == 6


def test_a_line_lasts_as_long_as_the_cues_that_it_shows(ours):
    ours.attach(SOUND, vtt("<v Rosa>uno", "<v Rosa>due", "<v Ida>tre"))

    timed = [(each.second, each.until, each.bylines[0].name) for each in lines(ours, "uno OR due OR tre", "keyword")]

    assert timed == [(1, 2, "Rosa"), (2, None, "Ida"), (0, 2, "Rosa")]


def test_all_lines_are_sorted_with_the_neighbouring_cues_and_not_only_a_page(ours):
    chance = random.Random(3)
    cues = [chance.choices(["pane", "ala", "alba", "orso", "Èva"], k=chance.randint(1, 4)) for _ in range(50)]
    ours.attach(SOUND, vtt(*map(" ".join, cues)))

    for sort, side in (("left", lambda line: line.left.split()[::-1]), ("right", lambda line: line.right.split())):
        paged = [line for at in range(0, 60, 12) for line in lines(ours, "pane", sort, page=Page(12, at))]
        words = [[word.replace("È", "e") for word in side(line)] for line in paged]

        assert len(words) == sum(cue.count("pane") for cue in cues) > 12
        assert words == sorted(words)
        assert paged == lines(ours, "pane", sort)


def test_a_closed_neighbour_neither_shows_nor_sorts_and_a_draft_marks_the_line(ours, monkeypatch):
    recording = ours.attach(SOUND, vtt("il pane", "segale", "il pane", "orzo"), speakers=["Rosa"], level="public")
    ours.consent("Rosa", "public", voice="members")
    splice(ours.archive, recording, 1, 1, "zucca", state="drafted", start_ms=600, end_ms=700)

    assert [(each.right, each.checked, each.audible) for each in lines(ours, "pane")] == [
        (" orzo", True, True),
        (" zucca", False, True),
    ]
    assert [(each.right, each.checked, each.audible) for each in lines(ours, "pane", viewer=PUBLIC)] == [
        ("", True, False),
        (" orzo", True, False),
    ]
    monkeypatch.setattr("projections.register.occurrences.MOST_LINES", 1)
    with pytest.raises(TooLarge, match="Add a word or a filter"):
        lines(ours, "pane")
