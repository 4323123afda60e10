import shutil

from playwright.sync_api import expect

from api.job_kinds import job_kinds
from exchange.speech import models
from tests.browser.desk import agreeing, follow, is_sound, press, said
from tests.browser.site import PHONE
from tests.jobs import run_jobs
from tests.speech import models_folder


def test_an_admin_asks_for_a_download_gives_it_up_and_installs_from_a_stick(site, ours, tmp_path, monkeypatch):
    page = agreeing(site.open("/curate", "admin", size=PHONE))
    follow(page, "Speech models")
    turbo, tiny = page.locator("#model-turbo"), page.locator("#model-tiny")
    press(turbo, "Download and install")
    expect(turbo).to_contain_text("Installing: 0%")
    is_sound(page, "Speech models")
    press(turbo, "Cancel")
    expect(turbo).to_contain_text("Download and install")

    (stick := tmp_path / "stick").mkdir()
    (stick / "verbale.txt").write_text("Not a model.")
    page.get_by_label("The model’s folder").set_input_files(stick)
    press(page, "Install from this folder")
    expect(page.locator(".error")).to_contain_text("no whole speech model")
    shutil.copytree(models_folder() / "tiny", stick / "tiny")
    page.get_by_label("The model’s folder").set_input_files(stick)
    press(page, "Install from this folder")
    said(page, "The files have arrived")
    assert run_jobs(ours.archive, job_kinds(ours.custode)) == {"done": 1}
    expect(tiny).to_contain_text("It is installed")
    press(tiny, "Remove the model")
    expect(tiny).not_to_contain_text("It is installed")

    monkeypatch.setattr(models, "find_spec", lambda name: None)
    page.reload()
    expect(page.locator("main")).to_contain_text("faster-whisper, is missing")
