"""Commands that keep the Register's catalogue: entries, tellings and aliases."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.commands.register import say_item
from api.cli.console import complain, json_wanted, print_json, say, warn
from api.cli.options import GameId, Json, LevelName, MoveNumber, opened, option_pairs, typed_text, viewer

if TYPE_CHECKING:
    from api.wiring import Custode
    from archive.register.entries import Entries

entry = typer.Typer(name="entry", help="Make, correct, withdraw and merge entries.", no_args_is_help=True)
telling = typer.Typer(name="telling", help="Word a telling, or make an entry of it.", no_args_is_help=True)
app = typer.Typer()

Entry = Annotated[str, typer.Argument(metavar="ID")]
Fields = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="FIELD=TEXT", help="Such as place=Andalo. Put ; between tags, or between domains."),
]
Extra = Annotated[list[str] | None, typer.Option(metavar="NAME=TEXT", help="A field of your own.")]
Keepers = Annotated[list[str] | None, typer.Option(metavar="PERSON", help="A known person's id, or a new one's name.")]


def _fields(fields: list[str] | None, extra: list[str] | None, keepers: list[str] | None) -> dict[str, object]:
    given: dict[str, object] = {}
    for name, text in option_pairs(fields, "FIELD=TEXT").items():
        listed = [each.strip() for each in text.split(";") if each.strip()]
        given[name] = listed if name in ("tags", "domains", "keepers") else text or None
    return (
        given
        | ({"extra": option_pairs(extra, "NAME=TEXT")} if extra else {})
        | ({"keepers": keepers} if keepers else {})
    )


def _show(custode: Custode, item: str, *, json: bool) -> None:
    from projections.register.item import Items

    (print_json if json_wanted(json) else say_item)(
        Items(custode.projector, viewer(), base_url=custode.settings.base_url).whole(item)
    )


def _carry_out(command: Callable[[Entries], str], *, json: bool) -> None:
    """Shows the entry whose id the command returns, and its warnings."""
    from archive.register.entries import Entries
    from exchange.import_reports import entry_warnings

    with opened() as custode:
        entries = Entries(custode.archive, viewer())
        _show(custode, command(entries), json=json)
        for warning in entry_warnings(entries, custode.projector, viewer()):
            complain(f"Warning: {warning}")


@entry.command()
def add(
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    fields: Fields = None,
    extra: Extra = None,
    keeper: Keepers = None,
    access: Annotated[LevelName, typer.Option(case_sensitive=False, help="Who may see it.")] = "members",
    json: Json = False,
) -> None:
    """Make an entry outside a game."""
    from domain.register.entries import EntryForm
    from exchange.validation_errors import validated

    form = validated(EntryForm, {"title": title, "level": access} | _fields(fields, extra, keeper))
    _carry_out(lambda entries: entries.add(form), json=json)


@entry.command()
def correct(
    entry: Entry,
    fields: Fields = None,
    extra: Extra = None,
    keeper: Keepers = None,
    hide_earlier: Annotated[
        bool, typer.Option("--hide-earlier", help="Keep its earlier versions for archivists.")
    ] = False,
    files_stay: Annotated[bool, typer.Option("--files-stay", help="Its files stay with the old keepers.")] = False,
    json: Json = False,
) -> None:
    """Make a new version of an entry. FIELD= or NAME= with nothing after it empties that field."""
    from domain.register.entries import EntryChanges
    from exchange.validation_errors import validated

    flags = {name: True for name, given in (("hide_earlier", hide_earlier), ("files_stay", files_stay)) if given}
    changes = validated(EntryChanges, _fields(fields, extra, keeper) | flags)
    _carry_out(lambda entries: entries.correct(entry, changes), json=json)


@entry.command()
def withdraw(entry: Entry, json: Json = False) -> None:
    """Take an entry out of the Register. Archivists can still read and restore it."""
    _carry_out(lambda entries: entries.withdraw(entry), json=json)


@entry.command()
def restore(entry: Entry, json: Json = False) -> None:
    """Put a withdrawn entry back."""
    _carry_out(lambda entries: entries.restore(entry), json=json)


@entry.command()
def merge(
    entry: Entry, duplicates: Annotated[list[str], typer.Argument(metavar="DUPLICATE...")], json: Json = False
) -> None:
    """Make the duplicates point to the first entry. It cannot be undone."""
    _carry_out(lambda entries: entries.merge(entry, duplicates), json=json)


@telling.command()
def words(
    game: GameId, move: MoveNumber, text: Annotated[str, typer.Argument(metavar="TEXT")], json: Json = False
) -> None:
    """Add or correct the words of a trial, a story or a sentence."""
    from archive.register.tellings import reword

    with opened() as custode:
        done = reword(custode.archive, viewer(), game, move, typed_text(text))
        _show(custode, done.id, json=json)
        warn(done.warnings)


@telling.command()
def promote(
    game: GameId, move: MoveNumber, title: Annotated[str, typer.Argument(metavar="TITLE")], json: Json = False
) -> None:
    """Make an entry of a telling."""
    from archive.register import tellings

    with opened() as custode:
        _show(custode, tellings.promote(custode.archive, viewer(), game, move, typed_text(title)), json=json)


@app.command()
def alias(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD...]", help="Two or more, such as beddu bello.")
    ] = None,
    json: Json = False,
) -> None:
    """Let a search take these words for one another. With none, list the aliases."""
    from archive.register.aliases import add_alias, list_aliases
    from projections.indexes.aliases import check_alias

    with opened() as custode:
        if words:
            check_alias(words)
        added = [add_alias(custode.archive, viewer(), list(map(typed_text, words)))] if words else None
        for each in added or list_aliases(custode.archive, viewer()):
            if json_wanted(json):
                print_json(each)
            else:
                say(f"{' = '.join(each.words)}\n  to remove it: custode erase {each.reference}")
