"""A consent's signed form, from its upload to its erasure."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from typing import get_args

import pytest

from api.settings import Settings
from archive.integrity.verify import verify
from archive.narrators.links import issue_link
from archive.people.commands import People
from archive.recordings.consent_forms import ConsentForms
from domain.errors import NotFound
from domain.media.types import DOCUMENT_KINDS, PHOTOGRAPH_KINDS
from domain.privacy.levels import OPERATOR, Viewer
from domain.privacy.people import FormType
from tests.api.planted_scene import uploaded
from tests.command import Command
from tests.curator import everything
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.media import make_media, make_pdf

PHOTO = make_media("png")
DIGEST = sha256(PHOTO).hexdigest()


@pytest.fixture
def rosa(ours):
    ours.enter("Il forno", keepers=["Rosa"], level="public")
    ours.consent("Rosa", "public", named=True)
    return ours.person("Rosa")


def attach(client, person, content=PHOTO, **fields):
    return client.post(f"/api/v1/people/{person}/forms", json={"upload": uploaded(client, content), **fields})


def forms(client, person):
    consents = client.get(f"/api/v1/people/{person}").json()["consents"]
    return [[form["id"] for form in each["signed_forms"]] for each in consents]


def test_a_form_is_for_archivists_alone_however_open_its_consent(ours, rosa, client, browser):
    form = attach(client, rosa).json()["id"]
    address, link = f"/api/v1/people/{rosa}/forms/{form}", issue_link(ours.archive, OPERATOR, rosa).token
    narrator = browser(headers={"Authorization": f"Bearer {link}"})

    assert (client.get(address).content, forms(client, rosa)) == (PHOTO, [[form]])
    for other in (browser(), narrator, browser(headers=ours.bearer("member"))):
        answers = other.get(address), other.get(f"{address}/picture"), other.delete(address)
        assert {each.status_code for each in answers} <= {401, 403, 404}
    assert client.get(f"/api/v1/recordings/{form}/media").status_code == 404
    assert form not in narrator.get("/api/v1/narrator").text
    held = everything(ours, Viewer("members"))
    assert ("Rosa" in held, form in held, DIGEST in held) == (True, False, False)
    with zipfile.ZipFile(io.BytesIO(ours.export("bag"))) as bag:
        assert PHOTO not in map(bag.read, bag.namelist())
    assert [hit["title"] for hit in ours.search()] == ["Il forno"]


def test_each_form_stays_with_its_consent_through_a_merge_and_goes_with_the_person(ours, rosa, client):
    first = client.get(f"/api/v1/people/{rosa}").json()["consents"][0]["id"]
    ours.consent("Rosa", "members")
    newer = attach(client, rosa).json()["id"]
    survivor = People(ours.archive, OPERATOR).add("Rosa Ortica")
    People(ours.archive, OPERATOR).merge(survivor, [rosa])
    older = attach(client, survivor, make_media("jpeg"), consent=first).json()["id"]

    assert forms(client, survivor) == [[older], [newer], []]
    assert client.get(f"/api/v1/people/{survivor}/forms/{newer}").content == PHOTO
    assert "copia del tuo modulo firmato" in client.get(f"/api/v1/people/{survivor}/export?format=html").text
    assert DIGEST in [each.text for each in ours.erasure(survivor).preview().texts]
    assert (
        "Signed consent forms: 2." in client.get(f"/people/{survivor}/erasure", headers={"Accept-Language": "en"}).text
    )

    ours.erasure(survivor).carry_out()

    assert (ours.archive.media.stored(), verify(ours.archive).ok) == (set(), True)
    assert client.get(f"/api/v1/people/{survivor}/forms/{newer}").status_code == 404


def test_a_form_is_verified_and_backed_up_and_once_removed_no_restore_brings_it_back(
    ours, rosa, client, open_archive, tmp_path
):
    kept, removed = (attach(client, rosa, each).json()["id"] for each in (PHOTO, make_media("jpeg")))
    back_up(ours, tmp_path / "old.zip")

    assert client.delete(f"/api/v1/people/{rosa}/forms/{removed}").status_code == 204
    back_up(ours, tmp_path / "new.zip")
    restore_into(restored := open_archive(Settings(data=tmp_path / "restored")), tmp_path / "old.zip")

    assert forms(client, rosa) == [[kept]]
    assert ours.archive.media.stored() == restored.archive.media.stored() == {DIGEST}
    assert ConsentForms(restored.archive, OPERATOR, rosa).find(kept).path.read_bytes() == PHOTO
    assert verify(restored.archive).ok
    ours.archive.media.path(DIGEST).unlink()
    assert not verify(ours.archive).ok
    assert client.get(f"/api/v1/people/{rosa}/forms/{kept}").status_code == 503


def test_a_form_sent_again_or_twice_at_once_is_stored_once(rosa, client):
    bodies = [{"upload": uploaded(client, PHOTO)} for _turn in range(2)]

    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda body: client.post(f"/api/v1/people/{rosa}/forms", json=body), bodies))
    (form,) = {each.json()["id"] for each in answers}

    assert client.post(f"/api/v1/people/{rosa}/forms", json={"upload": form}).json() == {"id": form}
    assert forms(client, rosa) == [[form]]


def test_a_form_may_be_in_any_format_of_photographs_and_documents():
    assert set(get_args(FormType)) == {kind.media_type for kind in (*PHOTOGRAPH_KINDS, *DOCUMENT_KINDS)}


def test_what_cannot_be_attached_is_refused_and_leaves_no_file(ours, rosa, client):
    unasked = People(ours.archive, OPERATOR).add("Bruno")

    assert "consent first" in attach(client, unasked).json()["detail"]
    assert "no consent “x”" in attach(client, rosa, consent="x").json()["detail"]
    assert "PDF or a photograph" in attach(client, rosa, make_media("wav", 0.1)).json()["detail"]
    assert ours.archive.media.stored() == set()


def test_an_erasure_that_comes_while_a_form_is_stored_wins(ours, rosa, tmp_path, monkeypatch):
    (tmp_path / "form.png").write_bytes(PHOTO)
    store = ours.archive.log.store

    def erase_first(commit):
        monkeypatch.setattr(ours.archive.log, "store", store)
        ours.erasure(rosa).carry_out()
        store(commit)

    monkeypatch.setattr(ours.archive.log, "store", erase_first)
    with pytest.raises(NotFound):
        ConsentForms(ours.archive, OPERATOR, rosa).attach(tmp_path / "form.png")

    assert (ours.archive.media.stored(), verify(ours.archive).ok) == (set(), True)


def test_a_secretary_attaches_saves_and_removes_a_pdf_by_commands(tmp_path):
    local, signed = Command(Settings(data=tmp_path / "data")), make_pdf("Firmato: Rosa")
    (tmp_path / "modulo.pdf").write_bytes(signed)
    person = local.json("person", "add", "Rosa")["id"]
    local.run("person", "consent", person, "--words", "public", "--voice", "public")

    form = local.json("person", "form", "add", person, tmp_path / "modulo.pdf")["id"]
    local.run("person", "form", "save", person, form, "--out", tmp_path / "copia.pdf")

    assert (tmp_path / "copia.pdf").read_bytes() == signed
    assert f"signed form {form} (application/pdf" in local.run("person", "show", person).stdout
    assert "a signed consent form" in local.run("person", "form", "remove", person, form, status=1).stdout
    local.run("person", "form", "remove", person, form, "--yes")
    assert form not in local.run("person", "show", person).stdout
