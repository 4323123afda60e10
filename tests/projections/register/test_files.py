"""Recordings, photographs and documents in the Register, and what their passages take from them."""

import pytest

from archive.recordings.commands import Recordings
from archive.register.entries import Entries
from domain.errors import NotFound
from domain.media.description_fields import RecordingChanges, RecordingFields
from domain.privacy.levels import OPERATOR
from tests.association import ARCHIVIST, MEMBER, PUBLIC
from tests.media import make_media, make_pdf

SOUND = make_media("wav", seconds=0.1)
DIALOGUE = """WEBVTT

00:00.000 --> 00:00.050
<v Rosa>Il mulino girava piano

00:00.050 --> 00:00.100
<v Ugo>La legna era bagnata
"""
ABOUT = RecordingFields(title="Veglia in stalla", date="12/03/1998", place="Borgo Inventato", language="noneso")


def titles(ours, query="", viewer=MEMBER, **filters):
    return [hit["title"] for hit in ours.search(query, viewer, **filters)]


def change(ours, recording, **changes):
    Recordings(ours.archive, OPERATOR).change(recording, RecordingChanges(**changes))


def counts(ours, viewer, facet):
    return {each.label: each.count for each in ours.results("", viewer, counts=True).facets[facet]}


def test_a_search_with_no_kind_lists_only_the_files_that_have_a_title(ours):
    ours.attach(SOUND, description=RecordingFields(title="Veglia in stalla", text="Si parla del raccolto"))
    ours.attach(SOUND, description=RecordingFields(text="Ancora il raccolto"), file_name="nonna Pia.wav")
    ours.attach(SOUND)
    ours.attach(make_media("png"), description=RecordingFields(title="Il raccolto"))

    assert titles(ours) == ["Il raccolto", "Veglia in stalla"]
    assert titles(ours, "raccolto") == ["Il raccolto", "Veglia in stalla"]
    assert titles(ours, kind="recording") == ["Recording", "nonna Pia.wav", "Veglia in stalla"]
    assert titles(ours, "raccolto", kind="recording") == ["nonna Pia.wav", "Veglia in stalla"]
    assert titles(ours, "-raccolto", kind="recording") == ["Recording"]
    assert titles(ours, kind="photograph") == ["Il raccolto"]


def test_a_files_name_is_found_and_shown_only_within_the_association(ours):
    ours.attach(SOUND, DIALOGUE, level="public", file_name="Pia Ortica.wav")
    for name in ("Rosa", "Ugo"):
        ours.consent(name, "public")

    assert titles(ours, "ortica", kind="recording") == ["Pia Ortica.wav"]
    assert titles(ours, "mulino") == ["Pia Ortica.wav, at 0:00"]
    assert titles(ours, "ortica", PUBLIC, kind="recording") == []
    assert ours.results("ortiga", PUBLIC, kind="recording").widened == []
    assert titles(ours, "", PUBLIC, kind="recording") == ["Recording"]
    (passage,) = ours.search("mulino", PUBLIC)
    assert "Ortica" not in ours.item(passage["id"], PUBLIC).model_dump_json()


@pytest.mark.parametrize(
    ("words", "voice", "listed"),
    [("public", "members", ["Veglia in stalla"]), ("members", "public", ["Recording"]), ("members", "members", [])],
)
def test_a_description_follows_the_consent_for_words_and_the_file_that_for_voice(ours, words, voice, listed):
    ours.attach(SOUND, speakers=["Rosa"], level="public", description=ABOUT)
    ours.consent("Rosa", words, voice=voice)

    assert titles(ours, "", PUBLIC, kind="recording") == listed
    assert titles(ours, "", PUBLIC) == [each for each in listed if each != "Recording"]


def test_a_passage_carries_its_recordings_description_into_hits_filters_and_citations(ours):
    ours.attach(SOUND, DIALOGUE, description=ABOUT)

    (hit,) = ours.search("mulino", MEMBER, place="borgo inventato", language="Noneso", decade="1990")

    assert hit["title"] == "Veglia in stalla, at 0:00"
    assert (hit["period"], hit["place"], hit["language"]) == ("12/03/1998", "Borgo Inventato", "noneso")
    assert counts(ours, MEMBER, "place") == {"Borgo Inventato": 3}
    assert ours.item(hit["id"]).citation.it.startswith(
        "Rosa, «Veglia in stalla», brano di una registrazione, al minuto 0:00, Borgo Inventato, 12 marzo 1998."
    )


def test_a_passage_gives_away_nothing_of_a_description_that_another_speaker_keeps_closed(ours):
    ours.attach(SOUND, DIALOGUE, level="public", description=ABOUT)
    ours.consent("Rosa", "public")

    (hit,) = ours.search("", PUBLIC)

    assert (hit["title"], hit["place"], hit["period"]) == ("Recording, at 0:00", None, None)
    assert ours.search("", PUBLIC, place="Borgo Inventato") == ours.search("", PUBLIC, decade="1990") == []
    assert counts(ours, PUBLIC, "place") == counts(ours, PUBLIC, "decade") == {}
    assert "s.d." in ours.item(hit["id"], PUBLIC).citation.it


def test_a_correction_replaces_what_is_found(ours):
    recording = ours.attach(SOUND, DIALOGUE, description=ABOUT)
    assert len(ours.search(decade="1990")) == 3

    change(ours, recording, title="Filò", date="anni '50")

    assert titles(ours, "stalla") == ours.search(decade="1990") == []
    assert titles(ours, "mulino", decade="1950") == ["Filò, at 0:00"]
    assert "«Filò», registrazione, Borgo Inventato, anni '50." in ours.item(recording).citation.it


def test_a_document_is_found_by_its_text(ours):
    ours.attach(make_pdf("Statuto della confraternita"), description=RecordingFields(title="Carte del 1921"))

    (hit,) = ours.search("confraternita", MEMBER)

    assert (hit["kind"], hit["title"], hit["snippet"]) == ("document", "Carte del 1921", "Statuto della confraternita")
    assert ours.item(hit["id"]).extra == {}


def test_an_erased_text_is_found_no_more_and_the_rest_still_is(ours):
    recording = ours.attach(SOUND, speakers=["Rosa"], description=ABOUT, file_name="Ortica.wav")

    ours.erasure(ours.item(recording).references["place"], person=False).carry_out()

    assert titles(ours, "inventato") == []
    assert titles(ours, "noneso") == ["Veglia in stalla"]

    ours.erasure(ours.person("Rosa")).carry_out()

    assert titles(ours, "", ARCHIVIST, kind="recording") == []
    with pytest.raises(NotFound):
        ours.item(recording)


@pytest.mark.parametrize(
    ("words", "voice", "listed"), [("members", "archivists", []), ("archivists", "members", ["Recording"])]
)
def test_a_files_name_is_found_only_by_one_who_may_both_read_and_hear_its_speaker(ours, words, voice, listed):
    ours.attach(SOUND, speakers=["Rosa"], file_name="Ortica.wav")
    ours.consent("Rosa", words, voice=voice)

    assert titles(ours, "ortica", kind="recording") == []
    assert titles(ours, kind="recording") == listed


def test_a_moved_recording_and_its_passages_follow_their_new_entry(ours):
    old, new = ours.enter("Il mulino vecchio"), ours.enter("La fiaba", nature="invented", place="Valle Finta")
    recording = ours.attach(SOUND, DIALOGUE, entry=old, description=RecordingFields(title="Veglia"))

    change(ours, recording, entry=new)
    Entries(ours.archive, OPERATOR).withdraw(old)

    assert sorted(hit["kind"] for hit in ours.search("", MEMBER, nature="invented")) == [
        "entry",
        "passage",
        "passage",
        "recording",
    ]
    assert "Valle Finta" in ours.item(recording).citation.it

    Entries(ours.archive, OPERATOR).withdraw(new)

    assert titles(ours) == titles(ours, kind="recording") == []
