"""What the pages call the archive's own enumerations. Templates know this module as `words`."""

from domain.media.types import MEDIA_FORMATS
from domain.register.entry_fields import FIELDS, SHOWN_FIELDS, TEXT_FIELDS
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
ENTRY_FIELDS = {name: about.label for name, about in FIELDS.items()}
ENTRY_EXAMPLES = {name: about.example for name, about in FIELDS.items()}
ENTRY_DETAILS = [name for name in SHOWN_FIELDS if name not in ("title", "text")]
"""The texts that an entry's page lists."""
FURTHER_DETAILS = [name for name in TEXT_FIELDS if name not in ("title", "text", "place", "period")]
"""Those that its form keeps folded away."""
UNSHOWN_MEDIA = {each.kind.media_type: each.kind.name for each in MEDIA_FORMATS if not each.browsers_show}
"""The names of the formats that a page can only link to."""
_PICKED = [each for each in MEDIA_FORMATS if each.endings]
PICKED_RECORDINGS = ",".join(["audio/*", "video/*", *(each.endings for each in _PICKED if not each.is_photograph)])
PICKED_PHOTOGRAPHS = ",".join(["image/*", *(each.endings for each in _PICKED if each.is_photograph)])
"""For a file picker's `accept`."""
