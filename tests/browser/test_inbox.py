"""From a folder to sorted files."""

from playwright.sync_api import expect

from tests.browser.site import barriers
from tests.jobs import run_jobs
from tests.media import make_media, make_photograph, make_tagged_photograph

SMALL_PIECES = """const slice = File.prototype.slice;
File.prototype.slice = function (from, to = Infinity) { return slice.call(this, from, Math.min(to, from + 20000)) }"""


def drop(page, *paths):
    """As the operating system does it."""
    devtools, data = page.context.new_cdp_session(page), {"items": [], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": 200, "y": 200, "data": data | {"files": list(map(str, paths))}}
        devtools.send("Input.dispatchDragEvent", event)


def row(page, name):
    return page.locator(f'#files > li[data-name="{name}"]')


def test_a_dropped_folder_is_stored_listed_and_sorted(site, ours, tmp_path):
    files = {
        "1.jpg": make_tagged_photograph("jpeg", taken="2019:05:12 10:00:00"),
        "dentro/2.png": make_photograph("png"),
        "dentro/ancora/3 <i>.png": make_photograph("png"),
        "4.ogg": make_media("ogg", 0.3),
        "appunti.txt": b"Non sono un suono.",
        **dict.fromkeys((".DS_Store", "dentro/Thumbs.db", "__MACOSX/1.jpg"), b"litter"),
    }
    for name, content in files.items():
        (path := tmp_path / "sagra" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    entry, page = ours.enter("La sagra"), site.open("/curate", "member")
    page.get_by_role("link", name="Inbox").click()
    page.wait_for_load_state()

    drop(page, tmp_path / "sagra")

    expect(page.locator("[data-count]")).to_have_text("In the archive: 4 of 5. Not taken: 1.")
    expect(page.locator("[data-refused] li")).to_contain_text(["sagra/appunti.txt"])
    expect(page.locator("#files > li")).to_have_count(4)
    expect(row(page, "2.png")).to_contain_text("The very same file is also here: 3 <i>.png")
    expect(row(page, "1.jpg")).to_contain_text("The file’s own date: 12 May 2019.")
    expect(page.locator("[data-warnings]")).to_contain_text("already had this very file")
    with page.expect_response("**/copy/state") as looked:
        expect(page.locator("[data-preparing]")).to_have_count(4)
    assert looked.value.ok
    run_jobs(ours.archive)
    expect(page.locator("[data-preparing]")).to_have_count(0)
    row(page, "2.png").get_by_role("textbox").fill("Il palo della cuccagna")
    row(page, "1.jpg").get_by_role("checkbox").click()
    row(page, "3 <i>.png").get_by_role("checkbox").click(modifiers=["Shift"])
    expect(row(page, "4.ogg").locator("audio")).to_be_visible()
    expect(row(page, "1.jpg").locator("img")).not_to_have_js_property("naturalWidth", 0)
    assert barriers(page) == []
    form = page.locator("#sort")
    form.get_by_label("Entry of the Register").fill("sagra")
    form.get_by_role("radio", name="La sagra").check()
    form.get_by_role("textbox", name="Who is heard or seen").fill("Rosa Neri")
    form.get_by_label("Each file’s own date").check()
    form.get_by_role("button", name="Save: they are sorted").click()

    expect(page.locator("#outcomes summary")).to_have_text("Saved: 3 of 3.")
    expect(page.locator("#total")).to_have_text("One file to sort")
    assert sorted((each.name, each.date) for each in ours.item(entry).recordings) == [
        ("1.jpg", "2019-05-12"),
        ("3 <i>.png", None),
        ("Il palo della cuccagna", None),
    ]
    assert len(ours.people()["Rosa Neri"]) == 1


def test_uploads_go_on_after_a_cut_and_after_a_reload_and_add_nothing_twice(site, ours):
    song, scan = make_media("wav", 3), make_photograph("png")
    files = [{"name": name, "mimeType": "", "buffer": each} for name, each in (("a.wav", song), ("b.png", scan))]
    page, sent, cut_from = site.open("/curate/inbox", "member"), [], [20_000]
    page.context.add_init_script(SMALL_PIECES)
    page.reload()
    page.on("dialog", lambda leaving: leaving.accept())

    def network(route):
        offset = int(route.request.headers.get("upload-offset", 0))
        if offset >= cut_from[0]:
            return route.abort()
        sent.append(offset)
        return route.continue_()

    page.route("**/uploads/*", network)
    page.get_by_label("Choose files").set_input_files(files)
    expect(page.locator("[data-cut]")).to_be_visible()
    expect(page.locator("[data-count]")).to_contain_text("1 of 2")
    with page.expect_request(lambda request: request.headers.get("upload-offset") == "40000"):
        cut_from[0] = 40_000
    page.reload()
    cut_from[0] = len(song)
    page.get_by_label("Choose files").set_input_files(files)

    expect(page.locator("[data-count]")).to_have_text("In the archive: 2 of 2. Of those, already there: 1.")
    expect(page.locator("#files > li")).to_have_count(2)
    assert [each for each in sent if each] == list(range(20_000, len(song), 20_000))
    assert page.request.get(f"/api/v1/recordings/{row(page, 'a.wav').get_attribute('data-id')}/media").body() == song
