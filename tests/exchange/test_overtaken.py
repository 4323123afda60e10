"""An export or a backup that is overtaken by an erasure or a closing. A second process gets in at a chosen step."""

import json
import zipfile

import httpx2
import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.http.routes import people
from api.settings import Settings
from api.wiring import Custode
from archive.narrators.stories import Story, close_story
from archive.publishing.export_log import Ledger
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR, Viewer
from exchange.backups import zip_backup
from exchange.backups.erasure_list import FILE_NAME
from exchange.exports import writers
from exchange.exports.formats import FORMATS
from exchange.exports.guarded_dossier import guarded_dossier
from exchange.exports.outgoing import BROKEN_OFF
from exchange.exports.pipeline import Export
from exchange.files.disk import write_file
from tests.association import PUBLIC, Association, ocanto_record, registers, tells
from tests.curator import correct, cues, evening, sound
from tests.exports import export
from tests.media import make_media
from tests.processes import Server


class Scene:
    def __init__(self, ours, theirs):
        self.ours, self.theirs, self.game = ours, theirs, evening(ours, "lievito")
        self.anna, self.telling = ours.person("Anna"), ours.search(kind="telling")[0]["id"]
        self.tape = ours.attach(sound(), cues("pane"), game=self.game, speakers=[self.anna], level="public")
        self.entry = ours.enter("Il forno", keepers=[self.anna], level="public")
        self.other = ours.add(ocanto_record(*tells("altro", "Ugo"), players=[{"name": "Ugo"}, {"name": "Pia"}]))

    def take_back(self, how):
        theirs, narrator = self.theirs, Viewer("public", narrator=self.anna)
        return {
            "person": lambda: theirs.erasure(self.anna).carry_out(),
            "telling": lambda: theirs.erasure(self.telling, person=False).carry_out(),
            "recording": lambda: theirs.erasure(self.tape, person=False).carry_out(),
            "consent": lambda: theirs.consent("Anna", "members"),
            "game's level": lambda: theirs.set_level(self.game, "members"),
            "entry's level": lambda: theirs.set_level(self.entry, "members"),
            "recording's level": lambda: theirs.set_level(self.tape, "members"),
            "narrator": lambda: close_story(theirs.archive, narrator, self.anna, Story("entry", self.entry)),
        }[how]()

    def export(self, format, asker=OPERATOR):
        return export(self.ours, format, asker=asker, **{"game": self.game} if FORMATS[format].of_one else {})


WAYS = ["person", "telling", "recording", "consent", "game's level", "entry's level", "recording's level", "narrator"]


@pytest.fixture
def scene(ours, open_archive, settings):
    return Scene(ours, open_archive(settings))


@pytest.fixture
def once_before(monkeypatch):
    def arrange(owner, name, interruption):
        original, waiting, results = getattr(owner, name), [interruption], []

        def interrupted(*arguments):
            while waiting:
                results.append(waiting.pop()())
            return original(*arguments)

        monkeypatch.setattr(owner, name, interrupted)
        return results

    return arrange


def all_at_once(attempts, once_before, interruption):
    """Each attempt starts when the one before it is ready to leave, and the interruption comes when all are."""
    if not attempts:
        return interruption()
    once_before(Ledger, "store", lambda: all_at_once(attempts[1:], once_before, interruption))
    with pytest.raises(Conflict, match="erased, closed or undone"):
        attempts[0]()
    return None


@pytest.mark.parametrize("how", ["person", "consent"])
def test_no_format_leaves_or_is_saved_once_it_is_overtaken(scene, once_before, tmp_path, how):
    (out := tmp_path / "out").mkdir()
    streamed = [lambda each=each: next(scene.export(each, PUBLIC).stream()) for each in FORMATS]
    saved = [lambda each=each: scene.export(each).save(out / each) for each in FORMATS]

    all_at_once([*streamed, *saved], once_before, lambda: scene.take_back(how))

    assert (list(out.iterdir()), list(scene.ours.archive.media.work.folder.iterdir())) == ([], [])


@pytest.mark.parametrize("how", WAYS)
def test_every_way_of_taking_back_stops_a_workbook_and_a_bag(scene, once_before, tmp_path, how):
    attempts = [lambda: next(scene.export("xlsx").stream()), lambda: scene.export("bag").save(tmp_path / "bag.zip")]
    all_at_once(attempts, once_before, lambda: scene.take_back(how))


def test_an_erasure_that_comes_after_the_last_check_lists_the_export(scene, once_before, tmp_path):
    outcomes = once_before(type(tmp_path), "replace", lambda: scene.take_back("person"))

    scene.export("xlsx").save(tmp_path / "tables.xlsx")

    assert [line.format for line in outcomes[0].exports] == ["xlsx"]


def test_a_record_is_stopped_by_an_erasure_just_after_it_was_read(scene, once_before):
    once_before(writers, "write_record", lambda: scene.take_back("telling"))
    with pytest.raises(Conflict):
        next(scene.export("record").stream())


def test_words_that_were_read_ahead_are_judged_although_an_earlier_check_has_passed_the_erasure(ours, monkeypatch):
    monkeypatch.setattr("exchange.exports.outgoing.gathered", iter)
    ours.enter("Prima")
    later, sent = ours.enter("lievito"), []
    chunks = export(ours, "events", "members").stream()
    next(chunks)
    ours.erasure(later, person=False).carry_out()

    with pytest.raises(Conflict):
        sent.extend(chunks)

    assert (b"lievito" in b"".join(sent), sent[-1]) == (False, BROKEN_OFF)


@pytest.mark.parametrize("format", ["xlsx", "bag", "events"])
def test_changes_that_do_not_touch_what_it_holds_stop_no_export(scene, once_before, format):
    def go_on():
        theirs = scene.theirs
        theirs.move(scene.game, registers("Nuova", "Bruno"))
        theirs.erasure(theirs.person("Ugo")).carry_out()
        theirs.set_level(scene.other, "archivists")
        theirs.consent("Anna", "public", named=True, voice="members" if format == "xlsx" else "public")
        correct(theirs, scene.entry, text="Un’aggiunta")

    went_on = once_before(Ledger, "store", go_on)

    assert not b"".join(scene.export(format).stream()).endswith(BROKEN_OFF)
    assert went_on


def withdraw_after_the_first_piece():
    stream = Export.stream

    def interrupted(self):
        chunks = stream(self)
        yield next(chunks)
        with Custode(Settings()) as custode:
            Association(custode).consent("Anna", "members")
        yield from chunks

    Export.stream = interrupted


def test_a_visitors_download_breaks_off_and_does_not_look_whole(scene, settings, tmp_path):
    scene.ours.attach(make_media("wav", seconds=60), entry=scene.entry, level="public")
    with (
        Server(settings, tmp_path, prepare=withdraw_after_the_first_piece) as server,
        server.client().stream("GET", "/api/v1/exports/bag") as response,
    ):
        assert response.status_code == 200
        with pytest.raises(httpx2.RemoteProtocolError):
            response.read()


@pytest.mark.parametrize("how", WAYS)
def test_a_backup_is_made_again_and_its_download_breaks_off(scene, once_before, tmp_path, how):
    archive, sent, path = scene.ours.archive, [], tmp_path / "stick" / "backup.zip"
    download = zip_backup.stream_backup(archive, sent.append)
    next(download)
    once_before(zip_backup, "_checksum", lambda: scene.take_back(how))

    made = zip_backup.write_backup(archive, path, lambda rows: None)

    assert made.seal.size == archive.log.size()
    with zipfile.ZipFile(path) as bundle:
        assert (b"lievito" in bundle.read("vault.jsonl")) == (how not in ("person", "telling"))
    assert json.loads(path.with_name(FILE_NAME).read_bytes())["people"] == [scene.anna] * (how == "person")
    with pytest.raises(Conflict, match="erased, closed or undone"):
        list(download)
    assert sent == []


def test_a_backup_goes_on_through_openings_and_the_erasure_of_what_it_never_held(scene):
    sent, theirs = [], scene.theirs
    download = zip_backup.stream_backup(scene.ours.archive, sent.append)
    next(download)
    theirs.consent("Ugo", "public")
    theirs.set_level(scene.other, "public")
    theirs.erasure(theirs.enter("Dopo"), person=False).carry_out()

    list(download)

    assert len(sent) == 1


@pytest.mark.parametrize("how", ["person", "telling"])
def test_a_dossier_is_not_saved_once_an_erasure_has_overtaken_it(scene, tmp_path, how):
    held, check = guarded_dossier(scene.ours.custode.projector, OPERATOR, scene.anna, "en")
    scene.theirs.erasure(scene.theirs.person("Ugo")).carry_out()
    check()
    scene.take_back(how)

    with pytest.raises(Conflict):
        write_file(tmp_path / "out" / "anna.json", [held.model_dump_json().encode()], None, check)

    assert list((tmp_path / "out").iterdir()) == []


def test_a_dossier_is_not_sent_once_an_erasure_has_overtaken_it(scene, once_before):
    client = TestClient(create_app(scene.ours.custode), headers=scene.ours.bearer("archivist"))
    once_before(people, "dossier_page", lambda: scene.take_back("person"))

    assert client.get(f"/api/v1/people/{scene.anna}/export?format=html").status_code == 409
