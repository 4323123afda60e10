"""The times that harvesters are given, so that one who asks `from` an earlier answer's date misses nothing.

A change is dated as its event is, but never before an answer that was given without it. A time that has not come yet
was written by a clock that was ahead, or is read by one that is behind: it counts only for a harvester who was told it.

Custode notes when it answered, at most once a second and never to whom. A rebuild or a restore gives the same dates.

As a rule a change is dated by its event, but never before an answer that was given without it. One made with the
clock behind the log is dated by the first answer after it. One made with the clock ahead has the time of each
answer, until its own comes or the entry changes again; the changes after it keep their own dates, and are offered
once more when its time comes. An entry that a clock ahead let out of its embargo is reported as deleted, at the time
of each answer, until the embargo ends.
"""

from bisect import bisect_left
from itertools import accumulate

from archive.publishing import harvests
from projections.engine.projector import Projector
from projections.indexes.oai_dates import Change, to_the_second


def response_date(projector: Projector) -> str:
    """Take it before reading anything, so that a harvest from this moment on misses nothing that changes meanwhile."""
    archive = projector.archive
    now = to_the_second(archive.clock_watch.believed())
    with projector.reading() as tables:
        ((events, latest),) = tables.run("SELECT events, latest FROM #offer_clock")
    if latest > now and archive.clock_watch.predates_the_log():
        now = max([now, *(each.last_at for each in harvests.answers(archive.database))])
    harvests.note_answer(archive.database, events, now)
    return now


class Datestamps:
    def __init__(self, projector: Projector, now: str, since: str) -> None:
        self._answers = answers = harvests.answers(projector.archive.database)
        self._sizes = [each.events for each in answers]
        self.from_the_future = now < since <= max((each.last_at for each in answers), default="")
        """Whether the harvester may have been told a time that has not come."""
        self.horizon = since if self.from_the_future else now
        """No datestamp is later."""
        told = (each.last_at if self.from_the_future or each.first_at[:10] <= now[:10] else "" for each in answers)
        self._told = ["", *accumulate(told, max)]
        self.size_at_since = next((each.events for each in answers if each.last_at >= since), None)
        """A change that came after so many events may be dated later than its event is."""

    def of(self, change: Change) -> str:
        """A change that is dated in the future counts as just made, for as long as it is."""
        before = bisect_left(self._sizes, change.number)
        stamp = max(change.at, self._told[before])
        if "" < change.overtaken_by <= self.horizon:
            # Its clock was behind, and nobody knows how far: it is dated by the first answer that could give it.
            later = (each.first_at for each in self._answers[before:] if each.first_at >= change.overtaken_by)
            stamp = max(stamp, min(later, default=self.horizon))
        return min(stamp, self.horizon)
