"""Commands for a recording's transcript."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from api.cli.commands.recordings import Recording, read_cues, report
from api.cli.console import json_wanted, say
from api.cli.options import (
    Encoding,
    Json,
    KnownPeople,
    opened,
    option_pairs,
    typed_text,
    viewer,
)

app = typer.Typer()
HideEarlier = Annotated[bool, typer.Option("--hide-earlier", help="Keep the earlier wordings for archivists.")]


@app.command("transcript")
def set_transcript(
    recording: Recording,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    person: KnownPeople = None,
    encoding: Encoding = None,
    hide_earlier: HideEarlier = False,
    json: Json = False,
) -> None:
    """Give a recording a transcript, or replace the one that it has.

    The file is DOCX, ODT, RTF or plain text, with or without timecodes, a CSV table, WebVTT, SRT, ELAN or OHMS XML.
    """
    from archive.recordings.commands import Recordings

    people, cues = option_pairs(person, "NAME=ID"), read_cues(file, encoding)
    with opened() as custode:
        recordings = Recordings(custode.archive, viewer())
        report(custode, recordings.set_transcript(recording, cues, people, hide_earlier=hide_earlier), json=json)


@app.command()
def correct(
    recording: Recording,
    cue: Annotated[int, typer.Argument(metavar="CUE", help="Its number, from 1.")],
    text: Annotated[str, typer.Argument(metavar="TEXT")],
    hide_earlier: HideEarlier = False,
    json: Json = False,
) -> None:
    """Correct the words of one cue."""
    from archive.recordings.commands import Recordings

    with opened() as custode:
        Recordings(custode.archive, viewer()).correct_cue(recording, cue, typed_text(text), hide_earlier=hide_earlier)
    if not json_wanted(json):
        say(f"Cue {cue} is corrected.")
