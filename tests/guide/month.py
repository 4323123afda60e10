"""The guide's steps, a function for each part, done in the demo's village. Only the speech model is a stand-in."""

import re
from io import BytesIO
from zipfile import ZipFile

from PIL import Image
from playwright.sync_api import expect

from api.demo.files import FOLDER as DEMO
from api.job_kinds import job_kinds
from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.browser.tables import moving, standing, throw
from tests.drafts import Ear
from tests.jobs import run_jobs
from tests.media import make_media

PASSWORD = "sette lune sul mulino"
NARRATOR = "Ottavia Fiordaliso"
HEADERS = {"it": "Titolo;Testo;Luogo;Custode\n", "en": "Title;Text;Place;Keeper\n"}
ROWS = "La conta del mugnaio;Gira la ruota, gira il sacco.;Prato del Mai;Bice Lunaria\n"


def _file(name, content):
    return {"name": name, "mimeType": "", "buffer": content}


def _scan(picture):
    with Image.open(DEMO / "pictures" / f"{picture}.png") as drawn:
        drawn.convert("RGBA").convert("RGB").save(saved := BytesIO(), "JPEG")
    return saved.getvalue()


def _work(site):
    assert not run_jobs(site.ours.archive, job_kinds(site.ours.custode)).get("failed")


def _search(you, words):
    you.press("Register")
    you.fill(q=words)
    you.page.keyboard.press("Enter")
    you.page.wait_for_url(re.compile(r"\?.*q="))


def _first_page(you, site):
    you.arrive(site, f"/link/{Keys(site.ours.archive, OPERATOR).setup().token}")


def start(you, site):
    _first_page(you, site)
    you.fill(association="Gli Amici della Veglia", username="rosa", password=PASSWORD)
    you.press("Save and sign in", "Curate")
    you.sees("To do, when you can")
    you.press("Accounts and invitations")
    you.fill(label="Bruno")
    you.picture("invitation", "#invite", height=700)
    you.press("Make the invitation")
    expect(link := you.page.locator("#secret textarea")).to_have_value(re.compile("/link/"))
    invitation = link.input_value()
    you.page.keyboard.press("Escape")
    you.press("Sign out")
    you.page.locator("a[href^='/sign-in']").or_(you.page.locator("[name=username]")).first.wait_for()
    you.page.goto(invitation)
    you.fill(username="bruno", password=PASSWORD)
    you.press("Save and sign in", "Sign out")
    you.page.locator("a[href^='/sign-in']").or_(you.page.locator("[name=username]")).first.wait_for()
    you.page.goto("/sign-in")
    _sign_in(you)


def _sign_in(you):
    you.fill(username="rosa", password=PASSWORD)
    you.page.keyboard.press("Enter")
    you.control("Curate")


def _set_up(you, *players):
    you.press("Play")
    you.open("OCAnto")
    for place, name in enumerate(players):
        you.page.locator("[name='people[].name']").nth(place).fill(name)
    you.page.locator("main details > summary").first.click()
    you.page.locator("main details [type=checkbox]").first.uncheck()


def evening(you, site):
    _set_up(you, "Nives", "Tullio")
    you.press("Let’s begin")
    standing(you.page).wait_for()
    for step in ("Let the archive throw", "Undo the last move"):
        before = standing(you.page).get_attribute("data-move")
        you.press(step)
        expect(standing(you.page)).not_to_have_attribute("data-move", before)
    throw(you.page, 5, 4)
    you.picture("table", ".top", "#board", width=1200, height=800)
    throw(you.page, 4)
    you.sees("Record the voice", "Entrust something to the Register", "Phones and projector")
    you.press("Correct or stop")
    with moving(you.page):
        you.press("Stop the game here")

    _set_up(you, "Ada", "Gino")
    you.field("We are copying a past evening from paper").check()
    you.fill(played_on="2019-03-07")
    you.press("Let’s begin")
    throw(you.page, 5, 4)
    you.press("Look after this evening", "Evenings")


def _person(you):
    you.press("Curate", "People and consent")
    you.open(NARRATOR)


def _consent(you, words, voice):
    for question, level in (("words", words), ("voice", voice)):
        you.page.locator(f"#consent-form [name={question}][value={level}]").check()


def consent(you, site):
    you.press("Curate", "The consent form", "Curate", "People and consent")
    you.sees("Names that look alike")
    you.press("Add a person")
    you.page.locator("form[data-api] [name=name]").fill(NARRATOR)
    you.page.keyboard.press("Enter")
    _consent(you, "public", "researchers")
    you.page.locator("[name=named]").check()
    you.picture("consent", "#consent-form", "label:has([name=named])")
    you.press("Note the consent")
    you.saved()
    you.press("Attach the signed form")
    you.page.locator("#consent [type=file]").set_input_files(_file("modulo.jpg", _scan("ago")))
    you.page.locator("#consent form:has([type=file]) button").last.click()
    you.saved()
    you.sees("See it as the public does")


def files(you, site):
    you.press("Curate", "Inbox")
    scans = [_file(f"IMG_041{n}.jpg", _scan(each)) for n, each in enumerate(("falo", "banda"))]
    you.field("Choose files").set_input_files([*scans, _file("nastro.ogg", make_media("ogg", 3))])
    rows = you.page.locator("#files > li")
    expect(rows).to_have_count(3)
    _work(site)
    expect(you.page.locator("[data-preparing]")).to_have_count(0)
    for n, title in enumerate(("Il falò del 1962", "La banda in piazza", "Ottavia racconta")):
        rows.nth(n).locator("[data-title]").fill(title)
        rows.nth(n).locator("[data-tick]").check()
    you.picture("inbox", "#unsorted", "#files > li:nth-child(2)")
    you.sees("Nobody is in them")
    _pick(you, "Who is heard or seen")
    you.press("Save: they are sorted")
    expect(rows).to_have_count(0)
    you.press("Curate", "Work in the background")


def _pick(you, field):
    you.page.get_by_role("textbox", name=you.name(field)).fill(NARRATOR)
    you.page.get_by_role("button", name=NARRATOR).first.click()


def transcripts(you, site):
    you.press("Curate", "Speech models")
    you.control("Download and install")
    ear = Ear(site.ours, "Il falò si accendeva sul dosso.", "Si vedeva da tutta la valle.")
    you.press("Curate", "Drafts of transcripts")
    you.page.locator("li", has_text="Ottavia racconta").get_by_role("checkbox").check()
    you.press("Draft their transcripts")
    you.page.locator("[data-drafting]").first.wait_for()
    assert ear.work() == {"done": 1}
    you.press("Curate", "Recordings, photographs and documents")
    you.open("Ottavia racconta")
    recording = you.page.url
    you.press("Open the transcript editor")
    you.page.locator("#cues [data-field=text] textarea").first.click()
    with you.page.expect_response(lambda answer: answer.request.method != "GET") as saving:
        you.control("Mark it as checked").click()
    assert saving.value.ok
    you.page.goto(recording)
    you.press("Look after the recording and its transcript")
    you.sees("Give it to a member", "Close or erase a part", "Who may see it")

    _search(you, "mulino")
    you.open("L’ultima mugnaia")
    you.press("Open the transcript editor")
    you.page.locator("#cues [data-field=text] textarea").first.click()
    you.picture("editor", "#editor", width=1000, height=590, margin=0)


def entries(you, site):
    you.press("Curate", "Write an entry")
    you.fill(title="La minestra di ortiche")
    _pick(you, "Who keeps it")
    you.press("Put it in the Register")
    you.sees("Add photos or sound", "Withdraw or erase", "Who may see it")
    you.press("Correct it")
    you.sees("Hide the earlier wordings")

    you.press("Curate", "Import a file")
    you.page.locator("[type=file]").set_input_files(_file("schede.csv", (HEADERS[you.language] + ROWS).encode()))
    you.press("See the preview")
    you.page.wait_for_url(re.compile("/curate/imports/"))
    you.picture("spreadsheet", "#columns", "#columns .pair", margin=0)
    you.page.locator("main button.primary").last.click()
    you.saved()
    you.press("Curate", "Import a file")
    you.sees("The lists imported so far", "Withdraw")


def finding(you, site):
    you.press("Curate", "Words that mean the same")
    _search(you, "mulino")
    you.sees("Export these results")
    ticks = you.page.locator("label.tick input")
    for n in (0, 3):
        ticks.nth(n).check()
    you.picture("search", ".heard-in")
    you.control("Add to a collection").click()
    you.page.wait_for_url(re.compile("/collect"))
    you.fill(title="Attorno al mulino")
    you.press("Make the collection", "Arrange and change it", "Collections")

    _search(you, "ricuce torrente")
    you.open("La vecchia che ricuce il torrente")
    entry = you.page.url
    you.press("Find and link retellings")
    you.fill(find="mulino")
    you.page.keyboard.press("Enter")
    you.page.wait_for_url(re.compile("find="))
    you.press("Link it")
    you.saved()
    you.page.goto(entry)
    you.press("See them side by side")


def places(you, site):
    you.press("Curate", "Put names on the map")
    you.page.locator("#names li", has_text="Prato del Mai").get_by_role("link", name=you.name("Place it")).click()
    you.page.locator(".leaflet-container").click(position={"x": 200, "y": 90})
    you.field("Keep it rough, as for a narrator’s home").check()
    you.press("Save")
    you.saved()
    you.page.set_viewport_size({"width": 700, "height": 700})
    you.press("Map")
    you.picture("map", ".leaflet-container", width=700, height=800)


def taking_back(you, site):
    _person(you)
    you.press("They changed their mind")
    _consent(you, "members", "members")
    you.press("Note the consent")
    you.saved()
    you.press("Make a card with a new link")
    you.page.wait_for_url(re.compile("/card"))
    you.page.goto("/curate")
    you.press("What narrators ask")
    _person(you)
    you.press("Erase this person")
    you.fill(word=you.page.locator("[name=word]").get_attribute("data-word"))
    you.picture("erasure", "section.card:has(+ #erase)", "#erase")
    you.press("Erase for good")
    you.page.wait_for_url(re.compile("/curate/erased"))


def exports(you, site):
    you.press("Curate", "Export")
    you.sees("Who is it for?", "To read and print", "For Excel", "For the region’s inventory", "To deposit")
    you.press("Researchers", "Everyone")
    you.picture("export", "#level")
    card = you.page.locator(".purposes > li").filter(has=you.page.get_by_text(you.name("For the town council")))
    with you.page.expect_download() as report:
        card.locator(".button").first.click()
    assert "word/document.xml" in ZipFile(report.value.path()).namelist()


def website(you, site):
    you.press("Curate", "Your website")
    you.sees("Make it in a folder")
    you.picture("website", "#make")
    you.press("Make it as a zip")
    you.page.locator("#running .card").wait_for()
    _work(site)
    with you.page.expect_download() as made:
        you.press("Download the site")
    assert any(each.endswith("index.html") for each in ZipFile(made.value.path()).namelist())
    you.field("The address of your website").fill("https://veglia.example.org")
    you.press("Save")
    you.saved()
    you.control("Publish it again")


def backups(you, site, stick):
    """Gives the key, as it is on the sheet."""
    you.press("Curate", "Automatic backups")
    you.fill(current=PASSWORD)
    you.press("Make the key")
    you.control("Print")
    key = you.page.locator("#recovery-key").inner_text()
    you.press("I have it on paper")
    you.page.locator("#proof textarea").fill(key)
    you.press("Check the key")
    you.saved()
    you.press("Choose a folder")
    for folder in (stick.parent, stick):
        you.open(folder.name)
    you.press("Back up here")
    you.page.wait_for_url(re.compile("/curate/backups$"))
    return key


def wait_for_the_backup(you, stick):
    expect(you.page.locator("#standing .notice")).to_contain_text(re.compile(r"\d:\d\d"))
    assert list(stick.glob("*/snapshots/*/record.json"))


def restoring(you, new_site, stick, key):
    _first_page(you, new_site)
    you.press("Restore a backup")
    for folder in (stick.parent, stick):
        you.open(folder.name)
    you.fill(key=key)
    you.press("See what it holds")
    you.picture("restore", "#holds", height=800)
    you.field("This is only a trial").check()
    you.press("Restore this backup")
    you.page.locator("[name=username]").wait_for()
    you.page.goto("/sign-in")
    _sign_in(you)
    _search(you, "conta mugnaio")
    you.open("La conta del mugnaio")


PARTS = (start, evening, consent, files, transcripts, entries, finding, places, taking_back, exports, website)
