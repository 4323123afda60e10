import json

import pytest

from tests.association import ocanto_record, registers

ITALIAN = {"Content-Language": "it"}


def preview(client, name, saved, language):
    upload = client.post("/api/v1/uploads", json={"size": len(saved)}).headers["location"]
    client.patch(upload, content=saved, headers={"Upload-Offset": "0"})
    return client.get(f"/curate/imports/{upload.rpartition('/')[2]}", params={"name": name, "lang": language}).text


def test_a_refusal_made_of_another_is_whole_in_each_language(client):
    saved = b"titolo;natura\nIl forno;boh"

    refused = client.post("/api/v1/imports", params={"map": "nature=natura"}, content=saved, headers=ITALIAN).json()

    assert refused["message"] == (
        "Riga 2: sotto “natura” c’è “boh”, ma il valore deve essere ricordo, tradizione o inventato."
    )
    assert refused["detail"].startswith("Row 2: “boh” under “natura” must be memory (ricordo)")


def test_only_those_who_type_are_told_of_options(client):
    refused = client.post("/api/v1/imports", content=b"a;b\nc;d", headers={"Content-Language": "en"}).json()

    assert refused["message"] == "No column gives a title. Row 1 has the headers “a” and “b”."
    assert refused["detail"] == f"{refused['message']} Say which is the title: --map title=COLUMN."


@pytest.mark.parametrize(
    ("headers", "warning"),
    [
        (ITALIAN, "Riga 1: sta sopra l’intestazione, perciò resta fuori. C’è scritto “Elenco”."),
        ({}, "Row 1 is above the header, and is left out: “Elenco”."),
    ],
)
def test_a_warning_comes_in_the_language_of_the_page_that_asked(client, headers, warning):
    saved = b"Elenco\ntitolo;luogo\nIl forno;Trento"

    assert client.post("/api/v1/imports", content=saved, headers=headers).json()["warnings"] == [warning]


@pytest.mark.parametrize(("language", "control"), [("it", "scegliere qui sopra"), ("en", "row by row” above")])
def test_a_preview_names_its_own_control_and_no_option(client, language, control):
    page = preview(client, "voci.csv", b"titolo;accesso\nIl forno;pubblico", language)

    assert (control in page, "--map" in page) == (True, False)


def test_a_preview_says_which_move_of_a_record_is_at_fault(client):
    page = preview(client, "serata.json", json.dumps(ocanto_record() | {"moves": [3]}).encode(), "it")

    assert "Mossa 1: Una mossa è un solo oggetto JSON" in page


def test_a_namesake_is_pointed_out_in_italian(client):
    client.post("/api/v1/people", json={"name": "Anna"})

    posted = client.post("/api/v1/games", json=ocanto_record(registers("Il forno")), headers=ITALIAN).json()

    assert posted["warnings"][0].startswith("Nell’archivio c’è già chi si chiama Anna.")


def test_a_verification_tells_its_faults_in_italian(client):
    verdict = client.post("/api/v1/verifications", json={"seal": f"custode1:5000:{'0' * 64}"}, headers=ITALIAN).json()

    assert verdict["faults"][0]["what"].startswith("Il sigillo copre 5.000 eventi")


def test_a_persons_own_page_tells_their_moves_in_its_language(client, ours):
    ours.add(ocanto_record(registers("Il forno")))
    export = f"/api/v1/people/{ours.person('Anna')}/export"

    pages = [client.get(export, params={"format": "html", "lang": each}).text for each in ("it", "en")]

    assert ("Anna registra «Il forno»" in pages[0], "Anna registers “Il forno”" in pages[1]) == (True, True)
