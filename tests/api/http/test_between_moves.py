"""What a table's screens do between moves: undoing from a seat, carrying a voice over, and asking for another card."""

import pytest
from lxml import html

from archive.accounts.tokens_and_links import Keys
from archive.narrators.stories import Story, close_story
from domain.play.undoing import mover_of
from domain.privacy.levels import OPERATOR
from projections.views.replays import Board
from tests.association import example, ocanto_record, registers, tale_record, tells
from tests.media import make_media
from tests.postgres import on_sqlite


@pytest.fixture
def seat(ours, browser):
    def sit(game, player):
        return browser(headers={"Authorization": f"Bearer {Keys(ours.archive, OPERATOR).seat(game, player).token}"})

    return sit


@on_sqlite
@pytest.mark.parametrize("name", ["ocanto-all", "quella-volta-1", "mandarin"])
def test_a_moves_own_player_is_the_one_whom_its_record_names(ours, name):
    record = example(name)
    play, names = ours.receipt(record).play, [each["name"] for each in record["players"]]

    movers = [None if (mover := mover_of(step)) is None else names[mover] for step in play.steps[1:]]

    assert movers == [None if move["move"] == "adjust" else move.get("player") for move in record["moves"]]


@on_sqlite
def test_a_seat_undoes_its_own_last_move_and_no_other(ours, seat):
    game = ours.add(ocanto_record(*tells("Parole.")))
    anna, bruno = seat(game, "Anna"), seat(game, "Bruno")

    def undo(phone, to):
        return phone.post(f"/api/v1/games/{game}/moves", json={"move": "retract", "to": to}).status_code

    assert [undo(bruno, 1), undo(anna, 0), undo(anna, 2), undo(anna, 9), undo(anna, 1)] == [403, 403, 403, 403, 201]
    assert [undo(anna, 2), undo(anna, 0), undo(anna, 0)] == [403, 201, 403]
    ours.move(game, {"move": "adjust", "player": "Anna", "reason": "Barava.", "set": {"seeds": 0}})
    assert undo(anna, 4) == 403


@on_sqlite
def test_a_voice_goes_to_the_new_move_once_with_its_speakers_and_never_out_of_a_closure(ours, browser, seat):
    game = ours.add(ocanto_record(*tells("Parole.")))
    voice, member = ours.attach(make_media("ogg"), game=game, move=2), browser(headers=ours.bearer("member"))

    def carry(client, move, undone=2):
        return client.put(f"/api/v1/games/{game}/moves/{move}/voice", json={"undone": undone}).status_code

    assert carry(member, 2) == 409
    for move in ({"move": "retract", "to": 1}, registers("Canto", "Bruno"), tells("Altre.")[1]):
        ours.move(game, move)
    assert [carry(seat(game, "Bruno"), 4), carry(browser(), 4), carry(member, 1)] == [403, 401, 422]
    assert [carry(member, 4), carry(member, 4)] == [204, 204]
    ours.set_level(voice, "archivists")
    assert [carry(member, 5), carry(seat(game, "Anna"), 5)] == [409, 409]

    (_, carried) = Board.open(ours.archive, game, OPERATOR).recordings()
    assert (carried.move, member.get(f"/api/v1/recordings/{carried.id}").json()["speakers"]) == (4, ["Bruno", "Anna"])


@on_sqlite
@pytest.mark.parametrize("erased", [False, True])
def test_a_voice_that_was_closed_where_it_went_is_not_carried_again(ours, browser, erased):
    game, member = ours.add(ocanto_record(*tells("Parole."))), browser(headers=ours.bearer("member"))
    ours.attach(make_media("ogg"), game=game, move=2)
    for move in ({"move": "retract", "to": 1}, tells("Altre.")[1], registers("Canto")):
        ours.move(game, move)
    assert member.put(f"/api/v1/games/{game}/moves/4/voice", json={"undone": 2}).status_code == 204
    (_, carried) = Board.open(ours.archive, game, OPERATOR).recordings()

    if erased:
        ours.erasure(carried.id, person=False).carry_out()
    else:
        close_story(ours.archive, OPERATOR, ours.person("Anna"), Story("recording", carried.id))

    assert member.put(f"/api/v1/games/{game}/moves/5/voice", json={"undone": 2}).status_code == 409


def test_only_the_reader_or_the_table_asks_for_another_card_and_it_is_no_move(ours, client, browser, seat):
    game = ours.add(tale_record(), level="public")
    events = ours.archive.log.size()

    def ask(asker, count):
        return asker.put(f"/api/v1/games/{game}/story-card", json={"turned_down": count}).status_code

    def offered():
        return html.fromstring(browser().get(f"/games/{game}/projector").text).find_class("offered")[0].text

    first = offered()
    assert (ask(seat(game, "Bruno"), 1), ask(browser(), 1), offered()) == (403, 401, first)
    assert (ask(seat(game, "Anna"), 1), offered() == first) == (204, False)
    assert (ask(client, 0), offered(), ours.archive.log.size()) == (204, first, events)
    ours.move(game, {"move": "story", "player": "Anna", "text": "Un tempo."})
    assert ask(client, 2) == 409
