"""Secret cards reach a browser only if it is the table's own."""

import pytest

from api.http.authentication import COOKIE, csrf_token
from archive.accounts.credentials import Credentials
from archive.accounts.roles import insert_account
from tests.association import ocanto_record, tale_record

GAMES = "/api/v1/games"


@pytest.fixture
def sign_in(ours, browser):
    """Each time in a new browser."""
    accounts = {}

    def signed_in(name, role="member"):
        with ours.archive.database.writing() as session:
            if name not in accounts:
                insert_account(session, accounts.setdefault(name, ours.archive.new_id()), name, role, None)
            token = Credentials(ours.archive).issue(session, "session", accounts[name], account=accounts[name]).token
        return browser(cookies={COOKIE: token}, headers={"X-CSRF-Token": csrf_token(token)})

    return signed_in


def test_the_table_moves_only_to_its_own_people_or_an_archivist(sign_in):
    laptop, again, phone, archivist = sign_in("Anna"), sign_in("Anna"), sign_in("Carla"), sign_in("Ida", "archivist")
    table = laptop.post(GAMES, json=tale_record(rules={})).headers["location"]
    laptop.post(f"{table}/moves", json={"move": "deal"})

    def offered():
        return [
            "I am Bruno" in each.get(f"{table[7:]}/table?lang=en").text for each in (laptop, again, phone, archivist)
        ]

    assert offered() == [True, False, False, False]
    assert [each.put(f"{table}/device").status_code for each in (phone, archivist, again, again)] == [
        403,
        204,
        204,
        204,
    ]
    assert offered() == [False, True, False, False]
    assert phone.get(f"{table[7:]}/table?lang=en").text.count("moved the table") == 2


def test_only_the_tables_device_or_a_token_takes_out_a_seat(sign_in, client):
    laptop, again, phone = sign_in("Anna"), sign_in("Anna"), sign_in("Carla")
    table, plain = (
        laptop.post(GAMES, json=each).headers["location"] for each in (tale_record(rules={}), ocanto_record())
    )

    def answers(game):
        return [
            each.post(f"{game}/seats", json={"player": "Bruno"}).status_code for each in (laptop, again, phone, client)
        ]

    assert (answers(table), answers(plain)) == ([201, 403, 403, 201], [201] * 4)
    again.put(f"{table}/device")
    assert answers(table) == [403, 201, 403, 201]


def test_stopping_says_that_the_cards_are_out(client):
    table = client.post(GAMES, json=tale_record(rules={})).headers["location"]
    moves = [{"move": "end"}, {"move": "retract", "to": 0}, {"move": "deal"}, {"move": "end"}]

    assert [len(client.post(f"{table}/moves", json=move).json()["warnings"]) for move in moves] == [0, 0, 0, 1]
