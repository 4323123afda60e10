"""What the archive holds that no consent covers, or that an erasure has left, for an archivist to settle."""

from typing import Literal

from domain.play.views import View
from domain.privacy.levels import LEVELS, RANK, Level, Viewer
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector

Reason = Literal["erased_speaker", "no_speakers", "erased_stretch", "doubtful_speakers"]
_ERASED = """SELECT alias.id FROM #people p JOIN #people alias ON alias.stands_for = p.id
    WHERE p.listed = 0 AND p.stands_for = p.id"""
_LEFT = f"""SELECT i.id, i.key, i.level, i.recording FROM #speakers s JOIN #items i ON i.key = s.item
    WHERE s.person IN ({_ERASED}) AND i.move IS NULL"""
_GAPS = f"""SELECT 'erased_speaker' AS reason, 'recording' AS kind, id, key, level FROM #recordings
        WHERE (anchor IS NOT NULL AND id IN (SELECT recording FROM #voices WHERE person IN ({_ERASED})))
            OR id IN (SELECT recording FROM ({_LEFT}) passages)
    UNION SELECT 'erased_speaker', 'entry', id, key, level FROM ({_LEFT}) entries WHERE recording IS NULL
    UNION SELECT 'no_speakers', 'recording', id, key, level FROM #recordings r
        WHERE anchor IS NOT NULL AND holds_nobody = 0 AND doubted = 0
            AND NOT EXISTS (SELECT 1 FROM #voices WHERE recording = r.id)
    UNION SELECT 'erased_stretch', 'recording', id, key, level FROM #recordings
        WHERE anchor IS NOT NULL AND id IN (SELECT recording FROM #erased_stretches WHERE waits = 1)
    UNION SELECT 'doubtful_speakers', 'recording', id, key, level FROM #recordings r WHERE doubted = 1
        AND (anchor IS NOT NULL OR EXISTS (SELECT 1 FROM #items WHERE recording = r.id AND anchor IS NOT NULL))"""
_IS_URGENT = (
    f"reason IN ('erased_speaker', 'doubtful_speakers') OR (reason = 'no_speakers' AND level < {RANK['members']})"
)


class ConsentGap(View):
    reason: Reason
    """Somebody who was erased is still in it; nobody is named as being in it; it holds an erased telling's sound;
    or somebody may speak in it who is not among its speakers."""
    kind: Literal["recording", "entry"]
    id: Id
    level: Level


class ConsentGaps(View):
    total: int
    urgent: int
    """Those with somebody erased or doubtful in them, or with no speakers outside the association. They come first."""
    items: list[ConsentGap]


def consent_gaps(projector: Projector, viewer: Viewer, page: Page) -> ConsentGaps:
    viewer.require_to_see("archivist")
    select = f"SELECT reason, kind, id, level, key, CASE WHEN {_IS_URGENT} THEN 1 ELSE 0 END AS urgent FROM ({_GAPS}) g"
    with projector.reading() as tables:
        total, rows = page.of(tables, select, [], "urgent DESC, reason DESC, key DESC")
        ((urgent,),) = tables.run(f"SELECT COUNT(*) FROM ({_GAPS}) g WHERE {_IS_URGENT}")
    items = [
        ConsentGap(reason=reason, kind=kind, id=each, level=LEVELS[level]) for reason, kind, each, level, *_ in rows
    ]
    return ConsentGaps(total=total, urgent=urgent, items=items)
