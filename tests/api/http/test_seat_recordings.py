from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.accounts.tokens_and_links import Keys
from domain import limits
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, registers, tale_record, tells
from tests.media import make_media

VOICE = make_media("ogg")
MOVES = (*tells("Il pane.", helper="Bruno"), registers("Canto"), registers("Detto", "Bruno"))


@pytest.fixture
def game(ours):
    return ours.add(ocanto_record(*MOVES), level="public")


@pytest.fixture
def seat(ours, browser):
    def sit(game, player):
        client = browser(headers={"Authorization": f"Bearer {Keys(ours.archive, OPERATOR).seat(game, player).token}"})
        return lambda move, sound=VOICE, game=game: client.post(
            f"/api/v1/games/{game}/moves/{move}/recording", content=sound
        )

    return sit


def replayed(client, game):
    return [(each["id"], each["move"]) for each in client.get(f"/api/v1/games/{game}/replay").json()["recordings"]]


def test_a_seat_records_its_own_telling_and_entry_once_and_for_the_members(client, browser, game, seat):
    record = seat(game, "Anna")

    told, registered, again = (record(move).json()["id"] for move in (2, 3, 2))

    assert (replayed(client, game), again) == ([(told, 2), (registered, 3)], told)
    stored = [client.get(f"/api/v1/recordings/{each}").json() for each in (told, registered)]
    assert [(each["speakers"], each["level"]) for each in stored] == [
        (["Anna", "Bruno"], "members"),
        (["Anna"], "members"),
    ]
    assert replayed(browser(), game) == []


def test_a_seat_records_nothing_else(ours, client, game, seat):
    record, elsewhere = seat(game, "Bruno"), ours.add(ocanto_record(*MOVES, title="Altrove"))
    size = ours.archive.log.size()

    assert [record(move).status_code for move in (-1, 0, 1, 2, 3, 5)] == [403] * 6
    assert record(4, game=elsewhere).status_code == 403
    assert [record(4, each).status_code for each in (make_media("png"), b"no sound", b"")] == [422] * 3
    assert client.post(f"/api/v1/games/{game}/moves/4/recording", content=VOICE).status_code == 403
    assert (ours.archive.log.size(), ours.archive.media.stored()) == (size, set())


def test_a_seat_is_bounded_in_size_and_in_number_even_all_at_once(client, game, seat, monkeypatch):
    monkeypatch.setattr(limits, "SEAT_RECORDINGS", 2)
    monkeypatch.setattr(limits, "SEAT_RECORDING_BYTES", 100_000)
    record, sounds = seat(game, "Anna"), [make_media("ogg", 0.2, pitch) for pitch in (300, 400, 500, 600)]
    assert [record(2, each).status_code for each in (bytes(100_001), iter([bytes(60_000)] * 2))] == [413, 413]

    with ThreadPoolExecutor(4) as phones:
        answers = list(phones.map(record, (2, 2, 3, 3), sounds))

    assert sorted(each.status_code for each in answers) == [201, 201, 409, 409]
    for answer, sound in zip(answers, sounds, strict=True):
        if answer.status_code == 201:
            assert client.get(f"/api/v1/recordings/{answer.json()['id']}/media").content == sound
    assert seat(game, "Bruno")(4).status_code == 201


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_in_every_game_a_registered_entrys_recording_stands_beside_its_move_while_the_entry_is_seen(ours, browser):
    member = browser(headers=ours.bearer("member"))
    players = [{"name": "Anna", "born": "1950-06-01"}, {"name": "Bruno", "born": "1951-06-01"}]
    mandarin = {"game": "mandarin", "players": players, "moves": [registers("Canto")]}
    for record in (ocanto_record(registers("Canto"), rules={}), tale_record(registers("Canto")), mandarin):
        game = ours.add(record)
        entry = ours.search(kind="entry", game=game)[0]["id"]
        recording = ours.attach(VOICE, entry=entry)

        assert replayed(member, game) == [(recording, 1)]
        assert f"/recordings/{recording}" in member.get(f"/games/{game}?at=1").text
        assert recording not in member.get(f"/games/{game}?at=0").text

    ours.set_level(entry, "archivists")
    assert replayed(member, game) == []
