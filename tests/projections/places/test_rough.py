"""Exact coordinates are planted by every way in, and sought in every way out."""

import pytest
from fastapi.testclient import TestClient

from api.pages.site.export import SiteExport
from api.pages.site.watching import watched
from archive.integrity.verify import verify
from archive.publishing.identity import set_identity
from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from domain.errors import Conflict
from domain.media.description_fields import RecordingFields
from domain.privacy.levels import OPERATOR
from domain.publishing.identity import IdentityForm
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.exports.formats import FORMATS
from projections.export.guard import ExportGuard
from projections.register.map_view import map_view
from tests.application import application
from tests.association import MEMBER, PUBLIC, RESEARCHER, ocanto_record, registers
from tests.curator import correct
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.exports import all_text, export
from tests.jobs import run_jobs, without_children
from tests.media import make_media
from tests.projections.places.placing import mark, place, points

PLANTED = "46.07319"
ROUNDED = "46.05, 11.10"


def exact(number):
    return f"{PLANTED}{number}, 11.12345"


def plant(ours):
    """Gives the entries, a game and a recording."""
    public = {"level": "public"}
    own = ours.enter("Propria", coordinates=exact(1), **public)
    correct(ours, own, coordinates=exact(2))
    twin, later_twin = (ours.enter("Doppia", coordinates=exact(3), **public) for _ in range(2))
    Entries(ours.archive, OPERATOR).merge(own, [twin])
    mark(ours, own)
    Entries(ours.archive, OPERATOR).merge(own, [later_twin])
    correct(ours, own, coordinates=exact(4))
    before = registers("Giocata prima", place="Maso", coordinates=exact(5))
    game = ours.add(ocanto_record(before, title="Veglia", place="Maso"), **public)
    ours.consent("Anna", "public")
    moved = ours.enter("Spostata", coordinates=exact(6), place="Riva", **public)
    ours.enter("Di nome", place="Maso", **public)

    place(ours, "maso", exact(7), rough=True)

    ours.move(game, registers("Giocata dopo", place="Maso", coordinates=exact(8)))
    ours.enter("Scritta dopo", place="MASO", coordinates=exact(9), **public)
    ours.import_sheet(f"titolo;luogo;coordinate\nImportata;Maso;{exact(11)}\n", level="public")
    correct(ours, moved, place="Maso")
    cue, said = "WEBVTT\n\n00:00.000 --> 00:00.500\nil mulino", RecordingFields(title="Nastro", place="Maso")
    recording = ours.attach(make_media("wav"), cue, description=said, speakers=[ours.person("Anna")], **public)
    return [twin, later_twin, *(each["id"] for each in ours.search(kind="entry"))], game, recording


@without_children()
def test_exact_coordinates_leave_the_association_in_no_format(laptop, tmp_path):
    ours = laptop()
    home = {"region": "Trentino-Alto Adige", "province": "TN", "municipality": "Trento"}
    set_identity(ours.archive, OPERATOR, IdentityForm(name="A", contact="a@a.example", identifier="a.example", **home))
    entries, game, recording = plant(ours)
    run_jobs(ours.archive)
    client = TestClient(application(ours.custode))

    assert set(points(ours, PUBLIC).values()) == set(points(ours, RESEARCHER).values()) == {(46.05, 11.1)}
    assert len(points(ours, PUBLIC)) == 9
    assert all(str(latitude).startswith(PLANTED) for latitude, _ in points(ours, MEMBER).values())
    assert ours.search("073194", PUBLIC) == ours.search("0731*", RESEARCHER) == []

    pages = ["/map", "/register", f"/games/{game}", f"/recordings/{recording}"]
    pages += [f"/register/{each}" for each in entries]
    pages += [f"/register/{each}?version={n + 1}" for each in entries for n in range(ours.item(each).version)]
    addresses = [*pages, *(f"/api/v1{each}" for each in pages), f"/api/v1/games/{game}/replay"]
    given = {each: client.get(each) for each in (*addresses, "/oai?verb=ListRecords&metadataPrefix=oai_dc")}
    assert [address for address, each in given.items() if each.status_code != 200] == []
    texts = {address: each.text for address, each in given.items()}
    for name, about in FORMATS.items():
        scope = {"game": {"game": game}, "transcript": {"recording": recording}}.get(about.of_one, {})
        saved = b"".join(export(ours, name, **scope).stream())
        texts[name] = all_text(saved)
        if name == "bag":
            (tmp_path / "bag.zip").write_bytes(saved)
    texts["site"] = all_text(b"".join(SiteExport(ours.custode, OPERATOR).stream()))
    texts["the game's bag"] = all_text(b"".join(export(ours, "bag", "researchers", game=game).stream()))

    assert [name for name, text in texts.items() if PLANTED in text] == []
    rounded = {name for name, text in texts.items() if ROUNDED in text}
    assert rounded >= {
        "csv",
        "xlsx",
        "docx",
        "bag",
        "record",
        "events",
        "site",
        f"/register/{entries[0]}",
        list(given)[-1],
    }
    assert 'data-at="46.05,11.1"' in texts["site"]
    with bag_files(tmp_path / "bag.zip") as files:
        assert (verify_bag(files, None).faults, verify(ours.archive).faults) == ([], [])
    assert PLANTED in all_text(b"".join(export(ours, "events", "members").stream()))


def test_an_entry_gets_its_exact_coordinates_back_unless_its_place_is_rough(laptop):
    ours = laptop()
    entry = ours.enter("Pane", place="Maso", coordinates=exact(1), level="public")
    place(ours, "Maso", rough=True)
    correct(ours, entry, text="di segale")
    shown = [ours.item(entry, viewer) for viewer in (PUBLIC, MEMBER)]
    assert [(each.coordinates, each.rough, each.exact_coordinates) for each in shown] == [
        (ROUNDED, True, None),
        (ROUNDED, True, exact(1)),
    ]
    with pytest.raises(Conflict, match="Maso"):
        mark(ours, entry, rough=False)

    place(ours, "Maso", rough=False)
    assert ours.item(entry, PUBLIC).coordinates == ROUNDED
    mark(ours, entry, rough=False)

    assert (ours.item(entry, PUBLIC).coordinates, ours.item(entry).rough) == (exact(1), False)


@pytest.mark.parametrize("overtaken", ["the entry", "the mark"])
def test_an_entry_that_is_written_while_its_place_is_marked_is_rough(laptop, monkeypatch, overtaken):
    ours = laptop()
    acts = [
        lambda: ours.enter("Pane", place="Maso", coordinates=exact(1), level="public"),
        lambda: place(ours, "Maso", rough=True),
    ]
    slow, quick = acts if overtaken == "the entry" else acts[::-1]
    store = ours.archive.log.store

    def late(commit):
        monkeypatch.undo()
        commit.finishing.insert(0, quick)
        store(commit)

    monkeypatch.setattr(ours.archive.log, "store", late)
    slow()

    assert points(ours, PUBLIC) == {"Pane": (46.05, 11.1)}


def test_an_export_that_has_read_a_position_stops_when_its_place_is_made_rough(laptop):
    ours = laptop()
    ours.enter("Pane", place="Maso", level="public")
    place(ours, "Maso", exact(1))
    guard = ExportGuard(ours.archive, PUBLIC)
    map_view(watched(ours.custode, lambda kept: guard.hold(kept.owner, [kept])).projector, PUBLIC)
    place(ours, "Altrove", exact(2), rough=True)
    guard.check()

    place(ours, "Maso", rough=True)

    with pytest.raises(Conflict, match="closed"):
        guard.check()
    place(ours, "Maso", exact(3))
    assert points(ours, PUBLIC) == {"Pane": (46.05, 11.1)}
    place(ours, "Maso", rough=False)
    assert (points(ours, PUBLIC), verify(ours.archive).faults) == ({"Pane": (46.073193, 11.12345)}, [])


def test_a_row_stays_rough_when_its_sheet_is_withdrawn_and_imported_again(laptop):
    ours, sheet = laptop(), f"titolo;coordinate\nCasa;{exact(1)}\nPiazza;45.123, 10.123\n"
    first = ours.import_sheet(sheet, level="public")
    mark(ours, ours.search("casa")[0]["id"])
    withdraw_import(ours.archive, OPERATOR, first.batch)

    ours.import_sheet(sheet, level="public")

    assert points(ours, PUBLIC) == {"Casa": (46.05, 11.1), "Piazza": (45.123, 10.123)}


def test_a_restore_never_makes_a_rough_place_exact_again(laptop, tmp_path):
    ours, restored = laptop(), laptop()
    own = ours.enter("Propria", coordinates=exact(1), level="public")
    ours.enter("Di nome", place="Maso", level="public")
    ours.enter("Tolta", place="Baita", level="public")
    place(ours, "Maso", exact(2))
    place(ours, "Baita", exact(3))
    back_up(ours, backup := tmp_path / "backups" / "before.zip")
    correct(ours, own, coordinates=exact(4))
    mark(ours, own)
    place(ours, "Maso", rough=True)
    place(ours, "Baita", None)
    ours.custode.lists.catch_up(patience=60)

    restore_into(restored, backup)

    assert points(restored, PUBLIC) == dict.fromkeys(("Propria", "Di nome"), (46.05, 11.1))
    assert points(restored, MEMBER)["Propria"] == (46.073191, 11.12345)
    assert PLANTED not in all_text(b"".join(export(restored, "bag").stream()))
    assert verify(restored.archive).faults == []
