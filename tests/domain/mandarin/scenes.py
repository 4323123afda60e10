"""Mandarin tables, set for the rule in hand."""

from tests.table import Table

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elsa", "Fabio", "Gina")
ZODIAC = ("rat", "ox", "tiger", "rabbit", "dragon", "snake", "horse", "goat", "monkey", "rooster", "dog", "pig")
ALL_TILES = sorted(tile for animal in ZODIAC for tile in [animal] * 5 + [f"{animal}*"])


def mandarin(*signs, seed=0, **set_up):
    """Unless signs are given, Anna starts on 1, Bruno on 19 and Carla on 28."""
    players = [
        {"name": name, "sign": sign} for name, sign in zip(NAMES, signs or ("rat", "horse", "rooster"), strict=False)
    ]
    return Table({"game": "mandarin", "players": players} | set_up, seed)


def set_for(seed=0, **players):
    """One adjustment for each player who is named."""
    table = mandarin(seed=seed)
    for name, values in players.items():
        table.adjust(name, **values)
    return table


def drawing(seed=0, **players):
    """Anna has rolled onto a coloured square, and must draw."""
    table = set_for(seed, **players)
    roll(table, 1)
    return table


def at_auction(**players):
    """Anna's lot is a dog and the marked pig."""
    table = drawing(**players)
    draw(table, "dog", "down")
    draw(table, "pig*", "up")
    return table


def pagoda_down_to(*left, seed=0):
    """The players hold all other tiles. Each has at most two of an animal and lacks one, so none wins or controls."""
    table, hands = mandarin("rat", "horse", "goat", "monkey", seed=seed), [[], [], [], []]
    for number, animal in enumerate(ZODIAC):
        tiles = [tile for tile in ALL_TILES if tile.removesuffix("*") == animal]
        for tile in left:
            if tile in tiles:
                tiles.remove(tile)
        for place, tile in enumerate(tiles):
            hands[(number + place // 2) % 4].append(tile)
    for name, hand in zip(NAMES, hands, strict=False):
        table.adjust(name, tiles=hand)
    return table


def roll(table, die):
    table.make("roll", table.state["turn"], dice=[die])


def draw(table, tile, face):
    table.make("draw", table.state["turn"], tile=tile, face=face)


def awaited(table):
    return table.state["turn"], table.state["expects"]


def yuan(table):
    return tuple(table.each("yuan").values())
