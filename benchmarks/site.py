"""`export site` of a small and of a ten times larger Register, and the weight of an entry's page."""

import re
from collections.abc import Iterator
from pathlib import Path

from api.wiring import Custode
from benchmarks import lore
from benchmarks.rig import Figure, Rig, Run, measured
from tests.association import Association


def _published(rig: Rig, entries: int) -> tuple[Run, Run, int]:
    """The first publication, the second, and the heaviest entry's bytes."""
    with rig.vacant() as settings:
        with Custode(settings) as custode:
            ours = Association(custode)
            ours.import_sheet("".join(lore.sheet(1, entries)), level="public")
            for people in ours.people().values():
                for person in people:
                    ours.consent(person, "public", named=True)
            custode.projector.catch_up()
        rig.settle(settings)
        out = settings.data / "site"
        first, again = (measured(settings, "export", "site", "--as", "public", "--out", out) for _turn in range(2))
        pages = list(out.glob("register/????????-*/index.html"))
        assert len(pages) == first.printed["included"]["entries"] == entries
        return first, again, _weight(max(pages, key=lambda each: each.stat().st_size))


def _weight(page: Path) -> int:
    loaded = re.findall(r'<(?:script|link)\b[^>]*(?:src|href)="(\.\./[^"]+)"', page.read_text("utf-8"))
    return sum(each.stat().st_size for each in (page, *(page.parent / each for each in loaded)))


def run(rig: Rig, entries: int = 10_000) -> Iterator[Figure]:
    (small, *_rest), (large, again, weight) = _published(rig, entries // 10), _published(rig, entries)
    yield Figure(f"{entries:,} entries, beside {entries // 10:,}", large.seconds, "s", small.seconds, most=12)
    yield Figure("  again, with nothing changed", again.seconds, "s")
    yield Figure("  peak memory", large.megabytes, "MB", small.megabytes)
    yield Figure("an entry's page, with its styles and scripts", weight / 1000, "kB", most=150)
