"""A year's activity as a Word document, for a town council.

It has the evenings, the first 40 new entries, and up to six quotations and six photographs. Its figures count:

- evenings: the games played in the year.
- participants: each person who sat at one, once. A search or a collection has no such figure.
- new entries: by their evening's date, or else by the day on which they were registered.
- hours recorded: sound and video that is dated in the year, by itself or by its evening. One file added twice counts
  once.
- recordings of other years: those that were added in the year, with their length.
- photographs, documents: those dated or added in the year.

What has no date counts by the day on which it was entered. Quotations favour testimony, and different people.
Fiction, at most two, is marked; an interviewer and an unchecked machine transcript are never quoted. Photographs are
copies with no tags.
"""

import io
from collections.abc import Iterator, Sequence
from datetime import date

from babel.dates import format_date, get_month_names
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement, parse_xml
from docx.shared import Mm

from domain.text.messages import grouped
from domain.values import Id
from exchange.files.escaping import Xml, printable
from exchange.research.book_design import REPORT, WIDTH_MM, empty_document, saved
from exchange.research.report_texts import REPORT_TEXTS, figure_rows
from exchange.research.statement import Material
from exchange.research.word_chart import add_chart
from exchange.research.word_pictures import chart_drawing, picture_drawing, read_picture
from projections.export.activity import LONGEST_QUOTATION, Activity
from projections.export.corpus_types import EntryPart, GamePart, RecordingPart
from projections.views.citations import Source, long_date, readable, shortened

_CHART_MM, _PICTURE_MM = 62, 88


def report(material: Material, activity: Activity) -> Iterator[bytes]:
    """The material holds only what the activity has chosen to show."""
    yield _Report(material, activity).written()


def _dated(part: RecordingPart) -> Source:
    """An entry's period is not when its recording was made."""
    source, day = part.source, part.occasion.source.day if part.occasion else None
    return source if part.own_date else source._replace(day=day, period=None)


class _Report:
    def __init__(self, material: Material, activity: Activity) -> None:
        self._material, self._statement = material, material.statement
        self._activity, self._figures = activity, activity.figures
        self._language = material.statement.language
        self._title = self._say("title")
        self._document = empty_document(self._statement, REPORT, self._title)
        self._games: dict[Id, GamePart] = {}
        self._entries: dict[Id, EntryPart] = {}
        self._files: dict[Id, RecordingPart] = {}
        self._said: dict[Id, tuple[str | None, Source]] = {}
        for part in material.corpus:
            if isinstance(part, GamePart):
                self._games[part.occasion.heading.id] = part
                self._said |= {each.id: (readable(each.current.text), each.source) for each in part.tellings}
            elif isinstance(part, EntryPart):
                self._entries[part.id] = part
            else:
                self._files[part.id], source = part, _dated(part)
                self._said |= {e.id: (readable(e.text), e.cited_in(source)) for e in part.passages if e.checked}

    def written(self) -> bytes:
        self._opening()
        self._numbers()
        self._evenings()
        self._new_entries()
        self._quotations()
        self._photographs()
        self._notes()
        return saved(self._document)

    def _say(self, key: str, n: int = 0, **facts: object) -> str:
        forms = REPORT_TEXTS[key].spoken(self._language).split("|")
        return forms[0 if n == 1 else -1].format(n=self._number(n), year=self._figures.year, **facts)

    def _number(self, number: int) -> str:
        return grouped(number, self._language)

    def _add(self, style: str, text: str | None) -> None:
        if text:
            self._document.add_paragraph(printable(text), style)

    def _draw(self, style: str, drawing: Xml) -> None:
        self._document.add_paragraph(style=style).add_run()._r.insert_element_before(parse_xml(drawing))

    def _table(self, widths_mm: Sequence[int], rows: Sequence[Sequence[str]], *, headed: bool, counts: bool) -> None:
        """If it `counts`, its last column holds numbers."""
        table = self._document.add_table(0, len(widths_mm), "Figures")
        table.autofit = False
        for column, width in zip(table.columns, widths_mm, strict=True):
            column.width = Mm(width)
        for number, texts in enumerate(rows):
            row, is_head = table.add_row(), headed and not number
            row._tr.get_or_add_trPr().extend(map(OxmlElement, ["w:cantSplit", *["w:tblHeader"] * is_head]))
            for cell, text in zip(row.cells, texts, strict=True):
                (paragraph,) = cell.paragraphs
                paragraph.style = "Column Heading" if is_head else "Cell"
                paragraph.add_run(printable(text), None if headed or text is texts[0] else "Strong")
            if counts:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT

    def _opening(self) -> None:
        statement, archive, figures = self._statement, self._statement.archive, self._figures
        place = " ".join(filter(None, [archive.municipality, archive.province and f"({archive.province})"]))
        self._add("Title", self._title)
        self._add("Subtitle", " · ".join(filter(None, [archive.name, archive.municipality and place])))
        if statement.extent != "archive":
            sought = statement.search and statement.say("sought", search=statement.search)
            self._add("Setting", self._say("only", title=shortened(sought or statement.title, 200).removesuffix(".")))
        self._add("Normal", statement.introduction or archive.description)
        gathered = {
            kind: getattr(figures, kind) for kind in ("tellings", "entries", "recordings", "photographs", "documents")
        }
        gathered["recordings"] += figures.older_recordings
        what = statement.listed([self._say(f"some_{kind}", count) for kind, count in gathered.items() if count])
        who = self._say("attended", figures.participants) if figures.participants else ""
        sentences = [
            what and self._say("summary", what=what),
            figures.evenings and self._say("held", figures.evenings, who=who),
        ]
        self._add(
            "Normal", " ".join(each for each in sentences if isinstance(each, str) and each) or self._say("nothing")
        )

    def _numbers(self) -> None:
        figures = self._figures
        self._add("Heading 1", self._say("figures"))
        self._table([WIDTH_MM - 36, 36], figure_rows(figures, self._language), headed=False, counts=True)
        if figures.evenings or figures.entries:
            months = list(map(get_month_names("abbreviated", "stand-alone", self._language).__getitem__, range(1, 13)))
            series = {self._say("evenings"): figures.evenings_by_month, self._say("entries"): figures.entries_by_month}
            in_words = ". ".join(
                f"{name}: " + (", ".join(f"{month} {n}" for month, n in zip(months, each, strict=True) if n) or "0")
                for name, each in series.items()
            )
            self._add("Heading 1", self._say("by_month"))
            relation = add_chart(self._document.part, months, series)
            self._draw("Chart", chart_drawing(1, relation, (Mm(WIDTH_MM), Mm(_CHART_MM)), in_words))

    def _evenings(self) -> None:
        seated, counts = self._activity.evenings, self._figures.participants is not None
        held = [self._games[each] for each in seated if each in self._games]
        held.sort(key=lambda each: each.occasion.heading.played_on or each.entered_on or date.min)
        rows = [[self._say(each) for each in ("date", "evening", "place", "participants")]]
        for heading, source in (each.occasion for each in held):
            day = format_date(source.day, "d MMMM", locale=self._language) if source.day else self._say("undated")
            title = "\n".join(shortened(each, 120) for each in (source.title, source.game) if each)
            rows.append([day, title, shortened(source.place or "", 80), self._number(seated[heading.id])])
        if held:
            self._add("Heading 1", self._say("the_evenings"))
            widths = [27, 62, 33, 24] if counts else [28, 76, 42]
            self._table(widths, [row[: len(widths)] for row in rows], headed=True, counts=counts)

    def _new_entries(self) -> None:
        listed = [self._entries[each] for each in self._activity.entries if each in self._entries]
        if not listed:
            return
        self._add("Heading 1", self._say("the_entries"))
        self._add("Setting", self._say("register_is"))
        for entry in listed:
            fields = entry.fields
            title = shortened(self._statement.shown(fields.title), 150) + entry.source.fiction(self._language)
            about = ", ".join(shortened(each, 60) for each in map(readable, (fields.category, fields.place)) if each)
            self._add("List Bullet", f"{title} ({about})" if about else title)
        if more := self._figures.entries - len(listed):
            self._add("Normal", self._say("more_entries", more))

    def _when(self, source: Source) -> str | None:
        return long_date(source.day, self._language) if source.day else source.period

    def _quotations(self) -> None:
        found = (self._said[each.id] for each in self._activity.quotations if each.id in self._said)
        quoted = [(text, source) for text, source in found if text]
        self._add("Heading 1", self._say("quotations") if quoted else None)
        for text, source in quoted:
            if source.nature == "invented":
                self._add("Notice", self._statement.say("all_fiction"))
            self._add("Prompt", source.prompt and source.prompt.spoken(self._language))
            self._add(
                "Quote",
                self._statement.phrases["cite.quoted"]
                .spoken(self._language)
                .format(shortened(text, LONGEST_QUOTATION)),
            )
            facts = [self._statement.listed(source.authors), source.title, source.place, self._when(source)]
            self._add("Attribution", " · ".join(shortened(each, 120) for each in facts if each))

    def _photographs(self) -> None:
        paths = self._material.pictures
        shown = [self._files[each] for each in paths if each in self._files]
        self._add("Heading 1", self._say("pictures") if shown else None)
        for number, part in enumerate(shown, start=2):
            about, picture = part.about, read_picture(paths[part.id], WIDTH_MM, _PICTURE_MM)
            title = shortened(about.title or self._statement.say("photograph"), 150) + part.source.fiction(
                self._language
            )
            when = self._when(_dated(part))
            facts = [title, about.place, when, about.maker and self._say("photographer", who=about.maker.name)]
            relation, _image = self._document.part.get_or_add_image(io.BytesIO(picture.jpeg))
            self._draw(
                "Picture", picture_drawing(number, relation, picture, shortened(about.description or title, 300))
            )
            self._add("Caption", " · ".join(shortened(each, 200) for each in facts if each))

    def _notes(self) -> None:
        statement, figures, activity = self._statement, self._figures, self._activity
        self._add("Heading 1", self._say("method"))
        self._add("Note", f"{statement.stated()} {self._say('at_least') * (statement.level != 'archivists')}".strip())
        counts = {kind: getattr(figures, kind) for kind in ("undated", "unmeasured", "invented")}
        remarks = (self._say(f"some_{kind}", count) for kind, count in counts.items() if count)
        self._add("Note", " ".join([self._say("counting"), *remarks]))
        people = list(dict.fromkeys(person for each in activity.shown for person in each.people))
        self._add("Note", self._say("quoting") if activity.shown else None)
        licences, now = self._material.licences(), self._material.corpus.people
        self._add("Note", self._material.pseudonyms({now[each.id].name for each in people if each.id in now}))
        own = "; ".join(f"{now[each.id].name}: {licences[each.id]}" for each in people if each.id in licences)
        self._add("Note", " ".join([statement.rights(), *([statement.say("own_terms"), own] if own else [])]))
        self._add("Note", statement.archive.contact and statement.say("contact", contact=statement.archive.contact))
