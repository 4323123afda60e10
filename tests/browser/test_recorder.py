"""The recorder on a player's phone, and in browsers that keep little or nothing."""

from playwright.sync_api import expect

from archive.accounts.tokens_and_links import Keys
from domain.privacy.levels import OPERATOR
from tests.association import ocanto_record, tells
from tests.browser.site import INSECURE_HOST, PHONE
from tests.browser.tables import press
from tests.browser.test_live_tables import BYTES_HEARD, recordings
from tests.media import make_media

SAFARI = """const add = IDBObjectStore.prototype.add;
IDBObjectStore.prototype.add = function (piece) {
    const hasBlob = Object.values(piece).some((each) => each instanceof Blob);
    if (window.full || hasBlob) throw new DOMException("", "UnknownError");
    return add.call(this, piece);
};"""
AS_RELEASED = """([game, bytes]) => new Promise((done) => indexedDB.open("custode", 1).onsuccess = ({target}) => {
    const writing = target.result.transaction(["takes", "pieces"], "readwrite");
    writing.objectStore("takes").put({id: "1 old", game, draft: "gone", target: {game}});
    for (const part of [bytes.slice(0, 99), bytes.slice(99)])
        writing.objectStore("pieces").put({take: "1 old", blob: new Blob([new Uint8Array(part)])});
    writing.oncomplete = () => done();
})"""


def record_a_little(page):
    page.locator("#moves").get_by_role("button", name="Record the voice").first.click()
    while not page.evaluate(BYTES_HEARD):
        expect(page.locator("#takes")).to_contain_text("Recording.")


def test_a_phone_that_refuses_blobs_records_in_the_circle_and_the_replay_has_it(site, ours):
    game = ours.add(ocanto_record(rules={}))
    link = f"/seat/{Keys(ours.archive, OPERATOR).seat(game, 'Anna').token}"
    page = site.open(link, size=PHONE, permissions=["microphone"])
    page.evaluate(SAFARI + "0")
    page.on("dialog", lambda leaving: leaving.accept())

    record_a_little(page)
    page.locator("#takes").get_by_role("button", name="Stop").click()
    expect(page.locator("#takes")).to_contain_text("is ready")
    expect(page.locator("#takes").get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(page.locator("#takes")).to_contain_text("is ready")
    page.locator("#moves").get_by_label("What would you like kept?").fill("Ninna nanna")
    press(page.locator("#moves"), "Entrust it to the Register")

    expect(page.locator("#toast")).to_contain_text("Recording saved.")
    assert [(each.move, each.seconds > 0.5) for each in recordings(ours, game)] == [(1, True)]

    page = site.open(link, size=PHONE, address=site.address.replace("127.0.0.1", INSECURE_HOST))
    page.locator("#register summary").first.click()
    page.locator("#register").get_by_role("button", name="Record the voice").click()
    expect(page.locator("#register").get_by_role("alert")).to_contain_text("over HTTPS. Record with the phone’s own")


def test_a_browser_that_stores_nothing_warns_at_once_and_loses_nothing_nor_does_an_upgrade(site, ours):
    game, old = ours.add(ocanto_record(tells("")[0])), make_media("ogg")
    page = site.open(f"/games/{game}/table", "member", permissions=["microphone"])
    page.evaluate(f"import('/static/takes.js').then((takes) => takes.all()); {SAFARI} window.full = true")

    record_a_little(page)
    expect(page.locator("#takes").get_by_role("alert")).to_contain_text("cannot store the recording")
    expect(page.locator("#takes")).to_contain_text("Recording.")
    press(page, "Trial passed")
    expect(page.locator("#toast")).to_contain_text("Recording saved.")
    expect(page.locator("#takes")).to_be_empty()

    page.evaluate(AS_RELEASED, [game, list(old)])
    page.reload()
    expect(page.locator("#toast")).to_contain_text("Recording saved.")
    told, recovered = recordings(ours, game)
    assert (told.move, told.seconds > 0.5, recovered.move) == (2, True, None)
    assert page.request.get(f"/api/v1/recordings/{recovered.id}/media").body() == old
