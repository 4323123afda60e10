"""Sheets that were once misread, each with its right values."""

import io
from datetime import date
from functools import cache
from pathlib import Path

import pytest
import xlsxwriter

from domain.errors import Malformed
from domain.register.sheet_imports import content_digest
from domain.text.feast_days import feast_days_of
from domain.text.periods import years_of
from exchange.spreadsheets import cells, read_sheet
from exchange.spreadsheets.number_formats import shown
from tests.exchange.spreadsheets.test_reading import read, titles
from tests.exchange.spreadsheets.test_workbooks import ods, ods_cell, ods_row

CASES = Path(__file__).with_name("cases")
RELEASED = {
    "04-periods.csv": "80c593f39384",
    "05-shown-formats.xlsx": "beb8d1077cdf",
    "06-link-and-note.xlsx": "ea570f84f881",
    "07-first-name-as-title.csv": "b50701ce39ef",
    "08-placeholders.csv": "0cc684a30b3a",
    "09-degrees-minutes.csv": "15b22e79fb2f",
    "11-closed-rows.csv": "45116333d3c7",
}
"""The start of the digest by which the first release knew each file that it took."""


@cache
def case(name):
    return read_sheet(next(CASES.glob(f"{name}*")).read_bytes(), {})


def said(sheet):
    return " ".join(each.en for each in sheet.warnings)


def values(sheet, field):
    return [getattr(row.fields, field) for row in sheet.rows]


@pytest.mark.parametrize("name", RELEASED)
def test_a_file_that_the_release_imported_is_known_again(name):
    sheet = case(name[:2])
    assert (sheet.released_digest or content_digest(sheet))[:12] == RELEASED[name]


def test_periods_give_their_years_and_a_doubt_is_told():
    years = [years_of(each) for each in values(case("04"), "period")]
    assert years == [(1300, 1499), (840, 1599), (2003, 2003), (1920, 1929), None]
    assert "Row 4: “2003-07”" in said(case("04"))


def test_a_cell_reads_as_it_shows():
    assert values(case("05"), "period") == ["19-Mar", "1952"]
    assert values(case("05"), "extra") == [{"Inventario": "00042"}, {"Inventario": "7.10"}]


@pytest.mark.parametrize(
    ("plain", "code", "text"),
    [
        ("42", '"INV-"000\\-00', "INV-000-42"),
        ("0.125", "0.0%", "12.5%"),
        ("-1234.5", "#,##0.00\\ [$€-410];[Red]-#,##0.00", "-1234.50 €"),
        ("2024-03-19", "[$-410]d\\ mmmm;@", "19 marzo"),
        ("2024-03-19", "dd/mm", "19/03"),
        ("1952-03-01", "mmm-yy", "Mar-1952"),
        ("21:30:00", "h:mm", "21:30"),
    ],
)
def test_a_format_is_followed(plain, code, text):
    assert shown(plain, code) == text


def test_links_and_notes_are_kept():
    note = "La famiglia chiede di non pubblicare"
    assert values(case("06"), "extra") == [
        {"Audio": "ascolta", "Audio (link)": "https://example.org/nastri/7", "Titolo (note)": note}
    ]
    assert note in said(case("06"))


def test_ods_gives_what_it_shows_with_links_notes_and_merges():
    def cell(attributes, inside):
        return f"<table:table-cell {attributes}>{inside}</table:table-cell>"

    text, day = 'office:value-type="string"', 'office:value-type="date" office:date-value="2024-03-19"'
    note = "<office:annotation><text:p>piano</text:p></office:annotation>"
    link = '<text:p><text:a xmlns:xlink="x" xlink:href="https://example.org/7">Falò</text:a></text:p>'
    first = cell(text, link) + cell(f'{text} table:number-rows-spanned="2"', "<text:p>Arco</text:p>")
    rows = ods_row(first + cell(day, f"{note}<text:p>19 mar</text:p>"))
    rows += ods_row(ods_cell("Conta") + "<table:covered-table-cell/>" + cell(day, "<text:p>19/03/24</text:p>"))
    sheet = read_sheet(ods([["Titolo", "Luogo", "Data"]], rows), {})
    assert (values(sheet, "place"), values(sheet, "period")) == (["Arco"] * 2, ["19 mar", "2024-03-19"])
    assert values(sheet, "extra") == [{"Titolo (link)": "https://example.org/7", "Data (note)": "piano"}, {}]


def test_merged_cells_are_filled_down_under_two_tiers_of_headers():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as workbook:
        sheet, rounded = workbook.add_worksheet(), workbook.add_format({"num_format": "0.0"})
        for cells_, text in {"A1:A2": "Titolo", "B1:D1": "Dove", "B3:B5": "Arco"}.items():
            sheet.merge_range(cells_, text)
        sheet.write_row("B2", ["Comune", "Lat", "Lon"])
        sheet.write_column("A3", ["Falò", "Conta", "Totale", "Gerla"])
        sheet.write_row("C3", [46.07, 11.12], rounded)
        sheet.write("C5", 2)
        sheet.write("E3", date(1950, 4, 3), workbook.add_format({"num_format": "dd/mm/yy"}))
    read_back = read_sheet(saved.getvalue(), {})
    assert (titles(read_back), values(read_back, "place")) == (["Falò", "Conta", "Gerla"], ["Arco", "Arco", None])
    assert read_back.rows[0].fields.coordinates == "46.07, 11.12"
    assert read_back.rows[0].fields.extra == {"Column E": "1950-04-03"}


@pytest.mark.parametrize("last", ["TOTALE;;7", ";Totale:;7", "Totale schede: 2", "Totale canti;;2", "Somma;;7"])
def test_a_row_of_totals_is_left_out_and_named(last):
    sheet = read(f"Titolo;Luogo;Copie\nTotale eclissi;;3\nSomma;;4\n{last}")
    assert titles(sheet) == ["Totale eclissi", "Somma"]
    assert "Row 4: a row of totals" in said(sheet)


def test_remarks_under_the_table_are_left_out_and_named():
    sheet = read("Titolo;Luogo\nFonte: la vecchia;Arco\nTotale;1\n\nAggiornato al 3 maggio\nFonte: la parrocchia")
    assert titles(sheet) == ["Fonte: la vecchia"]
    assert "Row 5 is a remark under the table, and is left out: “Aggiornato al 3 maggio”" in said(sheet)


def test_a_first_name_is_no_title():
    assert titles(case("07")) == ["Il falò dei tralci", "La legna"]
    with pytest.raises(Malformed, match="--map title"):
        read("Nome,Cognome,Racconto\nRosa,Ortica,Si bruciava.")


def test_placeholders_are_no_people_and_no_places():
    assert values(case("08"), "coordinates") == ["46.07, 11.12", None, "45.5, 9.2"]
    assert "“anonimo” is nobody's name" in said(case("08"))


def test_degrees_and_minutes_are_read_and_a_bad_cell_costs_only_its_row():
    assert values(case("09"), "coordinates") == ["46.07, 11.12", "45.5, 9.2"]
    sheet = read("titolo;lat;lon\na;n.d.;11\nb;46° 4,2' N;11°7′12″ O\nc;46;")
    assert values(sheet, "coordinates") == [None, "46.07, -11.12", None]
    assert values(sheet, "extra") == [{"lat": "n.d.", "lon": "11"}, {}, {"lat": "46"}]
    assert "Rows 2 and 4" in said(sheet)


@pytest.mark.parametrize(
    "typed",
    [
        "N 46°04.2' E 11°07.2'",
        "46.07N, 11.12E",
        "11°07'12\"E 46°04'12\"N",
        "46 04 12 N 11 07 12 E",
        "46°04'12\", 11°07'12\"",
    ],
)
def test_a_position_is_read_in_its_usual_forms(typed):
    assert cells.coordinates(typed) == "46.07, 11.12"


@pytest.mark.parametrize("typed", ["46°64'N 11°07'E", "46°N 11°N", "46,11", "96°N 11°E", "46°04'12\""])
def test_a_doubtful_position_is_none(typed):
    with pytest.raises(ValueError, match="latitude"):
        cells.coordinates(typed)


def test_dublin_core_headers_are_known():
    ((_, fields, *_),) = case("10").rows
    assert (fields.title, fields.period, fields.place) == ("Il falò dei tralci", "1952", "Borgo Inventato")
    assert (fields.text, fields.extra) == ("Si bruciavano in piazza.", {})
    assert read("Dublin Core:Title,dc.subject[it]\na,b").mapping == {
        "title": "Dublin Core:Title",
        "tags": "dc.subject[it]",
    }


def test_a_row_marked_as_closed_is_for_archivists():
    assert [row.level for row in case("11").rows] == [None, "archivists"]
    for column in (
        "Accesso;pubblico;solo famiglia",
        "Riservato;no;sì",
        "Pubblicabile;sì;NO",
        "Note;bella;Da non pubblicare",
    ):
        sheet = read("Titolo;{}\na;{}\nb;{}".format(*column.split(";")))
        assert [row.level for row in sheet.rows] == [None, "archivists"]
        assert "for archivists alone" in said(sheet)


@pytest.mark.parametrize(("name", "count"), [("14-odd-headers.xlsx", 6), ("14-wide-title.xlsx", 4)])
def test_headers_in_a_sheets_own_words_are_found(name, count):
    assert [row.number for row in case(name).rows] == list(range(4, 4 + count))
    assert case(name).mapping["title"] == "Cosa è"


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Cosa;Che genere;Parlata\nIl lupo;Racconto;Dialetto\nGerla;Oggetto;Italiano", 1),
        ("Pro Loco;Censimento;al 12/03/2024\n\nCosa;Chi;Frazione\na;b;c", 3),
        ("Pro Loco;Censimento;Valle\nCosa;Chi;Frazione;Foto\na;b;c;d", 2),
        ("Comune;Valfredda\nAnno;2024\n\nCosa;Chi;Frazione\na;b;c", 4),
        ("Cosa;Chi\na;b;c\nd;e\nf;g", 1),
    ],
)
def test_neither_a_title_nor_an_entry_is_taken_for_the_header(text, number):
    with pytest.raises(Malformed, match=f"Row {number} has the headers"):
        read(text)


def test_the_header_row_can_be_named():
    saved = b"Titolo;Luogo\n\nNome;Paese\na;b"
    assert titles(read_sheet(saved, {}, header_rows={"": 3})) == ["a"]
    with pytest.raises(Malformed, match="Row 2 is empty"):
        read_sheet(saved, {}, header_rows={"": 2})


def test_each_sheet_has_its_own_mapping():
    saved = (CASES / "14-two-sheets.xlsx").read_bytes()
    sheet = read_sheet(saved, {"Canti:title": "Canto", "proverbi:title": "Proverbio"}, header_rows={"Canti": 2})
    assert titles(sheet) == ["La bella", "Il grillo", "Rosso di sera", "Can che abbaia"]
    with pytest.raises(Malformed, match="no sheet “Balli”"):
        read_sheet(saved, {"Balli:title": "Canto"})


def test_all_untitled_rows_are_named_and_can_be_left_out():
    text = "titolo;luogo\n;Ala\na;Arco\n;Riva\nb;\n;Dro"
    with pytest.raises(Malformed, match=r"Rows 2, 4 and 6 have no title.*--skip-untitled"):
        read(text)
    sheet = read_sheet(text.encode(), {}, skip_untitled=True)
    assert titles(sheet) == ["a", "b"]
    assert "Rows 2, 4 and 6" in said(sheet)


@pytest.mark.parametrize(
    ("header", "opened", "closed"),
    [
        ("Acconsenti alla pubblicazione?", "Sì, acconsento", "No, non acconsento"),
        ("Autorizzo la pubblicazione", "Autorizzo", "Non autorizzo"),
        ("Possiamo pubblicare la tua storia?", "Sì", "No grazie"),
        ("Consenso privacy", "sì", "revocato"),
        ("Riservato (sì/no)", "no", "sì, fino al 2030"),
        ("Visibile al pubblico", "sì", "no"),
        ("dcterms:accessRights", "open access", "closed access"),
        ("Livello", "Riservato ai soci", "Riservato"),
        ("Note", "Non ricorda l'anno", "da tenere riservato"),
        ("Note", "No", "non ha autorizzato la pubblicazione"),
        ("Proprietà", "privata", "RISERVATO"),
        ("Etichette", "canti", "canti, riservato"),
        ("", "un uomo riservato", "solo uso interno"),
    ],
)
def test_a_row_is_closed_however_its_sheet_says_so(header, opened, closed):
    sheet = read_sheet(f"Titolo;{header}\nA;{opened}\nB;{closed}\n".encode(), {})
    assert [row.level == "archivists" for row in sheet.rows] == [False, True]


def test_a_note_on_a_cell_closes_its_row():
    assert case("06").rows[0].level == "archivists"


@pytest.mark.parametrize("beside", ["Il tuo cognome", "Informazioni cronologiche"])
def test_the_name_of_whoever_answered_a_form_is_no_title(beside):
    with pytest.raises(Malformed, match="No column gives a title"):
        read_sheet(f"{beside},Nome,Racconto\nx,Rosa,Il falò\n".encode(), {})


def test_a_hint_in_a_header_does_not_hide_its_field():
    sheet = read_sheet(b"Titolo;Data (gg/mm/aaaa);Informatore/i\nA;1/2/1950;Rosa\n", {})
    assert list(sheet.mapping) == ["title", "period", "keeper"]


def test_times_spans_and_open_ends_give_no_wrong_year_or_day():
    known = {"12/03/2024 10.15.32": (2024, 2024), "1^ metà del '900": (1900, 1949), "ancora nel 1950": (1950, 1950)}
    unknown = ("anteriore al 1900", "successivo al 1945", "non oltre il 1950", "1962 - in uso", "da oltre 1000 anni")
    assert {each: years_of(each) for each in (*known, *unknown)} == known | dict.fromkeys(unknown)
    feasts = ("prima domenica dopo il 15 agosto", "17 gennaio o la domenica dopo", "15/8", "3/4")
    assert list(map(feast_days_of, feasts)) == [[], ["01-17"], ["08-15"], []]


def test_keepers_on_several_lines_are_pointed_out():
    sheet = read_sheet(b'Dai un titolo alla storia,Custode\nA,"Rosa\nUgo"\nB,"Rosa;\nUgo"\n', {})
    assert "Row 2: the lines under “Custode”" in said(sheet)


def test_the_old_format_shows_its_formats_links_and_notes():
    first, second, third = (row.fields for row in case("shown.xls").rows)
    assert (first.period, second.period, third.period) == ("19-Mar", "1952", "1952-04-23")
    assert first.extra == {"Inv": "00042", "Audio": "ascolta", "Audio (link)": "https://example.org/7"}
    assert third.extra["Titolo (note)"] == "La famiglia chiede di non pubblicare"
