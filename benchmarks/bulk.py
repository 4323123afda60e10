"""Importing, exporting, backing up and verifying ten times as much."""

import shutil
from collections.abc import Iterator

from benchmarks import lore
from benchmarks.rig import LARGE, SMALL, Figure, Rig, Run, measured

SAME_MEMORY = 1.5


def run(rig: Rig) -> Iterator[Figure]:
    (out := rig.folder / "out").mkdir(exist_ok=True)
    yield from _figures("importing 100,000 entries", [_import(rig, events // 10) for events in (LARGE, SMALL)])
    for work, arguments in {
        "exporting CSV tables": ("export", "csv", "--as", "members", "--out", out / "tables"),
        "backing up": ("backup", "--out", out / "backup.zip"),
        "verifying": ("verify",),
    }.items():
        runs = []
        for events in (LARGE, SMALL):
            runs.append(measured(rig.archive(events), *arguments))
            shutil.rmtree(out)
            out.mkdir()
        yield from _figures(work, runs)


def _import(rig: Rig, entries: int) -> Run:
    """Into an empty archive, and until they can be searched."""
    with rig.empty() as custode:
        file = custode.settings.data / "entries.csv"
        file.write_text("".join(lore.sheet(0, entries)), "utf-8")
        imported, searched = measured(custode.settings, "import", file), measured(custode.settings, "search")
    assert searched.printed["total"] == entries
    return Run(None, imported.seconds + searched.seconds, max(imported.megabytes, searched.megabytes))


def _figures(work: str, runs: list[Run]) -> Iterator[Figure]:
    large, small = runs
    yield Figure(work, large.seconds, "s", small.seconds, most=12)
    yield Figure("  its peak memory", large.megabytes, "MB", small.megabytes, most=SAME_MEMORY)
