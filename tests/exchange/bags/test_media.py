"""Copies, clips and replaced originals in a bag: who gets which, the format's number, and what a forger can do."""

import io
import json
import shutil
from hashlib import sha256

import bagit
import lxml.html
import pytest
from PIL import Image
from rocrate.rocrate import ROCrate

from api.settings import Settings
from archive.integrity import verify
from archive.recordings.stretches import close_stretch, withdraw_clip
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR
from exchange.bags.editions import NEWEST
from exchange.bags.media import BagMedia
from exchange.bags.readable_files import readable_files
from exchange.bags.writer import Particulars, bag_info
from exchange.event_lines import read_event_line
from exchange.research.phrases import read_phrases
from exchange.research.statement import Material, Statement
from tests.command import Command
from tests.exchange.bags.test_bag import check, faults, strangers_check
from tests.exchange.collection import Collection, sounding
from tests.exports import SCHEMAS
from tests.media import make_media


@pytest.fixture(scope="module")
def made(collection, tmp_path_factory):
    collection.export("bag").save(path := tmp_path_factory.mktemp("bag") / "bag")
    return path


@pytest.fixture(scope="module")
def seal(collection):
    return verify.seal(collection.ours.archive)


@pytest.fixture
def bag(made, tmp_path):
    return shutil.copytree(made, tmp_path / "bag")


def media(bag):
    return {each.name: each.read_bytes() for each in (bag / "data/media").glob("*")}


def stated(bag):
    return json.loads((bag / "data/export.json").read_bytes())


def forge(bag, change):
    """Changes `export.json`, and writes all the readable files anew, as a forger with Custode's source would."""
    change(given := stated(bag))
    (bag / "data/export.json").write_text(json.dumps(given), "utf-8")
    own = {"phrases": read_phrases((bag / "data/wording.json").read_bytes()), "layout": NEWEST}
    particulars = Particulars.model_validate_json(json.dumps(given))
    statement = Statement.model_validate({name: getattr(particulars, name) for name in Statement.model_fields} | own)
    lines = (read_event_line(each)[0] for each in (bag / "data/events.jsonl").read_bytes().splitlines(keepends=True))
    material = Material(statement, statement.corpus(lines, particulars.contents), lambda people: particulars.licences)
    for member in readable_files(material, NEWEST, BagMedia(statement, NEWEST, lambda file: ())):
        if not member.digest:
            (bag / "data" / member.name).write_bytes(b"".join(member.chunks))
    (bag / "bag-info.txt").write_text(bag_info(statement, NEWEST, 0, 0), "utf-8")


def copy_in(given, of):
    (found,) = (each for each in given["files"]["copies"] if each["of"] == of)
    return found


def test_the_public_gets_silence_no_location_and_the_clip_alone(collection, made):
    ours, files = collection, media(made)

    assert sounding(files.pop(f"{ours.interview}.copy.m4a")) == [True, False, True, True]
    assert sounding(files.pop(f"{ours.clip}.clip.m4a")) == [True, True]
    assert dict(Image.open(io.BytesIO(files.pop(f"{ours.photograph}.copy.jpg"))).getexif()) == {}
    assert files == {
        f"{ours.song}.mp3": ours.originals[ours.song],
        f"{ours.document}.pdf": ours.originals[ours.document],
    }
    assert copy_in(stated(made), ours.interview)["silenced_ms"] == [[1000, 2000]]
    assert sha256(ours.originals[ours.tape]).hexdigest() not in (made / "data/events.jsonl").read_text("utf-8")


def test_it_verifies_by_custode_by_bagit_and_by_the_manual(made, seal):
    verdict = check(made, seal)
    bagit.Bag(str(made)).validate()

    assert (verdict.faults, verdict.format, verdict.copies) == ([], "custode-bag/2", 3)
    assert strangers_check(made, seal) == verdict.withheld


def test_the_command_says_that_no_seal_covers_its_copies(made, seal, tmp_path):
    said = Command(Settings(data=tmp_path / "none")).run("verify", made, "--seal", seal).stdout

    assert "copies or clips: 3. No seal covers" in said


def test_its_crate_and_its_page_describe_each_and_mark_the_copies(collection, made):
    copy = ROCrate(made / "data").get(f"media/{collection.interview}.copy.m4a")
    work, page = copy["encodesCreativeWork"], lxml.html.fromstring((made / "data/index.html").read_bytes())

    assert [work[each] for each in ("name", "dateCreated", "inLanguage")] == ["La filanda", "1987-03-12", "solandro"]
    assert work["creator"].id == f"#person-{collection.pia}"
    assert copy["disambiguatingDescription"].startswith("The file is a copy")
    assert copy["disambiguatingDescription"] in page.text_content()
    assert page.xpath("//b | //application") == []
    assert set(page.xpath("//a[starts-with(@href, 'media/')]/text()")) == set(media(made))
    if SCHEMAS.is_dir():
        terms = json.loads((SCHEMAS / "ro-crate" / "context-1.1.jsonld").read_bytes())["@context"]
        graph = json.loads((made / "data/ro-crate-metadata.json").read_bytes())["@graph"]
        assert {term for entity in graph for term in (*entity, entity["@type"])} - terms.keys() == {"@id", "@type"}


@pytest.mark.parametrize(
    ("recording", "level", "number"),
    [
        ("interview", "members", 1),
        ("interview", "researchers", 2),
        ("photograph", "members", 1),
        ("document", "members", 2),
    ],
)
def test_its_number_follows_from_its_media(collection, seal, tmp_path, recording, level, number):
    collection.export("bag", level, recording=getattr(collection, recording)).save(bag := tmp_path / "bag")
    assert (stated(bag)["format"], check(bag, seal).faults) == (f"custode-bag/{number}", [])

    forge(bag, lambda given: given.update(format=f"custode-bag/{3 - number}"))

    assert faults(bag, seal) == [
        f"data/export.json: It says custode-bag/{3 - number}, but its media make it custode-bag/{number}."
    ]


def test_a_copy_that_is_altered_or_swapped_fails_under_new_manifests(collection, bag, seal):
    one, other = (
        bag / "data/media" / name for name in (f"{collection.interview}.copy.m4a", f"{collection.clip}.clip.m4a")
    )
    saved = one.read_bytes()
    one.write_bytes(other.read_bytes())
    other.write_bytes(saved)

    assert {bag / each.partition(":")[0] for each in faults(bag, seal)} == {one, other}
    with pytest.raises(AssertionError):
        strangers_check(bag, seal)


@pytest.mark.parametrize(
    ("recording", "extension", "fault"),
    [("photograph", "jpg", "It is not what the bag's events give"), ("interview", "wav", "it states no copy")],
)
def test_a_copy_cannot_be_passed_off_as_the_original(collection, bag, seal, recording, extension, fault):
    recording = getattr(collection, recording)
    (copy,) = (bag / "data/media").glob(f"{recording}.*")
    copy.rename(copy.with_name(f"{recording}.{extension}"))
    forge(bag, lambda given: given["files"]["copies"].remove(copy_in(given, recording)))

    assert fault in faults(bag, seal)[0]


@pytest.mark.parametrize("lie", [{"silenced_ms": []}, {"silenced_ms": [[0, 2000]]}, {"size": 7}])
def test_a_copy_cannot_state_other_silences_or_another_size(collection, bag, seal, lie):
    forge(bag, lambda given: copy_in(given, collection.interview).update(lie))

    assert len(faults(bag, seal)) == 1


def test_an_original_cannot_be_passed_off_as_a_copy(collection, bag, seal):
    original = collection.originals[collection.photograph]
    (bag / f"data/media/{collection.photograph}.copy.jpg").write_bytes(original)
    told = {"size": len(original), "sha256": sha256(original).hexdigest()}
    forge(bag, lambda given: copy_in(given, collection.photograph).update(told))

    assert faults(bag, seal) == [
        f"data/export.json: What it states as a copy of {collection.photograph} is an original."
    ]


def test_no_copy_can_be_made_up_for_a_withheld_file(collection, bag, seal):
    shutil.copy(bag / f"data/media/{collection.clip}.clip.m4a", bag / f"data/media/{collection.tape}.copy.m4a")
    forge(bag, lambda given: given["files"]["copies"].append(copy_in(given, collection.clip) | {"of": collection.tape}))

    assert [each.partition(":")[0] for each in faults(bag, seal)] == [
        "data/export.json",
        f"data/media/{collection.tape}.copy.m4a",
    ]


def test_a_forger_who_writes_everything_anew_changes_a_copy_unnoticed_as_the_manual_warns(collection, bag, seal):
    (bag / f"data/media/{collection.interview}.copy.m4a").write_bytes(other := make_media("m4a", 1))
    told = {"size": len(other), "sha256": sha256(other).hexdigest()}
    forge(bag, lambda given: copy_in(given, collection.interview).update(told))

    assert (faults(bag, seal), check(bag, seal).copies) == ([], 3)


def test_a_file_that_cannot_be_copied_is_left_out_and_the_bag_says_so(ours, tmp_path):
    held = Collection(ours)
    ours.archive.media.path(sha256(held.originals[held.interview]).hexdigest()).write_bytes(b"RIFF damaged")
    (export := held.export("bag", recording=held.interview)).save(bag := tmp_path / "bag")

    assert (media(bag), list(export.unmade), stated(bag)["format"]) == ({}, [held.interview], "custode-bag/1")
    assert "no copy of them could be made: 1." in export.statement.summary()
    assert ";left_out;" in (bag / "data/tables/recordings.csv").read_text("utf-8")
    assert check(bag, seal := verify.seal(ours.archive)).faults == []
    assert strangers_check(bag, seal)


def test_a_cut_original_is_sealed_and_stops_an_export_that_began_before(ours, tmp_path):
    held = Collection(ours)
    begun = [held.export(format, "archivists", recording=held.interview) for format in ("bag", "csv")]
    held.cut(held.interview, (2000, 3000))
    for export in begun:
        with pytest.raises(Conflict, match="erased, closed or undone"):
            export.save(tmp_path / "early")
    held.export("bag", "members", recording=held.interview).save(bag := tmp_path / "bag")
    (file,) = (bag / "data/media").iterdir()

    assert (file.stem, sounding(file.read_bytes())) == (held.interview, [True, True, False, True])
    assert (stated(bag)["format"], check(bag, seal := verify.seal(ours.archive)).faults) == ("custode-bag/2", [])
    assert ";cut;2000-3000" in (bag / "data/tables/recordings.csv").read_text("utf-8")
    assert strangers_check(bag, seal)
    file.write_bytes(held.originals[held.interview])
    assert faults(bag, seal) == [f"data/media/{file.name}: It is not what the bag's events give."]


def test_closing_a_stretch_or_withdrawing_a_clip_stops_an_export_that_has_begun(ours, tmp_path):
    held, archive = Collection(ours), ours.archive
    for take_back in (
        lambda: close_stretch(archive, OPERATOR, held.song, (0, 500), "members"),
        lambda: close_stretch(archive, OPERATOR, held.interview, (3200, 3800), "members"),
        lambda: close_stretch(archive, OPERATOR, held.tape, (1200, 1800), "members"),
        lambda: withdraw_clip(archive, OPERATOR, held.tape, held.clip),
    ):
        begun, for_members = [held.export("bag"), held.export("csv")], held.export("csv", "members")
        take_back()
        for export in begun:
            with pytest.raises(Conflict, match="erased, closed or undone"):
                export.save(tmp_path / "out")
        assert b"".join(for_members.stream())

    assert not (tmp_path / "out").exists()


def test_a_file_that_is_opened_after_the_export_began_stays_out(ours, tmp_path):
    held = Collection(ours)
    close_stretch(ours.archive, OPERATOR, held.tape, (0, 500), "members")
    begun = held.export("csv", game=held.game)
    ours.consent("Bruno", "public")
    begun.save(tmp_path / "tables")

    assert ";withheld;" in (tmp_path / "tables/recordings.csv").read_text("utf-8")
    assert held.clip in (tmp_path / "tables/clips.csv").read_text("utf-8")
