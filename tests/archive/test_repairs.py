"""What the first release stored under its faults of consent is put right when it is opened."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import patch

import pytest

from archive.erasure import commands as erasure
from archive.erasure import scope
from archive.integrity.verify import seal, verify
from archive.recordings.commands import Recordings
from archive.repairs import repair
from archive.state.items import find_entry
from domain.privacy.levels import OPERATOR
from domain.register.entries import EntryCorrected
from projections.views.people import Directory
from tests.archives import unguard
from tests.association import MEMBER, PUBLIC
from tests.command import Command
from tests.curator import cues, finder, gaps, hearer, reader, silenced, sound, speakers
from tests.exchange.backups.test_zip_backup import restore_into
from tests.postgres import on_postgresql_when_long

FAULTS = Path(__file__).with_name("faults.zip")


@pytest.fixture
def unrepaired(ours):
    with patch("exchange.backups.restoring.repair"):
        restore_into(ours, FAULTS)
    return ours


@pytest.fixture
def repaired(unrepaired, open_archive, settings):
    return open_archive(settings)


def tape(ours, word):
    return ours.search(word, kind="passage")[0]["recording"]


@on_postgresql_when_long
def test_the_sample_has_its_faults(unrepaired):
    words = ("tardiva", "rimasta", "Gualtiero", "Teodolinda", "Ermenegildo", "ceduta", "segreta", "legna")

    assert {reader(unrepaired, each) for each in words} == {"public"}


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_a_server_that_runs_during_a_restore_never_sees_them(ours):
    restore_into(ours, FAULTS)

    assert reader(ours, "tardiva") == "members"


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_a_damaged_archive_that_cannot_be_repaired_shows_nothing_and_is_still_checked(unrepaired, settings, tmp_path):
    unguard(unrepaired)
    spoilt = """CAST(replace(state, '"move"', '"movx"') AS BLOB)"""
    unrepaired.sql(f"UPDATE stored_events SET state = {spoilt} WHERE topic = 'ocanto.turn_passed.v1'")
    custode, events = Command(settings), unrepaired.archive.log.size()

    assert "has been changed" in custode.run("verify", status=1).stdout
    assert "keep the older backups" in custode.run("backup", "--out", tmp_path / "backup.zip", status=1).stderr
    assert ((tmp_path / "custode-erasures.json").is_file(), unrepaired.archive.log.size()) == (True, events)
    assert "The upgrade is not finished" in custode.run("search", "tardiva", status=1).stderr


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_a_backup_that_comes_before_the_repair_is_repaired_when_restored(unrepaired, settings, open_archive, tmp_path):
    Command(settings).run("backup", "--out", tmp_path / "backup.zip")
    restore_into(restored := open_archive(), tmp_path / "backup.zip")

    assert (reader(unrepaired, "tardiva"), reader(restored, "tardiva")) == ("public", "members")


def test_files_follow_their_keepers_as_they_are_now(repaired):
    late, moved = tape(repaired, "tardiva"), tape(repaired, "spostata")
    assert (speakers(repaired, late), hearer(repaired, late), reader(repaired, "tardiva")) == (
        ["Nella"],
        "members",
        "members",
    )

    erasure = repaired.erasure(repaired.person("Sbagliata"))
    assert [each.text for each in erasure.preview().texts] == ["Sbagliata"]
    erasure.carry_out()
    assert (speakers(repaired, moved), hearer(repaired, moved)) == (["Giusta"], "members")


@on_postgresql_when_long
def test_a_replaced_wording_goes_only_as_far_as_it_did_when_it_was_replaced(repaired):
    reaches = [reader(repaired, each) for each in ("Gualtiero", "Teodolinda", "refuso", "Ermenegildo")]

    assert reaches == ["members", "members", "public", "archivists"]
    assert repaired.item(repaired.search("copia")[0]["id"], PUBLIC).text == "Uno rubava"


@on_postgresql_when_long
def test_what_an_erasure_missed_is_closed_and_listed_but_not_destroyed(repaired):
    left, heard, copy = tape(repaired, "rimasta"), tape(repaired, "segreta"), repaired.search("ceduta")[0]["id"]

    assert {reader(repaired, each) for each in ("rimasta", "ceduta", "segreta")} == {"archivists"}
    assert (hearer(repaired, left), finder(repaired, "prima")) == ("archivists", "public")
    assert silenced(repaired, heard) == [(1, 2)]
    assert gaps(repaired) == {
        ("erased_speaker", left),
        ("erased_speaker", copy),
        ("erased_stretch", heard),
        ("doubtful_speakers", tape(repaired, "legna")),
    }


@on_postgresql_when_long
def test_names_that_were_left_among_the_words_close_them_until_they_are_put_right(repaired):
    zoom, rosa = tape(repaired, "legna"), repaired.person("Rosa Ortica")
    assert [finder(repaired, "Buonasera"), finder(repaired, "legna"), hearer(repaired, zoom)] == [
        "public",
        "members",
        "members",
    ]

    Recordings(repaired.archive, OPERATOR).settle_doubt(zoom, {"Rosa Ortica": rosa, "Ugo Merlo": "Ugo Merlo"})

    assert [reader(repaired, each) for each in ("forno", "legna", "Ortica")] == ["public", "members", "members"]
    assert (speakers(repaired, zoom), hearer(repaired, zoom)) == (["Rosa Ortica", "Ugo Merlo"], "members")
    repaired.erasure(repaired.person("Ugo Merlo")).carry_out()
    assert (
        reader(repaired, "legna"),
        reader(repaired, "forno"),
        repaired.sql("SELECT 1 FROM vault WHERE value = ?", b"Ugo Merlo: La legna"),
    ) == (None, "public", [])


def test_a_sheet_with_placeholders_is_still_known_and_its_people_are_pointed_out(repaired):
    sheet = "Titolo;Informatore;Latitudine;Longitudine\nNinna nanna;anonimo;46,07;11,12\nConta;-;0;0\n"

    assert repaired.import_sheet(sheet).duplicate
    assert [each.name for each in Directory(repaired.custode.projector, OPERATOR).placeholders()] == ["anonimo", "-"]
    repaired.enter("Canto di autore anonimo")
    preview = repaired.erasure(repaired.person("anonimo")).preview()
    assert (preview.placeholder, preview.mentions) == (True, [])


def test_two_processes_repair_at_once_and_a_third_time_changes_nothing(unrepaired, open_archive, settings):
    released = seal(unrepaired.archive)
    with ThreadPoolExecutor(2) as pool:
        first, _ = pool.map(open_archive, [settings] * 2)
    once = seal(first.archive)

    first.sql("INSERT INTO repairs_due VALUES ('consent')")
    repair(first.archive)

    assert (seal(first.archive), verify(first.archive, released).faults) == (once, [])
    assert (reader(first, "Gualtiero"), first.item(first.search("copia")[0]["id"]).version) == ("members", 2)


def test_a_file_whose_entry_lost_its_last_keeper_is_not_opened_unasked(ours):
    tape = ours.attach(sound(), entry=(entry := ours.enter("Il forno", keepers=["Rosa"])), level="public")
    stored, as_released = find_entry(ours.archive.log, entry), ours.archive.commit(OPERATOR)
    as_released.add(stored.head, [EntryCorrected(description=stored.entry.description, keepers=())])
    ours.archive.log.store(as_released)

    ours.sql("INSERT INTO repairs_due VALUES ('consent')")
    repair(ours.archive)

    assert (speakers(ours, tape), hearer(ours, tape)) == (["Rosa"], "members")


def test_a_passage_that_was_erased_is_silenced_and_waits_to_be_cut(ours):
    entry = ours.enter("Il forno")
    tape = ours.attach(sound(), cues("prima", "segreta"), entry=entry, level="public")
    going = scope.with_recording(ours.archive, tape, ours.search("segreta")[0]["id"])
    erasure.erase(ours.archive, OPERATOR, lambda: going._replace(stretches=()))
    assert silenced(ours, tape) == []

    for _twice in range(2):
        ours.sql("INSERT INTO repairs_due VALUES ('consent')")
        repair(ours.archive)

    assert (silenced(ours, tape), ("erased_stretch", tape) in gaps(ours)) == ([(1, 2)], True)


def test_rows_that_the_release_left_open_against_their_marks_are_closed_once(ours):
    rows = "Canto;pubblico;\nConfidenza;riservato;\nDubbio;chiedere;\nLite;soci;no\nScelta;riservato;\n"
    ours.import_sheet(f"Titolo;Accesso;Pubblicabile\n{rows}", level="members")
    ours.import_sheet("Titolo;Accesso\nMalga;a piedi\n")
    tape = ours.attach(sound(), entry=ours.search("Confidenza")[0]["id"])
    ours.set_level(ours.search("Scelta")[0]["id"], "members")

    for _twice in range(2):
        size = ours.archive.log.size()
        ours.sql("INSERT INTO repairs_due VALUES ('consent')")
        repair(ours.archive)

    assert (sorted(ours.titles("", MEMBER)), hearer(ours, tape)) == (["Canto", "Malga", "Scelta"], "archivists")
    assert ours.archive.log.size() == size
