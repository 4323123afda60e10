"""Commands that add, describe and move recordings, photographs and documents."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, print_json, say, say_wrapped
from api.cli.options import (
    Encoding,
    Json,
    KnownPeople,
    LevelName,
    opened,
    option_pairs,
    typed_name,
    viewer,
)

if TYPE_CHECKING:
    from api.wiring import Custode
    from archive.recordings.commands import Added
    from domain.media.transcripts import Transcript

app = typer.Typer(name="recording", help="Recordings, photographs, documents and transcripts.", no_args_is_help=True)

Recording = Annotated[str, typer.Argument(metavar="ID")]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="With one, any search can list it.")]
Place = Annotated[str | None, typer.Option(metavar="TEXT", help="Where it was made.")]
Language = Annotated[str | None, typer.Option(metavar="TEXT", help="The language or dialect in it.")]
Date = Annotated[str | None, typer.Option(metavar="TEXT", help="A day, a year or a period.")]
Description = Annotated[str | None, typer.Option("--description", "--text", metavar="TEXT", help="What it holds.")]
Maker = Annotated[
    str | None,
    typer.Option("--maker", "--interviewer", "--photographer", metavar="PERSON", help="An id, or a new person's name."),
]


@app.command()
def add(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Audio, video, a photograph or a PDF.")],
    entry: Annotated[str | None, typer.Option(metavar="ID", help="The entry to which it is to belong.")] = None,
    game: Annotated[str | None, typer.Option(metavar="ID", help="The evening that it records.")] = None,
    move: Annotated[int | None, typer.Option(help="With --game: the one telling that it records.")] = None,
    title: Title = None,
    date: Date = None,
    place: Place = None,
    language: Language = None,
    text: Description = None,
    maker: Maker = None,
    transcript: Annotated[
        Path | None, typer.Option(metavar="FILE", help="DOCX, ODT, RTF, TXT, CSV, VTT, SRT, ELAN or OHMS.")
    ] = None,
    speaker: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PERSON", help="A known person's id, or a new one's name. By default, the players or keepers."
        ),
    ] = None,
    person: KnownPeople = None,
    encoding: Encoding = None,
    access: Annotated[LevelName | None, typer.Option(case_sensitive=False, help="Who may hear or see it.")] = None,
    json: Json = False,
) -> None:
    """Add a file to an entry, a game or a telling. With none of them, it stands alone.

    The maker is only a credit: their consent covers the file, and their erasure takes it, only if they are a speaker
    too. If a speaker is erased before the file is added, it is for archivists.
    """
    from archive.recordings.commands import Recordings, Target
    from domain.media.description_fields import RecordingFields
    from exchange.validation_errors import validated

    if (entry is not None and game is not None) or (game is None and move is not None):
        raise typer.BadParameter("give either --entry, or --game with or without --move, or neither.")
    description = validated(RecordingFields, _given(context))
    people, cues = option_pairs(person, "NAME=ID"), read_cues(transcript, encoding) if transcript else None
    with opened() as custode:
        added = Recordings(custode.archive, viewer()).add(
            file,
            Target(game, move, entry),
            speakers=[*map(typed_name, speaker or ())],
            level=access,
            transcript=cues,
            people=people,
            description=description,
            file_name=file.name,
        )
        report(custode, added, json=json)


@app.command()
def describe(
    context: typer.Context,
    recording: Recording,
    title: Title = None,
    date: Date = None,
    place: Place = None,
    language: Language = None,
    text: Description = None,
    maker: Maker = None,
    hide_earlier: Annotated[
        bool, typer.Option("--hide-earlier", help="Keep its earlier wordings for archivists.")
    ] = False,
    json: Json = False,
) -> None:
    """Correct what is said of it. An empty text empties that field."""
    if not (changes := _given(context) | ({"hide_earlier": True} if hide_earlier else {})):
        raise typer.BadParameter("give at least one field, such as --title.")
    _change(recording, changes, json=json)


@app.command("move")
def move_to(
    recording: Recording,
    entry: Annotated[str | None, typer.Option(metavar="ID", help="The entry to which it is to belong.")] = None,
    alone: Annotated[bool, typer.Option("--alone", help="Take it out of its entry.")] = False,
    keepers: Annotated[bool, typer.Option("--keepers", help="Let it follow the new entry's keepers alone.")] = False,
    access: Annotated[LevelName | None, typer.Option(case_sensitive=False, help="Who may hear or see it.")] = None,
    json: Json = False,
) -> None:
    """Move it to another entry, or out of its own. That by itself opens it to nobody.

    From then on it is listed, withdrawn and erased with its new entry. One that belongs to a game cannot be moved.

    If it followed its old entry's keepers, they stay as its own speakers, unless --keepers drops them. It takes the
    new entry's level if that is stricter, and becomes for archivists if it was withdrawn or retracted with the old
    one, unless --access says otherwise. If a narrator has closed either entry, it is closed until that story is
    reopened.
    """
    if (entry is not None) == alone:
        raise typer.BadParameter("give either --entry or --alone.")
    _change(recording, {"entry": entry, "keepers": keepers, "level": access}, json=json)


@app.command("speakers")
def set_speakers(
    recording: Recording,
    people: Annotated[list[str] | None, typer.Argument(metavar="PERSON...", help="Ids, or new people's names.")] = None,
    nobody: Annotated[bool, typer.Option("--nobody", help="Nobody is heard or seen in it.")] = False,
    keepers: Annotated[bool, typer.Option("--keepers", help="Let it follow its entry's keepers.")] = False,
    json: Json = False,
) -> None:
    """Say who is heard or seen in a recording or a photograph. It follows their consent."""
    from archive.recordings.commands import Recordings

    if bool(people) + nobody + keepers != 1:
        raise typer.BadParameter("give either the people, or --nobody, or --keepers.")
    speakers = None if keepers else [*map(typed_name, people or ())]
    with opened() as custode:
        report(custode, Recordings(custode.archive, viewer()).set_speakers(recording, speakers), json=json)


def _given(context: typer.Context) -> dict[str, object]:
    from domain.media.description_fields import LABELS

    return {name: text for name in LABELS if (text := context.params[name]) is not None}


def _change(recording: str, changes: dict[str, object], *, json: bool) -> None:
    from archive.recordings.commands import Recordings
    from domain.media.description_fields import RecordingChanges
    from exchange.validation_errors import validated

    asked = validated(RecordingChanges, changes)
    with opened() as custode:
        report(custode, Recordings(custode.archive, viewer()).change(recording, asked), json=json)


def read_cues(file: Path, encoding: str | None) -> Transcript:
    from exchange.files.disk import read_file
    from exchange.transcripts import read_transcript

    return read_transcript(read_file(file), encoding)


def report(custode: Custode, added: Added, *, json: bool) -> None:
    from domain.text.phrases import counted
    from exchange.import_reports import namesakes

    for warning in (
        *(each.en for each in added.warnings),
        *namesakes(custode.projector, viewer(), added.newcomers.values(), added.newcomers),
    ):
        complain(f"Warning: {warning}")
    if json_wanted(json):
        return print_json({"id": added.id, "cues": added.cues})
    say(f"Stored as {added.id}" + (f", with {counted(added.cues, 'cue')}." if added.cues else "."))
    return say_wrapped(", ".join(added.newcomers.values()), "New people: ") if added.newcomers else None
