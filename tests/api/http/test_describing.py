from tests.archive.recordings.described import interview, narrator
from tests.jobs import run_jobs
from tests.media import make_media


def upload(client, saved):
    begun = client.post("/api/v1/uploads", json={"size": len(saved)}).json()["id"]
    client.patch(f"/api/v1/uploads/{begun}", content=saved, headers={"Upload-Offset": "0"})
    return begun


def test_a_file_is_described_as_it_is_added_and_its_name_stays_inside(client, browser, ours):
    form = {"file_name": "nonna Bice.png", "place": "Andalo", "speakers": [narrator(ours, "Nella")], "level": "public"}
    added = client.post("/api/v1/recordings", json=form | {"upload": upload(client, make_media("png"))}).json()
    url, outsider = f"/api/v1/recordings/{added['id']}", browser()

    assert (client.get(url).json()["name"], outsider.get(url).json()["place"]) == ("nonna Bice.png", "Andalo")
    for address in (url, f"{url}/media", f"{url}/history", "/api/v1/recordings", "/recordings", url[7:]):
        answer = outsider.get(address)
        assert (answer.status_code, "Bice" in f"{answer.headers}{answer.text}") == (200, False), address

    seen = client.get(url).json()["version"]
    assert [client.patch(url, json={"place": each, "seen": seen}).status_code for each in (None, "Fai")] == [200, 412]
    for wrong in ({}, {"title": 3}, {"title": {"withheld": True}}, {"entry": "x"}, {"maker": ["a"]}, {"colour": "red"}):
        assert client.patch(url, json=wrong).status_code == 422, wrong
    assert client.get(url).json()["place"] is None


def test_a_page_says_that_a_copy_failed_and_offers_outsiders_no_original_that_they_may_not_have(browser, ours):
    photograph = interview(ours, make_media("png"), speakers=[narrator(ours, "Nella")])
    (original,) = ours.archive.media.stored()
    ours.archive.media.path(original).write_bytes(b"damaged")
    run_jobs(ours.archive)

    page = browser().get(f"/recordings/{photograph}").text

    assert browser().get(f"/api/v1/recordings/{photograph}/copy/state").json()["state"] == "failed"
    assert ("data-failed" in page, f' src="/api/v1/recordings/{photograph}/media"' in page) == (True, False)
