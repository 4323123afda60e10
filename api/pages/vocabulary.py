"""What the pages call the archive's own enumerations. Templates know this module as `words`."""

from domain.media.description_fields import LABELS, TEXTS
from domain.media.types import MEDIA_FORMATS, picker_endings
from domain.privacy import detail_forms, details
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
DETAILS, TYPED_DETAILS, BIOGRAPHY_CHARACTERS = details.DETAILS, details.TYPED, detail_forms.BIOGRAPHY_CHARACTERS
SORTS = {"audio": _("Recording"), "video": _("Video"), "photograph": _("Photograph"), "document": _("Document")}
RECORDING_FIELDS = {name: label.words for name, label in LABELS.items()} | {
    "file_name": _("The file’s name"),
    "document_text": _("The document’s text"),
}
RECORDING_EXAMPLES = {name: label.example for name, label in LABELS.items()}
RECORDING_DETAILS = [name for name in TEXTS if name not in ("title", "text")]
PLAYED_MEDIA = {
    kind.media_type
    for each in MEDIA_FORMATS
    if each.kind.name in ("WAV", "MP3", "M4A", "OGG", "FLAC", "WebM")
    for kind in each.kinds
}
"""The originals that most browsers play, and that can therefore stand in until their copy is ready."""
UNSHOWN_MEDIA = {each.kind.media_type: each.kind.name for each in MEDIA_FORMATS if not each.browsers_show}
"""The names of the formats that a page can only link to."""
PICKED_RECORDINGS = picker_endings("audio", "video")
PICKED_PICTURES = picker_endings("photograph")
PICKED_PHOTOGRAPHS = picker_endings("photograph", "document")
"""For a file picker's `accept`."""
