"""Walks every route that the application has, as every kind of viewer. A new route is walked by itself."""

import re

import pytest
from starlette.routing import Route

from tests.api.planted_scene import PLANTED, VIEWERS
from tests.jobs import run_jobs


def test_no_route_is_left_out_of_the_description_that_the_walk_follows(scene):
    def hidden(routes):
        for route in routes:
            inner = getattr(route, "original_router", None)
            yield from (
                hidden(inner.routes)
                if inner
                else [route.path] * (not isinstance(route, Route) or not route.include_in_schema)
            )

    assert list(hidden(scene.app.routes)) == ["/openapi.json"]


@pytest.mark.parametrize(
    ("new_settings", "viewer"),
    [
        *(pytest.param("sqlite", each, marks=[pytest.mark.long] * (each == "admin")) for each in VIEWERS),
        ("postgresql", "member"),
        pytest.param("postgresql", "public", marks=pytest.mark.long),
    ],
    indirect=["new_settings"],
)
def test_a_viewer_is_shown_what_they_may_see_and_nothing_else(scene, viewer):
    run_jobs(scene.app.state.custode.archive)
    seen, cards = set(), set()
    for given, response in scene.reads(viewer):
        assert response.status_code < 500, response.url
        assert "default-src 'none'" in response.headers["content-security-policy"]
        shown = f"{response.headers} {response.text}"
        if response.status_code >= 400:
            # An error may repeat what was typed, which tells the viewer nothing.
            shown = re.sub("|".join(f"“{re.escape(str(value))}”" for value in given.values()) or "^", "", shown)
        elif "q" in given and not response.url.path.endswith("/gazetteer"):
            shown = re.sub(r'"word":"\w+"', "", shown)
            seen |= (
                {given["q"]} & PLANTED.keys() if response.json()["total"] and not response.json()["widened"] else set()
            )
        seen |= {secret for secret in PLANTED if secret.lower() in shown.lower()}
        for hand in re.findall(r'"hand":\[([\d,]+)\]|"value":"(\d\d?)"|"cards": (\{.*?\})|gets ([\d ,and]+)', shown):
            cards |= {int(number) for number in re.findall(r"\d+", "".join(hand))}

    assert seen == {secret for secret, allowed in PLANTED.items() if viewer in allowed}
    assert cards == ({13} if viewer == "seat" else set())


@pytest.mark.parametrize(
    ("viewer", "totals"),
    [("public", [2, 4, 1]), ("researcher", [2, 5, 1]), ("member", [3, 11, 1]), ("archivist", [6, 16, 2])],
)
def test_a_count_is_of_what_the_viewer_may_see(scene, viewer, totals):
    paths = [f"/api/v1/{each}?limit=0" for each in ("games", "register", "worlds")]

    assert [scene.clients[viewer].get(path).json()["total"] for path in paths] == totals


@pytest.mark.long
@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_beyond_their_own_routes_a_narrator_is_answered_as_the_public_is(scene):
    for (_given, theirs), (_same, publics) in zip(scene.reads("narrator"), scene.reads("public"), strict=True):
        if not theirs.url.path.startswith(("/api/v1/narrator/", "/oai")) and theirs.url.path != "/api/v1/narrator":
            assert (theirs.status_code, theirs.text) == (publics.status_code, publics.text), theirs.url


def test_a_refused_move_suggests_and_repeats_only_what_the_mover_may_see(scene):
    act = {"move": "act", "player": "Anna", "action": "plan", "text": "x", "mentions": ["Elementochius"]}

    refusal = scene.clients["member"].post(f"/api/v1/games/{scene.live}/moves", json=act).text

    assert "Elementosoci" in refusal
    assert "Elementochiuso" not in refusal
