"""Taking a record in, with all that the importer should be warned of."""

from archive.recording import Receipt
from domain.access import Level, Viewer
from domain.phrases import counted, listed
from domain.play.scribe import Record
from projections.people import Directory
from projections.projector import Projector


def warnings_for(receipt: Receipt, record: Record, level: Level, projector: Projector, viewer: Viewer) -> list[str]:
    warnings = list(receipt.warnings)
    if receipt.duplicate:
        if level not in ("members", receipt.play.level):
            warnings.append(f"The archive's game keeps its level, `{receipt.play.level}`.")
        return warnings
    given = [each for player in record.set_up.players for each in player.members or [player]]
    seated = [person for seat in receipt.play.evening.seats for person in seat.people]
    known = Directory(projector, viewer).called([each.name for each in given if not each.person], but_not=seated)
    if known:
        warnings.append(
            f"The archive already has {counted(len(known), 'person', 'people')} called "
            f"{listed(list(dict.fromkeys(line.name for line in known)), 'or')}. Equal names are never taken for one "
            "person: if they are, an archivist can merge them (`custode person similar`)."
        )
    return warnings
