"""What Quella Volta calls its things."""

from domain.quella_volta.moves import Action
from domain.text.phrases import Unit
from domain.text.wording import Wording

SPARKS = Unit(Wording("Scintilla", "Spark"), Wording("Scintille", "Sparks"))
GRAMS_OF_STORY = Unit(Wording("Grammo", "Gram"), Wording("Grammi", "Grams"))
LINKS = Unit(Wording("legame", "link"), Wording("legami", "links"))
CARDS = Unit(Wording("carta", "card"), Wording("carte", "cards"))
ACTION_NAMES: dict[Action, Wording] = {
    "plan": Wording("piano", "plan"),
    "relation": Wording("relazione", "relation"),
    "introduce": Wording("novità", "introduce"),
    "twist": Wording("colpo di scena", "twist"),
    "describe": Wording("descrizione", "describe"),
}
IN_THE_WORLD = Wording("nel mondo", "the world")
IN_THE_SENTENCE = Wording("nella frase", "the sentence")
