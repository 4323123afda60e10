"""CSL-JSON, for Zotero and other reference managers.

The place, the game and the keywords are also lines of Zotero's Extra. The address on the published site is
`custom.site_address` and a line of the note, and the `URL` if there is no other.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import chain

from domain.input_types import Shown
from domain.register.collections import key_of
from domain.values import Id
from exchange.files.escaping import printable
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import EntryPart, GamePart, Part, RecordingPart, names
from projections.views.citations import ALSO_AT, Cited, Source, minute, readable, shortened

_TYPES: dict[Cited, str] = {
    "entry": "entry-encyclopedia",
    "telling": "interview",
    "passage": "interview",
    "game": "document",
    "recording": "song",
    "photograph": "graphic",
    "document": "document",
    "collection": "document",
}
"""Types that Zotero has. `song` is CSL's name for any sound recording."""


def references(material: Material, on_site: Callable[[Source], str | None], collection: Id | None) -> Iterator[bytes]:
    """The `collection` that is exported is an item too, if the site has it."""
    statement, separator = material.statement, b"[\n"
    # An array has no place of its own for what the export states, so each item repeats it.
    note = f"{statement.summary()} {statement.rights()}"
    sources = (each for part in material.corpus.for_reading() for each in _sources(part, statement))
    whole = Source("collection", collection, (), statement.title) if collection else None
    for source, text, more in chain([(whole, statement.introduction, {})] if whole and on_site(whole) else [], sources):
        item, also = _item(source, text, statement) | more, []
        if address := on_site(source):
            item |= {"custom": {"site_address": address}, "URL": item["URL"] if statement.base_url else address}
            also = [f"{ALSO_AT.spoken(statement.language)} {address}"]
        item["note"] = "\n".join(" ".join(each.split()) for each in (*_for_zotero(item), *also, note))
        said = {key: printable(value) if isinstance(value, str) else value for key, value in item.items() if value}
        yield separator + json.dumps(said, ensure_ascii=False).encode()
        separator = b",\n"
    yield b"[]\n" if separator == b"[\n" else b"\n]\n"


def _for_zotero(item: dict[str, object]) -> list[str]:
    """It drops a variable that an item's type lacks, but cites by such lines at the top of the note."""
    return [f"{name}: {item[name]}" for name in ("event-place", "event-title", "keyword") if item.get(name)]


def _sources(part: Part, statement: Statement) -> Iterator[tuple[Source, Shown | None, dict[str, object]]]:
    if isinstance(part, GamePart):
        if part.lens:
            yield part.occasion.source, None, {}
        told = (each for each in part.tellings if readable(each.current.text) and not each.current.retracted)
        yield from ((each.source, each.current.text, {}) for each in told)
    elif isinstance(part, EntryPart):
        keywords = ", ".join(filter(None, map(readable, [part.fields.category, *part.fields.tags])))
        more: dict[str, object] = {
            "keyword": keywords,
            "language": readable(part.fields.language),
            "container-title": statement.say("register"),
        }
        yield from [] if part.retracted else [(part.source, part.fields.text, more)]
    else:
        source, more = part.source, {"language": part.about.language, **_credit(part)}
        if part.excerpt:
            words = " ".join(statement.shown(each.text) for each in part.passages)
            yield source, words, more | {"id": key_of(part.excerpt), "type": "interview"}
        elif part.chosen:
            yield source, part.about.description, more | {"medium": part.media_type}
        if statement.extent == "search":
            yield from ((each.cited_in(source), each.text, more) for each in part.passages if each.chosen)


def _credit(part: RecordingPart) -> dict[str, object]:
    """Zotero keeps an interviewer only for an interview, and takes a picture's author for its artist."""
    if part.about.maker is None:
        return {}
    maker = _names([part.about.maker.name])
    if part.kind == "photograph":
        return {"author": maker, "contributor": _names(names(part.speakers))}
    return {"type": "interview", "interviewer": maker} if part.kind == "recording" else {"contributor": maker}


def _names(people: Sequence[str]) -> list[dict[str, str]]:
    return [{"literal": name} for name in people]


def _item(source: Source, text: Shown | None, statement: Statement) -> dict[str, object]:
    language, genre = statement.language, source.genre(statement.language)
    title = source.prompt.spoken(language) if source.prompt else source.title or (source.kind == "game" and source.game)
    marks = source.fiction(language) + source.machine(language)
    at = [
        source.path,
        source.move and statement.say("move", move=source.move),
        source.start_ms is not None and minute(source.start_ms),
    ]
    return {
        "id": source.id,
        "type": _TYPES[source.kind],
        "title": shortened(title or genre[0].upper() + genre[1:], 250) + marks,
        "genre": genre + marks,
        "author": _names(source.authors),
        "issued": _date(source.day) if source.day else source.period and _period(source.period),
        "accessed": _date(statement.made_at.date()),
        "event-title": source.game,
        "event-place": source.place,
        "publisher-place": source.place,
        "publisher": statement.archive.title,
        "archive": statement.archive.title,
        "archive_location": ", ".join(each for each in at if isinstance(each, str)),
        "URL": statement.citer.address(source),
        "abstract": readable(text),
    }


def _date(day: date) -> dict[str, list[list[int]]]:
    return {"date-parts": [[day.year, day.month, day.day]]}


def _period(typed: str) -> dict[str, object]:
    is_a_year = re.fullmatch("[0-9]{4}", typed)
    return {"date-parts": [[int(typed)]]} if is_a_year else {"literal": printable(typed)}
