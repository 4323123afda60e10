"""Seeded random games, played live through the archive."""

import random
from functools import partial

import pytest

from tests import players
from tests.association import MEMBER, PUBLIC
from tests.postgres import on_postgresql_when_long

GAMES = ["ocanto", "quella_volta", "mandarin"]


def play(association, kind, seed, **options):
    chance = random.Random(seed)
    game = association.add(players.set_up(kind, chance), new_table=True, level="public")
    start = association.state(game)
    most = chance.choice([30, 150, 150])
    return game, [start, *players.play_out(start, partial(association.move, game), chance, most=most, **options)]


def numbers(states):
    """All that a state says, but for names, texts and cards."""
    keep = ("square", "seeds", "held", "sparks", "grams", "passed", "yuan", "tiles", "credits")
    return [
        (
            [state["status"], state["expects"], len(state["winners"]), sorted(state.get("world", {}).values())],
            [[player.get(field) for field in keep] for player in state["players"]],
        )
        for state in states
    ]


@pytest.mark.parametrize("kind", GAMES)
def test_a_replay_in_another_process_equals_live_play(ours, open_archive, settings, kind):
    for seed in range(5):
        game, live = play(ours, kind, seed)

        assert open_archive(settings).states(game) == live


@pytest.mark.parametrize("kind", GAMES)
@on_postgresql_when_long
def test_any_one_exported_record_gives_the_same_game_alone_in_another_archive(ours, open_archive, kind):
    played = [play(ours, kind, seed) for seed in range(10, 14)]

    for game, live in played:
        theirs = open_archive()
        assert theirs.add(ours.record(game)) == game
        assert theirs.states(game) == live
        assert theirs.record(game) == ours.record(game)
        assert [hit["id"] for hit in theirs.search()] == [hit["id"] for hit in ours.search() if hit["game"] == game]


@pytest.mark.parametrize("viewer", [MEMBER, PUBLIC], ids=lambda viewer: viewer.level)
@pytest.mark.parametrize("kind", ["ocanto", "quella_volta"])
@on_postgresql_when_long
def test_records_with_words_withheld_give_the_same_numbers_elsewhere(ours, open_archive, kind, viewer):
    theirs = open_archive()
    for seed in range(20, 24):
        game, live = play(ours, kind, seed, mishaps=0.15)

        theirs.add(ours.record(game, viewer))

        assert numbers(theirs.states(game)) == numbers(live)


@pytest.mark.parametrize("kind", GAMES)
@on_postgresql_when_long
def test_a_game_played_live_is_known_by_its_content_without_its_id(ours, kind):
    for game in [play(ours, kind, seed)[0] for seed in range(30, 33)]:
        receipt = ours.receipt(ours.record(game) | {"id": None})

        assert (receipt.duplicate, receipt.play.evening.id) == (True, game)


def test_a_rebuild_equals_the_projections_that_followed_live_play(ours):
    def answers():
        world = ours.worlds().world("Brumalonga")
        lives = [ours.worlds().life("Brumalonga", each.name) for each in (*world.elements, *world.forgotten)]
        return ours.games(), ours.search(), ours.search("", MEMBER), ours.search("pane"), world, lives

    def move_and_read(game, move):
        state = ours.move(game, move)
        ours.custode.projector.catch_up()
        return state

    for seed, kind in enumerate(["quella_volta", "ocanto", "quella_volta", "mandarin", "quella_volta"]):
        chance = random.Random(seed)
        game = ours.add(players.set_up(kind, chance), new_table=True)
        list(players.play_out(ours.state(game), partial(move_and_read, game), chance, most=120, mishaps=0.15))
    live = answers()
    assert any(hit["retracted"] for hit in live[1])
    assert live[4].forgotten

    ours.custode.projector.rebuild()

    assert answers() == live


def test_the_life_of_each_element_ends_at_the_links_that_the_last_game_left_it(ours):
    for seed in range(40, 45):
        _, states = play(ours, "quella_volta", seed, mishaps=0.15)

    world = ours.worlds().world("Brumalonga")

    assert {each.name: each.links for each in world.elements} == states[-1]["world"]
    for element in (*world.elements, *world.forgotten):
        assert ours.worlds().life("Brumalonga", element.name).links == element.links
