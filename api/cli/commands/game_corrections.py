"""Commands that correct an evening."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import json_wanted, print_json, say, warn
from api.cli.options import GameId, Json, opened, viewer
from domain.errors import Question

if TYPE_CHECKING:
    from archive.archive import Archive
    from domain.privacy.levels import Viewer
    from domain.text.wording import Wording

app = typer.Typer(name="game", help="Correct an evening.", no_args_is_help=True)

Yes = Annotated[bool, typer.Option("--yes", help="Go ahead in spite of a doubt.")]


def _carry_out(command: Callable[[Archive, Viewer], list[Wording]], game: str, *, yes: bool, json: bool) -> None:
    from projections.views.replays import Board

    with opened() as custode:
        try:
            warn(command(custode.archive, replace(viewer(), asks_first=not yes)))
        except Question as question:
            raise Question(question.wording, advice="Nothing was changed. If that is right, add --yes.") from None
        heading = Board.open(custode.archive, game, viewer()).heading()
    return print_json(heading) if json_wanted(json) else say(f"Corrected. See it with `custode replay {heading.id}`.")


@app.command()
def correct(
    game: GameId,
    title: Annotated[str | None, typer.Option(help="Keep names out of it.")] = None,
    played_on: Annotated[
        str | None, typer.Option("--played-on", "--date", metavar="DATE", help="The day comes first.")
    ] = None,
    place: Annotated[str | None, typer.Option(help="Where it was played.")] = None,
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Correct an evening's title, date or place. An empty value removes it."""
    from archive.games.corrections import correct_evening
    from domain.play.set_up import EveningChanges
    from exchange.validation_errors import validated

    given = {"title": title, "played_on": played_on, "place": place}
    if not (typed := {name: text for name, text in given.items() if text is not None}):
        raise typer.BadParameter("give --title, --played-on or --place.")
    changes = validated(EveningChanges, typed)
    _carry_out(lambda archive, asker: correct_evening(archive, asker, game, changes), game, yes=yes, json=json)


@app.command()
def draws(
    game: GameId,
    move: Annotated[int | None, typer.Argument(metavar="[MOVE]", help="Its number in the replay.")] = None,
    dice: Annotated[list[int] | None, typer.Option(help="A roll's: once for each die.")] = None,
    die: Annotated[int | None, typer.Option(help="A trial die.")] = None,
    generated: Annotated[list[str] | None, typer.Option(help="Once for each text; an empty one for none.")] = None,
    tile: Annotated[str | None, typer.Option(help="The tile drawn, such as ox or ox*.")] = None,
    face: Annotated[str | None, typer.Option(help="up or down.")] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            exists=True, dir_okay=False, help="For cards, or several moves at once: JSON as the API takes it."
        ),
    ] = None,
    yes: Yes = False,
    json: Json = False,
) -> None:
    """Correct what was thrown or drawn for a move."""
    from archive.register.draws import correct_draws
    from exchange.draw_corrections import DrawChanges
    from exchange.files.strict_json import read_json
    from exchange.validation_errors import validated

    texts = generated and [each for each in generated if each.strip()]
    given = {"dice": dice, "die": die, "generated": texts, "tile": tile, "face": face}
    fields = {name: value for name, value in given.items() if value is not None}
    if (move is not None) != bool(fields) or bool(fields) == bool(file):
        raise typer.BadParameter("give a move and what was drawn for it, or else --file.")
    typed = read_json(file.read_bytes()) if file else {"moves": {str(move): fields}}
    amendments = validated(DrawChanges, typed).amendments()
    _carry_out(lambda archive, asker: correct_draws(archive, asker, game, amendments), game, yes=yes, json=json)
