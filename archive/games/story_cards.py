"""How many Lost Stories a table has turned down in this round. Every screen must know it, but it is no move."""

from collections.abc import Iterable

from archive.archive import Archive
from domain.errors import Conflict, Forbidden
from domain.play.game import game_of
from domain.play.history import Play
from domain.play.referee import expected
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.values import Id


def _round_awaiting_story(play: Play) -> int | None:
    if "story" not in play.game.prompts or "story" not in expected(game_of(play), play.state):
        return None
    return 1 + sum(told.prompt == "story" for step in play.line() if (told := step.telling))


def turned_down(archive: Archive, plays: Iterable[Play]) -> dict[Id, int]:
    """For those of the games that now wait for a story."""
    rounds = {play.evening.id: round_ for play in plays if (round_ := _round_awaiting_story(play))}
    if not rounds:
        return {}
    select = f"SELECT game, round, turned_down FROM story_cards WHERE game IN ({', '.join('?' * len(rounds))})"
    counts = {(game, round_): count for game, round_, count in archive.database.query(select, list(rounds))}
    return {game: counts.get((game, round_), 0) for game, round_ in rounds.items()}


def turn_down(archive: Archive, viewer: Viewer, game: str, count: int) -> None:
    if not viewer.sits_in(game):
        viewer.require("member")
    viewer = viewer.at_table(game)
    play = archive.plays.visible(game, viewer).play
    if (round_ := _round_awaiting_story(play)) is None:
        raise Conflict(_("No Lost Story is to be read just now."))
    if viewer.seat and viewer.seat[1] != game_of(play).turn(play.state):
        raise Forbidden(_("Only the player who is to read can ask for another card."))
    with archive.database.writing() as writing:
        writing.run(
            """INSERT INTO story_cards VALUES (?, ?, ?)
            ON CONFLICT (game, round) DO UPDATE SET turned_down = excluded.turned_down""",
            [play.evening.id, round_, count],
        )
