from playwright.sync_api import expect

from tests.association import tale_record
from tests.browser.site import PHONE, barriers
from tests.browser.tables import press, unfold
from tests.curator import sound
from tests.drafts import Ear


def test_a_member_drafts_a_recording_once_there_is_a_model(site, ours):
    tape = ours.attach(sound(), speakers=["Rosa"], file_name="nastro.wav")
    page = site.open(f"/curate/recordings/{tape}", "member", size=PHONE)
    expect(page.locator("#draft")).to_contain_text("Ask an admin")
    ear = Ear(ours, "il forno", "era caldo")

    page.goto("/curate/drafts")
    page.get_by_label("Tick all that have no transcript").check()
    page.get_by_label("Language spoken").select_option("fr")
    page.get_by_role("button", name="Draft their transcripts").click()
    expect(page.locator("main")).to_contain_text("waiting its turn")
    assert barriers(page) == []
    reading, editing = page.context.new_page(), page.context.new_page()
    for other, path in ((reading, ""), (editing, "/edit")):
        other.goto(f"/recordings/{tape}{path}")
        expect(other.get_by_role("progressbar", name="Drafting the transcript")).to_be_visible()
    ear.work()

    expect(page.locator("main")).to_contain_text("Rosa · 0:04 · Cues: 2. Unchecked: 2.")
    expect(reading.locator(".words")).to_have_text(["il forno", "era caldo"])
    expect(editing.locator("#draft progress")).to_have_count(0)
    editing.keyboard.press("Control+s")
    expect(editing.locator("[data-field=text] > div")).to_have_text(["il forno", "era caldo"])
    assert site.open(f"/curate/recordings/{tape}", "archivist").locator(".cue .machine").count() == 2
    assert ear.calls[0]["language"] == "fr"


def test_a_sentence_and_its_blunting_are_played_by_voice_and_get_their_words_later(site, ours):
    game, ear = ours.add(tale_record()), Ear(ours, "andammo al mulino")
    first = ours.state(game)["turn"]
    ours.move(game, {"move": "story", "player": first, "text": "Una notte."})
    page = site.open(f"/games/{game}/table", "archivist")
    moves, asides = page.locator("#moves"), page.locator("#asides")
    voice = {"name": "voce.wav", "mimeType": "audio/wav", "buffer": sound()}

    moves.get_by_role("radio", name="Plan").check()
    moves.locator("[data-take]").set_input_files(voice)
    expect(page.locator("#takes")).to_contain_text("is ready")
    press(page, "Add the sentence")
    expect(page.locator(".told, .withheld").filter(has_text="Told aloud").first).to_be_visible()
    ear.work()

    other = site.open(f"/curate/games/{game}", "archivist", size=PHONE)
    other.locator("li", has_text="Words still to write").get_by_role("link").click()
    expect(other.locator("#offer")).to_contain_text("Machine transcript, unchecked")
    expect(other.get_by_role("button", name="Save the words")).to_have_count(0)
    other.wait_for_load_state()
    assert barriers(other) == []
    other.get_by_role("button", name="Accept these words").click()
    expect(page.locator("main")).to_contain_text("andammo al mulino")

    unfold(asides, "Blunt the open sentence")
    asides.get_by_role("radio", name="Carla").check()
    expect(asides.locator("[data-or-voice]")).to_have_value("andammo al mulino")
    asides.locator("form:has([data-or-voice]) [data-take]").set_input_files(voice)
    expect(page.locator("#takes")).to_contain_text("is ready")
    press(page, "Blunt it")
    expect(page.locator(".withheld").filter(has_text="Told aloud").first).to_be_visible()
    assert [each.get("text") for each in ours.record(game)["moves"][1:]] == ["andammo al mulino", {"withheld": True}]
