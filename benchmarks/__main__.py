"""Run with `make bench`. It takes the names of parts, as in `make bench PARTS="moves search"`."""

import argparse
import os
import platform
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from benchmarks import beside
from benchmarks.rig import Rig
from tests import postgres

PARTS = (
    *("moves", "commits", "search", "concordance", "growth", "hall", "rebuild", "bulk"),
    *("worlds", "tampering", "uploads", "bags", "copies", "library", "autobackup", "editor", "saves", "site"),
    *("speech", "long_speech"),
)
OF_FILES = ("long_speech", "uploads", "bags", "autobackup", "editor")
"""These measure the handling of media, in which the database has no part."""


def measure(title: str, rig: Rig, parts: Sequence[str], other: Path | None) -> None:
    if other:
        print(f"\n{title}: beside {other}", *beside.run(rig, other.resolve()), sep="\n", flush=True)
    for part in parts if parts or other else PARTS:
        if not (rig.cluster and part in OF_FILES):
            print(f"\n{title}: {part}", flush=True)
            for figure in import_module(f"benchmarks.{part}").run(rig):
                print(figure, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--only", choices=("sqlite", "postgresql"))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="Keep the seeded archives here, for the next run.")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="Compare with another checkout of Custode.")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    if asked.beside and not (asked.beside / "api" / "wiring.py").exists():
        parser.error(f"{asked.beside} is not a checkout of Custode")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("Each line: the figure, its baseline, their ratio and the target.")
    with ExitStack() as stack:
        folder = asked.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.mkdir(exist_ok=True)
        if asked.only != "postgresql":
            measure("SQLite", Rig(folder, None), asked.parts, asked.beside)
        if postgres.programs() is None:
            print("\nPostgreSQL is not installed, and was not measured.")
        elif asked.only != "sqlite":
            cluster = stack.enter_context(postgres.running_cluster(durable=True))
            measure("PostgreSQL", Rig(folder, cluster), asked.parts, asked.beside)


if __name__ == "__main__":
    main()
