"""What an entry and the archive's identity give for the fields of a MODI, and what they lack. Nothing is made up.

The mandatory fields are ACCE, CMR, ACCC, CMA, AMB, OGD, CDR, LCR, LCP, LCC, DTR and ADP.

- `ACCE`, `CMR`: the archive's name.
- `ACCC`, `ACCS`, `CMA`: the entry's id, its address, and the year in which it was registered.
- `AMB`, `AMA`: always `etnoantropologico` and `entità immateriali`.
- `OGD`, `OGN`, `CTG`, `DES`, `CAOD`: title, local name, category, text and occasion.
- `CDR`, `LCR`, `LCP`, `LCC`: the archive's region, province and municipality.
- `LCL`, `GEC`, `DTR`, `DRVD`: place, coordinates, period, and the day of its evening.
- `ATID`, `ATIA`: keepers, and from whom they learned it.
- `ADP`: 1 for the public; otherwise 2, which hides `ATID` and `ATIA`, but no title or description.
- `OSS`: nature, language, domains, tags and further fields. Fiction is marked here and in `OGD`.
- `DO`: the titles, dates and addresses of its files. No file and no transcript goes out.

An entry's own field named `Regione`, `Provincia`, `Comune`, `Definizione`, `Responsabile dei contenuti`,
`Responsabile ricerca e redazione`, `Ente schedatore` or `Ente competente`, or by that field's code, takes the
default's place. The last two are codes that the ICCD assigns. An entry of another province, such as one whose place
is `Valdoro (BL)`, gets no default municipality. Any other place is taken to lie in it, and the preview lists those.
A spreadsheet's column `Comune` becomes the place, so name it `LCC` to fill the municipality.
"""

import re
from typing import NamedTuple

from archive.publishing.identity import Identity
from domain.publishing.italy import province_named, region_named
from domain.text.messages import _
from domain.text.names import unaccented
from domain.text.wording import Wording
from exchange.files.escaping import printable
from projections.export.corpus_types import EntryPart
from projections.views.citations import FICTION, readable, shortened


class Mandatory(NamedTuple):
    name: str
    """The ministry's."""
    advice: Wording


_NAME_IT = _("Give the association’s name in “Your archive”, or with `custode identity --name`.")
_PLACE_IT = _(
    "Give it for all entries in “Your archive”, or with `custode identity --{option}`. An entry from elsewhere needs "
    "a field of its own, named “{field}”."
)
MANDATORY = {
    "ACCE": Mandatory("Ente/soggetto responsabile", _NAME_IT),
    "OGD": Mandatory("Definizione", _("Give the entry a title.")),
    "CDR": Mandatory("Codice Regione", _("It follows from the region.")),
    "LCR": Mandatory("Regione", _PLACE_IT.filled(option="region", field="Regione")),
    "LCP": Mandatory("Provincia", _PLACE_IT.filled(option="province", field="Provincia")),
    "LCC": Mandatory("Comune", _PLACE_IT.filled(option="municipality", field="Comune")),
    "DTR": Mandatory("Riferimento cronologico", _("Fill in the entry’s “Period”.")),
    "CMR": Mandatory("Responsabile dei contenuti", _NAME_IT),
}
"""Those that can be missing."""
_OWN_FIELDS = {
    "ESC": "Ente schedatore",
    "ECP": "Ente competente",
    "CMC": "Responsabile ricerca e redazione",
    **{code: MANDATORY[code].name for code in ("OGD", "LCR", "LCP", "LCC", "CMR")},
}
"""An entry's further field fills one of these, if it has its name or its code."""
_CODES = {unaccented(name): code for code, label in _OWN_FIELDS.items() for name in (code, label)}
LONGEST = {
    **dict.fromkeys(("ESC", "ECP"), 25),
    **dict.fromkeys(("LCC", "LCL", "FTAD", "REGD", "VDCD", "FNTD"), 100),
    "OGD": 150,
    **dict.fromkeys(("ACCE", "CTG", "OGN", "DTR", "CMR", "CMC", "CAOD", "ATID"), 250),
    **dict.fromkeys(("FTAM", "REGZ", "VDCA", "FNTT"), 500),
    **dict.fromkeys(("CMS", "ATIA"), 2000),
    "OSS": 5000,
    "DES": 10_000,
}
"""In characters. The schema states them, and does not enforce them."""
_WITH_PROVINCE = re.compile(r".*\(([^()]+)\)\s*", re.DOTALL)


def fitted(code: str, text: str, mark: str = "") -> str:
    """The mark stays, however much is cut."""
    text, most = printable(text).strip(), LONGEST.get(code)
    return (text if most is None or len(text + mark) <= most else shortened(text, most - len(mark) - 1)) + mark


class Values:
    def __init__(self, entry: EntryPart, archive: Identity) -> None:
        fields = entry.fields
        self.doubts: list[Wording] = []
        """What somebody should look at, though nothing is missing."""
        self.further: dict[str, str] = {}
        """Its further fields that fill none of the ministry's."""
        own: dict[str, str] = {}
        for name, text in fields.extra.items():
            if isinstance(text, str):
                code = _CODES.get(unaccented(name))
                (own if code else self.further)[code or name] = text
        given = {
            **dict.fromkeys(("ACCE", "CMR"), archive.name),
            "OGD": readable(fields.title),
            "CTG": readable(fields.category),
            "OGN": readable(fields.local_name),
            "DTR": readable(fields.period),
            "DES": readable(fields.text),
            "CAOD": readable(fields.occasion),
            **own,
            **self._located(own, readable(fields.place), archive),
        }
        mark = f" [{FICTION.it}]" * (fields.nature == "invented")
        self._texts = {code: fitted(code, text, mark * (code == "OGD")) for code, text in given.items() if text}
        for code, most in LONGEST.items():
            if len((given.get(code) or "").strip() + mark * (code == "OGD")) > most:
                self.doubts.append(_("{field} is cut to the ministry’s {most:,} characters.", field=code, most=most))

    def __getitem__(self, code: str) -> str | None:
        return self._texts.get(code)

    @property
    def lacks(self) -> list[str]:
        return [code for code in MANDATORY if not self[code]]

    def _located(self, own: dict[str, str], place: str | None, archive: Identity) -> dict[str, str | None]:
        """A default holds only as long as nothing that the entry says speaks against it."""
        bracketed = _WITH_PROVINCE.fullmatch(place or "")
        province = province_named(own.get("LCP") or (bracketed[1] if bracketed else ""))
        region = region_named(own.get("LCR", ""))
        unknown = [own[code] for code, found in (("LCR", region), ("LCP", province)) if code in own and not found]
        self.doubts += [_("“{name}” is no region or province of Italy.", name=shortened(each, 60)) for each in unknown]
        if province and region and province.region != region:
            self.doubts.append(_("Its province is not in its region."))
            province = None
        home = province_named(archive.province or "")
        home_region = home.region if home else region_named(archive.region or "")
        region = region or (province.region if province else None)
        is_elsewhere = bool(unknown) or _differ(region, home_region) or _differ(province, home)
        if not is_elsewhere:
            region, province = region or home_region, province or (None if "LCP" in own else home)
        municipality = own.get("LCC") or (None if is_elsewhere else archive.municipality)
        bare = (place or "").rpartition("(")[0] if bracketed and province_named(bracketed[1]) else place or ""
        locality = place if unaccented(bare) != unaccented(municipality or "") else None
        if locality and municipality and "LCC" not in own:
            doubt = _("“{place}” is taken to lie in {municipality}. If not, give it a field named “Comune”.")
            self.doubts.append(doubt.filled(place=shortened(locality, 60), municipality=municipality))
        elif (
            province
            and "LCP" not in own
            and _differ(*(unaccented(e or "") for e in (municipality, archive.municipality)))
        ):
            doubt = _(
                "“{place}” is taken to lie in the province {province}. If not, give it a field named “Provincia”."
            )
            self.doubts.append(doubt.filled(place=shortened(municipality or "", 60), province=province.code))
        return {
            "CDR": region.code if region else None,
            "LCR": region.name if region else None,
            "LCP": province.code if province else None,
            "LCC": municipality,
            "LCL": locality,
        }


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)
