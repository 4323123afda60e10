import time
from pathlib import Path

import pytest

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.media.transcripts import SpokenCue
from exchange.transcripts import read_transcript
from tests.curator import cues

SHARED = Path(__file__).parents[4] / "shared"
FIRST, SECOND = "00:00:01.000 --> 00:00:02.000", "00:00:03.000 --> 00:00:04.000"


def read(text):
    return read_transcript(text.encode())


def said(transcript):
    return [(cue.speaker, cue.text) for cue in transcript.cues]


def vtt(words):
    return read(f"WEBVTT\n\n{FIRST}\n{words}\n")


def srt(*texts):
    return read("".join(f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(texts, 1)))


@pytest.mark.parametrize(
    ("name", "cues", "voiced", "last"),
    [
        ("ableplayer_deadline_captions_it", 18, 10, "♪ [ Musica melodica acustica ] ♪"),
        ("ableplayer_wwa_captions_en", 15, 2, "everybody else sees."),
        ("webvttpy_captions_with_bom", 4, 0, "Caption text #4"),
        ("webvttpy_comments", 3, 0, "- Ta en kopp"),
        ("webvttpy_cue_tags", 3, 0, "That's amore"),
        ("webvttpy_styles", 1, 0, "- Hello world."),
    ],
)
def test_the_samples_give_their_right_answers(name, cues, voiced, last):
    if not SHARED.exists():
        pytest.skip("the samples are other people's files, kept outside the project in ../shared")

    transcript = read_transcript((SHARED / "samples" / "transcripts" / f"{name}.vtt").read_bytes())

    assert len(transcript.cues) == cues
    assert sum(cue.speaker is not None for cue in transcript.cues) == voiced
    assert transcript.cues[-1].text.endswith(last)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_common_encoding_and_line_end_reads_the_same(encoding, end):
    text = f"WEBVTT\n\n{FIRST}\n<v Nicolò>Perché\nl’acqua\n"

    transcript = read_transcript(text.replace("\n", end).encode(encoding))

    assert transcript.cues == (SpokenCue(1000, 2000, "Perché\nl’acqua", "Nicolò"),)
    assert ["read as cp1252" in each.en for each in transcript.warnings] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize(
    "times",
    [
        "00:01:02,500 --> 00:01:05,000",
        "01:02.500 --> 01:05.000",
        "0:1:2.5-->0:1:5",
        "00:01:02:500 -> 00:01:05:000",
        "01:02.500000 –> 01:05.00",
        "01:02.500 --> 01:05.000 align:start position:10%",
        "00:01:02,500 --> 00:01:05,000  X1:40 X2:600 Y1:20 Y2:50",
    ],
)
def test_times_are_read_with_commas_without_hours_and_with_short_fractions(times):
    assert read(f"WEBVTT\n\n{times}\nCiao").cues == (SpokenCue(62_500, 65_000, "Ciao"),)


@pytest.mark.parametrize(
    "text",
    [
        f"{FIRST}\nUno\n\n{SECOND}\n1952",
        f"WEBVTT\n{FIRST}\nUno\n{SECOND}\n1952",
        f"1\n{FIRST}\nUno\n2\n{SECOND}\n1952",
        f"1\n\n{FIRST}\n\nUno\n\n\n\n2\n\n{SECOND}\n\n1952\n\n",
        f"WEBVTT\nKind: captions\n\nSTYLE\n::cue {{ }}\n\nREGION\nid:a\n\nuno\n{FIRST}\nUno\n\ndue\n{SECOND}\n1952",
        f"{FIRST} Uno\n{SECOND} 1952\n\x1a",
    ],
)
def test_a_loose_layout_loses_nothing(text):
    assert read(text) == ((SpokenCue(1000, 2000, "Uno"), SpokenCue(3000, 4000, "1952")), ())


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("<c.red><b>Pane</b></c> <00:01.500>e <lang scn>vinu</lang>", "Pane e vinu"),
        ('{\\an8}<font color="#fff"><I>Pane</I></font><br>e vino', "Pane\ne vino"),
        ("&lt;i&gt; &amp;amp; citt&agrave; &#232; &notte; R&D", "<i> &amp; città è &notte; R&D"),
        ("\x1b[32mPane\x1b[0m", "Pane"),
        ("3 < 5, a <b e c> d <ride> {sic}", "3 < 5, a <b e c> d <ride> {sic}"),
        ("Roma --> Milano\n10:30 di sera\nNOTE di festa", "Roma --> Milano\n10:30 di sera\nNOTE di festa"),
    ],
)
def test_text_is_plain_and_only_markup_is_taken_out(marked, plain):
    assert said(vtt(marked)) == [(None, plain)]


def test_a_cue_with_several_voices_becomes_one_for_each():
    transcript = vtt("- <v.loud  Anna  Rossi>Vieni</v>?\n- <v Bruno>No.</v>\n<v Anna Rossi>Peccato.</v> (esce)")

    assert said(transcript) == [("Anna Rossi", "- Vieni?\nPeccato."), ("Bruno", "- No."), (None, "(esce)")]
    assert [each.en for each in transcript.warnings] == ["A cue with several voices became one cue for each: line 3."]


@pytest.mark.parametrize("form", ["{}: {}", "[{}] {}", "- {}: {}", "<b>{}:</b>\n{}"])
def test_the_labels_of_a_dialogue_are_its_speakers(form):
    lines = [("Anna", "Vieni?"), ("Zio Dell'Orto", "No."), ("Anna", "Peccato.")]

    assert said(srt(*(form.format(*line) for line in lines))) == lines


@pytest.mark.parametrize(
    "texts",
    [
        ["Ingredienti: farina"],
        ["Ingredienti: Farina", "Preparazione: Impastare", "Ingredienti: Uova"],
        ["Attrezzi: zappa", "Stagione: autunno"],
        ["[risate] che bello", "[risate] ancora"],
        ["[Tuono]", "[Tuono]"],
        ["Mia nonna diceva: Mangia", "Mia nonna diceva: Dormi"],
        ["Alle 10:30 si parte", "Alle 10:45 si torna"],
        ["Roma: La capitale", "ci andai da giovane"],
    ],
)
def test_a_heading_or_a_sound_makes_no_person(texts):
    assert said(srt(*texts)) == [(None, text) for text in texts]


def test_a_doubtful_label_stays_in_the_words_and_goes_to_no_other_speaker():
    transcript = srt("Anna: uno", "ANNA: due\nBruno: tre")

    assert said(transcript) == [("Anna", "uno"), ("Anna", "due"), (None, "Bruno: tre")]
    assert [cue.doubtful for cue in transcript.cues] == [False, False, True]
    assert "may be a speaker's name" in transcript.warnings[0].en


@pytest.mark.parametrize(
    ("texts", "speakers"),
    [
        (["Rosa Ortica: Sì", "Ugo Merlo: Sì", "Rosa Ortica: Sì"], ["Rosa Ortica", "Ugo Merlo", "Rosa Ortica"]),
        (["[SPEAKER_00]: Sì", "[SPEAKER_01]: sì", "Sì"], ["SPEAKER_00", "SPEAKER_01", None]),
        (["Rosa: Sì", "Sì", "Rosa: Sì", "[Ugo] Sì"], ["Rosa", None, "Rosa", "Ugo"]),
        (["Ugo Merlo: Sì"], ["Ugo Merlo"]),
        (["<v Rosa>Sì</v>", "Ugo: Sì", "rosa: sì"], ["Rosa", "Ugo", "Rosa"]),
        (["<v Rosa>Sì\nUgo: Sì", "Ugo: Sì"], ["Rosa", "Ugo", "Ugo"]),
        (["Primo Neri: Sì", "Merlo, Ugo (ospite): Sì"], ["Primo Neri", "Merlo, Ugo (ospite)"]),
        (
            ["iPhone di Ugo: Sì", "Rosa Ortica: Sì", "iPhone di Ugo: sì"],
            ["iPhone di Ugo", "Rosa Ortica", "iPhone di Ugo"],
        ),
    ],
)
def test_webvtt_has_its_speakers_from_labels_as_srt_does(texts, speakers):
    transcript = read(cues(*texts))

    assert [(cue.speaker, cue.text.capitalize()) for cue in transcript.cues] == [(each, "Sì") for each in speakers]
    assert said(transcript) == said(srt(*texts))


@pytest.mark.parametrize(
    ("texts", "doubtful"),
    [
        (["Rosa: Uno", "Rosa: Due", "ugo merlo: Tre"], ["ugo merlo: Tre"]),
        (["Uno", "Due", "Ugo Merlo: Tre"], ["Ugo Merlo: Tre"]),
        (["Uno", "e lui mi fa: Vieni", "Ingredienti: uova", "Secondo: arrosto"], []),
        (["<v Rosa>Maria: era mia nonna", "<v Rosa>e dissi a\nUgo: Vieni"], []),
    ],
)
def test_only_what_may_be_a_name_is_doubtful(texts, doubtful):
    assert [cue.text for cue in read(cues(*texts)).cues if cue.doubtful] == doubtful


@pytest.mark.parametrize(
    ("text", "warning", "texts"),
    [
        (f"{FIRST}\n<i></i>\n\n{SECOND}\nDue", "An empty cue was left out: line 1.", ["Due"]),
        (f"WEBVTT\n\nNOTE a --> b\n\n{FIRST}\nUno", "A NOTE was left out: line 3.", ["Uno"]),
        (f"{FIRST}\nUno\0\ndue", "A control character", ["Uno\ndue"]),
        (f"Veglia\n\n1\n{FIRST}\nUno", "Text before the first cue was left out: line 1.", ["Uno"]),
        (f"{FIRST}\nUno\n\nancora", "joined to the cue above: line 4.", ["Uno\nancora"]),
        (f"WEBVTT\n\n{SECOND}\nDue\n\n\ufeffWEBVTT\n\n{FIRST}\nUno", "The times restart", ["Uno", "Due"]),
    ],
)
def test_what_is_left_out_or_moved_has_a_warning(text, warning, texts):
    transcript = read(text)

    assert [cue.text for cue in transcript.cues] == texts
    assert [warning in given.en for given in transcript.warnings] == [True]


@pytest.mark.parametrize(
    ("cue", "refusal"),
    [
        ("00:00:05,000 --> 00:00:04,000\nDue", "Line 6: the cue ends at 4.000 s, before its start"),
        ("00:00:75,000 --> 00:01:20,000\nDue", "Line 6: minutes and seconds"),
        ("00:00:O3,000 --> 00:00:04,000\nDue", "Line 6: the times"),
        ("00:00:03,000 00:00:04,000\nDue", "Line 6: the times"),
        ("3 --> 4\nDue", "Line 6: the times"),
        ("00:00:0", "Line 6: the times"),
        ("Due", "Line 5: the cue numbered"),
        (f"{SECOND}\n<v {'a' * 201}>Due", "Line 6: the speaker's name"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_line(cue, refusal):
    with pytest.raises(Malformed, match=refusal):
        read(f"1\n{FIRST}\nUno\n\n2\n{cue}")


@pytest.mark.parametrize("text", ["", "WEBVTT\n", f"{FIRST}\n"])
def test_a_file_with_no_cue_is_refused(text):
    with pytest.raises(Malformed, match="no cue"):
        read(text)


@pytest.mark.parametrize(("limit", "most"), [("RECORD_BYTES", 50), ("CUES", 1), ("TEXT_CHARACTERS", 6)])
def test_a_transcript_past_a_limit_is_too_large(monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)

    with pytest.raises(TooLarge):
        srt("Uno", "Due e tre")


@pytest.mark.parametrize(
    "piece", ["<", "<v ", "<v a>b", "<c.", "<font a=", "{\\a", "&", " ", "\n", "1", "1:", "-", "["]
)
def test_a_long_run_of_anything_is_read_in_linear_time(piece):
    started = time.process_time()

    with pytest.raises(TooLarge):
        srt(f"x{piece * 200_000}{'y' * limits.TEXT_CHARACTERS}")

    assert time.process_time() - started < 5


def test_words_after_the_times_are_whole_even_if_they_start_like_a_setting():
    (cue,) = read_transcript(b"WEBVTT\n\n00:01.000 --> 00:02.000 line:5 Alla sera\n").cues

    assert cue.text == "Alla sera"
