"""An entry in unqualified Dublin Core."""

from collections.abc import Sequence

from archive.publishing.identity import Identity
from domain.input_types import Shown
from domain.register.entry_fields import FIELDS, SHOWN_FIELDS, EntryFields
from domain.text.periods import years_of
from exchange.files.escaping import Xml, element, leaf
from exchange.research.texts import TEXTS
from projections.views.citations import readable

NAMESPACE = "http://www.openarchives.org/OAI/2.0/oai_dc/"
SCHEMA = "http://www.openarchives.org/OAI/2.0/oai_dc.xsd"
_ROOT = {
    "xmlns:oai_dc": NAMESPACE,
    "xmlns:dc": "http://purl.org/dc/elements/1.1/",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": f"{NAMESPACE} {SCHEMA}",
}
_ELEMENTS = (
    "title creator subject description publisher contributor date type format identifier source language relation "
    "coverage rights"
)


def dublin_core(fields: EntryFields, keepers: Sequence[str], address: str, archive: Identity) -> Xml:
    years = years_of(readable(fields.period) or "")
    # Portals show a description more surely than a type, so fiction is marked in both.
    fiction = " / ".join(TEXTS["all_fiction"]) if fields.nature == "invented" else None
    said: dict[str, list[Shown | None]] = {name: [] for name in _ELEMENTS.split()}
    said["description"].append(fiction)
    for name in SHOWN_FIELDS:
        if dublin := FIELDS[name].exported.dublin_core:
            said[dublin].append(getattr(fields, name))
    said["creator"] += keepers
    said["subject"] += [*fields.tags, *(name for each in fields.domains for name in TEXTS[each])]
    said["publisher"].append(archive.name)
    said["date"].append("/".join(f"{year:04}" for year in dict.fromkeys(years or ())))
    said["type"] += ["Text", *(TEXTS[fields.nature] if fields.nature else ())]
    said["identifier"].append(address)
    said["rights"].append(None if fields.licence else archive.terms)
    return element("oai_dc:dc", _ROOT, *(leaf(f"dc:{name}", readable(text)) for name in said for text in said[name]))
