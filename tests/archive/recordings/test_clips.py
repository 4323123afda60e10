"""A telling's stretch, heard by itself under its own speakers' consent."""

import pytest

from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story
from archive.recordings.commands import Recordings
from domain.privacy.levels import OPERATOR
from projections.views.clips import heard_clips
from projections.views.own_gate import own_gate
from tests.association import MEMBER
from tests.curator import TOLD, VIEWERS, silenced, speakers, transcribe
from tests.postgres import on_sqlite
from tests.stretches import Tape


@pytest.fixture
def tape(ours):
    tape = Tape(ours)
    ours.consent("Bruno", "archivists")
    return tape


def hearer(tape):
    return next((each.level for each in VIEWERS if heard_clips(tape.archive.gate(each), tape.recording)), None)


def could_be_clips(tape):
    return [(each["move"], each["start"]) for each in tape.ask("GET", "/api/v1/stretches?need=clip").json()["items"]]


@on_sqlite
def test_one_player_without_consent_closes_the_evening_but_not_anothers_clip(ours, tape):
    form = {"game": tape.game, "move": TOLD, "start": 1, "end": 3, "speakers": [tape.anna]}
    assert could_be_clips(tape) == [(TOLD, 1)]

    clip = f"clips/{tape.ask('POST', 'clips', json=form).json()['id']}"

    assert (tape.hears(), tape.hears(what=clip), could_be_clips(tape)) == (None, "##", [])
    for page in (f"/register/{tape.telling}", f"/games/{tape.game}?at={TOLD}"):
        assert f"{tape.url}/{clip}" in tape.ask("GET", page, None).text
        assert clip not in tape.ask("GET", page).text

    tape.close(2, 4, "members")
    assert tape.hears(what=clip) == "#."
    assert tape.ask("DELETE", clip).status_code == 204
    assert (tape.hears("archivist", clip), verify(ours.archive).faults) == (None, [])


@on_sqlite
def test_a_clip_goes_no_further_than_anything_that_holds_its_telling(ours, tape):
    tape.clip(tape.anna)

    def while_it_holds(close, reopen):
        close()
        level = hearer(tape)
        reopen()
        assert hearer(tape) == "public"
        return level

    voice = lambda level: lambda: ours.consent("Anna", "public", voice=level)  # noqa: E731
    level = lambda thing, level: lambda: ours.set_level(thing, level)  # noqa: E731
    back = lambda move: lambda: ours.move(tape.game, {"move": "retract", "to": move})  # noqa: E731
    says = lambda line: lambda: transcribe(ours, tape.id, "prima", line)  # noqa: E731
    assert while_it_holds(voice("researchers"), voice("public")) == "researchers"
    assert while_it_holds(level(tape.id, "members"), level(tape.id, "public")) == "members"
    assert while_it_holds(level(tape.game, "members"), level(tape.game, "public")) == "members"
    assert while_it_holds(back(1), back(2)) == "archivists"
    assert while_it_holds(tape.close_story, tape.reopen_story) == "archivists"
    assert while_it_holds(says("<v ???>chi"), says("nessuno")) == "members"

    for narrator, left in ((tape.bruno, "public"), (tape.anna, "archivists")):
        close_story(ours.archive, OPERATOR, narrator, Story("recording", tape.id))
        assert hearer(tape) == left


def test_other_times_void_the_confirmation_for_good(tape):
    tape.clip(tape.anna)
    tape.point(1, 3)
    assert (hearer(tape), could_be_clips(tape)) == ("public", [])

    tape.point(1, 4)
    listened_before = {"game": tape.game, "move": TOLD, "start": 1, "end": 3, "speakers": [tape.anna]}
    assert tape.ask("POST", "clips", json=listened_before).status_code == 412
    tape.point(1, 3)
    assert (hearer(tape), could_be_clips(tape)) == (None, [(TOLD, 1)])


@on_sqlite
def test_everybody_in_it_must_be_named_and_becomes_a_speaker(ours, tape):
    def confirm(*people):
        form = {"game": tape.game, "move": TOLD, "start": 1, "end": 3, "speakers": people}
        return tape.ask("POST", "clips", json=form)

    assert [confirm().status_code, confirm(tape.anna, "???").status_code] == [422, 422]
    assert "is left out" in confirm("Ugo").json()["warnings"][0]
    assert (hearer(tape), "Ugo" in speakers(ours, tape.id)) == ("members", True)


def test_it_goes_with_its_telling(ours, tape):
    tape.clip(tape.anna)

    tape.erase_telling()

    assert (hearer(tape), could_be_clips(tape), ours.sql("SELECT 1 FROM vault WHERE kind = 'clip'")) == (None, [], [])
    assert tape.ask("GET", "stretches").json()["tellings"] == []


@on_sqlite
def test_a_speakers_erasure_finds_it_even_if_the_recording_lists_them_no_more(ours, tape):
    tape.clip(tape.anna, "Ugo")
    Recordings(ours.archive, OPERATOR).set_speakers(tape.id, [tape.anna])

    ours.erasure(ours.person("Ugo")).carry_out()

    assert (hearer(tape), silenced(ours, tape.id, MEMBER)) == (None, [(1, 3)])


@on_sqlite
def test_a_narrator_hears_her_own_clip_though_she_closed_it_and_nobody_elses(ours, tape):
    def own(person):
        gate = own_gate(ours.archive, OPERATOR, ours.archive.gate(OPERATOR).person(person))
        return [each.silenced for each in heard_clips(gate, tape.recording, [person])]

    tape.clip(tape.anna)
    tape.close_story()
    tape.close(2, 3, "members")

    assert (own(tape.anna), own(tape.bruno)) == ([((2000, 3000),)], [])
