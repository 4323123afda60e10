"""What Quella Volta calls its things."""

from domain.quella_volta.moves import Action
from domain.text.messages import _
from domain.text.phrases import unit
from domain.text.wording import Wording

SPARKS = unit("Spark", "Sparks")
GRAMS_OF_STORY = unit("Gram", "Grams")
LINKS = unit("link", "links")
CARDS = unit("card", "cards")
ACTION_NAMES: dict[Action, Wording] = {
    "plan": _("plan"),
    "relation": _("relation"),
    "introduce": _("introduce"),
    "twist": _("twist"),
    "describe": _("describe"),
}
IN_THE_WORLD = _("the world")
IN_THE_SENTENCE = _("the sentence")
