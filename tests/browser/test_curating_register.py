from playwright.sync_api import expect

from projections.views.recordings import recording_view
from tests.association import ARCHIVIST, example, ocanto_record, saved, tells
from tests.browser.desk import (
    MARKUP,
    agreeing,
    choose_files,
    fill,
    follow,
    holding,
    is_sound,
    name_a_stranger,
    press,
    said,
)
from tests.media import make_media


def test_an_entry_is_written_corrected_illustrated_merged_and_withdrawn(site, ours):
    ours.add(ocanto_record())
    twin = ours.enter("Il pane di segale nero")
    page = agreeing(site.open("/curate/write", "archivist"))
    is_sound(page, "Write an entry")
    fill(page, Title="Il pane", Description=MARKUP, Coordinates="dietro casa", Tags="forno, segale")
    page.get_by_role("textbox", name="Who keeps it").fill("an")
    page.get_by_role("button", name="Anna (last evening").click()
    page.reload()
    expect(page.get_by_role("checkbox", name="Anna")).to_be_checked()
    name_a_stranger(page, "Who keeps it", "Rosa")
    fill(page, **{"New field’s name": 'Fonte "orale".1', "What it says": "la zia"})
    second = page.locator(".further").nth(1)
    fill(second, **{"New field’s name": 'Fonte "orale".1 ', "What it says": "lo zio"})
    press(page, "Put it in the Register")
    expect(second.locator(".error")).to_have_text("Another field already has this name.")
    fill(second, What_it_says="")
    press(page, "Put it in the Register")
    expect(page.get_by_label("Coordinates")).to_have_attribute("aria-invalid", "true")
    fill(page, Coordinates="")
    press(page, "Put it in the Register")
    said(page, "It is in the Register.")
    entry = ours.item(page.url.rpartition("/")[2])
    assert (entry.text, entry.tags, entry.extra) == (MARKUP, ["forno", "segale"], {'Fonte "orale".1': "la zia"})
    assert entry.keepers == [ours.person("Anna"), ours.person("Rosa")]

    follow(page, "Correct it")
    is_sound(page, "Il pane")
    fill(page, Description="Si fa a novembre.", Fonte="")
    page.get_by_role("checkbox", name="Rosa").uncheck()
    page.get_by_role("checkbox", name="Crafts").check()
    press(page, "Save the corrections")
    said(page, "Saved.")
    entry = ours.item(entry.id)
    assert (entry.extra, entry.speakers, entry.domains) == ({}, ["Anna"], ["craftsmanship"])
    assert (entry.text, entry.tags) == ("Si fa a novembre.", ["forno", "segale"])

    follow(page, "Add photos or sound")
    choose_files(page, nota_png=b"not a picture", a_png=make_media("png"))
    name_a_stranger(page, "Who is heard or seen", "Nino")
    press(page, "Upload")
    expect(page.locator("#media .error")).to_contain_text(["nota.png", "Already safe in the archive: a.png."])
    choose_files(page, b_jpg=make_media("jpeg"))
    press(page, "Upload")
    said(page, "It is safe in the archive.")
    assert (len(ours.item(entry.id).recordings), len(ours.people()["Nino"])) == (2, 1)
    assert ours.archive.media.arriving() == []
    page.get_by_role("radio", name="Archivists only").check()
    page.reload()
    expect(page.get_by_role("radio", name="The association only")).to_be_checked()
    page.get_by_role("radio", name="Researchers").check()
    press(page, "Change who may see it")
    said(page, "Done")
    page.get_by_role("checkbox", name="Il pane di segale nero").check()
    press(page, "Merge into this entry")
    said(page, "one entry now")
    press(page, "Withdraw it")
    said(page, "It is withdrawn.")
    assert ours.titles() == []
    press(page, "Put it back in the Register")
    said(page, "It is back")
    assert (ours.item(entry.id).level, ours.item(entry.id).merged, ours.titles()) == (
        "researchers",
        [twin],
        ["Il pane"],
    )

    page.goto(f"/register/{entry.id}?version=1")
    follow(page, "Erase the old text: Description")
    expect(page.locator("#going li")).to_have_count(1)
    expect(page.locator("#going li")).to_contain_text(MARKUP)

    tagged = ours.enter("La festa", tags=["Trento, Italia"])
    page.goto(f"/curate/entries/{tagged}")
    fill(page, Tags="Trento, Italia\nestate\n")
    press(page, "Save the corrections")
    said(page, "Saved.")
    assert ours.item(tagged).tags == ["Trento, Italia", "estate"]

    page.goto("/curate/aliases")
    fill(page, Two_or_more_words="pane, cuddura")
    press(page, "Add")
    said(page, "learnt")
    is_sound(page, "Words that mean the same")
    assert ours.titles("cuddura") == ["Il pane"]
    press(page, "Remove")
    said(page, "Removed.")
    assert ours.titles("cuddura") == []


def test_a_telling_gets_its_words_its_sound_and_a_transcript(site, ours):
    game = ours.add(ocanto_record(*tells("Il frono"), {"move": "retract", "to": 1}, title="La veglia"))
    page = site.open("/curate/upload", "archivist")
    is_sound(page, "Add sound and photos")
    follow(page, "La veglia")
    choose_files(page, veglia_ogg=make_media("ogg", seconds=3))
    with holding(page, "**/api/v1/uploads/*") as held:
        press(page, "Upload")
    expect(page.locator(".sending progress")).to_be_visible()
    held[0].abort()
    said(page, "It is safe in the archive.")
    page.get_by_role("radio", name="Everyone").check()
    page.get_by_label("entries and recordings too").check()
    press(page, "Change who may see it")
    said(page, "Done")
    is_sound(page, "La veglia")

    page.goto(f"/games/{game}?at=2")
    follow(page, "Look after this telling")
    press(page, "Put it back in the Register")
    said(page, "It is back")
    fill(page, Their_words=f"Il forno {MARKUP}")
    press(page, "Save the words")
    said(page, "The words are saved.")
    press(page, "It starts here")
    fill(page, It_ends_at="0.2")
    press(page, "Save the stretch")
    expect(page.locator(".error")).to_contain_text("minutes and seconds")
    fill(page, It_ends_at="0.02")
    press(page, "Save the stretch")
    said(page, "has its sound")
    (heard,) = ours.item(ours.search("forno")[0]["id"]).recordings
    assert heard.stretch == (0, 2)
    is_sound(page, "What Anna told")
    fill(page, **{"The entry’s title": "Il forno di contrada"})
    press(page, "Make an entry of it")
    expect(page.locator("article > .told")).to_have_text(f"Il forno {MARKUP}")

    page.goto(f"/recordings/{heard.id}")
    follow(page, "Look after the recording")
    cues = "00:00.000 --> 00:01.000\n<v anna>C’era un frono\n\n00:01.000 --> 00:02.000\n<v Voce 2>Dove?"
    choose_files(page, veglia_vtt=f"WEBVTT\n\n{cues}\n".encode())
    press(page, "See the preview")
    is_sound(page, "before it is saved")
    page.get_by_label("“Voce 2” is").select_option(ours.person("Bruno"))
    press(page, "Save the transcript")
    said(page, "The transcript is saved.")
    page.goto(f"/register/{ours.search('frono', kind='passage')[0]['id']}")
    follow(page, "Correct the transcript")
    fill(page, The_right_words=MARKUP)
    press(page, "Hear it again")
    page.locator("#sound").evaluate("(sound) => sound.played.length || new Promise((go) => sound.onpause = () => go())")
    press(page, "Save")
    said(page, "Corrected.")
    is_sound(page, "Look after “veglia.ogg”")
    recording = recording_view(ours.archive, ARCHIVIST, heard.id)
    assert [(cue.speaker, cue.text) for cue in recording.cues] == [("Anna", MARKUP), ("Bruno", "Dove?")]
    assert (recording.level, set(ours.people())) == ("public", {"Anna", "Bruno"})
    assert len(ours.people()["Anna"]) == 1


def test_a_spreadsheet_and_a_record_are_looked_at_and_then_imported(site, ours):
    ours.add(ocanto_record())
    table = "Titolo;Luogo;Data;Testo\nOggetto;Custode;Accesso;Note\n;Ugo\n"
    table += f"Il pane;Anna;pubblico;più {MARKUP[:26]}\nLa conta;Rosa;archivisti;\n"
    page = agreeing(site.open("/curate/imports", "archivist"))
    choose_files(page, schede_csv=table.encode("cp1252"))
    press(page, "See the preview")
    page.get_by_label("The row with the headers").select_option("2")
    expect(page.locator("#preview")).to_contain_text("Every entry needs a title")
    page.get_by_label("Oggetto").select_option("title")
    page.get_by_label("Note").select_option("title")
    expect(page.locator("#preview")).to_contain_text("Two columns go into the same field")
    page.get_by_label("Note").select_option("text")
    expect(page.locator("#preview")).to_contain_text("Row 3 has no title")
    page.get_by_label("Leave out the rows with no title").check()
    expect(page.locator("#preview .told")).to_have_text(f"più {MARKUP[:26]}")
    expect(page.locator("#entries .badge")).to_have_text(["The association only: 1", "Archivists only: 1"])
    with holding(page, "**/*level=researchers*") as held:
        page.get_by_label("Who may see these entries").select_option("researchers")
    page.get_by_label("Who may see these entries").select_option("column")
    expect(page.locator("#entries .badge")).to_have_text(["Everyone: 1", "Archivists only: 1"])
    with page.expect_event("requestfinished"):
        held[0].continue_()
    expect(page.locator("#entries .notice")).to_contain_text("open beyond the association")
    is_sound(page, "schede.csv")
    assert ours.titles() == []
    page.get_by_label("“Anna” is").select_option(ours.person("Anna"))
    press(page, "Import 2 entries")
    said(page, "The entries are in the Register.")
    bread = ours.item(ours.search("pane")[0]["id"])
    assert (bread.text, bread.level, bread.keepers) == (f"più {MARKUP[:26]}", "public", [ours.person("Anna")])

    page.goto("/curate/imports")
    expect(page.locator("#earlier")).to_contain_text("schede.csv")
    is_sound(page, "Import a file")
    press(page, "Withdraw")
    said(page, "have left the Register")
    assert ours.titles() == []

    choose_files(page, rotta_json=saved(ocanto_record({"move": "roll", "player": "Bruno", "dice": [1, 2]})))
    press(page, "See the preview")
    expect(page.locator(".notice.grave")).to_contain_text("Move 1:")
    press(page, "Give this file up")
    page.wait_for_url("**/curate/imports")
    choose_files(page, partita_json=saved(example("mandarin") | {"title": MARKUP}))
    press(page, "See the preview")
    is_sound(page, "partita.json")
    assert len(ours.games()) == 1
    press(page, "Import the game")
    expect(page.locator("h1")).to_contain_text(MARKUP)
    assert (len(ours.games()), ours.archive.media.arriving()) == (2, [])
