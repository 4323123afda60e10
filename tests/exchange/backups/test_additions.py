"""What a later release adds neither spoils a released backup nor is left out of a new one."""

from pathlib import Path

import pytest

from archive.db import schema
from domain.errors import Malformed
from tests.exchange.backups.test_zip_backup import back_up, is_empty, repacked, restore_into

RELEASED = Path(__file__).parents[2] / "formats" / "1" / "backup.zip"
LATER = (
    "CREATE TABLE folders (id TEXT PRIMARY KEY, size BIGINT NOT NULL, seed {bytes})",
    "ALTER TABLE accounts ADD COLUMN remark TEXT NOT NULL DEFAULT ''",
    "UPDATE accounts SET remark = 'was ' || role",
)


@pytest.fixture
def migrate(monkeypatch):
    return lambda: monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, LATER))


def test_the_released_backup_restores_through_a_later_migration(open_archive, migrate):
    today = restore_into(before := open_archive(), RELEASED)
    accounts = before.sql("SELECT id, 'was ' || role FROM accounts ORDER BY id")
    keys = before.sql("SELECT * FROM credentials ORDER BY id")
    migrate()

    after = open_archive()
    assert restore_into(after, RELEASED) == today
    assert after.sql("SELECT id, remark FROM accounts ORDER BY id") == accounts != []
    assert (after.sql("SELECT * FROM credentials ORDER BY id"), after.sql("SELECT * FROM folders")) == (keys, [])


def test_a_new_table_is_backed_up_without_being_listed(open_archive, migrate, tmp_path):
    migrate()
    rows, ours = [("a", 25 * 10**9, b"\x00\xff"), ("b", 0, None)], open_archive()
    for row in rows:
        ours.sql("INSERT INTO folders VALUES (?, ?, ?)", *row)

    back_up(ours, tmp_path / "backup.zip")
    restore_into(restored := open_archive(), tmp_path / "backup.zip")

    assert restored.sql("SELECT * FROM folders ORDER BY id") == rows


def test_a_bad_row_of_an_earlier_schema_is_still_refused(ours, open_archive, migrate, tmp_path):
    ours.bearer("member")
    back_up(ours, tmp_path / "backup.zip")
    migrate()

    with pytest.raises(Malformed, match="row that the database refuses"):
        restore_into(
            empty := open_archive(), repacked(tmp_path / "backup.zip", "accounts.jsonl", lambda rows: rows * 2)
        )

    assert is_empty(empty)
