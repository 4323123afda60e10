"""A machine's cues, translations and text with no times, in every way out."""

import pympi
import pytest

from archive.recordings.commands import Recordings
from domain.media.transcripts import SpokenCue, Transcript
from domain.media.word_times import TimedWord
from domain.privacy.levels import OPERATOR
from exchange.dossiers import dossier_page
from exchange.exports.formats import FORMATS
from exchange.transcripts.reading import read_transcript
from projections.views.personal_data import dossier
from tests.archive.recordings.described import interview, narrator
from tests.exports import all_text, export, unzipped, valid

CUES = [
    SpokenCue(0, 1000, "El pan l’era scur", "Rosa", translation="Il pane era scuro"),
    SpokenCue(1000, 2000, "la farina gialla", state="drafted", words=[TimedWord(3, 9, 1234, 1567, 41)]),
    SpokenCue(0, 0, "E poi si dormiva", "Rosa", timed=False),
]


@pytest.fixture
def recording(ours):
    recording = interview(ours, speakers=[narrator(ours, "Rosa", named=True)], title="Il pane")
    Recordings(ours.archive, OPERATOR).set_transcript(recording, Transcript(CUES))
    return recording


def saved(ours, format, level="members", **scope):
    return b"".join(export(ours, format, level, **scope).stream())


def test_every_format_that_holds_a_machines_words_marks_them_and_none_gives_them_to_the_public(ours, recording):
    holding = set()
    for format in FORMATS.keys() - {"record", "events", "modi"}:
        text = all_text(saved(ours, format, query="farina"))
        if "la farina gialla" in text:
            holding.add(format)
            assert "machine" in text, format
        public = all_text(saved(ours, format, "public", recording=recording))
        assert "farina" not in public, format
        assert "1234,1567" not in public, format

    assert holding == {"csv", "xlsx", "docx", "vtt", "eaf", "qdpx", "csl", "bag", "tei", "ohms"}


@pytest.mark.parametrize("format", ["vtt", "eaf", "csv", "ohms"])
def test_a_machines_cue_is_still_one_when_the_export_is_read_back(ours, recording, format):
    file = saved(ours, format, recording=recording)
    if format == "csv":
        (file,) = (inside for name, inside in unzipped(file).items() if name.endswith("passages.csv"))

    assert [(cue.text, cue.state) for cue in read_transcript(file).cues] == [(cue.text, cue.state) for cue in CUES]


def test_elan_gets_tiers_of_remarks_and_no_invented_times(ours, recording, tmp_path):
    (file := tmp_path / "pane.eaf").write_bytes(saved(ours, "eaf", recording=recording))
    valid(file.read_bytes(), "elan/EAFv3.0.xsd")
    read = pympi.Eaf(str(file), suppress_version_warning=True)

    assert {name: [each[:3] for each in read.get_annotation_data_for_tier(name)] for name in read.get_tier_names()} == {
        "Rosa": [(0, 1000, "El pan l’era scur"), (None, None, "E poi si dormiva")],
        "translation@Rosa": [(0, 1000, "Il pane era scuro")],
        "Unattributed": [(1000, 2000, "la farina gialla")],
        "machine@Unattributed": [(1000, 2000, "machine transcript")],
    }


def test_the_qda_projects_offsets_pass_over_a_translation(ours, recording):
    files = unzipped(saved(ours, "qdpx", recording=recording))
    project, text = valid(files["project.qde"], "refi-qda/Project.xsd"), files[f"sources/{recording}.txt"].decode()

    selections = project.iterfind(".//{*}PlainTextSelection")
    assert [text[int(each.get("startPosition")) : int(each.get("endPosition"))] for each in selections] == [
        cue.text for cue in CUES
    ]
    assert "scur\nTranslation: Il pane era scuro\n[0:01] [machine transcript] la farina gialla\nRosa: E poi" in text


def test_the_dossier_says_which_words_a_program_wrote_and_lists_no_word_times(ours, recording):
    page = dossier_page(dossier(ours.custode.projector, OPERATOR, ours.person("Rosa")), "en")

    assert page.index("Il pane era scuro") < page.index("farina") < page.index("A program wrote") < page.index("E poi")
    assert page.count("A program wrote") == 1
    assert "1234,1567" not in page
