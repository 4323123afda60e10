"""Entries as the ICCD's MODI 4.00, applied to intangible heritage: a card for each, in one file for exchange."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence

from domain.media.types import Sort, sort_of
from domain.values import Id
from exchange.files.escaping import DECLARATION, Xml, element, leaf, printable
from exchange.research.modi_values import MANDATORY, Values, fitted
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import EntryPart, RecordingPart
from projections.views.citations import readable

_CHECKED = "Il formato è stato verificato con lo schema XSD dell’ICCD, non con il sistema del ministero (SIGECweb)."
_DOCUMENTATION: dict[Sort, tuple[str, str, str, str]] = {
    "photograph": ("FTA", "FTAM", "FTAD", "FTAW"),
    "video": ("VDC", "VDCA", "VDCD", "VDCW"),
    "audio": ("REG", "REGZ", "REGD", "REGW"),
    "document": ("FNT", "FNTT", "FNTD", "FNTW"),
}
"""In the schema's order: each group, and its fields for a title, a date and an address."""


def modi(material: Material) -> Iterator[bytes]:
    """The cards wait in a file, since their recordings come after them."""
    statement, count = material.statement, 0
    files = defaultdict[Id | None, list[tuple[Sort, Xml]]](list)
    with tempfile.TemporaryFile("w+", encoding="ascii") as cards:
        for part in material.corpus:
            if isinstance(part, EntryPart) and not part.retracted:
                cards.write(json.dumps([part.id, "\n ".join(_card(part, statement))]) + "\n")
                count += 1
            elif isinstance(part, RecordingPart):
                files[part.entry].append(_documentation(part, statement))
        yield _head(statement, count, material.licence_lines()).encode()
        cards.seek(0)
        for entry, card in map(json.loads, cards):
            attached = [said for sort in _DOCUMENTATION for its, said in files.get(entry, ()) if its == sort]
            yield f"<scheda>\n {card}{_group('DO', *attached) or ''}\n</scheda>\n".encode()
    yield b"</schede>\n</csm_root>\n"


def _head(statement: Statement, count: int, licences: Sequence[str]) -> str:
    """The schema has no room for what an export says of itself, so that is a comment."""
    said = [statement.title, statement.summary(), *statement.terms(), *licences, _CHECKED]
    comment = printable("\n".join(said)).replace("--", "––")
    facts = {
        "nome_normativa": "MODI",
        "tipo": "",
        "ver_numero": "4.00",
        "data_crea": f"{statement.made_at:%Y%m%d}",
        "ente_schedatore": statement.archive.name,
        **dict.fromkeys(("concessione", "spedizione", "note")),
        "numero_schede": str(count),
    }
    info = element("csm_info", None, *(element(name, None, text) for name, text in facts.items()))
    return f"{DECLARATION}<!--\n{comment}\n-->\n<csm_root>\n{info}\n<schede>\n"


def _group(code: str, *fields: Xml | None) -> Xml | None:
    return element(code, None, *fields) if any(fields) else None


def _field(code: str, text: str | None) -> Xml | None:
    return leaf(code, text and fitted(code, text))


def _card(entry: EntryPart, statement: Statement) -> Iterator[Xml]:
    values = Values(entry, statement.archive)

    def known(*codes: str) -> list[Xml | None]:
        """A mandatory field that is not known stays empty."""
        return [element(code, None, values[code]) if values[code] or code in MANDATORY else None for code in codes]

    own_code = _group(
        "ACC", *known("ACCE"), leaf("ACCC", entry.id), leaf("ACCS", statement.citer.address(entry.source))
    )
    lacks = ", ".join(f"{code} ({MANDATORY[code].name})" for code in values.lacks)
    notes = [
        lacks and f"Dati obbligatori mancanti: {lacks}.",
        statement.stated(),
        (licence := readable(entry.fields.licence)) and f"{statement.say('licence')}: {licence}.",
        statement.say("own_terms"),
        statement.rights(),
    ]
    paragraphs = [
        _group("CD", leaf("TSK", "MODI"), *known("CDR", "ESC", "ECP"), own_code),
        _group("OG", leaf("AMB", "etnoantropologico"), leaf("AMA", "entità immateriali"), *known("CTG", "OGD", "OGN")),
        _group("LC", *known("LCR", "LCP", "LCC", "LCL")),
        _group("DT", *known("DTR")),
        _group(
            "CM",
            *known("CMR", "CMC"),
            leaf("CMA", str(entry.entered_on.year)),
            _field("CMS", " ".join(filter(None, notes))),
            # The second profile keeps people's names from the public.
            leaf("ADP", "1" if statement.level == "public" else "2"),
            _field("OSS", _remarks(entry, values, statement)),
        ),
        _group("DA", *known("DES")),
        _point(readable(entry.fields.coordinates)),
        _group("RI", _survey(entry), _group("CAO", *known("CAOD")), *_keepers(entry, statement)),
    ]
    return filter(None, paragraphs)


def _remarks(entry: EntryPart, values: Values, statement: Statement) -> str:
    """What has no field of its own."""
    fields, say = entry.fields, statement.say
    said = {
        say("natures"): fields.nature and say(fields.nature),
        "Titolo": (title := readable(fields.title)) and title.strip() not in (values["OGD"] or "") and title,
        say("language"): readable(fields.language),
        say("domains"): "; ".join(map(say, fields.domains)),
        say("tags"): ", ".join(filter(None, map(readable, fields.tags))),
    }
    lines = [f"{label}: {text}" for label, text in (*said.items(), *values.further.items()) if text]
    return "\n".join([say("all_fiction")] * (fields.nature == "invented") + lines)


def _point(coordinates: str | None) -> Xml | None:
    if not coordinates:
        return None
    latitude, longitude = (f"{float(each):.6f}".rstrip("0").rstrip(".") for each in coordinates.split(", "))
    point = _group("GEC", leaf("GECX", longitude), leaf("GECY", latitude))
    return _group("GE", leaf("GET", "georeferenziazione puntuale"), leaf("GEP", "WGS84"), point)


def _survey(entry: EntryPart) -> Xml | None:
    """The evening at which it was told."""
    day = (occasion := entry.occasion or entry.told_at) and occasion.source.day
    return _group("DRV", leaf("DRVD", f"{day:%Y/%m/%d}")) if day else None


def _keepers(entry: EntryPart, statement: Statement) -> Sequence[Xml | None]:
    """Names stand only in fields that the second profile hides."""
    teacher = readable(entry.fields.learned_from)
    note = _field("ATIA", teacher and f"{statement.say('learned_from')}: {teacher}")
    return [_group("ATI", _field("ATID", each.name), note) for each in entry.keepers] or [_group("ATI", note)]


def _documentation(part: RecordingPart, statement: Statement) -> tuple[Sort, Xml]:
    group, title, date, address = _DOCUMENTATION[sort := sort_of(part.media_type)]
    named = fitted(title, part.about.title or statement.say(part.kind), part.source.fiction("it"))
    fields = leaf(title, named), _field(date, part.own_date), leaf(address, statement.citer.address(part.source))
    return sort, element(group, None, *fields)
