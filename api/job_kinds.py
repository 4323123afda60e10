"""Every kind of job, a row for each. A kind that needs the settings, or more than the archive, is given them here."""

from api.wiring import Custode
from archive.jobs.kinds import KINDS, Kinds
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
    }
