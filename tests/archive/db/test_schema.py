import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from api.settings import Settings
from api.wiring import DATABASE_FILE, Custode
from archive.db import schema
from archive.db.interface import Clash, Insert
from domain.errors import Unavailable
from tests.association import EXAMPLES, example
from tests.processes import environment


def test_processes_that_start_together_share_one_new_archive_and_one_copy_of_a_game(settings, open_archive):
    command = [sys.executable, "-m", "api.cli", "import", EXAMPLES / "ocanto-first.json"]
    started = [
        subprocess.Popen(command, env=environment(settings), stdout=subprocess.PIPE, text=True) for _ in range(5)
    ]

    said = [process.communicate()[0] for process in started]

    assert [process.returncode for process in started] == [0] * 5
    assert sorted("nothing was added" in each for each in said) == [False, True, True, True, True]
    assert len(open_archive(settings).games()) == 1


def test_a_database_from_a_newer_release_is_refused(ours, settings):
    ours.sql("UPDATE schema_version SET version = 99")

    with pytest.raises(Unavailable, match=r"newer Custode \(schema 99"):
        Custode(settings)

    assert ours.sql("SELECT version FROM schema_version") == [(99,)]


def test_a_server_of_the_first_release_that_still_runs_stores_no_text(ours):
    with pytest.raises((Clash, Unavailable)):
        ours.archive.database.append([], [Insert("vault", [("digest", b"salt", b"text", "words", "owner", None, "")])])

    assert ours.sql("SELECT * FROM vault") == []


def test_a_further_migration_runs_once_and_keeps_the_games(ours, settings, open_archive, monkeypatch):
    game = ours.add(example("ocanto-first"))
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE later (value {bytes})",)))

    open_archive(settings)
    upgraded = open_archive(settings)

    assert upgraded.sql("SELECT * FROM later") == []
    assert upgraded.states(game) == ours.states(game)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE schema_version (version); INSERT INTO schema_version VALUES (99)", "newer Custode"),
        ("CREATE TABLE schema_version (version)", "is damaged"),
        ("CREATE TABLE recipes (name)", "some other program's database"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_refused_keeps_every_byte(tmp_path, script, cause):
    file = tmp_path / DATABASE_FILE
    if script:
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)
    else:
        file.write_text("la lista della spesa " * 20)
    before = file.read_bytes()

    with pytest.raises(Unavailable, match=cause):
        Custode(Settings(data=tmp_path))

    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_sqlite_commits_durably_and_overwrites_what_it_deletes(tmp_path):
    with Custode(Settings(data=tmp_path / "città ? #1")) as custode:
        pragmas = [
            custode.archive.database.query(f"PRAGMA {name}")
            for name in ("journal_mode", "synchronous", "secure_delete")
        ]

    assert pragmas == [[("wal",)], [(2,)], [(1,)]]
    assert (tmp_path / "città ? #1" / DATABASE_FILE).is_file()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://anna:segreto@/archivio", "must start with postgresql://"),
        ("postgresql://anna:segreto@/archivio?nonsense=1", "cannot be read"),
        ("postgresql://anna:segreto@/archivio?host={folder}", "No such file"),
    ],
)
def test_a_bad_database_url_is_refused_without_repeating_its_password(tmp_path, url, cause):
    with pytest.raises(Unavailable, match=cause) as refusal:
        Custode(Settings(database_url=url.format(folder=tmp_path.parent)))

    assert "segreto" not in str(refusal.value)


def test_a_postgresql_database_that_cannot_hold_every_word_is_refused(cluster):
    with cluster.database("ENCODING 'LATIN1' TEMPLATE template0") as url, pytest.raises(Unavailable, match="LATIN1"):
        Custode(Settings(database_url=url))
