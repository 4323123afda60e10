"""A move finds its caller, its game and its players' names with one statement, and afresh each time."""

from api.wiring import Custode
from archive.accounts.credentials import Credentials
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.association import Association, ocanto_record, registers


def test_a_move_reads_once_and_misses_nothing_that_another_process_did(ours, browser, monkeypatch):
    game, database, statements = ours.add(ocanto_record()), ours.archive.database, []
    seat, member = Keys(ours.archive, OPERATOR).seat(game, "Anna"), ours.bearer("member")
    client, phone, query = browser(), {"Authorization": f"Bearer {seat.token}"}, database.query

    def move(headers, made):
        return client.post(f"/api/v1/games/{game}/moves", json=made, headers=headers)

    assert [move(phone, registers("Il forno", each)).status_code for each in ("Anna", "Bruno")] == [201, 403]
    with monkeypatch.context() as counting:
        counting.setattr(database, "query", lambda sql, *more: statements.append(sql) or query(sql, *more))
        assert move(phone, {"move": "roll", "player": "Anna", "dice": [1, 1]}).status_code == 201
    assert len([each for each in statements if each.startswith("SELECT")]) == 1

    with Custode(ours.custode.settings) as elsewhere:
        theirs = Association(elsewhere)
        theirs.move(game, registers("Il pozzo"))
        theirs.erasure(theirs.person("Anna")).carry_out()
        Credentials(theirs.archive).revoke(seat.id)

    assert move(phone, registers("Il ponte")).status_code == 401
    made = move(member, registers("Il ponte", "Bruno"))
    assert (made.json()["state"]["move"], "Anna" in made.text) == (4, False)
