import random
import shutil

import pytest

from api.settings import Settings
from api.wiring import Custode
from archive.integrity.last_runs import note_verdict, upkeep
from archive.integrity.verify import seal, verify
from archive.storage.envelope import Head, enclose
from domain.privacy.levels import OPERATOR
from exchange.backups.zip_backup import write_backup
from tests.archives import damage, fill, unguard
from tests.association import Association, ocanto_record, registers
from tests.exchange.backups.test_zip_backup import restore_into

ROLLS = [{"move": "roll", "player": name, "dice": [1, number]} for name, number in (("Anna", 2), ("Bruno", 3))]


def test_an_archive_with_erasures_has_no_fault_and_its_old_seals_hold(ours):
    seals = [seal(ours.archive)]
    ours.add(ocanto_record(registers("Il forno")))
    seals.append(seal(ours.archive))

    fill(ours)
    ours.erasure(ours.person("Anna")).carry_out()

    assert [verify(ours.archive, each).faults for each in (None, *seals)] == [[], [], []]
    assert verify(ours.archive).events == seal(ours.archive).size == ours.archive.log.size()


def test_every_random_change_is_caught_and_named(ours):
    fill(ours)
    unguard(ours)

    for seed in range(60):
        owner, undo = damage(ours, random.Random(seed))
        verdict = verify(ours.archive)
        undo()

        assert not verdict.ok, seed
        assert any(owner in place for fault in verdict.faults for place in fault.where), seed
    assert verify(ours.archive).ok


def test_a_fault_in_a_name_or_a_recording_names_the_game(ours):
    games = fill(ours)
    ours.sql("UPDATE vault SET value = ? WHERE value = ?", b"Zefiro", b"Zefirina")
    ours.sql("UPDATE vault SET value = ? WHERE value = ?", b"\xff", b"un ritornello")

    assert [f"game {games[0]}" in fault.where for fault in verify(ours.archive).faults] == [True, True]


def test_an_erased_text_that_is_put_back_is_a_fault(ours):
    ours.add(ocanto_record(registers("Il forno")))
    (row,) = ours.sql("SELECT * FROM vault WHERE kind = 'words'")
    ours.erasure(ours.person("Anna")).carry_out()

    ours.sql("INSERT INTO vault VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

    assert [fault.what[:22] for fault in verify(ours.archive).faults] == ["An erased text is back"]


def cut_the_tail(ours, game):
    ours.sql("DELETE FROM stored_events WHERE originator_id = ? AND originator_version > 5", game)


def swap_two_events(ours, game):
    order = ours.archive.database.order_column
    for old, new in ((1, -1), (2, 1), (-1, 2)):
        ours.sql(f"UPDATE stored_events SET {order} = ? WHERE {order} = ?", new, old)


def rewrite_with_a_fresh_chain(ours, game):
    head = Head(game)
    for recorded in ours.archive.log.stream(game):
        event = recorded.event.but(dice=(2, 1)) if getattr(recorded.event, "dice", None) == (1, 2) else recorded.event
        stored, head = enclose(event, head, recorded.stamp, recorded.move, recorded.at)
        ours.sql(
            "UPDATE stored_events SET state = ? WHERE originator_id = ? AND originator_version = ?",
            stored.state,
            game,
            head.position,
        )


@pytest.mark.parametrize("forge", [cut_the_tail, swap_two_events, rewrite_with_a_fresh_chain])
def test_a_seal_catches_what_the_chains_alone_cannot(ours, forge):
    game = ours.add(ocanto_record(*ROLLS))
    sealed = seal(ours.archive)
    unguard(ours)

    forge(ours, f"game-{game}")

    assert (verify(ours.archive).ok, verify(ours.archive, sealed).ok) == (True, False)


def test_the_start_of_a_text_cannot_be_hidden_in_its_salt(ours):
    ours.enter("Non era vero")
    ((salt,),) = ours.sql("SELECT salt FROM vault")

    ours.sql("UPDATE vault SET salt = ?, value = ?", salt + b"Non ", b"era vero")

    assert not verify(ours.archive).ok


def test_a_recording_cannot_be_filed_out_of_the_check(ours):
    fill(ours)
    ours.sql("UPDATE vault SET kind = 'words' WHERE kind = 'file'")
    shutil.rmtree(ours.archive.media.folder)

    assert len(verify(ours.archive).faults) == 4


@pytest.mark.parametrize("column", ["originator_id", "originator_version", "topic", "state"])
@pytest.mark.parametrize("junk", ["CAST(x'ff' AS TEXT)", "x'ff'", "'zz'", "1.5"])
def test_whatever_a_damaged_event_holds_it_is_a_fault_and_no_crash(tmp_path, column, junk):
    with Custode(Settings(data=tmp_path)) as custode:
        ours = Association(custode)
        game = ours.add(ocanto_record(*ROLLS))
        unguard(ours)

        ours.sql(f"UPDATE stored_events SET {column} = {junk} WHERE originator_version = 3")

        assert any(f"game {game}" in fault.where for fault in verify(ours.archive).faults)


@pytest.mark.parametrize("miscopied", [{"size": 1}, {"size": 900}, {"root": bytes(32)}])
def test_a_miscopied_seal_fails_but_does_not_make_the_archive_count_as_damaged(ours, miscopied):
    ours.add(ocanto_record(registers("Il forno")))
    wrong = seal(ours.archive)._replace(**miscopied)

    note_verdict(ours.archive, verdict := verify(ours.archive, wrong))
    assert (verdict.ok, verdict.only_the_seal, upkeep(ours.archive, OPERATOR).verified) == (False, True, None)

    ours.sql("UPDATE vault SET value = ? WHERE value = ?", b"Il pozzo", b"Il forno")
    note_verdict(ours.archive, verify(ours.archive, wrong))
    assert upkeep(ours.archive, OPERATOR).verified.faults == 2


@pytest.mark.parametrize(
    "change",
    [
        "speakers = ''",
        "speakers = (SELECT speakers FROM vault WHERE value = ?)",
        "owner = (SELECT owner FROM vault WHERE value = ?)",
        "kind = 'note'",
        "move = 7",
    ],
)
def test_a_change_of_what_decides_who_reads_a_text_is_caught_also_after_a_restore(ours, change, new_settings, tmp_path):
    ours.add(ocanto_record(registers("Il forno")))
    ours.sql(f"UPDATE vault SET {change} WHERE value = ?", *[b"Bruno"] * change.count("?"), b"Il forno")

    (fault,) = verify(ours.archive).faults
    write_backup(ours.archive, backup := tmp_path / "backup.zip", lambda rows: None)

    assert "filed under a kind, owner, move or speaker" in fault.what
    with Custode(new_settings()) as restored:
        restore_into(Association(restored), backup)
        assert verify(restored.archive).faults == [fault]
