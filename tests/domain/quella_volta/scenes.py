"""Quella Volta tables: Anna is the dwarf, Bruno the elf, Carla the human and Dario the halfling."""

from tests.association import tale_record
from tests.table import Table

NAMES = ("Anna", "Bruno", "Carla", "Dario")
ACTIONS = ("plan", "relation", "introduce", "twist", "describe")
WORLD = {"Torre": 2, "Lanterna": 1, "Oste": 4}
HANDS = {"Anna": [1], "Bruno": [2], "Carla": [3], "Dario": [4, 5]}
NEEDS = {
    card: tuple(sorted(needs.split()))
    for needs, cards in {
        "plan twist": (1, 4, 6, 10),
        "describe twist": (2,),
        "twist twist": (3,),
        "relation twist": (5, 11, 15),
        "introduce describe": (7, 8, 9),
        "introduce twist": (12, 16),
        "plan relation": (13,),
        "plan describe": (14, 18),
        "introduce relation": (17, 19),
        "describe relation": (20,),
    }.items()
    for card in cards
}


def new(name, kind="object"):
    return {"name": name, "kind": kind}


def seated(world=WORLD, seed=0, **set_up):
    """At the set-up, with real cards."""
    return Table(tale_record(world_before=[new(name) | {"links": world[name]} for name in world], **set_up), seed)


def undealt(seed=0):
    """At the set-up, with cards that are dealt."""
    return seated(seed=seed, rules={})


def dealt():
    table = undealt()
    table.make("deal", cards=HANDS)
    return table


def talking(world=WORLD):
    """The story is read, in move 1, and Anna is to speak."""
    table = seated(world)
    story(table)
    return table


def story(table, *elements):
    table.make("story", table.state["turn"], text="Quella volta pioveva.", elements=list(elements))


def act(table, action, *mentions, **fields):
    """The player in turn speaks. An introduction brings in the Corda unless it names something else."""
    if action == "introduce":
        fields.setdefault("introduces", new("Corda"))
    fields.setdefault("text", f"Frase {table.state['move'] + 1}.")
    table.make("act", table.state["turn"], action=action, mentions=list(mentions), **fields)


def blunt(table, player, **fields):
    table.make("blunt", player, **{"text": f"Frase {table.state['move'] + 1}."} | fields)


def passes(table, times=1):
    for _ in range(times):
        table.make("pass", table.state["turn"])


def all_pass(table):
    while table.state["expects"] == ["act", "pass"]:
        passes(table)


def results(*cards, met=()):
    return {name: {"card": card, "met": name in met} for name, card in zip(NAMES, cards, strict=True)}


def finish_round(table, *cards):
    """The story if it is still unread, passes, and a scoring that nobody meets."""
    if table.state["expects"] == ["story"]:
        story(table)
    all_pass(table)
    last = 4 * table.state["round"]
    table.make("score", results=results(*cards or range(last - 3, last + 1)))


def awaited(table):
    return table.state["turn"], table.state["expects"]


def of_each(table, field):
    return tuple(table.each(field).values())
