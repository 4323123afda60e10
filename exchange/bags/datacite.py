"""A bag's DataCite record (kernel 4.7), from which a repository can register it.

Repositories publish such records for good, even of a closed deposit. So it names nobody, and quotes nothing.

It is checked against the schema of 4.6, to which 4.7 only adds. Its title is the bag's; a recording's or an
evening's own is given only in a public bag. Its creator and publisher is the archive, or `(:unav)` if that has no
name. It has no DOI: the repository puts one in the place of the bag's `urn:uuid`.
"""

from datetime import date

from domain.privacy.consent import licence_address
from exchange.files.escaping import DECLARATION, Xml, element, leaf, opening
from exchange.files.zip_writer import Member
from exchange.research.statement import Statement
from projections.export.corpus_types import EntryPart, GamePart, Part

NAME = "datacite.xml"
_KERNEL = "http://datacite.org/schema/kernel-4"
_ROOT = {
    "xmlns": _KERNEL,
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:schemaLocation": f"{_KERNEL} https://schema.datacite.org/meta/kernel-4.7/metadata.xsd",
}
_UNAVAILABLE = "(:unav)"
"""DataCite's own code for a mandatory value that is not known."""


class DataCite:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._days: set[date] = set()
        self._domains: set[str] = set()
        self._media_types: set[str] = set()
        self._warnings: set[str] = set()

    def add(self, part: Part) -> None:
        if isinstance(part, GamePart):
            sources = [part.occasion.source, *(each.source for each in part.tellings)]
            self._days.update(filter(None, [part.occasion.source.day]))
        elif isinstance(part, EntryPart):
            sources = [part.source]
            self._domains.update(part.fields.domains)
        else:
            sources = [part.source]
            self._days.update(filter(None, [part.source.day]))
            files = (part.file, *(clip.file for clip in part.clips))
            self._media_types.update(each.media_type for each in files if each)
            if any(isinstance(each.text, str) and not each.checked for each in part.passages):
                self._warnings.add("some_machine")
        if any(each.nature == "invented" for each in sources):
            self._warnings.add("some_fiction")

    def member(self) -> Member:
        """Once every part has been added."""
        statement, say, archive = self._statement, self._statement.say, self._statement.archive
        keeper, language = archive.name or _UNAVAILABLE, {"xml:lang": statement.language}
        creator = element("creatorName", {"nameType": "Organizational"}, keeper)
        subjects = (element("subject", language, say(each)) for each in sorted(self._domains))
        formats = (element("format", None, each) for each in ("text/csv", "text/html", *sorted(self._media_types)))
        seal = element("alternateIdentifier", {"alternateIdentifierType": "Custode seal"}, statement.seal)
        rights = [
            element("rights", {"rightsURI": licence_address(archive.terms or "")}, statement.rights()),
            element("rights", language, f"{statement.stated()} {say('own_terms')}"),
        ]
        descriptions = [
            ("Abstract", " ".join(filter(None, [archive.description, statement.summary()]))),
            ("Methods", say("method_text")),
            *(("Other", say(each)) for each in sorted(self._warnings)),
        ]
        described = (element("description", {"descriptionType": kind} | language, text) for kind, text in descriptions)
        properties = [
            element("identifier", {"identifierType": "URN"}, f"urn:uuid:{statement.id}"),
            element("creators", None, element("creator", None, creator)),
            element("titles", None, leaf("title", self._title())),
            element("publisher", None, keeper),
            element("publicationYear", None, str(statement.made_at.year)),
            element("resourceType", {"resourceTypeGeneral": "Collection"}, say("oral_history")),
            element("subjects", None, element("subject", language, say("oral_history")), *subjects),
            element("dates", None, *self._dates()),
            element("alternateIdentifiers", None, seal),
            element("formats", None, *formats),
            element("rightsList", None, *rights),
            element("descriptions", None, *described),
        ]
        return Member.of(NAME, DECLARATION + "\n ".join([opening("resource", _ROOT), *properties]) + "\n</resource>\n")

    def _title(self) -> str:
        """A recording's or an evening's own may say who speaks, so it is given only if it is public."""
        statement = self._statement
        is_closed = statement.extent in ("game", "recording") and statement.level != "public"
        return statement.say("of_search") if is_closed else statement.title

    def _dates(self) -> list[Xml]:
        dates = {"Created": [self._statement.made_at.date()]}
        if self._days:
            dates["Collected"] = sorted({min(self._days), max(self._days)})
        return [element("date", {"dateType": kind}, "/".join(map(str, days))) for kind, days in dates.items()]
