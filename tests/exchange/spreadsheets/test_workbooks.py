import io
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest
import xlsxwriter

from domain.errors import Malformed, TooLarge
from domain.text.periods import years_of
from exchange.spreadsheets import read_sheet
from exchange.spreadsheets.number_formats import shown

XLS = Path(__file__).with_name("schede.xls").read_bytes()
"""The table of the first test, as LibreOffice saves it in the old format."""


def xlsx(sheets, cells=(), **options):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True, "default_date_format": "dd/mm/yyyy", **options}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            for cell in cells:
                sheet.write(*cell)
    return saved.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return saved.getvalue()


def ods_cell(value, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if value is None:
        return f"{start}/>"
    if isinstance(value, str):
        lines = "".join(f"<text:p>{line}</text:p>" for line in value.split("\n"))
        return f'{start} office:value-type="string">{lines}</table:table-cell>'
    if isinstance(value, date):
        return f'{start} office:value-type="date" office:date-value="{value.isoformat()}"/>'
    return f'{start} office:value-type="float" office:value="{value}"/>'


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods(rows, more=""):
    body = "".join(ods_row("".join(map(ods_cell, row)) + ods_cell(None, 1000)) for row in rows)
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Foglio1">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def test_the_same_table_reads_the_same_in_every_format():
    table = [
        [],
        [None, "Titolo", "Data", "Nr", "Testo"],
        [None, " Falò ", date(1950, 4, 3), 12, "Però\nsì", "oltre"],
        [],
        [None, 1848, 1952, 0.1],
    ]
    expected = read_sheet(
        '\n;Titolo;Data;Nr;Testo\n;Falò;1950-04-03;12;"Però\nsì";oltre\n\n;1848;1952;0.1'.encode(), {}
    )
    assert read_sheet(xlsx({"Foglio1": table}), {}) == expected
    assert read_sheet(ods(table, ods_row(ods_cell(None, 1024), 1_048_000)), {}) == expected
    assert read_sheet(XLS, {}) == expected


@pytest.mark.parametrize("date_1904", [False, True])
@pytest.mark.parametrize(
    "day", [date(1950, 1, 1), date(1904, 3, 1), date(2024, 3, 31), datetime.fromisoformat("1959-12-31 23:30")]
)
def test_a_date_never_comes_out_a_day_early(day, date_1904):
    (row,) = read_sheet(xlsx({"a": [["title", "date"], ["Falò", day]]}, date_1904=date_1904), {}).rows
    assert row.fields.period == str(day)
    assert years_of(row.fields.period) == (day.year, day.year)


@pytest.mark.parametrize(("date_1904", "days"), [(False, -5406), (True, -6868)])
def test_a_date_before_the_workbooks_first_day_is_read_as_libreoffice_shows_it(date_1904, days):
    saved, cells = io.BytesIO(), [(days, 14), (days + 0.5, 22), (days, "mm/yyyy"), (-1e9, 14), (-2, "0.0")]
    with xlsxwriter.Workbook(saved, {"in_memory": True, "date_1904": date_1904}) as workbook:
        (sheet := workbook.add_worksheet()).write_row(0, 0, ["titolo", "data"])
        for row, (value, code) in enumerate(cells, 1):
            sheet.write_row(row, 0, ["Falò", value], workbook.add_format({"num_format": code}))

    periods = [row.fields.period for row in read_sheet(saved.getvalue(), {}).rows]

    assert periods == ["1885-03-12", "1885-03-12 12:00:00", "03/1885", "-1000000000", "-2.0"]
    assert shown("2020-13-45", "mmm-yy") == "2020-13-45"


def test_the_first_days_of_1900_are_counted_as_the_program_that_saved_them_does():
    days = ["1899-12-29", "1899-12-30", "1899-12-31", "1900-01-01", "1900-02-28", "1900-03-01"]
    excel = xlsx({"a": [["titolo", "data"], *(["Falò", date.fromisoformat(each)] for each in days[3:])]})
    libreoffice = [Path(__file__).with_name(name).read_bytes() for name in ("1900.xlsx", "1900.xls")]

    read = [[row.fields.period for row in read_sheet(saved, {}).rows] for saved in (excel, *libreoffice)]

    assert read == [days[3:], days, days]


def test_a_note_beyond_the_last_column_is_kept_and_can_close_its_row():
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as workbook:
        (sheet := workbook.add_worksheet()).write_column(0, 0, ["titolo", "Falò"])
        sheet.write_comment("C2", "non pubblicare")

    (row,) = read_sheet(saved.getvalue(), {}).rows

    assert (row.level, row.fields.extra) == ("archivists", {"C (note)": "non pubblicare"})


def test_every_sheet_with_a_title_is_read_and_the_others_are_named():
    sheet = read_sheet(
        xlsx({"A": [["titolo"], ["a"]], "Conti": [["euro"], [3]], "Vuoto": [], "B": [["nome"], ["b"]]}), {}
    )
    assert [row.fields.title for row in sheet.rows] == ["a", "b"]
    assert any("“Conti” is left out" in each.en for each in sheet.warnings)
    assert not any("Vuoto" in each.en for each in sheet.warnings)


def test_a_refusal_names_the_sheet_too():
    with pytest.raises(Malformed, match="Row 3 of sheet “B” has no title"):
        read_sheet(xlsx({"A": [["titolo"], ["a"]], "B": [["titolo", "luogo"], [], [None, "Arco"]]}), {})


def test_a_formula_gives_its_result_and_an_error_a_warning():
    cells = [(1, 1, "=1+1", None, 2), (1, 2, "=1/0", None, "#DIV/0!")]
    sheet = read_sheet(xlsx({"a": [["titolo", "x", "y"], ["a"]]}, cells), {})
    assert sheet.rows[0].fields.extra == {"x": "2"}
    assert "Cell C2" in sheet.warnings[0].en


@pytest.mark.parametrize(
    "build",
    [
        lambda: xlsx({"a": [["titolo"], ["a"]]}, [("XFD1048576", "far")]),
        lambda: xlsx({"a": [["titolo"], *[["x" * 30_000]] * 7_000]}),
        lambda: ods([["titolo"]], ods_row(ods_cell("a", 16_000), 1_000_000)),
        lambda: ods([["titolo"]], ods_row(ods_cell("a" * 10_000), 100_000)),
        lambda: ods([["titolo"], ['a<text:s text:c="2000000000"/>']]),
        lambda: zipped({"xl/workbook.xml": b" " * 60_000_000}),
    ],
    ids=["far cell", "shared text", "repeated cells", "repeated text", "repeated spaces", "zip bomb"],
)
def test_a_small_file_cannot_fill_the_memory(build):
    with pytest.raises(TooLarge):
        read_sheet(build(), {})


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: zipped({"word/document.xml": "<w/>"}), "Word"),
        (lambda: zipped({"a.csv": "titolo"}), "zip archive"),
        (lambda: xlsx({"a": [["titolo"], ["a"]]})[:-300], "damaged"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(2000), "damaged"),
        (lambda: xlsx({"a": []}), "empty"),
    ],
)
def test_what_is_no_workbook_is_refused(build, message):
    with pytest.raises(Malformed, match=message):
        read_sheet(build(), {})
