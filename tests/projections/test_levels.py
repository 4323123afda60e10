"""What each level sees of people who have no consent on record."""

import re

import pytest

from domain.errors import NotFound
from tests.association import ARCHIVIST, MEMBER, PUBLIC, RESEARCHER, example, ocanto_record, registers

VIEWERS = [PUBLIC, RESEARCHER, MEMBER, ARCHIVIST]


@pytest.mark.parametrize("viewer", VIEWERS, ids=lambda viewer: viewer.level)
def test_a_viewer_sees_their_own_level_and_the_more_open_ones(ours, viewer):
    games = [ours.add(ocanto_record(registers("Il forno"), title=each.level), level=each.level) for each in VIEWERS]
    rank = VIEWERS.index(viewer)

    assert [game["id"] for game in reversed(ours.games(viewer))] == games[: rank + 1]
    assert len(ours.search("forno", viewer)) == [0, 0, 3, 4][rank]
    streams = {line["event"]["stream"] for line in ours.events(None, viewer)}
    assert [f"game-{game}" in streams for game in games] == [index <= rank for index in range(4)]
    for closed in games[rank + 1 :]:
        with pytest.raises(NotFound):
            ours.state(closed, viewer)


@pytest.mark.parametrize("name", ["ocanto-all", "quella-volta-1", "mandarin"])
def test_a_public_game_replays_under_stable_pseudonyms_with_its_words_withheld(ours, name):
    game = ours.add(example(name), level="public")
    guarded = [
        bytes(value).decode() for (value,) in ours.sql("SELECT value FROM vault WHERE kind IN ('name', 'words')")
    ]

    shown = [ours.steps(game, PUBLIC), ours.record(game, PUBLIC), ours.events(None, PUBLIC), ours.games(PUBLIC)]

    assert guarded
    assert [text for text in guarded if text[:25] in str(shown)] == []
    (names,) = {tuple(player["name"] for player in state["players"]) for state in ours.states(game, PUBLIC)}
    assert all(re.fullmatch("(Narrator|Team) [0-9A-F]{6}", each) for each in names)
    assert list(names) == ours.games(RESEARCHER)[0]["players"]
