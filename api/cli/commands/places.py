"""Commands for the map."""

from typing import Annotated

import typer

from api.cli.console import json_wanted, print_json, say
from api.cli.options import As, Json, KindFilter, Limit, Offset, Where, opened, search_filters, viewer
from api.cli.queries import WITH_EXCLUSIONS, QueryWords, typed_query

app = typer.Typer(name="places", help="The map: its places, their names, and its street tiles.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME")]


@app.command("map", context_settings=WITH_EXCLUSIONS)
def show_map(
    query: QueryWords = None, kind: KindFilter = None, where: Where = None, level: As = "archivists", json: Json = False
) -> None:
    """List the places on the map, of everything or of what a search finds."""
    from projections.register.map_view import map_view
    from projections.register.searching import Search

    search = Search(typed_query(query), search_filters(where, kind))
    with opened() as custode:
        shown = map_view(custode.projector, viewer(level), search)
    if json_wanted(json):
        return print_json(shown)
    for each in shown.places:
        rough = "  rough" * each.rough
        say(f"{each.total:>5}  {each.name or each.things[0].title}  {each.latitude}, {each.longitude}{rough}")
    return say(f"On the map: {shown.total}. With a name that is not placed: {shown.unplaced}.")


@app.command("list")
def list_names(
    placed: Annotated[bool | None, typer.Option("--placed/--unplaced", help="Only these.")] = None,
    limit: Limit = 200,
    offset: Offset = 0,
    json: Json = False,
) -> None:
    """List the place names, the commonest first."""
    from projections.engine.paging import Page
    from projections.register.place_names import all_names, page_of

    with opened() as custode:
        names = page_of(all_names(custode.projector, viewer()), Page(limit, offset), placed=placed)
    if json_wanted(json):
        return print_json(names)
    for each in names.items:
        say(f"{each.things:>5}  {each.name}  {each.coordinates or 'not placed'}{'  rough' * each.rough}")
    return say(f"{len(names.items)} of {names.total}.")


@app.command()
def find(name: Name, json: Json = False) -> None:
    """Look a town or village up in the gazetteer. It places nothing."""
    from exchange.gazetteer import look_up

    found = look_up(name)
    if json_wanted(json):
        return print_json(found)
    for each in found.items:
        say(f"{each.coordinates:<22}  {each.name} ({each.country}){f', near {each.near}' if each.near else ''}")
    return None if found.items else say("The gazetteer has no such name.")


@app.command("set")
def set_name(
    name: Name,
    at: Annotated[str | None, typer.Option(metavar="LAT, LON", help='Such as "46.07, 11.12". "" unplaces it.')] = None,
    rough: Annotated[bool | None, typer.Option("--rough/--exact", help="Round it in all that goes out.")] = None,
    json: Json = False,
) -> None:
    """Place a name, or mark it as rough, for everything that has it now or later.

    Names match whatever their case and spaces, but Paterno is not Paternò. Give two namesakes different names. A
    placed name is erased with the last thing that has it.
    """
    from archive.register.places import place_name
    from domain.register.places import PlaceForm
    from exchange.validation_errors import validated
    from projections.register.place_names import all_names, one_of

    if at is None and rough is None:
        raise typer.BadParameter("Give --at, --rough or --exact.")
    form = validated(PlaceForm, {"name": name, "rough": rough} | ({} if at is None else {"coordinates": at or None}))
    with opened() as custode:
        place_name(custode.archive, viewer(), form)
        now = one_of(all_names(custode.projector, viewer()), name)
    if json_wanted(json):
        return print_json(now)
    where = f"at {now.coordinates}" if now.coordinates else "not placed"
    return say(f"{now.name} is {where}{', and rough' * now.rough}. Things that go by it: {now.things}.")


@app.command("rough")
def mark(
    entry: Annotated[str, typer.Argument(metavar="ENTRY")],
    undo: Annotated[bool, typer.Option("--undo", help="Give it its exact coordinates back.")] = False,
    json: Json = False,
) -> None:
    """Round an entry's own coordinates in everything that leaves the association.

    Rounding is a correction: its coordinates are the rounded ones for everybody, and so are any that it is given
    later. Those of its earlier versions and merged duplicates stay inside the association, but a bag or a log that
    is exported for members or archivists has them.

    A rough name also rounds every entry that has it, now or later, until that entry is made exact again. A restore
    makes rough again whatever was marked since the backup, and a row stays rough when its sheet is imported again.
    """
    from archive.register.places import mark_entry

    with opened() as custode:
        mark_entry(custode.archive, viewer(), entry, rough=not undo)
    if not json_wanted(json):
        say(f"Its coordinates are {'exact' if undo else 'rounded'} from now on.")


@app.command("tiles")
def tile_server(
    address: Annotated[str | None, typer.Argument(metavar="[ADDRESS]", help="With {z}, {x} and {y} in it.")] = None,
    attribution: Annotated[str | None, typer.Option(metavar="TEXT", help="The credit that it asks for.")] = None,
    off: Annotated[bool, typer.Option("--off", help="Load no tiles.")] = False,
    json: Json = False,
) -> None:
    """Show or name the server of the map's street tiles. It learns what each reader looks at."""
    from archive.publishing.tiles import set_tiles, tiles
    from domain.publishing.tiles import TilesForm
    from exchange.validation_errors import validated

    given = address is not None or attribution is not None
    if off and given:
        raise typer.BadParameter("Give either an ADDRESS or --off.")
    form = validated(TilesForm, {"address": address, "attribution": attribution}) if given else None
    with opened() as custode:
        now = set_tiles(custode.archive, viewer(), form) if form or off else tiles(custode.archive)
    if json_wanted(json):
        return print_json(now)
    return say(f"Tiles come from {now.address} ({now.attribution})." if now.address else "The map loads no tiles.")
