"""Hypothesis spoils a good file of each kind. Its reader must read it or refuse it, and soon."""

import json
import signal
from collections import Counter
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api.settings import Settings
from api.wiring import Custode
from archive.register.sheet_imports import SheetImport
from archive.storage.media_probe import probe
from domain.errors import Refusal, Unavailable
from domain.privacy.levels import OPERATOR
from exchange.backups.erasure_list import read_list
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.game_records import read_record
from exchange.spreadsheets import read_sheet
from exchange.transcripts import read_transcript
from tests.association import EXAMPLES, Association
from tests.exchange.backups.test_zip_backup import is_empty, restore_into
from tests.exchange.spreadsheets.test_workbooks import XLS, ods, xlsx
from tests.exchange.transcripts.test_documents import REVISED
from tests.exchange.transcripts.test_elan import aligned, eaf, referring, tier
from tests.exchange.transcripts.test_ohms import ohms
from tests.faults.files import backup_and_erasures, bag, forged_backup, members_of, with_checksum, with_members
from tests.media import PHOTOGRAPHS, RECORDINGS, make_media

TABLE = [
    ["Titolo", "Data", "Custode", "Lat", "Lon", "Livello", "Nr"],
    ["Falò", date(1950, 4, 3), "Rosa", 46.1, 11, "soci", 12],
]
CSV = "Schede\n\ntitolo;testo;periodo;custode;ambiti;coordinate;tag\n"
CSV += 'Falò;"Però\n""sì""";anni \'50;Rosa;spettacolo;46.1, 11;a|b\n'
VTT = "WEBVTT\n\nNOTE a\n\n1\n00:00.000 --> 00:01.500 align:left\n<v Rosa>Però <i>sì</i> &amp; &#232;\n\n"
VTT += "01:00:02.000 --> 01:00:03.000\nno\n"
SRT = "1\n00:00:00,000 --> 00:00:01,500\nROSA: Però\n\n2\n00:00:02,000 --> 00:00:03,000\n- INES: {\\an8}sì\n"
ELAN = eaf(
    [0, None, 2000],
    tier("A", aligned("a1", 0, 1), aligned("a2", 1, 2)),
    tier("B", referring("b", "a1"), parent_ref="A"),
)

SCRAPS = st.binary(max_size=6) | st.sampled_from(
    [
        *(bytes([each]) for each in b"\0\n\r\t\"'<>&;,:=[]{}\\-.0\xff\x7f\x80"),
        *(
            b"\xff" * 4,
            b"\0" * 4,
            b"\xff\xff\xff\x7f",
            b"\xef\xbb\xbf",
            b"\xff\xfe",
            b"\xed\xa0\x80",
            b"\\ud800",
            b"\\u0000",
        ),
        *(b"9" * 30, b"9" * 5000, b"-1", b"1e999", b"NaN", b"null", b"-->", b"&#0;", b"&#xD800;", b"<![CDATA[", b"../"),
        *(each.encode() for each in "²٣İß\u202e\u2028🍞"),
    ]
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["\ud800", "\0", "", 0, 1]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "withheld", "a"]), inner, max_size=2)
    ),
    max_leaves=3,
)


@st.composite
def spoilt(draw, saved):
    """With a few bytes overwritten, put in, repeated or cut out."""
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(1, 3))):
        at, scrap = chance.randrange(len(saved) + 1), draw(SCRAPS)
        near = saved[at : at + chance.randrange(60)]
        new, length = chance.choice([(scrap, len(scrap)), (scrap, len(scrap)), (scrap, 0), (near, 0), (b"", len(near))])
        saved = saved[:at] + new + saved[at + length :]
    return saved[: chance.randrange(len(saved) + 1)] if chance.random() < 0.05 else saved


@st.composite
def with_another_value(draw, saved):
    """Still JSON, so that it gets past the parser."""
    chance, whole = draw(st.randoms(use_true_random=True)), json.loads(saved)

    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield value, key
            yield from places(value[key])

    (holder, key), (other, its_key) = chance.sample(list(places(whole)), 2)
    holder[key] = draw(JSON | st.just(json.loads(json.dumps(other[its_key]))))
    return json.dumps(whole).encode()


def spoilt_json(saved):
    return spoilt(saved) | with_another_value(saved)


def spoilt_package(saved):
    members = members_of(saved)
    inside = st.sampled_from([name for name in members if "theme" not in name and "docProps" not in name])
    inside = inside.flatmap(lambda name: spoilt(members[name]).map(lambda part: with_members(saved, {name: part})))
    return inside | spoilt(saved)


@st.composite
def spoilt_backup(draw):
    saved = backup_and_erasures()[0]
    members = {name: content for name, content in members_of(saved).items() if content}
    name = draw(st.sampled_from([*members, None]))
    if name is None:
        return with_checksum(draw(spoilt(saved)))
    if not name.endswith(".jsonl"):
        return forged_backup({name: draw((spoilt_json if name.endswith(".json") else spoilt)(members[name]))})
    lines = members[name].splitlines()
    at = draw(st.integers(0, len(lines) - 1))
    lines[at] = draw(spoilt_json(lines[at]))
    return forged_backup({name: b"\n".join(lines)})


@contextmanager
def within(seconds):
    """Of the processor's own time, which other tests cannot use up."""

    def hung(*_):
        pytest.fail("the reader hangs")

    earlier = signal.signal(signal.SIGPROF, hung)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)


class Readers:
    def __init__(self, ours, folder):
        self.ours, self.folder = ours, folder

    def on_disk(self, saved):
        (file := self.folder / "file").write_bytes(saved)
        return file

    def record(self, saved):
        self.ours.custode.games.add_game(read_record(saved), OPERATOR, dry_run=True)

    def sheet(self, saved):
        SheetImport(self.ours.archive, OPERATOR, read_sheet(saved, {})).run(dry_run=True)

    def transcript(self, saved):
        read_transcript(saved)

    def media(self, saved):
        probe(self.on_disk(saved))

    def erasures(self, saved):
        read_list(self.on_disk(saved))

    def bag(self, saved):
        with bag_files(self.on_disk(saved)) as files:
            verify_bag(files, None).model_dump_json()

    def backup(self, saved):
        with TemporaryDirectory() as folder, Custode(Settings(data=folder)) as empty:
            try:
                restore_into(Association(empty), self.on_disk(saved))
            except Refusal:
                assert is_empty(Association(empty))
                raise


def any_of(spoil, files):
    return st.one_of([spoil(each.encode() if isinstance(each, str) else each) for each in files])


TYPED = [
    "Veglia\n[00:00:03] Ugo: Dove?\nRosa (1:23): Là. #00:01:30-4#\nUgo   1:40\nAh.",
    "inizio;fine;parlante;testo\n0:01;4,5;Rosa;Là.\n;;Ugo;Ah.",
    ohms(sync="1:|1(2)|2(1)", transcript="UGO: Dove era?\nROSA: Là."),
]
KINDS = {
    "record": (Readers.record, 10, lambda: any_of(spoilt_json, map(Path.read_bytes, sorted(EXAMPLES.glob("*.json"))))),
    "CSV": (Readers.sheet, 50, lambda: any_of(spoilt, [CSV, CSV.encode("cp1252"), CSV.encode("utf-16")])),
    "XLSX": (Readers.sheet, 8, lambda: spoilt_package(xlsx({"a": TABLE, "b": TABLE}))),
    "ODS": (Readers.sheet, 8, lambda: spoilt_package(ods(TABLE))),
    "XLS": (Readers.sheet, 8, lambda: spoilt(XLS)),
    "subtitles": (Readers.transcript, 50, lambda: any_of(spoilt, [VTT, SRT])),
    "ELAN": (Readers.transcript, 50, lambda: spoilt(ELAN)),
    "typed transcript": (Readers.transcript, 50, lambda: any_of(spoilt, [*TYPED, REVISED["rtf"]])),
    "document": (Readers.transcript, 15, lambda: any_of(spoilt_package, [REVISED["docx"], REVISED["odt"]])),
    "media": (Readers.media, 25, lambda: any_of(spoilt, [make_media(each, 0.1) for each in RECORDINGS | PHOTOGRAPHS])),
    "backup": (Readers.backup, 15, spoilt_backup),
    "bag": (Readers.bag, 10, lambda: spoilt_package(bag())),
    "own table of entries": (
        Readers.sheet,
        25,
        lambda: any_of(spoilt, [table for name, table in members_of(bag()).items() if name.endswith("entries.csv")]),
    ),
    "list of erasures": (Readers.erasures, 25, lambda: spoilt_json(backup_and_erasures()[1])),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_spoilt_file_is_read_or_refused_and_never_crashes_or_hangs_its_reader(kind, tmp_path, long, report):
    (read, examples, files), outcomes = KINDS[kind], Counter()

    @settings(max_examples=1000 if long else examples)
    @given(files())
    def read_or_refuse(saved):
        with within(10):
            try:
                read(readers, saved)
                outcomes["read"] += 1
            except Refusal as refusal:
                assert not isinstance(refusal, Unavailable)  # noqa: PT017
                outcomes["refused"] += 1

    with Custode(Settings()) as custode:
        readers = Readers(Association(custode), tmp_path)
        read_or_refuse()

    assert outcomes["read"] > 0 < outcomes["refused"] if long else outcomes
    report(f"{kind}: {dict(outcomes)}")
