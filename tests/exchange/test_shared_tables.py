"""The tables that two processes write are those that one writes."""

import csv
import io
from datetime import date

import pytest

from archive.register import tellings
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR, Viewer
from exchange.exports import shared_tables
from exchange.files.escaping import printable
from exchange.research.csv_tables import csv_line
from exchange.spreadsheets.own_tables import guarded
from tests.exports import FORMULAS, TOLD, Scene, export, unzipped
from tests.pairs import answers_of_the_second
from tests.postgres import on_postgresql_when_long, on_sqlite
from tests.projections.retellings.conftest import village

__all__ = ["answers_of_the_second", "village"]


def share(monkeypatch):
    for name, size in {"GAMES": 1, "ENTRIES": 2, "LEAST_PORTIONS": 0}.items():
        monkeypatch.setattr(shared_tables, name, size)


def written(ours, level):
    made, steps = export(ours, "csv", level, "it"), []
    files = unzipped(b"".join(made.stream(steps.append)))
    noted = ours.sql("SELECT person, share FROM exported WHERE export = ? ORDER BY 1, 2", made.statement.id)
    held = {stream: sorted(made._guard._words(stream)) for stream in made._guard._held if "person" not in stream}
    return {name: saved for name, saved in files.items() if name.endswith(".csv")}, noted, held, sum(steps)


@on_postgresql_when_long
@pytest.mark.parametrize("level", ["public", pytest.param("archivists", marks=pytest.mark.long)])
def test_the_files_the_ledger_and_the_guard_are_the_same(ours, village, monkeypatch, answers_of_the_second, level):
    village.link()
    village.unlink(village.early)
    tellings.promote(ours.archive, OPERATOR, village.late_game, 2, "Promossa")
    plain = written(ours, level)
    share(monkeypatch)

    assert written(ours, level) == plain
    assert plain[0]["retellings.csv"].count(b"\r\n") > 3
    assert len(answers_of_the_second) > 1
    assert all(answers_of_the_second)


@on_sqlite
def test_an_erasure_of_what_the_second_process_read_stops_the_export(
    ours, monkeypatch, answers_of_the_second, tmp_path
):
    scene = Scene(ours)
    plain = written(ours, "public")
    share(monkeypatch)
    assert written(ours, "public") == plain
    waiting = [ours.search("città", kind="telling")[0]["id"]]

    def meanwhile(steps):
        if waiting:
            ours.erasure(waiting.pop(), person=False).carry_out()

    with pytest.raises(Conflict, match="erased, closed or undone"):
        scene.export("csv").save(tmp_path / "tables", meanwhile)

    assert not (tmp_path / "tables").exists()
    assert all(answers_of_the_second)


@on_sqlite
def test_a_visitor_gets_no_second_process(ours, monkeypatch):
    share(monkeypatch)
    monkeypatch.delattr(shared_tables, "Pair")
    ours.enter("Il forno", level="public")

    assert b"Il forno" in unzipped(b"".join(export(ours, "csv", asker=Viewer("public")).stream()))["entries.csv"]


@pytest.mark.parametrize("text", [TOLD, *FORMULAS, "", " ", "a;b", 'a"b', "a\rb", "\n=1", "a\tb", "a\xa0b", "è\x00"])
def test_a_line_is_what_the_csv_module_writes(text):
    cells, expected = [text, None, True, False, 0, -1, date(2025, 3, 1), "piano"], io.StringIO()
    csv.writer(expected, delimiter=";").writerow([guarded(printable(text)), None, "true", "false", *cells[4:]])

    assert csv_line(cells) == expected.getvalue()
