"""Giving several files of the inbox an entry, people, a date, a place and a level at once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from archive.archive import Archive, retried
from archive.db.interface import Clash
from archive.people.name_resolver import Cast
from archive.recordings.changes import change
from archive.recordings.inbox import own_date, take_out, unsorted
from archive.recordings.outcome import Added
from archive.recordings.places import Target, find_place
from archive.register import file_speakers
from archive.state.items import find_recording
from domain import limits
from domain.errors import Malformed, Refusal, Stale
from domain.input_types import Flag, GivenId, Keyword, Name, Notation, Several, known_id
from domain.media.description_fields import RecordingChanges, Written, date_doubts
from domain.media.recordings import Recording
from domain.privacy.levels import DEFAULT_LEVEL, RANK, Level, Viewer
from domain.text.messages import _
from domain.text.names import is_placeholder
from domain.text.wording import Wording
from domain.values import Id

_NOT_THERE = _("This file is not in your inbox. It may have been sorted or erased meanwhile.")
_NO_OWN_DATE = _("This file has no date of its own.")


class Sorting(Notation):
    """What is left out or blank stays as it is."""

    recordings: Annotated[list[GivenId], Field(min_length=1, max_length=limits.SORTED_AT_ONCE)]
    entry: GivenId | None = None
    speakers: Several[Name] = []  # noqa: RUF012
    """Each the id of a known person, or the name of a new one. They join those whom a file already has."""
    nobody: Flag = False
    """For archivists: nobody is heard or seen in those that have no speakers."""
    date: Written = None
    own_dates: Flag = False
    """Give each file the date in its tags. `date` is then for those that have none."""
    place: Written = None
    level: Keyword[Level] | None = None
    done: Flag = False
    """Take them out of the inbox."""


class Outcome(NamedTuple):
    id: Id
    ok: bool
    remarks: Sequence[Wording]
    """Why it was refused, or else what is worth knowing."""


class Sorted(NamedTuple):
    outcomes: list[Outcome]
    newcomers: dict[Id, str]
    warnings: list[Wording]


def sort(archive: Archive, viewer: Viewer, asked: Sorting) -> Sorted:
    """Each file is changed whole or not at all. One that is refused does not stop the rest."""
    viewer.require("archivist" if asked.nobody else "member")
    viewer.require_to_add(asked.level or DEFAULT_LEVEL)
    files = unsorted(archive, archive.gate(viewer), asked.recordings)
    warnings = viewer.heed(_doubts(archive, viewer, asked, [each.recording for each in files.values()]))
    viewer, outcomes, newcomers = replace(viewer, asks_first=False), {}, dict[Id, str]()
    for each in dict.fromkeys(asked.recordings):
        if each not in files:
            outcomes[each] = Outcome(each, False, [_NOT_THERE])
            continue
        try:
            added = _sort_one(archive, viewer, each, asked)
        except Refusal as refusal:
            outcomes[each] = Outcome(each, False, [refusal.wording])
            continue
        # That no consent covers it has been said once for all of them.
        said = [*warnings, *file_speakers.uncovered([(files[each].recording, "public")])]
        outcomes[each] = Outcome(each, True, [remark for remark in added.warnings if remark not in said])
        if added.newcomers:
            # The first file has made people of the new names, and the others get those same people.
            newcomers |= added.newcomers
            known = [typed for typed in asked.speakers if known_id(typed) or is_placeholder(typed)]
            asked = asked.model_copy(update={"speakers": [*known, *added.newcomers]})
    if asked.done:
        take_out(archive, [each.id for each in outcomes.values() if each.ok])
    return Sorted([outcomes[each] for each in asked.recordings], newcomers, warnings)


def _doubts(archive: Archive, viewer: Viewer, asked: Sorting, recordings: Iterable[Recording]) -> list[Wording]:
    """To be asked once for all the files. It also refuses what would be refused for each of them."""
    if asked.nobody and asked.speakers:
        raise Malformed(_("Either name people, or say that nobody is in these files."))
    deposit = archive.deposit(viewer)
    cast = Cast(archive, deposit)
    cast.all(asked.speakers)
    keepers = find_place(archive, deposit.gate, Target(entry=asked.entry)).speakers if asked.entry else ()
    level = None if asked.speakers or asked.nobody or keepers else asked.level
    opened = [(each, level) for each in recordings if level and RANK[level] < RANK[each.level] and not each.doubt]
    dates = date_doubts(asked.date, deposit.gate.today) if isinstance(asked.date, str) else []
    return [*cast.doubts, *dates, *file_speakers.uncovered(opened)]


@retried
def _sort_one(archive: Archive, viewer: Viewer, identifier: Id, asked: Sorting) -> Added:
    recording, head = find_recording(archive.log, identifier)
    day = own_date(archive, archive.gate(viewer), recording) if asked.own_dates else None
    given = {"entry": asked.entry, "date": str(day) if day else asked.date, "place": asked.place, "level": asked.level}
    fields: dict[str, Any] = {name: value for name, value in given.items() if value}
    if asked.speakers or (asked.nobody and not recording.speakers):
        fields["speakers"] = [*recording.speakers, *asked.speakers]
    remarks = [_NO_OWN_DATE] * (asked.own_dates and "date" not in fields)
    if not fields:
        return Added(identifier, 0, {}, remarks)
    # Each of its values was checked as a part of `asked`.
    changes = RecordingChanges.model_construct(None, seen=head.position, **fields)
    try:
        added = change(archive, viewer, identifier, changes)
    except Stale as stale:
        raise Clash from stale
    return added._replace(warnings=[*added.warnings, *remarks])
