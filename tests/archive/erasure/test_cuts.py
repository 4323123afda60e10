"""Erasing a stretch: the one thing that replaces an original."""

from hashlib import sha256

import pytest

from archive.erasure import commands
from archive.erasure.cuts import finish_cuts
from archive.integrity.verify import Audit, verify
from archive.recordings.commands import Recordings
from archive.startup import clear_leftovers
from archive.storage import vault
from domain.errors import FileFault, Stale
from domain.privacy.levels import OPERATOR
from exchange.backups.erasure_list import FILE_NAME, erasure_list
from projections.erasure import finish_erasures
from tests.archive.erasure.test_races import just_before_storing, theirs  # noqa: F401
from tests.association import MEMBER
from tests.consent.ways_out import stored
from tests.curator import finder, gaps, hearer, silenced, sound, speakers, transcribe
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.jobs import run_jobs, without_children
from tests.postgres import on_sqlite
from tests.stretches import Tape, heard, make_subtitled

OLD = sha256(sound()).hexdigest()


@pytest.fixture
def tape(ours):
    with without_children():
        yield Tape(ours)


def originals(ours):
    return sorted(heard(ours.archive.media.path(each).read_bytes()) for each in ours.archive.media.stored())


def test_an_erased_telling_waits_until_its_times_are_confirmed_and_then_leaves_the_original(ours, tape):
    tape.close(3, 4, "members")
    tape.erase_telling()
    run_jobs(ours.archive)
    assert (originals(ours), gaps(ours)) == (["####"], {("erased_stretch", tape.id)})

    times = {"start": 0, "end": 2, "erased_start": 1, "erased_end": 3}
    preview = tape.ask("GET", "cut", params=times).json()
    assert [each["text"] for each in preview["texts"]] == ["prima"]
    assert tape.ask("POST", "cut", params=times | {"shown": preview["fingerprint"]}).status_code == 200
    assert (silenced(ours, tape.id, OPERATOR), gaps(ours), finder(ours, "prima")) == ([(0, 2)], set(), None)
    assert tape.ask("GET", "media").status_code == 503

    assert "failed" not in run_jobs(ours.archive)
    assert (originals(ours), tape.hears("archivist"), tape.hears()) == (["..##"], "..##", "..#.")
    assert tape.ask("GET", "media", "member").headers["content-type"] == "audio/flac"
    assert not any(OLD.encode() in (each if isinstance(each, bytes) else str(each).encode()) for each in stored(ours))
    copies = [heard(each.read_bytes()) for each in ours.archive.media.folder.rglob("*.m4a")]
    assert {each[:2] for each in copies} == {".."}
    assert verify(ours.archive).faults == []
    assert transcribe(ours, tape.id, "di nuovo").warnings

    ours.erasure(tape.bruno).carry_out()
    assert originals(ours) == []


def test_a_recording_with_the_same_file_is_named_beforehand_and_keeps_it(ours, tape):
    twin = ours.attach(sound(), game=tape.game)

    assert tape.cut(1, 2).preview().same_file == [twin]
    tape.cut(1, 2).carry_out()
    finish_cuts(ours.archive, tape.id)

    assert originals(ours) == ["####", "#.##"]


@on_sqlite
def test_an_archivist_is_shown_the_same_file_elsewhere_and_the_tracks_that_a_cut_drops(ours, tape):
    film, twin = (ours.attach(make_subtitled()) for _each in range(2))

    def page(address):
        return tape.ask("GET", f"/curate/{address}?start=1&end=2&lang=en").text

    assert 'id="dropped"' not in page(f"recordings/{tape.id}/cut")
    assert "Tracks of subtitles: 1" in page(f"recordings/{film}/cut")
    assert twin in page(f"recordings/{film}/stretches")
    assert f"/curate/erase/{twin}" in page(f"erase/{film}")
    assert ours.erasure(film, person=False).carry_out().same_file == [twin]
    assert ours.erasure(twin, person=False).preview().same_file == []


@on_sqlite
def test_a_line_that_is_erased_by_its_reference_is_silenced_as_its_passage_is(ours, tape):
    outcome = ours.erasure(tape.recording.cues[3].text, person=False).carry_out()

    assert ([(each.start, each.end) for each in outcome.audio], tape.hears()) == ([(3, 4)], "###.")


@on_sqlite
def test_a_cut_is_refused_if_it_is_not_what_was_shown(ours, tape):
    shown = tape.cut(1, 2).preview().fingerprint
    transcribe(ours, tape.id, "uno", "due")

    with pytest.raises(Stale, match="changed"):
        tape.cut(1, 2).carry_out(shown)
    with pytest.raises(Stale, match="waiting"):
        tape.cut(1, 2, settles=(1, 3)).carry_out()
    assert silenced(ours, tape.id) == []


@on_sqlite
def test_a_damaged_original_is_not_passed_off_as_sound(ours, tape):
    tape.cut(1, 2).carry_out()
    ours.archive.media.path(OLD).write_bytes(sound()[:-2])

    with pytest.raises(FileFault, match="damaged"):
        finish_cuts(ours.archive, tape.id)
    assert silenced(ours, tape.id, OPERATOR) == [(1, 2)]


def test_another_cut_that_comes_first_is_kept_too(ours, theirs, tape, just_before_storing):  # noqa: F811
    def cut_more():
        tape.cut(3, 4).carry_out()
        finish_cuts(theirs.archive, tape.id)
        tape.cut(0, 1).carry_out()

    tape.cut(1, 2).carry_out()
    just_before_storing(ours, cut_more)
    finish_cuts(ours.archive, tape.id)

    assert (originals(ours), verify(ours.archive).faults) == (["..#."], [])


def test_speakers_and_closures_of_the_last_moment_pass_to_the_new_file(ours, theirs, tape, just_before_storing):  # noqa: F811
    tape.cut(1, 2).carry_out()
    just_before_storing(ours, lambda: Recordings(theirs.archive, OPERATOR).set_speakers(tape.id, ["Ugo", "???"]))

    finish_cuts(ours.archive, tape.id)

    (file,) = vault.read(ours.archive.database, [tape.recording.file]).values()
    assert (file.closed_to, ours.person("Ugo") in file.speakers, originals(ours)) == ("members", True, ["#.##"])


@pytest.mark.parametrize("first", ["erasure", "cut"])
def test_a_speakers_erasure_takes_the_file_whichever_comes_first(ours, theirs, tape, just_before_storing, first):  # noqa: F811
    tape.cut(1, 2).carry_out()
    erase, cut = theirs.erasure(tape.bruno).carry_out, lambda: finish_cuts(ours.archive, tape.id)
    just_before_storing(*((ours, erase) if first == "erasure" else (theirs, cut)))

    cut() if first == "erasure" else erase()

    assert (originals(ours), hearer(ours, tape.id), verify(ours.archive).faults) == ([], None, [])


@pytest.mark.parametrize("dies_in", ["delete_with", "scrub"])
@on_sqlite
def test_a_kill_on_either_side_of_the_commit_loses_nothing(ours, tape, monkeypatch, dies_in):
    def die(*arguments):
        raise SystemExit

    tape.cut(1, 2).carry_out()
    with monkeypatch.context() as patched, pytest.raises(SystemExit):  # noqa: PT012
        patched.setattr(commands, dies_in, die)
        finish_cuts(ours.archive, tape.id)
    assert verify(ours.archive).faults == []

    clear_leftovers(ours.archive)
    finish_erasures(ours.custode.projector)
    finish_cuts(ours.archive, tape.id)

    assert (originals(ours), ours.sql("SELECT * FROM scrubs_due")) == (["#.##"], [])


def test_an_earlier_backup_neither_reopens_a_stretch_nor_loses_the_rest(ours, tape, open_archive, tmp_path):
    def restored():
        (tmp_path / FILE_NAME).write_bytes(erasure_list(ours.archive))
        restore_into(new := open_archive(), tmp_path / "early.zip")
        assert verify(new.archive).faults == []
        return new

    back_up(ours, tmp_path / "early.zip")
    tape.erase_telling()
    for cut in ((1, 2, (1, 3)), (0, 1)):
        tape.cut(*cut).carry_out()
        finish_cuts(ours.archive, tape.id)
    ours.erasure(ours.search("dopo")[0]["id"], person=False).carry_out()

    new = restored()
    assert (silenced(new, tape.id, OPERATOR), silenced(new, tape.id, MEMBER)) == ([(0, 2)], [(0, 2), (3, 4)])
    run_jobs(new.archive)
    assert (originals(new), speakers(new, tape.id)) == (["..##"], ["Anna", "Bruno"])

    back_up(ours, tmp_path / "late.zip")
    restore_into(new := open_archive(), tmp_path / "late.zip")
    assert (originals(new), silenced(new, tape.id, OPERATOR)) == (["..##"], [])

    ours.erasure(tape.id, person=False).carry_out()
    assert originals(restored()) == []


@pytest.mark.parametrize("how", ["close", "cut", "retract"])
@on_sqlite
def test_a_backup_that_is_overtaken_starts_again(ours, tape, open_archive, tmp_path, monkeypatch, how):
    transcribe(ours, tape.id, "prima")
    ours.erasure(ours.search("prima")[0]["id"], person=False).carry_out()
    acts = {
        "close": lambda: tape.close(1, 3, "members"),
        "cut": lambda: tape.cut(1, 3).carry_out(),
        "retract": lambda: ours.move(tape.game, {"move": "retract", "to": 1}),
    }
    waiting, check_file = [acts[how]], Audit.check_file
    monkeypatch.setattr(Audit, "check_file", lambda *given: (waiting and waiting.pop()(), check_file(*given))[1])

    back_up(ours, tmp_path / "backup.zip")

    restore_into(new := open_archive(), tmp_path / "backup.zip")
    assert silenced(new, tape.id) == [(0, 3)]
