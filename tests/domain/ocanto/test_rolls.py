"""Dice, the Rule of 9, bounces and geese."""

import pytest

from tests.domain.ocanto.scenes import THREE, awaited, idle, landed, ocanto, pass_trial, placed, roll


def test_a_pawn_moves_by_the_sum_of_the_dice_and_the_turn_goes_round():
    table = ocanto(THREE)
    turns = []

    for player, dice in (("Anna", (3, 4)), ("Bruno", (6, 4)), ("Carla", (1, 2))):
        roll(table, player, *dice)
        turns.append(table.state["turn"])

    assert table.each("square") == {"Anna": 7, "Bruno": 10, "Carla": 3}
    assert turns == ["Bruno", "Carla", "Anna"]


@pytest.mark.parametrize(
    ("rules", "square", "dice"),
    [({}, 56, 2), ({}, 57, 1), ({}, 62, 1), ({"one_die_from": 1}, 1, 1), ({"one_die_from": 63}, 62, 2)],
)
def test_near_the_goal_a_pawn_throws_one_die(rules, square, dice):
    table = placed(square, 0, **rules)
    assert table.state["dice"] == dice

    table.make("roll", "Anna")

    assert len(table.events[0].dice) == dice


@pytest.mark.parametrize(("square", "dice", "throws"), [(56, [1], "two dice"), (57, [1, 1], "one die")])
def test_the_wrong_number_of_dice_is_refused(square, dice, throws):
    refusal = placed(square, 0).refuses("roll", "Anna", dice=dice)

    assert (refusal.rule, refusal.move) == ("dice", 3)
    assert f"From square {square} a pawn throws {throws}." in refusal.message


@pytest.mark.parametrize(
    ("dice", "why"),
    [
        ([0, 1], "`dice[1]` must be at least 1"),
        ([1, 7], "`dice[2]` must be at most 6"),
        ([], "`dice` must have at least 1"),
        ([1, 1, 1], "`dice` must have at most 2"),
    ],
)
def test_dice_that_nobody_could_throw_are_refused(dice, why):
    refusal = ocanto().cannot_read("roll", "Anna", dice=dice)

    assert refusal.move == 1
    assert why in refusal.message


def test_nobody_rolls_out_of_turn():
    refusal = ocanto().refuses("roll", "Bruno", dice=[1, 1])

    assert (refusal.rule, refusal.move, refusal.expects) == ("turn", 1, ("roll",))
    assert refusal.message == "It is not Bruno's turn to `roll`. The game expects `roll` from Anna."


@pytest.mark.parametrize(
    ("dice", "square", "place"),
    [((6, 3), 29, "heritage"), ((3, 6), 29, "heritage"), ((5, 4), 48, "storyteller"), ((4, 5), 48, "storyteller")],
)
def test_a_nine_on_the_very_first_roll_goes_straight_to_a_square_that_acts(dice, square, place):
    table = ocanto()

    roll(table, "Anna", *dice)

    assert table.each("square")["Anna"] == square
    assert table.state["trial"]["place"] == place


def test_each_player_has_a_first_roll_of_their_own():
    table = ocanto()
    roll(table, "Anna", 1, 1)

    roll(table, "Bruno", 6, 3)

    assert table.each("square")["Bruno"] == 29


def test_a_later_nine_is_an_ordinary_roll():
    table = ocanto()
    roll(table, "Anna", 1, 2)
    idle(table, "Bruno")

    roll(table, "Anna", 6, 3)

    assert table.each("square")["Anna"] == 12


def test_after_death_the_geese_carry_a_nine_to_63():
    table = landed(58)
    pass_trial(table, "Anna")
    idle(table, "Bruno")
    idle(table, "Carla")

    roll(table, "Anna", 5, 4)

    assert (table.each("square")["Anna"], table.state["wanderer"]) == (63, "Anna")


@pytest.mark.parametrize(("start", "dice", "rests"), [(62, (2,), 62), (62, (4,), 60), (55, (6, 5), 60), (60, (6,), 60)])
def test_past_63_a_pawn_bounces_back_by_the_excess(start, dice, rests):
    table = placed(start, 0)

    roll(table, "Anna", *dice)

    assert table.each("square")["Anna"] == rests
    assert awaited(table) == ("Bruno", ["roll"])


def test_a_pawn_that_bounces_back_to_the_square_that_it_left_sets_it_off_again():
    table = placed(61, 0)

    roll(table, "Anna", 4)

    assert table.each("square")["Anna"] == 61
    assert awaited(table) == ("Anna", ["trial", "trial_die"])


@pytest.mark.parametrize("goose", [5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59])
def test_a_goose_moves_the_pawn_as_far_again(goose):
    assert landed(goose).each("square")["Anna"] == goose + 2


def test_one_goose_hands_the_pawn_on_to_the_next():
    table = placed(1, 0)

    roll(table, "Anna", 2, 2)

    assert table.each("square")["Anna"] == 13


def test_the_square_after_a_goose_acts():
    table = placed(9, 0)

    roll(table, "Anna", 2, 3)

    assert (table.each("square")["Anna"], table.each("held")["Anna"]) == (19, "inn")


@pytest.mark.parametrize(
    ("start", "dice", "forward", "back"),
    [
        pytest.param(62, (5,), 62, 49, id="the dice bounce onto a goose"),
        pytest.param(53, (3, 3), 61, 61, id="a goose bounces onto no goose"),
        pytest.param(51, (4, 4), 59, 59, id="no goose acts twice"),
        pytest.param(43, (5, 6), 61, 61, id="a goose before the bounce goes forward"),
        pytest.param(57, (5, 5), 57, 49, id="the goose bounces again"),
        pytest.param(60, (6, 6), 60, 30, id="back into the Maze"),
    ],
)
@pytest.mark.parametrize("way", ["forward", "back"])
def test_after_a_bounce_the_geese_fly_the_way_that_the_table_chose(way, start, dice, forward, back):
    table = placed(start, 0, goose_after_bounce=way, one_die_from=57 if len(dice) == 1 else 63)

    roll(table, "Anna", *dice)

    assert table.each("square")["Anna"] == {"forward": forward, "back": back}[way]


def test_backward_geese_stop_at_0():
    table = placed(0, 0, goose_after_bounce="back", one_die_from=63)
    idle(table, "Anna")
    idle(table, "Bruno")
    table.adjust("Anna", square=58)

    roll(table, "Anna", 4, 5)  # 59 by the bounce, then 50, 41, 32, 23, 14, 5 and off the board

    assert table.each("square")["Anna"] == 0


def test_the_archive_throws_every_face_and_moves_by_what_it_threw():
    faces = set()
    for seed in range(30):
        thrown, copied = ocanto(seed=seed), ocanto()

        thrown.make("roll", "Anna")
        roll(copied, "Anna", *thrown.events[0].dice)

        assert (thrown.events[0].drawn_by, copied.events[0].drawn_by) == ("archive", "table")
        assert thrown.state == copied.state
        faces.update(thrown.events[0].dice)
    assert faces == {1, 2, 3, 4, 5, 6}


def test_each_roll_and_each_trial_die_is_one_die_rolled_event():
    table = placed(9, 0)

    roll(table, "Anna", 2, 3)
    pass_trial(table, "Anna")

    thrown = [
        [(event.dice, event.purpose) for event in step.events if event.stored_as == "ocanto.die_rolled"]
        for step in table.lens.play.steps[-3:]
    ]
    assert thrown == [[((2, 3), "move")], [((1,), "trial")], []]
