"""A concordance as a table: its cells, its ledger, and what overtakes it."""

import csv
import io

import pytest
from python_calamine import CalamineWorkbook

from archive.publishing.export_log import Ledger, exports_of
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR
from exchange.exports.concordance import ConcordanceExport
from projections.register.searching import Search
from tests.exchange.test_overtaken import WAYS, once_before, scene  # noqa: F401

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
EVERYTHING = "lievito OR pane OR forno"


def table(ours, format, query, level="public", sort="right"):
    made = ConcordanceExport(ours.custode.projector, OPERATOR, format, Search(query, {}), sort, level=level)
    return b"".join(made.stream())


def test_both_tables_hold_every_line_that_the_level_may_read_as_text(ours, monkeypatch):
    monkeypatch.setattr("exchange.exports.concordance.LINES_AT_A_TIME", 1)
    ours.enter("=A1", text='=1+1; "è" pane @zucca', nature="invented", keepers=["Ada"], level="public")
    ours.enter("Altro", text="il pane azzimo", keepers=["Ugo"], level="public", licence="CC0")
    ours.enter("Chiuso", text="pane segreto", keepers=["Eva"], level="public")
    ours.consent("Ada", "public", named=True, licence="Solo per studio")
    ours.consent("Ugo", "public")

    written = table(ours, "csv", "pane")
    rows = list(csv.DictReader(io.StringIO(written.decode("utf-8-sig")), delimiter=";"))
    book = CalamineWorkbook.from_filelike(io.BytesIO(table(ours, "xlsx", "pane", sort="left")))

    assert [(row["left"], row["keyword"], row["right"], row["fiction"], row["terms"]) for row in rows] == [
        ("il", "pane", "azzimo", "false", "CC0"),
        ('\'=1+1; "è"', "pane", "'@zucca", "true", "Solo per studio"),
    ]
    assert (rows[1]["speakers"], rows[1]["title"], b"Ugo" in written) == ("Ada", "'=A1", False)
    assert [row[1] for row in book.get_sheet_by_name("concordance").to_python()] == ["left", '=1+1; "è"', "il"]
    noted = {name: exports_of(ours.archive, OPERATOR, [ours.person(name)]) for name in ("Ada", "Ugo", "Eva")}
    assert {name: [(each.format, each.held) for each in lines] for name, lines in noted.items()} == {
        "Ada": [("concordance", ["name", "words"])] * 2,
        "Ugo": [("concordance", ["words"])] * 2,
        "Eva": [],
    }


@pytest.mark.parametrize("how", WAYS)
def test_every_way_of_taking_back_stops_it(scene, once_before, how):  # noqa: F811
    once_before(Ledger, "store", lambda: scene.take_back(how))
    with pytest.raises(Conflict, match="erased, closed or undone"):
        table(scene.ours, "csv", EVERYTHING)


def test_only_an_erasure_of_its_own_lines_stops_it_and_nothing_is_saved(scene, once_before, tmp_path):  # noqa: F811
    once_before(Ledger, "store", lambda: scene.theirs.erasure(scene.theirs.person("Ugo")).carry_out())
    assert b"lievito" in table(scene.ours, "csv", EVERYTHING)

    made = ConcordanceExport(scene.ours.custode.projector, OPERATOR, "xlsx", Search(EVERYTHING, {}))
    scene.take_back("telling")
    with pytest.raises(Conflict):
        made.save(tmp_path / "lines.xlsx")
    assert not (tmp_path / "lines.xlsx").exists()
