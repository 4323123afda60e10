"""The game record, `custode-game/1`: one JSON file for one game."""

import json
from collections.abc import Iterable
from functools import cache
from typing import get_args

from pydantic import JsonValue

from domain import limits
from domain.errors import Malformed, TooLarge
from domain.games import GAMES
from domain.input_types import keyword
from domain.play.game import AnyGame
from domain.play.moves import COMMON_MOVES, Move
from domain.play.record_writer import Record
from domain.play.set_up import FORMAT
from domain.text.messages import Either, _, pgettext
from domain.text.phrases import quoted
from exchange.files.decoding import read_text
from exchange.files.strict_json import check_size, parse_json, read_json
from exchange.validation_errors import validated


@cache
def moves_of(game: str) -> dict[str, type[Move]]:
    return {get_args(kind.model_fields["move"].annotation)[0]: kind for kind in (*GAMES[game].moves, *COMMON_MOVES)}


def read_record(saved: bytes) -> Record:
    """Reads as far as the first malformed move, which becomes the record's `fault`."""
    return read_record_file(saved, None)[0]


def read_record_file(saved: bytes, encoding: str | None) -> tuple[Record, str | None]:
    """The record, and its encoding if that was guessed."""
    check_size(len(saved))
    text, guessed = read_text(saved, encoding)
    return _record(parse_json(text)), guessed


def _record(given: JsonValue) -> Record:
    if not isinstance(given, dict):
        raise Malformed(_("A game record is one JSON object, in { }."), move=0)
    if given.get("format") is not None and keyword(given["format"]) != FORMAT:
        raise Malformed(_("`format` must be “{format}”, the only one that this release reads.", format=FORMAT), move=0)
    game = GAMES[_choice(given, "game", GAMES, move=0)]
    moves = given.pop("moves", None)
    if not isinstance(moves, list | None):
        raise Malformed(_("`moves` must be a list in [ ]."), move=0)
    too_many = TooLarge(
        pgettext("in a file", "A game holds at most {most:,} moves, and then only `end`.", most=limits.MOVES),
        move=limits.MOVES + 1,
    )
    beyond = (moves or [])[limits.MOVES :]
    if len(beyond) > 1 or any(not isinstance(move, dict) or keyword(move.get("move")) != "end" for move in beyond):
        raise too_many
    set_up = validated(game.set_up, given, move=0)
    read: list[Move] = []
    try:
        for move in moves or ():
            read.append(_move(game, move, len(read) + 1))
    except Malformed as fault:
        return Record(game, set_up, tuple(read), fault)
    return Record(game, set_up, tuple(read))


def read_move(game: AnyGame, sent: bytes, number: int) -> Move:
    return _move(game, read_json(sent), number)


def _move(game: AnyGame, given: JsonValue, number: int) -> Move:
    if not isinstance(given, dict):
        raise Malformed(_("A move is one JSON object, in { }."), move=number)
    kinds = moves_of(game.key)
    kind = _choice(given, "move", kinds, move=number)
    return validated(kinds[kind], given | {"move": kind}, move=number)


def _choice(given: dict[str, JsonValue], field: str, choices: Iterable[str], *, move: int) -> str:
    chosen = keyword(given.get(field))
    if isinstance(chosen, str) and chosen in choices:
        return chosen
    facts = {"field": field, "choices": Either(f"`{each}`" for each in sorted(choices))}
    if isinstance(chosen, str):
        why = _("`{field}` must be {choices}, not {typed}.", typed=quoted(chosen), **facts)
    elif chosen is None:
        why = _("`{field}` must be {choices}, and is missing.", **facts)
    else:
        why = _("`{field}` must be {choices}, in quotes.", **facts)
    raise Malformed(why, move=move)


def write_record(record: Record) -> str:
    """One move a line, so that people can read it, mend it and compare it."""
    fields = record.set_up.model_dump(mode="json", exclude_none=True)
    fields["players"] = [
        {key: value for key, value in player.items() if value != []} for player in fields.pop("players")
    ]
    for player in fields["players"]:
        if "members" in player:
            player["members"] = [member if "person" in member else member["name"] for member in player["members"]]
    lines = [f"  {_compact(key)}: {_compact(value)}," for key, value in fields.items()]
    moves = ",\n".join(f"    {_compact(move_fields(move))}" for move in record.moves)
    return "\n".join(["{", *lines, f'  "moves": [\n{moves}\n  ]' if moves else '  "moves": []', "}", ""])


def move_fields(move: Move) -> dict[str, JsonValue]:
    """A move as it would be typed: without the fields that say nothing."""
    fields = move.model_dump(mode="json", exclude_unset=True)
    said = {
        key: value
        for key, value in fields.items()
        if value is not None and value is not False and value not in ([], {})
    }
    return {key: said[key] for key in ("move", "player") if key in said} | said


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
