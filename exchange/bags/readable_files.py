"""The files of a bag that people and programs read. They follow from its evidence, so a check can make them again."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack

from domain.play.record_writer import Scribe
from exchange.bags import ro_crate
from exchange.bags.index_page import Page
from exchange.bags.ro_crate import Crate
from exchange.files.escaping import printable
from exchange.files.zip_writer import Member
from exchange.game_records import write_record
from exchange.research.csv_tables import CsvTables
from exchange.research.rows import rows_of
from exchange.research.statement import Material, Statement
from exchange.research.transcripts import elan, web_vtt
from projections.export.corpus_types import EntryPart, GamePart, RecordingPart
from projections.views.citations import readable, shortened

EVENTS, PROOF, PARTICULARS, WORDING = EVIDENCE = ("events.jsonl", "proof.json", "export.json", "wording.json")

Media = Callable[[RecordingPart], Iterable[bytes]]


def copies(material: Material, media: Media) -> Iterator[Member]:
    statement = material.statement
    with ExitStack() as resources:
        tables, page, described = CsvTables(statement, resources), Page(statement, resources), Crate(statement)
        entry_terms = []
        for part in material.corpus:
            tables.add(rows_of(part, statement))
            page.add(part)
            if isinstance(part, GamePart):
                yield from _game(part, described)
            elif isinstance(part, EntryPart):
                if licence := readable(part.fields.licence):
                    entry_terms.append(f"{shortened(statement.shown(part.fields.title), 80)} ({part.id}): {licence}")
            else:
                yield from _recording(part, statement, described, media)
        yield from map(described.file, tables.members(material, "tables/"))
        terms = "\n\n".join([*statement.terms(), *material.licence_lines(), *entry_terms])
        yield described.file(Member.of("LICENCES.txt", _plain({statement.say("terms"): terms})))
        yield described.file(Member.of("README.txt", _readme(statement)))
        sheets = [f"tables/{each.name}.csv" for each in tables.tables]
        linked = ["README.txt", "LICENCES.txt", *sheets, *EVIDENCE, ro_crate.NAME]
        yield described.file(page.member(material, linked))
        for name in EVIDENCE:
            described.name(name)
        yield described.member(material)


def _game(part: GamePart, described: Crate) -> Iterator[Member]:
    source, people = part.occasion.source, [person for player in part.players for person in player.people]
    described.game(source, people)
    if part.lens and all(map(part.lens.read, part.lens.secrets)):
        record = Member.of(f"records/{source.id}.json", write_record(Scribe(part.lens).record()))
        yield described.file(record, source, people)


def _recording(part: RecordingPart, statement: Statement, described: Crate, media: Media) -> Iterator[Member]:
    if part.digest:
        file = Member(f"media/{part.file_name}", media(part), part.size, part.digest)
        yield described.file(file, part.source, part.speakers, part.media_type)
    if part.passages:
        for ending, written in (("vtt", web_vtt(part, statement)), ("eaf", elan(part, statement, "../media"))):
            yield described.file(Member.of(f"transcripts/{part.id}.{ending}", written), part.source, part.speakers)


def _readme(statement: Statement) -> str:
    say = statement.say
    about = [
        statement.archive.title,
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
