import json
import random
import shutil
import zipfile
from hashlib import sha256

import pytest

from api.settings import Settings
from archive.accounts.credentials import Credentials
from archive.integrity.restore import Erasures, restore
from archive.integrity.verify import seal, verify
from archive.people.commands import People
from archive.recordings.changes import change
from domain.errors import Conflict, Malformed
from domain.media.description_fields import RecordingChanges
from domain.privacy.levels import OPERATOR
from exchange.backups.erasure_list import FILE_NAME, lists_in
from exchange.backups.restoring import restore_backup
from exchange.backups.zip_backup import read_backup, write_backup
from tests.archives import answers, fill, unguard
from tests.association import EXAMPLES, ocanto_record, registers
from tests.command import Command
from tests.curator import sound


def back_up(association, path, progress=lambda rows: None):
    return write_backup(association.archive, path, progress)


def restore_into(association, path, progress=lambda rows: None):
    with read_backup(path) as (manifest, contents):
        lists = lists_in(path.parent)
        return restore_backup(association.archive, manifest, contents, lists, progress, source=path.parent)


def media(association):
    return [file for file in association.archive.media.folder.rglob("*") if file.is_file()]


def is_empty(association):
    tables = [association.sql(f"SELECT * FROM {table}") for table in ("stored_events", "vault", "accounts")]
    return tables == [[], [], []] and not media(association)


def repacked(path, name, change):
    """The backup with one member changed, under a checksum that fits."""
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(new := path.with_name("repacked.zip"), "w") as bundle:
        for each in old.namelist():
            bundle.writestr(each, change(old.read(each)) if each == name else old.read(each))
        bundle.comment = b"0" * 64
    body = new.read_bytes()[:-64]
    new.write_bytes(body + sha256(body).hexdigest().encode())
    return new


def test_from_sqlite_to_postgresql_and_back_every_answer_and_seal_is_the_same(cluster, open_archive, tmp_path):
    first = open_archive(Settings(data=tmp_path / "first"))
    fill(first)
    token, sealed, before = first.bearer("member")["Authorization"][7:], seal(first.archive), answers(first)

    with cluster.database() as url:
        second, third = (
            open_archive(Settings(data=tmp_path / name, database_url=each)) for name, each in (("2", url), ("3", None))
        )
        # A rolled-back writer leaves a gap in PostgreSQL's ids.
        second.sql("SELECT nextval('stored_events_notification_id_seq')")
        for source, target in ((first, second), (second, third)):
            back_up(source, tmp_path / "backup.zip")
            assert restore_into(target, tmp_path / "backup.zip")[:4] == (sealed.size, 0, [], 0)

            assert (answers(target), seal(target.archive), verify(target.archive, sealed).ok) == (before, sealed, True)
            assert Credentials(target.archive).viewer(token, "token").level == "members"


def test_a_backup_taken_during_writes_is_of_one_moment(ours, open_archive, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("archive.db.interface.STREAMED_ROWS", 20)
    theirs, game = (
        open_archive(settings),
        ours.add(ocanto_record(*(registers(f"Voce {number}") for number in range(30)))),
    )
    before, steps = answers(ours), iter(range(1000))

    def write_meanwhile(rows):
        if (step := next(steps)) % 10 == 0:
            theirs.move(game, registers(f"Durante {step}"))

    back_up(ours, tmp_path / "backup.zip", write_meanwhile)
    restore_into(restored := open_archive(), tmp_path / "backup.zip")

    assert ours.state(game)["move"] > 35
    assert (answers(restored), verify(restored.archive).ok) == (before, True)


def test_a_backup_starts_again_if_a_recording_is_erased_under_it(ours, open_archive, tmp_path, monkeypatch):
    fill(ours)
    erase, path = [ours.erasure(ours.person("Rosa"))], ours.archive.media.path

    def erase_at_the_first_file(digest):
        if erase:
            erase.pop().carry_out()
        return path(digest)

    monkeypatch.setattr(ours.archive.media, "path", erase_at_the_first_file)

    assert back_up(ours, tmp_path / "backup.zip") == (seal(ours.archive), [])


def test_an_old_backup_does_not_bring_back_what_was_erased_since(ours, open_archive, tmp_path):
    fill(ours)
    ours.enter("Doppia", keepers=["Pimpinella"])
    sealed = back_up(ours, tmp_path / "old.zip").seal
    first, second = ours.people()["Pimpinella"]
    People(ours.archive, OPERATOR).merge(first, [second])
    ours.enter("Dopo", keepers=["Tardiva"])
    for person in (first, ours.person("Rosa"), ours.person("Tardiva")):
        ours.erasure(person).carry_out()
    ours.erasure(ours.search("meridiana")[0]["id"], person=False).carry_out()
    back_up(ours, tmp_path / "new.zip")
    listed = (tmp_path / FILE_NAME).read_text()

    restore_into(restored := open_archive(), tmp_path / "old.zip")

    assert (restored.search(), restored.people(), len(media(restored))) == (ours.search(), ours.people(), 1)
    assert verify(restored.archive, sealed).faults == []
    assert [word for word in ("Pimpinella", "Rosa", "meridiana") if word in listed + str(restored.events())] == []
    back_up(restored, tmp_path / "newer.zip")
    assert (tmp_path / FILE_NAME).read_text() == listed


def test_any_damage_to_the_file_is_refused_before_anything_is_written(ours, open_archive, tmp_path):
    fill(ours)
    back_up(ours, path := tmp_path / "backup.zip")
    saved, chance, empty = path.read_bytes(), random.Random(0), open_archive()
    flips = [0, len(saved) - 1, len(saved) - 70, *(chance.randrange(len(saved)) for _ in range(30))]

    for damaged in (
        b"",
        saved[:-1],
        saved + b"\n",
        *(saved[:at] + bytes([saved[at] ^ 1]) + saved[at + 1 :] for at in flips),
    ):
        path.write_bytes(damaged)
        with pytest.raises(Malformed, match="checksum"):
            restore_into(empty, path)
    assert is_empty(empty)


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("manifest.json", lambda saved: saved.replace(b"backup/1", b"backup/2"), "newer Custode"),
        ("manifest.json", lambda saved: json.dumps(json.loads(saved) | {"schema_version": 99}), "newer Custode"),
        ("events.jsonl", lambda saved: saved.replace(b'"dice":[2,4]', b'"dice":[4,2]'), "has been changed"),
        ("events.jsonl", lambda saved: saved[: saved.rindex(b"\n", 0, -1) + 1], "manifest seals"),
        ("vault.jsonl", lambda saved: saved + saved, "row that the database refuses"),
        ("accounts.jsonl", lambda saved: b"{}\n", "does not hold what a backup must"),
    ],
)
def test_a_newer_or_altered_backup_leaves_nothing_half_restored(ours, open_archive, tmp_path, member, change, cause):
    fill(ours)
    back_up(ours, tmp_path / "backup.zip")

    with pytest.raises(Malformed, match=cause):
        restore_into(empty := open_archive(), repacked(tmp_path / "backup.zip", member, change))

    assert is_empty(empty)


def test_a_restore_that_breaks_off_among_the_files_leaves_nothing_and_can_be_made_again(ours, open_archive, tmp_path):
    fill(ours)
    back_up(ours, tmp_path / "backup.zip")
    empty = open_archive()

    with read_backup(tmp_path / "backup.zip") as (_, contents):
        openers = [None, contents.open_file]

        def open_only_one(digest):
            if opener := openers.pop():
                return opener(digest)
            raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            restore(empty.archive, contents._replace(open_file=open_only_one), Erasures(), lambda rows: None)

    assert is_empty(empty)
    assert restore_into(empty, tmp_path / "backup.zip").faults == []


@pytest.mark.parametrize("use", [lambda archive: archive.enter("Una voce"), lambda archive: archive.bearer("admin")])
def test_an_archive_that_is_not_empty_is_refused(ours, open_archive, tmp_path, use):
    back_up(open_archive(), tmp_path / "backup.zip")
    use(ours)

    with pytest.raises(Conflict, match="not empty"):
        restore_into(ours, tmp_path / "backup.zip")


def test_a_lost_file_is_reported_and_the_rest_is_saved_but_a_damaged_log_replaces_no_backup(
    ours, open_archive, tmp_path
):
    fill(ours)
    media(ours)[0].unlink()
    path = tmp_path / "backup.zip"

    assert len(back_up(ours, path).faults) == len(restore_into(open_archive(), path).faults) == 1

    saved = path.read_bytes()
    unguard(ours)
    ours.sql("DELETE FROM stored_events WHERE originator_version = 7")
    with pytest.raises(Conflict, match="log is damaged"):
        back_up(ours, path)
    assert path.read_bytes() == saved


def test_the_commands_seal_verify_back_up_and_restore(settings, new_settings, tmp_path):
    ours, folder = Command(settings), tmp_path / "copies"
    ours.run("import", EXAMPLES / "ocanto-first.json")
    sealed = ours.json("seal")["seal"]
    assert "never" in ours.run("status").stdout

    assert "100%" in ours.run("backup", "--out", folder / "old.zip").stderr
    ours.run("person", "erase", ours.lines("person", "list")[0]["id"], "--yes")
    ours.run("backup", "--out", folder / "new.zip")
    shutil.copy(folder / "old.zip", tmp_path)
    unwarned, warned = Command(new_settings()), Command(new_settings())

    assert "Warning" not in unwarned.run("restore", tmp_path / "old.zip", "--erasures", folder / FILE_NAME).stderr
    assert "no list of erasures" in warned.run("restore", tmp_path / "old.zip").stderr
    assert [each.json("search", '"sbrisolo"')["total"] for each in (unwarned, warned)] == [0, 1]
    assert unwarned.json("verify", "--seal", sealed)["ok"]
    assert "not those that were sealed" in ours.run("verify", "--seal", sealed[:-8] + "0" * 8, status=1).stdout
    assert ((status := ours.json("status"))["verified"], status["backed_up"]["faults"]) == (None, 0)


def test_a_listed_person_stays_erased_even_in_words_that_the_list_never_saw(ours, open_archive, tmp_path):
    ours.enter("Prima", keepers=["Rosa"])
    back_up(ours, tmp_path / "old.zip")
    restore_into(branch := open_archive(), tmp_path / "old.zip")
    ours.erasure(ours.person("Rosa")).carry_out()
    back_up(ours, tmp_path / "new.zip")
    branch.enter("Dopo", keepers=[branch.person("Rosa")])
    back_up(branch, tmp_path / "branch.zip")

    restore_into(restored := open_archive(), tmp_path / "branch.zip")

    assert (restored.search(), verify(restored.archive).ok) == ([], True)


def test_a_backup_that_is_refused_for_a_damaged_log_still_lists_the_erasures(ours, tmp_path):
    ours.add(ocanto_record(registers("Il forno")))
    moved = RecordingChanges(entry=(entry := ours.enter("Due")))
    change(ours.archive, OPERATOR, ours.attach(sound(), entry=ours.enter("Uno")), moved)
    ours.erasure(anna := ours.person("Anna")).carry_out()
    unguard(ours)
    ours.sql("DELETE FROM stored_events WHERE topic = 'ocanto.turn_passed.v1'")
    ours.sql("UPDATE stored_events SET state = substr(state, 2) WHERE originator_id = ?", f"entry-{entry}")

    with pytest.raises(Conflict, match="log is damaged"):
        back_up(ours, tmp_path / "backup.zip")

    assert lists_in(tmp_path).erasures.people == {anna}


def test_an_empty_or_faulty_archive_does_not_replace_a_good_backup(ours, open_archive, tmp_path):
    fill(ours)
    back_up(ours, path := tmp_path / "backup.zip")
    saved = path.read_bytes()
    media(ours)[0].unlink()

    for worse, why in ((open_archive(), "and this archive 0"), (ours, "has faults")):
        with pytest.raises(Conflict, match=why):
            back_up(worse, path)
    assert path.read_bytes() == saved


def test_a_restore_clears_erased_files_and_mends_damaged_ones_that_an_earlier_try_left(ours, open_archive, tmp_path):
    fill(ours)
    back_up(ours, tmp_path / "old.zip")
    restored = open_archive()
    shutil.copytree(ours.archive.media.folder, restored.archive.media.folder)
    for file in media(restored):
        file.write_bytes(b"half")
    (restored.archive.media.incoming() / "left").write_bytes(b"half")
    ours.erasure(ours.person("Rosa")).carry_out()
    back_up(ours, tmp_path / "new.zip")

    restore_into(restored, tmp_path / "old.zip")

    assert [file.read_bytes() for file in media(restored)] == [file.read_bytes() for file in media(ours)]


@pytest.mark.parametrize("column", ["digest", "salt", "value", "kind", "owner", "move", "speakers"])
def test_whatever_a_damaged_row_holds_the_rest_is_backed_up_and_restored(open_archive, tmp_path, column):
    damaged = open_archive(Settings(data=tmp_path / "damaged"))
    damaged.add(ocanto_record(registers("Uno"), registers("Due"), registers("Tre"), registers("Resta")))
    for title, junk in ((b"Uno", "CAST(x'ff' AS TEXT)"), (b"Due", "x'00'"), (b"Tre", "1.5")):
        damaged.sql(f"UPDATE vault SET {column} = {junk} WHERE value = ?", title)

    faults = back_up(damaged, tmp_path / "backup.zip").faults
    restore_into(restored := open_archive(), tmp_path / "backup.zip")

    assert (len(faults) >= 3, restored.titles("resta")) == (True, ["Resta"])


def test_a_good_list_that_is_given_stands_in_for_a_damaged_one_beside_the_backup(tmp_path):
    custode = Command(Settings(data=tmp_path / "data"))
    custode.run("backup", "--out", tmp_path / "backup.zip")
    (tmp_path / FILE_NAME).rename(tmp_path / "good.json")
    (tmp_path / FILE_NAME).write_text("junk")

    assert "not a list of erasures" in custode.run("restore", tmp_path / "backup.zip", status=1).stderr
    assert (
        "only the list" in custode.run("restore", tmp_path / "backup.zip", "--erasures", tmp_path / "good.json").stderr
    )


@pytest.mark.parametrize("rows", [1, 12_000])
def test_texts_that_no_event_refers_to_keep_a_backup_out_whole(ours, open_archive, tmp_path, rows):
    ours.enter("Una voce")
    back_up(ours, tmp_path / "backup.zip")

    def with_strays(saved):
        real = json.loads(saved.splitlines()[0])
        return saved + b"".join(json.dumps(real | {"digest": f"{n:064x}"}).encode() + b"\n" for n in range(rows))

    with pytest.raises(Malformed, match="none of its events refers to"):
        restore_into(empty := open_archive(), repacked(tmp_path / "backup.zip", "vault.jsonl", with_strays))

    assert is_empty(empty)


def test_a_command_lists_its_withdrawal_and_a_drill_changes_nothing(tmp_path):
    ours, new = (Command(Settings(data=tmp_path / name)) for name in ("ours", "new"))
    game, backup = ours.json("import", EXAMPLES / "ocanto-first.json")["id"], tmp_path / "stick" / "old.zip"
    ours.run("backup", "--out", backup)
    ours.run("level", game, "archivists")
    files = {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    drill = new.json("restore", backup, "--dry-run")

    assert {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()} == files
    assert (drill["closed"], drill["dry_run"], (tmp_path / "new").exists()) == (1, True, False)
    assert f"withdrawals up to {drill['known_until']}" in new.run("restore", backup).stdout
    assert new.json("search", '"sbrisolo"', "--kind", "telling", "--as", "members")["total"] == 0
    new.run("backup-folder", "forget", new.json("backup-folder", "list")["id"])
    assert new.lines("backup-folder", "list") == []
