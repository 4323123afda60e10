"""What one format makes of a scope, before anything is written. An export and its preview both go by this."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from archive.archive import Archive
from domain.errors import Malformed, NotFound
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.phrases import listed
from domain.values import Id
from exchange.exports.formats import Format
from exchange.research.phrases import PHRASES
from projections.engine.projector import Projector
from projections.export import holdings
from projections.export.activity import Activity
from projections.export.census import Census, CountedFile
from projections.export.contents import survey
from projections.export.corpus import Corpus
from projections.export.evidence import Evidence
from projections.export.holdings import Holding
from projections.export.scope import Amount, Contents, Gaps, Scope
from projections.export.supply import Wanted, wanted_files, wanted_pictures

YEARS = range(1900, 2201)


class Plan(NamedTuple):
    format: Format
    scope: Scope
    subject: Id | None
    census: Census
    contents: Contents
    """All that its writer reads."""
    holding: Holding
    photographs: Sequence[Id] = ()
    """Those that are set in its pages."""
    activity: Activity | None = None

    def wanted(self, archive: Archive, viewer: Viewer) -> Iterator[Wanted]:
        if self.format.names_files:
            return wanted_files(archive, viewer, self.contents.with_files)
        return wanted_pictures(archive, viewer, self.photographs)


def plan(
    projector: Projector, asker: Viewer, viewer: Viewer, format: Format, scope: Scope, year: int | None = None
) -> Plan:
    """A report is by default of the present year."""
    if year is not None and format.holds != "year":
        raise Malformed(_("Only a report is of a `year`."))
    if year is not None and year not in YEARS:
        raise Malformed(_("Give the `year` in four digits, from {first} to {last}.", first=YEARS[0], last=YEARS[-1]))
    scope = _only_transcript(projector, asker, viewer, format, scope) if format.of_one == "transcript" else scope
    contents, census, subject = survey(projector, viewer, scope, asker)
    if format.of_one == "game" and scope.extent != "game":
        raise Malformed(_("A record is of one whole game: say which, with `game` alone."))
    if format.holds == "year":
        parts = unwatched_corpus(projector.archive, viewer, contents)
        activity = Activity(parts, year or projector.archive.clock().year, whole_games=contents.whole_games)
        pictured = [each.id for each in activity.photographs]
        return Plan(format, scope, subject, census, *_shown(activity, census), pictured, activity)
    if format.holds == "inventory":
        contents = _narrowed(contents, contents.games, contents.entries, holdings.files_of_entries(census), ())
    pictured = [e.id for e in census.files if format.shows_photographs and e.kind == "photograph" and e.is_open]
    return Plan(format, scope, subject, census, contents, holding(format, census), pictured)


def holding(format: Format, census: Census) -> Holding:
    """Of any format but a report."""
    held: Holding = getattr(holdings, format.holds)(census)
    return held


def unwatched_corpus(archive: Archive, viewer: Viewer, contents: Contents) -> Corpus:
    """To count by. No guard and no ledger knows of it, so none of its words may go into an export."""
    return Corpus(Evidence(archive, viewer, contents), contents, viewer, PHRASES, None)


def _only_transcript(projector: Projector, asker: Viewer, viewer: Viewer, format: Format, scope: Scope) -> Scope:
    """The recording that was named, or the only one with a transcript that the selection has."""
    files = survey(projector, viewer, scope, asker).census.files
    transcribed = [each.id for each in files if each.transcript.speakers or (format.holds_index and each.has_index)]
    if len(transcribed) > 1:
        among = listed([*transcribed[:5], *["others"] * (len(transcribed) > 5)], "or")
        raise Malformed(_("A transcript is of one recording."), advice=f"Say which, with `recording`: {among}.")
    if not transcribed and format.holds_index and scope.recording:
        raise NotFound(_("This recording has no transcript and no index."))
    if not transcribed:
        raise NotFound(
            _("This recording has no transcript.") if scope.recording else _("The selection has no transcript.")
        )
    return Scope(recording=transcribed[0], collection=scope.collection)


def _shown(activity: Activity, census: Census) -> tuple[Contents, Holding]:
    quoted = [each.within for each in activity.quotations if each.is_passage]
    recordings = {*quoted, *(each.id for each in activity.photographs)}
    files = [each for each in census.files if each.id in recordings]
    games = {*activity.evenings, *(each.game for each in files if each.game)}
    people = {person for each in activity.shown for person in each.people}
    included = Amount(
        games=len(activity.evenings),
        entries=len(activity.entries),
        tellings=len(activity.quotations) - len(quoted),
        passages=len(quoted),
        recordings=len(activity.photographs),
        people=len(people),
    )
    gaps = Gaps(names=sum(not each.named for each in people))
    contents = _narrowed(census.contents, games, activity.entries, files, [each.id for each in activity.shown])
    return contents, Holding(included, gaps, gaps)


def _narrowed(
    contents: Contents, games: Collection[Id], entries: Sequence[Id], files: Sequence[CountedFile], chosen: Sequence[Id]
) -> Contents:
    """So that the ledger notes nobody for words that were never wanted. The games become mere settings."""
    games, belonged = set(games), {each.entry for each in files}
    narrowed = {
        "games": [each for each in contents.games if each in games],
        "whole_games": False,
        "entries": list(entries),
        "recordings": [each.id for each in files],
        "chosen": list(chosen),
        "settings": {entry: survivor for entry, survivor in contents.settings.items() if entry in belonged},
    }
    return contents.model_copy(update=narrowed)
