"""A transcript with no times at all."""

import pytest

from exchange.transcripts.reading import read_transcript
from tests.exchange.transcripts.test_documents import word
from tests.exchange.transcripts.test_elan import aligned, eaf, tier
from tests.exchange.transcripts.test_ohms import ohms
from tests.exchange.transcripts.test_subtitles import read
from tests.exchange.transcripts.test_typed_text import warned

TURNS = [("Ugo", "Quando?"), ("Rosa", "Alle 10:30, in città."), ("Ugo", "Già.")]
LINES = [f"{name}: {text}" for name, text in TURNS]


def turns(transcript):
    assert not any(cue.timed for cue in transcript.cues)
    return [(cue.speaker, cue.text) for cue in transcript.cues]


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n\r\n".join(LINES).encode("cp1252"),
        word(*LINES),
        ("chi;testo\n" + "\n".join(map(";".join, TURNS))).encode(),
        ohms(transcript="\n".join(LINES)).encode(),
    ],
    ids=["text", "word", "table", "ohms"],
)
def test_its_turns_keep_their_speakers_and_their_order(saved):
    transcript = read_transcript(saved)

    assert turns(transcript) == TURNS
    assert "The text has no times" in warned(transcript)


def test_elan_with_no_aligned_slot_is_read_in_the_order_of_its_slots():
    saved = eaf([None] * 6, tier("A", aligned("a1", 0, 1), aligned("a3", 4, 5)) + tier("B", aligned("a2", 2, 3)))

    assert [speaker for speaker, _text in turns(read_transcript(saved))] == ["A", "B", "A"]


def test_each_paragraph_is_a_cue_and_wrapped_lines_stay_together():
    text = "Ugo: E poi?\nRosa: Si andava\nal forno.\nLa sera si cantava.\nUgo: Bello."

    assert turns(read(text))[1:3] == [("Rosa", "Si andava\nal forno."), ("Rosa", "La sera si cantava.")]


def test_a_heading_makes_no_speaker():
    transcript = read("\n".join(["Intervista sul pane", "Narratrice: Rosa Ortica", "Luogo: Valdoro", *LINES]))

    assert turns(transcript) == TURNS
    assert "left out: line 1, line 2 and line 3" in warned(transcript)


def test_a_long_story_with_no_names_and_no_full_stops_is_not_one_cue():
    lines = ["e si andava al mulino con il carro"] * 4000

    assert "\n".join(text for _speaker, text in turns(read("\n".join(lines)))).split("\n") == lines
