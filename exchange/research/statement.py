"""What an export says of itself: whose it is, its level, its date, and how much was withheld."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, SkipValidation

from archive.publishing.export_log import Extent
from archive.publishing.identity import Identity
from archive.time_zone import local_day
from domain.input_types import Shown
from domain.media.stretches import Stretch
from domain.play.views import View
from domain.privacy.levels import Level, Viewer
from domain.register.entry_fields import EntryFields
from domain.text.phrases import listed
from domain.text.wording import Language
from domain.values import Id
from exchange.research.layout import TODAY, Layout
from exchange.research.phrases import PHRASES, Phrases
from projections.export.corpus import Corpus
from projections.export.corpus_reader import DayOf
from projections.export.corpus_types import ClipPart, File, Passage, RecordingPart, TellingPart, names
from projections.export.scope import Amount, Contents, Files, Gaps
from projections.export.visible_events import Disclosed
from projections.views.citations import Citer, long_date, minute


class Statement(View):
    id: Id
    title: str
    introduction: str | None = None
    """A collection's."""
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
    files: Files | None = None
    """Only a format that holds or names files has this."""
    phrases: SkipValidation[Phrases] = Field(default_factory=lambda: PHRASES, exclude=True, repr=False)
    layout: SkipValidation[Layout] = Field(default_factory=lambda: TODAY, exclude=True, repr=False)

    @property
    def citer(self) -> Citer:
        return Citer(self.archive.title, self.base_url, self.phrases)

    def corpus(
        self,
        evidence: Iterable[Disclosed],
        contents: Contents,
        *,
        readable_names: bool = False,
        day_of: DayOf = local_day,
    ) -> Corpus:
        viewer = Viewer(self.level, language=self.language, readable_names=readable_names)
        return Corpus(evidence, contents, viewer, self.phrases, self.files, day_of)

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

    def described(self, part: RecordingPart) -> dict[str, tuple[str, str]]:
        """All that is said of a recording, by field, each under its label."""
        about, day = part.about, part.source.day
        said = {
            "title": ("media_title", about.title),
            "date": ("media_date", about.date and (long_date(day, self.language) if day else about.date)),
            "place": ("place", about.place),
            "language": ("language", about.language),
            "maker": (f"maker_of_{part.kind}", about.maker and about.maker.name),
            "description": ("media_description", about.description),
        }
        return {field: (self.say(label), text) for field, (label, text) in said.items() if text}

    def file_name(self, file: File) -> str:
        return f"{file.stem}.{self.layout.media[file.media_type]}"

    def silences(self, silenced: Sequence[Stretch], cut: Sequence[Stretch]) -> list[str]:
        """As sentences."""
        return [
            self.say(why, times=self.listed([f"{exact_time(start)}–{exact_time(end)}" for start, end in stretches]))
            for why, stretches in (("silenced", silenced), ("cut", cut))
            if stretches
        ]

    def about_file(self, part: RecordingPart) -> str:
        """How what this level gets differs from the file that came into the archive. Empty if it does not."""
        said = [self.say(part.form)] if part.form in ("left_out", "excerpts") else []
        if part.file and part.form == "copy":
            file = part.file
            said.append(self.say("is_copy", media_type=file.media_type, size=file.size, sha256=file.digest))
        return " ".join([*said, *self.silences(part.silenced, part.cut)])

    def lead(self, passage: Passage, time: str = "{}") -> str:
        """What stands before its words: when, whether a machine wrote them, and who speaks."""
        said = [
            passage.timed and time.format(minute(passage.start_ms)),
            not passage.checked and f"[{self.say('machine')}]",
            passage.speaker and f"{passage.speaker.name}:",
        ]
        return " ".join(each for each in said if isinstance(each, str))

    def about_clip(self, clip: ClipPart) -> str:
        start, end = map(exact_time, clip.stretch_ms)
        said = self.say("is_clip", start=start, end=end, who=self.listed(names(clip.speakers)))
        return " ".join([said, *(self.silences(clip.silenced, clip.cut) if clip.file else [self.say("left_out")])])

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
            self.say("copies", count=len(self.files.copies)) if self.files and self.files.copies else "",
            self.say("unmade", count=len(self.files.left_out)) if self.files and self.files.left_out else "",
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


def exact_time(milliseconds: int) -> str:
    return f"{minute(milliseconds)}.{milliseconds % 1000:03}".removesuffix(".000")


class Material(NamedTuple):
    """All that a format is written from."""

    statement: Statement
    corpus: Corpus
    look_up_licences: Callable[[Sequence[Id]], Mapping[Id, str]]
    pictures: Mapping[Id, Path] = {}
    """For a format that shows photographs, the copy of each."""

    def licences(self) -> Mapping[Id, str]:
        """People's own terms, once the corpus has been read."""
        return self.look_up_licences(list(self.corpus.people))

    def pseudonyms(self, printed: Container[str]) -> str | None:
        """For a document with readable pseudonyms, the code by which each of those printed joins other exports."""
        people = (each for each in self.corpus.people.values() if not each.named and each.name in printed)
        pairs = sorted(f"{e.readable_pseudonym} = {e.code_name}" for e in people if e.name != e.code_name)
        return self.statement.say("pseudonyms", pairs="; ".join(pairs)) if pairs else None

    def licence_lines(self) -> list[str]:
        licences = self.licences()
        return [f"{each.name}: {licences[each.id]}" for each in self.corpus.people.values() if each.id in licences]
