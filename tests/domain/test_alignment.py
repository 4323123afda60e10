"""Timing typed text by what a recogniser heard. In these tests one word is heard each second."""

from random import Random

from domain.media.alignment import Heard, timed_by
from domain.media.transcripts import SpokenCue

HEARD = "dove stava il forno grande dietro la chiesa vecchia e il pane era scuro ma buono per tutto l'inverno"


def times(*texts, heard=HEARD):
    words = [Heard(word, 1000 * at, 1000 * at + 800) for at, word in enumerate(heard.split())]
    cues = timed_by([SpokenCue(0, 0, text, timed=False) for text in texts], words, 1000 * len(words))
    return cues and [(cue.start_ms, cue.end_ms) for cue in cues]


def invented(seed, count):
    chance = Random(seed)
    words = ["".join(chance.choices("bcdfglmnprst", k=1) + chance.choices("aeiolr", k=3)) for _ in range(2000)]
    return chance.choices(words, [1 / rank for rank in range(1, 2001)], k=count)


def test_each_cue_runs_from_its_first_word_to_its_last():
    found = times("Dove stava il forno grande?", "Dietro la chiesa vecchia.", "E il pane era scuro, ma buono!")

    assert found == [(0, 4800), (5000, 8800), (9000, 15_800)]


def test_dialect_is_found_by_its_likeness():
    assert times("Dovè stà il fòrn grand?", "Drio la chiésa vècia, e il pan era scur.")[1] == (4800, 13_800)


def test_a_cue_that_was_not_heard_gets_all_the_time_in_which_it_may_lie():
    assert times("Dove stava il", "Mah, boh.", "vecchia e il pane era") == [(0, 2800), (2800, 8000), (8000, 12_800)]


def test_a_word_is_timed_where_it_stands_in_the_typed_text():
    typed = SpokenCue(0, 0, "🥖 «Il pane era scuro»", timed=False)
    heard = [Heard(word, at, at + 1) for at, word in enumerate(HEARD.split())]

    (cue,) = timed_by([typed], heard, 100)

    assert [(typed.text[word.start : word.end], word.start_ms) for word in cue.words][:2] == [("Il", 10), ("pane", 11)]


def test_a_text_of_ten_minutes_finds_its_place_in_two_hours_that_were_half_misheard():
    said, noise, chance = invented(1, 7200), invented(2, 7200), Random(3)
    heard = " ".join(right if chance.random() < 0.6 else wrong for right, wrong in zip(said, noise, strict=True))
    starts = range(3000, 3600, 30)

    found = times(*(" ".join(said[at : at + 30]) for at in starts), heard=heard)

    for at, (start, end) in zip(starts, found, strict=True):
        assert at - 15 <= start / 1000 <= at
        assert at + 29 <= end / 1000 <= at + 45


def test_another_recordings_text_is_given_no_times():
    assert times(" ".join(invented(1, 3000)), heard=" ".join(invented(1, 6000)[3000:])) is None
    assert times("Dove stava il forno?", heard="") is None
