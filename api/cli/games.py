"""Commands that import, list and replay games."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.console import complain, json_wanted, plain, print_json, say, say_wrapped
from api.cli.options import As, Json, Lang, LevelName, Limit, Offset, opened, viewer
from domain.errors import IllegalMove, Refusal

if TYPE_CHECKING:
    from archive.recording import Receipt
    from domain.play.views import StateView
    from projections.game_list import Heading
    from projections.replays import Replay

app = typer.Typer()


@app.command("import")
def import_files(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Game records.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Check each file, and store nothing.")] = False,
    access: Annotated[
        LevelName, typer.Option(case_sensitive=False, help="The level of each game and of its entries.")
    ] = "members",
    json: Json = False,
) -> None:
    """Import game records, each whole or not at all."""
    from exchange.files import read_file
    from exchange.imports import warnings_for
    from exchange.records import read_record

    refused = False
    with opened() as custode:
        for file in files:
            try:
                record = read_record(read_file(Path(file)))
                receipt = custode.recording.add_game(record, viewer(), level=access, dry_run=dry_run)
            except Refusal as refusal:
                refused = True
                _report_refusal(file, refusal, json=json_wanted(json))
            else:
                for warning in warnings_for(receipt, record, access, custode.projector, viewer()):
                    complain(f"{file}: warning: {warning}")
                _report_import(file, receipt, dry_run=dry_run, json=json_wanted(json))
    raise typer.Exit(int(refused))


def _report_refusal(file: str, refusal: Refusal, *, json: bool) -> None:
    if not json:
        return complain(f"{file}: refused, and nothing was stored. {refusal}")
    line: dict[str, object] = {"file": file, "ok": False, "error": str(refusal), "code": refusal.code}
    if refusal.move is not None:
        line["move"] = refusal.move
    if isinstance(refusal, IllegalMove):
        line |= {"rule": refusal.rule, "expects": refusal.expects}
    return print_json(line)


def _report_import(file: str, receipt: Receipt, *, dry_run: bool, json: bool) -> None:
    from domain.phrases import counted

    play = receipt.play
    if json:
        flags = {name: True for name, holds in (("duplicate", receipt.duplicate), ("dry_run", dry_run)) if holds}
        print_json({"file": file, "ok": True, "id": play.evening.id, **flags})
    elif receipt.duplicate:
        say(f"{file}: already in the archive as {play.evening.id}; nothing was added.")
    else:
        outcome = "would be imported" if dry_run else f"imported as {play.evening.id}"
        day = f" of {play.evening.played_on:%d %B %Y}" if play.evening.played_on else ""
        say(f"{file}: {outcome} ({play.game.title}{day}, {counted(play.move, 'move')}, {play.state.status}).")


@app.command()
def games(limit: Limit = 50, offset: Offset = 0, level: As = "archivists", json: Json = False) -> None:
    """List the games, the last entered first."""
    from projections.game_list import list_games
    from projections.paging import Page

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
    from domain.phrases import counted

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
    from projections.replays import Board

    refused = False
    with opened() as custode:
        for game in games:
            try:
                replayed = Board.open(custode.archive, game, viewer(level)).replay(at)
            except Refusal as refusal:
                refused = True
                complain(str(refusal))
            else:
                (print_json if json_wanted(json) else _say_replay)(replayed)
    raise typer.Exit(int(refused))


def _say_replay(replayed: Replay) -> None:
    _say_heading(replayed.heading)
    say()
    for step in replayed.steps:
        marks = "[retracted] " * step.retracted + "[adjusted] " * step.adjusted
        say_wrapped(marks + " ".join(step.told), f"{step.move:>5}  ")
    say()
    _say_state(replayed.steps[-1].state)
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
    from projections.rulebooks import cards

    drawn = cards(game, deck, lang, count)
    if json_wanted(json):
        return print_json(drawn)
    for card in drawn.items:
        say_wrapped(card.text)
    return None
