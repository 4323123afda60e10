"""Seeded archives of a given number of events, a tenth of them entries."""

import random
from datetime import date, timedelta
from functools import cache
from itertools import count
from typing import Any

from api.wiring import Custode
from archive.people.commands import People
from archive.register.sheet_imports import SheetImport
from benchmarks import lore
from benchmarks.scripts import Json, script
from domain.privacy.consent import ConsentForm
from domain.privacy.levels import OPERATOR
from exchange.game_records import read_record
from exchange.spreadsheets import read_sheet
from tests import players
from tests.association import saved

SHARE = 100_000
"""An archive is made of shares of this many events, each of them one association's."""
KINDS = ("ocanto", "ocanto", "quella_volta", "ocanto", "quella_volta", "mandarin")
GAMES_IN_A_WORLD, GAMES_OF_A_CIRCLE = 10, 25
CONSENTS = ("public", "public", "public", "researchers", "members", "public", "archivists", "public")
_LENGTHS = {"title": 3, "text": 25}


def fill(custode: Custode, events: int, share: int = SHARE) -> None:
    archive, numbers = custode.archive, count()
    for seed in range(events // share):
        chance, entries, first = random.Random(seed), 0, archive.log.size()
        while archive.log.end() - first < share * 9 // 10 + entries - 150:
            if (number := next(numbers)) % GAMES_OF_A_CIRCLE == 0:
                circle = _circle(custode, chance)
            record = read_record(saved(evening(number, chance, circle)))
            level = "members" if number % 4 else "public"
            entries += len(custode.games.add_game(record, OPERATOR, level=level).play.entries)
        rows = "".join(lore.sheet(seed, share // 10 - entries)).encode()
        SheetImport(archive, OPERATOR, read_sheet(rows, {})).run()
    custode.projector.catch_up()


def _circle(custode: Custode, chance: random.Random) -> dict[str, str]:
    """People who play together for a while, most of them with an open consent."""
    people = People(custode.archive, OPERATOR)
    circle = {name: people.add(name) for name in (*players.NAMES, "Isidoro", "Mafalda")}
    for person, level in zip(circle.values(), chance.sample(CONSENTS, len(CONSENTS)), strict=True):
        people.record_consent(person, ConsentForm(words=level, voice=level, named=True))
    return circle


def evening(number: int, chance: random.Random, circle: dict[str, str]) -> Json:
    """One of 120 scripted games, with words, elements, people and a date of its own."""

    def reworded(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {key: reworded(each, key) for key, each in value.items()}
        if isinstance(value, list):
            return [reworded(each, field) for each in value]
        if field in ("name", "mentions", "with", "replace"):
            return f"{value} {number}"
        return lore.text(chance, _LENGTHS[field]) if field in _LENGTHS else value

    def seated(player: Json) -> Json:
        if "members" in player:
            return player | {"members": [seated({"name": name}) for name in player["members"]]}
        return player | {"person": circle[player["name"]]}

    set_up, moves = _script(number % 120)
    own = {
        "title": lore.text(chance, 3),
        "played_on": str(date(2000, 1, 1) + timedelta(number)),
        "place": f"Borgo {chance.randrange(200)}",
        "players": [seated(player) for player in set_up["players"]],
        "moves": reworded(moves),
    }
    return set_up | own | ({"world": f"Mondo {number // (3 * GAMES_IN_A_WORLD)}"} if "world" in set_up else {})


@cache
def _script(seed: int) -> tuple[Json, list[Json]]:
    return script(KINDS[seed % len(KINDS)], seed)
