"""The trial die, prizes, Heritage squares and help."""

import pytest

from tests.domain.ocanto.scenes import SQUARES, awaited, landed, ocanto, prompted

WORTH = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3, 6: 3}


def seeds(table):
    return tuple(table.each("seeds").values())


@pytest.mark.parametrize(
    ("place", "die"), [(place, die) for place in SQUARES for die in WORTH if (place, die) != ("mother", 6)]
)
def test_the_die_picks_the_prompt_and_its_prize_and_the_trial_ends_the_turn(place, die):
    table = prompted(place, die)
    assert awaited(table) == ("Anna", ["trial"])
    assert table.state["trial"] == {"place": place, "prompt": f"{place}.{die}", "prize": WORTH[die], "trials": 1}

    table.make("trial", "Anna", outcome="passed")

    assert seeds(table) == (WORTH[die], 0, 0)
    assert awaited(table) == ("Bruno", ["roll"])


@pytest.mark.parametrize(("place", "die"), [("poet", 5), ("mother", 6)])
def test_a_refusal_to_try_earns_nobody_anything(place, die):
    table = prompted(place, die)

    table.make("trial", "Anna", outcome="failed")

    assert seeds(table) == (0, 0, 0)
    assert awaited(table) == ("Bruno", ["roll"])


def test_the_singing_mothers_six_gives_everyone_a_seed_arrived_or_not_and_the_singer_two_more():
    table = landed(35, ending="all")
    table.adjust("Carla", square=63)
    table.make("trial_die", "Anna", die=6)

    table.make("trial", "Anna", outcome="passed")

    assert seeds(table) == (3, 1, 1)


def test_the_archive_throws_the_trial_die_that_is_left_out():
    prompts = set()
    for seed in range(40):
        table = landed(15, seed=seed)

        table.make("trial_die", "Anna")

        (die,) = table.events[0].dice
        assert (table.events[0].drawn_by, table.state["trial"]["prompt"]) == ("archive", f"poet.{die}")
        prompts.add(die)
    assert prompts == set(WORTH)


@pytest.mark.parametrize("prize", [0, 1, 2, 3])
def test_a_telling_on_a_heritage_square_is_worth_what_the_table_agreed(prize):
    table = landed(8, heritage_seeds=prize)
    assert table.state["trial"] == {"place": "heritage", "prompt": "heritage", "prize": prize, "trials": 1}

    table.make("trial", "Anna", outcome="passed")

    assert seeds(table) == (prize, 0, 0)
    assert awaited(table) == ("Bruno", ["roll"])


@pytest.mark.parametrize(
    ("die", "level"), [(1, "easy"), (2, "easy"), (3, "medium"), (4, "medium"), (5, "hard"), (6, "hard")]
)
def test_the_wanderers_challenge_is_as_hard_and_as_rich_as_its_die(die, level):
    table = landed(8, heritage_seeds=0)

    table.make("trial_die", "Anna", die=die)
    assert (table.state["expects"], table.state["trial"]["prompt"]) == (["trial"], f"challenge.{level}")

    table.make("trial", "Anna", outcome="passed")
    assert seeds(table) == (WORTH[die], 0, 0)


def test_a_trial_keeps_what_was_told_and_what_the_generator_gave():
    table = prompted("storyteller", 3)

    table.make("trial", "Anna", outcome="passed", text="Il lupo perse la chiave.", generated=["lupo", "chiave"])

    attempt = table.events[0]
    assert table.lens.text(attempt.text) == "Il lupo perse la chiave."
    assert [table.lens.text(each) for each in attempt.generated] == ["lupo", "chiave"]


@pytest.mark.parametrize(
    ("place", "die", "donate", "earned"),
    [
        pytest.param("poet", 1, False, (1, 0, 0), id="a prize of 1 goes to the asker"),
        pytest.param("poet", 1, True, (0, 1, 0), id="or is donated"),
        pytest.param("poet", 3, False, (1, 1, 0), id="2 is halved"),
        pytest.param("poet", 5, False, (1, 1, 0), id="3 is halved and rounded down"),
        pytest.param("mother", 6, False, (2, 2, 1), id="the Seed for everyone is not halved"),
    ],
)
def test_help_shares_the_prize(place, die, donate, earned):
    table = prompted(place, die)

    table.make("trial", "Anna", outcome="passed", helper="Bruno", donate=donate)

    assert seeds(table) == earned


def test_half_of_no_prize_is_nothing():
    table = landed(8, heritage_seeds=0)

    table.make("trial", "Anna", outcome="passed", helper="Bruno")

    assert seeds(table) == (0, 0, 0)


@pytest.mark.parametrize("carla", [{"square": 31, "held": "well"}, {"square": 52, "held": "prison"}, {"square": 63}])
def test_even_one_who_is_held_or_has_arrived_may_help(carla):
    table = landed(8, heritage_seeds=2, ending="all")
    table.adjust("Carla", **carla)

    table.make("trial", "Anna", outcome="passed", helper="Carla")

    assert seeds(table) == (1, 0, 1)


@pytest.mark.parametrize(
    ("die", "fields", "rule", "why"),
    [
        (1, {"helper": "Anna"}, "help", "must be another player"),
        (1, {"helper": "Zeno"}, "players", "“Zeno” is not in this game"),
        (1, {"helper": "Bruno", "outcome": "failed"}, "help", "must have the outcome `passed`"),
        (1, {"donate": True}, "help", "`donate` needs a `helper`"),
        (3, {"helper": "Bruno", "donate": True}, "help", "needs a prize of 1 Seed, and this trial's is 2"),
        (5, {"helper": "Bruno", "donate": True}, "help", "needs a prize of 1 Seed, and this trial's is 3"),
    ],
)
def test_help_against_the_rules_is_refused(die, fields, rule, why):
    refusal = prompted("poet", die).refuses("trial", "Anna", **{"outcome": "passed"} | fields)

    assert (refusal.rule, refusal.move) == (rule, 6)
    assert why in refusal.message


def test_no_prize_cannot_be_donated():
    refusal = landed(8, heritage_seeds=0).refuses("trial", "Anna", outcome="passed", helper="Bruno", donate=True)

    assert (refusal.rule, refusal.move) == ("help", 5)
    assert "this trial's is 0" in refusal.message


@pytest.mark.parametrize(
    ("scene", "move", "fields", "number", "expects"),
    [
        pytest.param(ocanto, "trial", {"outcome": "passed"}, 1, "roll", id="no trial is due"),
        pytest.param(ocanto, "trial_die", {"die": 1}, 1, "roll", id="no die is due"),
        pytest.param(lambda: landed(15), "trial", {"outcome": "passed"}, 5, "trial_die", id="the die comes first"),
        pytest.param(lambda: landed(15), "roll", {"dice": [1, 1]}, 5, "trial_die", id="a trial is not skipped"),
        pytest.param(lambda: prompted("poet", 1), "trial_die", {"die": 6}, 6, "trial", id="the die is thrown once"),
    ],
)
def test_a_trials_moves_come_in_their_order(scene, move, fields, number, expects):
    refusal = scene().refuses(move, "Anna", **fields)

    assert (refusal.rule, refusal.move) == ("sequence", number)
    assert refusal.message == f"`{move}` is not open now. The game expects `{expects}` from Anna."


def test_nobody_attempts_anothers_trial():
    refusal = prompted("poet", 1).refuses("trial", "Bruno", outcome="passed")

    assert (refusal.rule, refusal.move) == ("turn", 6)
    assert "not Bruno's turn to `trial`" in refusal.message


@pytest.mark.parametrize(
    ("move", "fields", "why"),
    [
        ("trial_die", {"die": 7}, "`die` must be at most 6"),
        ("trial", {}, "`outcome` is missing"),
        ("trial", {"outcome": "brilliant"}, "`outcome` must be 'passed' or 'failed'"),
        ("trial", {"outcome": "passed", "generated": [" "]}, "`generated[1]` must not be blank"),
    ],
)
def test_a_trial_that_cannot_be_read_is_refused_by_field(move, fields, why):
    refusal = landed(8).cannot_read(move, "Anna", **fields)

    assert refusal.move == 5
    assert why in refusal.message
