"""A doubt about who speaks keeps a recording within the association."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story, reopen_story
from archive.people.commands import find_person
from archive.recordings.commands import Recordings
from domain.errors import Conflict, Forbidden, NotFound
from domain.privacy.levels import OPERATOR, Viewer
from projections.views.own_files import own_file
from projections.views.own_stories import OwnStories
from projections.views.recordings import recording_view
from tests.association import MEMBER
from tests.curator import cues, finder, gaps, hearer, reader, sound, speakers, transcribe

DOUBTFUL = ("il forno", "la chiesa", "Ugo: la legna")


@pytest.fixture
def tape(ours):
    """Makes one on a public entry, whose keeper allows everything."""
    entry = ours.enter("Veglia", keepers=["Rosa Ortica"], level="public")
    ours.consent("Rosa Ortica", "public")
    return lambda *texts, **options: ours.attach(
        sound(), texts and cues(*texts), entry=entry, level="public", **options
    )


def settle(ours, recording, viewer=OPERATOR, **labels):
    return Recordings(ours.archive, viewer).settle_doubt(recording, labels)


def said(ours, recording):
    return [(cue.speaker, cue.text) for cue in recording_view(ours.archive, OPERATOR, recording).cues]


def test_a_guest_in_a_zoom_transcript_has_his_own_consent(ours, tape):
    zoom = tape("Rosa Ortica: Il forno", "Ugo Merlo: La legna", "Rosa Ortica: Non lo sapevo")

    assert (reader(ours, "forno"), reader(ours, "legna"), hearer(ours, zoom)) == ("public", "members", "members")
    assert (speakers(ours, zoom), gaps(ours)) == (["Rosa Ortica", "Ugo Merlo"], set())


@pytest.mark.parametrize("later", [False, True])
def test_a_doubtful_label_closes_its_cue_and_the_sound_until_it_is_dismissed(ours, tape, later):
    recording = tape() if later else tape(*DOUBTFUL)
    if later:
        assert "stay within the association" in transcribe(ours, recording, *DOUBTFUL).warnings[-1].en
    Recordings(ours.archive, OPERATOR).correct_cue(recording, 3, "Ugo: la fascina")
    for change in (close_story, reopen_story):
        change(ours.archive, OPERATOR, ours.person("Rosa Ortica"), Story("recording", recording))
    assert (finder(ours, "forno"), reader(ours, "fascina"), hearer(ours, recording)) == ("public", "members", "members")
    assert gaps(ours) == {("doubtful_speakers", recording)}
    with pytest.raises(Forbidden):
        settle(ours, recording, MEMBER, Ugo=None)
    with pytest.raises(Conflict, match="“Ugo”"):
        settle(ours, recording)

    settle(ours, recording, Ugo=None)

    assert (finder(ours, "fascina"), hearer(ours, recording), gaps(ours)) == ("public", "public", set())
    assert verify(ours.archive).faults == []


def test_a_doubtful_speaker_may_go_on_in_the_cues_below(ours, tape):
    tape("<v Rosa Ortica>il forno", "Ugo: la legna", "di nascosto", "<v Rosa Ortica>davvero")

    assert [finder(ours, each) for each in ("forno", "nascosto", "davvero")] == ["public", "members", "public"]


def test_two_archivists_put_it_right_at_once_and_nothing_erased_comes_back(ours, tape):
    recording = tape(*DOUBTFUL)
    ours.erasure(ours.search("chiesa")[0]["id"], person=False).carry_out()

    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(settle, ours, recording, Ugo="Ugo Merlo") for _ in range(2)]

    assert {type(each.exception()) for each in tries} == {type(None), Conflict}
    assert said(ours, recording)[::2] == [(None, "il forno"), ("Ugo Merlo", "la legna")]
    assert (reader(ours, "chiesa"), reader(ours, "legna"), gaps(ours)) == (
        None,
        "members",
        {("erased_stretch", recording)},
    )
    ours.consent(ours.person("Ugo Merlo"), "public")
    assert (finder(ours, "legna"), hearer(ours, recording), verify(ours.archive).faults) == ("public", "public", [])


def test_a_clear_transcript_or_an_erasure_ends_the_doubt(ours, tape):
    replaced, erased = tape(*DOUBTFUL), tape(*DOUBTFUL)

    transcribe(ours, replaced, "il pane")
    ours.erasure(erased, person=False).carry_out()

    assert (hearer(ours, replaced), gaps(ours)) == ("public", set())
    assert reader(ours, "legna") not in ("public", "researchers")


@pytest.mark.parametrize("label", ["<v ???>", "<v Unknown Speaker>", "Sconosciuto: "])
def test_an_unknown_speaker_is_no_person_and_does_not_get_the_keepers_consent(ours, tape, label):
    recording = tape("<v Rosa Ortica>Il forno", f"{label}La legna")

    assert (list(ours.people()), said(ours, recording)[1]) == (["Rosa Ortica"], (None, "La legna"))
    assert (finder(ours, "forno"), finder(ours, "legna"), hearer(ours, recording)) == ("public", "members", "members")


def test_an_unknown_speaker_can_be_said_to_be_somebody(ours, tape):
    recording = tape("<v ???>La legna", people={"???": ours.person("Rosa Ortica")})

    assert (said(ours, recording), hearer(ours, recording)) == ([("Rosa Ortica", "La legna")], "public")


@pytest.mark.parametrize("later", [False, True])
def test_a_speaker_typed_as_anonymous_opens_nothing(ours, tape, later):
    recording = tape() if later else tape(speakers=["anonimo"])
    if later:
        Recordings(ours.archive, OPERATOR).set_speakers(recording, ["anonimo"])
    transcribe(ours, recording, "la legna")

    assert (list(ours.people()), finder(ours, "legna"), hearer(ours, recording)) == (
        ["Rosa Ortica"],
        "members",
        "members",
    )


@pytest.mark.parametrize(
    ("texts", "hers", "labels"),
    [(DOUBTFUL, [], {"Ugo": None}), (("<v Rosa Ortica>il forno", "<v ???>la legna"), ["il forno"], {})],
)
def test_a_narrators_link_gives_neither_the_sound_nor_the_lines_that_may_be_anothers(ours, tape, texts, hers, labels):
    recording, rosa = tape(*texts), find_person(ours.archive, ours.person("Rosa Ortica")).person
    link = (ours.archive, Viewer("public", narrator=rosa.id), rosa)

    story = OwnStories(*link).find(recording)
    assert ([each.text for each in story.parts], story.shared, story.file.theirs_alone) == (hers, True, False)
    with pytest.raises(NotFound):
        own_file(*link, recording)

    settle(ours, recording, **labels)
    assert len(OwnStories(*link).find(recording).parts) == len(texts)
    assert own_file(*link, recording)
