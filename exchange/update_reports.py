"""What an update of an import does, or would do, in words."""

from archive.register.sheet_updates import AddedRow, ChangedCell, LeftOut, Updated, Why
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import quoted
from domain.text.wording import Wording
from domain.values import Id

REASONS: dict[Why, Wording] = {
    "by_hand": _("It was corrected by hand since, and stays so."),
    "corrected_out": _("A correction took this out, so it does not come back."),
    "erased": _("Something was erased here, and the file might bring it back."),
    "opens": _("It would open the entry further, which an update never does."),
    "withdrawn": _("Its entry is withdrawn."),
    "merged": _("Its entry was merged into another."),
    "maybe_erased": _("Something of this import was erased, and this row might bring it back."),
    "maybe_renamed": _("It looks like an earlier row whose key has changed."),
}


class LeftOutCell(LeftOut):
    message: str


class UpdateReport(View):
    corrected: int
    """Entries."""
    changes: list[ChangedCell]
    new_rows: list[AddedRow]
    left_out: list[LeftOutCell]
    missing: list[Id]
    """Entries whose rows the file no longer has. They stay."""


def update_report(updated: Updated, viewer: Viewer) -> UpdateReport:
    return UpdateReport(
        corrected=len({each.entry for each in updated.changes}),
        changes=updated.changes,
        new_rows=updated.added,
        left_out=[LeftOutCell(**dict(each), message=viewer.hears(REASONS[each.why])) for each in updated.left_out],
        missing=updated.missing,
    )


def taken_for(updated: Updated) -> list[Wording]:
    return [
        _("The keeper {name} is taken for {person}, as before.", name=quoted(name), person=quoted(person))
        for name, person in list(updated.taken_for.items())[:20]
    ]
