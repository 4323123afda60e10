"""Commands for an interview's index."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.commands.recordings import Recording
from api.cli.commands.stretches import Start, milliseconds
from api.cli.console import complain, json_wanted, print_json, say, say_wrapped
from api.cli.options import As, Json, opened, viewer

if TYPE_CHECKING:
    from archive.recordings.chapters import Written

app = typer.Typer(name="chapter", help="The chapters of an interview's index.", no_args_is_help=True)

Key = Annotated[int, typer.Argument(metavar="CHAPTER", help="Its key, as `list` prints it.")]
To = Annotated[str | None, typer.Option("--to", metavar="TIME", help="Where it ends.")]
Synopsis = Annotated[str | None, typer.Option(metavar="TEXT", help="What is told in it.")]
Keywords = Annotated[str | None, typer.Option(metavar="TEXT", help="Parted by commas or semicolons.")]


@app.command("list")
def list_chapters(recording: Recording, level: As = "archivists", json: Json = False) -> None:
    """Print a recording's index."""
    from exchange.research.statement import exact_time
    from projections.views.recordings import recording_view

    with opened() as custode:
        chapters = recording_view(custode.archive, viewer(level), recording).chapters
    for each in chapters:
        if json_wanted(json):
            print_json(each)
            continue
        times = "–".join(exact_time(round(second * 1000)) for second in (each.start, each.end))
        say_wrapped(each.title + " [closed]" * each.closed, f"{each.key:>4}  {times}  ")
        for text in filter(None, (each.synopsis, "; ".join(each.keywords))):
            say_wrapped(text, " " * 6)
    if not (chapters or json_wanted(json)):
        say("This recording has no index.")


@app.command()
def add(
    recording: Recording,
    start: Start,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    end: To = None,
    synopsis: Synopsis = None,
    keywords: Keywords = None,
    json: Json = False,
) -> None:
    """Add a chapter. With no --to it runs to the next one, and ends the one in which it starts."""
    from archive.recordings.chapters import add_chapter
    from domain.media.chapter_fields import ChapterFields
    from exchange.validation_errors import validated

    fields = validated(ChapterFields, _given(start, end, title, synopsis, keywords))
    with opened() as custode:
        _report(add_chapter(custode.archive, viewer(), recording, fields), json=json)


@app.command()
def change(
    recording: Recording,
    chapter: Key,
    start: Annotated[str | None, typer.Option("--from", metavar="TIME", help="Where it starts.")] = None,
    end: To = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new title.")] = None,
    synopsis: Synopsis = None,
    keywords: Keywords = None,
    json: Json = False,
) -> None:
    """Change a chapter. What is not given stays, and an empty text empties its field."""
    from archive.recordings.chapters import change_chapter, no_chapter
    from domain.media.chapter_fields import ChapterChange, ChapterFields
    from exchange.validation_errors import validated
    from projections.views.recordings import recording_view

    given = _given(start, end, title, synopsis, keywords)
    with opened() as custode:
        chapters = recording_view(custode.archive, viewer(), recording).chapters
        if (was := next((each for each in chapters if each.key == chapter), None)) is None:
            raise no_chapter()
        fields = was.model_dump(include=set(ChapterFields.model_fields)) | given | {"seen": was.version}
        written = change_chapter(custode.archive, viewer(), recording, chapter, validated(ChapterChange, fields))
    _report(written, json=json)


@app.command()
def remove(recording: Recording, chapter: Key, json: Json = False) -> None:
    """Take a chapter out of the index. Its texts stay for archivists."""
    from archive.recordings.chapters import remove_chapter

    with opened() as custode:
        remove_chapter(custode.archive, viewer(), recording, chapter)
    if not json_wanted(json):
        say(f"Chapter {chapter} is removed.")


def _given(
    start: str | None, end: str | None, title: str | None, synopsis: str | None, keywords: str | None
) -> dict[str, object]:
    given = {
        "start": None if start is None else milliseconds(start) / 1000,
        "end": None if end is None else milliseconds(end) / 1000,
        "title": title,
        "synopsis": synopsis,
        "keywords": None if keywords is None else _split(keywords),
    }
    return {name: value for name, value in given.items() if value is not None}


def _split(keywords: str) -> list[str]:
    """Where there are semicolons, a comma is part of its keyword, as in `Ortica, Rosa`."""
    return [each for each in keywords.split(";" if ";" in keywords else ",") if each.strip()]


def _report(written: Written, *, json: bool) -> None:
    for warning in written.warnings:
        complain(f"Warning: {warning.en}")
    if json_wanted(json):
        return print_json({"chapter": written.key})
    return say(f"Stored as chapter {written.key}.")
