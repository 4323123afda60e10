"""Commands for collections, and for changing many things of the Register at once."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, plain, print_json, say, say_wrapped
from api.cli.options import (
    As,
    Json,
    KindFilter,
    Lang,
    LevelName,
    Limit,
    Offset,
    Where,
    opened,
    search_filters,
    viewer,
)
from domain.errors import Forbidden
from domain.text.messages import counted

if TYPE_CHECKING:
    from api.wiring import Custode
    from projections.register.bulk_changes import BulkReport
    from projections.register.collecting import Addition

collection = typer.Typer(name="collection", help="Make, arrange and withdraw collections.", no_args_is_help=True)
app = typer.Typer()

Which = Annotated[str, typer.Argument(metavar="COLLECTION")]
Items = Annotated[
    list[str] | None, typer.Argument(metavar="[ITEM]...", help="An item's id or address, or an excerpt's address.")
]
Search = Annotated[str | None, typer.Option("--search", metavar="QUERY", help="All that this search finds.")]
Introduction = Annotated[str | None, typer.Option(metavar="TEXT", help="A few words before its pieces.")]
Access = Annotated[LevelName | None, typer.Option(case_sensitive=False, help="Who may see it; by default members.")]


def _picks(items: list[str] | None, query: str | None, kind: KindFilter, where: Where) -> dict[str, object]:
    filters = search_filters(where, kind)
    return {"items": items, "search": {"q": query, "filters": filters} if query is not None or filters else None}


def _say_added(added: Addition, *, json: bool) -> None:
    if json_wanted(json):
        return print_json(added)
    already = f", and held {added.already:,} of them already" if added.already else ""
    return say(f"The collection {added.id} has gained {counted(added.added, 'piece', 'pieces')}{already}.")


def _carry_out(command: Callable[[Custode], str], done: str, *, json: bool) -> None:
    with opened() as custode:
        identifier = command(custode)
    return print_json({"id": identifier}) if json_wanted(json) else say(done)


@collection.command()
def create(
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    items: Items = None,
    introduction: Introduction = None,
    access: Access = None,
    query: Search = None,
    kind: KindFilter = None,
    where: Where = None,
    json: Json = False,
) -> None:
    """Make a collection: empty, of these items, or of a search's results."""
    from exchange.validation_errors import validated
    from projections.register.collecting import Collecting, NewCollection

    said = {"title": title, "introduction": introduction, "level": access}
    form = validated(NewCollection, said | _picks(items, query, kind, where))
    with opened() as custode:
        _say_added(Collecting(custode.projector, viewer()).make(form), json=json)


@collection.command("list")
def list_all(
    level: As = "archivists",
    withdrawn: Annotated[bool, typer.Option("--withdrawn", help="The withdrawn ones instead.")] = False,
    json: Json = False,
) -> None:
    """List the collections, the newest first."""
    from itertools import count

    from projections.engine.paging import Page
    from projections.register.collection_list import MOST_LISTED, list_collections

    with opened() as custode:
        for offset in count(0, MOST_LISTED):
            found = list_collections(custode.projector, viewer(level), Page(MOST_LISTED, offset), withdrawn=withdrawn)
            for each in found.items:
                print_json(each) if json_wanted(json) else say(f"{each.id}  {each.level:<11}  {plain(each.title)}")
            if offset + MOST_LISTED >= found.total:
                return


@collection.command()
def show(
    which: Which,
    level: As = "archivists",
    limit: Limit = 200,
    offset: Offset = 0,
    lang: Lang = "en",
    json: Json = False,
) -> None:
    """Show a collection's pieces, each with the key by which it is moved or taken out."""
    from projections.engine.paging import Page
    from projections.register.collection_view import collection_view
    from projections.views.citations import shortened

    with opened() as custode:
        shown = collection_view(
            custode.projector, viewer(level), which, Page(limit, offset), lang, custode.settings.base_url
        )
    if json_wanted(json):
        return print_json(shown)
    say(f"{plain(shown.title)} ({'withdrawn' if shown.withdrawn else shown.level})")
    if shown.introduction:
        say_wrapped(plain(shown.introduction))
    for piece in shown.items:
        marks = " [fiction]" * (piece.nature == "invented") + " [withdrawn]" * (piece.withdrawn or piece.retracted)
        marks += " [machine transcript]" * any(not line.checked for line in piece.lines)
        say(f"{piece.position:>4}. {piece.kind}{marks}  {piece.key}")
        say_wrapped(shortened(": ".join(filter(None, [piece.title, plain(piece.text)])), 200), "      ")
    return say(f"{len(shown.items):,} of {counted(shown.total, 'piece', 'pieces')}.")


@collection.command()
def add(
    which: Which,
    items: Items = None,
    query: Search = None,
    kind: KindFilter = None,
    where: Where = None,
    json: Json = False,
) -> None:
    """Add items, or a search's results, at a collection's end."""
    from exchange.validation_errors import validated
    from projections.register.collecting import Adding, Collecting

    picks = validated(Adding, _picks(items, query, kind, where))
    with opened() as custode:
        _say_added(Collecting(custode.projector, viewer()).add(which, picks), json=json)


@collection.command()
def remove(which: Which, keys: Annotated[list[str], typer.Argument(metavar="KEY...")], json: Json = False) -> None:
    """Take pieces out of a collection. They stay in the archive."""
    from projections.register.collecting import Collecting

    _carry_out(lambda custode: Collecting(custode.projector, viewer()).remove(which, keys), "Taken out.", json=json)


@collection.command()
def move(
    which: Which,
    key: Annotated[str, typer.Argument(metavar="KEY")],
    position: Annotated[int, typer.Argument(metavar="POSITION", min=1, help="From 1.")],
    json: Json = False,
) -> None:
    """Move a piece to another position."""
    from exchange.validation_errors import validated
    from projections.register.collecting import Collecting, PieceMove

    asked = validated(PieceMove, {"piece": key, "to": position})
    _carry_out(lambda custode: Collecting(custode.projector, viewer()).move(which, asked), "Moved.", json=json)


@collection.command()
def change(
    which: Which,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="Its new title.")] = None,
    introduction: Annotated[str | None, typer.Option(metavar="TEXT", help="An empty one takes it away.")] = None,
    access: Annotated[LevelName | None, typer.Option(case_sensitive=False, help="Who may see it.")] = None,
    json: Json = False,
) -> None:
    """Give a collection another title, introduction or level."""
    from archive.register.collections import Collections
    from domain.register.collections import CollectionChanges
    from exchange.validation_errors import validated

    said = {"title": title, "introduction": introduction, "level": access}
    if not (given := {name: value for name, value in said.items() if value is not None}):
        raise typer.BadParameter("give --title, --introduction or --access.")
    changes = validated(CollectionChanges, given)
    _carry_out(lambda custode: Collections(custode.archive, viewer()).describe(which, changes), "Changed.", json=json)


@collection.command()
def withdraw(which: Which, json: Json = False) -> None:
    """Keep a collection for archivists alone. Its pieces stay as they are."""
    from archive.register.collections import Collections

    _carry_out(lambda custode: Collections(custode.archive, viewer()).withdraw(which), "Withdrawn.", json=json)


@collection.command()
def restore(which: Which, json: Json = False) -> None:
    """Bring a withdrawn collection back."""
    from archive.register.collections import Collections

    _carry_out(lambda custode: Collections(custode.archive, viewer()).restore(which), "Restored.", json=json)


@app.command("bulk")
def change_in_bulk(
    items: Items = None,
    level: Annotated[LevelName | None, typer.Option(case_sensitive=False, help="Their new level.")] = None,
    may_open: Annotated[bool, typer.Option("--open", help="Give it also to what is more closed now.")] = False,
    tag: Annotated[str | None, typer.Option(metavar="TEXT", help="A further tag for the entries.")] = None,
    place: Annotated[str | None, typer.Option(metavar="TEXT", help="Their place, instead of any other.")] = None,
    query: Search = None,
    kind: KindFilter = None,
    where: Where = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    json: Json = False,
) -> None:
    """Give many entries and files a level, a tag or a place, after showing what will change.

    A tag joins an entry's others, and a place replaces its own. Files take a level and a place. Tellings and
    passages follow their evening or recording. The changes are stored in one transaction, and none is if anything
    has changed since the preview. Each entry gets a new version, as by a correction.
    """
    from exchange.validation_errors import validated
    from projections.register.bulk_changes import BulkChange, make_changes, preview_changes

    picks = _picks(items, query, kind, where)
    if not (level or tag or place) or not any(picks.values()):
        raise typer.BadParameter("give --level, --tag or --place, and some items or a --search.")
    asked = validated(BulkChange, picks | {"level": level, "open": may_open, "tag": tag, "place": place})
    tell = print_json if json_wanted(json) else _say_report
    with opened() as custode:
        if yes and not dry_run:
            return tell(make_changes(custode.projector, viewer(), asked))
        tell(preview := preview_changes(custode.projector, viewer(), asked))
        if dry_run or not preview.changed:
            return None
        complain("Type yes to make these changes:")
        if sys.stdin.readline().strip().lower() not in ("yes", "sì", "si"):
            raise Forbidden("Nothing was changed.")
        done = make_changes(custode.projector, viewer(), asked, preview.fingerprint)
    return print_json(done) if json_wanted(json) else say(f"Changed {done.changed:,}.")


def _say_report(report: BulkReport) -> None:
    for row in report.rows:
        if row.changes or row.cannot or row.notes:
            say(f"{row.kind} {row.key}  {row.title}")
        for each in row.changes:
            opens = f" (OPENS; with the consents, seen by {row.seen_by})" * (row.opens and each.field == "level")
            say(f"  {each.field}: {f'{each.before} -> ' if each.before else ''}{each.after}{opens}")
        for line in (*(f"no {each.field}: {each.why}" for each in row.cannot), *row.notes):
            say_wrapped(line, "  ")
    for typed in report.missing:
        say(f"Not in the Register: {typed}")
    for warning in report.warnings:
        complain(f"Warning: {warning}")
    say(
        f"{'Changed' if report.stored else 'To change'}: {report.changed:,}, of which opened: {report.opened:,}. "
        f"Cannot take a change: {report.refused:,}. So already: {report.unchanged:,}."
    )
