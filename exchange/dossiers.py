"""What the archive holds on one person, as one page that they can read or print with no program but a browser."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from domain.games import GAMES
from domain.text.wording import Language, Wording
from projections.views.personal_data import Dossier

_templates = Environment(loader=PackageLoader("exchange"), autoescape=True, undefined=StrictUndefined)

_TEXTS = {
    "title": Wording("Che cosa conserva l’archivio su", "What the archive holds on"),
    "made_on": Wording("Situazione al", "As it stood on"),
    "consent": Wording("Il tuo consenso", "Your consent"),
    "no_consent": Wording(
        "Non risulta alcun consenso: le tue parole e il tuo nome restano all’interno dell’associazione.",
        "No consent is on record, so your words and your name stay within the association.",
    ),
    "last_holds": Wording("Vale l’ultimo dell’elenco.", "The last one in the list is the one that holds."),
    "merge": Wording("dall’unione di più schede", "from a merge of several entries for you"),
    "words": Wording("Può leggere le tue parole", "Your words may be read by"),
    "voice": Wording("Può ascoltare la tua voce", "Your voice may be heard by"),
    "named": Wording("Il tuo nome può comparire fuori dall’associazione.", "You may be named outside the association."),
    "not_named": Wording(
        "Fuori dall’associazione compari con uno pseudonimo.", "Outside the association you have a pseudonym."
    ),
    "embargo": Wording("Nulla esce dall’associazione prima del", "Nothing leaves the association before"),
    "licence": Wording("Licenza", "Licence"),
    "collected_by": Wording("Raccolto da", "Collected by"),
    "guardian": Wording("Dato per te da", "Given for you by"),
    "written": Wording("per iscritto", "in writing"),
    "oral": Wording("a voce", "by word of mouth"),
    "public": Wording("chiunque", "anyone"),
    "researchers": Wording("l’associazione e chi fa ricerca", "the association and researchers"),
    "members": Wording("solo l’associazione", "the association only"),
    "archivists": Wording("solo chi cura l’archivio", "the archivists only"),
    "names": Wording("I nomi con cui compari", "The names under which you appear"),
    "played_as": Wording("Hai giocato come", "You played as"),
    "move": Wording("Mossa", "Move"),
    "with": Wording("voci di", "voices of"),
    "entry": Wording("Le tue voci del Registro", "Your entries in the Register"),
    "recording": Wording("Registrazioni e fotografie", "Recordings and photographs"),
    "file": Wording("puoi chiedere una copia del file", "you can ask for a copy of the file"),
    "exports": Wording("Le esportazioni in cui compari", "The exports in which you appear"),
    "exported_by": Wording("Fatta da", "Made by"),
    "operator": Wording("chi gestisce l’archivio", "the archive’s operator"),
    "open_to": Wording("destinatari:", "meant for"),
    "your_name": Wording("il tuo nome", "your name"),
    "your_words": Wording("le tue parole", "your words"),
    "your_voice": Wording("la tua voce", "your voice"),
    "your_moves": Wording("le tue mosse", "your moves"),
    "own_moves": Wording("Tutte le tue mosse", "All your moves"),
}


def dossier_page(dossier: Dossier, language: Language) -> str:
    texts = {key: wording.spoken(language) for key, wording in _TEXTS.items()}
    titles = {key: game.title for key, game in GAMES.items()}
    return _templates.get_template("dossier.html").render(lang=language, t=texts, person=dossier, titles=titles)
