"""The RO-Crate 1.1 description of a bag's payload."""

import json
from collections.abc import Iterable
from fnmatch import fnmatchcase

from domain.privacy.consent import licence_address
from exchange.bags.editions import Edition
from exchange.files.zip_writer import Member
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import Narrator, RecordingPart
from projections.views.citations import Source

_Entity = dict[str, object]
NAME = "ro-crate-metadata.json"


def _link(identifier: str) -> dict[str, str]:
    return {"@id": identifier}


class Crate:
    def __init__(self, statement: Statement, edition: Edition) -> None:
        self._edition = edition
        self._statement = statement
        self._files: list[_Entity] = []
        self._games: list[_Entity] = []
        self._recordings: list[_Entity] = []

    def game(self, source: Source, players: Iterable[Narrator]) -> None:
        self._games.append(
            {
                "@id": f"#game-{source.id}",
                "@type": "Event",
                "name": (source.title or source.game or "")
                + source.fiction(self._statement.language, self._statement.phrases),
                "description": self._statement.citer.text(source, self._statement.language),
                "url": self._statement.citer.address(source),
                "startDate": source.day and source.day.isoformat(),
                "location": source.place,
                "performer": [_link(f"#person-{each.id}") for each in players],
            }
        )

    def recording(self, part: RecordingPart) -> None:
        source, about, statement = part.source, part.about, self._statement
        self._recordings.append(
            {
                "@id": f"#recording-{part.id}",
                "@type": "ArchiveComponent",
                "name": (about.title or statement.say(part.kind))
                + source.fiction(statement.language, statement.phrases),
                "genre": statement.say(f"cite.{part.kind}"),
                "description": about.description,
                "citation": statement.citer.text(source, statement.language),
                "url": statement.citer.address(source),
                "dateCreated": source.day and source.day.isoformat(),
                "temporal": source.period,
                "locationCreated": about.place,
                "inLanguage": about.language,
                "creator": about.maker and _link(f"#person-{about.maker.id}"),
                "contributor": [_link(f"#person-{each.id}") for each in part.speakers],
            }
        )

    def file(
        self,
        member: Member,
        source: Source | None = None,
        people: Iterable[Narrator] = (),
        media_type: str | None = None,
        note: str | None = None,
    ) -> Member:
        """Describes the member, and hands it on."""
        self.name(member.name, media_type)
        self._files[-1] |= {
            "contentSize": str(member.size),
            "description": source and self._statement.citer.text(source, self._statement.language),
            "contributor": [_link(f"#person-{each.id}") for each in people],
            "disambiguatingDescription": note,
            "encodesCreativeWork": source and source.kind != "game" and _link(f"#recording-{source.id}"),
        }
        return member

    def name(self, name: str, media_type: str | None = None) -> None:
        media_type = media_type or next(each for kind, each in self._edition.files.items() if fnmatchcase(name, kind))
        self._files.append(
            {"@id": name, "@type": "File", "name": name.rpartition("/")[2], "encodingFormat": media_type}
        )

    def member(self, material: Material) -> Member:
        """Once all else is described."""
        statement, archive = self._statement, self._statement.archive
        licence, publisher = licence_address(archive.terms or "") or "#terms", statement.base_url or "#archive"
        people = [
            {"@id": f"#person-{each.id}", "@type": "Person", "name": each.name}
            for each in material.corpus.people.values()
        ]
        graph: list[_Entity] = [
            {
                "@id": NAME,
                "@type": "CreativeWork",
                "conformsTo": _link("https://w3id.org/ro/crate/1.1"),
                "about": _link("./"),
            },
            {
                "@id": "./",
                "@type": "Dataset",
                "identifier": f"urn:uuid:{statement.id}",
                "name": statement.title,
                "description": "\n\n".join(filter(None, [statement.introduction, statement.summary()])),
                "datePublished": statement.made_at.isoformat(),
                "version": statement.seal,
                "conditionsOfAccess": f"{statement.stated()} {statement.say('consent_text')}",
                "license": _link(licence),
                "publisher": _link(publisher),
                "contributor": [_link(each["@id"]) for each in people],
                "about": [_link(str(each["@id"])) for each in self._games],
                "hasPart": [_link(str(each["@id"])) for each in self._files],
                "mentions": [_link(str(each["@id"])) for each in self._recordings],
            },
            {
                "@id": licence,
                "@type": "CreativeWork",
                "name": statement.rights(),
                "description": f"{statement.say('own_terms')} (LICENCES.txt)",
            },
            {
                "@id": publisher,
                "@type": "Organization",
                "name": archive.title,
                "description": archive.description,
                "email": archive.contact,
            },
            *self._games,
            *self._recordings,
            *map(_Entity, people),
            *self._files,
        ]
        said = [
            {key: entity[key] for key in ("@id", "@type", *properties) if entity.get(key)}
            for entity in graph
            if (properties := self._edition.crate.get(str(entity["@type"])))
        ]
        crate = {"@context": "https://w3id.org/ro/crate/1.1/context", "@graph": said}
        return Member.of(NAME, json.dumps(crate, ensure_ascii=False, indent=1) + "\n")
