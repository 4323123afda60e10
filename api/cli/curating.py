"""Commands by which an archivist changes levels and restores what was retracted."""

from typing import Annotated

import typer

from api.cli.console import json_wanted, say
from api.cli.options import Json, LevelName, opened, viewer

app = typer.Typer()


@app.command("level")
def set_level(
    identifier: Annotated[str, typer.Argument(metavar="ID", help="A game or an entry.")],
    level: Annotated[LevelName, typer.Argument(metavar="LEVEL", case_sensitive=False)],
    entries: Annotated[bool, typer.Option("--entries", help="For a game: its entries too.")] = False,
    json: Json = False,
) -> None:
    """Change who may see a game or an entry. Each speaker's consent still holds."""
    from archive import curating
    from domain.notation import known_id

    with opened() as custode:
        if game := custode.archive.plays.find(known_id(identifier) or ""):
            curating.set_game_level(custode.archive, identifier, level, viewer(), entries=entries)
        else:
            curating.set_entry_level(custode.archive, identifier, level, viewer())
    if not json_wanted(json):
        say(f"The {'game' if game else 'entry'} is now for {level}.")
        if game and game.play.entries:
            say("So are its entries." if entries else "Its entries keep their own levels; --entries changes those too.")


@app.command()
def reinstate(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    move: Annotated[int, typer.Argument(metavar="MOVE", help="The retracted move's number.")],
    json: Json = False,
) -> None:
    """Put what a retracted move told or registered back in the Register."""
    from archive import curating

    with opened() as custode:
        curating.reinstate(custode.archive, game, move, viewer())
    if not json_wanted(json):
        say(f"What move {move} told or registered is back in the Register.")
