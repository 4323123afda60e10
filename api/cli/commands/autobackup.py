"""Commands for the automatic, encrypted backups."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say, share_bar
from api.cli.options import Json, opened, viewer
from archive.time_zone import local_minute
from domain.errors import Conflict, Refusal
from domain.text.messages import counted

if TYPE_CHECKING:
    from exchange.backups.automatic.commands import NewKey
    from exchange.backups.automatic.writing import Made

app = typer.Typer(name="autobackup", help="Automatic, encrypted backups to folders.", no_args_is_help=True)
Folder = Annotated[Path, typer.Argument(metavar="FOLDER")]
KeyFile = Annotated[Path, typer.Option(metavar="FILE", help="A text file that holds the recovery key.")]


@app.command()
def on(
    folder: Folder,
    synchronised: Annotated[
        bool, typer.Option("--synchronised", help="Another program copies it off this computer.")
    ] = False,
    json: Json = False,
) -> None:
    """Back up to this folder from now on. The first time, it prints the recovery key."""
    from exchange.backups.automatic.commands import Autobackups
    from exchange.backups.automatic.places import expanded
    from exchange.backups.automatic.status import autobackup_status

    with opened() as custode:
        backups = Autobackups(custode.archive, viewer())
        added = backups.add_folder(expanded(folder), custode.own_folders, synchronised=synchronised)
        chosen, key = str(Path(added.path).parent), backups.use_new_key(first=True)
        if json_wanted(json):
            print_json({"folder": chosen, **(dict(key) if key else {})})
        else:
            say(f"Backups go to {chosen}, daily while Custode runs. `custode autobackup now` makes one at once.")
            if key:
                _show(key)
        state = autobackup_status(custode.archive, viewer(), custode.own_folders)
        if state.key and not key:
            complain(f"They open with key {state.key.number}, as before. If it is lost, see `autobackup new-key`.")
        for each in state.folders:
            for warning in each.warnings if each.id == added.id else ():
                if warning.kind in ("own-disk", "full"):
                    complain(f"Warning: {warning.message}")


@app.command()
def off(
    folder: Annotated[str | None, typer.Argument(metavar="[FOLDER]", help="Its path or id. By default, all.")] = None,
    json: Json = False,
) -> None:
    """Stop backing up to a folder. What it holds stays."""
    from exchange.backups.automatic.commands import Autobackups

    with opened() as custode:
        stopped = [str(Path(each.path).parent) for each in Autobackups(custode.archive, viewer()).stop(folder)]
    if json_wanted(json):
        return print_json({"stopped": stopped})
    for each in stopped:
        say(f"No more backups go to {each}. Those that are there stay, and later erasures will not remove them.")
    return None if stopped else say("Automatic backups were off already.")


@app.command()
def now(
    check: Annotated[bool, typer.Option("--check", help="Also read all media, here and in the folders.")] = False,
    json: Json = False,
) -> None:
    """Back up to every folder at once.

    Old snapshots go only once a new one is safe: the archive has verified, the snapshot and every media file in the
    folder were read back and match their hashes, and its log extends that of each snapshot that goes.

    Each original is copied once, and whatever is written is read back. A daily backup checks the log and the texts,
    and reads no media whose size and time are unchanged. All media are read, and damaged copies made anew, after an
    erasure, every 30 days, when 14 snapshots wait to be removed, and with `autobackup now --check`.
    """
    from exchange.backups.automatic.commands import active_folders
    from exchange.backups.automatic.writing import back_up

    all_good = True
    with opened() as custode:
        for each in active_folders(custode.archive):
            try:
                with share_bar("Backing up", shown=sys.stderr.isatty()) as bar:
                    made = back_up(custode.archive, each, bar, check=check)
            except Refusal as refusal:
                all_good = False
                complain(str(refusal))
                if json_wanted(json):
                    print_json({"folder": str(Path(each.path).parent), "ok": False, "error": str(refusal)})
            else:
                all_good &= not made.faults
                _report(made, json=json_wanted(json))
    raise typer.Exit(int(not all_good))


def _report(made: Made, *, json: bool) -> None:
    folder, seal = str(made.snapshot.folder.parents[2]), made.snapshot.seal
    for fault in made.faults:
        complain(f"Backed up with a fault that the archive has: {', '.join(fault.where)}: {fault.what}")
    if made.warning:
        complain(f"Warning: {made.warning.en}")
    if json:
        facts = {"snapshot": made.snapshot.name, "events": seal and seal.size, "seal": str(seal)}
        counts = {"copied": made.copied, "removed": made.removed, "checked": made.checked}
        return print_json({"folder": folder, "ok": not made.faults, **facts, **counts})
    removed = f" Removed {counted(made.removed, 'older snapshot')}." * bool(made.removed)
    return say(f"Wrote {made.snapshot.name} to {folder}, with {counted(made.copied, 'new media file')}.{removed}")


@app.command()
def status(json: Json = False) -> None:
    """Say when each folder had its last good backup, and what needs attention.

    It warns after a week without one, of a disk that is full or nearly so, of a folder on the archive's own disk
    (unless it was marked as synchronised), of a folder that still holds something erased or opens only with an
    earlier key, and of a key that nobody has typed back. Only on Linux do two partitions count as one disk.
    """
    from exchange.backups.automatic.status import autobackup_status

    with opened() as custode:
        state = autobackup_status(custode.archive, viewer(), custode.own_folders)
    if json_wanted(json):
        return print_json(state)
    say(f"Automatic backups are on, for key {state.key.number}." if state.key and state.folders else "They are off.")
    for each in state.folders:
        last = f"last good backup {local_minute(each.good_at)}" if each.good_at else "no good backup yet"
        say(f"{each.id}  {each.folder}: {last}{', out of reach now' * (each.state == 'away')}.")
    for warning in state.warnings:
        say(f"Warning: {warning.message}" + " Run `custode autobackup prove`." * (warning.kind == "key"))
    return None


@app.command()
def prove(key_file: KeyFile, json: Json = False) -> None:
    """Show that the recovery key was kept."""
    from exchange.backups.automatic.commands import Autobackups
    from exchange.backups.automatic.keys import read_key_file

    key = read_key_file(key_file)
    with opened() as custode:
        Autobackups(custode.archive, viewer()).prove(key)
    return print_json({"ok": True}) if json_wanted(json) else say("The key is right.")


@app.command("new-key")
def new_key(
    yes: Annotated[bool, typer.Option("--yes", help="Confirm it.")] = False,
    json: Json = False,
) -> None:
    """Replace a lost recovery key. Everything is copied again, and the backups for the old key then go.

    Each folder needs room for the archive twice, until the new key has been typed back.
    """
    from exchange.backups.automatic.commands import Autobackups

    if not yes:
        raise Conflict("The old sheet will open no later backup, and every folder is filled anew. Add --yes to go on.")
    with opened() as custode:
        key = Autobackups(custode.archive, viewer()).use_new_key()
    assert key
    return print_json(key) if json_wanted(json) else _show(key)


@app.command("list")
def list_(folder: Folder, key_file: KeyFile, json: Json = False) -> None:
    """List the snapshots that a key opens in a folder, the newest first. No archive is needed."""
    from exchange.backups.automatic.keys import read_key_file
    from exchange.backups.automatic.reading import Shelf

    shelf = Shelf(folder, read_key_file(key_file))
    for held in map(shelf.held, shelf.snapshots):
        if json_wanted(json):
            print_json(held)
            continue
        holds = "its record is lost"
        if held.events is not None:
            holds = f"{counted(held.events, 'event')}, {counted(held.media or 0, 'media file')}"
        say(f"{held.name}  {holds}{'' if held.whole else '; a file is missing or cut short'}")


def _show(key: NewKey) -> None:
    say(f"\nThis is recovery key {key.number}. It is shown only this once, and nothing else opens the backups:\n")
    say(f"    {key.recovery_key}\n")
    say("Keep it on paper, away from this computer and from the backups. Then type it from there into a file,")
    say("run `custode autobackup prove --key-file FILE`, and delete the file.")
