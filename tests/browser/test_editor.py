import pytest
from playwright.sync_api import expect

from api.http.authentication import COOKIE
from archive.accounts.credentials import Credentials
from archive.state.items import find_recording
from domain.privacy.levels import OPERATOR, PUBLIC
from tests.browser.desk import MARKUP, agreeing, press, said
from tests.browser.site import PHONE, barriers
from tests.curator import cues, sound
from tests.editing import Page, draft
from tests.jobs import run_jobs
from tests.media import make_media


class Editor:
    """The page, as somebody at a keyboard has it."""

    def __init__(self, site, recording, role="archivist", **options):
        self.archive, self.recording = site.ours.archive, recording
        self.page = agreeing(site.open(f"/recordings/{recording}", role, **options))
        self.page.locator(f"[href='/recordings/{recording}/edit']").click()
        self.fields = self.page.locator("[data-field=text] textarea")
        self.ready()

    def ready(self):
        expect(self.page.locator("#cues textarea:focus")).to_have_count(1)

    def keys(self, *chords):
        for chord in chords:
            self.page.keyboard.press(chord)

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def append(self, place, text):
        self.fields.nth(place).focus()
        self.keys("End")
        self.type(text)

    def hear(self, second):
        self.page.evaluate("(second) => (sound.pause(), (sound.currentTime = second))", second)

    def shows(self, *texts):
        expect(self.page.locator("[data-field=text] > div")).to_have_text(list(texts))
        assert self.fields.evaluate_all("fields => fields.map((each) => each.value)") == list(texts)

    def saved(self, *names):
        self.keys("Control+s")
        expect(self.page.locator("#state")).to_have_text("All saved")
        assert self.kept() == ""
        stored = Page(self.archive, self.recording)
        return list(zip(*map(stored.each, names), strict=True)) if len(names) > 1 else stored.each(*names)

    def kept(self):
        return self.page.evaluate("[...Object.values(sessionStorage), ...Object.values(localStorage)].join()")

    def reload(self):
        self.page.reload()
        self.ready()


@pytest.fixture
def recording(ours):
    return ours.attach(sound(), speakers=["Anna", "Bruno"])


def test_a_member_types_along_from_nothing_by_keyboard(site, ours, recording):
    anna, bruno = ours.person("Anna"), ours.person("Bruno")
    editor = Editor(site, recording, "member")
    page = editor.page
    editor.keys("Control+u", "Escape")
    page.wait_for_function("() => sound.currentTime > 0 && sound.playbackRate === 0.9")
    editor.hear(3.5)
    editor.keys("Control+j")
    assert page.evaluate("sound.currentTime") == 0.5

    editor.keys("Control+1")
    editor.type("Chi faceva il pane? Perch")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    editor.type("é ")
    # AltGr, as Windows gives it.
    editor.keys("Control+Alt+e", "Control+Alt+2")
    editor.hear(1)
    editor.keys("Shift+Enter")
    editor.type(MARKUP)
    editor.keys("Control+o")
    editor.type("a picture")
    editor.hear(2.5)
    editor.keys("Enter", "Control+3")
    page.get_by_label("The speaker’s name").fill("Carla")
    editor.keys("Enter")
    expect(page.locator("#speakers")).to_contain_text("Carla")
    editor.hear(3.5)
    editor.type("U furnu")

    assert editor.saved("start_ms", "end_ms", "speaker", "text", "translation", "state") == [
        (0, 1000, anna, "Chi faceva il pane? Perché", None, "checked"),
        (1000, 2500, bruno, MARKUP, "a picture", "checked"),
        (2500, 3500, ours.person("Carla"), "U furnu", None, "checked"),
    ]
    assert page.locator("#injected").count() == 0
    editor.keys("Tab")
    expect(page.locator("#cues :focus")).to_have_count(1)
    editor.keys("Tab")
    expect(page.locator("#toolbox :focus")).to_have_count(1)

    run_jobs(ours.archive)
    expect(page.locator("#drawing")).to_be_hidden()
    editor.fields.first.click()
    handle = page.locator("[part~=region-handle-right]").bounding_box()
    page.mouse.move(handle["x"] + 7, handle["y"] + 20)
    page.mouse.down()
    page.mouse.move(handle["x"] + 7 - page.locator("#waveform").bounding_box()["width"] / 8, handle["y"] + 20, steps=4)
    page.mouse.up()
    assert editor.saved("end_ms")[0] == pytest.approx(500, abs=50)
    for role in ("member", None):
        assert "/edit" not in site.open(f"/recordings/{recording}", role).content()


def test_a_draft_is_corrected_as_it_arrives(site, ours, recording):
    editor = Editor(site, recording, bypass_csp=True)
    page = editor.page
    draft(ours.archive, recording, "🍞 il lievito, madre", "nel forno")
    editor.keys("Control+s")
    editor.shows("🍞 il lievito, madre", "nel forno")
    expect(page.locator("#cues .badge")).to_have_text(["Machine’s draft"] * 2)
    editor.keys("Control+d", "Control+d", "Control+d")
    editor.type("lievitu")
    expect(page.locator("mark.doubtful")).to_have_text(["🍞", "il", "madre", "nel", "forno"])
    draft(ours.archive, recording, "il forno e il fornaio", since=2)
    assert editor.saved("state") == ["amended", "drafted", "drafted"]
    editor.keys("ArrowRight", "Enter")
    assert editor.saved("text", "start_ms")[:2] == [("🍞 il lievitu,", 0), ("madre", 300)]

    editor.keys("Control+2", "End", "Delete")
    said(page, "They had different speakers.")
    assert editor.saved("text", "speaker")[1] == ("madre nel forno", None)
    editor.keys("Control+z")
    assert editor.saved("text", "speaker", "end_ms")[1:3] == [
        ("madre", ours.person("Bruno"), 1000),
        ("nel forno", None, 2000),
    ]
    editor.keys("Control+y", "Control+Enter", "Control+f")
    editor.type("FORNO")
    page.get_by_label("Replace with").fill("$& furnu")
    expect(page.locator("#finding output")).to_have_text("Found: 2")
    assert barriers(page) == []
    press(page, "Replace all")
    editor.keys("Escape", "Control+z", "Control+Shift+z")
    assert editor.saved("text", "state") == [
        ("🍞 il lievitu,", "amended"),
        ("madre nel $& furnu", "checked"),
        ("il $& furnu e il fornaio", "amended"),
    ]
    press(page, "Keys and help")
    expect(page.get_by_role("row", name="Back three seconds")).to_contain_text("Ctrl+J")
    assert barriers(page) == []


def test_nothing_is_lost_or_stored_twice(site, ours, recording):
    editor = Editor(site, recording)
    page, context = editor.page, editor.page.context
    state = page.locator("#state")

    page.route("**/edits", lambda route: (route.fetch(), route.abort()), times=1)
    editor.type("prima")
    editor.keys("Control+s")
    expect(state).to_have_text("Not saved yet")
    context.set_offline(True)
    editor.type(" riga")
    editor.keys("Enter")
    editor.type("seconda")
    page.route("**/edits", lambda route: route.abort())
    context.set_offline(False)
    page.goto("/curate")
    page.unroute("**/edits")
    page.go_back()
    editor.shows("prima riga", "seconda")
    assert editor.saved("text") == ["prima riga", "seconda"]

    own = context.cookies()[0]["value"]
    context.clear_cookies()
    editor.append(1, " riga")
    editor.keys("Control+s")
    expect(page.locator("#trouble")).to_contain_text("Sign in again")
    context.add_cookies([{"name": COOKIE, "value": site.session("admin"), "url": site.address}])
    editor.reload()
    editor.shows("prima riga", "seconda")
    context.add_cookies([{"name": COOKIE, "value": own, "url": site.address}])
    editor.reload()
    editor.shows("prima riga", "seconda riga")

    credentials = Credentials(ours.archive)
    account = credentials.viewer(own, "session").account
    with ours.archive.database.writing() as session:
        again = credentials.issue(session, "session", account, account=account).token
    context.add_cookies([{"name": COOKIE, "value": again, "url": site.address}])
    editor.append(0, "!")
    assert editor.saved("text") == ["prima riga!", "seconda riga"]

    page.route("**/edits", lambda route: route.abort())
    editor.append(1, " e ultima")
    beside = agreeing(context.new_page())
    beside.goto(page.url)
    expect(beside.locator("[data-field=text] > div")).to_have_text(["prima riga!", "seconda riga"])
    page.close()
    page = editor.page = beside
    editor.fields = page.locator("[data-field=text] textarea")
    editor.reload()
    assert editor.saved("text") == ["prima riga!", "seconda riga e ultima"]

    page.route("**/edits", lambda route: route.abort())
    editor.append(0, "?")
    assert "prima riga!?" in editor.kept()
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert editor.kept() == ""


def test_a_clash_shows_both_wordings_and_an_erasure_takes_what_is_unsaved(site, ours):
    recording = ours.attach(sound(), cues("<v Anna>il pane", "<v Anna>di Peppe", "<v Bruno>un segreto"), level="public")
    ours.consent("Anna", "public")
    editor, other = Editor(site, recording, bypass_csp=True), Page(ours.archive, recording)
    page = editor.page
    page.context.set_offline(True)
    editor.append(0, " nero")
    editor.append(2, " grosso")
    other.save(other.change(0, text="il pane bianco"))
    page.context.set_offline(False)
    press(page, "Compare and choose")
    expect(page.locator("#choices .told")).to_have_text(["il pane nero", "il pane bianco"])
    assert barriers(page) == []
    editor.reload()
    assert other.look().each("text") == ["il pane bianco", "di Peppe", "un segreto grosso"]
    press(page, "Compare and choose")
    press(page, "Take theirs")
    editor.shows("il pane bianco", "di Peppe", "un segreto grosso")
    editor.keys("Control+z")
    editor.fields.nth(1).fill("di un vicino")
    assert editor.saved("text")[:2] == ["il pane nero", "di un vicino"]
    press(page, "Hide the earlier wordings")
    said(page, "for archivists alone")
    stored = find_recording(ours.archive.log, recording).recording
    earlier = stored.earlier(other.each("key")[1:2])
    assert [bool(ours.archive.gate(viewer).read(earlier[0].text)) for viewer in (PUBLIC, OPERATOR)] == [False, True]

    page.route("**/api/v1/recordings/*/edit*", lambda route: route.abort())
    editor.append(0, " e duro")
    editor.fields.nth(2).focus()
    editor.keys("Home", "ArrowRight", "ArrowRight", "Enter")
    ours.erasure(stored.passage_id(stored.cues[2]), person=False).carry_out()
    page.unroute("**/api/v1/recordings/*/edit*")
    editor.keys("Control+s")
    said(page, "Your unsaved changes to it are gone too.")
    editor.keys("Control+z")
    editor.shows("il pane nero e duro", "di un vicino", "")
    expect(editor.fields.last).not_to_be_editable()
    assert "segreto" not in page.content() + editor.kept()
    press(page, "Compare and choose")
    press(page, "Keep mine")
    assert editor.saved("text") == ["il pane nero e duro", "di un vicino", None]

    ours.erasure(ours.person("Anna")).carry_out()
    editor.append(0, "!")
    editor.keys("Control+s")
    expect(page.locator("#trouble")).to_contain_text("erased")
    assert "il pane" not in page.content() + editor.kept()


def test_a_long_draft_on_a_mac_has_rows_only_near_the_caret(site, ours, recording):
    draft(ours.archive, recording, *(f"riga {number}" for number in range(200)))
    editor = Editor(site, recording)
    editor.page.add_init_script("Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})")
    editor.reload()
    editor.keys("Meta+f")
    editor.type("riga 191")
    editor.keys("Enter", "Escape", "ArrowLeft", "ArrowUp", "Delete")
    expect(editor.page.locator("#cues textarea:focus")).to_have_value("riga 190 riga 191")
    expect(editor.page.locator("#cues textarea:focus")).to_be_in_viewport()
    expect(editor.page.get_by_text("riga 0", exact=True)).to_have_count(0)
    assert editor.saved("text")[189:192] == ["riga 189", "riga 190 riga 191", "riga 192"]


def test_untimed_text_is_timed_against_a_video_by_touch(site, ours):
    recording = ours.attach(make_media("mp4", seconds=4), "Anna: il pane\n\nBruno: di segale\n")
    editor = Editor(site, recording, size=PHONE, has_touch=True, language="it")
    page = editor.page
    expect(page.locator("#toolbox video")).to_be_visible()
    page.get_by_role("button", name="Tutti i comandi").tap()
    for second in (0.5, 2):
        editor.hear(second)
        page.locator("[data-command=starts-here]").tap()
    page.locator("#end").fill("0:03,5")
    page.locator("#end").blur()
    page.locator("[data-command=save]").tap()
    expect(page.locator("#state")).to_have_text("Tutto salvato")
    stored = Page(ours.archive, recording)
    assert (stored.each("start_ms"), stored.each("end_ms")) == ([500, 2000], [2000, 3500])
