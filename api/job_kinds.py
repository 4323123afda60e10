"""Every kind of job, a row for each. A kind that needs the settings, or more than the archive, is given them here."""

from api.wiring import Custode
from archive.archive import Archive
from archive.jobs.kinds import KINDS, ArchiveJobKind, Kinds
from archive.publishing import site_orders
from archive.storage.child_process import Progress
from domain.text.messages import _
from exchange.backups.automatic.schedule import BACKUP
from exchange.speech import wanted_models
from exchange.speech.drafting import draft_kind
from projections.views.drafts import DRAFT


def job_kinds(custode: Custode) -> Kinds:
    return {
        **KINDS,
        "backup": BACKUP,
        DRAFT: draft_kind(custode.settings.models),
        wanted_models.KIND: wanted_models.installing_kind(custode.settings.models),
        site_orders.KIND: _site_kind(custode),
    }


def _site_kind(custode: Custode) -> ArchiveJobKind:
    def run(archive: Archive, variant: str, progress: Progress) -> None:
        # Imported late: it brings the web framework and every reading page.
        from api.pages.site.publishing import carry_out

        if order := site_orders.site_orders(archive).get(variant):
            carry_out(custode, order, progress)
            site_orders.drop_order(archive, variant)

    return ArchiveJobKind(
        _("Making the site"),
        due=lambda archive: dict.fromkeys(site_orders.site_orders(archive), site_orders.EXPECTED_SECONDS),
        run=run,
        cancel=lambda archive, viewer, variant: site_orders.drop_order(archive, variant),
    )
