"""A REFI-QDA project: texts as sources, people as cases, and speakers, prompts and categories as codes.

Each telling, entry, transcript and document's text is a source, and so is the description of a file that has
neither. Its nature, title, day or period, place, language, interviewer and address are variables. People are codes
too, since QualCoder gives a case no text.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from typing import NamedTuple
from uuid import UUID, uuid5

from domain.privacy.details import DETAILS
from domain.text.names import fold
from domain.text.wording import Wording
from domain.values import Id
from exchange.files.escaping import DECLARATION, Xml, element, leaf, opening, printable
from exchange.files.zip_writer import Member, Spool, zipped
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import EntryPart, GamePart, Narrator, Part, RecordingPart, TellingPart
from projections.views.citations import Source, readable, shortened

_NAMESPACE = UUID("6f0f1c0e-52c4-4f0b-9d0b-637573746f64")
_SPEAKERS = Wording("Chi parla", "Speakers")
"""QualCoder reads nothing of what a case refers to, so each person is a code too."""
_VARIABLES = {
    "kind": "Text",
    "nature": "Text",
    "fiction": "Boolean",
    "game": "Text",
    "day": "Date",
    "place": "Text",
    "address": "Text",
    "title": "Text",
    "period": "Text",
    "language": "Text",
    "maker": "Text",
}


def _guid(*what: object) -> str:
    return str(uuid5(_NAMESPACE, " ".join(map(str, what))))


_USER = _guid("user")


class _Code(NamedTuple):
    family: str
    name: str
    description: str | None = None
    person: Id | None = None
    """Two speakers may have one name."""


class _Stretch(NamedTuple):
    """What somebody said, after a lead that is nobody's words and is not coded."""

    lead: str
    text: str
    speakers: Sequence[Narrator]
    codes: Sequence[_Code] = ()
    """Beside those of its whole text."""
    tail: str = ""


class _Text(NamedTuple):
    source: Source
    name: str
    stretches: Sequence[_Stretch]
    codes: Sequence[_Code]
    tail: str = ""
    language: str | None = None
    maker: Narrator | None = None


def qda_project(material: Material) -> Iterator[bytes]:
    return zipped(_members(material), material.statement.made_at)


def _members(material: Material) -> Iterator[Member]:
    statement = material.statement
    with ExitStack() as resources:
        project, sources = _Project(statement), Spool(resources)
        for text in chain.from_iterable(_texts(part, statement) for part in material.corpus):
            written, source = project.add(text)
            sources.write(source + "\n")
            yield Member.of(f"sources/{text.source.id}.txt", written)
        about = [
            *filter(None, [statement.introduction]),
            statement.summary(),
            statement.say("method_text"),
            *statement.terms(),
            *material.licence_lines(),
        ]
        start, end = ("<Sources>", "</Sources>") if sources.size else ("", "")
        end += element("Description", None, "\n\n".join(about)) + "</Project>\n"
        yield sources.member("project.qde", project.head() + start, end)


def _texts(part: Part, statement: Statement) -> Iterator[_Text]:
    """Only what was said and stands: a withheld or retracted text is nothing to analyse."""
    if isinstance(part, GamePart):
        told = (each for each in part.tellings if readable(each.current.text) and not each.current.retracted)
        yield from (_telling(each, statement) for each in told)
    elif isinstance(part, EntryPart):
        yield from [] if part.retracted else [_entry(part, statement)]
    elif stretches := _transcript(part, statement) or _pages(part) or _description(part):
        yield _recording(part, stretches, statement)


def _telling(part: TellingPart, statement: Statement) -> _Text:
    source, prompt, say = part.source, part.prompt.spoken(statement.language), statement.say
    lead = f"{say('prompt')}: {statement.asked(part)}\n\n"
    said = _Stretch(lead, statement.shown(part.current.text or ""), part.current.speakers)
    earlier = "".join(
        f"\n\n{say('blunted' if index else 'first_said', who=', '.join(each.name for each in version.author))}: {text}"
        for index, version in enumerate(part.versions)
        if version is not part.current and not version.retracted and (text := readable(version.text))
    )
    code = _Code("prompts", f"{part.prompt_key}: {shortened(prompt, 70)}", f"{source.game}: {prompt}")
    name = f"{', '.join(source.authors)}, {source.day or source.game}, {say('move', move=source.move)}"
    return _Text(source, name, [said], [code], earlier)


def _entry(part: EntryPart, statement: Statement) -> _Text:
    fields, shown, say = part.fields, statement.shown, statement.say
    title, text = shown(fields.title), readable(fields.text)
    said = _Stretch(f"{title}\n\n", text, part.keepers) if text else _Stretch("", title, part.keepers)
    tail = "".join(f"\n{label}: {each}" for label, each in statement.details(fields))
    codes = [_Code("domains", say(each)) for each in fields.domains]
    codes += [_Code("categories", category)] if (category := readable(fields.category)) else []
    return _Text(part.source, title, [said], codes, tail and f"\n{tail}", readable(fields.language))


def _transcript(part: RecordingPart, statement: Statement) -> list[_Stretch]:
    if not any(each.chosen and readable(each.text) for each in part.passages):
        return []
    return [
        _Stretch(
            f"{statement.lead(each, '[{}]')} ".lstrip(),
            statement.shown(each.text),
            [each.speaker] if each.speaker and readable(each.text) else [],
            [] if each.checked else [_Code("transcription", statement.say("machine"), statement.say("some_machine"))],
            f"\n{statement.say('translation')}: {each.translation}" if each.translation else "",
        )
        for each in part.passages
        if each.chosen
    ]


def _pages(part: RecordingPart) -> list[_Stretch]:
    return [_Stretch("\n" * bool(number), text, part.speakers) for number, text in enumerate(part.pages)]


def _description(part: RecordingPart) -> list[_Stretch]:
    """It is the archive's own, and so in nobody's case."""
    return [_Stretch("", part.about.description, [])] if part.chosen and part.about.description else []


def _recording(part: RecordingPart, stretches: Sequence[_Stretch], statement: Statement) -> _Text:
    source, described = part.source, statement.described(part)
    if stretches == _description(part):
        del described["description"]
    facts = [*(f"{label}: {text}" for label, text in described.values()), statement.about_file(part)]
    tail = "".join(f"\n{each}" for each in facts if each)
    name = source.title or f"{statement.say(part.kind)}: {', '.join(source.authors)}"
    return _Text(source, name, stretches, [], tail and f"\n{tail}", part.about.language, part.about.maker)


def _value(variable: str, kind: str, value: str) -> Xml:
    named = element("VariableRef", {"targetGUID": _guid("variable", variable)})
    return element("VariableValue", None, named, leaf(f"{kind}Value", value))


class _Project:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._made = {"creatingUser": _USER, "creationDateTime": statement.made_at.isoformat()}
        self._codes: dict[str, _Code] = {}
        self._cases: dict[Id, tuple[Narrator, list[Xml], list[Xml]]] = {}
        self._taken: set[tuple[str, str]] = set()

    def add(self, text: _Text) -> tuple[str, Xml]:
        """The source's file and its element. Offsets count Unicode code points of the file exactly as written."""
        source, say, language = text.source, self._statement.say, self._statement.language
        codes = [*text.codes, _Code("kinds", source.genre(language))]
        codes += [_Code("natures", say(source.nature))] if source.nature else []
        guids = [self._code(code) for code in codes]
        pieces = [f"{say('all_fiction')}\n\n"] if source.nature == "invented" else []
        at, selections, speakers = sum(map(len, pieces)), [], dict[Id, Narrator]()
        for number, stretch in enumerate(text.stretches):
            lead, said = "\n" * bool(number) + printable(stretch.lead), printable(stretch.text)
            guid, start, at = _guid(source.id, number), at + len(lead), at + len(lead) + len(said)
            pieces += [lead, said]
            own = [*stretch.codes, *(_Code("speakers", each.name, person=each.id) for each in stretch.speakers)]
            codings = (
                element("Coding", {"guid": _guid(guid, code), **self._made}, element("CodeRef", {"targetGUID": code}))
                for code in (*guids, *map(self._code, own))
            )
            place = {"guid": guid, "name": shortened(said, 60), "startPosition": start, "endPosition": at}
            selections.append(element("PlainTextSelection", place | self._made, *codings))
            pieces.append(tail := printable(stretch.tail))
            at += len(tail)
            for person in stretch.speakers:
                speakers[person.id] = person
                self._case(person)[2].append(element("SelectionRef", {"targetGUID": guid}))
        for person in speakers.values():
            self._case(person)[1].append(element("SourceRef", {"targetGUID": source.id}))
        name = self._distinct("source", shortened(text.name, 80) + source.fiction(language), source.id)
        attributes = {"guid": source.id, "name": name, "plainTextPath": f"internal://{source.id}.txt", **self._made}
        citation = leaf("Description", self._statement.citer.text(source, language))
        written = "".join(pieces) + printable(text.tail) + "\n"
        return written, element("TextSource", attributes, citation, *selections, *self._values(text))

    def _code(self, code: _Code) -> str:
        guid = _guid(code.family, code.person or fold(code.name))
        self._codes.setdefault(guid, code)
        return guid

    def _family(self, family: str) -> str:
        return _SPEAKERS.spoken(self._statement.language) if family == "speakers" else self._statement.say(family)

    def _case(self, person: Narrator) -> tuple[Narrator, list[Xml], list[Xml]]:
        return self._cases.setdefault(person.id, (person, [], []))

    def _distinct(self, kind: str, name: str, guid: str) -> str:
        """Some programs drop the second of two codes, cases or sources with one name."""
        if (kind, fold(name)) in self._taken:
            return f"{name} ({guid[:8]})"
        self._taken.add((kind, fold(name)))
        return name

    def _values(self, text: _Text) -> Iterator[Xml]:
        source = text.source
        derived = {
            "fiction": str(source.nature == "invented").lower(),
            "address": self._statement.citer.address(source),
            "language": text.language,
            "maker": text.maker and text.maker.name,
        }
        for name, kind in _VARIABLES.items():
            if value := derived[name] if name in derived else getattr(source, name):
                yield _value(name, kind, str(value))

    def head(self) -> str:
        """All that comes before the sources, once they are added."""
        statement, families = self._statement, dict[str, list[Xml]]()
        for guid, code in self._codes.items():
            named = {"guid": guid, "name": self._distinct("code", shortened(code.name, 120), guid), "isCodable": "true"}
            families.setdefault(code.family, []).append(element("Code", named, leaf("Description", code.description)))
        codes = [
            element("Code", {"guid": _guid(family), "name": self._family(family), "isCodable": "false"}, *members)
            for family, members in families.items()
        ]
        # QualCoder takes a variable that no case has for one of the sources.
        known = {name for person, _whole, _parts in self._cases.values() for name, _texts in person.details}
        kinds = _VARIABLES | {str(name): "Text" for name in DETAILS if name in known}
        variables = (
            element("Variable", {"guid": _guid("variable", name), "name": name, "typeOfVariable": kind})
            for name, kind in kinds.items()
        )
        cases = [
            element(
                "Case",
                {"guid": person.id, "name": self._distinct("case", person.name, person.id)},
                *(_value(name, "Text", "; ".join(texts)) for name, texts in person.details),
                *whole,
                *parts,
            )
            for person, whole, parts in self._cases.values()
        ]
        project = {"xmlns": "urn:QDA-XML:project:1.0", "name": shortened(statement.title, 120)}
        project |= {"origin": statement.software, "creatingUserGUID": _USER}
        return "".join(
            [
                DECLARATION + opening("Project", project | {"creationDateTime": statement.made_at.isoformat()}),
                element("Users", None, element("User", {"guid": _USER, "name": statement.archive.title})),
                element("CodeBook", None, element("Codes", None, *codes)) if codes else "",
                element("Variables", None, *variables),
                element("Cases", None, *cases) if cases else "",
            ]
        )
