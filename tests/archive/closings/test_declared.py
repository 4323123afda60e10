"""Whoever adds an event or a table must say whether it closes anything, or a restore could undo it."""

import re
from itertools import chain
from pathlib import Path

from archive.closings import declared
from archive.db import schema
from archive.db.plain_tables import plain_tables
from domain.event_types import EVENTS

ROOT = Path(declared.__file__).parents[2]


def test_every_kind_of_event_is_declared_as_closing_or_as_not():
    closing, others = {*declared.CLOSING, *declared.ERASING}, set(chain(*declared.NOT_CLOSING.values()))

    assert {name for name, kind in EVENTS.items() if (kind in closing) == (kind in others)} == set()


def test_so_is_every_table():
    tables = set(re.findall(r"CREATE TABLE (\w+)", " ".join(chain(*schema.MIGRATIONS))))

    assert sorted(tables) == sorted(chain(declared.CLOSING_TABLES, *declared.NOT_CLOSING_TABLES.values()))
    assert plain_tables().keys().isdisjoint(declared.NOT_CLOSING_TABLES["No backup holds it."])


def test_whatever_changes_a_closing_table_notes_an_act():
    changes = re.compile(rf"(DELETE FROM|UPDATE) ({'|'.join(declared.CLOSING_TABLES)})\b")
    sources = (
        file for package in ("api", "archive", "exchange", "projections") for file in (ROOT / package).rglob("*.py")
    )

    found = {(file.stem, *each) for file in sources for each in changes.findall(file.read_text("utf-8"))}

    assert found == {
        ("credentials", "DELETE FROM", "credentials"),
        ("passwords", "UPDATE", "accounts"),
        ("roles", "UPDATE", "accounts"),
        ("access", "UPDATE", "accounts"),
    }
