"""The deposit: a BagIt bag (RFC 8493) whose payload is an RO-Crate with its own proof."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from hashlib import sha256
from pathlib import Path

from pydantic import Field

from archive.integrity.proofs import Prover
from domain.errors import Unavailable
from domain.values import Id
from exchange.bags.editions import NEWEST, Edition, todays_wording
from exchange.bags.local_days import DayShifts, noting_shifts
from exchange.bags.media import BagFormat, BagMedia
from exchange.bags.readable_files import EVENTS, PARTICULARS, PROOF, WORDING, readable_files
from exchange.event_lines import event_line
from exchange.files.escaping import printable
from exchange.files.zip_writer import Member, Spool, chunks_of
from exchange.research.phrases import write_phrases
from exchange.research.statement import Material, Statement
from projections.export.corpus_types import File
from projections.export.evidence import Evidence
from projections.export.scope import Contents
from projections.export.visible_events import Disclosed
from projections.views.overtaken import overtaken

DECLARATION = "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n"
MANIFEST, TAG_MANIFEST = "manifest-sha256.txt", "tagmanifest-sha256.txt"
TAG_FILES = ("bagit.txt", "bag-info.txt", MANIFEST)


class Particulars(Statement):
    """All that the readable files follow from and that no seal covers."""

    format: BagFormat = "custode-bag/1"
    contents: Contents
    licences: dict[Id, str]
    day_shifts: DayShifts = Field(default_factory=dict)


def bag(
    statement: Statement,
    evidence: Evidence,
    lines: Iterable[Disclosed],
    prover: Prover,
    path_of: Callable[[File], Path],
) -> Iterator[Member]:
    """`lines` are those of the evidence."""
    statement = statement.model_copy(update={"phrases": todays_wording(NEWEST.number), "layout": NEWEST})
    media = BagMedia(statement, NEWEST, lambda file: _read(path_of(file), file))
    hashes, size = dict[str, str](), 0
    for member in _payload(statement, evidence, lines, prover, media):
        yield _hashed(member._replace(name=f"data/{member.name}"), hashes)
        size += member.size
    tags = dict[str, str]()
    texts = (DECLARATION, bag_info(statement, NEWEST, size, len(hashes)), _manifest(hashes))
    yield from (_hashed(Member.of(name, text), tags) for name, text in zip(TAG_FILES, texts, strict=True))
    yield Member.of(TAG_MANIFEST, _manifest(tags))


def _payload(
    statement: Statement, evidence: Evidence, lines: Iterable[Disclosed], prover: Prover, media: BagMedia
) -> Iterator[Member]:
    licences: dict[Id, str] | None = None
    shifts: DayShifts = {}

    def licences_of(people: Sequence[Id]) -> Mapping[Id, str]:
        """Looked up once, so that all the files agree."""
        nonlocal licences
        licences = evidence.licences(people) if licences is None else licences
        return licences

    with ExitStack() as resources:
        events = Spool(resources)

        def kept() -> Iterator[Disclosed]:
            for line in lines:
                events.write(event_line(line, prover.show(line.recorded)))
                yield line

        corpus = statement.corpus(kept(), evidence.contents, day_of=partial(noting_shifts, shifts))
        yield from readable_files(Material(statement, corpus, licences_of), NEWEST, media)
        if any(media.faults()):
            # The guard misses only what was closed and opened again between two of its checks.
            raise overtaken()
        yield events.member(EVENTS)
    subtrees = ",\n".join(json.dumps([start, end, root.hex()]) for start, end, root in prover.proof())
    yield Member.of(PROOF, f'{{"seal": "{prover.seal}", "subtrees": [\n{subtrees}\n]}}\n')
    particulars = Particulars(
        **dict(statement), format=media.format, contents=evidence.contents, licences=licences or {}, day_shifts=shifts
    )
    yield Member.of(PARTICULARS, particulars.model_dump_json(indent=1) + "\n")
    yield Member.of(WORDING, write_phrases(statement.phrases))


def _read(path: Path, file: File) -> Iterator[bytes]:
    try:
        with path.open("rb") as opened:
            yield from chunks_of(opened)
    except OSError as error:
        raise Unavailable(f"The file of recording {file.stem} cannot be read: {error.strerror}.") from None


def _hashed(member: Member, hashes: dict[str, str]) -> Member:
    def chunks() -> Iterator[bytes]:
        digest = sha256()
        for chunk in member.chunks:
            digest.update(chunk)
            yield chunk
        hashes[member.name] = digest.hexdigest()
        if member.digest not in (None, hashes[member.name]):
            raise Unavailable(f"The archive's file for {member.name} is damaged. Run `custode verify`.")

    return member._replace(chunks=chunks())


def _manifest(hashes: Mapping[str, str]) -> str:
    return "".join(f"{hashes[name]}  {name}\n" for name in sorted(hashes))


def bag_info(statement: Statement, edition: Edition, size: int, files: int) -> str:
    fields = {
        "Source-Organization": statement.archive.title,
        "Contact-Email": statement.archive.contact,
        "External-Identifier": f"urn:uuid:{statement.id}",
        "External-Description": f"{statement.title}. {statement.summary()}",
        "Bagging-Date": statement.made_at.date().isoformat(),
        "Bag-Software-Agent": statement.software,
        "Payload-Oxum": f"{size}.{files}",
        "Custode-Level": statement.level,
        "Custode-Seal": statement.seal,
    }
    given = ((label, fields[label]) for label in edition.labels)
    return "".join(f"{label}: {' '.join(printable(text).split())}\n" for label, text in given if text)


def is_bag_folder(folder: Path) -> bool:
    """Whether it holds an earlier bag of ours, and nothing else."""
    if not ((folder / MANIFEST).is_file() and (folder / "data" / PARTICULARS).is_file()):
        return False
    listed = {line[66:] for line in (folder / MANIFEST).read_text("utf-8", errors="replace").splitlines()}
    found = {each.relative_to(folder).as_posix() for each in folder.rglob("*") if not each.is_dir()}
    return found <= {*listed, *TAG_FILES, TAG_MANIFEST}
