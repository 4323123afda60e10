"""A corpus as paragraphs for people to read. The book and the bag's page set the same ones."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from domain.input_types import Shown
from domain.values import Id
from exchange.files.escaping import printable
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import (
    ChapterPart,
    EntryPart,
    File,
    GamePart,
    Narrator,
    Part,
    RecordingPart,
    TellingPart,
    names,
)
from projections.views.citations import Source, long_date, minute, shortened

Role = Literal[
    "chapter", "heading", "setting", "notice", "prompt", "told", "aside", "source", "cue", "plain", "media", "picture"
]


class Block(NamedTuple):
    role: Role
    text: str
    """For `media`, the file's name. For a `picture`, what it shows."""
    label: str = ""
    """What stands out before the text. For `media`, the file's type."""
    anchor: str | None = None


class Prose:
    """Takes the parts in the order in which a corpus gives them. What was retracted is left out."""

    def __init__(self, statement: Statement, pictured: Container[Id] | None = None) -> None:
        """If it is to show photographs, give those that have a copy."""
        self._pictured = pictured
        self.chapters: list[Block] = []
        self.credited: set[str] = set()
        """The names of those who have played or spoken in what was set so far."""
        self._makers: set[str] = set()
        self._statement = statement
        self._say = statement.say
        self._is_collection = statement.extent == "collection"

    def of(self, part: Part) -> Iterator[Block]:
        yield from self._opening()
        if isinstance(part, GamePart):
            yield from self._game(part)
        else:
            yield from self._entry(part) if isinstance(part, EntryPart) else self._recording(part)

    def _opening(self) -> Iterator[Block]:
        """A collection is one chapter, in its own order."""
        if self._is_collection and not self.chapters:
            yield from self._chapter(self._statement.title, "collection")
            paragraphs = re.split(r"\n\s*\n", printable(self._statement.introduction or ""))
            yield from (Block("plain", each.strip()) for each in paragraphs if each.strip())

    def _part_chapter(self, title: str, anchor: str) -> Iterator[Block]:
        return iter(()) if self._is_collection else self._chapter(title, anchor)

    def colophon(self, material: Material) -> Iterator[Block]:
        """Once every part has been set."""
        statement = self._statement
        yield from self._opening()
        yield from self._chapter(self._say("about"), "about")
        yield from (Block("plain", text) for text in (statement.archive.description, statement.summary()) if text)
        yield Block("heading", self._say("method"))
        yield from (Block("plain", text) for text in self._say("method_text").split("\n"))
        yield Block("heading", self._say("terms"))
        yield from (Block("plain", text) for text in statement.terms())
        yield from (Block("aside", line) for line in material.licence_lines())
        if pseudonyms := material.pseudonyms(self.credited | self._makers):
            yield Block("plain", pseudonyms)

    def _chapter(self, title: str, anchor: str) -> Iterator[Block]:
        if not self.chapters or self.chapters[-1].anchor != anchor:
            self.chapters.append(Block("chapter", title, anchor=anchor))
            yield self.chapters[-1]

    def _who(self, people: Sequence[Narrator]) -> str:
        self.credited.update(names(people))
        return self._statement.listed(names(people))

    def _day(self, source: Source) -> str | None:
        return long_date(source.day, self._statement.language) if source.day else None

    def _source(self, source: Source, *facts: str | None) -> Block:
        nature = self._say(source.nature) if source.nature else None
        move = self._say("move", move=source.move) if source.move else None
        said = " · ".join(filter(None, [*facts, nature, move]))
        return Block("source", f"{said}\n{self._statement.citer.address(source)}".lstrip())

    def _game(self, part: GamePart) -> Iterator[Block]:
        heading, source = part.occasion
        tellings = [each for each in part.tellings if each.current.text and not each.current.retracted]
        if not (tellings or part.lens):
            return
        name = shortened(source.title or source.game or "", 200)
        yield from [Block("heading", name)] if self._is_collection else self._chapter(name, heading.id)
        yield Block(
            "setting", " · ".join(filter(None, [source.title and source.game, source.place, self._day(source)]))
        )
        if part.lens:
            seats = [
                f"{each.name} ({self._who(each.people)})" if len(each.people) > 1 else each.name
                for each in part.players
            ]
            self.credited.update(person.name for each in part.players for person in each.people)
            winners = [part.players[seat].name for seat in part.lens.play.state.winners]
            facts = [
                self._say("at_table", who=self._statement.listed(seats)),
                winners and self._say("won", who=self._statement.listed(winners)),
                heading.world and self._say("in_world", world=self._statement.shown(heading.world)),
            ]
            yield Block("plain", " ".join(each for each in facts if isinstance(each, str)))
            yield Block("source", self._statement.citer.address(source))
        if source.nature == "invented":
            yield Block("notice", self._say("all_fiction"))
        if not tellings:
            yield Block("aside", self._say("nothing_told"))
        for telling in tellings:
            yield from self._sentence(telling) if telling.is_sentence else self._telling(telling)

    def _told(self, text: Shown | None, anchor: str | None = None) -> Iterator[Block]:
        if text is not None:
            yield Block("told", self._statement.shown(text), anchor=anchor)

    def _telling(self, part: TellingPart) -> Iterator[Block]:
        yield Block("setting" if self._is_collection else "heading", self._who(part.current.speakers), anchor=part.id)
        yield Block("prompt", self._statement.asked(part))
        if part.nature == "invented" and not part.occasion.source.nature:
            yield Block("notice", self._say("all_fiction"))
        yield from self._told(part.current.text)
        yield self._source(part.source)

    def _sentence(self, part: TellingPart) -> Iterator[Block]:
        first, current = part.versions[0], part.current
        yield from self._told(current.text, part.id)
        for version in part.versions:
            if version is not current and version.text and not version.retracted:
                label = self._say("first_said" if version is first else "blunted", who=self._who(version.author))
                yield Block("aside", self._statement.shown(version.text), f"{label}:")
        blunter = None if current is first else self._say("last_blunted", who=self._who(current.author))
        asked = part.prompt.spoken(self._statement.language).partition(". ")[0]
        yield self._source(part.source, self._who(first.author), blunter, asked)

    def _entry(self, part: EntryPart) -> Iterator[Block]:
        if part.retracted:
            return
        fields, shown, source = part.fields, self._statement.shown, part.source
        yield from self._part_chapter(self._say("register"), "register")
        yield Block("heading", " ".join(shown(fields.title).split()), anchor=part.id)
        if fields.nature == "invented":
            yield Block("notice", self._say("all_fiction"))
        yield from self._told(fields.text)
        yield from (Block("aside", text, f"{label}:") for label, text in self._statement.details(fields))
        keepers = self._say("kept_by", who=self._who(part.keepers)) if part.keepers else None
        yield self._source(source, keepers, source.game, self._day(source))

    def _recording(self, part: RecordingPart) -> Iterator[Block]:
        source, described = part.source, self._statement.described(part)
        chapter = "documents" if part.kind == "document" else "recordings"
        yield from self._part_chapter(self._say(f"all_{chapter}"), chapter)
        what = self._say("photograph" if part.media_type.startswith("image/") else part.kind)
        what, anchor = (self._say("excerpt"), None) if part.excerpt else (what, part.id)
        people = self._statement.listed(source.authors)
        who = ": ".join(filter(None, [what, people]))
        # "Photograph: Anna" would credit her with it.
        if people and part.kind != "recording" and "concerning" in self._statement.phrases:
            who = self._say("concerning", what=what, who=people)
        yield Block("heading", shortened(source.title, 200) if source.title else who, anchor=anchor)
        if source.title:
            yield Block("setting", who)
        if part.nature == "invented":
            yield Block("notice", self._say("all_fiction"))
        if part.file:
            yield self._media(part.file)
        if self._pictured is not None and part.kind == "photograph" and part.original:
            shows, is_made = shortened(part.about.description or source.title or what, 300), part.id in self._pictured
            yield Block("picture", shows, anchor=part.id) if is_made else Block("aside", self._say("left_out"))
        if (
            said := self._say("unheard")
            if part.form == "withheld"
            else not part.excerpt and self._statement.about_file(part)
        ):
            yield Block("aside", said)
        for clip in part.clips:
            yield Block("aside", self._statement.about_clip(clip), anchor=clip.id)
            if clip.file:
                yield self._media(clip.file)
        yield from (Block("aside", text, f"{label}:") for name, (label, text) in described.items() if name != "title")
        self._makers.update([part.about.maker.name] if part.about.maker else ())
        passages = [each for each in part.passages if each.chosen]
        heard = (*(each.speaker for each in passages), *(person for clip in part.clips for person in clip.speakers))
        self.credited.update(source.authors, (each.name for each in heard if each))
        yield from self._index(part.chapters)
        if part.chapters and passages:
            yield Block("setting", self._say("transcription"))
        if not all(each.checked for each in passages):
            yield Block("notice", self._say("some_machine"))
        for passage in passages:
            yield Block(
                "cue", self._statement.shown(passage.text), self._statement.lead(passage), anchor and passage.id
            )
            if passage.translation:
                yield Block("aside", passage.translation, f"{self._say('translation')}:")
        yield from (Block("told", text) for text in part.pages)
        length = minute(part.duration_ms) if part.duration_ms and not part.excerpt else None
        yield self._source(source, source.game, None if "date" in described else self._day(source), length)

    def _index(self, chapters: Sequence[ChapterPart]) -> Iterator[Block]:
        if chapters:
            yield Block("setting", self._say("index"))
        for each in chapters:
            said = [each.synopsis, " · ".join(each.keywords)]
            yield Block(
                "aside", "".join(f"\n{text}" for text in said if text), f"{minute(each.stretch_ms[0])} {each.title}"
            )

    def _media(self, file: File) -> Block:
        return Block("media", self._statement.file_name(file), file.media_type)
