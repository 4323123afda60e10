import pytest
from fastapi.testclient import TestClient

from api.http.backup_places import allowed_places
from api.settings import Settings
from api.wiring import Custode
from tests.application import application
from tests.association import Association
from tests.sticks import Stick

FOLDERS = "/api/v1/autobackup/folders"


@pytest.fixture
def admin(tmp_path):
    (allowed := tmp_path / "allowed").mkdir()
    with Custode(Settings(data=allowed / "archive", backup_folders=str(allowed))) as custode:
        Stick(ours := Association(custode), tmp_path / "first")
        yield TestClient(application(custode), headers=ours.bearer("admin"))


def test_only_the_folders_that_the_operator_allows_are_listed_or_chosen(admin, tmp_path):
    allowed = tmp_path / "allowed"
    for name in ("Copie", ".ssh", "../allowed too"):
        (allowed / name).mkdir()
    (allowed / "link").symlink_to(tmp_path)

    def places(**where):
        return [each["name"] for each in admin.get("/api/v1/autobackup/places", params=where).json()["folders"]]

    assert (places(), places(folder=str(allowed))) == (["allowed"], ["Copie"])
    for barred in ("..", "../allowed too", "link/out", ".ssh", "archive/media"):
        assert admin.post(FOLDERS, json={"folder": f"{allowed}/{barred}"}).status_code == 403, barred
        assert admin.get("/api/v1/autobackup/places", params={"folder": f"{allowed}/{barred}"}).status_code == 403
    for unfit in ("Copie", "", "~nobody-of-that-name", f"{allowed}/\0"):
        assert admin.post(FOLDERS, json={"folder": unfit}).status_code == 422, unfit
    assert admin.post(FOLDERS, json={"folder": f"{allowed}/{'x' * 300}"}).status_code == 409
    added = admin.post(FOLDERS, json={"folder": f"{allowed}/Copie"}).json()
    assert [each["kind"] for each in admin.get("/api/v1/autobackup").json()["folders"][0]["warnings"]] == [
        "never",
        "own-disk",
    ]
    assert admin.delete(f"{FOLDERS}/{added['id']}").status_code == 204


def test_a_token_cannot_have_the_backups_made_for_another_key(admin):
    refused = admin.post("/api/v1/autobackup/keys", json={"current": "anything at all"})

    assert (refused.status_code, refused.json()["detail"]) == (422, "That is not your password.")


@pytest.mark.parametrize(("base_url", "offered"), [(None, True), ("https://archivio.example", False)])
def test_a_laptop_allows_the_users_own_folder_and_a_server_none(tmp_path, monkeypatch, base_url, offered):
    monkeypatch.setenv("HOME", str(tmp_path))
    with Custode(Settings(base_url=base_url)) as custode:
        assert (tmp_path in allowed_places(custode).roots) == offered
