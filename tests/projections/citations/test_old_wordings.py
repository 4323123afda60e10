"""Anybody can ask for any version. Who gets it?"""

import shutil
from pathlib import Path

import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.recordings.earlier_wordings import hide_earlier_wordings
from archive.storage import envelope, log
from domain.errors import NotFound
from domain.media.cues import CueCorrected, TranscriptSet
from domain.privacy.levels import OPERATOR
from projections.views.recordings import has_open_wordings
from tests.archive.recordings.described import change, narrator
from tests.association import ARCHIVIST, MEMBER, Association
from tests.curator import VIEWERS, transcribe
from tests.postgres import on_sqlite
from tests.projections.citations.interviews import SAID, Interview, spoken, words

pytestmark = on_sqlite
MILL = "1-1.0-1.29-1000-2000"


def reader(tape, word="mulino di notte", code=MILL):
    """The most open level that reads it, by an excerpt; its passage must agree."""
    passage, found = tape.recording.passage_id(tape.recording.cues[0].but(key=1)), []
    for viewer in VIEWERS:
        for read in (lambda viewer: tape.read(code, viewer), lambda viewer: tape.ours.item(passage, viewer, 1)):
            try:
                found.append(viewer.level if word in read(viewer).model_dump_json() else None)
            except NotFound:
                found.append(None)
    assert found[::2] == found[1::2]
    return next(filter(None, found), None)


def test_opening_a_recording_does_not_open_its_past(ours):
    tape = Interview(ours, level="members")
    tape.correct(1, "Si andava lontano,")

    change(ours, tape.id, level="public")

    excerpt = tape.read(MILL)
    assert (reader(tape), excerpt.standing, words(excerpt.today)) == ("members", "withdrawn", ["Si andava lontano,"])


def test_an_archivist_hides_old_wordings_afterwards_and_for_good(ours):
    tape = Interview(ours)
    tape.correct(1, "Si andava lontano,")
    assert (reader(tape), has_open_wordings(ours.archive, OPERATOR, tape.id)) == ("public", True)

    hide_earlier_wordings(ours.archive, OPERATOR, tape.id)
    change(ours, tape.id, level="members")
    change(ours, tape.id, level="public")

    assert (reader(tape), has_open_wordings(ours.archive, OPERATOR, tape.id)) == ("archivists", False)
    assert words(tape.read(tape.cite(0, 2)).lines) == [SAID[0][1], "Si andava lontano,", SAID[2][1]]


@pytest.mark.parametrize("how", ["in place", "retimed", "by a new transcript", "and then removed"])
def test_words_that_turn_out_to_be_anothers_follow_that_consent(ours, how):
    tape = Interview(ours)
    tape.people["Ines"] = narrator(ours, "Ines", "members")
    hers = spoken(3 if how == "retimed" else 1, "Ines", "Si andava lontano,")

    if how == "by a new transcript":
        tape.replace(SAID[0], hers, SAID[2])
    else:
        tape.edit(1, 2, hers)
    if how == "and then removed":
        tape.edit(1, 2)

    assert reader(tape) == "members"


def test_a_withheld_wording_tells_neither_its_speaker_nor_its_length(ours):
    tape = Interview(ours, [SAID[0], *(("Rosa", f"Parola {n}") for n in range(3))])
    tape.replace(SAID[0], ("Ugo", "Niente."))
    hide_earlier_wordings(ours.archive, OPERATOR, tape.id)
    change(ours, tape.id, title="Una sera", speakers=[tape.people["Ugo"]])

    def seen(code):
        excerpt = tape.read(code)
        return excerpt.model_dump_json().replace(code, "")

    assert seen("1-1.0-1.2") == seen("1-1.7-1.8") == seen("1-1.50-1.900") == seen("1-1.0-3.2")
    assert [each for each in ("Rosa", "Parola", "mulino") if each in seen("1-1.0-3.2")] == []


def test_an_old_version_names_nobody_who_has_been_taken_off_the_recording(ours):
    tape = Interview(ours)
    tape.replace(*(("Ugo", text) for _speaker, text in SAID))

    change(ours, tape.id, speakers=[tape.people["Ugo"]])

    assert (reader(tape), reader(tape, "Rosa"), reader(tape, tape.people["Rosa"])) == ("public", None, None)


def test_withdrawn_and_erased_words_are_said_to_be_withdrawn(ours):
    tape = Interview(ours)
    tape.correct(1, "Si andava lontano,")

    ours.consent("Rosa", "members")
    assert (reader(tape), tape.read(MILL).standing, tape.read(MILL).today) == ("members", "withdrawn", [])
    erasure = ours.erasure(tape.passage(1), person=False)
    erasure.carry_out(erasure.preview().fingerprint)
    assert (reader(tape), tape.read(MILL, ARCHIVIST).standing) == (None, "withdrawn")
    change(ours, tape.id, level="members")
    with pytest.raises(NotFound, match="withdrawn"):
        tape.read(MILL)


def test_the_first_releases_last_transcript_keeps_its_addresses_and_archivists_its_past(ours, monkeypatch):
    def as_released(event, *rest):
        """It knew a cue by its place, and closed nothing that it replaced."""
        if isinstance(event, TranscriptSet):
            event = event.but(cues=tuple(cue.but(key=place) for place, cue in enumerate(event.cues)))
        return envelope.enclose(event, *rest)

    with monkeypatch.context() as released:
        released.setattr(log, "enclose", as_released)
        for kind in (TranscriptSet, CueCorrected):
            released.setattr(kind, "version", 1)
        tape = Interview(ours)
        tape.replace(SAID[0], ("Rosa", "Si andava lontano,"))
        tape.correct(1, "Si andava in città,")
    passage = tape.passage(1)
    assert reader(tape) == "archivists"
    assert [tape.read("2-1.0-1.18", each).standing for each in (MEMBER, ARCHIVIST)] == ["withdrawn", "changed"]

    tape.replace(("Ugo", "Pronti."), *SAID)

    assert (ours.item(passage, VIEWERS[0]).text, ours.item(passage).version) == ("Si andava in città,", 3)


def test_an_address_of_the_first_release_stays_with_its_words(settings, tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "formats/1/data", tmp_path / "data")
    recording, passage = "a7585ad8-f642-454e-aaa2-09067b1564c8", "f6957fec-f71e-5874-8afa-1927e02a3b6b"
    with Custode(Settings(data=tmp_path / "data")) as custode:
        ours = Association(custode)
        assert (ours.item(passage, MEMBER).text, ours.item(passage, MEMBER).is_current) == ("una ninnananna", True)

        transcribe(ours, recording, "<v Rosa>pronti", "<v Rosa>una ninnananna")

        item = ours.item(passage, MEMBER)
        assert (item.text, item.is_current, words(item.today)) == ("una ninnananna", False, ["pronti"])
