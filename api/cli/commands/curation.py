"""Commands by which an archivist changes levels and restores what was retracted."""

from typing import Annotated

import typer

from api.cli.console import json_wanted, say, warn
from api.cli.options import Json, LevelName, opened, viewer

app = typer.Typer()


@app.command("level")
def set_level(
    identifier: Annotated[str, typer.Argument(metavar="ID", help="A game, an entry, a recording or a collection.")],
    level: Annotated[LevelName, typer.Argument(metavar="LEVEL", case_sensitive=False)],
    parts: Annotated[bool, typer.Option("--parts", help="Its entries and recordings too.")] = False,
    json: Json = False,
) -> None:
    """Change who may see a game, an entry or a recording. Each speaker's consent still holds."""
    from archive.register import curation

    with opened() as custode:
        owner = curation.kind_of(custode.archive, identifier)
        warn(curation.set_level(custode.archive, owner, identifier, level, viewer(), parts=parts))
    if not json_wanted(json):
        say(f"The {owner} is now for {level}.")
        if owner in ("game", "entry") and not parts:
            say("Any entries and recordings of it keep their own levels; --parts changes those too.")


@app.command()
def reinstate(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    move: Annotated[int, typer.Argument(metavar="MOVE", help="The retracted move's number.")],
    json: Json = False,
) -> None:
    """Put what a retracted move told or registered back in the Register."""
    from archive.register import curation

    with opened() as custode:
        curation.reinstate(custode.archive, game, move, viewer())
    if not json_wanted(json):
        say(f"What move {move} told or registered is back in the Register.")
