"""The four heroes' powers."""

from domain.quella_volta.moves import Character
from domain.quella_volta.state import Sentence

DWARF: Character = "benin"
ELF: Character = "dieb"
HUMAN: Character = "duilar"
HALFLING: Character = "pagi"


def new_sparks(character: Character) -> int:
    return 11 if character == ELF else 10


def blunting_cost(sentence: Sentence, character: Character) -> int:
    return sentence.versions[-1].paid + (1 if character == DWARF else 2)


def cards_due(character: Character, round_: int) -> int:
    return 2 if character == HALFLING and round_ == 1 else 1
