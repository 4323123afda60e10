import pytest

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.transcripts import SpokenCue
from exchange.transcripts import read_transcript


def eaf(times, *tiers, encoding="UTF-8", header=""):
    values = ("" if time is None else f'TIME_VALUE="{time}"' for time in times)
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="ts{n}" {value}/>' for n, value in enumerate(values))
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<ANNOTATION_DOCUMENT><HEADER>{header}</HEADER>\n'
        f"<TIME_ORDER>{slots}</TIME_ORDER>\n{''.join(tiers)}</ANNOTATION_DOCUMENT>"
    ).encode(encoding)


def tier(name, *annotations, **attributes):
    given = " ".join(f'{key.upper()}="{value}"' for key, value in attributes.items())
    return f'<TIER TIER_ID="{name}" {given}>{"".join(annotations)}</TIER>'


def annotation(tag, attributes, text):
    return f"<ANNOTATION><{tag} {attributes}><ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{tag}></ANNOTATION>"


def aligned(name, start, end, text="Ciao"):
    attributes = f'ANNOTATION_ID="{name}" TIME_SLOT_REF1="ts{start}" TIME_SLOT_REF2="ts{end}"'
    return annotation("ALIGNABLE_ANNOTATION", attributes, text)


def referring(name, parent, text="Hello"):
    return annotation("REF_ANNOTATION", f'ANNOTATION_ID="{name}" ANNOTATION_REF="{parent}"', text)


def test_the_speaker_is_the_participant_or_else_the_tier():
    anna = tier("A", aligned("a1", 1, 2, "&lt;i&gt; è\nqui"), participant=" Anna  Rossi")

    transcript = read_transcript(eaf([0, 1000, 2000], anna, tier("Bruno", aligned("a2", 0, 1), participant="")))

    assert transcript == ((SpokenCue(0, 1000, "Ciao", "Bruno"), SpokenCue(1000, 2000, "<i> è\nqui", "Anna Rossi")), ())


def said(*tiers):
    transcript = read_transcript(eaf([5, 9], *tiers))
    return [(cue.speaker, cue.text) for cue in transcript.cues], [each.en for each in transcript.warnings]


def test_tiers_that_depend_on_speech_are_left_out_and_named():
    gloss = tier("x", referring("a3", "a2", "Hi"), parent_ref="en")
    english = tier("en", referring("a2", "a1"), parent_ref="A", participant="Anna")
    timed = tier("y", aligned("a4", 0, 1), parent_ref="A")

    cues, (warning,) = said(gloss, english, timed, tier("A", aligned("a1", 0, 1), participant="Anna"))

    assert cues == [("Anna", "Ciao")]
    assert all(f"tier “{name}”" in warning for name in ("x", "en", "y"))


@pytest.mark.parametrize("name", ["Note", "Anna - traduzione", "ft@A", "A_phrase-gls-en", "words", "Commenti"])
def test_an_independent_tier_that_is_named_as_something_else_is_left_out(name):
    cues, (warning,) = said(tier("Anna", aligned("a1", 0, 1)), tier(name, aligned("a2", 0, 1, "forse")))

    assert cues == [("Anna", "Ciao")]
    assert name in warning


@pytest.mark.parametrize(("top", "text"), [("ref@A", "veglia.001"), ("A", "")])
def test_under_a_tier_that_only_marks_the_sentences_the_transcription_is_the_speech(top, text):
    below = [tier(name, referring(name, "a1", name), parent_ref=top) for name in ("ft@A", "wd@A", "it@A", "tx@A")]

    assert said(tier(top, aligned("a1", 0, 1, text), participant="Anna"), *below)[0] == [("Anna", "tx@A")]


@pytest.mark.parametrize(("name", "who"), [("Rosa Nota (2)", "Rosa Nota"), ("tx@GE", "Gea"), ("parole", "Ugo")])
def test_nobody_is_silenced_by_the_name_of_their_only_tier(name, who):
    theirs = tier(name, aligned("a2", 0, 1), participant=who)

    assert said(tier("Anna", aligned("a1", 0, 1)), theirs) == ([("Anna", "Ciao"), (who, "Ciao")], [])


def test_unaligned_words_share_their_stretch_evenly():
    words = tier("A", aligned("a1", 0, 1), aligned("a2", 1, 2), aligned("a3", 2, 4))

    transcript = read_transcript(eaf([0, None, None, 100, 3000], words))

    assert [cue[:2] for cue in transcript.cues] == [(0, 1000), (1000, 2000), (2000, 3000)]
    assert "estimated" in transcript.warnings[0].en


def test_a_loose_unaligned_slot_lies_between_its_neighbours():
    assert read_transcript(eaf([0, None, 3000], tier("A", aligned("a1", 0, 1)))).cues[0][:2] == (0, 1500)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("ISO-8859-1", "città"), ("ISO-8859-2", "Łódź"), ("Shift_JIS", "物語"), ("UTF-16", "città"), ("UTF-32", "città")],
)
def test_the_declared_encoding_is_honoured(encoding, text):
    assert read_transcript(eaf([0, 1], tier("A", aligned("a1", 0, 1, text)), encoding=encoding)).cues[0].text == text


def test_a_file_that_is_not_in_its_declared_encoding_is_refused_until_the_right_one_is_chosen():
    saved = b"\n" + eaf([0, 1], tier("A", aligned("a1", 0, 1, "città"))).decode().encode("cp850")

    with pytest.raises(Malformed, match=r"Line 5: .* encoding"):
        read_transcript(saved)
    assert read_transcript(saved, "cp850").cues[0].text == "città"


def test_an_empty_annotation_and_a_media_offset_have_warnings():
    words = tier("A", aligned("a1", 0, 1), aligned("a2", 0, 1, ""))

    offset, empty = (
        each.en for each in read_transcript(eaf([0, 1], words, header='<MEDIA_DESCRIPTOR TIME_ORIGIN="500"/>')).warnings
    )

    assert "TIME_ORIGIN" in offset
    assert empty == "An empty cue was left out: annotation “a2”."


@pytest.mark.parametrize(
    ("saved", "refusal"),
    [
        (eaf([0, 1], tier("A", aligned("a1", 1, 0))), "Annotation “a1”: the cue ends"),
        (eaf([0, 1], tier("A", aligned("a1", 0, 7))), "Annotation “a1”: its time slot “ts7”"),
        (eaf([0, "poi"], tier("A", aligned("a1", 0, 1))), "Time slot “ts1”"),
        (eaf([0, 1], tier("A", referring("a1", "a9"))), "Annotation “a1”: it refers to “a9”"),
        (eaf([0, 1], tier("A", referring("a1", "a2"), referring("a2", "a1"))), "circle"),
        (eaf([0, 1], tier("A", aligned("a1", 0, 1), aligned("a1", 0, 1))), "two annotations"),
        (eaf([0, 1], aligned("a1", 0, 1)), "not in an ANNOTATION of a TIER"),
        (eaf([0, 1], tier("A", aligned("a1", 0, 1)))[:-9], "Line 4: the file is not well-formed"),
        (eaf([0, 1]), "no cue"),
        (eaf([0, 1], tier("note", aligned("a1", 0, 1))), "No tier seems to hold speech.*“note”"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>', "DOCTYPE"),
        (b'<?xml version="1.0" encoding="rot13"?><ANNOTATION_DOCUMENT/>', "encoding: rot13"),
        (b"<html></html>", "root is “html”"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(saved, refusal):
    with pytest.raises(Malformed, match=refusal):
        read_transcript(saved)


def test_too_many_annotations_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "CUES", 1)

    with pytest.raises(TooLarge):
        read_transcript(eaf([0, 1], tier("A", aligned("a1", 0, 1), referring("a2", "a1"))))
