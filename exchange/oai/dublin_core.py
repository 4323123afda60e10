"""An entry in unqualified Dublin Core."""

from collections.abc import Sequence

from archive.publishing.identity import Identity
from domain.input_types import Shown
from domain.register.heritage import EntryFields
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


def dublin_core(fields: EntryFields, keepers: Sequence[str], address: str, archive: Identity) -> Xml:
    years = years_of(readable(fields.period) or "")
    # Portals show a description more surely than a type, so fiction is marked in both.
    fiction = " / ".join(TEXTS["all_fiction"]) if fields.nature == "invented" else None
    said: dict[str, Sequence[Shown | None]] = {
        "title": [fields.title, fields.local_name],
        "creator": keepers,
        "subject": [fields.category, *fields.tags, *(name for each in fields.domains for name in TEXTS[each])],
        "description": [fiction, fields.text, fields.occasion],
        "publisher": [archive.name],
        "date": ["/".join(f"{year:04}" for year in dict.fromkeys(years or ()))],
        "type": ["Text", *(TEXTS[fields.nature] if fields.nature else ())],
        "identifier": [address],
        "source": [fields.learned_from],
        "language": [fields.language],
        "coverage": [fields.place, fields.coordinates, fields.period],
        "rights": [fields.licence or archive.terms],
    }
    return element("oai_dc:dc", _ROOT, *(leaf(f"dc:{name}", readable(text)) for name in said for text in said[name]))
