"""The files of a bag that people and programs read. They follow from its evidence, so a check can make them again."""

import json
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial

from domain.play.lens import Lens
from domain.play.record_writer import Scribe
from exchange.bags import datacite
from exchange.bags.editions import Edition
from exchange.bags.index_page import Page
from exchange.bags.media import BagMedia
from exchange.bags.ro_crate import Crate
from exchange.files.escaping import printable
from exchange.files.zip_writer import Member
from exchange.game_records import write_record
from exchange.research.csv_tables import CsvTables
from exchange.research.elan import elan
from exchange.research.rows import rows_of
from exchange.research.statement import Material, Statement
from exchange.research.transcripts import web_vtt
from projections.export.corpus_types import EntryPart, GamePart, RecordingPart
from projections.views.citations import readable, shortened

EVENTS, PROOF, PARTICULARS, WORDING = EVIDENCE = ("events.jsonl", "proof.json", "export.json", "wording.json")

_TRANSCRIPTS: dict[str, Callable[[RecordingPart, Statement], str]] = {
    "transcripts/*.vtt": web_vtt,
    "transcripts/*.eaf": partial(elan, media_folder="../media"),
}


def readable_files(material: Material, edition: Edition, media: BagMedia) -> Iterator[Member]:
    statement = material.statement
    with ExitStack() as resources:
        tables, page, described = CsvTables(statement, resources), Page(statement, resources), Crate(statement, edition)
        record, entry_terms = datacite.DataCite(statement), []
        for part in material.corpus:
            tables.add(rows_of(part, statement))
            if statement.extent != "collection":
                page.add(part)
            record.add(part)
            if isinstance(part, GamePart):
                yield from _game(part, edition, described)
            elif isinstance(part, EntryPart):
                if licence := readable(part.fields.licence):
                    entry_terms.append(f"{shortened(statement.shown(part.fields.title), 80)} ({part.id}): {licence}")
            else:
                yield from _recording(part, statement, edition, described, media)
        for _placed, part in material.corpus.pieces():
            page.add(part)
        yield from map(described.file, tables.members(material, "tables/"))
        documents: dict[str, Callable[[], str]] = {
            "LICENCES.txt": lambda: _licences(material, entry_terms),
            "README.txt": lambda: _readme(statement),
        }
        yield from (described.file(Member.of(name, documents[name]())) for name in edition.files if name in documents)
        if datacite.NAME in edition.files:
            yield described.file(record.member())
        sheets = {"tables/*.csv": [f"tables/{each.name}.csv" for each in tables.tables]}
        linked = [name for each in edition.links for name in sheets.get(each, [each])]
        yield described.file(page.member(material, linked))
        for name in EVIDENCE:
            described.name(name)
        yield described.member(material)


def _game(part: GamePart, edition: Edition, described: Crate) -> Iterator[Member]:
    source, people = part.occasion.source, [person for player in part.players for person in player.people]
    described.game(source, people)
    if part.lens and all(map(part.lens.read, part.lens.secrets)):
        yield described.file(Member.of(f"records/{source.id}.json", _record(part.lens, edition)), source, people)


def _record(lens: Lens, edition: Edition) -> str:
    """The edition's fields of today's record, in lines that stay as they are however today's are laid out."""
    record = Scribe(lens).verbatim() if edition.number == 1 else Scribe(lens).record()
    written, game = json.loads(write_record(record)), lens.play.game.key
    compact = partial(json.dumps, ensure_ascii=False)
    set_up = "".join(f'  "{key}": {compact(each)},\n' for key, each in edition.cut(f"record {game}", written).items())
    moves = ",".join(f"\n    {compact(edition.move(game, each))}" for each in written["moves"])
    return f'{{\n{set_up}  "moves": [{moves}' + ("\n  ]\n}\n" if moves else "]\n}\n")


def _recording(
    part: RecordingPart, statement: Statement, edition: Edition, described: Crate, media: BagMedia
) -> Iterator[Member]:
    described.recording(part)
    media.add(part)
    held = [(clip.file, clip.speakers, statement.about_clip(clip)) for clip in part.clips]
    for each, people, note in ((part.file, part.speakers, statement.about_file(part)), *held):
        if each:
            file = Member(f"media/{statement.file_name(each)}", media.read(each), each.size, each.digest)
            yield described.file(file, part.source, people, each.media_type, note)
    for kind in edition.files:
        if part.passages and kind in _TRANSCRIPTS:
            file = Member.of(kind.replace("*", part.id), _TRANSCRIPTS[kind](part, statement))
            yield described.file(file, part.source, part.speakers)


def _licences(material: Material, entry_terms: Iterable[str]) -> str:
    terms = [*material.statement.terms(), *material.licence_lines(), *entry_terms]
    return _plain({material.statement.say("terms"): "\n\n".join(terms)})


def _readme(statement: Statement) -> str:
    say = statement.say
    about = [
        statement.archive.title,
        statement.introduction,
        statement.archive.description,
        statement.search and say("sought", search=statement.search),
        statement.summary(),
    ]
    return _plain(
        {
            shortened(statement.title, 200): "\n\n".join(filter(None, about)),
            say("method"): say("method_text").replace("\n", "\n\n"),
            say("terms"): "\n\n".join(statement.terms()),
            say("files"): "\n".join(f"- {line}" for line in say("files_text").split("\n")),
            say("check"): say("check_text", seal=statement.seal).replace("\n", "\n\n"),
        }
    )


def _plain(sections: dict[str, str]) -> str:
    def wrapped(line: str) -> str:
        indent = "  " * line.startswith("- ")
        return textwrap.fill(line, 100, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)

    titled = (f"{title}\n{'=' * min(len(title), 100)}\n\n{text}\n" for title, text in sections.items())
    return "\n".join(map(wrapped, printable("\n".join(titled)).split("\n")))
