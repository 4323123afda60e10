"""Commands that list and replay games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, plain, print_json, print_json_pieces, say, say_wrapped
from api.cli.options import As, Json, Lang, Limit, Offset, opened, viewer
from domain.errors import Refusal
from domain.text.messages import counted

if TYPE_CHECKING:
    from domain.play.views import StateView
    from projections.views.game_list import Heading
    from projections.views.replays import Board

app = typer.Typer()


@app.command()
def games(limit: Limit = 50, offset: Offset = 0, level: As = "archivists", json: Json = False) -> None:
    """List the games, the last entered first."""
    from projections.engine.paging import Page
    from projections.views.game_list import list_games

    with opened() as custode:
        found = list_games(custode.projector, viewer(level), Page(limit, offset))
    if json_wanted(json):
        return print_json(found)
    for heading in found.items:
        _say_heading(heading)
        say()
    return say(f"{len(found.items)} of {found.total} shown." if found.total else "No games yet: try `custode import`.")


def _say_heading(heading: Heading) -> None:
    from domain.games import GAMES

    world = heading.world and f"in the world {plain(heading.world)}"
    setting = [GAMES[heading.game].title, heading.played_on, plain(heading.place), world]
    say(f"{heading.id}  {plain(heading.title, '(no title)')}")
    say_wrapped(", ".join(str(each) for each in setting if each), "  ")
    say_wrapped(
        f"{', '.join(heading.players)}; {heading.status}, {counted(heading.moves, 'move')}; for {heading.level}", "  "
    )


@app.command()
def replay(
    games: Annotated[list[str], typer.Argument(metavar="GAME...", help="Ids, as `custode games` lists them.")],
    at: Annotated[int | None, typer.Option(min=0, help="Only this move, and the state after it.")] = None,
    level: As = "archivists",
    json: Json = False,
) -> None:
    """Tell games move by move."""
    from projections.views.replays import Board

    refused = False
    with opened() as custode:
        for game in games:
            try:
                board = Board.open(custode.archive, game, viewer(level))
                if json_wanted(json):
                    print_json_pieces(board.replay(at))
                else:
                    _say_replay(board, at)
                    say_wrapped(board.citation(custode.settings.base_url).en, "Cite as: ", 2)
            except Refusal as refusal:
                refused = True
                complain(str(refusal))
    raise typer.Exit(int(refused))


def _say_replay(board: Board, at: int | None) -> None:
    steps = board.steps(at)
    _say_heading(board.heading())
    for each in board.recordings():
        say(f"  recording {each.id}" + ("" if each.move is None else f", of move {each.move}"))
    say()
    for step in steps:
        marks = "[retracted] " * step.retracted + "[adjusted] " * step.adjusted
        say_wrapped(marks + " ".join(step.told), f"{step.move:>5}  ")
    say()
    _say_state(board.state(at))
    say()


def _say_state(state: StateView) -> None:
    awaited = f", waiting for {' or '.join(state.expects)} from {state.turn or 'the table'}" if state.expects else ""
    say(f"After move {state.move}: {state.status}{awaited}.")
    for player in state.players:
        say_wrapped(player.summary(), f"  {player.name} — ", 4)


@app.command()
def draw(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A kind of game, such as ocanto.")],
    deck: Annotated[str, typer.Argument(metavar="DECK", help="One of its decks, such as words.")],
    count: Annotated[int, typer.Option(min=1, help="How many cards.")] = 1,
    lang: Lang = "it",
    json: Json = False,
) -> None:
    """Draw from the Generator, or from another of a game's decks."""
    from projections.views import rulebooks

    with opened() as custode:
        drawn = rulebooks.draw(rulebooks.cards(custode.archive, viewer(), game, deck, lang), count)
    if json_wanted(json):
        return print_json(drawn)
    for card in drawn.items:
        say_wrapped(card.text)
    return None
