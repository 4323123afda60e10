"""What the table is reminded of for each kind of sentence. Whether a sentence obeys is the table's to judge."""

from domain.wording import Prompt, Wording

PROMPTS = {
    key: Prompt(
        Wording(it, en), nature="invented", deck="lost_stories" if key == "story" else None, draws=int(key == "story")
    )
    for key, it, en in (
        ("story", "Leggi una Storia Perduta.", "Read out a Lost Story."),
        (
            "plan",
            "Racconta, in una frase, che cosa voleva fare la compagnia.",
            "Say, in one sentence, what the company meant to do.",
        ),
        (
            "relation",
            "Lega un eroe a un altro, o a un elemento della storia, in una frase.",
            "Tie a hero to another, or to an element of the story, in one sentence.",
        ),
        (
            "introduce",
            "Porta nella storia un personaggio, un luogo o un oggetto nuovo, in una frase.",
            "Bring a new character, place or object into the story, in one sentence.",
        ),
        (
            "twist",
            "Racconta, in una frase, un imprevisto o un aiuto arrivato da fuori.",
            "Tell of a mishap, or of help from outside, in one sentence.",
        ),
        (
            "describe",
            "Descrivi com’era un elemento o un eroe, senza far accadere nulla di nuovo.",
            "Describe how an element or a hero was, without making anything happen.",
        ),
        (
            "blunt",
            "Cambia una sola parola o espressione. La frase deve avere ancora senso.",
            "Change just one word or phrase. The sentence must still make sense.",
        ),
    )
}
