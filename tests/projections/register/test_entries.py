"""Entries outside games, their corrections, withdrawals and merges, and tellings worded afterwards."""

import pytest

from archive.register import tellings
from archive.register.entries import Entries
from archive.register.sheet_imports import withdraw_import
from domain.errors import Conflict, Forbidden, Malformed, NotFound
from domain.privacy.levels import OPERATOR
from domain.register.entries import EntryChanges, EntryForm
from exchange.validation_errors import validated
from tests.association import MEMBER, PUBLIC, ocanto_record, registers, tale_record, tells

EVERYTHING = {
    "text": "Si accendeva il venerdì.",
    "local_name": "u furnu",
    "language": "ligure",
    "category": "Usanze",
    "place": "Borgo Esempio",
    "coordinates": "44.1, 9.8",
    "period": "anni '50",
    "occasion": "Vigilia",
    "learned_from": "la nonna",
    "licence": "CC BY 4.0",
    "tags": ["pane", "fuoco"],
    "domains": ["social_practices"],
    "nature": "tradition",
    "extra": {"Scheda": "12/B"},
}


@pytest.fixture
def entries(ours):
    return Entries(ours.archive, OPERATOR)


def correct(association, entry, **changes):
    Entries(association.archive, OPERATOR).correct(entry, validated(EntryChanges, changes))


def test_an_entry_keeps_every_field_in_a_game_and_outside_one(ours):
    game = ours.add(ocanto_record(registers("Il forno", **EVERYTHING)))
    ours.enter("Il forno", MEMBER, keepers=["Rosa"], **EVERYTHING)

    for hit in ours.search("forno"):
        item = ours.item(hit["id"]).model_dump(mode="json")
        assert {field: item[field] for field in EVERYTHING} == EVERYTHING
        assert item["years"] == [1950, 1959]
    assert [hit["speakers"] for hit in ours.search("12/B")] == [["Rosa"], ["Anna"]]
    assert ours.search("scheda") == []
    assert ours.record(game)["moves"] == [registers("Il forno", **EVERYTHING)]


def test_an_entry_with_no_keeper_follows_its_level_alone_and_words_that_give_no_years_are_kept(ours):
    entry = ours.enter("La fontana", level="public", period="ai tempi dei tempi")

    assert (ours.item(entry, PUBLIC).period, ours.item(entry, PUBLIC).years) == ("ai tempi dei tempi", None)
    with pytest.raises(Forbidden):
        ours.enter("La fontana", MEMBER, level="public")


def test_a_correction_is_a_new_version_at_the_same_address(ours):
    entry = ours.enter("Il frono", text="vecchio", place="Borgo", tags=["a"], extra={"Scheda": "1", "Nota": "x"})

    for _ in range(2):
        correct(ours, entry, title="Il forno", place=None, tags=None, extra={"Nota": None, "Scaffale": "2"})

    now, before = ours.item(entry), ours.item(entry, MEMBER, version=1)
    assert (now.title, now.text, now.place, now.tags, now.extra) == (
        "Il forno",
        "vecchio",
        None,
        [],
        {"Scheda": "1", "Scaffale": "2"},
    )
    assert (before.title, before.place, before.version) == ("Il frono", "Borgo", 1)
    assert [(each.change, each.version, each.by) for each in now.history] == [
        ("registered", 1, "operator"),
        ("corrected", 2, "operator"),
    ]
    assert (ours.titles("forno"), ours.titles("borgo")) == (["Il forno"], [])
    with pytest.raises(NotFound, match="from 1 to 2"):
        ours.item(entry, version=3)
    with pytest.raises(Malformed, match="`title` must not be blank"):
        correct(ours, entry, title=" ")


def test_an_entry_given_to_another_keeper_follows_their_consent_and_goes_with_them(ours):
    entry = ours.enter("Il forno", keepers=["Rosa"], level="public")
    ours.consent("Rosa", "public")

    correct(ours, entry, keepers=["Ines"])
    assert ours.search("", PUBLIC) == []
    ours.erasure(ours.person("Ines")).carry_out()

    assert "Il forno" not in str(ours.events())


def test_an_outdated_text_is_erased_without_its_entry(ours):
    entry = ours.enter("Il forno", text="di Rosa Rossi")
    correct(ours, entry, text="di una vicina")

    ours.erasure(ours.item(entry, version=1).references["text"], person=False).carry_out()

    assert (ours.item(entry).text, ours.item(entry, version=1).model_dump()["text"]) == (
        "di una vicina",
        {"withheld": True},
    )


def test_a_withdrawn_entry_is_for_archivists_alone_even_in_its_games_replay(ours, entries):
    game = ours.add(ocanto_record(registers("Il forno")))
    entry = entries.withdraw(ours.search()[0]["id"])

    assert (ours.search(), ours.search("", MEMBER, withdrawn=True)) == ([], [])
    assert [(hit["id"], hit["withdrawn"]) for hit in ours.search(withdrawn=True)] == [(entry, True)]
    assert "forno" not in str([ours.steps(game, MEMBER), ours.events(None, MEMBER)])
    with pytest.raises(NotFound):
        ours.item(entry, MEMBER)

    entries.restore(entry)
    assert [each.change for each in ours.item(entry, MEMBER).history] == ["registered", "withdrawn", "restored"]


def test_merged_duplicates_keep_their_addresses_and_hand_over_their_tellings_in_order_of_time(ours, entries):
    first, second, third = (ours.enter(f"Forno {number}") for number in range(3))
    for entry, day in ((first, "2024-05-01"), (second, "2019-05-01"), (third, "2021-05-01")):
        ours.add(ocanto_record(*tells(f"detto nel {day[:4]}", about=entry), played_on=day))

    entries.merge(second, [third])
    entries.merge(first, [second])

    assert ours.titles() == ["Forno 0"]
    assert [ours.item(each, MEMBER).merged_into for each in (first, second, third)] == [None, first, first]
    assert [each.played_on[:4] for each in ours.item(first, MEMBER).retellings] == ["2019", "2021", "2024"]
    with pytest.raises(Conflict, match="was merged into"):
        entries.merge(third, [first])


def test_a_closed_duplicate_does_not_show_through_the_open_entry(ours, entries):
    kept, closed = ours.enter("Aperto", level="public"), ours.enter("Chiuso")

    entries.merge(kept, [closed])

    assert closed not in ours.item(kept, PUBLIC).model_dump_json()
    assert len(ours.item(kept, PUBLIC).history) == 1


def test_words_added_and_then_corrected_reach_the_register_the_replay_and_the_record(ours):
    record = ocanto_record(*tells(None, helper="Bruno"))
    game = ours.add(record)
    assert ours.search() == []

    ids = {tellings.reword(ours.archive, OPERATOR, game, 2, text).id for text in ("prima stesura", "parole giuste")}

    assert [(hit["id"], hit["snippet"], hit["speakers"]) for hit in ours.search()] == [
        (*ids, "parole giuste", ["Anna", "Bruno"])
    ]
    assert ours.search("stesura") == []
    assert "“parole giuste”" in ours.steps(game, MEMBER)[2]["told"][0]
    assert ours.record(game)["moves"][1]["text"] == "parole giuste"
    assert ours.receipt(record).duplicate
    with pytest.raises(NotFound, match="no trial"):
        tellings.reword(ours.archive, OPERATOR, game, 1, "x")


def test_a_corrected_blunting_keeps_its_earlier_speakers_and_shows_in_the_state(ours):
    game = ours.add(
        tale_record(
            {"move": "story", "player": "Anna", "text": "Un tempo."},
            {"move": "act", "player": "Anna", "action": "plan", "text": "Volevamo il pane."},
            {"move": "blunt", "player": "Bruno", "text": "Volevamo il vnio."},
        )
    )

    tellings.reword(ours.archive, OPERATOR, game, 3, "Volevamo il vino.")

    assert ours.state(game)["sentence"]["wordings"][1]["text"] == "Volevamo il vino."
    assert ours.search("vino")[0]["speakers"] == ["Anna", "Bruno"]


def test_a_telling_becomes_an_entry_that_lists_it_and_is_erased_with_it(ours):
    game = ours.add(ocanto_record(*tells("Si cantava a maggio.", helper="Bruno")))
    (telling,) = ours.search()

    entry = ours.item(tellings.promote(ours.archive, OPERATOR, game, 2, "Il cantamaggio"))

    assert (entry.text, entry.speakers, entry.nature) == ("Si cantava a maggio.", ["Anna", "Bruno"], "tradition")
    assert [each.id for each in entry.retellings] == [telling["id"]]
    ours.erasure(telling["id"], person=False).carry_out()
    assert ours.search() == []


def test_a_rebuild_equals_the_tables_that_followed_every_kind_of_change(ours, entries):
    game = ours.add(ocanto_record(registers("Uno", period="1950"), *tells(None)))
    made = [ours.enter(title, keepers=["Rosa"], place="Borgo") for title in ("Due", "Tre", "Quattro", "Cinque")]
    changes = [
        lambda: correct(ours, made[0], title="Duecento", place="Valle"),
        lambda: entries.withdraw(made[1]),
        lambda: entries.merge(made[0], [made[2]]),
        lambda: tellings.reword(ours.archive, OPERATOR, game, 3, "parole nuove"),
        lambda: ours.erasure(made[3], person=False).carry_out(),
        lambda: ours.import_sheet("titolo\nSeicento\n"),
    ]

    def answers(generation):
        words = ours.sql(f"SELECT word FROM p{generation}_words ORDER BY word")
        return ours.results(counts=True), ours.results(withdrawn=True), words

    for change in changes:
        change()
        ours.search()
    live = answers(1)
    ours.custode.projector.rebuild()

    assert answers(2) == live
    assert ("cinque",) not in live[2]


def test_a_new_keepers_consent_also_covers_the_entry_in_its_games_replay(ours):
    game = ours.add(ocanto_record(registers("Ricetta delicata")), level="public")
    ours.consent("Anna", "public")

    correct(ours, ours.search()[0]["id"], keepers=["Zita"])

    assert "delicata" not in str([ours.steps(game, PUBLIC), ours.record(game, PUBLIC), ours.events(game, PUBLIC)])


@pytest.mark.parametrize("how", ["import", "keeper"])
def test_a_duplicate_stands_on_its_own_again_when_its_survivor_goes(ours, entries, how):
    batch = ours.import_sheet("titolo;custode\nSuperstite;Rosa\n").batch
    duplicate = ours.enter("Doppione")
    entries.merge(ours.search("superstite")[0]["id"], [duplicate])

    if how == "import":
        withdraw_import(ours.archive, OPERATOR, batch)
    else:
        ours.erasure(ours.person("Rosa")).carry_out()

    assert [(hit["id"], hit["merged_into"]) for hit in ours.search()] == [(duplicate, None)]
    entries.merge(ours.enter("Nuova"), [duplicate])
    assert ours.titles() == ["Nuova"]


def test_a_retracted_telling_is_not_published_as_an_entry(ours):
    game = ours.add(ocanto_record(*tells("parole"), {"move": "retract", "to": 0}))

    with pytest.raises(Conflict, match="Reinstate it first"):
        tellings.promote(ours.archive, OPERATOR, game, 2, "Titolo")


@pytest.mark.parametrize("form", [EntryForm, EntryChanges])
def test_outside_a_record_a_title_cannot_be_withheld(form):
    with pytest.raises(Malformed, match="`title`"):
        validated(form, {"title": {"withheld": True}})
