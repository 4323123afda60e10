"""Cues as the search finds them, while their transcript is drafted and edited."""

import pytest

from archive.erasure import commands as erasure
from archive.erasure import scope
from domain.media.recordings import passage_id
from domain.privacy.levels import OPERATOR
from projections.engine.tables import Tables
from projections.indexes.register_passages import cue_of
from tests.association import MEMBER, PUBLIC
from tests.cue_edits import cues_of, splice
from tests.media import make_media


@pytest.fixture(scope="module")
def sound():
    return make_media("wav", seconds=0.1)


def snippets(ours, query, viewer=OPERATOR):
    return [hit["snippet"] for hit in ours.search(query, viewer, "passage")]


def test_a_cue_is_followed_from_its_draft_to_its_removal(ours, sound):
    recording = ours.attach(sound, level="public")
    splice(ours.archive, recording, 0, 0, "Il molino", "La segale", state="drafted")
    (drafted,) = ours.search("molino", MEMBER)
    assert (drafted["id"], drafted["checked"], drafted["second"]) == (passage_id(recording, 0), False, 0)
    assert ours.search("molino", PUBLIC) == []

    splice(ours.archive, recording, 0, 1, "El mulin", rewrite=True, translation="La macina", timed=False)
    (checked,) = ours.search("macina", PUBLIC)
    assert (checked["id"], checked["checked"], checked["second"]) == (drafted["id"], True, None)
    assert (checked["title"], checked["snippet"]) == ("Recording, in the transcript", "La macina")
    assert snippets(ours, '"molino"') == []

    translation = cues_of(ours.archive, recording)[0].translation
    erasure.erase(ours.archive, OPERATOR, lambda: scope.with_text(ours.archive, translation))
    assert (snippets(ours, "macina"), snippets(ours, "mulin")) == ([], ["El mulin"])

    splice(ours.archive, recording, 0, 1)
    assert snippets(ours, "") == ["La segale"]
    with ours.custode.projector.reading() as tables:
        assert cue_of(tables, drafted["id"]) == (recording, 0)
        assert cue_of(tables, passage_id(recording, 2)) is None


def test_an_edit_reads_and_writes_no_more_rows_in_a_long_transcript(ours, sound, monkeypatch):
    def rows_for_an_edit(length):
        recording = ours.attach(sound, level="public")
        splice(ours.archive, recording, 0, 0, *["Il pane nero"] * length, state="drafted")
        ours.custode.projector.catch_up()
        splice(ours.archive, recording, 10, 11, "Il pane", "bianco")
        rows, run, run_many = [], Tables.run, Tables.run_many
        with monkeypatch.context() as patch:
            patch.setattr(Tables, "run", lambda *given: rows.extend(found := run(*given)) or found)
            patch.setattr(Tables, "run_many", lambda *given: rows.extend(given[2]) or run_many(*given))
            ours.custode.projector.catch_up()
        return len(rows)

    assert 0 < rows_for_an_edit(20) == rows_for_an_edit(100)
