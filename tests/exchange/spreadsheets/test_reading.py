import codecs
import random
from pathlib import Path

import pytest

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.register.heritage import EntryFields
from exchange.spreadsheets import read_sheet

SHARED = Path(__file__).parents[4] / "shared"


def read(text, **mapping):
    return read_sheet(text.encode(), mapping)


def titles(sheet):
    return [row.fields.title for row in sheet.rows]


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(
    ("name", "rows", "mapping"),
    [("personaggi_storici", 463, {"title": "Nome", "text": "Storia"}), ("osterie_tipiche", 48, {"title": "Insegna"})],
)
def test_the_real_samples_give_their_right_answers(name, rows, mapping, mapped):
    if not SHARED.exists():
        pytest.skip("The real samples are kept outside the project, in ../shared.")
    sheet = read_sheet((SHARED / f"samples/registers/trentino_{name}.csv").read_bytes(), mapping if mapped else {})
    assert len(sheet.rows) == rows
    assert mapping.items() <= sheet.mapping.items()
    assert not sheet.warnings


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_every_column_and_accent_is_read_however_the_file_was_saved(encoding, separator, end):
    text = 'Titolo^Località^Testo\nL’òm^Città^"Però, sì;\n""così"""\n'.replace("^", separator).replace("\n", end)
    (row,) = read_sheet(text.encode(encoding), {}).rows
    assert row.fields == EntryFields(title="L’òm", place="Città", text='Però, sì;\n"così"')


def test_a_utf8_mark_may_stand_before_a_cp1252_body():
    assert titles(read_sheet(codecs.BOM_UTF8 + "titolo\nCittà".encode("cp1252"), {})) == ["Città"]


def test_excels_separator_line_is_obeyed_and_not_numbered():
    (row,) = read("sep=^\ntitolo^luogo\na;b^c").rows
    assert (row.number, row.fields.title, row.fields.place) == (2, "a;b", "c")


def test_a_single_column_keeps_its_commas():
    assert titles(read("titolo\nPane, vino\nSale; pepe")) == ["Pane, vino", "Sale; pepe"]


@pytest.mark.parametrize("banner", ["Feste, riti, canti, balli", "Storia;;", "Titolo:;Inventario", "Nome"])
def test_a_title_above_the_header_is_left_out_with_a_warning(banner):
    sheet = read(f'{banner}\n\n; TITOLO ;;Luogo\n; Falò ;;"Arco\nTN"\n;;;\n;Falò\n')
    assert [(row.number, row.fields.title) for row in sheet.rows] == [(4, "Falò"), (6, "Falò")]
    assert not sheet.extra
    assert "Row 1 is above the header" in sheet.warnings[0].en


def test_an_entry_that_reads_like_a_header_stays_an_entry():
    assert titles(read("nome;a;b\nFalò;1;2\nStoria;Nome;Paese")) == ["Falò", "Storia"]


def test_duplicate_blank_and_missing_headers_lose_nothing():
    sheet = read("titolo,note,note,,note (2)\nFalò,a,b,c,d,e")
    assert sheet.rows[0].fields.extra == {
        "note": "a",
        "note (3)": "b",
        "Column D": "c",
        "note (2)": "d",
        "Column F": "e",
    }
    assert len(sheet.warnings) == 2


def test_a_repeated_header_is_no_entry():
    sheet = read("titolo,luogo\na,b\ntitolo,luogo\nc,d")
    assert titles(sheet) == ["a", "c"]
    assert "Row 3 repeats" in sheet.warnings[0].en


def test_quotes_within_a_bare_cell_are_kept():
    assert titles(read('titolo;luogo\n"Al Gallo" osteria;Arco\nDisco da 7";Ala')) == [
        '"Al Gallo" osteria',
        'Disco da 7"',
    ]


def test_two_stray_quotes_do_not_swallow_rows_in_silence():
    assert "Row 2" in read('titolo,testo\na,"b\nc,d\ne,f"\n').warnings[0].en


def test_a_strong_header_beats_a_weak_one_and_the_user_beats_both():
    text = "Nome,Titolo,Tipo\na,b,c"
    assert read(text).rows[0].fields == EntryFields(title="b", category="c", extra={"Nome": "a"})
    assert read(text, title=" nome", category="").rows[0].fields == EntryFields(
        title="a", extra={"Titolo": "b", "Tipo": "c"}
    )


def test_every_field_comes_back_under_its_own_name():
    plain = {name: name.upper() for name in list(EntryFields.model_fields)[:10]}
    typed = plain | {"coordinates": "46.07, 11.12", "tags": "a; b", "domains": "oral_traditions", "nature": "memory"}
    (row,) = read(
        "\t".join(typed) + "\n" + "\t".join(f"{value}." if name in plain else value for name, value in typed.items())
    ).rows
    lists = {"tags": ["a", "b"], "domains": ["oral_traditions"]}
    assert row.fields == EntryFields(**typed | {name: f"{value}." for name, value in plain.items()} | lists)


def test_italian_values_keepers_and_degrees_are_understood():
    (row,) = read(
        "titolo\tNatura\tAmbiti\tLivello\tCustode\tLatitudine\tLongitudine\n"
        "Falò\tRicordo\tArtigianato, arti dello spettacolo\tSoci\tRossi,  Anna; Bruno|bruno\t46,07\t11,12"
    ).rows
    assert (row.keepers, row.level) == (("Rossi, Anna", "Bruno"), "members")
    assert row.fields == EntryFields(
        title="Falò", nature="memory", domains=["craftsmanship", "performing_arts"], coordinates="46.07, 11.12"
    )


@pytest.mark.parametrize("field", ["nature", "domains", "level", "coordinates"])
def test_a_bad_value_leaves_its_column_extra_unless_the_user_mapped_it(field):
    text = f"title,{field}\na,\nb,bosco"
    sheet = read(text)
    assert sheet.rows[1].fields.extra == {field: "bosco"}
    assert "Row 3" in sheet.warnings[0].en
    with pytest.raises(Malformed, match=r"Row 3: “bosco” under .* must be"):
        read(text, **{field: field})


def test_a_date_that_lost_its_format_is_pointed_out():
    assert "Row 3: “18356”" in read("titolo,data\na,1950\nb,18356").warnings[0].en


def test_a_table_pasted_with_its_code_fence_is_read():
    assert titles(read("```csv\ntitolo,luogo\na,b\n```\n")) == ["a"]


def test_half_a_position_stays_extra():
    assert read("title,lat,lon\na,46.1,").rows[0].fields.extra == {"lat": "46.1"}


@pytest.mark.parametrize(
    ("text", "mapping", "message"),
    [
        ('titolo,testo\na,b\nc,"d\ne,f\n', {}, "Row 3 opens a quote in column B"),
        ('titolo,testo\na,"b\nc,"d"\n', {}, "Row 2 opens a quote"),
        ('titolo,testo\na,"b\nb"\n,c', {}, "Row 3 has no title"),
        ("Bene;Sito\na;b", {}, "“Bene” and “Sito”.*--map title=COLUMN"),
        ("Bene;Sito\na;b", {"title": "Cosa"}, "no column “Cosa”.*“Bene” and “Sito”"),
        ("titolo\na", {"luogo": "x"}, "no field “luogo”.*learned_from.*--map place="),
        ("titolo\na", {"title": ""}, "needs a title"),
        ("titolo,y\na,46", {"latitude": "y"}, "--map longitude="),
        ("titolo,custode\na," + "x" * 201, {}, "Row 2.*the limit is 200"),
        ("titolo,testo\n", {}, "no rows"),
        (" \n\n", {}, "empty"),
        ('[{"title": "a"}]', {}, "JSON"),
        ('{\n "title": "a"}', {}, "JSON"),
        ("titolo\na\0b", {}, "Line 2 holds binary"),
        ("%PDF-1.7", {}, "PDF"),
    ],
)
def test_a_refusal_names_the_cause(text, mapping, message):
    with pytest.raises(Malformed, match=message):
        read(text, **mapping)


@pytest.mark.parametrize("seed", range(5))
def test_binary_junk_is_refused(seed):
    with pytest.raises(Malformed, match="binary"):
        read_sheet(random.Random(seed).randbytes(3000), {})


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [("SHEET_BYTES", 10, "bytes"), ("SHEET_ROWS", 2, "Row 4"), ("TEXT_CHARACTERS", 7, "Row 3.*“titolo”")],
)
def test_the_limits_hold(monkeypatch, limit, most, message):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(TooLarge, match=message):
        read("titolo\na\nlong title\nc")


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("title", ["La città", "Perché è così", "Però, più in là", "Chi è stato"])
def test_excels_other_encodings_keep_their_accents(title, encoding):
    saved = f"titolo;testo\n{title};x\n"

    guessed, chosen = read_sheet(saved.encode("cp1252"), {}), read_sheet(saved.encode(encoding), {}, encoding=encoding)

    assert (titles(guessed), guessed.guessed_encoding) == ([title], "cp1252")
    assert (titles(chosen), chosen.guessed_encoding) == ([title], None)


def test_cp1252_punctuation_is_not_taken_for_an_older_encodings_vowels():
    title = "Forse… “wait…” – l’aia"

    assert read_sheet(f"titolo;testo\n{title};x\n".encode("cp1252"), {}).rows[0].fields.title == title
