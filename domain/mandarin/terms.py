"""What Mandarin calls its animals and tiles."""

from domain.mandarin.board import MARK, animal_of
from domain.text.wording import Wording

ANIMAL_NAMES = {
    "rat": Wording("topo", "rat"),
    "ox": Wording("bufalo", "ox"),
    "tiger": Wording("tigre", "tiger"),
    "rabbit": Wording("coniglio", "rabbit"),
    "dragon": Wording("drago", "dragon"),
    "snake": Wording("serpente", "snake"),
    "horse": Wording("cavallo", "horse"),
    "goat": Wording("capra", "goat"),
    "monkey": Wording("scimmia", "monkey"),
    "rooster": Wording("gallo", "rooster"),
    "dog": Wording("cane", "dog"),
    "pig": Wording("maiale", "pig"),
}
HIDDEN = "hidden"


def tile_name(tile: str) -> Wording:
    """In English, as a record writes it."""
    if tile == HIDDEN:
        return Wording("non si sa quale", "a tile")
    return Wording(ANIMAL_NAMES[animal_of(tile)].it + " imperiale" * tile.endswith(MARK), tile)
