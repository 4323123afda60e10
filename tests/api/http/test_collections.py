"""Collections through the API and the command line."""

import pytest

from tests.projections.collections.shelf import Shelf

pytestmark = pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)


def test_a_researcher_gathers_arranges_exports_and_withdraws(ours, browser):
    shelf, theirs = Shelf(ours), browser(headers=ours.bearer("researcher"))
    form, once = {"title": " Pane ", "items": [shelf.entry, shelf.excerpt]}, {"Idempotency-Key": "1"}
    made, again = (theirs.post("/api/v1/collections", json=form, headers=once) for _ in range(2))
    at = made.headers["location"]

    assert (made.status_code, again.json(), theirs.get("/api/v1/collections").json()["total"]) == (201, made.json(), 1)
    assert theirs.post(f"{at}/pieces", json={"search": {"q": "forno"}}).json()["added"] == 1
    theirs.post(f"{at}/order", json={"piece": shelf.telling, "to": 1})
    theirs.post(f"{at}/removals", json={"pieces": [shelf.entry]})
    theirs.patch(at, json={"introduction": "Due voci."})
    shown = theirs.get(at).json()
    assert (shown["title"], shown["introduction"], shown["level"]) == ("Pane", "Due voci.", "researchers")
    assert [each["key"] for each in shown["items"]] == [shelf.telling, shelf.excerpt]
    assert "lanterna" in theirs.get(f"/api/v1/exports/vtt?collection={shown['id']}").text
    assert (
        browser().get(at).status_code == browser().get(f"/api/v1/exports?collection={shown['id']}").status_code == 404
    )
    page = theirs.get("/exports", params={"collection": shown["id"], "as": "public", "lang": "en"}).text
    assert ("without its title" in page, f"/bag?collection={shown['id']}" in page) == (True, True)
    assert (theirs.put(f"{at}/withdrawal").status_code, theirs.get(at).json()["withdrawn"]) == (204, True)


def test_bad_input_is_refused_by_name_and_stores_nothing(ours, client):
    entry = ours.enter("Voce")
    at = client.post("/api/v1/collections", json={"title": "Pane", "items": [entry]}).headers["location"]
    size = ours.archive.log.size()
    for method, path, body, named in (
        ("POST", "/api/v1/collections", '{"title": " "}', "title"),
        ("POST", "/api/v1/collections", '{"title": "a", "introduction": {"withheld": true}}', "introduction"),
        ("POST", "/api/v1/collections", '{"title": "a", "search": {"filters": {"colour": "red"}}}', "colour"),
        ("POST", "/api/v1/collections", '{"title": "a", "search": {"filters": {"place": "\\ud800"}}}', ""),
        ("POST", f"{at}/pieces", '{"items": ["\\u0000"]}', "neither an id"),
        ("POST", f"{at}/pieces", "{}", "Nothing was picked"),
        ("POST", f"{at}/order", f'{{"piece": "{entry}", "to": 0}}', "to"),
        ("PATCH", at, '{"title": null}', "at least one field"),
        ("POST", "/api/v1/bulk-changes", f'{{"items": ["{entry}"]}}', "a level, a tag or a place"),
        ("POST", "/api/v1/bulk-changes", '{"tag": "a"}', "items"),
    ):
        answer = client.request(method, path, content=body)
        assert (answer.status_code, named in answer.text) == (422, True), body
    assert ours.archive.log.size() == size


def test_an_operator_does_the_same_and_changes_many_things_at_once(ours, custode, tmp_path):
    first, second = (ours.enter(title, level="public") for title in ("Pane nero", "Pane bianco"))

    made = custode.json("collection", "create", "Pani", second, "--search", "pane")["id"]
    custode.run("collection", "move", made, first, "1")
    assert [each["key"] for each in custode.json("collection", "show", made)["items"]] == [first, second]
    exported = custode.run("export", "csl", "--as", "public", "--collection", made, "--out", "-")
    assert ("Pane nero" in exported.stdout, "title and introduction are left out" in exported.stderr) == (True, True)

    asked = ("bulk", "--search", "pane", "--level", "members", "--tag", "forno")
    assert "level: public -> members" in custode.run(*asked, typed="no\n", status=1).stdout
    assert ours.item(first).tags == []
    custode.run(*asked, typed="yes\n")
    assert (ours.item(first).tags, ours.item(second).level) == (["forno"], "members")
