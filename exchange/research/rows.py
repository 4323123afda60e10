"""The parts of a corpus as rows of the tidy tables.

A file goes out with its title, date, place, language, description, and interviewer or photographer, and its passages
with the first four. What it lacks comes from its evening (the day, the place) or its entry (the title, the period,
the place, the language). For members and archivists, the file's name stands in for a missing title before the
entry's does; nobody else is given that name. A document's text layer is in the table `pages`, the book, the bag's
page and the QDA project.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from domain.input_types import Shown
from domain.media.stretches import Stretch, joined
from domain.play import narrator
from domain.play.history import Step
from domain.play.lens import Lens
from domain.play.record_writer import Scribe
from domain.play.worlds import ElementChanged
from domain.privacy.detail_forms import Details
from domain.register.collections import key_of
from domain.register.entry_fields import TEXT_FIELDS
from domain.text.periods import years_of
from domain.text.wording import WITHHELD_MARK
from domain.values import Id, words_in
from exchange.files.escaping import printable
from exchange.game_records import move_fields
from exchange.research import columns
from exchange.research.columns import Table
from exchange.research.layout import Layout
from exchange.research.statement import Material, Statement
from exchange.spreadsheets.own_tables import list_cell
from projections.export.corpus_retellings import RetellingPart
from projections.export.corpus_types import EntryPart, File, GamePart, Narrator, Part, RecordingPart, TellingPart, names
from projections.export.scope import Placed
from projections.views.citations import Source, readable

Cell = str | int | bool | date | None


_ENCODER = json.JSONEncoder(ensure_ascii=False)
_IN_ORDER = {table.name: itemgetter(*(each.name for each in table.columns)) for table in columns.TABLES}


class Row(NamedTuple):
    table: Table
    cells: Sequence[Cell]
    """Its writer makes them printable."""


def _row(table: Table, *shared: dict[str, Cell], **given: Cell) -> Row:
    for each in shared:
        given |= each
    return Row(table, _IN_ORDER[table.name](given))


def rows_of(part: Part, statement: Statement) -> Iterator[Row]:
    if isinstance(part, GamePart):
        return _game(part, statement)
    return _entry(part, statement) if isinstance(part, EntryPart) else _recording(part, statement)


def last_rows(material: Material) -> Iterator[Row]:
    """The people, the retellings, and a collection's pieces, once the corpus has been read."""
    licences = material.licences()
    for each in material.corpus.people.values():
        details = Details.of(dict(each.details))
        yield _row(
            columns.PEOPLE,
            {name: _list(said) if isinstance(said, list) else said for name, said in details},
            id=each.id,
            name=each.name,
            pseudonym=not each.named,
            licence=licences.get(each.id),
            readable_pseudonym=each.readable_pseudonym,
        )
    yield from (_retelling(each, material.statement) for each in material.corpus.retellings)
    for order, (placed, part) in enumerate(material.corpus.pieces(), start=1):
        yield _piece(order, placed, part, material.statement)


def _retelling(part: RetellingPart, statement: Statement) -> Row:
    told, source = part.told, part.told.source
    start_ms, end_ms = told.stretch_ms or (None, None)
    return _row(
        columns.RETELLINGS,
        _cited(source, statement) | {"id": part.id},
        _people("speaker", told.speakers),
        entry_id=part.entry,
        origin=part.origin,
        kind="excerpt" if source.excerpt else "telling",
        telling_id=None if source.excerpt else source.id,
        recording_id=source.id if source.excerpt else None,
        passage_ids=_list(each.id for each in told.passages),
        start_ms=start_ms,
        end_ms=end_ms,
        date=source.day.isoformat() if source.day else source.period,
        text=told.text or "\n".join(statement.shown(each.text) for each in told.passages),
        checked=not source.unchecked,
        retracted=told.retracted,
    )


def _piece(order: int, placed: Placed, part: Part, statement: Statement) -> Row:
    if isinstance(part, GamePart):
        table, source, text = "telling", part.tellings[0].source, part.tellings[0].current.text
    elif isinstance(part, EntryPart):
        table, source, text = "entry", part.source, part.fields.text
    else:
        quoted = "\n".join(statement.shown(each.text) for each in part.passages) if part.excerpt else None
        table, source, text = "recording", part.source, quoted or part.about.description
    return _row(
        columns.PIECES,
        _cited(source, statement) | {"id": key_of(placed.excerpt or placed.id)},
        {f"{each}_id": placed.id if each == table else None for each in ("entry", "telling", "recording")},
        order=order,
        kind="excerpt" if placed.excerpt else source.kind,
        belongs_to=placed.belongs_to,
        title=source.prompt.spoken(statement.language) if source.prompt else source.title,
        text=readable(text),
    )


def _marked(text: Shown | None) -> str | None:
    return text if text is None or isinstance(text, str) else WITHHELD_MARK.en


def _list(items: Iterable[Shown]) -> str:
    texts = [printable(item) if isinstance(item, str) else WITHHELD_MARK.en for item in items]
    return list_cell(texts) if texts else ""


def _json(fields: object) -> str | None:
    return _ENCODER.encode(fields) if fields else None


def _words(text: Shown | None) -> dict[str, Cell]:
    return {"text": readable(text), "words": "given" if readable(text) else "withheld" if text else "unwritten"}


def _people(name: str, people: Sequence[Narrator]) -> dict[str, Cell]:
    return {f"{name}s": _list(names(people)), f"{name}_ids": "; ".join([each.id for each in people])}


def _cited(source: Source, statement: Statement) -> dict[str, Cell]:
    citer = statement.citer
    cited = {"address": citer.address(source), "citation": citer.text(source, statement.language)}
    return {"id": source.id, "nature": source.nature, "fiction": source.nature == "invented", **cited}


def _game(part: GamePart, statement: Statement) -> Iterator[Row]:
    heading, source = part.occasion
    yield _row(
        columns.GAMES,
        _cited(source, statement),
        {name: _marked(getattr(heading, name)) for name in ("title", "place", "world")},
        {name: getattr(heading, name) for name in ("game", "played_on", "status", "moves", "level")},
        game_name=source.game,
    )
    for telling in part.tellings:
        yield from _telling(telling, statement)
    if part.lens is None:
        return
    for seat, player in enumerate(part.players):
        sat: dict[str, Cell] = {"seat": seat + 1, "player": player.name, "winner": seat in part.lens.play.state.winners}
        for each in player.people:
            yield _row(
                columns.PLAYERS, sat, id=f"{heading.id}:{seat + 1}:{each.id}", game_id=heading.id, person_id=each.id
            )
    scribe, tellings = Scribe(part.lens), {each.id for each in part.tellings}
    for step in part.lens.play.steps:
        if step.move:
            yield _move(step, scribe, tellings, statement.layout)
        yield from _world_changes(step, part.lens, _marked(heading.world))


def _move(step: Step, scribe: Scribe, tellings: set[Id], layout: Layout) -> Row:
    lens, game, told = scribe.lens, scribe.play.evening.id, step.telling
    hidden = lens.secrets and any(words in lens.secrets and not lens.read(words) for words in words_in(step.events))
    fields = {"move": "secret"} if hidden else layout.move(lens.play.game.key, move_fields(scribe.move(step)))
    dice = fields.pop("dice", None) or fields.pop("die", [])
    fields.pop("at", None)
    telling = told.id(game, step.move) if told else None
    return _row(
        columns.MOVES,
        id=f"{game}:{step.move}",
        game_id=game,
        move=step.move,
        kind=str(fields.pop("move")),
        player=str(fields.pop("player", "")),
        dice=_list(map(str, dice if isinstance(dice, list) else [dice])) if dice != [] else "",
        at=step.at,
        told=" ".join(narrator.tell(step, lens)) if "told" in layout.columns["moves"] else None,
        details=_json(fields),
        telling_id=telling if telling in tellings else None,
        fiction=(told.nature if told else fields.get("nature")) == "invented",
        adjusted=narrator.departs_from_rules(step),
        retracted=not lens.play.counts(step.move),
    )


def _world_changes(step: Step, lens: Lens, world: str | None) -> Iterator[Row]:
    play = lens.play
    inherited = play.evening.inherits.memory.linked if play.evening.inherits and not step.move else ()
    changes = [("inherited", each.element, each.links) for each in inherited] + [
        (event.stored_as.rpartition("_")[2], event.element, event.links)
        for event in step.events
        if isinstance(event, ElementChanged)
    ]
    for number, (change, element, links) in enumerate(changes, start=1):
        yield _row(
            columns.WORLD_CHANGES,
            id=f"{play.evening.id}:{step.move}:{number}",
            game_id=play.evening.id,
            move=step.move,
            world=world,
            element=lens.element(element),
            element_number=element.number,
            kind=element.kind,
            change=change,
            links=links,
            fiction=play.game.is_fiction,
            retracted=not play.counts(step.move),
        )


def _telling(part: TellingPart, statement: Statement) -> Iterator[Row]:
    game, current, cited = part.occasion.heading.id, part.current, _cited(part.source, statement)
    start_ms, end_ms = part.stretch_ms or (None, None)
    yield _row(
        columns.TELLINGS,
        cited,
        _words(current.text),
        _people("speaker", current.speakers),
        game_id=game,
        move=current.move,
        prompt_key=part.prompt_key,
        prompt_it=part.prompt.it,
        prompt_en=part.prompt.en,
        drawn=_list(part.drawn),
        outcome=part.outcome,
        about_id=part.about,
        bluntings=len(part.versions) - 1,
        recording_id=part.recording,
        start_ms=start_ms,
        end_ms=end_ms,
        retracted=current.retracted,
    )
    for blunting, version in enumerate(part.versions if part.is_sentence else ()):
        yield _row(
            columns.SENTENCES,
            cited | {"id": f"{game}:{version.move}"},
            _words(version.text),
            _people("author", version.author),
            telling_id=part.id,
            game_id=game,
            move=version.move,
            blunting=blunting,
            action=part.prompt_key,
            current=version is current,
            retracted=version.retracted,
        )


def _entry(part: EntryPart, statement: Statement) -> Iterator[Row]:
    fields = part.fields
    first_year, last_year = years_of(readable(fields.period) or "") or (None, None)
    extra = {name: _marked(text) for name, text in fields.extra.items()}
    yield _row(
        columns.ENTRIES,
        _cited(part.source, statement),
        {name: _marked(getattr(fields, name)) for name in TEXT_FIELDS},
        {name: getattr(part, name) for name in ("level", "move", "registered_on", "version", "retracted")},
        _people("keeper", part.keepers),
        first_year=first_year,
        last_year=last_year,
        tags=_list(fields.tags),
        domains=_list(fields.domains),
        extra=_json(extra),
        game_id=part.occasion.heading.id if part.occasion else None,
    )
    for number, (name, text) in enumerate(extra.items(), start=1):
        yield _row(columns.EXTRA_FIELDS, id=f"{part.id}:{number}", entry_id=part.id, field=name, text=text)


def _file(file: File | None, silent: Iterable[Stretch], statement: Statement) -> dict[str, Cell]:
    return {
        "media_type": file.media_type if file else None,
        "bytes": file.size if file else None,
        "file": statement.file_name(file) if file else None,
        "sha256": file.digest if file else None,
        "silenced_ms": _list(f"{start}-{end}" for start, end in joined(silent)),
    }


def _recording(part: RecordingPart, statement: Statement) -> Iterator[Row]:
    about = part.about
    setting = {name: getattr(about, name) for name in ("title", "date", "place", "language")}
    yield _row(
        columns.RECORDINGS,
        _cited(part.source, statement),
        {name: getattr(part, name) for name in ("kind", "duration_ms", "move", "level")},
        _people("speaker", part.speakers),
        _file(part.file, [*part.silenced, *part.cut], statement),
        {} if part.file else {"media_type": part.media_type, "bytes": part.size},
        setting,
        game_id=part.occasion.heading.id if part.occasion else None,
        entry_id=part.entry,
        description=about.description,
        maker=about.maker.name if about.maker else None,
        maker_id=about.maker.id if about.maker else None,
        original_name=about.file_name,
        file_is=part.form,
    )
    source = part.source
    for passage in (each for each in part.passages if each.chosen):
        yield _row(
            columns.PASSAGES,
            _cited(passage.cited_in(source), statement),
            {name: getattr(passage, name) for name in ("number", "checked", "translation")},
            {name: getattr(passage, name) if passage.timed else None for name in ("start_ms", "end_ms")},
            _words(passage.text),
            setting,
            recording_id=part.id,
            speaker=passage.speaker.name if passage.speaker else None,
            speaker_id=passage.speaker.id if passage.speaker else None,
        )
    for number, chapter in enumerate(part.chapters, start=1):
        yield _row(
            columns.CHAPTERS,
            id=f"{part.id}:{number}",
            recording_id=part.id,
            order=number,
            start_ms=chapter.stretch_ms[0],
            end_ms=chapter.stretch_ms[1],
            title=chapter.title,
            synopsis=chapter.synopsis,
            keywords=list_cell(chapter.keywords),
            fiction=part.nature == "invented",
        )
    for number, text in enumerate(part.pages, start=1):
        yield _row(columns.PAGES, id=f"{part.id}:{number}", recording_id=part.id, order=number, text=text)
    for clip in part.clips:
        yield _row(
            columns.CLIPS,
            _people("speaker", clip.speakers),
            _file(clip.file, [*clip.silenced, *clip.cut], statement),
            id=clip.id,
            recording_id=part.id,
            telling_id=clip.telling,
            start_ms=clip.stretch_ms[0],
            end_ms=clip.stretch_ms[1],
        )
