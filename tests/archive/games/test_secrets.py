"""Dealt cards and face-down tiles."""

from dataclasses import replace

import pytest

from domain.errors import Forbidden, IllegalMove
from tests.association import ARCHIVIST, MEMBER, tale_record

CARDS = {"Anna": [7], "Bruno": [11], "Carla": [13], "Dario": [17, 19]}
TALK = [{"move": "story", "player": "Anna", "text": "Un tempo."}, *({"move": "pass", "player": name} for name in CARDS)]


def score(**cards):
    shown = {name: hand[0] for name, hand in CARDS.items()} | cards
    return {"move": "score", "results": {name: {"card": card, "met": False} for name, card in shown.items()}}


def hands(state):
    return {player["name"]: player["hand"] for player in state["players"] if player["hand"]}


def disclosed(association, game, viewer):
    lines = association.events(game, viewer)
    return [
        kept["value"] for line in lines if line["type"].endswith(("dealt", "drawn")) for kept in line["vault"].values()
    ]


@pytest.fixture
def dealt(ours):
    return ours.add(tale_record({"move": "deal", "cards": CARDS}, *TALK, rules={}))


def test_a_dealt_card_is_shown_to_its_holder_and_the_operator_alone(ours, dealt):
    assert hands(ours.state(dealt)) == CARDS
    assert hands(ours.state(dealt, replace(MEMBER, seat=(dealt, 3)))) == {"Dario": [17, 19]}
    assert [hands(state) for state in ours.states(dealt, ARCHIVIST)] == [{}] * 7
    assert ours.steps(dealt, ARCHIVIST)[1]["told"] == ["Secret objectives are dealt."]
    assert disclosed(ours, dealt, ARCHIVIST) == disclosed(ours, None, ARCHIVIST) == []
    assert disclosed(ours, dealt, replace(ARCHIVIST, operator=True)) == ["7", "11", "13", "17", "19"]


def test_a_scoring_shows_all_cards_but_the_one_that_the_halfling_keeps(ours, dealt):
    ours.move(dealt, score())

    assert hands(ours.state(dealt, MEMBER, at=1)) == CARDS | {"Dario": [17]}
    assert disclosed(ours, dealt, MEMBER) == ["7", "11", "13", "17"]


def test_a_record_with_a_secret_is_for_the_operator_until_the_game_is_over(ours, dealt):
    assert ours.record(dealt)["moves"][0]["cards"] == CARDS
    with pytest.raises(Forbidden, match="secret"):
        ours.record(dealt, ARCHIVIST)

    ours.move(dealt, {"move": "end"})

    assert ours.record(dealt, MEMBER)["moves"][0]["cards"] == CARDS


def test_a_retracted_deal_stays_secret_because_it_can_come_back(ours, dealt):
    ours.move(dealt, {"move": "retract", "to": 0})

    assert hands(ours.state(dealt, ARCHIVIST, at=1)) == {}


def test_a_refused_scoring_does_not_say_whose_card_was_guessed_right(ours, dealt):
    refusals = []
    for wrong in (score(Anna=1), score(Carla=1)):
        with pytest.raises(IllegalMove) as refusal:
            ours.move(dealt, wrong, MEMBER)
        refusals.append(str(refusal.value))

    assert refusals[0] == refusals[1]


@pytest.fixture
def face_down(ours):
    """A game of Mandarin in which the archive has just drawn a tile face down."""
    players = [{"name": "Anna", "sign": "rat"}, {"name": "Bruno", "sign": "horse"}]
    game = ours.add(
        {"game": "mandarin", "players": players, "moves": [{"move": "roll", "player": "Anna", "dice": [1]}]}
    )
    while ours.move(game, {"move": "draw", "player": "Anna"}, ARCHIVIST)["drawn"] != ["hidden"]:
        ours.move(game, {"move": "retract", "to": 1})
    return game


@pytest.mark.parametrize(
    "moves",
    [
        [{"move": "keep", "player": "Anna"}],
        [{"move": "draw", "player": "Anna", "tile": "pig", "face": "up"}, {"move": "auction"}],
    ],
    ids=["kept", "auctioned"],
)
def test_a_face_down_tile_is_hidden_until_it_is_kept_or_its_auction_is_over(ours, face_down, moves):
    drawn = ours.state(face_down)
    for move in moves:
        assert ours.state(face_down, ARCHIVIST)["drawn"][0] == "hidden"
        assert ours.steps(face_down, ARCHIVIST)[drawn["move"]]["told"] == ["Anna draws a tile, face down."]
        assert disclosed(ours, face_down, ARCHIVIST) == []
        ours.move(face_down, move)

    assert ours.state(face_down, MEMBER, at=drawn["move"])["drawn"] == drawn["drawn"] != ["hidden"]
    assert ours.record(face_down, MEMBER)["moves"][drawn["move"] - 1]["tile"] == drawn["drawn"][0]


def test_an_end_leaves_a_face_down_tile_hidden(ours, face_down):
    assert ours.move(face_down, {"move": "end"}, ARCHIVIST)["drawn"] == ["hidden"]


@pytest.mark.parametrize("guess", [7, 8])
def test_a_duplicate_confirms_no_guess_at_a_card(ours, dealt, guess):
    record = tale_record({"move": "deal", "cards": CARDS | {"Anna": [guess]}}, *TALK, rules={})

    assert ours.receipt(record, ARCHIVIST).duplicate
