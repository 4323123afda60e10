"""An entry with many recordings, and a sentence with many Bluntings, cost in proportion to them."""

import json
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient

from archive.narrators.links import issue_link
from archive.state import items
from archive.storage.envelope import Recorded
from domain import limits
from domain.privacy.levels import OPERATOR
from domain.quella_volta.events import SentenceBlunted
from tests.application import application
from tests.association import PUBLIC, tale_record
from tests.jobs import without_children
from tests.media import make_media

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
PLAYERS = ("Anna", "Bruno", "Carla", "Dario")


def calls(owner, name, client, path):
    with patch.object(owner, name, autospec=True, side_effect=getattr(owner, name)) as counted:
        assert client.get(path).status_code == 200
    return counted.call_count


def attach(ours, entry, count):
    with without_children():
        return [ours.attach(make_media("wav", 0.1), entry=entry, level="public") for _ in range(count)]


def test_an_entry_is_not_read_again_for_each_of_its_recordings(ours):
    entry, client = ours.enter("Il pane", level="public", keepers=["Rosa"]), TestClient(application(ours.custode))
    ours.consent("Rosa", "public", named=True)
    rosa, read = ours.person("Rosa"), []
    client.get(f"/narrator/{issue_link(ours.archive, OPERATOR, rosa).token}")
    for _ in range(2):
        attach(ours, entry, 10)
        ours.search()
        paths = (f"/register/{entry}", "/exports", "/api/v1/exports/events", "/my-stories")
        read.append([calls(Recorded, "__init__", client, path) for path in paths])

    assert [after <= 2 * before for before, after in zip(*read, strict=True)] == [True] * 4, read


def test_a_long_entry_that_another_process_closes_takes_its_recordings_along_at_once(ours, open_archive, settings):
    entry, other = ours.enter("Il pane", level="public"), open_archive(settings)
    recording, client = attach(ours, entry, 8)[0], TestClient(application(ours.custode))
    assert len(ours.item(entry, PUBLIC).recordings) == 8

    withdrawn = TestClient(application(other.custode), headers=other.bearer("archivist"))
    assert withdrawn.put(f"/api/v1/register/{entry}/withdrawal").is_success
    application(ours.custode)

    assert client.get(f"/api/v1/recordings/{recording}/media").status_code == 404
    kept, plain = (items.find_entry(each.archive.log, entry) for each in (ours, open_archive(settings)))
    assert (kept.entry, kept.head) == (plain.entry, plain.head)


def rich_tale(*moves):
    story = [{"name": "Torre", "kind": "place"}, {"name": "Lupo", "kind": "character"}]
    return tale_record(
        {"move": "story", "player": "Anna", "text": "Una volta.", "elements": story},
        *({"move": "adjust", "player": each, "set": {"sparks": 10**6}, "reason": "Per prova."} for each in PLAYERS),
        *moves,
    )


def act(player="Anna"):
    return {"move": "act", "player": player, "action": "plan", "text": "frase"}


def blunt(number, player="Anna"):
    return {"move": "blunt", "player": player, "text": f"frase {number}"}


def test_a_state_repeats_only_the_first_and_the_latest_wordings_and_forgets_no_speaker(ours):
    game = ours.add(rich_tale(act(), blunt(0, "Bruno"), *map(blunt, range(1, 40))), level="public")
    ours.consent("Anna", "public")

    wordings = ours.state(game)["sentence"]["wordings"]

    assert [each["text"] for each in wordings] == ["frase", *(f"frase {each}" for each in range(11, 40))]
    assert wordings[-1]["paid"] == 1 + 2 + 39
    assert len(ours.state(game, at=6 + 29)["sentence"]["wordings"]) == limits.REPEATED
    assert ours.state(game, PUBLIC)["sentence"]["wordings"][-1]["text"] == {"withheld": True}
    assert json.dumps(ours.record(game)).count("frase") == 41


def test_a_state_repeats_only_so_many_credits_of_one_action(ours):
    game = ours.add(rich_tale(*(act(player) for _ in range(33) for player in PLAYERS)))

    assert [each["credits"] for each in ours.state(game)["players"]] == [["plan"] * limits.REPEATED] * 4


def test_a_blunting_does_not_go_through_all_those_before_it(ours):
    game, client = ours.add(rich_tale(act())), TestClient(application(ours.custode), headers=ours.bearer("archivist"))
    (telling,), looked = (hit["id"] for hit in ours.search("frase")), []
    for first in (0, 20):
        for number in range(first, first + 20):
            ours.move(game, blunt(number))
        ours.search()
        paths = (f"/games/{game}", f"/register/{telling}", f"/retellings/{telling}", "/api/v1/exports/csv")
        looked.append([calls(SentenceBlunted, "telling", client, path) for path in paths])

    assert [after <= 2.1 * before for before, after in zip(*looked, strict=True)] == [True] * 4, looked


def test_each_blunting_knows_its_place_whatever_was_retracted(ours):
    back = [{"move": "retract", "to": each} for each in (7, 8, 6, 12)]
    moves = [act(), blunt(1, "Bruno"), blunt(2, "Carla"), back[0], blunt(3), back[1], blunt(4, "Dario"), act("Bruno")]
    moves += [blunt(5, "Bruno"), back[2], blunt(6, "Dario"), back[3], blunt(7, "Bruno")]
    play = ours.archive.plays.find(ours.add(rich_tale(*moves))).play

    assert len(play.rewordings) == 7
    for move, found in play.rewordings.items():
        first = play.steps[move].telling.rewords
        line = [step for step in play.line(move) if step.telling and step.move >= first]
        ever = [step.telling for step in play.steps[first : move + 1] if step.telling]
        ever = [ever[0], *(told for told in ever if told.rewords == first)]
        assert (found.number, found.earlier) == (len(line) - 1, line[-2].move)
        assert found.blunters == tuple({step.telling.seats[0]: None for step in line[1:]})
        assert found.authors == tuple({told.seats[0]: None for told in ever})
