"""The deposit, read by bagit and rocrate, checked by Custode and by the manual's own few lines."""

import json
import re
import shutil
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import bagit
import lxml.html
import pytest
from rocrate.rocrate import ROCrate

from api.settings import Settings
from archive.integrity import verify
from domain.errors import Malformed, Unavailable
from domain.play import narrator
from domain.publishing.seals import Seal
from domain.text.wording import Wording
from exchange.bags.reader import bag_files
from exchange.bags.verify import verify_bag
from exchange.research import phrases
from tests.association import PUBLIC, ocanto_record, tale_record, tells
from tests.command import Command
from tests.exports import PRINTED, SCHEMAS, export
from tests.media import make_media


@pytest.fixture(scope="module")
def made(scene, tmp_path_factory):
    scene.export("bag").save(path := tmp_path_factory.mktemp("bag") / "bag")
    return path


@pytest.fixture(scope="module")
def seal(scene):
    return verify.seal(scene.ours.archive)


@pytest.fixture
def bag(made, tmp_path):
    return shutil.copytree(made, tmp_path / "bag")


def check(path, seal=None):
    with bag_files(path) as files:
        return verify_bag(files, seal)


def faults(path, seal):
    """After a forger has made the manifests anew."""
    bagit.Bag(str(path)).save(manifests=True)
    assert bagit.Bag(str(path)).is_valid()
    verdict = check(path, seal)
    assert verdict.ok == (not verdict.faults)
    return [f"{each.where[0] if each.where else ''}: {each.what}" for each in verdict.faults]


def strangers_check(path, seal):
    page = (Path(__file__).parents[3] / "docs" / "bags.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], found := {})
    return found["check"](path, str(seal))


def test_it_is_a_valid_bag_whose_payload_is_a_crate_that_describes_every_file(scene, made, seal):
    bag, crate = bagit.Bag(str(made)), ROCrate(made / "data")
    bag.validate()

    assert (bag.info["Custode-Seal"], bag.info["Source-Organization"]) == (str(seal), "Pro Loco d’Alpe")
    assert {f"data/{each.id}" for each in crate.data_entities} == {*bag.payload_files()} - {
        "data/ro-crate-metadata.json"
    }
    assert crate.license.id == "https://creativecommons.org/licenses/by/4.0/"
    assert crate.get(f"media/{scene.song}.mp3")["contributor"][0]["name"] == scene.pseudonym
    assert [each.read_bytes() for each in (made / "data" / "media").iterdir()] == [scene.sound]
    assert json.loads((made / f"data/records/{scene.ocanto}.json").read_bytes()) == scene.ours.record(
        scene.ocanto, PUBLIC
    )
    assert "Il pane nero" in (made / "data" / "LICENCES.txt").read_text("utf-8")
    assert str(seal) in (made / "data" / "README.txt").read_text("utf-8")


def test_the_crate_uses_only_the_terms_of_its_context(made):
    if not SCHEMAS.is_dir():
        pytest.skip(f"other people's schemas are not at {SCHEMAS}")
    terms = json.loads((SCHEMAS / "ro-crate" / "context-1.1.jsonld").read_bytes())["@context"]
    graph = json.loads((made / "data" / "ro-crate-metadata.json").read_bytes())["@graph"]

    assert {term for entity in graph for term in (*entity, entity["@type"])} - terms.keys() == {"@id", "@type"}


def test_the_index_reads_offline_and_keeps_text_as_text(made):
    page = lxml.html.fromstring((made / "data" / "index.html").read_bytes())
    links = [link for _, _, link, _ in page.iterlinks()]

    assert PRINTED in [each.text_content() for each in page.find_class("told")]
    assert page.xpath("//script | //b") == []
    assert len(links) > 20
    for link in links:
        assert page.get_element_by_id(link[1:]) is not None if link[0] == "#" else (made / "data" / link).is_file()


def test_it_verifies_against_the_seal_and_counts_what_is_withheld(made, seal):
    verdict = check(made, seal)

    assert (verdict.ok, verdict.sealed, verdict.seal) == (True, True, str(seal))
    assert strangers_check(made, seal) == verdict.withheld > 5
    assert verdict.events < seal.size


def test_it_carries_the_salts_of_the_disclosed_texts_alone(scene, made):
    written = (made / "data" / "events.jsonl").read_text("utf-8")
    salted = {
        value.decode() for salt, value in scene.ours.sql("SELECT salt, value FROM vault") if salt.hex() in written
    }

    assert {"Anna", "Il pane nero", "Volammo sulla Torre."} < salted
    assert not [each for each in salted if re.search("chius|Bruno|soci$|sbagliata", each, re.IGNORECASE)]


@pytest.mark.parametrize(("old", "new"), [("di tutti", "di pochi"), ("più piano", "più forte"), ("4; 4", "4; 5")])
def test_a_word_or_a_die_changed_in_any_one_file_fails(bag, seal, old, new):
    holders = [each for each in (bag / "data").rglob("*.*") if old.encode() in each.read_bytes()]
    for file in holders:
        saved = file.read_bytes()
        file.write_bytes(saved.replace(old.encode(), new.encode()))
        assert {each.partition(":")[0] for each in faults(bag, seal)} == {file.relative_to(bag).as_posix()}
        file.write_bytes(saved)
    assert holders


def test_a_release_that_words_everything_otherwise_verifies_an_earlier_bag(made, seal, monkeypatch):
    for living in (phrases.PHRASES, phrases.TEXTS, phrases.CITING, phrases.GAME_PHRASES):
        for key in living:
            monkeypatch.setitem(living, key, Wording("altro", "other"))
    monkeypatch.setattr(narrator, "tell", lambda step, lens: ["Otherwise."])

    assert check(made, seal).faults == []


def test_a_bag_that_agrees_with_a_wording_of_its_own_fails(scene, seal, tmp_path, monkeypatch):
    monkeypatch.setitem(phrases.PHRASES, "all_fiction", Wording("È tutto vero.", "All of this is true."))
    scene.export("bag").save(tmp_path / "bag")

    assert "All of this is true." in (tmp_path / "bag/data/index.html").read_text("utf-8")
    assert [each.where for each in check(tmp_path / "bag", seal).faults] == [["data/wording.json"]]


def test_a_repository_may_add_labels_and_manifests_but_change_no_label_and_add_no_page(bag, seal):
    kept = bagit.Bag(str(bag))
    kept.info["Internal-Sender-Identifier"] = "fondo 12"
    kept.algorithms.append("md5")
    kept.save(manifests=True)
    assert check(bag, seal).faults == []

    kept.info["External-Description"] = kept.info["External-Description"].replace("public", "members")
    kept.save()
    (bag / "index.html").write_text("<p>Il forno era di pochi.")

    assert {each.partition(":")[0] for each in faults(bag, seal)} == {"bag-info.txt", "index.html"}


def test_a_bag_made_wholly_anew_with_another_die_agrees_with_itself_and_fails_the_seal(open_archive, tmp_path):
    seals = []
    for name, dice in (("true", [4, 4]), ("forged", [3, 5])):
        ours, (roll, trial) = open_archive(), tells("Una parola")
        ours.add(ocanto_record(roll | {"dice": dice}, trial), level="public")
        seals.append(verify.seal(ours.archive))
        export(ours, "bag").save(tmp_path / name)

    assert [check(tmp_path / name, seals[0]).ok for name in ("true", "forged")] == [True, False]
    assert (check(tmp_path / "forged").ok, check(tmp_path / "forged").sealed) == (True, False)


def rewrite_events(bag, change):
    file = bag / "data" / "events.jsonl"
    file.write_bytes(b"".join(change(file.read_bytes().splitlines(keepends=True))))


def with_another_die(lines):
    """The forger mends every checksum and chain too."""
    heads = {}
    for line in lines:
        fields = json.loads(line)
        event = fields["event"]
        event["data"] |= {"dice": [3, 5]} if event["data"].get("dice") == [4, 4] else {}
        event["previous"] = heads.get((event["stream"], event["position"] - 1), event["previous"])
        del event["witness"]
        event["witness"] = sha256(json.dumps(event, separators=(",", ":")).encode()).hexdigest()[:32]
        stored = json.dumps(event, separators=(",", ":")).encode()
        heads[event["stream"], event["position"]] = sha256(stored).hexdigest()
        yield line[: line.index(b'"event":') + 8] + stored + line[line.rindex(b',"vault":{') :]


def with_a_letter_moved_into_the_salt(lines):
    return [line.replace(b'","value":"Il forno', b'49","value":"l forno') for line in lines]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (with_another_die, "do not give the seal"),
        (with_a_letter_moved_into_the_salt, "A text has been changed"),
        (lambda lines: [line.replace(b'"dice":[4,4]', b'"dice":[4,5]') for line in lines], "has been changed"),
        (lambda lines: [line for line in lines if b"ocanto.die_rolled" not in line], "does not follow"),
        (lambda lines: lines[:-1], "do not give the seal"),
        (lambda lines: [*lines, lines[0]], "do not stand together"),
        (lambda lines: [line.replace(b'"value":"Anna"', b'"value":"Eva","value":"Anna"') for line in lines], "not an"),
        (lambda lines: [b"[]\n", b"\xff\n", b'{"event":1,"leaf":0}\n', *lines], "not an event"),
    ],
)
def test_forged_events_fail(bag, seal, change, fault):
    rewrite_events(bag, change)

    assert fault in faults(bag, seal)[0]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("events.jsonl", b'"leaf":', b'"leaf":1e999'),
        ("events.jsonl", b'"kind":"words"', b'"kind":"lies"'),
        ("export.json", b'"level"', b'"level": "archivists", "level"'),
        ("export.json", b'"level"', b'"note": "Il forno era di pochi.", "level"'),
        ("export.json", b'"level"', b'"phrases": {}, "level"'),
        ("export.json", b'"level"', b'"layout": {}, "level"'),
        ("proof.json", b'"seal"', b'"seal": "another", "seal"'),
        ("proof.json", b'"seal"', b'"note": "Il forno era di pochi.", "seal"'),
    ],
)
def test_evidence_that_says_more_than_is_checked_fails(bag, seal, name, old, new):
    file = bag / "data" / name
    file.write_bytes(file.read_bytes().replace(old, new, 1))

    assert faults(bag, seal)[0].startswith(f"data/{name}: It is not ")


def test_a_proof_cannot_hide_a_forged_event_under_a_true_root(bag, seal):
    rewrite_events(bag, with_another_die)
    (bag / "data" / "proof.json").write_text(
        json.dumps({"seal": str(seal), "subtrees": [[0, seal.size, seal.root.hex()]]})
    )

    assert "do not give the seal" in faults(bag, seal)[0]
    with pytest.raises(AssertionError):
        strangers_check(bag, seal)


def test_a_changed_missing_or_added_file_fails_with_or_without_new_manifests(scene, bag, seal):
    media, record = f"data/media/{scene.song}.mp3", f"data/records/{scene.tale}.json"
    (bag / media).write_bytes(b"other")
    (bag / record).unlink()
    (bag / "data" / "more.txt").write_text("added")
    for each in (litter := [bag / "data" / ".DS_Store", bag / "data" / "._events.jsonl", bag / "._data"]):
        each.write_text("")

    assert {each.where[0] for each in check(bag).faults} == {media, record, "data/more.txt"}
    for each in litter:
        each.unlink()
    assert {each.partition(":")[0] for each in faults(bag, seal)} == {media, record, "data/more.txt"}


def test_a_seal_of_another_day_is_told_apart_from_a_wrong_one(made, seal):
    assert "Ask the archive" in check(made, Seal(seal.size + 1, seal.root)).faults[0].what
    assert "not among those" in check(made, Seal(seal.size, bytes(32))).faults[0].what


def test_what_is_no_bag_is_refused_by_name(bag, tmp_path):
    (tmp_path / "text.zip").write_text("not a zip")
    with ZipFile(tmp_path / "other.zip", "w") as bundle:
        bundle.writestr("a.txt", "")
    (bag / "data" / "link").symlink_to(tmp_path / "text.zip")

    for path, cause in ((tmp_path / "text.zip", "zip file"), (tmp_path / "other.zip", "bagit.txt"), (bag, "a link")):
        with pytest.raises(Malformed, match=cause):
            check(path)


def test_the_command_verifies_a_zip_with_no_archive_and_says_what_it_did_not_check(scene, seal, tmp_path):
    scene.export("bag", language="it", query="forno").save(tmp_path / "bag.zip")
    custode = Command(Settings(data=tmp_path / "none"))

    assert custode.json("verify", tmp_path / "bag.zip", "--seal", seal)["ok"] is True
    assert "only that the bag agrees with itself" in custode.run("verify", tmp_path / "bag.zip").stdout
    assert not (tmp_path / "none").exists()


def test_play_that_goes_on_meanwhile_stays_out_and_a_withdrawal_holds_at_once(ours, tmp_path):
    game = ours.add(ocanto_record(*tells("Detta prima")), level="public")
    ours.consent("Anna", "public")
    sealed, begun = verify.seal(ours.archive), export(ours, "bag")
    ours.move(game, {"move": "roll", "player": "Bruno", "dice": [1, 2]})
    ours.consent("Anna", "members")

    begun.save(tmp_path / "bag")

    assert check(tmp_path / "bag", sealed).ok
    moves = json.loads((tmp_path / f"bag/data/records/{game}.json").read_bytes())["moves"]
    assert [move.get("text") for move in moves] == [None, {"withheld": True}]


def test_a_game_that_hides_a_card_has_its_chain_and_no_record(ours, tmp_path):
    cards = {"Anna": [7], "Bruno": [11], "Carla": [13], "Dario": [17, 19]}
    game = ours.add(tale_record({"move": "deal", "cards": cards}, rules={}))
    for level in ("members", "archivists"):
        export(ours, "bag", level).save(tmp_path / level)
        assert check(tmp_path / level).ok

    assert [each.parts[-4] for each in tmp_path.glob(f"*/data/records/{game}.json")] == ["archivists"]
    assert ";secret;" in (tmp_path / "members/data/tables/moves.csv").read_text("utf-8")


@pytest.mark.parametrize("name", ["bag", "bag.zip"])
def test_a_damaged_recording_stops_the_export_and_leaves_nothing_behind(ours, tmp_path, name):
    ours.attach(make_media("png"), entry=ours.enter("Foto", keepers=["Rosa"]))
    (file,) = (each for each in ours.archive.media.folder.glob("??/*"))
    file.write_bytes(file.read_bytes()[::-1])

    with pytest.raises(Unavailable, match="is damaged"):
        export(ours, "bag", "members").save(tmp_path / "out" / name)
    assert (list((tmp_path / "out").iterdir()), ours.sql("SELECT * FROM exports")) == ([], [])
