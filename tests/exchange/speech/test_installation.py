import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from api.settings import Settings
from domain.errors import DiskFull, Malformed, NotFound, Unavailable
from exchange.speech import models
from exchange.speech.installation import install
from exchange.speech.models import choose, installed
from exchange.speech.sources import find_source
from tests.command import COMMAND, Command
from tests.exchange.speech.hub import TINY, serving_hub
from tests.jobs import without_children
from tests.processes import until
from tests.speech import makers_folder, models_folder


@pytest.fixture
def folder():
    return Settings().models


@pytest.fixture
def hub(monkeypatch):
    with serving_hub(monkeypatch) as hub:
        yield hub


def held(folder):
    return sorted(each.name for each in folder.iterdir() if each.suffix != ".lock")


def linked(source, target, **changed):
    """A folder like `source`. A keyword is a file's stem, with other content or None."""
    target.mkdir(parents=True)
    for each in filter(lambda each: each.is_file(), source.iterdir()):
        if each.stem not in changed:
            (target / each.name).symlink_to(each)
        elif changed[each.stem] is not None:
            (target / each.name).write_bytes(changed[each.stem])
    return target


def test_two_at_once_fetch_a_model_once_and_keep_nothing_else(hub, folder, tmp_path, monkeypatch):
    expected, heard = (models_folder() / "tiny" / "model.bin").read_bytes(), []
    monkeypatch.setenv("HOME", str(tmp_path / "home"))

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda name: install(name, folder, heard.append), ["tiny", " Tiny"])) == [TINY, TINY]

    assert hub.sent.count("model.safetensors") == 1
    assert (folder / "tiny" / "model.bin").read_bytes() == expected
    assert held(folder) == ["tiny"]
    assert not (tmp_path / "home").exists()
    assert 0 < max(heard) <= 1


def test_a_killed_download_leaves_no_model_and_the_next_install_clears_up(hub, folder):
    hub.is_open.clear()
    custode = Command(Settings())
    with subprocess.Popen([*COMMAND, "speech", "install", "tiny"], env=custode.environment) as process:
        until(lambda: "model.safetensors" in hub.sent)
        process.kill()
    assert installed(folder) == []

    printed = custode.json("speech", "install", models_folder() / "tiny")

    assert printed == {"model": "tiny", "path": str(folder / "tiny")}
    assert held(folder) == ["tiny"]
    assert [each["model"] for each in custode.lines("speech", "list") if each["installed"]] == ["tiny"]
    custode.run("speech", "remove", "tiny")
    assert held(folder) == []
    assert "not installed" in custode.run("speech", "remove", "tiny", status=1).stderr


@pytest.mark.long
def test_a_hub_that_lacks_the_model_is_named(hub, folder):
    with pytest.raises(Unavailable, match="status 404"):
        install("base", folder)

    assert held(folder) == []


def test_a_hub_out_of_reach_is_named(folder, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(Unavailable, match="cannot be reached"):
            install("tiny", folder)


def test_nothing_is_fetched_onto_a_disk_without_room(hub, folder, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=200 * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)

    with pytest.raises(DiskFull, match="needs 245 MB of room, and its disk has 200 MB"):
        install("tiny", folder)

    assert hub.sent == []


@pytest.mark.parametrize("place", [".", "whisper", "snapshots/169d", "models--openai--whisper-tiny/snapshots/169d"])
def test_the_makers_files_are_found_on_a_stick(tmp_path, place):
    there = linked(makers_folder(), tmp_path / "chiavetta [è]" / place)

    assert find_source(tmp_path / "chiavetta [è]") == (TINY, there, False)


@pytest.mark.parametrize(
    ("original", "changed", "cause"),
    [
        ("makers", {"model": None}, "holds no speech model"),
        ("makers", {"model": b"version https://git-lfs"}, "model.safetensors was cut short"),
        ("makers", {"tokenizer": None}, "lacks tokenizer.json"),
        ("makers", {"tokenizer": b"<html>"}, "tokenizer.json is damaged"),
        ("converted", {"preprocessor_config": None}, "lacks preprocessor_config.json"),
        ("converted", {"model": b"\0"}, "model.bin is damaged"),
        ("converted", {"checksums": b"{"}, "checksums.json is damaged"),
    ],
)
def test_a_folder_that_is_not_a_whole_model_installs_nothing(folder, tmp_path, original, changed, cause):
    stick = linked(makers_folder() if original == "makers" else models_folder() / "tiny", tmp_path / "stick", **changed)

    with without_children(), pytest.raises(Malformed, match=cause):
        install(str(stick), folder)

    assert installed(folder) == []


def test_weights_of_the_right_size_with_other_bytes_are_refused(folder, tmp_path):
    stick = linked(makers_folder(), tmp_path / "stick", model=b"")
    with (stick / "model.safetensors").open("wb") as file:
        file.truncate(TINY.weights.size)

    with without_children(), pytest.raises(Malformed, match=r"model\.safetensors is damaged"):
        install(str(stick), folder)


def test_installing_again_mends_a_damaged_model(folder):
    linked(models_folder() / "tiny", folder / "tiny", vocabulary=b"[]")

    with without_children():
        install(str(models_folder()), folder)

    assert (folder / "tiny/vocabulary.json").read_bytes() == (models_folder() / "tiny/vocabulary.json").read_bytes()


@pytest.mark.parametrize(
    ("typed", "kind", "cause"),
    [("huge", Malformed, "Choose turbo, small, base or tiny"), ("/no/stick", NotFound, "is not a folder")],
)
def test_what_is_neither_a_name_nor_a_folder_is_refused(folder, typed, kind, cause):
    with pytest.raises(kind, match=cause):
        install(typed, folder)


def test_choosing_says_what_is_missing(folder, monkeypatch):
    assert choose(models_folder()) == TINY
    with pytest.raises(Unavailable, match="custode speech install small"):
        choose(models_folder(), "small")
    with pytest.raises(Unavailable, match="custode speech install turbo"):
        choose(folder)

    monkeypatch.setattr(models, "find_spec", lambda name: None)
    monkeypatch.setattr(models.sys, "platform", "darwin")
    monkeypatch.setattr(models.platform, "machine", lambda: "x86_64")
    with pytest.raises(Unavailable, match="Intel processor"):
        choose(folder)
