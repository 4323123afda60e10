"""The command that shows a recording, and writes out its file."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.commands.recordings import Recording
from api.cli.console import complain, json_wanted, plain, print_json, say, say_wrapped
from api.cli.options import (
    As,
    Json,
    opened,
    viewer,
)
from domain.errors import NotFound

if TYPE_CHECKING:
    from api.wiring import Custode
    from domain.privacy.levels import Viewer

app = typer.Typer()


@app.command()
def show(
    recording: Recording,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Also write the original or the copy here."),
    ] = None,
    level: As = "archivists",
    json: Json = False,
) -> None:
    """Show a recording and its transcript."""
    from domain.media.description_fields import LABELS
    from projections.views.recordings import recording_view

    with opened() as custode:
        view = recording_view(custode.archive, viewer(level), recording)
        if out:
            _write_out(custode, viewer(level), view.id, out)
    if json_wanted(json):
        return print_json(view)
    length = "" if view.seconds is None else f", {_clock(view.seconds)}"
    say(f"{view.id}  {view.media_type}{length}, for {view.level}{'' if view.audible else ', not audible'}")
    for name, label in LABELS.items():
        if said := getattr(view, name):
            say_wrapped(plain(said), f"{label.words.en}: ")
    if view.file_name:
        say_wrapped(view.file_name, "File: ")
    say_wrapped(", ".join(view.speakers) or "nobody on record", "Speakers: ")
    for cue in view.cues:
        say_wrapped(
            f"{'[machine] ' * (not cue.checked)}{cue.speaker + ': ' if cue.speaker else ''}{plain(cue.text)}",
            f"{cue.number:>5}  {_clock(cue.start) if cue.timed else '':>7}  ",
        )
        if cue.translation:
            say_wrapped(f"= {plain(cue.translation)}", " " * 16)
    return None


def _write_out(custode: Custode, caller: Viewer, recording: str, out: Path) -> None:
    from exchange.files.disk import write_file
    from exchange.files.zip_writer import chunks_of
    from projections.views.media_files import file_for, made
    from projections.views.overtaken import overtaken

    archive = custode.archive
    custode.refuse_to_overwrite(out)
    file = file_for(archive, caller, recording)
    if not file.is_ready:
        complain("Making the copy, which may take a while.")
        made(archive, file)

    def check() -> None:
        with suppress(NotFound):
            if file_for(archive, caller, recording).path == file.path:
                return
        raise overtaken()

    with file.path.open("rb") as source:
        write_file(out, chunks_of(source), archive.media.work, check)
    if file.is_copy:
        complain(f"{out} is a copy ({file.media_type}), since this level may not have all of the original.")


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"
