"""Commands that compare retellings, suggest them, and link them to entries."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from api.cli.console import json_wanted, print_json, say, say_wrapped
from api.cli.options import As, Json, Lang, opened, viewer
from domain.text.messages import listed

if TYPE_CHECKING:
    from projections.register.retellings.comparison import Column
    from projections.register.retellings.versions import Version

app = typer.Typer(name="retelling", help="The same story, told over the years.", no_args_is_help=True)

Entry = Annotated[str, typer.Argument(metavar="ENTRY")]
Retelling = Annotated[
    str, typer.Argument(metavar="KEY", help="A telling's or a passage's id, or an excerpt's key or address.")
]
Subject = Annotated[str, typer.Argument(metavar="KEY", help="An entry, a telling, a passage or an excerpt.")]
_MARKS = {"same": "{}", "added": "{{+{}+}}", "omitted": "[-{}-]"}


@app.command()
def link(entry: Entry, retelling: Retelling, json: Json = False) -> None:
    """Link a telling or an excerpt to the entry whose story it tells."""
    from projections.register.retellings.links import Links

    with opened() as custode:
        subject, version = Links(custode.projector, viewer()).link(entry, retelling)
    if json_wanted(json):
        return print_json({"entry": subject.id, "key": version.key})
    return say(f"It is linked to “{subject.title}”, under the key {version.key}.")


@app.command()
def unlink(entry: Entry, retelling: Retelling, json: Json = False) -> None:
    """Take a telling or an excerpt out of an entry's retellings. Its words stay where they are."""
    from projections.register.retellings.links import Links

    with opened() as custode:
        Links(custode.projector, viewer()).unlink(entry, retelling)
    if not json_wanted(json):
        say("It is no longer linked.")


@app.command()
def compare(
    subject: Subject,
    show: Annotated[list[str] | None, typer.Option(metavar="KEY", help="Compare these, linked or not.")] = None,
    against: Annotated[str | None, typer.Option(metavar="KEY", help="One of them, or `previous`.")] = None,
    order: Annotated[
        Literal["date", "narrator"], typer.Option(case_sensitive=False, help="What they are sorted by.")
    ] = "date",
    level: As = "archivists",
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Print an entry's retellings, or a sentence's Bluntings, with {+added+} and [-omitted-] words marked."""
    from projections.register.retellings import comparison

    with opened() as custode:
        found = comparison.compare(custode.projector, viewer(level), subject, show or (), against, order, lang)
    if json_wanted(json):
        return print_json(found)
    numbers = {column.key: number for number, column in enumerate(found.columns, 1)}
    for column in found.columns:
        _say_heading(column, f"{numbers[column.key]}. ")
        _say_column(column, numbers.get(column.against or ""))
    for each in (each for each in found.versions if each.key not in numbers):
        _say_heading(each, "Not shown: ")
    for key in found.lapsed:
        say(f"Linked, but its words are gone: {key}")
    for entry in found.retells:
        say(f"It retells “{entry.title}”, {entry.id}.")
    return None if found.versions else say("Nothing is linked to it.")


@app.command()
def suggest(subject: Subject, level: As = "archivists", lang: Lang = "en", json: Json = False) -> None:
    """List what shares its rare words, and may be the same story."""
    from projections.register.retellings import suggestions

    with opened() as custode:
        found = suggestions.suggest(custode.projector, viewer(level), subject, language=lang)
    if json_wanted(json):
        return print_json(found)
    for each in found.items:
        _say_heading(each)
        say_wrapped(each.snippet, "  ")
        say_wrapped(", ".join(each.shared), "  shared: ")
        say()
    return None if found.items else say("Nothing shares enough rare words with it.")


def _say_heading(version: Version, first: str = "") -> None:
    marks = [version.kind, version.nature, "retracted" * version.retracted]
    marks.append("machine transcript, unchecked" * (not version.checked))
    title = version.title if version.kind in ("entry", "excerpt") else None
    said = ", ".join(filter(None, [listed(version.narrators) if version.narrators else None, version.date, title]))
    say_wrapped(f"{said} [{', '.join(filter(None, marks))}]".lstrip(), first)
    say(f"  key {version.key}")


def _say_column(column: Column, against: int | None) -> None:
    for turn in column.turns:
        text = "".join(_MARKS[piece.change].format(piece.text) for piece in turn.pieces)
        say_wrapped("[withheld]" if turn.withheld else text, f"  {turn.speaker}: " if turn.speaker else "  ", 2)
    if words := column.words:
        say(f"  Against {against}: {words.same} words in common, {words.added} added, {words.omitted} omitted.")
    elif against and column.turns:
        say("  It is too long for its differences to be marked.")
    for sound in column.sounds:
        say(f"  Heard in {sound.address}, from second {sound.start:g} to {sound.end:g}.")
    say()
