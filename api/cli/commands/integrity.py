"""Commands that seal and verify the archive."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from api.cli.commands.site import say_worries
from api.cli.console import complain, json_wanted, print_json, progress_bar, say
from api.cli.options import Json, opened, viewer
from archive.time_zone import local_day, local_minute
from domain.text.messages import counted

if TYPE_CHECKING:
    from api.wiring import Custode
    from archive.integrity.verify import Fault
    from domain.publishing.seals import Seal

app = typer.Typer()


@app.command()
def seal(json: Json = False) -> None:
    """Print a short text that commits to the whole log so far, to write in the minutes."""
    from archive.integrity import verify as verification

    with opened(for_rescue=True) as custode:
        sealed = str(verification.seal(custode.archive))
    return print_json({"seal": sealed}) if json_wanted(json) else say(sealed)


@app.command()
def verify(
    bag: Annotated[
        Path | None, typer.Argument(metavar="[BAG]", help="An exported bag's folder or zip, instead of the archive.")
    ] = None,
    seal: Annotated[str | None, typer.Option(help="Also check the events against this seal.")] = None,
    json: Json = False,
) -> None:
    """Check every chain of events, every text and every media file; or, with no archive at hand, a bag."""
    from archive.integrity import last_runs
    from archive.integrity import verify as verification
    from domain.publishing.seals import Seal

    sealed = None if seal is None else Seal.read(seal)
    if bag is not None:
        _verify_bag(bag, sealed, json=json_wanted(json))
    with opened(for_rescue=True) as custode:
        with progress_bar("Verifying", row_count(custode), shown=sys.stderr.isatty()) as advance:
            verdict = verification.verify(custode.archive, sealed, advance)
        last_runs.note_verdict(custode.archive, verdict)
    if json_wanted(json):
        print_json(verdict)
    else:
        for fault in verdict.faults:
            say(told(fault))
        found = counted(len(verdict.faults), "fault") if verdict.faults else "no fault"
        against = " against the seal" if sealed else ""
        say(f"Checked {counted(verdict.events, 'event')}{against}, their texts and files: {found}.")
        if verdict.only_the_seal:
            say("The archive is sound in itself. Check that the seal is copied right, and is this archive's.")
    raise typer.Exit(int(not verdict.ok))


def _verify_bag(bag: Path, sealed: Seal | None, *, json: bool) -> NoReturn:
    from exchange.bags.reader import bag_files
    from exchange.bags.verify import verify_bag

    with (
        bag_files(bag) as files,
        progress_bar("Verifying", sum(files.sizes.values()), shown=sys.stderr.isatty()) as step,
    ):
        verdict = verify_bag(files, sealed, step)
    if json:
        print_json(verdict)
    else:
        for fault in verdict.faults:
            say(told(fault))
        found = counted(len(verdict.faults), "fault") if verdict.faults else "no fault"
        say(f"Checked the bag's {counted(verdict.events, 'event')}{' against the seal' * verdict.sealed}: {found}.")
        say(f"Names, texts and files in them: {verdict.disclosed:,} disclosed, {verdict.withheld:,} withheld.")
        if verdict.ok and verdict.sealed:
            say("Its moves and its disclosed words are among those sealed.")
        if verdict.copies:
            say(f"Media that are copies or clips: {verdict.copies:,}. No seal covers what those hold.")
    if not verdict.sealed:
        (complain if json else say)(
            "With no --seal, this checks only that the bag agrees with itself, as a forged one can. "
            f"Ask the archive for its seal{f'; the bag says {verdict.seal}' if verdict.seal else '.'}"
        )
    raise typer.Exit(int(not verdict.ok))


@app.command()
def status(json: Json = False) -> None:
    """Say when the archive was last verified and backed up."""
    from archive.integrity.last_runs import upkeep
    from projections.published.status import site_status

    with opened() as custode:
        state, site = upkeep(custode.archive, viewer()), site_status(custode.projector, viewer())
    if json_wanted(json):
        return print_json(state)
    say(f"The log has {counted(state.events, 'event')}.")
    for label, done in (("Last verified", state.verified), ("Last backed up", state.backed_up)):
        say(f"{label}: " + (f"{local_minute(done.at)}, with {counted(done.faults, 'fault')}." if done else "never."))
    say_worries(site.copies)
    if state.clock:
        say(f"The clock is in doubt: it says {local_day(state.clock.clock)}, against {local_day(state.clock.other)}.")
    return None


def row_count(custode: Custode) -> int:
    from archive.db.raw_rows import snapshot

    with snapshot(custode.archive.database) as stored:
        return stored.count("stored_events") + stored.count("vault")


def told(fault: Fault) -> str:
    return f"{', '.join(fault.where)}: {fault.what}" if fault.where else fault.what
