"""Commands that read the World Memory."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import json_wanted, print_json, say, say_wrapped
from api.cli.options import As, Json, Limit, Offset, opened, viewer
from domain.text.messages import counted

if TYPE_CHECKING:
    from projections.views.world_results import Life, World

app = typer.Typer()


@app.command()
def worlds(limit: Limit = 50, offset: Offset = 0, level: As = "archivists", json: Json = False) -> None:
    """List the worlds, the last played in first."""
    from projections.engine.paging import Page
    from projections.views.worlds import Worlds

    with opened() as custode:
        found = Worlds(custode.projector, viewer(level)).all(Page(limit, offset))
    if json_wanted(json):
        return print_json(found)
    for line in found.items:
        say(f"{line.name} ({counted(line.games, 'game')})")
    return say(f"{len(found.items)} of {found.total} shown." if found.total else "No worlds yet.")


@app.command()
def world(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    game: Annotated[str | None, typer.Option(metavar="ID", help="As this game left it.")] = None,
    at: Annotated[int | None, typer.Option(min=0, help="After this move of that game.")] = None,
    element: Annotated[str | None, typer.Option(metavar="NAME", help="The whole life of this element instead.")] = None,
    level: As = "archivists",
    json: Json = False,
) -> None:
    """Show what a world remembers and has forgotten."""
    from projections.views.worlds import Worlds

    if at is not None and game is None:
        raise typer.BadParameter("a move belongs to a game, so give --game too.", param_hint="--at")
    if element is not None and game is not None:
        raise typer.BadParameter("a life runs through all games, so leave --game out.", param_hint="--element")
    with opened() as custode:
        memory = Worlds(custode.projector, viewer(level))
        if element is None:
            (print_json if json_wanted(json) else _say_world)(memory.world(name, game, at))
        else:
            (print_json if json_wanted(json) else _say_life)(memory.life(name, element))


def _say_world(world: World) -> None:
    say(f"{world.name}, after move {world.move} of game {world.game}")
    say()
    for each in world.elements:
        fading = ", fading: the next scoring in this world forgets it, unless it is recalled" if each.links == 1 else ""
        say(f"{each.links:>4}  {each.name} ({each.kind}){fading}")
    if not world.elements:
        say("It remembers nothing.")
    if world.forgotten:
        say()
        say_wrapped(", ".join(each.name for each in world.forgotten), "Forgotten: ", 2)
    if world.reference:
        say()
        say(f"To erase its name: custode erase {world.reference}")


def _say_life(life: Life) -> None:
    say(life.name)
    for each in life.episodes:
        say(f"{each.links:>4}  {each.change.replace('_', ' '):<17} game {each.game}, move {each.move}")
