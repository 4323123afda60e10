"""The command line. Each command imports what it needs when it runs, so that `--help` answers at once."""

import os
import signal
import sys
from types import FrameType
from typing import Annotated, NoReturn

import typer

from api.cli.commands import (
    accounts,
    autobackup,
    backups,
    chapters,
    collections,
    curation,
    drafts,
    entries,
    erasure,
    exports,
    finding,
    game_corrections,
    games,
    home,
    imports,
    integrity,
    jobs,
    people,
    places,
    portraits,
    recording_display,
    recordings,
    register,
    retellings,
    serve,
    shortcut,
    site,
    speech,
    stretches,
    transcribers,
    transcripts,
    upkeep,
    worlds,
)
from api.cli.console import complain, prepare_streams, want_json
from api.cli.file_patterns import with_files_expanded
from domain.errors import Refusal

app = typer.Typer(
    name="custode",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_MODULES = (serve, shortcut, imports, games, worlds, register, entries, curation, erasure, exports, upkeep, integrity)
for commands in (*_MODULES, finding, collections, home, backups):
    app.add_typer(commands.app)
for commands in (recording_display, transcripts, transcribers, drafts, stretches):
    recordings.app.add_typer(commands.app)
people.app.add_typer(portraits.app)
app.add_typer(places.app)
recordings.app.add_typer(chapters.app)
for group in (entries.entry, entries.telling, recordings.app, people.app, accounts.account, accounts.token, jobs.app):
    app.add_typer(group)
app.add_typer(game_corrections.app)
app.add_typer(collections.collection)
app.add_typer(retellings.app)
app.add_typer(site.app)
app.add_typer(speech.app)
app.add_typer(autobackup.app)
app.add_typer(backups.folder)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"custode {version('custode')}")
        raise typer.Exit


@app.callback()
def custode(
    json: Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")] = False,
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """An archive of storytelling games and of what was told in them.

    CUSTODE_DATA names the data folder; CUSTODE_DATABASE_URL a PostgreSQL database to use instead of SQLite.
    """
    want_json(json)


class _Stopped(BaseException):
    """By a signal that would otherwise end the process with no clearing up."""


def _stop(number: int, frame: FrameType | None) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    raise _Stopped(number)


def main() -> None:
    prepare_streams()
    signal.signal(signal.SIGTERM, _stop)
    for each in signal.Signals:
        # A window that is closed, unless that is to be ignored, as under nohup.
        if each.name in ("SIGHUP", "SIGBREAK") and signal.getsignal(each) == signal.SIG_DFL:
            signal.signal(each, lambda *_: signal.raise_signal(signal.SIGTERM))
    try:
        _run()
    except _Stopped as stopped:
        signal.raise_signal(stopped.args[0])


def _run() -> None:
    try:
        try:
            app(with_files_expanded(sys.argv[1:]) if sys.platform == "win32" else None, windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(1)
    except OSError as error:
        # If it was the output that failed, Python would complain again while closing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # With a broken pipe the reader has had enough, as `head` does.
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'A file or the output'} cannot be used: {error.strerror or error}.")
        sys.exit(1)
