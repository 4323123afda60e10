import json

import pytest

from api.settings import Settings
from tests.association import EXAMPLES, ocanto_record, registers, saved
from tests.command import Command

FIRST = EXAMPLES / "ocanto-first.json"


@pytest.fixture
def local(tmp_path):
    return Command(Settings(data=tmp_path / "data"))


def write(path, record):
    path.write_bytes(saved(record))
    return path


def test_an_evening_goes_from_a_file_through_replay_and_search_to_another_archive(custode, new_settings, tmp_path):
    game = custode.json("import", FIRST)["id"]

    told = custode.run("replay", game).stdout
    found = custode.json("search", "SBRISOLO", "--kind", "telling")
    custode.run("export", "record", "--as", "archivists", "--game", game, "--out", tmp_path / "out" / "game.json")
    theirs = Command(new_settings())
    theirs.run("import", tmp_path / "out" / "game.json")

    assert "4  Pimpinella throws 2 and 4. The pawn goes to 6. The Bridge leads to 12." in told
    assert (found["total"], found["items"][0]["move"]) == (1, 6)
    assert theirs.json("replay", game) == custode.json("replay", game)
    assert [step["move"] for step in custode.json("replay", game, "--at", 3)["steps"]] == [3]


def test_each_file_gets_a_line_and_a_refused_one_does_not_stop_the_rest(custode, tmp_path):
    illegal = write(tmp_path / "illegal.json", ocanto_record(registers("Uno"), {"move": "wait", "player": "Anna"}))

    lines = custode.lines("import", illegal, tmp_path / "absent.json", tmp_path, FIRST, FIRST, status=1)

    assert [(line["ok"], line.get("move"), line.get("duplicate")) for line in lines] == [
        (False, 2, None),
        (False, None, None),
        (False, None, None),
        (True, None, None),
        (True, None, True),
    ]
    assert (lines[0]["file"], lines[1]["error"]) == (
        str(illegal),
        f"{tmp_path / 'absent.json'} cannot be read: No such file or directory.",
    )
    assert "already in the archive" in custode.run("import", FIRST).stdout
    assert custode.json("games")["total"] == 1


def test_rebuild_shows_its_progress_apart_from_its_answer(custode):
    custode.run("import", FIRST)

    done = custode.run("--json", "rebuild")

    events = json.loads(done.stdout)["events"]
    assert f"{events}/{events}" in done.stderr
    assert len(custode.run("export", "events", "--as", "archivists", "--out", "-").stdout.splitlines()) == events


def test_access_and_as_decide_what_is_seen(local):
    closed = local.json("import", FIRST, "--access", "archivists")["id"]
    local.run("import", EXAMPLES / "mandarin.json", "--dry-run")

    assert [local.json("games", "--as", level)["total"] for level in ("members", "archivists")] == [0, 1]
    assert local.json("search", "--as", "members")["items"] == []
    assert "There is no game" in local.run("replay", closed, "--as", "members", status=1).stderr


def test_a_world_and_its_elements_are_shown_to_people_and_programs(local):
    local.run("import", EXAMPLES / "quella-volta-1.json", EXAMPLES / "quella-volta-2.json")

    world = local.json("world", "le terre di brumalonga")

    assert world["elements"][0] == {"name": "Campana d'Ambra", "kind": "object", "links": 6}
    assert "Forgotten: Guado delle Anguille" in local.run("world", world["name"]).stdout
    assert "forgotten" in local.run("world", world["name"], "--element", "guado delle anguille").stdout
    assert "Le Terre di Brumalonga (2 games)" in local.run("worlds").stdout


def test_a_told_text_neither_steers_the_terminal_nor_breaks_a_line_of_json(local, tmp_path):
    text = "[bold]rosso\x1b[31m {0} \u2028\x85\x00fine"
    game = local.json("import", write(tmp_path / "odd.json", ocanto_record(registers(text, text=text), title=text)))[
        "id"
    ]
    (entry,) = local.json("search")["items"]

    for command in (["games"], ["replay", game], ["search", "rosso"], ["show", entry["id"]]):
        assert "[bold]rosso [31m {0}" in local.run(*command).stdout.replace("*", "")
    assert entry["title"] == text


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["export", "record", "--as", "public", "--out", "x"], 2, "--game"),
        (["export", "events", "--out", "x"], 2, "--as"),
        (["search", "--as", "friends"], 2, "archivists"),
        (["search", "--limit", "99999999"], 1, "`limit` must be"),
        (["world", "Altrove"], 1, "There is no world"),
        (["draw", "ocanto", "tarot"], 1, "It has words, contrasts"),
        (["export", "events", "--as", "public", "--out", "{data}"], 1, "cannot be written"),
        (["export", "events", "--as", "public", "--out", "{data}/custode.sqlite3"], 1, "belongs to the archive"),
    ],
)
def test_wrong_usage_and_refusals_have_their_own_status(local, tmp_path, arguments, status, cause):
    arguments = [each.format(data=tmp_path / "data") for each in arguments]

    assert cause in local.run(*arguments, status=status).stderr


def test_a_data_folder_that_cannot_be_made_is_named():
    assert "Check CUSTODE_DATA" in Command(Settings(data=FIRST / "data")).run("games", status=1).stderr


def test_a_new_interpreter_loads_what_each_command_needs(tmp_path):
    fresh = Command(Settings(data=tmp_path), forked=False)

    game = fresh.json("import", EXAMPLES / "ocanto-first.json")["id"]

    assert fresh.json("search", "sbrisolo")["items"][0]["game"] == game
