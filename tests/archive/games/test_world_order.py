from dataclasses import replace

import pytest

from archive.integrity.verify import verify
from domain.errors import IllegalMove, NotFound
from tests.association import ARCHIVIST, MEMBER, PUBLIC, example, tale_record
from tests.curator import reader

END = {"move": "end"}
HEROES = ["Anna", "Bruno", "Carla", "Dario"]


def story(*names):
    elements = [{"name": name, "kind": "place"} for name in names]
    return {"move": "story", "player": "Anna", "text": "C'era una volta.", "elements": elements}


def introduces(name, player="Anna"):
    new = {"name": name, "kind": "object"}
    return {"move": "act", "player": player, "action": "introduce", "text": "Eccolo.", "introduces": new}


def scoring(first_to_pass, first_card=1):
    order = HEROES[HEROES.index(first_to_pass) :] + HEROES[: HEROES.index(first_to_pass)]
    results = {name: {"card": first_card + index, "met": False} for index, name in enumerate(HEROES)}
    return [*({"move": "pass", "player": name} for name in order), {"move": "score", "results": results}]


def links(world):
    return {each.name: each.links for each in world.elements}


def test_the_next_game_inherits_the_world_under_any_spelling_of_its_name(ours):
    ours.add(tale_record(story("Torre"), END, world="Valle dell’Eco"))

    second = ours.add(tale_record(world="  VALLE  dell'eco"))

    assert ours.state(second)["world"] == {"Torre": 3}
    assert ours.worlds().world("valle dell'eco").name == "Valle dell’Eco"
    assert ours.record(second)["world_before"] == [{"name": "Torre", "kind": "place", "links": 3}]


def test_a_world_has_one_game_playing_at_a_time(ours):
    first = ours.add(tale_record())

    with pytest.raises(IllegalMove, match=f"{first} is still being played") as refusal:
        ours.add(tale_record(title="Seconda"))
    ours.move(first, END)

    assert refusal.value.move == 0
    assert ours.state(ours.add(tale_record(title="Seconda")))["status"] == "playing"


def test_an_earlier_game_takes_no_move_once_a_later_one_has_begun(ours):
    first = ours.add(tale_record(story("Torre"), END))
    ours.add(tale_record(END))

    with pytest.raises(IllegalMove, match="Move 3: A later game has begun"):
        ours.move(first, {"move": "retract", "to": 1})


def test_a_retraction_rolls_the_world_back_and_reopens_it(ours):
    game = ours.add(tale_record(story("Torre"), introduces("Chiave"), *scoring("Bruno"), END))
    assert [each.name for each in ours.worlds().world("Brumalonga").forgotten] == ["Chiave"]

    ours.move(game, {"move": "retract", "to": 1})

    world = ours.worlds().world("Brumalonga")
    assert (links(world), world.forgotten) == ({"Torre": 3}, [])
    with pytest.raises(NotFound, match="has never had"):
        ours.worlds().life("Brumalonga", "Chiave")
    with pytest.raises(IllegalMove, match="still being played"):
        ours.add(tale_record(title="Seconda"))


def test_retracting_a_retraction_brings_the_world_forward_again(ours):
    game = ours.add(tale_record(story("Torre"), introduces("Chiave"), *scoring("Bruno"), END))
    before = ours.worlds().life("Brumalonga", "Chiave")

    for to in (0, 8):
        ours.move(game, {"move": "retract", "to": to})

    assert ours.worlds().life("Brumalonga", "Chiave") == before
    assert ours.state(ours.add(tale_record(title="Seconda")))["world"] == {"Torre": 2}


def test_an_elements_life_points_to_each_game_and_move(ours):
    first = ours.add(tale_record(story(), introduces("Chiave"), *scoring("Bruno"), END))
    plan = {"move": "act", "player": "Anna", "action": "plan", "text": "La cercammo.", "mentions": ["chiave"]}
    second = ours.add(tale_record(story("CHIAVE"), plan, *scoring("Bruno")))

    life = ours.worlds().life("Brumalonga", "chiave")

    assert [(each.change, each.links, each.game, each.move) for each in life.episodes] == [
        ("entered", 1, first, 6),
        ("forgotten", 0, first, 7),
        ("introduced_again", 3, second, 1),
        ("recalled", 4, second, 6),
        ("decayed", 3, second, 7),
    ]
    assert ours.worlds().world("Brumalonga").forgotten == []


def test_a_world_can_be_seen_at_any_past_move(ours):
    first = ours.add(tale_record(story("Torre"), introduces("Chiave"), *scoring("Bruno"), END))
    ours.add(tale_record(story("Chiave")))

    before, after = (ours.worlds().world("Brumalonga", first, at) for at in (6, 7))

    assert (links(before), before.fading, before.forgotten) == ({"Torre": 3, "Chiave": 1}, ["Chiave"], [])
    assert (links(after), [each.name for each in after.forgotten], after.games) == ({"Torre": 2}, ["Chiave"], [first])


def test_a_record_whose_inheritance_differs_is_refused_with_a_way_out(ours, open_archive):
    ours.add(example("quella-volta-1"))
    record = ours.record(ours.add(example("quella-volta-2")))
    theirs = open_archive()
    theirs.add(tale_record(END, world=record["world"]))

    with pytest.raises(IllegalMove, match="change the record's `world`") as refusal:
        theirs.add(record)
    theirs.add(record | {"world": "Un altro mondo"})

    assert refusal.value.move == 0
    assert theirs.states(record["id"]) == ours.states(record["id"])
    assert theirs.worlds().life("Un altro mondo", "Roccabruma").episodes[0].change == "inherited"
    assert theirs.receipt(record | {"world": "Un altro mondo", "id": None}).duplicate


def test_an_unknown_world_suggests_only_names_that_the_viewer_may_see(ours):
    ours.add(tale_record())

    with pytest.raises(NotFound, match="Did you mean “Brumalonga”"):
        ours.worlds().world("Brumalunga")
    with pytest.raises(NotFound, match=r"^There is no world “Brumalonga”\.$"):
        ours.worlds(PUBLIC).world("Brumalonga")


def test_a_world_shows_only_as_far_as_its_games_do(ours):
    ours.add(tale_record(story("Torre"), END))
    ours.add(tale_record(story("Cripta"), END), level="archivists")
    assert links(ours.worlds(MEMBER).world("Brumalonga")) == {"Torre": 3}

    third = ours.add(tale_record(story()))
    plan = {"move": "act", "player": "Anna", "action": "plan", "text": "Ci andammo.", "mentions": ["element 2"]}
    with pytest.raises(IllegalMove, match=r"“Cripta” is not in the world\. The game"):
        ours.move(third, plan | {"mentions": ["Cripta"]}, MEMBER)
    for move in (plan, introduces("Cripta", "Bruno"), END):
        ours.move(third, move, MEMBER)

    assert links(ours.worlds(MEMBER).world("Brumalonga")) == {"Torre": 3, "Element 2": 4, "Cripta": 1}
    assert links(ours.worlds().world("Brumalonga")) == {"Torre": 3, "Cripta": 4, "Cripta (2)": 1}
    assert [line.games for line in ours.worlds(MEMBER).all().items] == [2]


@pytest.mark.parametrize("open_before", [False, True])
def test_a_member_opens_no_game_after_one_that_is_closed_to_them_and_learns_nothing_of_it(ours, open_before):
    def refusals():
        guess = [{"name": "Cripta", "kind": "place", "links": 3}]
        for record in (
            tale_record(),
            tale_record(story(), END),
            tale_record(world_before=guess),
            tale_record(world_before=[]),
        ):
            for options in ({}, {"dry_run": True}, {"new_table": True}):
                with pytest.raises(IllegalMove) as refusal:
                    ours.add(record | {"title": "Nuova"}, MEMBER, **options)
                yield str(refusal.value)

    if open_before:
        ours.add(tale_record(END))
    closed = ours.add(tale_record(story("Cripta")), level="archivists")
    while_playing = set(refusals())
    ours.move(closed, END)

    (said,) = while_playing | set(refusals())
    assert "You cannot open a game in a world called “Brumalonga”" in said
    ours.set_level(closed, "members")
    assert ours.state(ours.add(tale_record(title="Nuova"), MEMBER), MEMBER)["world"] == {"Cripta": 3}


def test_a_world_whose_name_is_erased_goes_on_under_a_placeholder(ours, open_archive):
    first = ours.add(tale_record(story("Torre"), END, world="Casa Gualtieri"), level="public")
    second = ours.add(tale_record(story(), world="Casa Gualtieri"))
    assert ours.worlds(MEMBER).world("Casa Gualtieri").reference is None
    erasure = ours.erasure(ours.worlds(ARCHIVIST).world("Casa Gualtieri").reference, person=False)
    assert [each.text for each in erasure.preview().texts] == ["Casa Gualtieri"]

    erasure.carry_out()

    (line,) = ours.worlds().all().items
    italian = ours.worlds(replace(MEMBER, language="it")).world(line.name).name
    assert (line.name[:6], italian[:6], ours.worlds().world(italian).reference) == ("World ", "Mondo ", None)
    ours.move(second, END, MEMBER)
    third = ours.add(tale_record(story(), world=italian, title="Terza"), MEMBER)
    ours.custode.projector.rebuild()
    assert ours.worlds().world(line.name).games == [first, second, third]
    assert {each["world"] for each in ours.games()} == {ours.record(third)["world"]} == {line.name}
    theirs = open_archive()
    assert [theirs.states(theirs.add(ours.record(each))) for each in (first, second)] == [
        ours.states(first),
        ours.states(second),
    ]
    assert (reader(ours, "Gualtieri"), verify(ours.archive).faults) == (None, [])
    files = (each for each in ours.custode.settings.data.rglob("*") if each.is_file())
    assert [each for each in files if b"gualtieri" in each.read_bytes().lower()] == []
    assert ours.state(ours.add(tale_record(world="Casa Gualtieri")))["world"] == {}
