from uuid import uuid4

import pytest

from domain.errors import Conflict, Forbidden, IllegalMove, Malformed
from tests.association import MEMBER, example, ocanto_record, registers, tells
from tests.curator import correct, reword

STRANGER = "3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d"


def people(association):
    return [
        line["event"]["stream"].removeprefix("person-")
        for line in association.events()
        if line["type"] == "person.added"
    ]


@pytest.mark.parametrize("name", ["ocanto-all", "quella-volta-1", "mandarin"])
def test_the_same_content_adds_nothing_whatever_its_id_or_spelling(ours, name):
    record = example(name)
    game, size = ours.add(record), ours.archive.log.size()
    respelt = record | {"players": [player | {"name": f" {player['name'].upper()}"} for player in record["players"]]}

    for again in (
        record,
        respelt,
        record | {"id": str(uuid4())},
        ours.record(game),
        ours.record(game, MEMBER) | {"id": None},
    ):
        receipt = ours.receipt(again)
        assert (receipt.duplicate, receipt.play.evening.id) == (True, game)
    assert ours.archive.log.size() == size


@pytest.mark.parametrize(
    "other",
    [
        ocanto_record(*tells("Il pane di farro")),
        ocanto_record(*tells("Il pane di segale", helper="Bruno")),
        ocanto_record(*tells("Il pane di segale"), title="Seconda sera"),
        ocanto_record(*tells("Il pane di segale"), place="Altrove"),
        ocanto_record(*tells("Il pane di segale"), played_on="2025-01-01"),
        ocanto_record(*tells("Il pane di segale"), rules={"circle": False, "ending": "all"}),
        ocanto_record(*tells("Il pane di segale"), players=[{"name": "Anna"}, {"name": "Carla"}]),
        ocanto_record(*tells("Il pane di segale"), players=[{"name": "Anna"}, {"name": "Bruno", "members": ["Bea"]}]),
    ],
)
def test_a_record_that_differs_in_anything_is_another_game(ours, other):
    ours.add(ocanto_record(*tells("Il pane di segale")))

    assert not ours.receipt(other).duplicate
    assert len(ours.games()) == 2


def test_a_record_is_still_known_after_its_game_was_played_on(ours):
    record = ocanto_record(*tells("Il pane"))
    ours.move(ours.add(record), {"move": "roll", "player": "Bruno"})

    assert ours.receipt(record).duplicate


def test_a_record_is_known_with_its_corrected_entries_and_tellings_and_without(ours):
    game = ours.add(first := ocanto_record(*tells("Nevicva."), registers("Il pame")))
    reword(ours, game, "Nevicava.")
    correct(ours, ours.search("pame")[0]["id"], title="Il pane")
    corrected = ocanto_record(*tells("Nevicava."), registers("Il pane"))

    assert [ours.add(each) for each in (first, corrected, ours.record(game) | {"id": None})] == [game] * 3
    assert ours.add(ocanto_record(*tells("Nevicava."), registers("Il vino"))) != game


def test_a_longer_record_under_a_known_id_warns_that_its_moves_were_not_added(ours):
    ours.add(ocanto_record(id=STRANGER))

    receipt = ours.receipt(ocanto_record(registers("Il forno"), id=STRANGER.upper()))

    assert receipt.duplicate
    assert "remove its `id`" in receipt.warnings[0].en


def test_the_same_players_can_open_a_new_table_every_week(ours):
    assert len({ours.add(ocanto_record(), new_table=True) for _ in range(2)}) == 2


def test_a_closed_game_is_not_given_away_as_a_duplicate(ours):
    record = ocanto_record(registers("Il forno"))
    closed = ours.add(record, level="archivists")

    assert ours.add(record, MEMBER) != closed
    with pytest.raises(Conflict, match="cannot be used"):
        ours.add(record | {"id": closed}, MEMBER)


@pytest.mark.parametrize("level", ["public", "archivists"])
def test_only_an_archivist_chooses_a_games_level(ours, level):
    with pytest.raises(Forbidden):
        ours.add(ocanto_record(), MEMBER, level=level)


def test_a_member_imports_a_record_that_retells_its_own_entry(ours):
    ours.add(ocanto_record(registers("Il forno"), *tells("Lo ricordo", about="Il forno")), MEMBER)

    assert ours.search("ricordo")[0]["about"] == ours.search("forno")[0]["id"]


def test_a_dry_run_stores_nothing(ours):
    assert ours.receipt(example("quella-volta-1"), dry_run=True).move == 48
    assert ours.archive.log.size() == 0


def test_a_record_must_give_its_own_dice(ours):
    with pytest.raises(Malformed, match="Move 1: `dice` is missing"):
        ours.add(ocanto_record({"move": "roll", "player": "Anna"}))


@pytest.mark.parametrize(("first", "refusal", "move"), [("Bruno", IllegalMove, 1), ("Anna", Malformed, 2)])
def test_the_first_fault_of_a_record_is_the_one_reported(ours, first, refusal, move):
    with pytest.raises(refusal) as refused:
        ours.add(ocanto_record({"move": "roll", "player": first, "dice": [1, 2]}, {"move": "jump"}))

    assert refused.value.move == move
    assert ours.archive.log.size() == 0


def test_equal_names_are_different_people_unless_the_record_says_otherwise(ours):
    ours.add(ocanto_record(title="Prima"))
    anna = people(ours)[0]
    team = {"name": "Le Rondini", "members": ["Bruno", {"name": "Annina", "person": anna}]}

    game = ours.add(ocanto_record(players=[{"name": "Anna"}, team]))

    assert len(people(ours)) == 4
    assert ours.record(game)["players"] == [{"name": "Anna"}, team]


def test_a_person_or_entry_that_the_archive_lacks_is_left_out_with_a_warning(ours):
    players = [{"name": "Anna", "person": STRANGER}, {"name": "Bruno"}]

    receipt = ours.receipt(ocanto_record(*tells("Il pane", about=STRANGER), players=players))

    assert [STRANGER in warning.en for warning in receipt.warnings] == [True, True]
    assert STRANGER not in ours.export("record", receipt.play.evening.id).decode()


def test_a_withheld_text_is_legal_wherever_a_text_is_and_exports_as_it_came(ours):
    withheld = {"withheld": True}
    moves = [
        registers(withheld, text=withheld, tags=[withheld]),
        *tells(withheld, generated=[withheld]),
        {"move": "adjust", "player": "Anna", "reason": withheld, "set": {"held": None}, "at": "2025-08-10T21:30:00Z"},
    ]

    record = ours.record(ours.add(ocanto_record(*moves, title=withheld, place=withheld)))

    assert (record["title"], record["place"], record["moves"]) == (withheld, withheld, moves)
    assert ours.search() == []


def test_about_stays_with_the_right_entry_when_two_share_a_title(ours, open_archive):
    moves = [registers("Il forno", text="primo"), *tells("Lo ricordo", about="il  FORNO"), registers("Il forno")]
    theirs = open_archive()

    theirs.add(ours.record(ours.add(ocanto_record(*moves))))

    assert theirs.search("ricordo")[0]["about"] == theirs.search("primo")[0]["id"]


@pytest.mark.parametrize("guess", ["Era Luigi", "Era Mario"])
def test_a_duplicate_confirms_no_guess_at_words_that_the_importer_may_not_read(ours, guess):
    ours.add(ocanto_record(registers("Il segreto", text="Era Luigi")))
    ours.consent("Anna", "archivists")

    assert ours.receipt(ocanto_record(registers("Il segreto", text=guess)), MEMBER).duplicate
