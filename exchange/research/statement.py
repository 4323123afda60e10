"""What an export says of itself: whose it is, its level, its date, and how much was withheld."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from pydantic import Field, SkipValidation

from archive.publishing.export_log import Extent
from archive.publishing.identity import Identity
from domain.input_types import Shown
from domain.play.views import View
from domain.privacy.levels import Level
from domain.register.entry_fields import EntryFields
from domain.text.phrases import listed
from domain.text.wording import Language
from domain.values import Id
from exchange.research.layout import TODAY, Layout
from exchange.research.phrases import PHRASES, Phrases
from projections.export.corpus import Corpus
from projections.export.corpus_types import TellingPart
from projections.export.scope import Amount, Gaps
from projections.views.citations import Citer, long_date


class Statement(View):
    id: Id
    title: str
    archive: Identity
    base_url: str | None
    software: str
    language: Language
    level: Level
    made_at: datetime
    extent: Extent
    search: str | None
    included: Amount
    withheld: Gaps
    seal: str | None = None
    """Only a bag has one."""
    phrases: SkipValidation[Phrases] = Field(default_factory=lambda: PHRASES, exclude=True, repr=False)
    layout: SkipValidation[Layout] = Field(default_factory=lambda: TODAY, exclude=True, repr=False)

    @property
    def citer(self) -> Citer:
        return Citer(self.archive.title, self.base_url, self.phrases)

    def as_json(self) -> dict[str, Any]:
        return self.layout.cut("export", self.model_dump(mode="json"))

    def say(self, key: str, **facts: object) -> str:
        return self.phrases[key].spoken(self.language).format_map(facts)

    def shown(self, text: Shown) -> str:
        return text if isinstance(text, str) else self.say("withheld")

    def listed(self, items: Sequence[str]) -> str:
        return listed(items, self.say("and"))

    def asked(self, telling: TellingPart) -> str:
        """Its prompt, with whatever was drawn to go with it."""
        drawn = self.say("drawn", cards="; ".join(map(self.shown, telling.drawn))) if telling.drawn else ""
        return f"{telling.prompt.spoken(self.language)} {drawn}".rstrip()

    def details(self, fields: EntryFields) -> list[tuple[str, str]]:
        """All of an entry but its title and text, each under its label."""
        lists = {"tags": ", ".join(map(self.shown, fields.tags)), "domains": "; ".join(map(self.say, fields.domains))}
        details = [(self.say(name), lists.get(name, getattr(fields, name))) for name in self.layout.details]
        return [(label, self.shown(text)) for label, text in (*details, *fields.extra.items()) if text]

    def stated(self) -> str:
        level, who = self.say(self.level).split("|")
        return self.say("stated", day=long_date(self.made_at.date(), self.language), level=level, who=who)

    def summary(self) -> str:
        """Its level, its date, and how much it includes and withholds."""
        stated = self.as_json()
        included, withheld = self._counted(stated["included"]), self._counted(stated["withheld"])
        sentences = [
            self.stated(),
            self.say("holds", what=included) if included else self.say("empty"),
            self.say("gaps", what=withheld) if withheld else self.say("no_gaps"),
            self.say("beyond") if self.level != "archivists" else "",
        ]
        return " ".join(filter(None, sentences))

    def rights(self) -> str:
        return self.say("archive_terms", terms=self.archive.terms) if self.archive.terms else self.say("no_terms")

    def terms(self) -> list[str]:
        """As paragraphs."""
        contact = [self.say("contact", contact=self.archive.contact)] if self.archive.contact else []
        return [self.say("consent_text"), self.rights(), self.say("own_terms"), *contact]

    def _counted(self, counts: Mapping[str, int]) -> str:
        return self.listed([f"{n} {self.say(kind).split('|')[n != 1]}" for kind, n in counts.items() if n])


class Material(NamedTuple):
    """All that a format is written from."""

    statement: Statement
    corpus: Corpus
    look_up_licences: Callable[[Sequence[Id]], Mapping[Id, str]]

    def licences(self) -> Mapping[Id, str]:
        """People's own terms, once the corpus has been read."""
        return self.look_up_licences(list(self.corpus.people))

    def licence_lines(self) -> list[str]:
        licences = self.licences()
        return [f"{each.name}: {licences[each.id]}" for each in self.corpus.people.values() if each.id in licences]
