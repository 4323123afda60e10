"""TEI P5 for speech (ISO 24624): a document for each recording, evening and entry, and a corpus round them.

- For a person: `person`, with the same `idno` everywhere, and whatever the level may know of their life.
- For a cue, or a wording of a telling: `annotationBlock` with a `u`, between two points of the `timeline`. Tellings,
  and text with no times, have points that are only in order.
- For withheld words: `gap`.
- For a machine's cue: `cert="low"`, a `resp`, and a `spanGrp` of type `machine`.
- For a translation: a `spanGrp` of type `translation`. The index is one of type `index`, in `front`.
- For fiction: `subtype="invented"` on its `text` or `div`, and a note or a `spanGrp` of type `fiction`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack

from domain.privacy.details import DetailName
from domain.text.wording import Wording
from exchange.files.escaping import DECLARATION, Xml, element, leaf, opening
from exchange.files.zip_writer import Spool
from exchange.research.statement import Material, Statement
from exchange.research.tei_texts import MACHINE, Text, lines, text_of
from projections.export.corpus_types import Narrator
from projections.views.citations import Source

_NAMESPACE = {"xmlns": "http://www.tei-c.org/ns/1.0"}
_CONVENTION = Wording(
    "Trascrizione ortografica, come l’associazione l’ha scritta o corretta. Un «gap» sta per parole omesse.",
    "Orthographic, as the association typed or corrected it. A “gap” stands for words that are withheld.",
)


def tei(material: Material) -> Iterator[bytes]:
    """One recording is a single document, as programs for speech expect. Anything else is a corpus."""
    statement = material.statement
    texts = filter(None, (text_of(part, statement) for part in material.corpus))
    if statement.extent == "recording" and (own := list(texts)):
        yield f"{DECLARATION}{_document(own[-1], statement, _terms(material))}\n".encode()
        return
    with ExitStack() as resources:
        documents = Spool(resources)
        for text in texts:
            documents.write(f"{_document(text, statement)}\n")
        if not documents.size:
            nothing = element("text", None, element("body", None, leaf("p", statement.say("empty"))))
            documents.write(element("TEI", None, _corpus_header(statement, ()), nothing))
        head = f"{DECLARATION}{opening('teiCorpus', _NAMESPACE)}\n{_corpus_header(statement, _terms(material))}\n"
        yield from documents.member("", head, "</teiCorpus>\n").chunks


def _terms(material: Material) -> list[str]:
    """Once the corpus has been read."""
    return [material.statement.summary(), *material.statement.terms(), *material.licence_lines()]


def _paragraphs(texts: Iterable[str | None]) -> Iterator[Xml | None]:
    return (leaf("p", each) for each in texts)


def _publication(statement: Statement, terms: Sequence[str], address: str | None = None) -> Xml:
    return lines(
        "publicationStmt",
        None,
        leaf("publisher", statement.archive.title),
        element("date", {"when": statement.made_at.date()}),
        element("idno", {"type": "URI"}, address) if address else None,
        lines("availability", {"status": "restricted"}, *_paragraphs(terms)) if terms else None,
    )


def _corpus_header(statement: Statement, terms: Sequence[str]) -> Xml:
    sought = statement.search and statement.say("sought", search=statement.search)
    source = _paragraphs([statement.introduction, sought, *statement.say("method_text").split("\n")])
    title = element("titleStmt", None, leaf("title", statement.title))
    file = lines("fileDesc", None, title, _publication(statement, terms), lines("sourceDesc", None, *source))
    return lines("teiHeader", {"xml:lang": statement.language}, file)


def _document(text: Text, statement: Statement, terms: Sequence[str] = ()) -> Xml:
    source, language = text.source, statement.language
    machine = element(
        "respStmt",
        {"xml:id": text.own(MACHINE)},
        leaf("resp", statement.say("some_machine")),
        leaf("name", statement.say("machine")),
    )
    title = leaf("title", text.title + source.fiction(language))
    citation = leaf("bibl", statement.citer.text(source, language))
    file = lines(
        "fileDesc",
        None,
        element("titleStmt", None, title, machine if text.has_drafts else None),
        _publication(statement, terms, statement.citer.address(source)),
        lines("notesStmt", None, *text.notes) if text.notes else None,
        lines("sourceDesc", None, text.recording, citation),
    )
    header = lines("teiHeader", {"xml:lang": language}, file, _encoding(text, statement), _profile(text, statement))
    body = lines("body", None, *text.body or [element("p")])
    said = lines("text", {"type": source.kind, "subtype": source.nature}, text.timeline(), text.front, body)
    return lines("TEI", {**_NAMESPACE, "xml:id": text.id}, header, said)


def _encoding(text: Text, statement: Statement) -> Xml:
    name, version = statement.software.split()
    program = element("application", {"ident": name, "version": version.partition("+")[0]}, leaf("label", name))
    said = leaf("desc", _CONVENTION.spoken(statement.language))
    convention = element("transcriptionDesc", {"ident": "orthographic"}, said) if text.is_spoken else None
    return element("encodingDesc", None, element("appInfo", None, program), convention)


def _profile(text: Text, statement: Statement) -> Xml:
    people = [_person(text, each, role) for each, role in text.people.values()]
    language = element("langUsage", None, element("language", {"ident": "und"}, text.language))
    nature = text.source.nature
    terms = [*text.terms, *([("nature", statement.say(nature))] if nature else [])]
    keywords = element("keywords", None, *(element("term", {"type": kind}, term) for kind, term in terms))
    return lines(
        "profileDesc",
        None,
        lines("particDesc", None, *people) if people else None,
        _setting(text.source),
        language if text.language else None,
        element("textClass", None, keywords) if terms else None,
    )


def _person(text: Text, person: Narrator, role: str) -> Xml:
    """The same person has the same `idno` in every document and every export."""
    name = element("persName", {"type": None if person.named else "pseudonym"}, person.name)
    readable = person.readable_pseudonym and element("persName", {"type": "alias"}, person.readable_pseudonym)
    own = {"xml:id": text.speaker(person), "n": person.name, "role": role}
    return element("person", own, name, readable, element("idno", {"type": "UUID"}, person.id), *_life(person))


def _life(person: Narrator) -> Iterator[Xml | None]:
    """A rough detail stands only in the place of an exact one that may not be known."""
    known = dict(person.details)

    def first(*names: DetailName) -> str | None:
        return next((known[name][0] for name in names if name in known), None)

    year, decade, place = first("birth_year"), first("birth_decade"), first("birthplace", "birth_area")
    years = {"when": year} if year else {"notBefore": decade, "notAfter": decade and f"{decade[:-1]}9"}
    yield element("birth", years, leaf("placeName", place)) if year or decade or place else None
    yield leaf("residence", first("home", "home_area"))
    if dialects := known.get("dialects") or known.get("main_dialect"):
        yield element("langKnowledge", None, *(element("langKnown", {"tag": "und"}, each) for each in dialects))
    yield leaf("occupation", first("occupation", "line_of_work"))
    if biography := first("biography"):
        yield element("note", {"type": "biography"}, biography)


def _setting(source: Source) -> Xml | None:
    when = element("date", {"when": source.day}, str(source.day)) if source.day else leaf("date", source.period)
    where = element("name", {"type": "place"}, source.place) if source.place else None
    said = [each for each in (where, when, leaf("activity", source.game)) if each]
    return element("settingDesc", None, element("setting", None, *said)) if said else None
