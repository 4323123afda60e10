"""An evening's date, title and place, and what was thrown or drawn in it, are corrected by further events."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from archive.games.corrections import correct_evening
from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story, reopen_story
from archive.register.draws import correct_draws
from archive.register.tellings import reword
from domain.errors import Conflict, Forbidden, IllegalMove, Malformed, NotFound, Question
from domain.play.set_up import EveningChanges
from domain.privacy.levels import OPERATOR
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.draw_corrections import DrawChanges
from projections.register.oai_entries import Harvest, offers
from projections.views.game_list import Wanted, list_games
from projections.views.replays import Board
from tests.archive.closings.test_reapplying import Stick
from tests.association import ALL, ARCHIVIST, MEMBER, PUBLIC, example, ocanto_record, registers, tale_record
from tests.exports import all_text, export, unzipped
from tests.jobs import without_children
from tests.postgres import on_sqlite

STORY = (
    {"move": "roll", "player": "Anna", "dice": [5, 4]},
    {"move": "trial_die", "player": "Anna", "die": 4},
    {"move": "trial", "player": "Anna", "outcome": "passed", "text": "Nevicava.", "generated": ["slitta", "lanterna"]},
    {"move": "roll", "player": "Bruno", "dice": [1, 2]},
)
"""Anna goes straight to the Storyteller."""
MISTAKEN = {"title": "Da Zia Peppina", "played_on": "0026-03-07", "place": "Casa Peppina"}
RIGHT = {"title": "Veglia di marzo", "played_on": "1998-03-07", "place": "Borgo Esempio"}


def correct(ours, game, viewer=OPERATOR, **changes):
    return correct_evening(ours.archive, viewer, game, EveningChanges.model_validate(changes))


def redraw(ours, game, moves, viewer=OPERATOR):
    given = DrawChanges.model_validate({"moves": {str(number): fields for number, fields in moves.items()}})
    return correct_draws(ours.archive, viewer, game, given.amendments())


def listed(ours, viewer=MEMBER, **wanted):
    return [each.id for each in list_games(ours.custode.projector, viewer, ALL, Wanted(**wanted)).items]


def without_id(record):
    return {name: value for name, value in record.items() if name != "id"}


def test_lists_searches_citations_and_exports_follow_a_corrected_evening(ours):
    game = ours.add(ocanto_record(registers("Il pane"), **MISTAKEN))
    earlier = ours.add(ocanto_record(played_on="1980-01-01"))
    (entry,) = ours.search("peppina", MEMBER)
    assert listed(ours, by_date=True) == [earlier, game]

    assert correct(ours, game, **RIGHT) == []

    for _rebuilt in range(2):
        assert listed(ours, by_date=True) == [game, earlier]
        assert (listed(ours, place="esempio"), listed(ours, place="peppina")) == ([game], [])
        assert (len(ours.search("esempio", MEMBER)), ours.search("peppina", MEMBER)) == (1, [])
        assert RIGHT.items() <= ours.games(MEMBER)[1].items()
        ours.custode.projector.rebuild()
    assert RIGHT.items() <= ours.record(game, MEMBER).items()
    for cited in (ours.item(entry["id"], MEMBER).citation, Board.open(ours.archive, game, MEMBER).citation(None)):
        assert ("7 March 1998" in cited.en, "Borgo Esempio" in cited.en) == (True, True)
    tables = all_text(b"".join(export(ours, "csv", "members").stream()))
    assert ("1998-03-07" in tables, "Veglia di marzo" in tables, "Peppina" in tables) == (True, True, False)
    assert b"Peppina" not in ours.export("events", None, MEMBER)
    assert b"Peppina" in ours.export("events", None, ARCHIVIST)
    assert verify(ours.archive).faults == []

    correct(ours, game, played_on=None, place="")
    assert [ours.games()[1][name] for name in RIGHT] == ["Veglia di marzo", None, None]
    assert (listed(ours, since=ours.archive.gate(OPERATOR).today.replace(year=2000)), ours.search("esempio")) == (
        [game],
        [],
    )


@on_sqlite
def test_a_file_is_a_duplicate_as_it_was_and_as_it_is_corrected(ours):
    game = ours.add(first := ocanto_record(*STORY, **MISTAKEN))
    correct(ours, game, **RIGHT)
    second = without_id(ours.record(game))
    redraw(ours, game, {3: {"generated": ["slitta"]}, 4: {"dice": [1, 1]}})

    for record in (first, second, without_id(ours.record(game))):
        assert [ours.add(record, viewer) for viewer in (OPERATOR, MEMBER)] == [game, game]
    assert ours.add(second | {"played_on": "1998-03-08"}) != game


@on_sqlite
def test_a_world_keeps_its_order_and_a_harvester_its_record(ours):
    end = {"move": "end"}
    first = ours.add(tale_record(registers("Il pane"), end, played_on="2020-01-01"), level="public")
    second = ours.add(tale_record(end, played_on="2021-01-01"))
    ours.consent("Anna", "public")
    (offered,) = offers(ours.custode.projector, Harvest(), 10)

    correct(ours, first, played_on="2022-01-01", place="Borgo Esempio")

    assert offers(ours.custode.projector, Harvest(), 10) == [offered]
    assert ours.games(PUBLIC)[0]["played_on"] == "2022-01-01"
    with pytest.raises(IllegalMove, match="later game"):
        ours.move(first, {"move": "retract", "to": 0})
    assert ours.move(second, {"move": "retract", "to": 0})["status"] == "playing"


@on_sqlite
def test_a_member_corrects_only_the_evening_that_they_entered_and_is_asked_about_a_strange_year(ours):
    own, other = (replace(MEMBER, account=ours.archive.new_id(), asks_first=True) for _ in range(2))
    game = ours.add(ocanto_record(*STORY), own)
    end = ours.archive.log.end()

    for day, doubt in (("0026-03-07", "07/03/0026 lies very far back"), ("2199-01-01", "in the future")):
        with pytest.raises(Question, match=doubt):
            correct(ours, game, own, played_on=day)
    with pytest.raises(Forbidden):
        correct(ours, game, other, title="Mia")
    with pytest.raises(Forbidden):
        redraw(ours, game, {4: {"dice": [1, 1]}}, other)
    with pytest.raises(Question, match="how the game stands"):
        redraw(ours, game, {4: {"dice": [1, 1]}}, own)
    correct(ours, game, own, title=None)
    redraw(ours, game, {4: {"dice": [1, 2]}}, own)
    assert ours.archive.log.end() == end

    correct(ours, game, own, title="Mia")
    ours.consent("Anna", "archivists")
    for guess in ([], STORY[2]["generated"]):
        with pytest.raises(Forbidden, match="closed to you"):
            redraw(ours, game, {3: {"generated": guess}}, own)


@on_sqlite
@pytest.mark.parametrize("knows", [{"language": "it"}, {"readable_names": True}])
def test_an_erased_players_card_is_corrected_under_the_pseudonym_that_the_corrector_sees(ours, knows):
    names, viewer = ("Anna", "Bruno", "Carla", "Dario"), replace(ARCHIVIST, **knows)
    talk = [{"move": "story", "player": "Anna", "text": "Un tempo."}, *({"move": "pass", "player": n} for n in names)]
    results = {name: {"card": card, "met": False} for card, name in enumerate(names, 1)}
    game = ours.add(tale_record(*talk, {"move": "score", "results": results}))
    ours.erasure(ours.person("Bruno")).carry_out()

    seen = Board.open(ours.archive, game, viewer).lens.names
    redraw(ours, game, {6: {"results": {n: {"card": c, "met": False} for c, n in enumerate(seen, 5)}}}, viewer)

    assert [each["card"] for each in ours.record(game)["moves"][5]["results"].values()] == [5, 6, 7, 8]


@on_sqlite
def test_two_corrections_at_once_both_hold(ours):
    game = ours.add(ocanto_record(*STORY))
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda name: correct(ours, game, **{name: RIGHT[name]}), RIGHT))
    assert RIGHT.items() <= ours.record(game).items()


def test_the_generators_words_and_the_trial_die_are_corrected_wherever_they_are_stated(ours):
    game = ours.add(ocanto_record(*STORY))
    (telling,) = ours.search("nevicava", nature="invented")

    (warning,) = redraw(ours, game, {2: {"die": 1}, 3: {"generated": ["slitta", "fienile"]}})

    assert "how the game stands" in warning.en
    moves = ours.record(game, MEMBER)["moves"]
    assert (moves[1]["die"], moves[2]["generated"], moves[2]["text"]) == (1, ["slitta", "fienile"], "Nevicava.")
    steps = ours.steps(game, MEMBER)
    assert ("given “slitta” and “fienile”" in steps[3]["told"][0], steps[4]["state"]["players"][0]["seeds"]) == (
        True,
        1,
    )
    for _rebuilt in range(2):
        (now,) = ours.search("nevicava", MEMBER, nature="memory")
        assert (now["id"], now["title"] != telling["title"]) == (telling["id"], True)
        assert ours.search("nevicava", nature="invented") == []
        ours.custode.projector.rebuild()
    assert ours.item(telling["id"], MEMBER).drawn == ["slitta", "fienile"]
    tables = all_text(b"".join(export(ours, "csv", "members").stream()))
    assert ("fienile" in tables, "storyteller.1" in tables, "lanterna" in tables) == (True, True, False)
    assert b"lanterna" not in ours.export("events", game, MEMBER)
    assert (ours.games()[0]["moves"], verify(ours.archive).faults) == (4, [])

    ours.erasure(telling["id"], person=False).carry_out()
    assert not any(word in ours.export("events") for word in (b"slitta", b"lanterna", b"fienile"))
    with pytest.raises(Conflict, match="erased"):
        redraw(ours, game, {3: {"generated": ["slitta"]}})


@on_sqlite
@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("mandarin", {4: {"tile": "snake"}, 19: {"tile": "snake"}, 23: {"tile": "rat", "face": "up"}}),
        ("quella-volta-1", {36: {"cards": {"Ortensio": [2], "Favilla": [14], "Zefirino": [4], "Mirtilla": [16]}}}),
    ],
)
def test_a_corrected_game_is_the_game_that_the_corrected_record_gives(
    ours, open_archive, settings, tmp_path, name, moves
):
    record = example(name)
    game = ours.add(record)
    with pytest.raises(IllegalMove, match=r"move (19|48) could not have been made"):
        redraw(ours, game, dict([next(iter(moves.items()))]))
    if name != "mandarin":
        results = record["moves"][47]["results"] | {"Ortensio": {"card": 2, "met": False}}
        moves = moves | {48: {"results": results}}

    redraw(ours, game, moves)

    record["moves"] = [move | moves.get(number, {}) for number, move in enumerate(record["moves"], 1)]
    theirs, reopened = open_archive(), open_archive(settings)
    assert ours.steps(game) == reopened.steps(game) == theirs.steps(fresh := theirs.add(record))
    assert ours.record(game, MEMBER)["moves"] == theirs.record(fresh)["moves"]
    assert [ours.games()[0][each] for each in ("status", "moves")] == ["finished", len(record["moves"])]
    (bag := tmp_path / "bag.zip").write_bytes(b"".join(export(ours, "bag", "archivists").stream()))
    with bag_files(bag) as files:
        assert (verify(ours.archive).faults, verify_bag(files, None).faults) == ([], [])


@on_sqlite
def test_a_bags_record_imports_after_a_blunting_is_corrected_to_change_nothing(ours, open_archive, tmp_path):
    story, act = {"move": "story", "text": "Una volta."}, {"move": "act", "action": "plan", "text": "Si va."}
    game = ours.add(
        tale_record(*(each | {"player": "Anna"} for each in (story, act, {"move": "blunt", "text": "No."})))
    )
    reword(ours.archive, OPERATOR, game, 3, "Si va.")

    (bag := tmp_path / "bag.zip").write_bytes(b"".join(export(ours, "bag", "archivists").stream()))

    (record,) = (held for name, held in unzipped(bag.read_bytes()).items() if name.endswith(f"records/{game}.json"))
    assert open_archive().add(json.loads(record)) == game
    with bag_files(bag) as files:
        assert verify_bag(files, None).faults == []


@on_sqlite
def test_any_die_of_a_long_game_is_corrected_or_refused_and_the_game_plays_on(ours, open_archive, settings):
    record, chance, theirs = example("ocanto-first"), random.Random(3), open_archive()
    game, moves = ours.add(record | {"moves": record["moves"][:-4]}), record["moves"]
    dice = [number for number, move in enumerate(moves[:-4], 1) if move["move"] == "trial_die"]
    for number in dice:
        fields = {"die": chance.randint(1, 6)}
        try:
            redraw(ours, game, {number: fields})
        except IllegalMove:
            continue
        moves[number - 1] |= fields
    for move in moves[-4:]:
        ours.move(game, move)

    assert record != example("ocanto-first")
    assert open_archive(settings).steps(game) == theirs.steps(theirs.add(record))


@on_sqlite
def test_a_throw_of_the_archives_becomes_the_tables_and_bad_corrections_store_nothing(ours):
    game = ours.add(ocanto_record(*STORY[:3]))
    ours.move(game, {"move": "roll", "player": "Bruno"})
    ours.move(game, {"move": "end"})
    dice, end = [1, 1] if ours.record(game)["moves"][3]["dice"] != [1, 1] else [1, 2], ours.archive.log.end()

    for moves, refusal, why in (
        ({9: {"die": 1}}, NotFound, "no move 9"),
        ({5: {"die": 1}}, Malformed, "Nothing was thrown"),
        ({3: {"text": "Altro"}}, Malformed, "only `generated`"),
        ({4: {"dice": [7, 1]}}, Malformed, "dice"),
        ({4: {"dice": None}}, Malformed, "missing"),
        ({1: {"dice": [1, 1]}, 3: {"generated": []}}, IllegalMove, "move 2 could not"),
    ):
        with pytest.raises(refusal, match=why):
            redraw(ours, game, moves)
    assert (ours.archive.log.end(), "by the archive" in ours.steps(game)[4]["told"][0]) == (end, True)

    redraw(ours, game, {4: {"dice": dice}})
    assert ours.steps(game)[4]["told"][0] == f"Bruno throws {dice[0]} and {dice[1]}."


@on_sqlite
def test_no_correction_tells_of_a_secret_card(ours):
    game = ours.add(tale_record(rules={"objectives": "dealt"}))
    ours.move(game, {"move": "deal"})
    with pytest.raises(Conflict, match="secret"):
        redraw(ours, game, {1: {"cards": {"Anna": [1], "Bruno": [2], "Carla": [3], "Dario": [4, 5]}}}, ARCHIVIST)


@on_sqlite
def test_a_restore_does_not_bring_back_what_a_correction_took_out(ours, tmp_path, open_archive):
    stick, game = (
        Stick(tmp_path / "stick", open_archive),
        ours.add(ocanto_record(registers("Il pane"), *STORY, **MISTAKEN)),
    )
    with without_children():
        stick.save(ours)
        correct(ours, game, **RIGHT)
        redraw(ours, game, {4: {"generated": ["slitta"]}})
        restored = stick.restore(ours)

    seen = restored.export("events", None, MEMBER)
    assert (b"slitta" in seen, b"lanterna" in seen, b"Peppina" in seen) == (True, False, False)
    assert (listed(restored, place="peppina"), restored.search("peppina", MEMBER)) == ([], [])


@on_sqlite
def test_a_replaced_word_stays_closed_when_its_narrator_reopens_the_story_and_can_be_erased_alone(ours):
    game = ours.add(ocanto_record(*STORY, **MISTAKEN))
    correct(ours, game, **RIGHT)
    redraw(ours, game, {3: {"generated": ["slitta"]}})
    (telling,) = ours.search("nevicava")
    for decide in (close_story, reopen_story):
        decide(ours.archive, OPERATOR, ours.person("Anna"), Story("telling", telling["id"], game))

    seen = ours.export("events", game, MEMBER)
    assert (b"slitta" in seen, b"lanterna" in seen) == (True, False)
    for _move, words in ours.archive.plays.find(game).play.taken_out:
        ours.erasure(words, person=False).carry_out()
    assert not any(word in ours.export("events") for word in (b"lanterna", b"Peppina"))
    assert (ours.record(game)["title"], ours.record(game)["moves"][2]["generated"]) == (RIGHT["title"], ["slitta"])
