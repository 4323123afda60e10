"""Commands that back up and restore the archive, and look after the folders that it was backed up to."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.commands.integrity import row_count, told
from api.cli.commands.stretches import complete_cuts
from api.cli.console import complain, json_wanted, print_json, progress_bar, say
from api.cli.options import Json, opened, viewer
from domain.errors import Refusal
from domain.text.messages import counted

if TYPE_CHECKING:
    from archive.integrity.restore import Contents
    from exchange.backups.erasure_list import Lists
    from exchange.backups.restoring import Restored
    from exchange.backups.zip_backup import Manifest

app = typer.Typer()
folder = typer.Typer(name="backup-folder", help="The folders whose lists of withdrawals are kept up to date.")


@app.command()
def backup(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The ZIP file to write.")], json: Json = False
) -> None:
    """Write the whole archive to one file, also while the server runs."""
    from archive.integrity import last_runs
    from exchange.backups.erasure_list import FILE_NAME
    from exchange.backups.zip_backup import write_backup

    with opened() as custode:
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
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    erasures: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A list of erasures and withdrawals from another folder.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="A drill: read and check all, and change nothing.")
    ] = False,
    json: Json = False,
) -> None:
    """Fill an empty archive from a backup. Whatever has since been erased or closed stays so."""
    from exchange.backups.restoring import rehearse_restore, restore_backup

    with _source(file) as (manifest, contents, beside):
        lists, rows = _lists(beside, erasures), contents.seal.size + manifest.values
        if dry_run:
            with progress_bar("Checking", rows) as advance:
                restored = rehearse_restore(manifest, contents, lists, advance)
        else:
            with opened() as custode:
                with progress_bar("Restoring", rows) as advance:
                    restored = restore_backup(custode.archive, manifest, contents, lists, advance, source=beside)
                custode.projector.catch_up()
                for recording in sorted({each for each, _stretch in lists.erasures.stretches}) if lists else ():
                    with suppress(Refusal):
                        complete_cuts(custode.archive, recording)
    _warn(manifest, lists, restored)
    if json_wanted(json):
        counts = {"events": restored.events, "erased": restored.erased, "closed": restored.closed}
        print_json({"ok": not restored.faults, **counts, "known_until": str(restored.known_until), "dry_run": dry_run})
    else:
        _report(manifest, restored, dry_run=dry_run)
    raise typer.Exit(int(bool(restored.faults)))


@contextmanager
def _source(file: Path) -> Iterator[tuple[Manifest, Contents, Path]]:
    """With the folder in which its lists lie."""
    from exchange.backups.zip_backup import read_backup

    with read_backup(file) as (manifest, contents):
        yield manifest, contents, file.parent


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


def _warn(manifest: Manifest, lists: Lists | None, restored: Restored) -> None:
    from exchange.backups.erasure_list import FILE_NAME

    day = restored.known_until
    if lists is None:
        complain(
            f"Warning: there is no list of erasures ({FILE_NAME}) beside the backup. Whatever was erased, withdrawn "
            f"or revoked after {day} is back. Close it again, or restore anew with --erasures."
        )
    elif not restored.listed:
        whose = "is another archive's" if lists.histories else "is from an earlier release, and knows only erasures"
        complain(f"Warning: the list {whose}. Whatever was withdrawn or revoked after {day} is back.")
    elif manifest.schema_version == 1:
        complain("No list knows of tokens revoked, or accounts changed, before Custode's upgrade. Look them over.")
    for username in restored.without_password:
        complain(f"The password of {username} was changed since, so the account needs `custode account reset`.")
    for fault in restored.faults:
        complain(f"Restored with a fault that the archive already had: {told(fault)}")


def _report(manifest: Manifest, restored: Restored, *, dry_run: bool) -> None:
    done = "Nothing was changed. A restore would give" if dry_run else "Restored"
    left_out = f" Left out, as erased since: {counted(restored.erased, 'name or text', 'names and texts')}."
    say(f"{done} {counted(restored.events, 'event')}, as of {manifest.made_at}.{left_out * bool(restored.erased)}")
    again = f" Applied again, as later than the backup: {counted(restored.closed, 'closing act')}."
    say(f"It knows of withdrawals up to {restored.known_until}.{again * bool(restored.closed)}")


@folder.command("list")
def list_folders(json: Json = False) -> None:
    """List the folders that the archive was backed up to, and whether each one's list is behind."""
    from archive.closings import folders

    with opened() as custode:
        custode.lists.catch_up(patience=10)
        found = folders.list_folders(custode.archive, viewer())
    for each in found:
        if json_wanted(json):
            print_json(each)
        else:
            state = "behind" if each.behind else "up to date"
            say(f"{each.id}  {each.path}  {state}, written on {each.listed_at[:10]}")


@folder.command()
def forget(identifier: Annotated[str, typer.Argument(metavar="ID")], json: Json = False) -> None:
    """Stop keeping a folder's list up to date. Its backups could then bring back what is withdrawn."""
    from archive.closings import folders

    with opened() as custode:
        folders.forget(custode.archive, viewer(), identifier)
    return print_json({"forgotten": identifier}) if json_wanted(json) else say("Forgotten. Its files were left alone.")
