"""The folders that were backed up to, and the list in each."""

import asyncio
import re
import shutil
import threading
from threading import Event

import pytest
from fastapi.testclient import TestClient

from api.http.routes import backup_folders
from archive.accounts.credentials import Credentials
from archive.accounts.passwords import Door
from archive.accounts.tokens_and_links import Keys
from archive.closings.folders import folders
from archive.register.entries import Entries
from domain.privacy.levels import OPERATOR
from exchange.backups import list_keeper
from exchange.backups.erasure_list import FILE_NAME, lists_in
from tests.application import application
from tests.association import ocanto_record, registers
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.jobs import without_children
from tests.media import make_media
from tests.postgres import on_sqlite

BEHIND = "does not know of the latest withdrawals"


@pytest.fixture
def entry(ours):
    return ours.enter("Il pane")


@pytest.fixture
def stick(ours, entry, tmp_path):
    back_up(ours, tmp_path / "stick" / "old.zip")
    return tmp_path / "stick"


@pytest.fixture
def admin(ours, browser):
    return browser(headers=ours.bearer("admin") | {"Accept-Language": "en"})


def withdrawals(folder):
    return sum(act.act == "withdrawn" for each in lists_in(folder).histories for act in each.acts)


def withdraw(client, entry):
    assert client.put(f"/api/v1/register/{entry}/withdrawal").status_code < 300


async def serve_until_listed(ours):
    async with backup_folders.watching_the_folders(lambda: ours.custode):
        while any(each.behind for each in folders(ours.archive)):
            await asyncio.sleep(0.01)


def test_an_act_is_listed_at_once_or_when_its_stick_is_back(ours, entry, stick, admin, tmp_path, monkeypatch):
    monkeypatch.setattr("api.http.routes.backup_folders.PATIENCE_SECONDS", 60)
    withdraw(admin, entry)
    assert (withdrawals(stick), BEHIND in admin.get("/curate").text) == (1, False)

    stick.rename(drawer := tmp_path / "drawer")
    withdraw(admin, ours.enter("Il vino"))
    assert (stick.exists(), BEHIND in admin.get("/curate").text) == (False, True)

    stick.mkdir()
    ours.custode.lists.catch_up(patience=60)
    assert (list(stick.iterdir()), admin.get("/api/v1/backup-folders").json()["items"][0]["behind"]) == ([], True)

    stick.rmdir()
    drawer.rename(stick)
    monkeypatch.setattr(backup_folders, "LOOK_SECONDS", 0.01)
    asyncio.run(asyncio.wait_for(serve_until_listed(ours), 60))
    assert (withdrawals(stick), BEHIND in admin.get("/curate").text) == (2, False)


@on_sqlite
def test_a_stick_that_hangs_holds_up_no_move_no_act_and_no_other_folder(
    ours, entry, stick, admin, tmp_path, monkeypatch
):
    back_up(ours, tmp_path / "disk" / "old.zip")
    freed, refresh, game = Event(), list_keeper.refresh, ours.add(ocanto_record(registers("Uno")))
    listed = Event()

    def slowly(archive, folder):
        if folder.path.endswith("stick"):
            freed.wait()
        refresh(archive, folder)
        listed.set()

    monkeypatch.setattr(list_keeper, "refresh", slowly)
    monkeypatch.setattr("api.http.routes.backup_folders.PATIENCE_SECONDS", 0)
    try:
        withdraw(admin, entry)
        assert listed.wait(60)
        assert admin.post(f"/api/v1/games/{game}/moves", json={"move": "retract", "to": 0}).status_code == 201
        assert (withdrawals(tmp_path / "disk"), withdrawals(stick)) == (1, 0)
    finally:
        freed.set()
    ours.custode.lists.catch_up(patience=60)
    assert [each.behind for each in folders(ours.archive)] == [False, False]


@on_sqlite
def test_two_sticks_at_one_path_are_two_folders_and_an_admin_can_forget_one(
    ours, entry, stick, admin, browser, tmp_path
):
    stick.rename(tmp_path / "drawer")
    back_up(ours, stick / "other.zip")
    Entries(ours.archive, OPERATOR).withdraw(entry)
    ours.custode.lists.catch_up(patience=60)
    (lost,) = (each.id for each in folders(ours.archive) if each.behind)

    assert browser(headers=ours.bearer("archivist")).delete(f"/api/v1/backup-folders/{lost}").status_code == 403
    assert [admin.delete(f"/api/v1/backup-folders/{lost}").status_code for _ in "12"] == [204, 404]
    assert [each.behind for each in folders(ours.archive)] == [False]


@on_sqlite
def test_neither_an_older_list_nor_another_archives_takes_anything_from_a_list(
    ours, entry, stick, open_archive, tmp_path
):
    shutil.copytree(stick, early := tmp_path / "early")
    restore_into(unaware := open_archive(), early / "old.zip")
    Entries(ours.archive, OPERATOR).withdraw(entry)
    ours.custode.lists.catch_up(patience=60)
    (other := open_archive()).enter("Altro")

    back_up(unaware, stick / "unaware.zip")
    back_up(other, stick / "other.zip")
    back_up(other, tmp_path / "theirs" / "other.zip")
    shutil.copy(tmp_path / "theirs" / FILE_NAME, early)

    restore_into(restored := open_archive(), stick / "unaware.zip")
    assert restored.titles() == []
    assert not restore_into(open_archive(), early / "old.zip").listed


@on_sqlite
def test_a_list_that_an_older_one_has_replaced_is_written_anew(ours, entry, stick, monkeypatch):
    monkeypatch.setattr(list_keeper, "WATCHED_EVERY_SECONDS", 0)
    older = (stick / FILE_NAME).read_bytes()
    Entries(ours.archive, OPERATOR).withdraw(entry)
    for _time in "12":
        (stick / FILE_NAME).write_bytes(older)
        ours.custode.lists.look_round()
        for each in filter(lambda each: each.name == "backup-list", threading.enumerate()):
            each.join()
        assert withdrawals(stick) == 1


@on_sqlite
def test_a_sign_out_leaves_no_list_behind_since_no_restore_keeps_a_session(ours, tmp_path):
    session = Door(ours.archive).use_link(Keys(ours.archive, OPERATOR).setup().token, "Lia", "il pane di segale")
    back_up(ours, tmp_path / "stick" / "old.zip")

    Credentials(ours.archive).revoke(session.id)

    assert [each.behind for each in folders(ours.archive)] == [False]


@on_sqlite
def test_curate_lists_what_a_restore_has_closed_again(ours, open_archive, tmp_path):
    entry, game = ours.enter("Il pane", keepers=["Rosa"], level="public"), ours.add(ocanto_record(), level="public")
    with without_children():
        tape = ours.attach(make_media("wav", 0.2), level="public")
    ours.enter("Il vino")
    back_up(ours, file := tmp_path / "stick" / "old.zip")
    for each in (entry, game, tape, ours.enter("Dopo", level="public")):
        ours.set_level(each, "members")
    ours.consent("Rosa", "members")
    ours.custode.lists.catch_up(patience=60)

    restore_into(restored := open_archive(), file)

    page = TestClient(application(restored.custode), headers=restored.bearer("archivist")).get("/curate/upkeep").text
    links = dict(re.findall('<li><a href="/([^"]+)">([^<]+)', page.partition('id="closed-again"')[2]))
    assert list(links) == [f"games/{game}", f"register/{entry}", f"recordings/{tape}", f"people/{ours.person('Rosa')}"]
    assert {"Il pane", "Rosa"} < set(links.values())
