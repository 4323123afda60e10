import pytest

from api.job_kinds import job_kinds
from archive.recordings.uploads import waiting_uploads
from exchange.speech.models import FILES
from tests.jobs import run_jobs

INSTALLATIONS = "/api/v1/speech/installations"


@pytest.fixture
def admin(ours, browser):
    return browser(headers=ours.bearer("admin"))


def uploaded(client, content):
    identifier = client.post("/api/v1/uploads", json={"size": len(content)}).json()["id"]
    client.patch(f"/api/v1/uploads/{identifier}", content=content, headers={"Upload-Offset": "0"})
    return identifier


def test_damaged_files_fail_with_their_cause_until_the_admin_gives_up(ours, admin):
    contents = dict.fromkeys(FILES, b"x") | {"checksums.json": b'{"model": "small", "sha256": {}}'}
    files = {name: uploaded(admin, content) for name, content in contents.items()}

    def small():
        return admin.get("/api/v1/speech/models").json()["items"][1]

    assert admin.post(INSTALLATIONS, json={"files": files}).status_code == 202
    assert small()["state"] == "waiting"
    assert run_jobs(ours.archive, job_kinds(ours.custode)) == {"failed": 1}
    assert (small()["state"], small()["cause"][:37]) == ("failed", "The model’s file model.bin is damaged")
    assert admin.delete(f"{INSTALLATIONS}/small").status_code == 204
    assert small()["state"] == "absent"
    assert [each.name for each in ours.custode.settings.models.iterdir() if each.is_dir()] == []


def test_no_path_of_the_server_can_be_named(ours, admin, tmp_path):
    refused = [
        admin.post(INSTALLATIONS, json=form)
        for form in (
            {"model": str(tmp_path)},
            {"files": {"model.bin": str(tmp_path)}},
            {"files": {"../../outside": uploaded(admin, b"x")}},
            {},
        )
    ]

    assert [each.status_code for each in refused] == [422, 404, 422, 422]
    assert list(tmp_path.rglob("outside")) == []
    assert waiting_uploads(ours.archive) == []
