"""What a table may change, and what it may not."""

import pytest

from domain.errors import Malformed
from tests.association import ocanto_record
from tests.domain.ocanto.scenes import SQUARES, awaited, landed, ocanto, pawn
from tests.table import Table

MOVABLE = {place: square for place, square in SQUARES.items() if place != "storyteller"}


def fault(**rules):
    with pytest.raises(Malformed) as refusal:
        ocanto(**rules)
    assert refusal.value.move == 0
    return refusal.value.message


def test_the_first_event_stores_the_rules_version_and_every_default():
    opened = Table(ocanto_record(rules={})).events[0]

    assert opened.rules_version == 1
    assert opened.rules.model_dump() == {
        "squares": MOVABLE,
        "one_die_from": 57,
        "heritage_seeds": 1,
        "goose_after_bounce": "forward",
        "circle": True,
        "ending": "first",
    }


def test_a_table_names_only_the_squares_that_differ():
    assert ocanto(squares={"poet": 16}).events[0].rules.squares.model_dump() == MOVABLE | {"poet": 16}


@pytest.mark.parametrize(
    ("place", "rests"),
    [
        ("bridge", (12, None)),
        ("poet", (25, None)),
        ("inn", (25, "inn")),
        ("well", (25, "well")),
        ("mother", (25, None)),
        ("maze", (30, None)),
        ("prison", (25, "prison")),
        ("death", (0, None)),
    ],
)
def test_a_square_acts_where_the_table_put_it(place, rests):
    table = landed(25, squares={place: 25})

    assert pawn(table, "Anna") == rests
    assert table.state["trial"]["place"] == place


@pytest.mark.parametrize(("place", "square"), MOVABLE.items())
def test_a_square_that_was_moved_leaves_a_plain_one_behind(place, square):
    table = landed(square, squares={place: 25})

    assert pawn(table, "Anna") == (square, None)
    assert awaited(table) == ("Bruno", ["roll"])


def test_two_squares_may_change_places():
    assert pawn(landed(19, squares={"inn": 31, "well": 19}), "Anna") == (19, "well")


@pytest.mark.parametrize(
    ("square", "why"),
    [
        (0, "`rules.squares.inn` must be from 1 to 62"),
        (63, "`rules.squares.inn` must be from 1 to 62"),
        (9, "`inn` on 9, which is a goose"),
        (17, "`inn` on 17, which is a Heritage square"),
        (12, "`inn` on 12, which is where the Bridge leads"),
        (30, "`inn` on 30, which is where the Maze leads"),
        (48, "`inn` on 48, which is the Storyteller"),
        (31, "both `inn` and `well` on 31"),
        (6, "both `bridge` and `inn` on 6"),
    ],
)
def test_a_square_cannot_lie_off_the_track_or_on_another(square, why):
    assert why in fault(squares={"inn": square})


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"one_die_from": 0}, "`rules.one_die_from` must be from 1 to 63"),
        ({"one_die_from": 64}, "`rules.one_die_from` must be from 1 to 63"),
        ({"heritage_seeds": -1}, "`rules.heritage_seeds` must be from 0 to 3"),
        ({"heritage_seeds": 4}, "`rules.heritage_seeds` must be from 0 to 3"),
        ({"goose_after_bounce": "sideways"}, "`rules.goose_after_bounce` must be 'forward' or 'back'"),
        ({"ending": "last"}, "`rules.ending` must be 'first' or 'all'"),
        ({"circle": "no"}, "`rules.circle` must be true or false"),
        ({"endng": "all"}, "Unknown field “endng” in `rules`. Did you mean `ending`?"),
        ({"squares": {"storyteller": 47}}, "Unknown field “storyteller” in `rules.squares`"),
    ],
)
def test_a_house_rule_that_does_not_exist_is_refused_by_name(rules, why):
    assert why in fault(**rules)


def test_nobody_plays_alone():
    assert "`players` must have at least 2" in fault(names=["Anna"])
