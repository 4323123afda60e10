import json

import pytest

from tests.association import EXAMPLES, example

SERIES = [["ocanto-first"], ["ocanto-all"], ["quella-volta-1", "quella-volta-2"], ["mandarin"]]


def expected_states(name):
    return [json.loads(line) for line in (EXAMPLES / f"{name}.states.jsonl").read_text("utf-8").splitlines()]


def as_specified(state, specified):
    """Without the fields that Custode adds to the specified ones."""
    players = [{field: player[field] for field in specified["players"][0]} for player in state["players"]]
    return {field: state[field] for field in specified} | {"players": players}


@pytest.mark.parametrize("names", SERIES, ids=lambda names: names[0])
def test_an_imported_example_gives_its_states_in_a_process_that_never_saw_it(ours, open_archive, settings, names):
    games = [ours.add(example(name)) for name in names]

    for name, game in zip(names, games, strict=True):
        expected = expected_states(name)
        assert [as_specified(state, expected[0]) for state in open_archive(settings).states(game)] == expected


@pytest.mark.parametrize("names", SERIES, ids=lambda names: names[0])
def test_an_example_played_move_by_move_gives_its_states(ours, names):
    for name in names:
        record, expected = example(name), expected_states(name)
        game = ours.add(record | {"moves": []}, new_table=True)

        states = [ours.state(game)] + [ours.move(game, move) for move in record["moves"]]

        assert [as_specified(state, expected[0]) for state in states] == expected


@pytest.mark.parametrize("name", ["ocanto-first", "ocanto-all", "mandarin"])
def test_an_example_exports_the_very_moves_that_it_brought(ours, name):
    assert ours.record(ours.add(example(name)))["moves"] == example(name)["moves"]
