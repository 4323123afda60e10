import pytest

from domain.errors import Malformed
from tests.exchange.transcripts.test_subtitles import read
from tests.exchange.transcripts.test_typed_text import warned


@pytest.mark.parametrize(
    "text",
    [
        'start,end,speaker,text\n00:00:01.5,00:00:04,Rosa,"Sì, là."\n1:23,1:25,Ugo,Ah.',
        "Veglia\n\nParlante;Testo;Inizio;Fine\nRosa:;Sì, là.;1,5;4\n;;;\nUgo;Ah.;83;85",
        "sep=;\r\nInizio (ms);Fine (ms);Nome;Trascrizione\r\n1500;4000;Rosa;Sì, là.\r\n83000;85000;Ugo;Ah.",
        "start\tend\ttext\n1500\t4000\tRosa: Sì, là.\n83000\t85000\tUgo: Ah.",
        "00:00:01,500;00:00:04,000;Rosa;Sì, là.\n00:01:23,000;00:01:25,000;Ugo;Ah.",
        "Tempo;Chi parla;Testo\n0:01.5 - 0:04;Rosa;Sì, là.\n[1:23-1:25];Ugo;Ah.",
    ],
)
def test_a_table_is_read_by_its_headers_or_by_what_its_columns_hold(text):
    assert [cue[:4] for cue in read(text).cues] == [(1500, 4000, "Sì, là.", "Rosa"), (83_000, 85_000, "Ah.", "Ugo")]


@pytest.mark.parametrize(("time", "start"), [("", 0), ("[0:09] ", 9000)])
def test_a_column_of_speakers_is_believed_when_there_is_none_of_times(time, start):
    rows = [("Rosa", "Si cantava."), ("Coro delle mondine", "La la."), ("la figlia", "Vero."), ("Rosa", "Poi: basta.")]

    cues = read("Parlante;Testo\n" + "\n".join(f"{name};{time}{words}" for name, words in rows)).cues

    assert [(cue.speaker, cue.text) for cue in cues] == rows
    assert cues[-1].start_ms == start


def test_another_column_is_not_speech():
    transcript = read("inizio;parlante;testo;note\n0:01;Rosa;Là.;forse mente\n;Ugo;Ah.;\n0:09;Rosa;Già.;")

    assert [cue[:3] for cue in transcript.cues[:2]] == [(1000, 9000, "Là."), (1000, 9000, "Ah.")]
    assert "left out: column D" in warned(transcript)
    assert "approximate: row 3" in warned(transcript)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("start,speaker,text\npoi,Rosa,Là.", "Row 2: “poi” is not a time"),
        ("start,speaker,text\n0:01,Rosa,Sì, là.", "Row 2: it has more cells"),
        ("recording_id,start_ms,text\na,0,Là.\nb,0,Qui.", "several recordings"),
        ("start,end,speaker,text\n0:09,0:01,Rosa,Là.", "Row 2: the cue ends"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_row(text, refusal):
    with pytest.raises(Malformed, match=refusal):
        read(text)
