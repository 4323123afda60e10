"""Importing and exporting beside the release; and those, backing up and verifying beside a tenth as much."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from api.settings import Settings
from benchmarks import lore
from benchmarks.rig import LARGE, SMALL, Figure, Rig, Run, measured, memory

SAME_MEMORY = 1.5


def run(rig: Rig) -> Iterator[Figure]:
    out = rig.folder / "out"

    def writing(settings: Settings, arguments: tuple[object, ...], checkout: Path | None = None) -> Run:
        out.mkdir(exist_ok=True)
        done = measured(settings, *arguments, checkout=checkout)
        shutil.rmtree(out)
        return done

    imported = [_import(rig, events // 10) for events in (LARGE, SMALL)]
    yield from _figures(f"importing {LARGE // 10:,} entries", *imported)
    if rig.release:
        yield _beside_the_release(imported[0], _import(rig, LARGE // 10, rig.release), most=1 / 2)
    tables = ("export", "csv", "--as", "members", "--out", out / "tables")
    exported = [writing(rig.archive(events), tables) for events in (LARGE, SMALL)]
    yield from _figures("exporting CSV tables", *exported)
    if rig.release:
        yield _beside_the_release(exported[0], writing(rig.released(LARGE), tables, rig.release), most=1 / 3)
    for work, arguments in {"backing up": ("backup", "--out", out / "backup.zip"), "verifying": ("verify",)}.items():
        yield from _figures(work, *(writing(rig.archive(events), arguments) for events in (LARGE, SMALL)))


def _import(rig: Rig, entries: int, checkout: Path | None = None) -> Run:
    """Into an empty archive, and until they can be searched."""
    with rig.vacant() as settings:
        measured(settings, "search", checkout=checkout)
        (file := settings.data / "entries.csv").write_text("".join(lore.sheet(0, entries)), "utf-8")
        imported, searched = (measured(settings, *each, checkout=checkout) for each in (("import", file), ("search",)))
    assert searched.printed["total"] == entries
    return Run(None, imported.seconds + searched.seconds, max(imported.megabytes, searched.megabytes))


def _figures(work: str, large: Run, small: Run) -> Iterator[Figure]:
    yield Figure(f"{work}, beside a tenth", large.seconds, "s", small.seconds, most=12)
    yield memory("  its peak memory", large.megabytes, small.megabytes, SAME_MEMORY)


def _beside_the_release(ours: Run, released: Run, most: float) -> Figure:
    return Figure("  its time, beside the release's", ours.seconds, "s", released.seconds, most=most)
