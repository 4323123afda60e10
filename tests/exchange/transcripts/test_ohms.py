import pytest

from domain.errors import Malformed
from tests.exchange.transcripts.test_subtitles import read
from tests.exchange.transcripts.test_typed_text import heard, warned


def ohms(**fields):
    inside = "".join(f"<{name}><![CDATA[{text}]]></{name}>" for name, text in fields.items())
    return f'<ROOT xmlns="https://www.weareavp.com/nunncenter/ohms"><record id="1">{inside}</record></ROOT>'


def test_the_webvtt_inside_is_read_without_its_footnotes_and_with_an_end():
    subtitles = (
        "WEBVTT\n\nNOTE\nTRANSCRIPTION BEGIN\n\n00:00:01.000 --> 00:00:03.000\n<v Ugo>Dove?\n\n"
        "00:00:03.000 --> 00:00:00.000\n<v Rosa>Al <c.1>forno</c>.\n\nNOTE\nTRANSCRIPTION END\n\n"
        'NOTE\nANNOTATIONS BEGIN\n\n<annotation ref="1">Demolito.</annotation>\n\nNOTE\nANNOTATIONS END\n'
    )

    transcript = read(ohms(vtt_transcript=subtitles))

    assert [cue[:4] for cue in transcript.cues] == [(1000, 3000, "Dove?", "Ugo"), (3000, 5000, "Al forno.", "Rosa")]
    assert "Footnotes" in warned(transcript)


def test_sync_points_time_its_own_transcript():
    text = (
        "UGO MERLO: Dove?\n\nROSA: Dietro la chiesa,[[footnote]]1[[/footnote]] e il\nprete fa: via.\n\n"
        "UGO MERLO: Ah.\n\n[[footnotes]]\n[[note]]Demolita.[[/note]]\n[[/footnotes]]"
    )

    assert heard(read(ohms(sync="1:|3(3)||6(1)", transcript=text, transcript_alt="Where?"))) == [
        (0, "UGO MERLO", "Dove?"),
        (0, "ROSA", "Dietro la"),
        (60_000, "ROSA", "chiesa, e il prete fa: via."),
        (180_000, "UGO MERLO", "Ah."),
    ]


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"title": "Veglia"}, "no transcript"),
        ({"transcript": "ROSA: Là.", "sync": "1:|9(1)"}, "sync points"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(fields, refusal):
    with pytest.raises(Malformed, match=refusal):
        read(ohms(**fields))
