"""A telling that is heard in a stretch of a longer recording."""

import pytest

from archive.people.commands import People
from archive.recordings.commands import Recordings
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, tells
from tests.curator import cues, evening, finder, gaps, hearer, point, reader, sound, speakers, transcribe

SAID = ("<v Ugo>prima", "<v Nina>lievito", "madre", "<v Ugo>dopo")


@pytest.fixture
def told(ours):
    game = evening(ours, "lievito madre")
    tape = ours.attach(sound(), cues(*SAID), game=game, speakers=[ours.person("Bruno")])
    point(ours, game, tape, 0, 1)
    point(ours, game, tape, 1, 3)
    return ours.search(kind="telling")[0]["id"], tape


def test_its_passages_go_with_it_and_the_preview_names_the_audio(ours, told):
    telling, tape = told
    erasure = ours.erasure(telling, person=False)

    preview, outcome = erasure.preview(), erasure.carry_out()

    assert {each.text for each in preview.texts} == {"lievito madre", "lievito", "madre"}
    assert [tuple(dict(each).values()) for each in preview.audio] == [(tape, 1, 3)]
    assert (outcome.erased, outcome.audio) == (3, preview.audio)
    assert [finder(ours, each) for each in ("prima", "lievito", "madre", "dopo")] == ["members", None, None, "members"]
    assert (hearer(ours, tape), gaps(ours)) == ("members", {("erased_stretch", tape)})


def test_its_teller_is_a_speaker_whose_erasure_takes_those_passages_too(ours, told):
    assert "Anna" in speakers(ours, told[1])

    ours.erasure(ours.person("Anna")).carry_out()

    assert (reader(ours, "lievito"), finder(ours, "dopo"), hearer(ours, told[1])) == (None, "members", None)


@pytest.mark.parametrize("kind", ["telling", "passage"])
def test_a_new_transcript_does_not_bring_erased_words_back(ours, told, kind):
    ours.erasure(ours.search("lievito", kind=kind)[0]["id"], person=False).carry_out()

    (warning,) = transcribe(ours, told[1], "prima", "pasta", "madre", "dopo").warnings
    assert "erased or closed" in warning.en
    assert (reader(ours, "pasta"), finder(ours, "prima")) == ("archivists", "members")

    Recordings(ours.archive, OPERATOR).correct_cue(told[1], 2, "innocuo")
    assert finder(ours, "innocuo") == "members"


def test_a_tellers_erasure_takes_the_passages_of_a_telling_that_nobody_typed(ours):
    anna = People(ours.archive, OPERATOR).add("Anna")
    game = ours.add(ocanto_record(*tells(None), players=[{"name": "Anna", "person": anna}, {"name": "Bruno"}]))
    point(ours, game, ours.attach(sound(), cues(*SAID), game=game), 1, 2)

    ours.erasure(anna).carry_out()

    assert (finder(ours, "lievito"), finder(ours, "dopo")) == (None, "members")
