import tracemalloc
from datetime import timedelta

import pytest

from archive.accounts.passwords import Door
from archive.accounts.tokens_and_links import Keys
from archive.integrity.verify import seal, verify
from domain.privacy.levels import OPERATOR
from exchange.backups import zip_backup
from exchange.backups.erasure_list import lists_in
from tests.association import ocanto_record, registers
from tests.exchange.backups.test_zip_backup import restore_into
from tests.media import make_media
from tests.postgres import on_sqlite

PASSWORD = "il pane di segale"


@pytest.fixture
def lia(ours, browser):
    """An admin with a password."""
    keys = Keys(ours.archive, OPERATOR)
    Door(ours.archive).use_link(keys.setup().token, "Lia", PASSWORD)
    return browser(headers={"Authorization": f"Bearer {keys.token(account='Lia').token}"})


def backup_address(client):
    return f"/api/v1/backups/{client.post('/api/v1/backups', json={'current': PASSWORD}).json()['token']}"


def later(ours, **span):
    then = ours.archive.clock() + timedelta(**span)
    ours.archive.clock = lambda: then


def test_a_downloaded_backup_restores_and_a_renamed_list_keeps_the_erased_out(ours, lia, open_archive, tmp_path):
    ours.add(ocanto_record(registers("Il pane"), registers("Il vino", "Bruno")))
    ours.attach(make_media("ogg"), entry=ours.search("vino")[0]["id"])
    (file := tmp_path / "old.zip").write_bytes(lia.get(backup_address(lia)).content)
    (tmp_path / "custode-erasures.json").write_bytes(lia.get("/api/v1/erasures").content)
    sealed = seal(ours.archive)
    ours.erasure(anna := ours.person("Anna")).carry_out()
    (tmp_path / "custode-erasures (1).json").write_bytes(lia.get("/api/v1/erasures").content)

    restore_into(restored := open_archive(), file)

    assert lists_in(tmp_path).erasures.people == {anna}
    assert restored.titles() == ["Il vino"]
    assert verify(restored.archive, sealed).ok
    assert lia.get("/api/v1/upkeep").json()["backed_up"]["faults"] == 0


@on_sqlite
def test_a_backup_pass_needs_the_password_and_serves_its_own_admin_once_and_soon(ours, lia, browser):
    other = browser(headers=ours.bearer("admin"))
    assert other.post("/api/v1/backups", json={"current": ""}).status_code == 422
    address, stale = backup_address(lia), backup_address(lia)

    assert [client.head(address).status_code for client in (other, lia, lia)] == [404, 200, 200]
    assert [client.get(address).status_code for client in (browser(), other, lia, lia)] == [404, 404, 200, 404]
    assert browser(headers={"Authorization": f"Bearer {stale.rpartition('/')[2]}"}).get(stale).status_code == 401
    later(ours, minutes=6)
    assert lia.get(stale).status_code == 404


@on_sqlite
def test_guessing_the_present_password_is_stopped_like_any_other_guessing(lia):
    guess = {"current": "il pane di farro"}
    statuses = [lia.post("/api/v1/backups", json=guess).status_code for _ in range(4)]
    statuses += [lia.post("/api/v1/password", json=guess | {"password": PASSWORD}).status_code for _ in range(2)]

    assert statuses == [422] * 5 + [429]


@on_sqlite
def test_a_backup_passes_through_in_pieces_and_counts_only_once_it_is_all_taken(ours):
    ours.attach(make_media("wav", seconds=200), entry=ours.enter("Il canto"))
    made = []
    broken = zip_backup.stream_backup(ours.archive, made.append)
    next(broken)
    broken.close()
    assert made == []

    tracemalloc.start()
    size = sum(map(len, zip_backup.stream_backup(ours.archive, made.append)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert len(made) == 1
    assert peak < size / 2


@on_sqlite
def test_the_hub_warns_again_after_thirty_days(ours, lia):
    lia.get(backup_address(lia))
    assert lia.post("/api/v1/verifications", json=lia.get("/api/v1/seal").json()).json()["ok"]

    later(ours, days=29)
    assert "All is in order" in lia.get("/curate?lang=en").text
    later(ours, days=2)
    assert lia.get("/curate?lang=en").text.count("is more than 30 days old") == 2


@on_sqlite
@pytest.mark.parametrize(("most", "said"), [(3, "2 names come"), (2, "2 or more names come")])
def test_the_hub_counts_similar_names_up_to_a_number(ours, client, monkeypatch, most, said):
    for module in ("projections.views.people", "api.pages.curating.hub"):
        monkeypatch.setattr(f"{module}.MOST_COUNTED", most)
    for name in ("Anna", "Anna", "Rosa Neri", "Neri Rosa", "Ugo"):
        ours.enter("Il pane", keepers=[name])

    assert said in client.get("/curate?lang=en").text
