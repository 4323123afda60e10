"""A spreadsheet that comes again, changed."""

from functools import partial

import pytest

from archive.register import sheet_imports
from archive.register.entries import Entries
from archive.register.sheet_imports import SheetImport, withdraw_import
from archive.register.sheet_updates import Order, update_import
from domain import streams
from domain.errors import Forbidden, Malformed
from domain.privacy.levels import OPERATOR
from domain.register.sheet_imports import content_digest
from exchange.spreadsheets import read_sheet
from projections.views.imports import list_imports
from projections.views.people import Directory
from tests.archive.games.test_races import race
from tests.association import ALL, MEMBER, PUBLIC
from tests.curator import correct, entry_reader, hearer, sound
from tests.postgres import on_sqlite

SHEET = "Inv;titolo;luogo;custode;livello\n1;Forno;Cles;Rosa;soci\n2;Fonte;Tuenno;Ines;archivisti\n3;Conta;;;soci\n"


@pytest.fixture
def batch(ours):
    return ours.import_sheet(SHEET).batch


def update(ours, batch, text, viewer=OPERATOR, columns=None, dry_run=False, key="Inv", **order):
    sheet = read_sheet(text.encode(), columns or {})
    return update_import(ours.archive, viewer, sheet, Order(batch, key, **order), dry_run=dry_run)


def entry(ours, title):
    return ours.item(ours.search(title)[0]["id"])


def held(updated):
    return [(each.key, each.column, each.why) for each in updated.left_out]


def test_only_the_changed_cells_are_corrected_once_and_new_rows_join_the_import(ours, batch, open_archive, settings):
    correct(ours, entry(ours, "Forno").id, title="Forno vecchio")
    header, *rows = SHEET.replace("Cles", "Malè").replace("Tuenno", "").splitlines()
    changed, size = "\n".join([header, "4;Canto;;Rosa;soci", rows[1], rows[0]]), ours.archive.log.size()

    seen = update(ours, batch, changed, dry_run=True)
    assert [(each.key, each.before, each.after) for each in seen.changes] == [
        ("2", "Tuenno", ""),
        ("1", "Cles", "Malè"),
    ]
    assert (seen.left_out, seen.missing, ours.archive.log.size()) == ([], [entry(ours, "Conta").id], size)
    theirs = open_archive(settings)
    race(partial(update, ours, batch, changed), partial(update, theirs, batch, changed), between=(ours, theirs))

    forno = entry(ours, "Forno")
    assert (forno.title, forno.place, forno.version, entry(ours, "Fonte").place) == ("Forno vecchio", "Malè", 3, None)
    assert (entry(ours, "Canto").keepers, ours.import_sheet(changed).duplicate) == ([ours.person("Rosa")], True)
    assert list_imports(ours.custode.projector, OPERATOR, ALL).items[0].entries == 4
    assert [each.after for each in update(ours, batch, changed.replace("Malè", "Denno")).changes] == ["Denno"]
    assert held(update(ours, batch, changed)) == [("1", "luogo", "corrected_out")]
    withdraw_import(ours.archive, OPERATOR, batch)
    assert ours.titles() == []


@on_sqlite
def test_what_was_corrected_out_or_erased_does_not_come_back(ours, batch):
    forno = entry(ours, "Forno")
    correct(ours, forno.id, place="In valle")
    ours.erasure(forno.references["place"], person=False).carry_out()
    ours.erasure(ours.person("Ines")).carry_out()
    changed = SHEET.replace("Cles", "Cles (TN)").replace("Conta;;", "Conta;;Ines") + "4;Canto;;;soci\n"

    assert held(update(ours, batch, changed)) == [
        ("1", "luogo", "by_hand"),
        ("3", "custode", "erased"),
        ("2", None, "maybe_erased"),
        ("4", None, "maybe_erased"),
    ]
    update(ours, batch, changed, new=["4"])
    assert (sorted(ours.titles()), list(ours.people()), ours.search("Cles")) == (
        ["Canto", "Conta", "Forno"],
        ["Rosa"],
        [],
    )


@on_sqlite
def test_an_update_closes_and_never_opens(ours, batch):
    ours.consent("Rosa", "archivists")
    changed = (
        SHEET.replace("archivisti", "pubblico").replace("Rosa", "Ugo").replace("Conta;;;soci", "Conta;;;archivisti")
    )

    done = update(ours, batch, changed, columns={"level": "livello"})

    assert (held(done), ours.titles("", MEMBER)) == ([("1", "custode", "opens"), ("2", "livello", "opens")], [])
    ours.set_level(conta := entry(ours, "Conta").id, "public")
    update(ours, batch, changed.replace("Cles", "Malè"))
    assert (entry_reader(ours, conta), "Ugo" in ours.people()) == ("public", False)
    renamed = SHEET.replace("2;Fonte", "9;Fonte").replace("archivisti", "soci")
    assert held(update(ours, batch, renamed))[-1] == ("9", None, "maybe_renamed")
    assert [each.level for each in update(ours, batch, renamed, new=["9"]).added] == ["archivists"]


@on_sqlite
def test_a_stricter_level_closes_the_files_too_and_opens_none(ours):
    batch = ours.import_sheet("Inv;titolo;livello\n1;Forno;pubblico\n", level="public").batch
    tapes = [ours.attach(sound(), entry=entry(ours, "Forno").id, level=each) for each in ("public", "archivists")]

    update(ours, batch, "Inv;titolo;livello\n1;Forno;soci\n")

    assert [hearer(ours, each) for each in tapes] == ["members", "archivists"]


@on_sqlite
def test_keepers_stay_who_they_were_and_change_only_with_their_cell(ours):
    ours.enter("Prima", keepers=["Rosa Rossi"])
    batch = ours.import_sheet(SHEET, people={"Rosa": ours.person("Rosa Rossi")}).batch

    done = update(ours, batch, SHEET.replace("Ines", "Ugo") + "4;Canto;;Rosa;soci\n")

    assert ([each.after for each in done.changes], done.taken_for) == (["Ugo"], {"Rosa": "Rosa Rossi"})
    assert [entry(ours, each).keepers for each in ("Canto", "Fonte")] == [
        [ours.person("Rosa Rossi")],
        [ours.person("Ugo")],
    ]


@on_sqlite
def test_a_faulty_update_stores_nothing(ours, batch):
    changed, size = SHEET.replace("Cles", "Malè"), ours.archive.log.size()
    for text, options, cause in (
        (changed + "01;Altro;;;soci\n", {}, "Rows 2 and 5 have the same key"),
        (changed + ";Altro;;;soci\n", {}, "Row 5 has nothing under"),
        (changed, {"key": "Boh"}, "one of the columns"),
        (changed.replace("Inv", "Numero"), {"key": "Numero"}, "earlier import has nothing"),
        (changed, {"columns": {"keeper": ""}}, "column of keepers"),
    ):
        with pytest.raises(Malformed, match=cause):
            update(ours, batch, text, **options)
    with pytest.raises(Forbidden):
        update(ours, batch, changed, MEMBER)
    assert ours.archive.log.size() == size


@on_sqlite
def test_a_table_that_was_read_otherwise_is_a_duplicate_and_can_be_mended(ours, monkeypatch):
    saved = b"Inv;titolo;paese\n1;Forno;Cles\n"
    first = read_sheet(saved, {"place": ""})
    today = read_sheet(saved, {})._replace(released_digest=content_digest(first))
    not_the_releases = SheetImport(ours.archive, OPERATOR, first).run().batch
    assert not SheetImport(ours.archive, OPERATOR, today).run(dry_run=True).duplicate
    withdraw_import(ours.archive, OPERATOR, not_the_releases)
    with monkeypatch.context() as released:
        released.setattr(sheet_imports, "content_stream", streams.sheet)
        batch = SheetImport(ours.archive, OPERATOR, first, "public").run().batch
    assert SheetImport(ours.archive, OPERATOR, first).run().duplicate
    assert SheetImport(ours.archive, OPERATOR, today).run()[:3] == (batch, 0, True)

    update(ours, batch, saved.decode() + "2;Fonte;\n", level="public")

    assert (entry(ours, "Forno").place, entry(ours, "Forno").extra) == ("Cles", {"Inv": "1"})
    with ours.custode.projector.reading() as tables:
        assert len(tables.run("SELECT id FROM #offers WHERE opens = ''")) == len(ours.titles("", PUBLIC)) == 2


def test_the_people_of_a_withdrawn_import_are_marked_and_used_again(ours, batch):
    def listed(viewer=OPERATOR, **options):
        lines = Directory(ours.custode.projector, viewer).all(ALL, **options).items
        return [(each.name, each.entries, each.left_behind) for each in lines]

    forno = entry(ours, "Forno").id
    Entries(ours.archive, OPERATOR).withdraw(forno)
    assert not ours.item(forno).import_withdrawn
    withdraw_import(ours.archive, OPERATOR, batch)
    assert (listed(), ours.item(forno).import_withdrawn) == ([("Rosa", 0, True), ("Ines", 0, True)], True)
    assert listed(MEMBER) == listed(without_consent=True) == []

    ours.import_sheet(SHEET.replace("Cles", "Malè"))
    ours.import_sheet("titolo;custode\nAltro;Rosa\n")

    assert listed() == [("Rosa", 1, False), ("Ines", 1, False), ("Rosa", 1, False)]
