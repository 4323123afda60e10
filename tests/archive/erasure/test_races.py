"""An erasure wins whichever comes first. Each test lets a second process in just before the first one stores."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from archive.integrity.verify import verify
from archive.recordings.commands import Recordings
from archive.register import sheet_imports
from archive.register.entries import Entries
from archive.storage import vault
from domain.errors import Conflict, Stale
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, tells
from tests.curator import correct, cues, evening, point, promote, reader, reword, sound, speakers, transcribe


@pytest.fixture
def theirs(open_archive, settings):
    return open_archive(settings)


@pytest.fixture
def just_before_storing(monkeypatch):
    def arrange(association, interruption):
        log, waiting = association.archive.log, [interruption]
        store = log.store

        def interrupted(commit):
            while waiting:
                waiting.pop()()
            store(commit)

        monkeypatch.setattr(log, "store", interrupted)

    return arrange


def holds(ours, word):
    return any(word.encode() in value for (value,) in ours.sql("SELECT value FROM vault"))


class Table:
    def __init__(self, ours):
        self.ours, self.game = ours, evening(ours, "lievito")
        self.anna, self.telling = ours.person("Anna"), ours.search(kind="telling")[0]["id"]
        self.entry = ours.enter("Il forno", keepers=[self.anna])
        self.tape = ours.attach(sound(), cues("pane"), entry=self.entry)
        self.open = ours.attach(sound(), cues("lievito"), game=self.game, speakers=["Ugo"])
        self.unkept = ours.enter("lievito di nessuno")

    def write(self, how):
        ours, seated = self.ours, [{"name": "Anna", "person": self.anna}, {"name": "Bruno"}]
        {
            "promote": lambda: promote(ours, self.game),
            "reword": lambda: reword(ours, self.game, "lievito madre"),
            "enter": lambda: ours.enter("lievito", keepers=[self.anna]),
            "correct": lambda: correct(ours, self.entry, text="lievito"),
            "keep": lambda: correct(ours, self.unkept, keepers=[self.anna]),
            "attach": lambda: ours.attach(sound(), cues("lievito"), entry=self.entry),
            "record": lambda: ours.attach(sound(), cues("lievito"), game=self.game, move=2),
            "transcribe": lambda: transcribe(ours, self.tape, "lievito"),
            "cue": lambda: Recordings(ours.archive, OPERATOR).correct_cue(self.tape, 1, "lievito"),
            "speakers": lambda: Recordings(ours.archive, OPERATOR).set_speakers(self.open, [self.anna]),
            "point": lambda: point(ours, self.game, self.open, 0, 1),
            "game": lambda: ours.add(ocanto_record(*tells("lievito"), players=seated, title="Altra")),
        }[how]()


OF_PERSON = [
    "promote",
    "reword",
    "enter",
    "correct",
    "keep",
    "attach",
    "record",
    "transcribe",
    "cue",
    "speakers",
    "point",
    "game",
]
RACES = [
    *(("anna", how) for how in OF_PERSON),
    *(("telling", how) for how in ("promote", "reword", "record", "point")),
    *(("entry", how) for how in ("correct", "attach", "transcribe", "cue")),
]


@pytest.mark.parametrize(("erased", "how"), RACES)
def test_a_write_that_an_erasure_overtakes_stores_nothing(ours, theirs, just_before_storing, erased, how):
    table, after = Table(ours), []

    def erase():
        theirs.erasure(getattr(table, erased), person=erased == "anna").carry_out()
        after.append(ours.sql("SELECT * FROM vault ORDER BY digest"))

    just_before_storing(ours, erase)
    with pytest.raises(Conflict, match="erased"):
        table.write(how)

    assert [ours.sql("SELECT * FROM vault ORDER BY digest")] == after
    assert verify(ours.archive).ok


@pytest.mark.parametrize(("erased", "how"), RACES)
def test_an_erasure_that_a_write_overtakes_takes_that_too(ours, theirs, just_before_storing, erased, how):
    table = Table(ours)
    erasure = theirs.erasure(getattr(table, erased), person=erased == "anna")
    before = len(erasure.preview().texts)
    would_go = []

    def write():
        table.write(how)
        would_go.extend(each.reference for each in erasure.preview().texts)

    just_before_storing(theirs, write)
    outcome = erasure.carry_out()

    assert outcome.erased == len(would_go) > before
    assert list(filter(ours.archive.gate(OPERATOR).read, would_go)) == []
    assert verify(ours.archive).ok


def test_the_erasure_of_somebody_else_stops_nothing(ours, theirs, just_before_storing):
    table = Table(ours)
    just_before_storing(ours, theirs.erasure(ours.person("Ugo")).carry_out)

    assert ours.item(promote(ours, table.game)).text == "lievito"


def test_an_import_stops_at_the_next_batch_and_publishes_nothing(ours, theirs, monkeypatch):
    monkeypatch.setattr(sheet_imports, "ROWS_AT_A_TIME", 2)
    ours.enter("Il forno", keepers=["Rosa"])
    rosa, batches = ours.person("Rosa"), []

    def erase_after_the_first(rows):
        batches.append(rows)
        theirs.erasure(rosa).carry_out()

    rows = "titolo;custode\n" + "farina;Ugo\n" * 5 + "lievito;Rosa\n"
    with pytest.raises(Conflict, match="erased"):
        ours.import_sheet(rows, people={"Rosa": rosa}, progress=erase_after_the_first)

    assert (batches, ours.titles(), holds(ours, "lievito"), holds(ours, "farina")) == ([2], [], False, False)


def test_an_import_whose_rows_are_all_written_is_not_published_either(ours, theirs):
    ours.enter("Il forno", keepers=["Rosa"])
    erasure, people = theirs.erasure(ours.person("Rosa")), {"Rosa": ours.person("Rosa")}

    with pytest.raises(Conflict, match="erased"):
        ours.import_sheet(
            "titolo;custode\nlievito;Rosa\nfarina;\n", people=people, progress=lambda _: erasure.carry_out()
        )

    assert (ours.titles(), holds(ours, "lievito"), verify(ours.archive).ok) == ([], False, True)


def test_an_erasure_is_refused_if_it_would_take_more_than_its_preview_showed(ours):
    table = Table(ours)
    erasure = ours.erasure(table.anna)
    shown = erasure.preview().fingerprint
    table.write("promote")

    with pytest.raises(Stale):
        erasure.carry_out(shown)

    assert erasure.carry_out(erasure.preview().fingerprint).erased


def test_a_file_that_a_duplicate_gets_during_a_correction_follows_the_new_keeper(ours, theirs, just_before_storing):
    survivor, duplicate, tapes = ours.enter("Il forno", keepers=["Sbagliata"]), ours.enter("Il forno"), []
    Entries(ours.archive, OPERATOR).merge(survivor, [duplicate])
    just_before_storing(ours, lambda: tapes.append(theirs.attach(sound(), entry=duplicate)))

    correct(ours, survivor, keepers=["Nella"])

    assert speakers(ours, *tapes) == ["Nella"]


@pytest.mark.parametrize("new_settings", ["postgresql"], indirect=True)
def test_an_erasure_and_a_closing_of_the_same_texts_in_opposite_orders_do_not_deadlock(ours, theirs):
    references = ours.item(ours.enter("uno", text="due")).references
    waiters = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

    def erase():
        with theirs.archive.database.writing() as session:
            for field in ("text", "title"):
                vault.delete(session, [references[field]])

    with ThreadPoolExecutor(1) as pool:
        with ours.archive.database.writing() as session:
            vault.close(session, [references["title"]], "archivists")
            erasing = pool.submit(erase)
            while not (erasing.done() or ours.archive.database.query(waiters)):
                pass
            vault.close(session, [references["text"]], "archivists")
        erasing.result()

    assert ours.sql("SELECT * FROM vault") == []


def test_a_stretch_that_is_pointed_to_during_an_erasure_stays_closed_to_a_later_transcript(
    ours, theirs, just_before_storing
):
    game = evening(ours, "lievito")
    telling, tape = ours.search(kind="telling")[0]["id"], ours.attach(sound(), game=game, speakers=["Ugo"])
    just_before_storing(ours, lambda: point(theirs, game, tape, 1, 2))

    ours.erasure(telling, person=False).carry_out()
    transcribe(ours, tape, "antefatto", "pasta")

    assert (reader(ours, "pasta"), reader(ours, "antefatto")) == ("archivists", "members")
