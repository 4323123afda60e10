import pytest

from archive.register.curation import reinstate
from domain.errors import Conflict, Forbidden, NotFound
from tests.association import ARCHIVIST, MEMBER, ocanto_record, registers, tells


@pytest.fixture
def game(ours):
    moves = [registers("Resta"), registers("Ritirato"), *tells("parole ritirate"), {"move": "retract", "to": 1}]
    return ours.add(ocanto_record(*moves))


def test_what_was_retracted_is_kept_and_marked_for_archivists_alone(ours, game):
    assert {hit["move"]: hit["retracted"] for hit in ours.search("", ARCHIVIST)} == {1: False, 2: True, 4: True}
    assert [hit["title"] for hit in ours.search("", MEMBER)] == ["Resta"]
    assert [step["retracted"] for step in ours.steps(game, MEMBER)] == [False, False, True, True, True, False]
    for viewer, shown in ((MEMBER, False), (ARCHIVIST, True)):
        for answer in (ours.steps(game, viewer), ours.record(game, viewer), ours.events(game, viewer)):
            assert ("ritirat" in str(answer).lower()) is shown
    with pytest.raises(NotFound):
        ours.item(ours.search("Ritirato")[0]["id"], MEMBER)


def test_going_back_to_a_retracted_move_makes_it_count_again(ours, game):
    ours.move(game, registers("Altro ramo"))
    assert ours.titles("", MEMBER) == ["Altro ramo", "Resta"]

    ours.move(game, {"move": "retract", "to": 2})

    assert [hit["title"] for hit in ours.search("", MEMBER)] == ["Ritirato", "Resta"]


def test_an_archivist_restores_a_retracted_item_without_changing_the_game(ours, game):
    before = ours.games(), ours.states(game)

    for _ in range(2):
        reinstate(ours.archive, game, 4, ARCHIVIST)

    assert [hit["snippet"] for hit in ours.search("ritirate", MEMBER)] == ["parole ritirate"]
    assert (ours.games(), ours.states(game)) == before
    assert ours.move(game, registers("Dopo"))["move"] == 6


@pytest.mark.parametrize(
    ("move", "viewer", "refusal"),
    [(2, MEMBER, Forbidden), (1, ARCHIVIST, Conflict), (3, ARCHIVIST, Conflict), (99, ARCHIVIST, Conflict)],
)
def test_only_an_archivist_restores_and_only_what_was_told_and_retracted(ours, game, move, viewer, refusal):
    with pytest.raises(refusal):
        reinstate(ours.archive, game, move, viewer)


def test_a_retelling_of_a_retracted_entry_does_not_give_it_away(ours, game):
    for move in tells("Lo racconto ancora", about="Ritirato"):
        ours.move(game, move, MEMBER)

    assert ours.search("ancora", ARCHIVIST)[0]["about"] == ours.search("Ritirato", kind="entry")[0]["id"]
    assert ours.search("ancora", MEMBER)[0]["about"] is None
