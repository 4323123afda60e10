"""Costs keep in proportion: to an entry's recordings, to a sentence's Bluntings, and to what a page shows."""

from unittest.mock import patch
from uuid import uuid4

import pytest
from fastapi.testclient import TestClient

from api.pages.site import route
from archive.narrators.links import issue_link
from archive.register.tellings import reword
from archive.state import items
from archive.storage.envelope import Recorded
from domain import limits
from domain.errors import TooLarge
from domain.privacy.levels import OPERATOR
from domain.quella_volta.events import SentenceBlunted
from projections.register.home import home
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


def test_the_home_page_does_not_go_through_the_register_for_its_photographs(ours):
    steps, counted = [], []
    for first in (0, 300):
        ours.import_sheet("titolo\n" + "".join(f"Voce {number}\n" for number in range(first, first + 300)))
        ours.search()
        with ours.archive.database.reading() as session:
            session._cursor.connection.set_progress_handler(lambda: steps.append(None), 1)
        steps.clear()
        home(ours.custode.projector, OPERATOR)
        counted.append(len(steps))

    assert 0 < counted[1] < counted[0] + 300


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


def stored_tale(ours, *moves):
    return ours.add(rich_tale(*moves) | {"id": str(uuid4())}, level="public")


def test_a_state_has_every_wording_and_credit_and_a_retraction_goes_back_among_them(ours):
    bluntings = [blunt(0, "Bruno"), *map(blunt, range(1, 120))]
    game = stored_tale(ours, act(), *bluntings, {"move": "retract", "to": 6 + 110}, blunt("altra"))
    ours.consent("Anna", "public")
    texts = ["frase", *(f"frase {each}" for each in range(120))]

    wordings = [[each["text"] for each in state["sentence"]["wordings"]] for state in ours.states(game)[6:]]

    assert wordings == [*(texts[:last] for last in range(1, 122)), texts[:111], [*texts[:111], "frase altra"]]
    assert ours.state(game, PUBLIC)["sentence"]["wordings"][-1]["text"] == {"withheld": True}

    game = ours.add(rich_tale(*(act(player) for _ in range(53) for player in PLAYERS)) | {"world": "Altrove"})
    assert [each["credits"] for each in ours.state(game)["players"]] == [["plan"] * n for n in (53, 53, 53, 52)]


def test_new_play_stops_at_the_limit_of_bluntings_and_a_stored_game_goes_on(ours, open_archive, monkeypatch):
    monkeypatch.setattr(limits, "BLUNTINGS", 2)
    moves = act(), *map(blunt, range(3))
    with pytest.raises(TooLarge, match=r"Move 9: A sentence takes at most 2 bluntings\. .* give it an `id`"):
        ours.add(rich_tale(*moves, act("Dario")))

    game = stored_tale(ours, *moves)

    with pytest.raises(TooLarge):
        ours.move(game, blunt(3))
    ours.move(game, act("Bruno"))
    assert ours.move(game, blunt(3))["move"] == 11
    theirs = open_archive()
    assert theirs.states(theirs.add(ours.record(game))) == ours.states(game)


def test_a_visitor_gets_a_huge_replay_only_move_by_move(ours, monkeypatch):
    game, client = stored_tale(ours, act(), *map(blunt, range(5))), TestClient(application(ours.custode))
    replay = f"/api/v1/games/{game}/replay"
    whole = client.get(replay)
    monkeypatch.setattr(limits, "VISITORS_REPLAY_BYTES", len(whole.content) - 1)

    assert (client.get(replay).status_code, client.get(replay).json()["code"]) == (413, "too-large")
    assert client.get(f"{replay}?at=11").json()["steps"] == whole.json()["steps"][11:]
    assert len(client.get(replay, headers=ours.bearer("researcher")).json()["steps"]) == 12
    monkeypatch.setattr(route, "MOST_MOVES", 10)
    assert client.get("/api/v1/exports/site").status_code == 403


def test_a_wording_that_was_only_recorded_has_its_words_once_they_are_written_down(ours):
    unwritten = {"text": {"withheld": True}}
    game = ours.add(
        rich_tale(act() | unwritten, blunt(1) | unwritten, blunt(2) | unwritten, {"move": "retract", "to": 8})
    )
    for move in (6, 8):
        reword(ours.archive, OPERATOR, game, move, f"mossa {move}")

    assert [each["text"] for each in ours.state(game)["sentence"]["wordings"]] == [
        "mossa 6",
        unwritten["text"],
        "mossa 8",
    ]


@pytest.mark.parametrize(
    ("reworded", "written"),
    [
        ({7: "frase"}, [None, "frase", "frase 2", "frase 3"]),
        ({6: " frase  1"}, [None, "frase 1", "frase 2", "frase 3"]),
        ({8: "frase 1"}, ["frase", "frase 1", None, "frase 3"]),
        ({6: "x", 7: "x", 8: "x", 10: "x"}, [None, None, None, "x"]),
    ],
)
def test_a_record_imports_after_corrections_have_made_two_wordings_alike(ours, open_archive, reworded, written):
    game = ours.add(rich_tale(act(), blunt(1), blunt(2), {"move": "retract", "to": 7}, blunt(3)))
    for move, text in reworded.items():
        reword(ours.archive, OPERATOR, game, move, text)

    record, theirs = ours.record(game), open_archive()

    texts = [each["text"] for each in record["moves"][5:] if "text" in each]
    assert texts == [each or {"withheld": True} for each in written]
    assert theirs.record(theirs.add(record)) == record
    assert ours.receipt(record | {"id": None}).duplicate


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
