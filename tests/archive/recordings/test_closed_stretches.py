"""A closed stretch is silent, and its passages are withheld, for whoever may not hear it."""

import pytest

from archive.integrity.verify import verify
from archive.recordings.commands import Recordings
from archive.register.curation import reinstate
from archive.storage import media_files
from domain.media.types import Probed
from domain.privacy.levels import OPERATOR
from tests.api.http.test_copy_routes import seconds_that_sound
from tests.association import MEMBER, RESEARCHER, ocanto_record, tells
from tests.curator import TOLD, cues, finder, point, reader, silenced, sound, transcribe
from tests.jobs import media_file
from tests.media import make_media
from tests.postgres import on_sqlite
from tests.stretches import Tape


@pytest.fixture
def tape(ours):
    return Tape(ours)


def levels(ours, *words):
    return [finder(ours, each) for each in words]


def test_each_viewer_hears_silence_where_the_strictest_closure_says_so(ours, tape):
    for start, end, level in ((0, 2, "members"), (1, 3, "archivists")):
        assert tape.ask("PUT", "stretches", json={"start": start, "end": end, "level": level}).status_code == 204

    assert [tape.hears(), tape.hears(what="copy"), tape.hears("member")] == ["...#", "...#", "#..#"]
    assert tape.ask("GET", "media").content == sound()
    assert (tape.reads(), tape.reads("member")) == ([None, None, None, "dopo"], ["prima", None, None, "dopo"])

    tape.close(1, 3, "public")
    assert (tape.hears(), levels(ours, "lievito", "madre")) == ("..##", ["members", "public"])
    tape.close(0, 2, "public")
    assert tape.ask("GET", "media", None).content == sound()
    assert verify(ours.archive).faults == []


@on_sqlite
def test_later_transcripts_corrections_and_replaced_wordings_are_withheld_too(ours, tape):
    transcribe(ours, tape.id, "uno", "farina")
    tape.close(1, 2, "members")
    transcribe(ours, tape.id, "due", "crosta")
    Recordings(ours.archive, OPERATOR).correct_cue(tape.id, 2, "mollica")

    assert levels(ours, "due", "mollica") == ["public", "members"]
    tape.close(1, 2, "public")
    assert (finder(ours, "mollica"), reader(ours, "crosta")) == ("public", "members")


@on_sqlite
def test_lifting_one_closure_never_lifts_another(ours, tape):
    tape.close(1, 2, "researchers")
    tape.close_story()
    transcribe(ours, tape.id, "prima", "lievito", "<v ???>madre")
    tape.close(0, 4, "archivists")

    tape.close(0, 4, "public")
    assert levels(ours, "prima", "lievito", "madre") == ["public", "archivists", "archivists"]
    tape.reopen_story()
    assert levels(ours, "prima", "lievito", "madre") == ["public", "researchers", "members"]
    tape.close(2, 3, "archivists")
    Recordings(ours.archive, OPERATOR).settle_doubt(tape.id, {})
    assert (finder(ours, "madre"), silenced(ours, tape.id, RESEARCHER)) == ("archivists", [(2, 3)])


@on_sqlite
def test_what_an_erased_person_may_have_said_is_not_opened_with_a_stretch(ours, tape):
    ours.erasure(tape.bruno).carry_out()
    later = ours.attach(sound(), cues("zafferano"), game=tape.game, level="public")
    tape.id = later

    tape.close(0, 1, "archivists")
    Recordings(ours.archive, OPERATOR).set_speakers(later, [tape.anna])
    tape.close(0, 1, "public")

    assert finder(ours, "zafferano") == "archivists"


@on_sqlite
def test_a_narrator_closes_only_her_stretch_and_pointing_elsewhere_opens_nothing(ours, tape):
    tape.close_story()
    assert (tape.hears(), tape.reads()) == ("#..#", ["prima", None, None, "dopo"])

    tape.point(3, 4)
    assert silenced(ours, tape.id, MEMBER) == [(1, 4)]
    tape.reopen_story()
    assert silenced(ours, tape.id) == []


@on_sqlite
def test_a_retracted_telling_takes_its_stretch_along_until_it_is_reinstated(ours, tape):
    ours.move(tape.game, {"move": "retract", "to": 1})
    assert (silenced(ours, tape.id, MEMBER), finder(ours, "madre")) == ([(1, 3)], "archivists")

    tape.point(0, 1)
    assert silenced(ours, tape.id, MEMBER) == [(0, 3)]
    reinstate(ours.archive, tape.game, TOLD, OPERATOR)
    assert (silenced(ours, tape.id), finder(ours, "madre")) == ([], "public")


@on_sqlite
def test_a_stretch_follows_a_game_that_is_closed_but_not_one_that_was_never_opened(ours, tape):
    seated = [{"name": "Anna", "person": tape.anna}, {"name": "Carla"}]
    point(ours, ours.add(ocanto_record(*tells("Altro"), players=seated)), tape.id, 3, 4)
    assert silenced(ours, tape.id) == []

    ours.set_level(tape.game, "members")
    assert (silenced(ours, tape.id), silenced(ours, tape.id, MEMBER)) == ([(1, 3)], [])
    assert levels(ours, "prima", "madre") == ["public", "members"]
    ours.set_level(tape.game, "public")
    assert silenced(ours, tape.id) == []


def test_an_erased_telling_is_silenced_at_once_and_wherever_it_is_pointed_to_later(ours, tape):
    tape.erase_telling()
    assert (tape.hears("member"), tape.hears("archivist")) == ("#..#", "####")

    tape.point(3, 4)
    assert (silenced(ours, tape.id, MEMBER), finder(ours, "dopo")) == ([(1, 4)], "archivists")
    waiting = tape.ask("GET", "/api/v1/stretches").json()["items"]
    assert [(each["recording"], each["start"], each["end"]) for each in waiting] == [(tape.id, 1, 3), (tape.id, 3, 4)]


@on_sqlite
def test_a_closing_that_makes_no_sense_is_refused_with_its_cause(ours, tape):
    def refusal(start, end, level="members"):
        response = tape.ask("PUT", "stretches", json={"start": start, "end": end, "level": level})
        return response.status_code, response.json()["detail"]

    tape.close(1, 2, "members")
    end = ours.archive.log.end()
    tape.close(1, 2, "members")

    assert (
        refusal(2, 1)
        == refusal(1, 5)
        == (422, "A stretch must start before it ends, within the recording's 4 seconds.")
    )
    assert refusal(1, 3, "public") == (
        404,
        "No archivist has closed a stretch with just these times, so nothing was opened.",
    )
    assert ours.archive.log.end() == end
    tape.url = f"/api/v1/recordings/{ours.attach(make_media('png'), entry=ours.enter('Il forno'))}"
    assert refusal(0, 1) == (409, "Only audio and video have stretches.")


@on_sqlite
def test_a_stretch_that_reaches_the_stated_end_takes_whatever_the_file_holds_beyond_it(ours, monkeypatch):
    with monkeypatch.context() as understated:
        understated.setattr(media_files, "probe", lambda path: Probed("audio/webm", 3000))
        tape = Tape(ours, make_media("webm", seconds=4))

    tape.close(2, 3, "members")
    assert tape.hears() == "##.."
    tape.cut(2, 3).carry_out()
    assert tape.hears("archivist") == "##.."


@on_sqlite
def test_a_passage_is_silenced_in_a_joined_file_that_the_first_release_took_for_shorter(ours, monkeypatch):
    monkeypatch.setattr(media_files, "probe", lambda path: Probed("audio/ogg", 1000))
    two_parts = make_media("ogg", 1) + make_media("ogg", 3)
    tape = ours.attach(two_parts, cues("uno", "due", "segreta", "quattro"), entry=ours.enter("Il forno"))

    ours.erasure(ours.search("segreta")[0]["id"], person=False).carry_out()

    heard = media_file(ours.archive, MEMBER, tape).path.read_bytes()
    assert seconds_that_sound(heard) == [True, True, False]
