"""Run with `make bench`. It takes the names of parts, as in `make bench PARTS="moves search"`."""

import argparse
import os
import platform
import tempfile
import traceback
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from time import perf_counter

from benchmarks import beside
from benchmarks.rig import Rig
from tests import postgres

ON_BOTH = ("bulk", "rebuild", "moves", "commits", "search", "concordance", "growth", "hall")
ON_ONE = ("worlds", "tampering", "library", "saves", "site", "copies", "editor")
"""Unless they are asked for by name, these run only on SQLite."""
LONG = ("uploads", "bags", "autobackup", "speech", "long_speech")
"""So do these, of 2 GB and of speech, after all the others."""
PARTS = (*ON_BOTH, *ON_ONE, *LONG)
OF_FILES = ("long_speech", "uploads", "bags", "autobackup", "editor")
"""These measure the handling of media, in which the database has no part."""


def measure(rig: Rig, parts: Sequence[str], other: Path | None = None) -> list[str]:
    """Returns the parts that failed. The others still run."""
    title, failed = "PostgreSQL" if rig.cluster else "SQLite", []
    if other:
        print(f"\n{title}: beside {other}", *beside.run(rig, other.resolve()), sep="\n", flush=True)
    for part in (each for each in parts if not (rig.cluster and each in OF_FILES)):
        print(f"\n{title}: {part}", flush=True)
        started = perf_counter()
        try:
            for figure in import_module(f"benchmarks.{part}").run(rig):
                print(figure, flush=True)
        except Exception:
            traceback.print_exc()
            failed.append(f"{part} on {title}")
        print(f"  ({(perf_counter() - started) / 60:.1f} minutes, with any seeding)", flush=True)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--only", choices=("sqlite", "postgresql"))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="Keep the seeded archives here, for the next run.")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="Compare with another checkout of Custode.")
    parser.add_argument("--release", type=Path, metavar="CHECKOUT", help="Of the release that is the baseline.")
    parser.add_argument("--short", action="store_true", help="Leave out the parts of 2 GB and of speech.")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    for checkout in filter(None, (asked.beside, asked.release)):
        if not (checkout / "api" / "wiring.py").exists():
            parser.error(f"{checkout} is not a checkout of Custode")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("Each line: the figure, its baseline, their ratio and the target.")
    with ExitStack() as stack:
        folder = asked.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder := folder.resolve()).mkdir(exist_ok=True)
        release, failed = asked.release and asked.release.resolve(), []
        everything, sqlite = not (asked.parts or asked.beside), Rig(folder, None, release)
        if asked.only != "postgresql":
            failed += measure(sqlite, (*ON_BOTH, *ON_ONE) if everything else asked.parts, asked.beside)
        if postgres.programs() is None:
            print("\nPostgreSQL is not installed, and was not measured.")
        elif asked.only != "sqlite":
            with postgres.running_cluster(durable=True) as cluster:
                failed += measure(Rig(folder, cluster, release), ON_BOTH if everything else asked.parts, asked.beside)
        if everything and not asked.short and asked.only != "postgresql":
            failed += measure(sqlite, LONG)
    if failed:
        raise SystemExit(f"\nThese parts failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
