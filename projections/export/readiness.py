"""How far the workers are with the copies that an export needs."""

from collections.abc import Iterable

from archive.archive import Archive
from archive.jobs.ledger import Ledger
from domain.play.views import View
from projections.export.supply import Wanted
from projections.views.media_files import ask_for


class Readiness(View):
    total: int
    """Its copies and clips."""
    waiting: int
    """Those that are neither ready nor failed."""
    progress: float
    """From 0 to 1."""
    worked_on: bool
    """Whether a worker runs. If none does, the export makes them itself."""


def ask_for_copies(archive: Archive, wanted: Iterable[Wanted]) -> Readiness:
    """Those that are not ready are put before the ones for which nobody waits."""
    copies = [each.copy for each in wanted if each.copy]
    jobs = [ask_for(archive, each) for each in copies if not each.is_ready]
    left = [1 - each.percent / 100 if each.state == "running" else 1 for each in jobs if not each.failure]
    return Readiness(
        total=len(copies),
        waiting=len(left),
        progress=1 - sum(left) / (len(copies) or 1),
        worked_on=Ledger(archive.database).workers() > 0,
    )
