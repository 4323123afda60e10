"""Registering a heritage, and retelling it with `about`."""

import pytest

from tests.domain.play.scenes import begun, in_every_game, position, seated

UNKNOWN = "3f2b8c1e-5d47-4a09-9c66-0e1f2a3b4c5d"


def register(table, title):
    table.make("register", "Bruno", title=title)
    return table.events[0].entry


def retell(table, about):
    table.make("roll", "Anna", dice=[4, 4])
    table.make("trial", "Anna", outcome="passed", text="Si cuoceva d'inverno.", about=about)
    return table.events[0].telling().about


@in_every_game
@pytest.mark.parametrize(("player", "seat"), [("Anna", 0), ("Bruno", 1)])
def test_anyone_registers_at_any_time_as_its_keeper_and_earns_nothing(game, player, seat):
    table = begun(game)
    before = position(table)

    table.make("register", player, title="Il pane")

    assert (position(table), table.state["move"]) == (before, 2)
    assert [(event.stored_as, event.seat) for event in table.events] == [("heritage.registered", seat)]
    assert table.told == f"{player} registers “Il pane”."


def test_an_entry_keeps_all_that_was_said_of_it():
    table = seated()
    texts = {"title": "Il pane", "text": " Una volta\nl'anno. ", "local_name": "pan ner", "learned_from": "la nonna"}

    table.make("register", "Anna", **texts, tags=["forno"], domains=["craftsmanship"], nature="tradition")

    entry = table.events[0].description
    assert {field: table.lens.text(getattr(entry, field)) for field in texts} == texts
    assert [table.lens.text(tag) for tag in entry.tags] == ["forno"]
    assert (entry.domains, entry.nature) == (("craftsmanship",), "tradition")


def test_a_withheld_text_is_legal_and_told_as_such():
    table = seated()

    table.make("register", "Anna", title="Il pane", text={"withheld": True})

    assert table.told == "Anna registers “Il pane”: [withheld]"


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({}, "`title` is missing"),
        ({"title": " \n"}, "`title` must not be blank"),
        ({"title": "Il pane", "domains": ["baking"]}, "`domains[1]` must be 'oral_traditions'"),
    ],
)
def test_an_entry_that_cannot_be_read_is_refused_by_field(fields, why):
    refusal = seated().cannot_read("register", "Anna", **fields)

    assert refusal.move == 1
    assert why in refusal.message


def test_only_a_player_keeps_a_heritage():
    refusal = seated().refuses("register", "Zeno", title="Il pane")

    assert (refusal.rule, refusal.move) == ("players", 1)
    assert "“Zeno” is not in this game" in refusal.message


@pytest.mark.parametrize("typed", ["Il pane d'orzo", " il  PANE d’orzo"])
def test_a_trial_names_an_entry_of_this_game_by_its_title(typed):
    table = seated()
    entry = register(table, "Il pane d'orzo")
    register(table, "La questua")

    assert retell(table, typed) == entry


def test_a_trial_names_an_entry_by_its_id():
    table = seated()
    entry = register(table, "Il pane")
    register(table, "Il pane")

    assert retell(table, entry) == entry


def test_a_title_that_two_entries_share_names_the_later():
    table = seated()
    register(table, "Il pane")
    later = register(table, "Il pane")

    assert retell(table, "Il pane") == later


def test_a_retracted_entry_may_still_be_named():
    table = seated()
    entry = register(table, "Il pane")
    table.make("retract", to=0)

    assert retell(table, "Il pane") == entry


def test_a_title_prefers_the_entry_that_still_counts():
    table = seated()
    entry = register(table, "Il pane")
    register(table, "Il pane")
    table.make("retract", to=1)

    assert retell(table, "Il pane") == entry


@pytest.mark.parametrize(
    ("about", "why"),
    [("Il vino", "“Il vino”, which is neither an entry's id nor a title"), (UNKNOWN, "the Register does not have")],
)
def test_in_live_play_an_unknown_entry_is_refused(about, why):
    table = seated()
    register(table, "Il pane")
    table.make("roll", "Anna", dice=[4, 4])

    refusal = table.refuses("trial", "Anna", outcome="passed", about=about)

    assert (refusal.rule, refusal.move) == ("about", 3)
    assert why in refusal.message


def test_in_a_record_an_unknown_id_is_left_out_with_a_warning():
    table = seated()
    table.clerk.live = False

    assert retell(table, UNKNOWN) is None
    assert [each.en for each in table.clerk.deposit.warnings] == [
        f"Move 2: this archive has no entry {UNKNOWN}, so `about` is left out."
    ]
