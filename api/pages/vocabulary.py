"""What the pages call the archive's own enumerations. Templates know this module as `words`."""

from domain.media.types import MEDIA_FORMATS, picker_endings
from domain.register.entry_fields import FIELDS, SHOWN_FIELDS, TEXT_FIELDS
from domain.text.messages import _

LEVELS = {
    "public": _("Everyone"),
    "researchers": _("Researchers"),
    "members": _("The association only"),
    "archivists": _("Archivists only"),
}
ROLES = {"researcher": _("Researcher"), "member": _("Member"), "archivist": _("Archivist"), "admin": _("Admin")}
STATUSES = {"playing": _("In progress"), "finished": _("Finished"), "stopped": _("Stopped early")}
KINDS = {
    "entry": _("Entry"),
    "telling": _("Telling"),
    "passage": _("Recorded passage"),
    "recording": _("Recording"),
    "photograph": _("Photograph"),
    "document": _("Document"),
}
NATURES = {"memory": _("Memory"), "tradition": _("Tradition"), "invented": _("Fiction")}
DOMAINS = {
    "oral_traditions": _("Oral traditions"),
    "performing_arts": _("Performing arts"),
    "social_practices": _("Customs, rites and feasts"),
    "nature_and_universe": _("Knowledge of nature"),
    "craftsmanship": _("Crafts"),
}
ELEMENT_KINDS = {"character": _("Character"), "place": _("Place"), "object": _("Object")}
ENTRY_FIELDS = {name: about.label for name, about in FIELDS.items()}
ENTRY_EXAMPLES = {name: about.example for name, about in FIELDS.items()}
ENTRY_DETAILS = [name for name in SHOWN_FIELDS if name not in ("title", "text")]
"""The texts that an entry's page lists."""
FURTHER_DETAILS = [name for name in TEXT_FIELDS if name not in ("title", "text", "place", "period")]
"""Those that its form keeps folded away."""
UNSHOWN_MEDIA = {each.kind.media_type: each.kind.name for each in MEDIA_FORMATS if not each.browsers_show}
"""The names of the formats that a page can only link to."""
PICKED_RECORDINGS = picker_endings("audio", "video")
PICKED_PHOTOGRAPHS = picker_endings("photograph", "document")
"""For a file picker's `accept`."""
