import pytest
from fastapi.testclient import TestClient

from archive.integrity.verify import verify
from archive.storage import vault
from domain.errors import Forbidden, NotFound
from domain.media.description_fields import RecordingFields
from domain.privacy.levels import OPERATOR
from projections.register.place_names import all_names
from tests.application import application
from tests.association import MEMBER, PUBLIC, ocanto_record, registers, tells
from tests.command import Command
from tests.jobs import without_children
from tests.media import make_media
from tests.projections.places.placing import place, points, the_map

RIVA, ARCO = (45.88, 10.84), (45.91, 10.88)


def names(ours):
    return [(each.name, each.things, each.coordinates) for each in all_names(ours.custode.projector, OPERATOR)]


@without_children()
def test_a_name_is_placed_once_for_all_that_has_it_and_the_filters_narrow_the_map(ours):
    ours.enter("Pane", place="Riva", category="cibo")
    ours.enter("Forno", place="Riva", coordinates="45.5, 10.5")
    game = ours.add(ocanto_record(*tells("la lontra"), registers("Conta"), title="Veglia", place="Arco"))
    said = RecordingFields(title="Nella", place="RIVA ")
    ours.attach(make_media("wav"), "WEBVTT\n\n00:00.000 --> 00:00.500\nil mulino", description=said)
    assert (points(ours), the_map(ours).unplaced) == ({"Forno": (45.5, 10.5)}, 4)
    assert names(ours) == [("Arco", 2, None), ("Riva", 2, None)]

    place(ours, "riva", "45.88, 10.84")
    place(ours, "Arco", "45,91 10,88")
    ours.enter("Dopo", place="Riva")
    ours.enter("Simile", place="Rivà")
    ours.enter("Lunga", place="Riva del Garda")

    in_riva = dict.fromkeys(("Pane", "Nella", "Dopo"), RIVA) | {"Forno": (45.5, 10.5)}
    assert points(ours) == in_riva | {"Veglia": ARCO, "Conta": ARCO}
    assert points(ours, place="riva") == in_riva
    assert points(ours, category="cibo") == {"Pane": RIVA}
    assert points(ours, query="mulino") == points(ours, kind="recording") == {"Nella": RIVA}
    assert points(ours, query="lontra") == {"Veglia": ARCO}
    assert set(points(ours, game=game)) == {"Veglia", "Conta"}
    place(ours, "Arco", None)
    assert points(ours) == in_riva


def test_a_name_a_point_and_a_count_come_only_with_what_the_viewer_may_see(laptop):
    ours = laptop()
    ours.enter("Segreta", place="RIVA")
    ours.enter("Aperta", place="Riva", level="public")
    ours.enter("Senza consenso", place="Arco", level="public", keepers=["Nella"], coordinates="45.1, 10.1")
    ours.enter("Altrove", place="Dro")
    ours.add(ocanto_record(registers("Conta"), place="Arco"))
    ours.consent("Anna", "public")
    ours.set_level(ours.search("conta")[0]["id"], "public")
    place(ours, "RIVA", "45.88, 10.84")
    place(ours, "Arco", "45.91, 10.88")

    shown = the_map(ours, PUBLIC)

    assert [(each.name, each.total) for each in shown.places] == [("Riva", 1)]
    assert (shown.total, shown.unplaced, the_map(ours, MEMBER).total) == (1, 0, 5)
    with pytest.raises(Forbidden):
        place(ours, "Dro", "1.0, 1.0", viewer=MEMBER)
    with pytest.raises(NotFound):
        all_names(ours.custode.projector, MEMBER)


def test_a_placed_name_is_erased_with_the_last_thing_that_has_it(laptop):
    ours = laptop()
    ours.enter("Pane", place="Maso Zeni", keepers=["Nella"])
    other = ours.enter("Vino", place="maso zeni")
    place(ours, "Maso Zeni", "45.11111, 10.1")
    place(ours, "Maso Zeni", "45.22222, 10.1")
    assert "Zeni" not in str(ours.sql("SELECT state FROM stored_events"))

    ours.erasure(other, person=False).carry_out()
    assert points(ours) == {"Pane": (45.22222, 10.1)}
    erasure = ours.erasure(ours.person("Nella"))
    assert {"45.11111, 10.1", "45.22222, 10.1"} < {each.text for each in erasure.preview().texts}
    erasure.carry_out()

    assert list(vault.everything(ours.archive.database)) == []
    assert (names(ours), verify(ours.archive).faults) == ([], [])


def test_the_routes_and_the_commands_place_names_and_name_a_tile_server(laptop):
    ours = laptop()
    entry = ours.enter("Pane", place="<b>Riva</b>", level="public")
    client, admin = TestClient(application(ours.custode)), ours.bearer("admin")

    def refusal(method, path, **body):
        response = client.request(method, f"/api/v1/{path}", json=body, headers=admin)
        assert response.status_code == 422
        return response.text

    def pictures(address):
        return client.get(address).headers["content-security-policy"].split("img-src ")[1].partition(";")[0]

    assert "latitude" in refusal("PATCH", "places", name="Riva", coordinates="95, 10")
    assert "rough" in refusal("PATCH", "places", name="Riva")
    for host in ("https://*.a.example", "https://a.example;b", "https://{s}.a.example", "//a.example", "https://u@a"):
        assert "one host" in refusal("PUT", "tiles", address=host + "/{z}/{x}/{y}", attribution="A")
    client.patch("/api/v1/places", json={"name": "<b>Riva</b>", "coordinates": "45.88, 10.84"}, headers=admin)
    page = client.get("/map").text
    assert (f'href="/register/{entry}"' in page, "<b>Riva" in page, pictures("/map")) == (True, False, "'self'")

    command = Command(ours.custode.settings)
    command.run("places", "tiles", "https://Tiles.example:8443/{z}/{x}/{y}.png?k=1", "--attribution", "A")
    assert command.json("places", "set", "<b>riva</b>", "--rough")["coordinates"] == "45.88, 10.84"
    assert command.json("places", "map", "--as", "public") == client.get("/api/v1/map").json()
    assert (pictures("/map"), pictures("/register")) == ("'self' https://tiles.example:8443", "'self'")
    client.delete("/api/v1/tiles", headers=admin)
    assert pictures("/map") == "'self'"
