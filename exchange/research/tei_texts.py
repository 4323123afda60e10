"""What one recording, evening or entry says in TEI: its people, its timeline and its utterances."""

from collections.abc import Mapping, Sequence

from domain.input_types import Shown
from domain.media.types import sort_of
from exchange.files.escaping import Xml, element, leaf
from exchange.research.statement import Statement, exact_time
from exchange.research.transcripts import lasting_cues
from projections.export.corpus_types import (
    ChapterPart,
    EntryPart,
    GamePart,
    Narrator,
    Part,
    Passage,
    RecordingPart,
    TellingPart,
)
from projections.views.citations import Source, readable

MACHINE = "machine"


def lines(name: str, attributes: Mapping[str, object] | None, *content: Xml | None) -> Xml:
    """An element with each of its children on a line of its own."""
    return element(name, attributes, Xml("".join(f"\n{each}" for each in content if each) + "\n"))


class Text:
    """A document's ids all begin with its own, so that it can be taken out of its corpus."""

    def __init__(self, source: Source, title: str, language: str | None = None) -> None:
        self.source, self.title, self.language = source, title, language
        self.id = f"d-{source.id}"
        self.people: dict[str, tuple[Narrator, str]] = {}
        """By their ids, each with a role."""
        self.notes: list[Xml] = []
        self.terms: list[tuple[str, str]] = []
        self.recording: Xml | None = None
        self.front: Xml | None = None
        self.body: list[Xml | None] = []
        self.has_drafts = False
        self._speakers: dict[str, str] = {}
        self._points = {(0, 0): self.own("T0")}
        self._reached = 0

    @property
    def is_spoken(self) -> bool:
        return len(self._points) > 1

    def own(self, name: str) -> str:
        return f"{self.id}.{name}"

    def meet(self, people: Sequence[Narrator], role: str) -> None:
        for person in people:
            self.people.setdefault(person.id, (person, role))

    def speaker(self, person: Narrator) -> str:
        return self._speakers.setdefault(person.id, self.own(f"SPK{len(self._speakers)}"))

    def who(self, people: Sequence[Narrator]) -> str | None:
        self.meet(people, "narrator")
        return " ".join(f"#{self.speaker(each)}" for each in people) or None

    def note(self, kind: str, text: str | None) -> None:
        self.notes += [element("note", {"type": kind}, text)] if text else []

    def point(self, time: int | None = None) -> str:
        """One with no time follows the one that was asked for before it."""
        self._reached = self._reached if time is None else time
        key = self._reached, len(self._points) if time is None else 0
        return "#" + self._points.setdefault(key, self.own(f"T{len(self._points)}"))

    def timeline(self) -> Xml | None:
        origin = f"#{self.own('T0')}"
        points = (
            element("when", {"xml:id": name, **({"interval": time / 1000, "since": origin} if time and not n else {})})
            for (time, n), name in sorted(self._points.items())
        )
        return lines("timeline", {"unit": "s", "origin": origin}, *points) if self.is_spoken else None


def text_of(part: Part, statement: Statement) -> Text | None:
    """None for what was retracted, and for an evening that is only the setting of something else."""
    if isinstance(part, GamePart):
        text = _evening(part, statement) if part.lens or part.tellings else None
    elif isinstance(part, EntryPart):
        text = None if part.retracted else _entry(part, statement)
    else:
        text = _recording(part, statement)
    if text and text.source.nature == "invented":
        text.note("fiction", statement.say("all_fiction"))
    return text


def _words(said: Shown) -> str:
    return said if isinstance(said, str) else element("gap", {"reason": "withheld"})


def _block(who: str | None, times: tuple[str, str], utterance: Xml, remarks: Mapping[str, str | None]) -> Xml:
    start, end = times
    spans = (
        element("spanGrp", {"type": kind}, element("span", {"from": start, "to": end}, remark))
        for kind, remark in remarks.items()
        if remark
    )
    return element("annotationBlock", {"who": who, "start": start, "end": end}, utterance, *spans)


def _evening(part: GamePart, statement: Statement) -> Text:
    source = part.occasion.source
    text = Text(source, source.title or source.game or "")
    text.meet([person for player in part.players for person in player.people], "player")
    text.body += [_telling(text, each, statement) for each in part.tellings if not each.current.retracted]
    text.body = text.body or [leaf("p", statement.say("nothing_told"))]
    return text


def _telling(text: Text, part: TellingPart, statement: Statement) -> Xml:
    """Each wording of a blunted sentence is an utterance of whoever put it so."""
    fiction = {"fiction": statement.say("all_fiction") if part.nature == "invented" else None}
    said = (
        _block(text.who(each.author), (text.point(), text.point()), element("u", {"n": each.move}, words), fiction)
        for each in part.versions
        if not each.retracted and each.text is not None
        for words in [_words(each.text)]
    )
    heard = None
    if part.recording:
        times = f", {'–'.join(map(exact_time, part.stretch_ms))}" if part.stretch_ms else ""
        address = statement.citer.address(Source("recording", part.recording, ()))
        heard = element("note", {"type": "recording", "target": address}, statement.say("recording") + times)
    citation = element("note", {"type": "citation"}, statement.citer.text(part.source, statement.language))
    own = {"xml:id": f"t-{part.id}", "type": "telling", "subtype": part.nature}
    return lines("div", own, element("head", {"type": "prompt"}, statement.asked(part)), *said, heard, citation)


def _entry(part: EntryPart, statement: Statement) -> Text:
    """It was written down and not spoken, so it is prose."""
    fields = part.fields
    text = Text(part.source, statement.shown(fields.title), readable(fields.language))
    text.meet(part.keepers, "keeper")
    text.terms += [("keyword", tag) for tag in map(readable, fields.tags) if tag]
    details = [element("item", None, leaf("label", label), " ", said) for label, said in statement.details(fields)]
    text.body += [leaf("p", line) for line in statement.shown(fields.text or "").splitlines() if line.strip()]
    text.body += [lines("list", None, *details)] if details else []
    return text


def _recording(part: RecordingPart, statement: Statement) -> Text:
    about, source = part.about, part.source
    text = Text(source, source.title or statement.say(part.kind), about.language)
    role = {"recording": "interviewer", "photograph": "photographer", "document": "collector"}[part.kind]
    text.meet([about.maker] if about.maker else [], role)
    text.meet(part.speakers, "narrator")
    text.note("description", about.description)
    text.note("file", statement.say("unheard") if part.form == "withheld" else statement.about_file(part))
    file = part.file and {"mimeType": part.file.media_type, "url": statement.file_name(part.file)}
    if part.duration_ms is None:
        text.body += [element("figure", None, element("graphic", file))] if file else []
        text.body += [leaf("p", page) for page in part.pages] or [element("p")]
        return text
    kind = {"type": sort_of(part.media_type), "dur": f"PT{part.duration_ms / 1000:.3f}S"}
    text.recording = element(
        "recordingStmt", None, element("recording", kind, element("media", file) if file else None)
    )
    text.body += [_utterance(text, each, statement) for each in lasting_cues(part) if each.chosen]
    if part.chapters:
        index = lines("spanGrp", {"type": "index"}, *(_chapter(text, each) for each in part.chapters))
        text.front = element("front", None, element("div", {"type": "contents"}, index))
    return text


def _utterance(text: Text, passage: Passage, statement: Statement) -> Xml:
    start, end = (text.point(time if passage.timed else None) for time in (passage.start_ms, passage.end_ms))
    own: dict[str, object] = {"xml:id": f"u-{passage.id}"}
    remarks = {"translation": passage.translation}
    if not passage.checked:
        text.has_drafts, remarks[MACHINE] = True, statement.say("machine")
        own |= {"resp": f"#{text.own(MACHINE)}", "cert": "low"}
    who = text.who([passage.speaker] if passage.speaker else [])
    return _block(who, (start, end), element("u", own, _words(passage.text)), remarks)


def _chapter(text: Text, chapter: ChapterPart) -> Xml:
    start, end = map(text.point, chapter.stretch_ms)
    keywords = (leaf("term", each) for each in chapter.keywords)
    said = leaf("title", chapter.title), leaf("gloss", chapter.synopsis), *keywords
    return element("span", {"from": start, "to": end}, Xml(" ".join(filter(None, said))))
