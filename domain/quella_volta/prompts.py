"""What the table is reminded of for each kind of sentence. Whether a sentence obeys is the table's to judge."""

from domain.text.wording import Prompt, Wording


def _action(it: str, en: str) -> Prompt:
    return Prompt(
        Wording(
            f"{it} Usa una sola frase semplice, che si accordi con il racconto e non ripeta cose già dette.",
            f"{en} Use one simple sentence that fits the tale and repeats nothing.",
        ),
        nature="invented",
    )


PROMPTS = {
    "story": Prompt(
        Wording("Leggi una Storia Perduta.", "Read out a Lost Story."), nature="invented", deck="lost_stories", draws=1
    ),
    "plan": _action("Racconta che cosa voleva fare la compagnia.", "Say what the company meant to do."),
    "relation": _action(
        "Lega un eroe a un altro, o a un elemento della storia.",
        "Tie a hero to another, or to an element of the story.",
    ),
    "introduce": _action(
        "Porta nella storia un personaggio, un luogo o un oggetto nuovo.",
        "Bring a new character, place or object into the story.",
    ),
    "twist": _action(
        "Racconta un imprevisto o un aiuto arrivato da fuori.", "Tell of a mishap, or of help from outside."
    ),
    "describe": _action(
        "Descrivi com’era un elemento o un eroe, senza far accadere nulla di nuovo.",
        "Say what an element or a hero was like, without making anything happen.",
    ),
    "blunt": Prompt(
        Wording(
            "Cambia una sola parola o espressione. La frase deve avere ancora senso.",
            "Change just one word or phrase. The sentence must still make sense.",
        ),
        nature="invented",
    ),
}
