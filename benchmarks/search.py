"""A member's search over HTTP: the top 20, ranked, with a count. Beside it, Datasette on the same text."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from api.wiring import Custode
from benchmarks.lore import QUERIES
from benchmarks.rig import LARGE, Figure, Rig, listening, milliseconds, serving
from domain.privacy.levels import Viewer
from projections.indexes.visible_items import Selection
from projections.register.hits import read_found

DATASETTE = os.environ.get("DATASETTE", ".venv/datasette/bin/datasette")
BARE = "SELECT rowid, (SELECT COUNT(*) FROM items_fts(:q)) FROM items_fts(:q) ORDER BY rank LIMIT 20"
TARGETS = {"common": (0.5, 1), "middling": (0.5, 1), "rare": (1, 1.5)}
"""On SQLite, and on PostgreSQL."""


def run(rig: Rig) -> Iterator[Figure]:
    settings = rig.archive(LARGE)
    if not (file := rig.folder / "texts.db").exists():
        with Custode(settings) as custode:
            _copy_texts(custode, file)
    # A slow query is to be timed, and not cut off.
    command = [DATASETTE, "-i", file, "--setting", "sql_time_limit_ms", 60_000, "--port"]
    with (
        serving(settings) as ours,
        listening(command, "/-/versions.json") as theirs,
        closing(sqlite3.connect(file)) as bare,
    ):
        for kind, words in QUERIES.items():
            totals: list[tuple[int, int]] = []
            ours.close(), theirs.close()

            def own(number: int, words: list[str] = words) -> dict:
                return ours.json(f"/api/v1/register?limit=20&q={words[number % len(words)]}")

            def other(number: int, words: list[str] = words) -> dict:
                return theirs.json(f"/texts/items.json?_size=20&_nosuggest=1&_search={words[number % len(words)]}")

            def limit(number: int, words: list[str] = words) -> object:
                return bare.execute(BARE, {"q": words[number % len(words)]}).fetchall()

            totals = [(own(n)["total"], other(n)["filtered_table_rows_count"]) for n in range(len(words))]
            times = milliseconds(3 * len(words), own, other, limit)
            hits = "{:,.0f} hits; {:,.0f}".format(*map(median, zip(*totals, strict=True)))
            most = TARGETS[kind][bool(rig.cluster)]
            yield Figure(f"a {kind} word ({hits} there)", times[0], "ms", times[1], most=most)
            yield Figure("  a bare ranked FTS5 query, with its count", times[2], "ms")


def _copy_texts(custode: Custode, file: Path) -> None:
    """All that a member can find."""
    archive, member = custode.archive, Viewer("members")
    with closing(sqlite3.connect(file)) as copy, copy, custode.projector.reading() as tables:
        copy.execute("CREATE TABLE items (id INTEGER PRIMARY KEY, title TEXT, text TEXT)")
        listed = Selection.visible(archive.gate(member)).listed()
        keys = [key for (key,) in tables.run(f"{listed.found()} SELECT key FROM found", listed.parameters)]
        for start in range(0, len(keys), 1000):
            gate = archive.gate(member)
            texts = [each.description.texts() for each in read_found(tables, keys[start : start + 1000], gate)]
            gate.fetch(words for own in texts for words in own)
            rows = [[kept.value if (kept := gate.read(words)) else "" for words in own] for own in texts]
            copy.executemany("INSERT INTO items VALUES (NULL, ?, ?)", [(row[0], " ".join(row[1:])) for row in rows])
        copy.execute('CREATE VIRTUAL TABLE items_fts USING FTS5 (title, text, content="items")')
        copy.execute("INSERT INTO items_fts (items_fts) VALUES ('rebuild')")
