"""What the pages call the archive's own enumerations. Templates know this module as `words`."""

from domain.text.wording import Wording

LEVELS = {
    "public": Wording("Tutti", "Everyone"),
    "researchers": Wording("Chi fa ricerca", "Researchers"),
    "members": Wording("Solo l’associazione", "The association only"),
    "archivists": Wording("Solo chi cura l’archivio", "Archivists only"),
}
ROLES = {
    "researcher": Wording("Ricerca", "Researcher"),
    "member": Wording("Associazione", "Member"),
    "archivist": Wording("Archivista", "Archivist"),
    "admin": Wording("Amministrazione", "Admin"),
}
STATUSES = {
    "playing": Wording("In corso", "In progress"),
    "finished": Wording("Conclusa", "Finished"),
    "stopped": Wording("Interrotta", "Stopped early"),
}
KINDS = {
    "entry": Wording("Voce del Registro", "Entry"),
    "telling": Wording("Racconto", "Telling"),
    "passage": Wording("Brano registrato", "Recorded passage"),
}
NATURES = {
    "memory": Wording("Ricordo", "Memory"),
    "tradition": Wording("Tradizione", "Tradition"),
    "invented": Wording("Invenzione", "Fiction"),
}
DOMAINS = {
    "oral_traditions": Wording("Tradizioni orali", "Oral traditions"),
    "performing_arts": Wording("Arti dello spettacolo", "Performing arts"),
    "social_practices": Wording("Usanze, riti e feste", "Customs, rites and feasts"),
    "nature_and_universe": Wording("Saperi sulla natura", "Knowledge of nature"),
    "craftsmanship": Wording("Mestieri e artigianato", "Crafts"),
}
ELEMENT_KINDS = {
    "character": Wording("Personaggio", "Character"),
    "place": Wording("Luogo", "Place"),
    "object": Wording("Oggetto", "Object"),
}
ENTRY_FIELDS = {
    "title": Wording("Titolo", "Title"),
    "text": Wording("Descrizione", "Description"),
    "local_name": Wording("Nome locale", "Local name"),
    "language": Wording("Lingua o dialetto", "Language or dialect"),
    "category": Wording("Categoria", "Category"),
    "place": Wording("Luogo", "Place"),
    "period": Wording("Epoca", "Period"),
    "occasion": Wording("Occasione", "Occasion"),
    "learned_from": Wording("Appreso da", "Learned from"),
    "licence": Wording("Licenza", "Licence"),
    "coordinates": Wording("Coordinate", "Coordinates"),
    "tags": Wording("Parole chiave", "Tags"),
    "domains": Wording("Ambiti UNESCO", "UNESCO domains"),
    "nature": Wording("Natura", "Nature"),
}
