"""Names that are somebody else's, several people's or nobody's, by command and by route."""

import pytest

from domain.text.names import is_placeholder
from exchange.spreadsheets import read_sheet
from tests.association import ocanto_record, registers

REGISTER = "/api/v1/register"


def test_only_what_stands_for_no_name_is_a_placeholder():
    nobody = (
        "anonimo|ANONIMA|n.d.|N. D.|n/d|n/a|NA|N.N.|-|--|—|?|???|…|(ignoto)|[sconosciuta]|Unknown|autore ignoto|#N/A"
    )
    people = "Anna|Nino|Na|Nadia|Anonimo Veneziano|Anonimo 2|N. Dini|Ignazio|X|李|🦊|SPEAKER_00"

    assert [name for name in f"{nobody}|{people}".split("|") if is_placeholder(name)] == nobody.split("|")


@pytest.mark.parametrize(
    ("keeper", "warning", "people"),
    [
        ("nella fabbri", "already has 1 person called Nella Fabbri", 2),
        ("Nella Fabbri, Marco", "one person's name", 2),
        ("n.d.", "nobody's name", 1),
    ],
)
@pytest.mark.parametrize("way", ["POST", "PATCH", "add", "correct"])
@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_it_succeeds_with_a_warning(ours, client, custode, way, keeper, warning, people):
    entry = ours.enter("Il pane", keepers=["Nella Fabbri"])

    if way.isupper():
        url = REGISTER if way == "POST" else f"{REGISTER}/{entry}"
        (said,) = client.request(way, url, json={"title": "Il vino", "keepers": [keeper]}).json()["warnings"]
    else:
        said = custode.run("entry", way, "Il vino" if way == "add" else entry, "--keeper", keeper).stderr

    assert (warning in said, len(ours.people())) == (True, people)


def test_a_warning_tells_nobody_of_a_person_whom_they_may_not_see(ours, browser):
    ours.add(ocanto_record(), level="archivists")

    told = [
        browser(headers=ours.bearer(role))
        .post(REGISTER, json={"title": "Il pane", "keepers": [name]})
        .json()["warnings"]
        for role, name in (("member", "Anna"), ("archivist", "Bruno"))
    ]

    assert list(map(len, told)) == [0, 1]


def test_a_sheet_makes_no_person_and_no_place_of_a_placeholder(ours):
    sheet = "Titolo;Informatore;Latitudine;Longitudine\nA;anonimo;46,07;11,12\nB;anonimo;0;0\nC;-|Rosa;0;9,2\n"

    ours.import_sheet(sheet)

    items = sorted((ours.item(hit["id"]) for hit in ours.search()), key=lambda item: item.title)
    assert [(len(each.keepers), each.coordinates) for each in items] == [(0, "46.07, 11.12"), (0, None), (1, "0, 9.2")]
    assert (list(ours.people()), ours.import_sheet(sheet).duplicate) == (["Rosa"], True)
    assert [each.en[:27] for each in read_sheet(sheet.encode(), {}).warnings] == [
        "Row 2: the keeper “anonimo”",
        "Row 4: the keeper “-” is no",
        "Row 3: the coordinates 0, 0",
    ]


def test_a_player_with_no_name_still_plays_and_has_a_consent_of_their_own(ours):
    receipt = ours.receipt(ocanto_record(registers("Il pane", "?"), players=[{"name": "?"}, {"name": "Anna"}]))

    assert (receipt.move, list(ours.people())) == (1, ["?", "Anna"])
    assert "nobody's name" in receipt.warnings[0].en
