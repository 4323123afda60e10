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

    A document has a turn for each `Name:`, and a paragraph with no name goes on in the voice above it. Usual
    headings and sounds, such as `Ingredienti:` and `[Risate]`, stay among the words.

    A timecode is written as `[00:01:23]`, `(1:23)`, `#00:01:23-4#`, `[00.01.23]`, a range such as `[1:23 - 1:30]`,
    or with no brackets. It may stand before or after the name, on a line of its own, or in brackets among the words.
    After the words, as f4 writes it, it ends the turn. Word's and Teams' own transcripts, with the name beside the
    time and the words below, are read too. `alle 10:30` in a sentence stays words.

    The turns between two timecodes are each a cue of their own speaker, with a warning, and each is given that whole
    stretch. So closing or erasing one silences the whole stretch. A last turn with no end gets 0.6 s a word.

    A table has a turn to a row, and its columns may be in any order. Some of their headers are these.

    For the start: `start`, `begin`, `time`, `timecode`, `inizio`, `tempo`, `minuto`. For the end, if any: `end`,
    `stop`, `fine`. For the speaker, if any: `speaker`, `name`, `parlante`, `nome`, `chi parla`, `voce`. For the
    words: `text`, `transcript`, `testo`, `trascrizione`, `battuta`. For the translation, if any: `translation`,
    `traduzione`.

    With no header, the order is times, name, words. A row with an empty name is nobody's. Times that are plain
    numbers are in the header's unit, as in `start_ms`. Failing that they are seconds, or milliseconds if they are
    whole and mostly 500 or more apart, and a warning says which.

    In WebVTT and SRT the speaker is `<v Name>`, or a name among the words. In ELAN only tiers of speech are read,
    and a warning names the others; an independent tier of notes with a name such as `extra` cannot be told from a
    speaker's, so rename it.

    A name in the file means the recording's own speaker of that name, if there is just one, or the person given with
    `--person "Rosa=ID"`. Any other becomes a new person. When a file and its transcript are added to a game
    together, a name is a new person even if a player has it, unless that player is given with `--speaker`.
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
