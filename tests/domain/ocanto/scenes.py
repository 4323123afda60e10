"""OCAnto tables, set for the rule in hand."""

from tests.association import ocanto_record
from tests.table import Table

TWO, THREE = ("Anna", "Bruno"), ("Anna", "Bruno", "Carla")
SQUARES = {
    "bridge": 6,
    "poet": 15,
    "inn": 19,
    "well": 31,
    "mother": 35,
    "maze": 42,
    "storyteller": 48,
    "prison": 52,
    "death": 58,
}


def ocanto(names=TWO, seed=0, **rules):
    """Anna plays first. There is no Circle unless the rules ask for it."""
    return Table(ocanto_record(players=[{"name": name} for name in names], rules={"circle": False} | rules), seed)


def placed(*squares, **rules):
    """Two or three players on these squares, with Anna to roll."""
    table = ocanto(THREE[: len(squares)], **rules)
    for name, square in zip(THREE, squares, strict=False):
        table.adjust(name, square=square)
    return table


def roll(table, player, *dice):
    table.make("roll", player, dice=list(dice))


def idle(table, player):
    """A whole turn that ends on square 2 and is then put back on the start."""
    table.adjust(player, square=0)
    roll(table, player, 1, 1)
    table.adjust(player, square=0)


def landed(square, **rules):
    """Anna has just rolled onto the square, from two before it. Bruno and Carla are on the start."""
    table = placed(square - 2, 0, 0, **{"one_die_from": 63} | rules)
    roll(table, "Anna", 1, 1)
    return table


def prompted(place, die):
    """Anna has thrown the trial die on a square."""
    table = landed(SQUARES[place])
    table.make("trial_die", "Anna", die=die)
    return table


def pass_trial(table, player):
    """The easiest trial of the square, for 1 Seed."""
    table.make("trial_die", player, die=1)
    table.make("trial", player, outcome="passed")


def imprisoned():
    """Anna's first turn in Prison, with no Seeds. Bruno is on the start."""
    table = placed(52, 0)
    table.adjust("Anna", held="prison")
    return table


def awaited(table):
    return table.state["turn"], table.state["expects"]


def pawn(table, player):
    return table.each("square")[player], table.each("held")[player]
