"""Drafts, saves, corrections, citations and erasures, where one meets another."""

import pytest

from archive.integrity.verify import verify
from archive.recordings.commands import Recordings
from archive.recordings.drafts.commands import cancel, release
from archive.recordings.stretches import close_stretch
from domain.errors import Conflict
from domain.media.stretches import CutConfirmed
from domain.media.transcripts import SpokenCue, Transcript
from domain.privacy.levels import OPERATOR
from exchange.transcripts import read_transcript
from projections.erasure import Erasure
from projections.register.excerpts import Excerpts, Selection
from projections.views.drafts import offer_for
from tests.archive.recordings.described import change, narrator
from tests.archive.recordings.editing.test_consent import reach, reaches, stored
from tests.association import MEMBER, PUBLIC
from tests.curator import TOLD, evening, finder, point, sound, transcribe
from tests.drafts import Ear
from tests.editing import Page, draft
from tests.media import make_media
from tests.postgres import on_sqlite

pytestmark = on_sqlite


def cited(ours, page, code=None):
    excerpts = Excerpts(ours.custode.projector, PUBLIC, page.id)
    return excerpts.read(code) if code else excerpts.of(Selection(0, 0)).code


def test_a_machines_words_that_were_checked_and_cited_outlast_their_correction(ours, page):
    draft(ours.archive, page.id, "il pane nero", "mai visto")
    page.look().save(page.change(0, checked=True))
    code = cited(ours, page)

    page.save(page.change(0, text="il pane vero"), page.change(1, text="mai", checked=True))

    assert [line.text for line in cited(ours, page, code).lines] == ["il pane nero"]
    assert reach(page, stored(page).earlier([1])[0].text) == "members"


def test_a_later_draft_is_not_released_from_its_first_piece_on(ours, page):
    ear = Ear(ours, "il forno", "pane nero")
    ear.draft(page.id)
    release(ours.archive, OPERATOR, page.id, released=True)
    ear.texts, ear.before = ["mai sentito", "altro"], {1: lambda: cancel(ours.archive, OPERATOR, page.id)}

    ear.draft(page.id)

    assert (reaches(page), finder(ours, "sentito"), verify(ours.archive).faults) == (["members"] * 2, "members", [])


def test_a_release_is_of_the_cues_that_were_there_and_of_nobody_unknown(ours, page):
    draft(ours.archive, page.id, "il pane")
    release(ours.archive, OPERATOR, page.id, released=True)

    other = [SpokenCue(0, 1000, "altro", state="drafted"), SpokenCue(1000, 2000, "Carla: io", doubtful=True)]
    Recordings(ours.archive, OPERATOR).set_transcript(page.id, Transcript(other))

    assert reaches(page) == ["members", "members"]
    with pytest.raises(Conflict, match="not certain who speaks"):
        release(ours.archive, OPERATOR, page.id, released=True)


@pytest.mark.parametrize("how", ["corrected", "closed"])
def test_a_hint_from_a_description_that_is_no_longer_as_open_stops_a_release(ours, page, how):
    change(ours, page.id, text="Parla di Gino e di Torino.")
    draft(ours.archive, page.id, "era Gino", "il pane")
    if how == "corrected":
        change(ours, page.id, text="Parla di Torino.")
    else:
        page.look().save(page.change(0, speaker="Anna"))
        ours.consent("Bruno", "members")

    with pytest.raises(Conflict, match=r"One cue .* 0:00"):
        release(ours.archive, OPERATOR, page.id, released=True)


def test_a_new_draft_brings_back_no_deleted_cue_unless_all_were_deleted(ours, page):
    ear = Ear(ours, "il forno", "grazie a tutti", "pane nero")
    ear.draft(page.id)
    page.look().save(removed=[1])

    ear.draft(page.id)
    assert page.look().each("text") == ["il forno", "pane nero"]

    page.save(removed=[0, 1])
    ear.draft(page.id)
    assert page.look().each("text") == list(ear.texts)


def test_an_old_wording_is_erased_with_its_words_times(ours, page):
    draft(ours.archive, page.id, "era Gino")
    page.look().save(page.change(0, text="era uno"))
    (old,) = stored(page).replaced_cues

    Erasure(ours.custode.projector, OPERATOR, old.text).carry_out()

    assert [reach(page, each) for each in (old.timing, stored(page).cues[0].timing)] == [None, "members"]


def test_words_that_no_draft_has_heard_may_lie_in_any_erased_or_closed_stretch(ours):
    file, rosa = make_media("wav", seconds=9), narrator(ours, "Rosa")
    pages = [Page(ours.archive, ours.attach(file, speakers=[rosa], level="public")) for _ in range(2)]
    for each in pages:
        draft(ours.archive, each.id, "il forno stava dietro")
    cut = CutConfirmed(stretch_ms=(7000, 8000), settles=None)
    Erasure(ours.custode.projector, OPERATOR, pages[0].id, cut=cut).carry_out()
    close_stretch(ours.archive, OPERATOR, pages[1].id, (7000, 8000), "archivists")

    for each, viewer in zip(pages, (OPERATOR, MEMBER), strict=True):
        Recordings(ours.archive, viewer).set_transcript(each.id, read_transcript(b"Il forno stava dietro.\nEra Gino."))

    assert list(map(reaches, pages)) == [["public", "archivists"], ["archivists", "archivists"]]


def test_a_telling_is_offered_nobody_elses_words_and_none_of_a_closed_stretch(ours):
    game = evening(ours, None)
    point(ours, game, tape := ours.attach(sound(), game=game), 0, 3)
    draft(ours.archive, tape, "il forno", "parlo io", "un segreto")
    page = Page(ours.archive, tape)
    page.save(page.change(0, speaker="Anna"), page.change(1, speaker="Bruno"))
    close_stretch(ours.archive, OPERATOR, tape, (2100, 2200), "members")

    assert offer_for(ours.archive, OPERATOR, game, TOLD).text == "il forno"


@pytest.mark.parametrize("by", ["the editor", "a correction"])
def test_hiding_a_cues_earlier_wordings_takes_those_of_replaced_transcripts_too(ours, page, by):
    for _ in range(2):
        transcribe(ours, page.id, "era Gino il ladro", "poi basta")

    if by == "the editor":
        page.look().save(page.change(0, text="era uno"), hide_earlier=True)
    else:
        Recordings(ours.archive, OPERATOR).correct_cue(page.id, 1, "era uno", hide_earlier=True)

    assert [reach(page, cue.text) for cue in stored(page).replaced_cues] == ["archivists", "public", "archivists"]


@pytest.mark.parametrize("hides", [False, True])
def test_what_a_correction_takes_out_does_not_stay_open_in_the_translation(ours, typed, hides):
    if not hides:
        close_stretch(ours.archive, OPERATOR, typed.id, (1100, 1200), "archivists")
        typed.look().save(typed.change(1, start_ms=1500))

    Recordings(ours.archive, OPERATOR).correct_cue(typed.id, 2, "e poi", hide_earlier=hides)

    assert (finder(ours, "poi"), finder(ours, "flour")) == ("public", None)


def test_a_translation_of_several_peoples_words_is_not_found_as_the_firsts(ours, page):
    transcribe(ours, page.id, "si parte", "Carla: il pane\nDino: il segreto")
    page.look().save(page.change(1, translation="the bread, the secret"))
    ours.consent("Bruno", "members")

    people = {"Carla": ours.person("Anna"), "Dino": ours.person("Bruno")}

    with pytest.raises(Conflict, match=r"Cue 2 .* translation"):
        Recordings(ours.archive, OPERATOR).settle_doubt(page.id, people)
    assert finder(ours, "secret") == "members"
