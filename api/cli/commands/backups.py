"""Commands that back up and restore the archive, and look after the folders that it was backed up to."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from api.cli.commands.integrity import row_count, told
from api.cli.commands.stretches import complete_cuts
from api.cli.console import complain, json_wanted, print_json, progress_bar, say, share_bar
from api.cli.options import Json, opened, viewer
from archive.time_zone import local_day
from domain.errors import Malformed, Refusal
from domain.text.messages import counted

if TYPE_CHECKING:
    from archive.archive import Archive
    from exchange.backups.erasure_list import Lists
    from exchange.backups.restoring import Restored

app = typer.Typer()
folder = typer.Typer(name="backup-folder", help="The folders whose lists of withdrawals are kept up to date.")


class _Done(NamedTuple):
    restored: Restored
    lists: Lists | None
    made_at: str
    before_upgrade: bool


@app.command()
def backup(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The ZIP file to write.")], json: Json = False
) -> None:
    """Write the whole archive to one file, also while the server runs."""
    from archive.integrity import last_runs
    from exchange.backups.erasure_list import FILE_NAME
    from exchange.backups.zip_backup import write_backup

    with opened(for_rescue=True) as custode:
        custode.refuse_to_overwrite(out)
        with progress_bar("Backing up", row_count(custode)) as advance:
            made = write_backup(custode.archive, out, advance)
        last_runs.note(custode.archive, "backed_up", len(made.faults))
    for fault in made.faults:
        complain(f"Backed up with a fault that the archive has: {told(fault)}")
    if json_wanted(json):
        print_json({"ok": not made.faults, "out": str(out), "events": made.seal.size, "seal": str(made.seal)})
    else:
        say(f"Wrote {out}, and {FILE_NAME} beside it. It holds everything, unencrypted: keep it safe.")
        say(f"Its seal is {made.seal}")
    raise typer.Exit(int(bool(made.faults)))


@app.command()
def restore(
    source: Annotated[Path, typer.Argument(metavar="FILE_OR_FOLDER")],
    erasures: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list of erasures and withdrawals from another folder.")
    ] = None,
    key_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The recovery key, for a folder of automatic backups.")
    ] = None,
    snapshot: Annotated[
        str | None, typer.Option(metavar="NAME", help="One of the folder's snapshots. By default, the newest.")
    ] = None,
    without_lost_media: Annotated[
        bool, typer.Option("--without-lost-media", help="Go on if media are missing from the folder, or damaged.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="A drill: read and check all, and change nothing.")
    ] = False,
    trial: Annotated[
        bool, typer.Option("--trial", help="A copy to try things in. It writes to none of the backup folders.")
    ] = False,
    json: Json = False,
) -> None:
    """Fill an empty archive from a backup. Whatever has since been erased or closed stays so.

    A folder of automatic backups needs --key-file. A wrong key, a missing file or a damaged one stops it with
    nothing stored. A dry run needs no empty archive; the texts lie unencrypted in a private temporary folder until
    it ends.

    Every custode-erasures*.json beside the backup is read. The acts that the backup lacks are then done again.

    What was erased is left out, and a stretch is cut again. Levels, withdrawals, retractions, closed stories and
    stretches, doubts, withdrawn clips and drafts, and recordings taken back from a member hold again. So do ended
    tokens and links, lowered roles, disabled accounts and moved tables. An account whose password has changed has
    none, and needs `account reset`.

    A consent becomes the stricter of the two in each respect, with no terms of reuse. Merged people stay apart,
    under the strictest of their consents. Somebody whose name was corrected is not named outside the association
    until their consent is recorded again. A speaker or keeper who was added is added again, with no name if the
    backup lacks them; one who was taken off stays, and their links are revoked.

    Entries are merged again, or the duplicate is withdrawn if the backup lacks the other. A moved recording stays
    where it was, and is for archivists if its new entry was withdrawn or retracted. A piece that was taken out of a
    collection, or a retelling that was unlinked, stays out.

    A wording that was replaced, hidden, given to another speaker or moved into a closed stretch is for archivists
    until it is corrected again. A correction that left it readable is simply lost. A narrator's request to erase or
    correct waits again, without its words or its answer.
    """
    if key_file and not source.is_file():
        done = _from_folder(
            source, key_file, snapshot, erasures, lenient=without_lost_media, dry_run=dry_run, trial=trial
        )
    elif source.is_dir():
        raise Malformed(f"{source} is a folder. If it holds automatic backups, give their key with --key-file FILE.")
    elif key_file or snapshot or without_lost_media or source.suffix == ".age":
        raise Malformed(f"{source} is no folder. Automatic backups are restored with `restore FOLDER --key-file FILE`.")
    else:
        done = _from_file(source, erasures, dry_run=dry_run, trial=trial)
    restored = done.restored
    _warn(done)
    if json_wanted(json):
        counts = {"events": restored.events, "erased": restored.erased, "closed": restored.closed}
        print_json({"ok": not restored.faults, **counts, "known_until": str(restored.known_until), "dry_run": dry_run})
    else:
        _report(done, dry_run=dry_run)
        if not (dry_run or trial):
            say("What is erased or closed here now joins the lists beside the backups. For a trial copy, use --trial.")
    raise typer.Exit(int(bool(restored.faults)))


def _from_file(file: Path, erasures: Path | None, *, dry_run: bool, trial: bool) -> _Done:
    from exchange.backups.restoring import rehearse_restore, restore_backup
    from exchange.backups.zip_backup import read_backup

    with read_backup(file) as (manifest, contents):
        lists, rows = _lists(file.parent, erasures), contents.seal.size + manifest.values
        if dry_run:
            with progress_bar("Checking", rows) as advance:
                restored = rehearse_restore(manifest, contents, lists, advance)
        else:
            with _filling(lists) as archive, progress_bar("Restoring", rows) as advance:
                restored = restore_backup(archive, manifest, contents, lists, advance, source=file.parent, trial=trial)
    return _Done(restored, lists, manifest.made_at, manifest.schema_version == 1)


def _from_folder(
    folder: Path, key_file: Path, name: str | None, erasures: Path | None, *, lenient: bool, dry_run: bool, trial: bool
) -> _Done:
    from exchange.backups.automatic.keys import read_key_file
    from exchange.backups.automatic.reading import Shelf, home_of
    from exchange.backups.automatic.restoring import restore_snapshot

    shelf = Shelf(folder, read_key_file(key_file))
    snapshot = shelf.chosen(name)
    lists = _lists(home_of(snapshot), erasures)
    if name is None and (longer := shelf.longer_than(snapshot)):
        complain(f"Warning: {longer.name} is older, but has more events. To restore that one, give --snapshot.")
    with (
        nullcontext() if dry_run else _filling(lists) as archive,
        share_bar("Checking" if dry_run else "Restoring") as bar,
    ):
        restored = restore_snapshot(archive, shelf, snapshot, bar, lists=lists, without_lost_media=lenient, trial=trial)
    if not (dry_run or trial):
        complain(f"Automatic backups go on to {folder}. Add any other folder again with `custode autobackup on`.")
    return _Done(restored, lists, snapshot.made_at, before_upgrade=False)


@contextmanager
def _filling(lists: Lists | None) -> Iterator[Archive]:
    with opened() as custode:
        yield custode.archive
        custode.projector.catch_up()
        for recording in sorted({each for each, _stretch in lists.erasures.stretches}) if lists else ():
            with suppress(Refusal):
                complete_cuts(custode.archive, recording)


def _lists(beside: Path, named: Path | None) -> Lists | None:
    from exchange.backups.erasure_list import lists_in, read_list

    # It says nothing of which folder this is.
    given = read_list(named)._replace(folders=frozenset()) if named else None
    try:
        found = lists_in(beside)
    except Refusal as unread:
        if given is None:
            raise
        complain(f"Warning: only the list in {named} is applied. {unread}")
        return given
    return found.plus(given) if found and given else found or given


def _warn(done: _Done) -> None:
    from exchange.backups.erasure_list import FILE_NAME

    restored, lists, day = done.restored, done.lists, done.restored.known_until
    if lists is None:
        complain(
            f"Warning: there is no list of erasures ({FILE_NAME}) beside the backup. Whatever was erased, withdrawn "
            f"or revoked after {day} is back. Close it again, or restore anew with --erasures."
        )
    elif not restored.listed:
        whose = "is another archive's" if lists.histories else "is from an earlier release, and knows only erasures"
        complain(f"Warning: the list {whose}. Whatever was withdrawn or revoked after {day} is back.")
    elif done.before_upgrade:
        complain("No list knows of tokens revoked, or accounts changed, before Custode's upgrade. Look them over.")
    for username in restored.without_password:
        complain(f"The password of {username} was changed since, so the account needs `custode account reset`.")
    for fault in restored.faults:
        complain(f"Restored with a fault that the archive already had: {told(fault)}")


def _report(done: _Done, *, dry_run: bool) -> None:
    restored = done.restored
    verb = "Nothing was changed. A restore would give" if dry_run else "Restored"
    left_out = f" Left out, as erased since: {counted(restored.erased, 'name or text', 'names and texts')}."
    say(f"{verb} {counted(restored.events, 'event')}, as of {done.made_at}.{left_out * bool(restored.erased)}")
    again = f" Applied again, as later than the backup: {counted(restored.closed, 'closing act')}."
    say(f"It knows of withdrawals up to {restored.known_until}.{again * bool(restored.closed)}")
    if restored.closed and not dry_run:
        say("What was reopened or corrected since stays closed. Curate lists it, under “Backups and checks”.")


@folder.command("list")
def list_folders(json: Json = False) -> None:
    """List the folders that the archive was backed up to, and whether each one's list is behind.

    A folder is known by a mark in its list, so another stick at the same path is left alone. A running server mends
    a list that an older one has replaced.
    """
    from archive.closings import folders

    with opened() as custode:
        custode.lists.catch_up(patience=10)
        found = folders.list_folders(custode.archive, viewer())
    for each in found:
        if json_wanted(json):
            print_json(each)
        else:
            state = "behind" if each.behind else "up to date"
            say(f"{each.id}  {each.path}  {state}, written on {local_day(each.listed_at)}")


@folder.command()
def forget(identifier: Annotated[str, typer.Argument(metavar="ID")], json: Json = False) -> None:
    """Stop keeping a folder's list up to date. Its backups could then bring back what is withdrawn."""
    from archive.closings import folders

    with opened() as custode:
        folders.forget(custode.archive, viewer(), identifier)
    return print_json({"forgotten": identifier}) if json_wanted(json) else say("Forgotten. Its files were left alone.")
