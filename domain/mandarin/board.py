"""The ring of the zodiac, and its tiles."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from pydantic import StringConstraints

Animal = Literal["rat", "ox", "tiger", "rabbit", "dragon", "snake", "horse", "goat", "monkey", "rooster", "dog", "pig"]
ANIMALS: tuple[Animal, ...] = get_args(Animal)

SQUARES = 36
MARK = "*"
Tile = Annotated[str, StringConstraints(pattern=rf"^({'|'.join(ANIMALS)})\*?$")]
TILES = Counter({tile: count for animal in ANIMALS for tile, count in ((animal, 5), (animal + MARK, 1))})


def symbol_of(animal: Animal) -> int:
    return 3 * ANIMALS.index(animal) + 1


def is_symbol(square: int) -> bool:
    return square % 3 == 1


def wedge_of(square: int) -> Animal:
    return ANIMALS[square // 3]


def animal_of(tile: Tile) -> str:
    return tile.removesuffix(MARK)


def wins(tiles: Iterable[Tile]) -> bool:
    """A tile of every animal, or all six of one."""
    held = Counter(map(animal_of, tiles))
    return len(held) == len(ANIMALS) or 6 in held.values()
