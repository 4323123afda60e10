from dataclasses import replace

import pytest

from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story
from archive.recordings.commands import Recordings
from archive.recordings.stretches import close_stretch
from archive.recordings.transcribers import assign
from archive.state.items import find_recording
from domain.errors import Conflict, Forbidden, Stale
from domain.privacy.levels import OPERATOR
from exchange.transcripts import read_transcript
from projections.erasure import Erasure
from tests.association import MEMBER, PUBLIC
from tests.curator import VIEWERS, cues, finder, hearer, transcribe
from tests.editing import Page, draft, member
from tests.postgres import on_sqlite
from tests.stretches import Tape


def stored(page):
    return find_recording(page.archive.log, page.id).recording


def reach(page, words):
    """The most open level to which the gate gives a value; None if it is erased."""
    return next((viewer.level for viewer in VIEWERS if page.archive.gate(viewer).read(words)), None)


def reaches(page):
    return [reach(page, cue.text) for cue in stored(page).cues]


def given(page):
    viewer = member(page.archive)
    assign(page.archive, OPERATOR, page.id, viewer.account)
    return Page(page.archive, page.id, viewer)


def erase_passage(ours, page, place):
    recording = stored(page)
    ours.erasure(recording.passage_id(recording.cues[place]), person=False).carry_out()


def test_a_new_speaker_joins_the_recording_and_the_earlier_wordings_follow_her(ours, typed):
    first, untouched = stored(typed).cues[0].text, stored(typed).cues[2].text
    typed.save(typed.change(0, text="il", end_ms=200), typed.new("lievito madre", 200, 1000, [0], speaker="Anna"))
    second = stored(typed).cues[1].text
    typed.save(typed.change(0, text="il mio"), typed.change(3, text="in forno"))
    only_annas = stored(typed).replaced_cues[1].text
    assert reach(typed, first) == "public"

    (warning,) = typed.save(typed.change(1, speaker="Carla")).warnings

    assert "no consent yet" in warning.en
    assert [each.name for each in typed.shown.speakers] == ["Anna", "Bruno", "Carla"]
    assert (hearer(ours, typed.id), finder(ours, "lievito")) == ("members", "members")
    assert [reach(typed, each) for each in (first, second, only_annas, untouched)] == ["members"] * 2 + ["public"] * 2
    assert verify(ours.archive).ok
    ours.erasure(ours.person("Carla")).carry_out()
    assert [reach(typed, each) for each in (first, second, stored(typed).cues[1].text)] == [None] * 3
    assert verify(ours.archive).ok


@on_sqlite
def test_a_narrator_who_closes_a_recording_closes_what_was_first_given_to_another(ours, typed):
    first, bruno = stored(typed).cues[0].text, ours.person("Bruno")
    typed.save(typed.change(0, speaker="Bruno"))

    close_story(ours.archive, replace(PUBLIC, narrator=bruno), bruno, Story("recording", typed.id))

    assert (reach(typed, first), reaches(typed)) == ("archivists", ["archivists", "archivists", "public"])


@on_sqlite
def test_joining_two_speakers_words_opens_neithers(ours, typed):
    ours.consent("Bruno", "members")

    (warning,) = given(typed).join(0).warnings

    assert "names nobody" in warning.en
    assert (typed.look().each("speaker")[0], finder(ours, "farina")) == (None, "members")


@on_sqlite
def test_words_that_are_moved_out_of_a_closed_stretch_stay_closed(ours, typed):
    close_stretch(ours.archive, OPERATOR, typed.id, (1500, 2000), "members")
    theirs = given(typed)
    split = theirs.change(1, text="farina", start_ms=1500), theirs.new("e poi la", 1000, 1500, [1], speaker="Bruno")

    assert theirs.clashes(theirs.change(1, end_ms=1400)) == [(1, "closed")]
    assert theirs.clashes(*split) == [("e poi la", "closed")]
    theirs.save(theirs.change(1, text="e poi la semola"))
    assert reaches(typed) == ["public", "members", "public"]

    (warning,) = typed.look().save(typed.change(1, end_ms=1400)).warnings
    typed.save(typed.change(1, text="la semola"))
    assert "for archivists alone" in warning.en
    assert (reaches(typed)[1], finder(ours, "semola")) == ("archivists", "archivists")
    Recordings(ours.archive, OPERATOR).correct_cue(typed.id, 2, "la semola")
    assert finder(ours, "semola") == "public"
    assert verify(ours.archive).ok


@on_sqlite
def test_a_cue_that_is_moved_into_a_closed_stretch_takes_its_past_along(ours, typed):
    first = stored(typed).cues[2].text
    typed.save(typed.change(2, text="in forno"))
    close_stretch(ours.archive, OPERATOR, typed.id, (3000, 4000), "archivists")

    typed.save(typed.change(2, start_ms=3000, end_ms=4000))

    assert (reach(typed, first), reaches(typed)[2]) == ("archivists", "archivists")


@on_sqlite
def test_a_doubt_follows_the_words_and_settling_it_keeps_the_cues_what_they_were(ours, page):
    transcribe(ours, page.id, "si parte", "Carla: il pane nero", "si arriva")
    theirs = given(page)
    theirs.save(
        theirs.change(1, text="Carla: il pane", end_ms=1500, translation="the bread"),
        theirs.new("nero", 1500, 2000, [1]),
    )
    draft(ours.archive, page.id, "Carla: poi basta", since=3)
    assert reaches(page) == ["public", "members", "members", "public", "members"]
    keys = page.look().each("key")

    Recordings(ours.archive, OPERATOR).settle_doubt(page.id, {"Carla": ours.person("Anna")})

    assert page.look().each("key") == keys
    assert page.each("text") == ["si parte", "il pane", "nero", "si arriva", "poi basta"]
    assert (page.each("state")[4], page.each("translation")[1]) == ("drafted", "the bread")
    assert [word[:3] for word in page.shown.cues[4].words] == [(0, 3, 3100), (4, 9, 3200)]
    assert reaches(page) == ["public"] * 4 + ["members"]
    assert verify(ours.archive).ok


@on_sqlite
def test_a_member_cannot_name_a_speaker_out_of_a_doubt(ours, page):
    page.save(page.new("chi parla", 0, 1000))
    Recordings(ours.archive, OPERATOR).set_speakers(page.id, [ours.person("Anna"), "Sconosciuto"])
    theirs = given(page)

    assert theirs.clashes(theirs.change(0, speaker="Anna")) == [(0, "closed")]


@on_sqlite
def test_removing_a_doubted_cue_does_not_open_the_clip_that_holds_it(ours):
    tape = Tape(ours)
    tape.clip(tape.anna)
    transcribe(ours, tape.id, "prima", "Carla: chissà", "poi", "dopo")
    theirs = given(Page(ours.archive, tape.id))

    assert theirs.clashes(removed=[1]) == [(theirs.each("key")[1], "closed")]


@on_sqlite
def test_an_editor_neither_reads_nor_touches_what_is_withheld(ours, typed):
    theirs = given(typed)
    ours.consent("Bruno", "archivists", voice="members")

    assert theirs.clashes(theirs.change(1, speaker="Anna")) == [(1, "withheld")]
    assert theirs.clashes(removed=[1]) == [(1, "withheld")]
    assert theirs.clashes(theirs.new("la farina", 3000, 4000, [1])) == [("la farina", "withheld")]
    news = theirs.news()
    assert news.whole
    assert "farina" not in news.model_dump_json()
    assert "flour" not in news.model_dump_json()
    theirs.save(theirs.change(0, text="il pane"))
    assert typed.look().each("text") == ["il pane", "e poi la farina", "nel forno"]


def test_a_page_that_was_open_before_an_erasure_revives_nothing(ours, typed):
    erased, removed = typed.change(1), typed.change(2)
    removed["rev"] = typed.save(removed=[2]).revisions[2]
    erase_passage(ours, typed, 1)

    with pytest.raises(Stale, match="was erased after you opened it"):
        typed.save(typed.change(0, text="il lievito madre e poi la farina"))
    assert typed.news().forget
    typed.look()
    assert typed.clashes(erased) == [(1, "withheld")]
    assert typed.clashes(removed) == [(2, "withheld")]
    assert typed.clashes(typed.new("e poi la farina", 1000, 2000)) == [("e poi la farina", "withheld")]
    assert finder(ours, "farina") is None
    typed.save(typed.change(0, text="il pane"))

    ours.erasure(ours.person("Anna")).carry_out()
    with pytest.raises(Conflict, match="file is erased"):
        typed.save(typed.new("il pane", 0, 1000))


@on_sqlite
def test_undo_does_not_bring_back_an_earlier_wording_that_was_erased(ours, typed):
    first = stored(typed).cues[0].text
    typed.save(typed.change(0, text="il pane"))
    Erasure(ours.custode.projector, OPERATOR, first).carry_out()

    with pytest.raises(Stale):
        typed.save(typed.change(0, text="il lievito madre"))


@on_sqlite
def test_earlier_wordings_can_be_hidden_with_a_correction_or_afterwards(ours, typed):
    first, second, third = (cue.text for cue in stored(typed).cues)
    recordings = Recordings(ours.archive, OPERATOR)
    assert typed.shown.open
    typed.save(typed.change(0, text="il pane"), typed.change(1, end_ms=1900), hide_earlier=True)
    assert [reach(typed, each) for each in (first, second)] == ["archivists", "public"]

    gone = {"key": 2, "rev": typed.save(removed=[2]).revisions[2]}
    assert reach(typed, third) == "public"
    typed.send(typed.body(hide_earlier=True) | {"removed": [gone]})
    assert reach(typed, third) == "archivists"

    recordings.correct_cue(typed.id, 2, "e poi", hide_earlier=True)
    assert (reach(typed, second), reaches(typed)) == ("archivists", ["public", "public"])
    recordings.set_transcript(typed.id, read_transcript(cues("nuovo").encode()), hide_earlier=True)
    assert {reach(typed, each) for each in stored(typed).superseded} == {"archivists"}
    assert reaches(typed) == ["public"]


@on_sqlite
def test_the_first_member_to_correct_a_draft_goes_on_with_it_alone(ours, page):
    draft(ours.archive, page.id, "a macchina")
    first, second = (Page(ours.archive, page.id, member(ours.archive, name)) for name in ("marta", "ugo"))

    first.save(first.change(0, text="a mano"))
    first.save(first.change(0, text="tutto a mano"))

    assert page.look().each("text") == ["tutto a mano"]
    with pytest.raises(Forbidden):
        second.look()


@on_sqlite
def test_a_member_may_upload_a_first_transcript_over_a_draft_that_nobody_has_touched(ours, page):
    draft(ours.archive, page.id, "a macchina")
    theirs, typed = Recordings(ours.archive, MEMBER), read_transcript(cues("a mano").encode())

    theirs.set_transcript(page.id, typed)

    assert page.look().each("text") == ["a mano"]
    with pytest.raises(Forbidden):
        theirs.set_transcript(page.id, typed)
