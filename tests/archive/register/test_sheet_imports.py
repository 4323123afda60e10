import gc
from datetime import timedelta
from functools import partial

import pytest

from archive.register import sheet_imports
from archive.storage.log import Commit
from domain.errors import Conflict, Forbidden, Malformed
from domain.privacy.levels import OPERATOR
from exchange.spreadsheets import read_sheet
from projections.views.imports import list_imports
from tests.archive.games.test_races import race
from tests.association import ALL, MEMBER, PUBLIC, ocanto_record, registers

SHEET = "titolo;custode;Scaffale\nIl forno;Rosa;A1\nIl forno;ROSA;A2\nLa fontana;Ines;\nLa conta;;\nIl canto;;\n"


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(sheet_imports, "ROWS_AT_A_TIME", 2)


def kept(association):
    return {bytes(value).decode() for (value,) in association.sql("SELECT value FROM vault")}


def test_equal_titles_stay_apart_and_each_distinct_keeper_becomes_one_person(ours):
    ours.enter("Prima", keepers=["Rosa"])

    assert ours.import_sheet(SHEET).added == 5

    assert {name: len(ids) for name, ids in ours.people().items()} == {"Rosa": 2, "Ines": 1}
    assert [ours.item(hit["id"], MEMBER).extra for hit in ours.search("forno")] == [
        {"Scaffale": "A2"},
        {"Scaffale": "A1"},
    ]
    assert [line["type"] for line in ours.events()].count("heritage.registered") == 6


def test_a_stored_batch_leaves_memory_without_the_collector(ours):
    def commits():
        return sum(type(each) is Commit for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before, held = commits(), []
        ours.import_sheet(SHEET, progress=lambda _rows: held.append(commits() - before))
    finally:
        gc.enable()

    assert held == [0, 0, 0]


def test_batches_grow_while_nobody_else_writes_and_shrink_when_somebody_does(ours):
    sizes = []

    def stored(rows):
        sizes.append(rows)
        if len(sizes) == 5:
            ours.enter("Intanto")

    ours.import_sheet("titolo\n" + "".join(f"Voce {number}\n" for number in range(29)), progress=stored)

    assert (sizes, len(set(ours.titles("voce")))) == ([2, 2, 2, 2, 8, 2, 2, 2, 2, 5], 29)


def test_a_keeper_is_mapped_to_a_known_person_and_a_mapping_that_fits_nobody_is_refused(ours):
    ours.enter("Prima", keepers=["Rosa Rossi"])
    rosa = ours.person("Rosa Rossi")

    with pytest.raises(Malformed, match="“Rsoa” is mapped"):
        ours.import_sheet(SHEET, people={"Rsoa": rosa})
    ours.import_sheet(SHEET, people={"rosa": rosa})

    assert (len(ours.search(keeper=rosa)), list(ours.people())) == (3, ["Rosa Rossi", "Ines"])


def test_the_level_of_an_import_holds_beside_each_keepers_consent(ours):
    with pytest.raises(Forbidden):
        ours.import_sheet(SHEET, MEMBER, "public")

    ours.import_sheet(SHEET, level="public")

    assert ours.titles("", PUBLIC) == ["Il canto", "La conta"]


def test_the_same_table_with_the_same_mapping_imports_once_until_it_is_withdrawn(ours):
    first = ours.import_sheet(SHEET)
    assert ours.import_sheet("\ufeff" + SHEET.replace(";", "\t").replace("\n", "\r\n"))[:3] == (first.batch, 0, True)
    assert ours.import_sheet(SHEET, columns={"place": "Scaffale"}, dry_run=True).added == 5
    entry = ours.search()[0]["id"]

    sheet_imports.withdraw_import(ours.archive, OPERATOR, first.batch)
    assert (ours.search(), len(ours.search(withdrawn=True)), ours.archive.gate(MEMBER).finds_entry(entry)) == (
        [],
        5,
        False,
    )

    assert ours.import_sheet(SHEET).added == len(ours.search("", MEMBER)) == 5
    assert [line.withdrawn for line in list_imports(ours.custode.projector, OPERATOR, ALL).items] == [False, True]


def test_play_goes_on_during_an_import_and_nothing_of_it_shows_before_its_end(ours):
    game, seen = ours.add(ocanto_record()), []

    def meanwhile(rows):
        ours.move(game, registers("Dal tavolo"))
        seen.append((set(ours.titles()), set(ours.people())))

    ours.import_sheet(SHEET, progress=meanwhile)

    assert seen == [({"Dal tavolo"}, {"Anna", "Bruno"})] * 3


def test_an_interrupted_import_leaves_no_word_and_can_be_made_again(ours):
    def interrupt(rows):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ours.import_sheet(SHEET, progress=interrupt, file_name="schede.csv")

    assert (kept(ours), ours.search(), ours.people()) == (set(), [], {})
    assert ours.import_sheet(SHEET).added == 5


def test_an_import_that_has_stood_still_is_cleared_at_a_later_start_and_cannot_wake_up(ours, open_archive, settings):
    def stand_still(rows):
        assert "Il forno" in kept(open_archive(settings))
        later = ours.archive.clock() + timedelta(minutes=11)
        assert kept(open_archive(settings, clock=lambda: later)) == set()

    with pytest.raises(Conflict, match="abandoned"):
        ours.import_sheet(SHEET, progress=stand_still)

    assert (kept(ours), ours.sql("SELECT * FROM imports_open")) == (set(), [])


def test_two_imports_of_one_file_at_once_publish_it_once(ours, open_archive, settings):
    theirs = open_archive(settings)

    ends = race(partial(ours.import_sheet, SHEET), partial(theirs.import_sheet, SHEET), between=(ours, theirs))

    assert sorted(end.added for end in ends) == [0, 5]
    assert (len(ours.search()), len(ours.sql("SELECT * FROM vault WHERE kind = 'words'"))) == (5, 7)


def test_erasing_one_row_leaves_the_others_their_headers_and_the_file_does_not_bring_it_back(ours):
    ours.import_sheet(SHEET)

    ours.erasure(ours.search("A1")[0]["id"], person=False).carry_out()

    assert ours.item(ours.search("forno")[0]["id"]).extra == {"Scaffale": "A2"}
    assert ours.import_sheet(SHEET).duplicate


def test_a_column_of_levels_closes_entries_by_itself_and_opens_them_only_when_named():
    saved = b"titolo;accesso\nUno;pubblico\nDue;archivisti\n"

    found, named = read_sheet(saved, {}), read_sheet(saved, {"level": "accesso"})

    assert ([row.level for row in found.rows], "--map level=" in found.warnings[0].en) == ([None, "archivists"], True)
    assert ([row.level for row in named.rows], list(named.warnings)) == (["public", "archivists"], [])


def test_a_column_that_closes_some_rows_is_refused_rather_than_ignored():
    with pytest.raises(Malformed, match=r"Row 3.*for archivists alone"):
        read_sheet(b"titolo;livello\nUno;archivisti\nDue;forse\n", {})
