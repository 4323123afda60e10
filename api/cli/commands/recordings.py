"""Commands for recordings, photographs and transcripts."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, plain, print_json, say, say_wrapped
from api.cli.options import (
    As,
    Encoding,
    GameId,
    Json,
    KnownPeople,
    LevelName,
    MoveNumber,
    opened,
    option_pairs,
    typed_name,
    typed_text,
    viewer,
)
from domain.errors import NotFound

if TYPE_CHECKING:
    from api.wiring import Custode
    from archive.recordings.commands import Added
    from domain.media.transcripts import Transcript
    from domain.privacy.levels import Viewer

app = typer.Typer(name="recording", help="Recordings, photographs, documents and transcripts.", no_args_is_help=True)

Recording = Annotated[str, typer.Argument(metavar="ID")]
Start = Annotated[str, typer.Argument(metavar="FROM", help="Seconds, or such as 1:02:30.")]
End = Annotated[str, typer.Argument(metavar="TO")]
Text = Annotated[str | None, typer.Option(metavar="TEXT")]
Date = Annotated[str | None, typer.Option(metavar="TEXT", help="A day, a year or a period.")]
Description = Annotated[str | None, typer.Option("--description", "--text", metavar="TEXT")]
Maker = Annotated[
    str | None,
    typer.Option("--maker", "--interviewer", "--photographer", metavar="PERSON", help="An id, or a new person's name."),
]


@app.command()
def add(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Audio, video, a photograph or a PDF.")],
    entry: Annotated[str | None, typer.Option(metavar="ID")] = None,
    game: Annotated[str | None, typer.Option(metavar="ID")] = None,
    move: Annotated[int | None, typer.Option(help="With --game: the one telling that it records.")] = None,
    title: Text = None,
    date: Date = None,
    place: Text = None,
    language: Text = None,
    text: Description = None,
    maker: Maker = None,
    transcript: Annotated[Path | None, typer.Option(metavar="FILE", help="WebVTT, SRT or ELAN.")] = None,
    speaker: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PERSON", help="A known person's id, or a new one's name. By default, the players or keepers."
        ),
    ] = None,
    person: KnownPeople = None,
    encoding: Encoding = None,
    access: Annotated[LevelName | None, typer.Option(case_sensitive=False)] = None,
    json: Json = False,
) -> None:
    """Add a file to an entry, a game or a telling. With none of them, it stands alone."""
    from archive.recordings.commands import Recordings, Target
    from domain.media.description_fields import RecordingFields
    from exchange.validation_errors import validated

    if (entry is not None and game is not None) or (game is None and move is not None):
        raise typer.BadParameter("give either --entry, or --game with or without --move, or neither.")
    description = validated(RecordingFields, _given(context))
    people, cues = option_pairs(person, "NAME=ID"), _read(transcript, encoding) if transcript else None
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
        _report(custode, added, json=json)


@app.command()
def describe(
    context: typer.Context,
    recording: Recording,
    title: Text = None,
    date: Date = None,
    place: Text = None,
    language: Text = None,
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
    entry: Annotated[str | None, typer.Option(metavar="ID")] = None,
    alone: Annotated[bool, typer.Option("--alone", help="Take it out of its entry.")] = False,
    keepers: Annotated[bool, typer.Option("--keepers", help="Let it follow the new entry's keepers alone.")] = False,
    access: Annotated[LevelName | None, typer.Option(case_sensitive=False)] = None,
    json: Json = False,
) -> None:
    """Move it to another entry, or out of its own. That by itself opens it to nobody."""
    if (entry is not None) == alone:
        raise typer.BadParameter("give either --entry or --alone.")
    _change(recording, {"entry": entry, "keepers": keepers, "level": access}, json=json)


@app.command("transcript")
def set_transcript(
    recording: Recording,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    person: KnownPeople = None,
    encoding: Encoding = None,
    json: Json = False,
) -> None:
    """Give a recording a transcript, or replace the one that it has."""
    from archive.recordings.commands import Recordings

    people, cues = option_pairs(person, "NAME=ID"), _read(file, encoding)
    with opened() as custode:
        _report(custode, Recordings(custode.archive, viewer()).set_transcript(recording, cues, people), json=json)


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
        _report(custode, Recordings(custode.archive, viewer()).set_speakers(recording, speakers), json=json)


@app.command()
def correct(
    recording: Recording,
    cue: Annotated[int, typer.Argument(metavar="CUE", help="Its number, from 1.")],
    text: Annotated[str, typer.Argument(metavar="TEXT")],
    json: Json = False,
) -> None:
    """Correct the words of one cue."""
    from archive.recordings.commands import Recordings

    with opened() as custode:
        Recordings(custode.archive, viewer()).correct_cue(recording, cue, typed_text(text))
    if not json_wanted(json):
        say(f"Cue {cue} is corrected.")


@app.command()
def point(
    recording: Recording,
    game: GameId,
    move: MoveNumber,
    start: Start,
    end: End,
    json: Json = False,
) -> None:
    """Say in which stretch of a recording a telling is heard."""
    from archive.recordings.commands import Recordings

    stretch = milliseconds(start), milliseconds(end)
    with opened() as custode:
        Recordings(custode.archive, viewer()).point(game, move, recording, *stretch)
    if not json_wanted(json):
        say(f"Move {move} now points to that stretch.")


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
            f"{cue.speaker + ': ' if cue.speaker else ''}{plain(cue.text)}",
            f"{cue.number:>5}  {_clock(cue.start):>7}  ",
        )
    return None


def _given(context: typer.Context) -> dict[str, object]:
    from domain.media.description_fields import LABELS

    return {name: text for name in LABELS if (text := context.params[name]) is not None}


def _change(recording: str, changes: dict[str, object], *, json: bool) -> None:
    from archive.recordings.commands import Recordings
    from domain.media.description_fields import RecordingChanges
    from exchange.validation_errors import validated

    asked = validated(RecordingChanges, changes)
    with opened() as custode:
        _report(custode, Recordings(custode.archive, viewer()).change(recording, asked), json=json)


def _write_out(custode: Custode, caller: Viewer, recording: str, out: Path) -> None:
    from exchange.files.disk import write_file
    from projections.export.guard import overtaken
    from projections.views.media_files import file_for, made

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
        write_file(out, iter(partial(source.read, 1 << 20), b""), archive.media.work, check)
    if file.is_copy:
        complain(f"{out} is a copy ({file.media_type}), since this level may not have all of the original.")


def _read(file: Path, encoding: str | None) -> Transcript:
    from exchange.files.disk import read_file
    from exchange.transcripts import read_transcript

    return read_transcript(read_file(file), encoding)


def _report(custode: Custode, added: Added, *, json: bool) -> None:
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


def _clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def milliseconds(typed: str) -> int:
    try:
        return round(
            1000
            * sum(float(part) * 60**place for place, part in enumerate(reversed(typed.replace(",", ".").split(":"))))
        )
    except (ValueError, OverflowError):
        raise typer.BadParameter(f"{typed} is no time. Write seconds, or such as 12:30.") from None
