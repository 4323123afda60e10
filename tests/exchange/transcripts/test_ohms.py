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


def indexed(*points, **fields):
    inside = "".join(f"<point>{''.join(f'<{k}>{v}</{k}>' for k, v in each.items())}</point>" for each in points)
    return ohms(**fields).replace("</record>", f"<index>{inside}</index></record>")


def test_an_index_is_read_with_no_transcript_and_says_what_it_leaves_out():
    transcript = read(
        indexed(
            {"time": 0, "title": " Il\n forno ", "synopsis": "Dov’era.", "keywords": "pane;forno;", "subjects": "Pane"},
            {"time": "", "title": ""},
            {"time": " 95 ", "title": "", "subjects": "Ortica, Rosa", "partial_transcript": "E poi"},
        )
    )

    assert transcript.cues == ()
    assert [(each.start, each.end, each.title, each.synopsis, each.keywords) for each in transcript.chapters] == [
        (0, None, "Il forno", "Dov’era.", ["pane", "forno"]),
        (95, None, "3", "", ["Ortica, Rosa"]),
    ]
    assert "partial transcripts, translations, links and places were left out: point 3 " in warned(transcript)


@pytest.mark.parametrize(
    ("point", "refusal"),
    [({"time": "1.02.03", "title": "A"}, "must be in seconds"), ({"time": 1, "title": "A" * 501}, "limit is 500")],
)
def test_a_point_that_cannot_be_read_is_named(point, refusal):
    with pytest.raises(Malformed, match=f"Point 1 of the index: .*{refusal}"):
        read(indexed(point))


def test_a_translation_is_taken_only_where_it_is_certain_which_cue_it_translates():
    def cues(*said):
        return "WEBVTT\n\n" + "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n<v Ugo>{text}\n\n" for at, text in said)

    original, other = cues((0, "Dove?"), (1, "Qui"), (1, "Là")), cues((0, "Where?"), (1, "There"))
    transcript = read(ohms(vtt_transcript=original, vtt_transcript_alt=other))

    assert [cue.translation for cue in transcript.cues] == ["Where?", None, None]
    assert "A translation was left out" in warned(transcript)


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
