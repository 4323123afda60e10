"""The holder of the set-up link restores a backup into an archive that is being served."""

import html
import os
import re
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from archive.accounts import passwords
from archive.accounts.credentials import Credentials
from archive.accounts.passwords import Door
from archive.accounts.roles import change_account, read_accounts
from archive.accounts.tokens_and_links import Keys
from archive.integrity import restore
from archive.register.entries import Entries
from domain.errors import NotFound
from domain.privacy.levels import OPERATOR
from exchange.backups import first_restore
from exchange.backups.automatic.keys import new_key
from exchange.backups.folder_lists import keep_list
from exchange.backups.zip_backup import write_backup
from tests.command import Command
from tests.formats.test_formats import FORMATS, check
from tests.media import make_media
from tests.processes import Server, until
from tests.sticks import Stick, spoil, tell

OLD, NEW = "sette lune sul forno", "otto soli nel pozzo"
ONE_DATABASE = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


class Holder:
    def __init__(self, client, token):
        self.client, self.token = client, token
        self.page, self.api = f"/link/{token}", f"/api/v1/first-run/{token}"

    def preview(self, **order):
        return self.client.post(f"{self.api}/previews", json=order, headers={"Content-Language": "en"})

    def start(self, **order):
        return self.client.post(f"{self.api}/restore", json=order)

    def progress(self):
        return self.client.get(f"{self.api}/restore", headers={"Content-Language": "en"}).json()

    def outcome(self):
        return until(lambda: (state := self.progress())["stage"] not in ("restoring", "indexing") and state)

    def restore(self, **order):
        assert self.start(**order).status_code == 202
        return self.outcome()

    def upload(self, content, offset=0, what="backup"):
        headers = {"Upload-Offset": str(offset)}
        return self.client.patch(f"{self.api}/upload?what={what}", content=content, headers=headers).status_code

    def read(self, path="", **query):
        page = self.client.get(self.page + path, params=query, headers={"Accept-Language": "en"}).text
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())

    def come_in(self, username, **more):
        form = {"username": username, "password": NEW, **more}
        return self.client.post(f"{self.page}?lang=en", data=form, follow_redirects=False)


def admin(ours, username):
    return Door(ours.archive).use_link(Keys(ours.archive, OPERATOR).invitation("admin").token, username, OLD).token


@pytest.fixture
def settings(new_settings, tmp_path):
    (tmp_path / "sticks").mkdir()
    return new_settings().model_copy(update={"backup_folders": str(tmp_path / "sticks")})


@pytest.fixture
def lost(open_archive):
    tell(lost := open_archive())
    return lost


@pytest.fixture
def stick(lost, settings, tmp_path):
    stick = Stick(lost, tmp_path / "sticks" / "rossa")
    stick.back_up()
    stick.order = {"folder": str(stick.folder), "key": stick.key.secret}
    return stick


@pytest.fixture
def holder(ours, browser):
    return Holder(browser(), Keys(ours.archive, OPERATOR).setup().token)


@contextmanager
def pausing(monkeypatch, module, name):
    """Gives a function that waits until somebody has got there. They go on when the block ends."""
    reached, free, real = Event(), Event(), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: (reached.set(), free.wait(60), real(*given))[2])
    try:
        yield lambda: until(reached.is_set)
    finally:
        free.set()


def test_a_restore_closes_again_and_lets_its_holder_in(lost, stick, ours, holder, open_archive, settings, tmp_path):
    another_worker = open_archive(settings)
    assert another_worker.titles() == []
    stolen, entry = admin(lost, "rosa"), lost.enter("Il segreto")
    admin(lost, "bruno")
    lost.attach(make_media("png"), entry=(gone := lost.enter("Cancellata")))
    lost.erasure(gone, person=False).carry_out()
    Stick(lost, tmp_path / "altra", stick.key).back_up()
    stick.back_up()
    Entries(lost.archive, OPERATOR).withdraw(entry)
    Entries(lost.archive, OPERATOR).withdraw(lost.enter("Dopo la copia"))
    change_account(lost.archive, OPERATOR, "bruno", disabled=True)
    keep_list(lost.archive, stick.home)

    holds = holder.preview(**stick.order).json()["holds"]
    assert (holds["entries"], holds["recordings"], holds["accounts"], holds["listed"]) == (2, 1, 2, True)
    assert holder.restore(**stick.order)["stage"] == "restored"

    assert (another_worker.titles("forno")[0], another_worker.titles("segreto")) == ("Il forno", [])
    assert [bool(Credentials(each.archive).viewer(stolen, "session")) for each in (lost, ours)] == [True, False]
    told = holder.read()
    assert ("Entries 1 Accounts 1" in told, "The admins are: rosa." in told) == (True, True)
    assert (f"They go on to {stick.folder}," in told, f"still use: {tmp_path / 'altra'} " in told) == (True, True)
    assert [holder.start(**stick.order).status_code, holder.preview(**stick.order).status_code] == [409, 409]
    assert holder.come_in("bruno", restored="true").status_code == 409
    assert holder.come_in("Rosa", restored="true").status_code == 303
    assert [each["disabled"] for each in holder.client.get("/api/v1/accounts").json()["items"]] == [True, False]
    assert (holder.client.get(holder.page).status_code, holder.progress()["status"]) == (404, 404)
    stored = b"".join(each.read_bytes() for each in settings.data.rglob("*") if each.is_file())
    assert stick.key.secret[16:].encode() not in stored


@ONE_DATABASE
def test_each_start_offers_the_way_in_until_an_admin_has_signed_in(lost, stick, ours, holder):
    admin(lost, "rosa")
    stick.back_up()
    holder.restore(**stick.order)
    again = Holder(holder.client, Keys(ours.archive, OPERATOR).setup().token)
    assert "Your archive is back" in again.read()

    Door(ours.archive).sign_in("rosa", OLD, "")

    assert [each.come_in("ladro", restored="true").status_code for each in (holder, again)] == [404, 404]
    assert Keys(ours.archive, OPERATOR).setup() is None


@ONE_DATABASE
@pytest.mark.parametrize("case", ["no link", "an invitation", "an event", "an account"])
def test_nothing_answers_but_to_the_link_of_an_empty_archive(ours, holder, settings, case):
    keys, folder = Keys(ours.archive, OPERATOR), settings.backup_folders
    assert ("Restore a backup" in holder.read(), "sticks" in holder.read("/restore")) == (True, True)
    if case == "an event":
        ours.enter("Il forno")
    elif case == "an account":
        keys.token_for_role("member")
    else:
        holder = Holder(holder.client, "x" if case == "no link" else keys.invitation("admin").token)

    answers = [holder.client.get(f"{holder.page}/restore"), holder.preview(folder=folder), holder.start(folder=folder)]

    assert {*(each.status_code for each in answers), holder.upload(b"x"), holder.progress()["status"]} == {404}
    assert "Restore a backup" not in holder.read()


@ONE_DATABASE
def test_each_trouble_is_named_and_an_older_snapshot_is_offered(lost, stick, ours, holder, tmp_path):
    (first_file,) = stick.media()
    tell(lost, pitch=660)
    stick.back_up()
    (newer, older), (file,) = stick.snapshots(), set(stick.media()) - {first_file}
    assert "does not open these backups" in holder.preview(**stick.order | {"key": new_key().secret}).json()["message"]
    outside = [holder.preview(**stick.order | {"folder": str(tmp_path)}), holder.preview(file=__file__)]
    assert [each.status_code for each in outside] == [403, 403]

    spoil(file)
    trouble = holder.restore(**stick.order)["trouble"]
    assert ("is damaged" in trouble["message"], trouble["older"], trouble["only_media"]) == (True, older.name, True)
    assert (ours.archive.log.end(), ours.archive.media.stored()) == (0, set())
    file.unlink()
    assert "One media file is missing" in holder.preview(**stick.order).json()["trouble"]["message"]
    assert holder.preview(**stick.order, without_lost_media=True).json()["holds"]["recordings"] == 2
    spoil(newer.file)
    trouble = holder.preview(**stick.order).json()["trouble"]
    assert (f"{newer.name} is damaged" in trouble["message"], trouble["only_media"]) == (True, False)
    listed = (list_file := stick.home / "custode-erasures.json").read_bytes()
    list_file.write_bytes(listed[:-9])
    assert "list of withdrawals in" in holder.preview(**stick.order).json()["message"]

    holder.upload(listed, what="list")
    assert holder.restore(**stick.order, snapshot=trouble["older"], with_uploaded_list=True)["stage"] == "restored"
    assert len(ours.archive.media.stored()) == 1


def test_a_released_backup_is_uploaded_in_pieces_and_repaired_before_it_is_served(ours, holder, settings, tmp_path):
    saved = (FORMATS[0] / "backup.zip").read_bytes()
    assert [holder.upload(saved[:900]), holder.upload(saved[950:], 950)] == [204, 409]
    assert "cut short" in holder.preview().json()["message"]
    assert [holder.upload(saved[900:], 900) for _again in range(2)] == [204, 204]
    holder.upload((FORMATS[0] / "custode-erasures.json").read_bytes(), what="list")

    assert holder.restore(with_uploaded_list=True)["stage"] == "restored"

    assert ours.sql("SELECT * FROM repairs_due") == []
    until(lambda: not list(settings.data.rglob("uploaded-*")))
    assert len(ours.search("briciola")) == 1
    if not settings.database_url:
        check(Command(settings), FORMATS[0], tmp_path)
    assert holder.come_in("rosa", restored="true").status_code == 303


@ONE_DATABASE
def test_a_file_is_chosen_with_the_list_beside_it(lost, ours, holder, tmp_path):
    entry, file = lost.enter("Il segreto"), tmp_path / "sticks" / "copia.zip"
    write_backup(lost.archive, file, lambda rows: None)
    Entries(lost.archive, OPERATOR).withdraw(entry)
    keep_list(lost.archive, file.parent)
    damaged = shutil.copy(file, file.with_name("rotta.zip"))
    damaged.write_bytes(file.read_bytes()[:-64] + b"0" * 64)
    file.with_name("guasta.zip").write_bytes(b"XX" + file.read_bytes()[2:])
    assert "guasta.zip is damaged" in holder.preview(file=str(file.with_name("guasta.zip"))).json()["message"]
    assert "copia.zip" in holder.read("/restore", folder=file.parent)
    assert "rotta.zip is damaged" in holder.restore(file=str(damaged))["trouble"]["message"]

    assert holder.restore(file=str(file))["stage"] == "restored"

    assert (ours.titles("forno")[0], ours.titles("segreto")) == ("Il forno", [])


@ONE_DATABASE
def test_an_upload_that_was_not_restored_goes_when_the_admin_is_created(holder, settings):
    holder.upload(b"parole in chiaro")
    assert len(list(settings.data.rglob("uploaded-*"))) == 1

    holder.come_in("rosa")

    assert list(settings.data.rglob("uploaded-*")) == []


def test_a_restore_under_way_tells_a_second_one_and_a_new_admin(stick, ours, holder, monkeypatch):
    second = Holder(holder.client, Keys(ours.archive, OPERATOR).setup().token)
    with pausing(monkeypatch, restore, "_load_files") as reached, ThreadPoolExecutor() as threads:
        started = list(threads.map(lambda _: holder.start(**stick.order).status_code, range(2)))
        reached()
        assert (sorted(started), second.progress()["stage"]) == ([202, 409], "restoring")
        assert "Restoring…" in holder.read()
        refused = second.come_in("rosa")
        assert (refused.status_code, "is being restored" in refused.text) == (409, True)

    assert holder.outcome()["stage"] == "restored"
    assert [each.come_in("rosa").status_code for each in (holder, second)] == [409, 404]
    assert read_accounts(ours.archive) == []


def test_an_admin_who_gets_past_the_check_as_a_restore_begins_is_refused(stick, ours, holder, monkeypatch):
    with ThreadPoolExecutor() as threads:
        with pausing(monkeypatch, restore, "_load_files") as restoring:
            with pausing(monkeypatch, passwords, "_hash") as hashing:
                creating = threads.submit(Door(ours.archive).use_link, holder.token, "rosa", NEW)
                hashing()
                holder.start(**stick.order)
                restoring()
            if ours.custode.settings.database_url:
                until(lambda: creating.done() or ours.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))

        assert (holder.outcome()["stage"], type(creating.exception())) == ("restored", NotFound)


def test_an_account_that_comes_first_stays_and_the_restore_stores_nothing(stick, ours, holder, monkeypatch):
    with pausing(monkeypatch, restore, "placing_media") as reached:
        holder.start(**stick.order)
        reached()
        Keys(ours.archive, OPERATOR).token_for_role("admin")

    until(lambda: first_restore.state_of(ours.archive).stage == "failed")
    assert (len(read_accounts(ours.archive)), ours.archive.log.end(), holder.progress()["status"]) == (1, 0, 404)


def die_before_the_commit():
    first_restore.keep_link = lambda *given: os.kill(os.getpid(), signal.SIGKILL)


def test_after_a_kill_the_first_page_is_back(stick, ours, holder, settings, open_archive, tmp_path):
    allowed = {"CUSTODE_BACKUP_FOLDERS": settings.backup_folders}
    with Server(settings, tmp_path, prepare=die_before_the_commit, **allowed) as server:
        Holder(server.client(), holder.token).start(**stick.order)
        assert server.wait() == -signal.SIGKILL
    assert (holder.token in server.log, stick.key.secret[16:] in server.log) == (False, False)

    assert open_archive(settings).archive.media.stored() == set()

    assert (holder.progress()["stage"], "did not finish" in holder.read()) == ("interrupted", True)
    assert holder.restore(**stick.order)["stage"] == "restored"
