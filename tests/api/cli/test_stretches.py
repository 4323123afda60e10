import pytest
from typer.testing import CliRunner

from api.cli import app
from domain.errors import Forbidden
from tests.curator import TOLD, silenced
from tests.jobs import without_children
from tests.postgres import on_sqlite
from tests.stretches import Tape, heard, make_subtitled


@on_sqlite
def test_stretches_are_closed_and_cut_and_stay_cut_after_a_restore(ours, settings, tmp_path):
    def run(*arguments, typed="", data=settings.data):
        with without_children():
            given = {"input": typed, "env": {"CUSTODE_DATA": str(data)}, "catch_exceptions": False}
            return CliRunner().invoke(app, [*map(str, arguments)], **given).stdout

    tape = Tape(ours)
    run("backup", "--out", tmp_path / "early.zip")

    run("recording", "close", tape.id, "0:03", "4", "--level", "members")
    assert silenced(ours, tape.id) == [(3, 4)]
    assert run("recording", "clip", tape.id, tape.game, TOLD, tape.anna).startswith("It is the clip")
    tape.erase_telling()
    assert run("recording", "stretches") == f"{tape.id}  1 3\n"

    cut = ("recording", "cut", tape.id, "1", "2", "--instead-of", "1", "3")
    with pytest.raises(Forbidden, match="Nothing was erased"):
        run(*cut, typed="no\n")
    run(*cut, typed="yes\n")
    assert run("recording", "stretches", tape.id) == "1 2  cut out\n3 4  closed to members, by its archivist\n"

    run("backup", "--out", tmp_path / "late.zip")
    run("restore", tmp_path / "early.zip", data=tmp_path / "new")
    assert [heard(each.read_bytes()) for each in (tmp_path / "new" / "media").glob("??/*")] == ["#.##"]


@on_sqlite
def test_closing_names_the_same_file_elsewhere_and_cutting_the_tracks_that_it_drops(ours, settings):
    def run(*arguments):
        with without_children():
            return CliRunner().invoke(app, arguments, input="no\n", env={"CUSTODE_DATA": str(settings.data)}).output

    film, twin = (ours.attach(make_subtitled()) for _each in range(2))

    assert twin in run("recording", "close", film, "0", "1", "--level", "members")
    assert "lost from start to end (subtitles: 1)" in run("recording", "cut", film, "0", "1")
    assert f"custode erase {twin}" in run("erase", film)
