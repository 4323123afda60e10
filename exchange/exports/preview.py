"""What an export would hold and withhold, without making it."""

from archive.publishing.identity import identity
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from exchange.exports.formats import FORMATS
from exchange.exports.plans import Plan, plan, unwatched_corpus
from exchange.exports.writers import format_named
from exchange.research.modi_check import ModiCheck, check
from projections.engine.projector import Projector
from projections.export.activity import Figures
from projections.export.scope import Amount, Gaps, Scope

MOST_LISTED = 500
"""Of the entries that lack something for a MODI."""


class ExportPreview(View):
    level: Level
    format: str | None
    """With none, the counts are those of the tables."""
    included: Amount
    withheld: Gaps
    """As the export itself will state it."""
    marked: Gaps
    """Of that, what has a row or a place of its own in the file, marked as withheld."""
    left_out: Amount
    """How much more the same selection would hold at the asker's own level. The export does not state this."""
    copies: int
    """How many of its files are copies, since that level may not have their originals."""
    clips: int
    pictures: int
    """The photographs in a book or a report, which are always copies."""
    copies_to_make: int
    """Of all those, how many are not ready. The export makes them first."""
    modi: ModiCheck | None
    report: Figures | None

    @property
    def unmarked(self) -> Gaps:
        return Gaps(**{kind: count - getattr(self.marked, kind) for kind, count in self.withheld})


def planned(
    projector: Projector, asker: Viewer, scope: Scope, level: Level | None, format: str | None, year: int | None
) -> Plan:
    return plan(
        projector, asker, asker.at_level(level), format_named(format) if format else FORMATS["csv"], scope, year
    )


def preview(
    projector: Projector,
    asker: Viewer,
    scope: Scope,
    level: Level | None = None,
    format: str | None = None,
    year: int | None = None,
    most_listed: int | None = MOST_LISTED,
) -> ExportPreview:
    """It is refused where the export's scope would be."""
    return preview_of(
        projector, asker, level, format, planned(projector, asker, scope, level, format, year), most_listed
    )


def preview_of(
    projector: Projector,
    asker: Viewer,
    level: Level | None,
    format: str | None,
    found: Plan,
    most_listed: int | None = MOST_LISTED,
) -> ExportPreview:
    archive, viewer = projector.archive, asker.at_level(level)
    figures = found.activity.figures if found.activity else None
    own, included = found, found.holding.included
    if viewer.level != asker.level:
        own = plan(projector, asker, asker, found.format, found.scope, figures.year if figures else None)
    copies = [(each.id != each.recording.id, each.copy.is_ready) for each in found.wanted(archive, viewer) if each.copy]
    clips, lacks = sum(is_clip for is_clip, _ready in copies), None
    if found.format.holds == "inventory":
        entries = found.contents.model_copy(update={"recordings": []})
        lacks = check(unwatched_corpus(archive, viewer, entries), identity(archive), viewer, most_listed)
    return ExportPreview(
        level=viewer.level,
        format=format,
        **found.holding._asdict(),
        left_out=Amount(**{kind: max(0, count - getattr(included, kind)) for kind, count in own.holding.included}),
        copies=len(copies) - clips - len(found.photographs),
        clips=clips,
        pictures=len(found.photographs),
        copies_to_make=sum(not is_ready for _clip, is_ready in copies),
        modi=lacks,
        report=figures,
    )
