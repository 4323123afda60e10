import json
from pathlib import Path
from unittest.mock import patch

import pytest

from archive.people.commands import People
from archive.register import tellings
from domain.errors import Conflict, FileFault
from domain.privacy.levels import OPERATOR
from exchange.files.site_folder import LIST, SiteFolder
from tests.archive.recordings.described import narrator
from tests.association import ocanto_record, tale_record, tells
from tests.exports import unzipped
from tests.sites import all_text, files_of, page_in, publish, stray_addresses

OWN = {"CNAME": b"example.org", ".git/HEAD": b"ref", ".nojekyll": b"mine"}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


def test_what_went_is_removed_its_address_says_so_and_the_owners_files_stay(ours, out):
    kept, going = (ours.enter(each, level="public", place=f"Contrada {each}") for each in ("Restante", "Sparente"))
    world = ours.add(tale_record(world="Mondosparente"), level="public")
    put(out, OWN)
    publish(ours, out)
    put(out, later := {"foto/mia.jpg": b"mine"})
    assert "mondosparente" in " ".join(files_of(out)).lower()
    untouched = (out / "register" / kept / "index.html").stat()

    for each in (going, world):
        ours.set_level(each, "members")
    publish(ours, out)

    files = files_of(out)
    assert "sparente" not in all_text(files)
    assert not [each for each in out.rglob("*") if each.is_dir() and not any(each.iterdir())]
    assert page_in(files, f"register/{going}").findtext(".//h1") == "This page is no longer available"
    assert going not in files["sitemap.xml"].decode()
    assert {name: files[name] for name in OWN | later} == OWN | later
    assert (out / "register" / kept / "index.html").stat().st_mtime_ns == untouched.st_mtime_ns
    assert list(stray_addresses(files)) == []


def test_a_zip_tells_of_the_earlier_addresses_that_it_is_given(ours, tmp_path):
    first, second = (narrator(ours, "Rosa", named=True) for _each in range(2))
    People(ours.archive, OPERATOR).merge(first, [second])
    closed, stored = ours.enter("Chiusa"), []
    earlier = [f"/narrators/{second}", f"/register/{closed}", "/worlds/Segreto"]

    publish(ours, tmp_path / "site.zip", earlier=earlier, on_leaving=lambda made: stored.append(set(made.pages)))

    files = unzipped((tmp_path / "site.zip").read_bytes())
    assert page_in(files, f"narrators/{second}").xpath("//a[@id='moved']/@href") == [
        f"../../narrators/{first}/index.html"
    ]
    assert page_in(files, f"register/{closed}").findtext(".//h1") == "This page is no longer available"
    assert "segreto" not in all_text(files)
    assert [{"/", f"/narrators/{first}"} <= each for each in stored] == [True]


@pytest.mark.parametrize("act", ["erasure", "name", "level", "correction"])
def test_a_closing_that_overtakes_it_leaves_the_folder_as_it_was(ours, out, act):
    players = [{"name": "Anna", "person": (anna := narrator(ours, "Anna", named=True))}, {"name": "Zeno"}]
    game = ours.add(ocanto_record(*tells("Il forno."), players=players), level="public")
    put(out, OWN)
    acts = {
        "erasure": lambda: ours.erasure(anna).carry_out(),
        "name": lambda: ours.consent(anna, "public"),
        "level": lambda: ours.set_level(game, "members"),
        "correction": lambda: tellings.reword(ours.archive, OPERATOR, game, 2, "Altro."),
    }

    with pytest.raises(Conflict, match="erased, closed or undone"):
        publish(ours, out, on_leaving=lambda made: acts[act]())

    assert files_of(out) == OWN
    assert list(ours.archive.media.work.folder.iterdir()) == []


def test_other_changes_do_not_disturb_it(ours, out):
    players = [{"name": "Anna", "person": narrator(ours, "Anna", named=True)}, {"name": "Zeno"}]
    game = ours.add(ocanto_record(*tells("Il forno."), players=players), level="public")
    tellings.reword(ours.archive, OPERATOR, game, 2, "Altro.")

    publish(ours, out, progress=lambda steps: narrator(ours, "Nuova"))

    assert "Altro." in page_in(files_of(out), f"games/{game}").text_content()


def test_a_publication_that_breaks_off_among_its_files_is_mended_by_the_next(ours, out, tmp_path):
    entry, replace, moved = ours.enter("Sparente", level="public", place="Sparente"), Path.replace, []

    def until_the_plug_is_pulled(staged, target):
        if moved and "place_" in str(moved[-1]):
            raise KeyboardInterrupt
        moved.append(target)
        return replace(staged, target)

    with patch.object(Path, "replace", until_the_plug_is_pulled), pytest.raises(KeyboardInterrupt):
        publish(ours, out)
    assert "sparente" in all_text(files_of(out))
    ours.set_level(entry, "members")
    publish(ours, out)

    publish(ours, tmp_path / "afresh", earlier=[f"/register/{entry}"])
    assert files_of(out) == files_of(tmp_path / "afresh")


def listing(*files):
    return json.dumps({"format": "custode-site/1", "files": files, "addresses": []}).encode()


@pytest.mark.parametrize(
    ("held", "said"),
    [
        ({"tesi.docx": b"mine"}, "holds other files"),
        ({"index.html": b"mine"}, "holds other files"),
        ({LIST: b"{"}, "is damaged"),
        ({LIST: b'{"format": "custode-site/2", "files": {}}'}, "newer Custode"),
        ({LIST: listing("../tesi.docx")}, "is damaged"),
        ({LIST: listing(".git/HEAD"), **OWN}, "is damaged"),
        ({LIST: listing(), "index.html": b"mine"}, "is in the way"),
    ],
)
def test_a_folder_that_holds_other_things_is_refused(ours, out, held, said):
    put(out, held)

    with pytest.raises(FileFault, match=said):
        publish(ours, out)

    assert files_of(out) == held


def test_two_are_not_written_into_one_folder_at_once(ours, out):
    with SiteFolder.opened(out, ours.archive.media.work), pytest.raises(Conflict, match="already being written"):
        publish(ours, out)
