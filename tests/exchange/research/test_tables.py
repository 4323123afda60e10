"""CSV and XLSX, read by frictionless, calamine and pandas."""

import csv
import io
import json
import re
from datetime import date
from pathlib import Path

import frictionless
import pytest
from python_calamine import CalamineWorkbook

from archive.register.sheet_imports import SheetImport
from domain.errors import FileFault, Malformed, TooLarge
from domain.privacy.levels import OPERATOR
from domain.register.heritage import EntryFields
from domain.register.sheet_imports import content_digest
from exchange.research import workbook
from exchange.spreadsheets import read_sheet
from tests.association import PUBLIC
from tests.exports import BASE_URL, FORMULAS, FULL_ENTRY, PRINTED, export, unzipped


@pytest.fixture(scope="module")
def folder(scene, tmp_path_factory):
    scene.export("csv").save(path := tmp_path_factory.mktemp("csv") / "tables")
    return path


@pytest.fixture(scope="module")
def tables(folder):
    package = frictionless.Package(folder / "datapackage.json")
    return {each.name: [row.to_dict() for row in each.read_rows()] for each in package.resources}


def sheets(saved):
    with CalamineWorkbook.from_filelike(io.BytesIO(saved)) as book:
        grids = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return {name: [dict(zip(header, row, strict=True)) for row in rows] for name, (header, *rows) in grids.items()}


def pick(rows, *columns, **where):
    return [tuple(row[each] for each in columns) for row in rows if where.items() <= row.items()]


def test_the_data_package_is_valid_with_its_keys_and_explains_every_column(folder):
    report = frictionless.validate(folder / "datapackage.json")
    package = json.loads((folder / "datapackage.json").read_bytes())

    assert report.flatten(["type", "message"]) == []
    assert len(report.tasks) == len(list(folder.glob("*.csv"))) == 16
    assert all(field["description"] for each in package["resources"] for field in each["schema"]["fields"])
    assert package["licenses"][0]["path"] == "https://creativecommons.org/licenses/by/4.0/"


def test_the_stated_amounts_are_those_of_the_tables(folder, tables):
    stated = json.loads((folder / "datapackage.json").read_bytes())["custode"]
    given = {name: [row for row in tables[name] if row.get("words", "given") == "given"] for name in tables}

    assert stated["included"] == {name: len(given[name]) for name in stated["included"]}
    unnamed = len(pick(tables["people"], "id", pseudonym=True))
    assert stated["withheld"] == {"entries": 2, "tellings": 2, "passages": 1, "recordings": 1, "names": unnamed}


def test_a_telling_comes_with_its_prompt_its_speakers_and_its_recording(scene, tables):
    told, corrected, withheld = (row for row in tables["tellings"] if row["game_id"] == scene.ocanto)
    item = scene.ours.item(told["id"], PUBLIC)

    assert (told["text"], told["prompt_en"], told["nature"]) == (PRINTED, item.title, item.nature)
    assert (told["speakers"], told["speaker_ids"], told["about_id"]) == ("Anna", scene.anna, item.about)
    assert (told["recording_id"], told["start_ms"], told["end_ms"]) == (scene.evening, 0, 900)
    assert told["address"] == f"{BASE_URL}/register/{item.id}"
    assert (corrected["text"], corrected["speakers"]) == ("Il forno era di tutti.", scene.pseudonym)
    assert (withheld["text"], withheld["words"]) == (None, "withheld")


def test_a_sentence_has_a_row_for_each_blunting_and_is_marked_as_fiction(scene, tables):
    assert pick(tables["sentences"], "blunting", "author_ids", "text", "current", "fiction") == [
        (0, scene.anna, "Salimmo sulla Torre.", False, True),
        (1, scene.bruno, "Volammo sulla Torre.", True, True),
        (2, scene.chiusa, None, False, True),
    ]
    assert pick(tables["tellings"], "text", "fiction", bluntings=2) == [("Volammo sulla Torre.", True)]
    assert pick(tables["world_changes"], "world", "element", "change", "fiction")[0] == (
        *("Brumalonga", "Torre", "entered", True),
    )
    assert pick(tables["recordings"], "id", "fiction", "file") == [
        (scene.evening, False, None),
        (scene.song, True, f"{scene.song}.mp3"),
    ]


def test_the_moves_are_those_of_the_replay(scene, tables):
    for game in (scene.ocanto, scene.tale, scene.mandarin):
        replayed = [(step["move"], " ".join(step["told"])) for step in scene.ours.steps(game, PUBLIC)[1:]]
        assert pick(tables["moves"], "move", "told", game_id=game) == [
            (move, told.replace("\r", "").replace("\x01", "\ufffd")) for move, told in replayed
        ]
    assert pick(tables["moves"], "kind", "player", "dice", id=f"{scene.ocanto}:5") == [
        ("roll", scene.pseudonym, "4; 4")
    ]


def test_a_persons_own_terms_travel_unless_they_could_give_a_name_away(scene, tables):
    assert pick(tables["people"], "name", "licence")[:2] == [("Anna", "Citate sempre Anna"), (scene.pseudonym, None)]


def test_a_csv_file_is_what_an_italian_excel_expects_and_no_cell_starts_a_formula(folder):
    for file in folder.glob("*.csv"):
        assert file.read_bytes().startswith(b"\xef\xbb\xbfid;")
        rows = csv.reader(io.StringIO(file.read_text("utf-8-sig")), delimiter=";")
        assert [cell for row in rows for cell in row if re.match(r"\s*[-=+@]", cell)] == []


def test_the_workbook_holds_the_same_tables_with_real_days_and_no_formula(scene, tables):
    saved = scene.bytes("xlsx")
    found = sheets(saved)

    for name, rows in tables.items():
        unguarded = [
            {key: re.sub("^'(?=['=+@-])", "", cell) if isinstance(cell, str) else cell for key, cell in row.items()}
            for row in rows
        ]
        assert [{key: None if cell == "" else cell for key, cell in row.items()} for row in found[name]] == unguarded
    assert found["games"][0]["played_on"] == date(2025, 3, 1)
    assert set(FORMULAS) < {row["title"] for row in found["entries"]}
    assert not any(b"<f>" in inside or b"<hyperlink" in inside for inside in unzipped(saved).values())
    assert pick(found["about"], "value", field="level") == [("public",)]


def entries_of(association):
    items = (association.item(hit["id"]) for hit in reversed(association.search(kind="entry")))
    return [(item.model_dump(include=set(EntryFields.model_fields)), item.speakers, item.level) for item in items]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_entries_table_imports_back_with_no_field_lost(ours, open_archive, format):
    ours.enter("Il pane", keepers=["Rosa; la fornaia", "Ines"], level="public", **FULL_ENTRY)
    ours.enter("Lunghissima", text="🍞 è " * 24_000 + "fine", tags=["[uno]"], level="archivists")
    for text in FORMULAS:
        ours.enter(text, text=text, tags=[text], period="01/02/1950")
    saved = b"".join(export(ours, format, "archivists").stream())
    theirs = open_archive()

    sheet = read_sheet(unzipped(saved)["entries.csv"] if format == "csv" else saved, {"level": "level"})
    SheetImport(theirs.archive, OPERATOR, sheet).run()

    assert (entries_of(theirs), list(sheet.warnings)) == (entries_of(ours), [])


def test_our_table_is_still_known_with_a_title_and_a_column_added_and_a_spoilt_cell_is_refused_by_its_row(folder):
    header, row, *_ = csv.reader(io.StringIO((folder / "entries.csv").read_text("utf-8-sig")), delimiter=";")

    def read(*rows):
        csv.writer(written := io.StringIO(), delimiter=";").writerows(rows)
        return read_sheet(written.getvalue().encode(), {})

    (entry,) = read(["Le mie schede"], [*map(str.upper, header), "Nota"], [*row, "mia"]).rows
    assert (entry.fields.extra, entry.level) == (FULL_ENTRY["extra"] | {"Nota": "mia"}, None)
    added = read([*header, "Nota", "Nota"], [*row, "mia", "non pubblicare", "oltre"])
    assert list(added.rows[0].fields.extra.values())[-3:] == ["mia", "non pubblicare", "oltre"]
    assert (added.rows[0].level, len(added.warnings)) == ("archivists", 1)
    assert added.released_digest == content_digest(read([*header, "Nota"], [*row, "non pubblicare"]))
    row[header.index("extra")] = "{rotto"
    with pytest.raises(Malformed, match="Row 2 is not as Custode exported it: `extra`"):
        read(header, row)


def test_a_table_longer_than_a_sheet_is_refused_and_leaves_no_file(scene, monkeypatch, tmp_path):
    monkeypatch.setattr(workbook, "MOST_ROWS", 3)

    with pytest.raises(TooLarge, match="Export `csv`"):
        scene.export("xlsx").save(tmp_path / "out" / "tables.xlsx")
    assert list((tmp_path / "out").iterdir()) == []


def test_a_folder_replaces_an_earlier_export_and_never_anything_else(scene, tmp_path):
    for game in (scene.tale, scene.ocanto):
        scene.export("csv", game=game).save(tmp_path / "out")
    (tmp_path / "out" / "notes.txt").write_text("mine")

    with pytest.raises(FileFault, match="holds other files"):
        scene.export("csv", game=scene.tale).save(tmp_path / "out")
    assert "La veglia" in (tmp_path / "out" / "games.csv").read_text("utf-8")
    assert [each.name for each in tmp_path.iterdir()] == ["out"]


def test_the_pandas_example_of_the_manual_runs(folder, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs" / "research.md").read_text("utf-8")
    monkeypatch.chdir(folder.parent)

    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], found := {})

    assert list(found["testimony"].text) == [PRINTED, "Il forno era di tutti."]
    assert set(found["testimony"].place) == {"Città"}
    assert "prompt_en" in capsys.readouterr().out
