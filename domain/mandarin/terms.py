"""What Mandarin calls its animals and tiles."""

from domain.mandarin.board import MARK, animal_of
from domain.text.messages import _
from domain.text.wording import Wording

ANIMAL_NAMES = {
    "rat": _("rat"),
    "ox": _("ox"),
    "tiger": _("tiger"),
    "rabbit": _("rabbit"),
    "dragon": _("dragon"),
    "snake": _("snake"),
    "horse": _("horse"),
    "goat": _("goat"),
    "monkey": _("monkey"),
    "rooster": _("rooster"),
    "dog": _("dog"),
    "pig": _("pig"),
}
HIDDEN = "hidden"


def tile_name(tile: str) -> Wording:
    """In English, as a record writes it."""
    if tile == HIDDEN:
        return _("a tile")
    animal = ANIMAL_NAMES[animal_of(tile)]
    # Translators: A tile that bears the emperor's mark.
    return _("{animal}*", animal=animal) if tile.endswith(MARK) else animal
