"""Opens every page as every kind of viewer, in the archive where secrets are planted."""

import html
import re
from itertools import cycle

import pytest

from api.pages.rendering import templates
from domain.games import GAMES
from domain.media.recordings import passage_id
from domain.quella_volta.objective_cards import OBJECTIVE_WORDINGS
from tests.api.planted_scene import EXCERPTS, PLANTED, READABLY, UPLOADS, VIEWERS, Scene

BROWSER = {"Accept": "text/html"}
NOT_ON_ANY_PAGE = {"OggS", "raccoltavecchia"}


def addresses(scene, viewer):
    """For each route of a page, what to open."""
    games, items, recordings = (scene.ids[each] for each in ("games", "register", "recordings"))
    seat = f"/seat/{scene.seat if viewer == 'seat' else 'x'}"
    elements = ("", "?element=Elementosoci", "?element=Elementosoc", "?element=Elementochius")
    people, uploads = scene.ids["people"], [scene.uploads.get(viewer, {}).get(each, "x") for each in UPLOADS]
    tools = ("", "/write", "/upload", "/imports", "/aliases", "/upkeep", "/accounts", "/identity", "/erased")
    return {
        **{f"/curate{each}": [f"/curate{each}"] for each in tools},
        "/exports": [
            f"/exports?{each}"
            for each in (
                "",
                "as=public&q=parola*",
                "format=modi",
                "format=report",
                f"recording={recordings[0]}",
                *(f"collection={each}" for each in scene.ids["collections"]),
                *(f"game={each}" for each in games[2:]),
            )
        ],
        "/curate/backups": ["/curate/backups"],
        "/curate/backups/folders": ["/curate/backups/folders"],
        "/map": ["/map", "/map?q=parola*&kind=entry"],
        "/curate/places": ["/curate/places", "/curate/places?placed=true"],
        "/curate/places/name": ["/curate/places/name?name=Riva"],
        "/curate/tiles": ["/curate/tiles"],
        "/curate/site": ["/curate/site"],
        "/curate/site/folders": ["/curate/site/folders"],
        "/guide": ["/guide"],
        "/guide/pictures/{language}/{file}": ["/guide/pictures/it/none.webp"],
        "/curate/speech": ["/curate/speech"],
        "/curate/jobs": ["/curate/jobs"],
        "/curate/drafts": ["/curate/drafts"],
        "/curate/inbox": ["/curate/inbox"],
        "/curate/assignments": ["/curate/assignments"],
        "/curate/consent-gaps": ["/curate/consent-gaps"],
        "/curate/requests": ["/curate/requests", "/curate/requests?settled=true"],
        "/curate/requests/{id}": [f"/curate/requests/{each}" for each in scene.ids["requests"]],
        "/curate/requests/{id}/erasure": [f"/curate/requests/{each}/erasure" for each in scene.ids["requests"]],
        "/people/{id}/card": [f"/people/{people[0]}/card"],
        "/my-stories": ["/my-stories"],
        "/my-stories/files/{id}": [f"/my-stories/files/{each}" for each in recordings],
        "/my-stories/{act}": ["/my-stories/consent", *(f"/my-stories/correction?story={each}" for each in items)],
        "/narrator/{token}": [f"/narrator/{scene.link if viewer == 'narrator' else 'x'}"],
        "/account": ["/account"],
        "/people": ["/people", "/people?without_consent=true", "/people?like=Nasco"],
        "/narrators/{id}": [f"/narrators/{each}" for each in people],
        "/people/similar": ["/people/similar"],
        "/people/{id}": [f"/people/{each}" for each in people[:3]],
        "/people/{id}/erasure": [f"/people/{people[0]}/erasure"],
        "/consent-form": [f"/consent-form?person={each}" for each in ("", "x", people[2])],
        "/curate/entries/{id}": [f"/curate/entries/{each}?q=parola*" for each in items[::4]],
        "/curate/erase/{id}": [f"/curate/erase/{each}" for each in (items[0], *recordings)],
        "/curate/games/{id}": [f"/curate/games/{each}" for each in games],
        "/curate/games/{id}/draws": [f"/curate/games/{each}/draws" for each in games],
        "/curate/games/{id}/moves/{move}": [
            f"/curate/games/{each}/moves/{n}" for each in (games[0], games[-1]) for n in (2, 9)
        ],
        "/curate/recordings/{id}": [f"/curate/recordings/{each}" for each in recordings],
        "/recordings": ["/recordings"],
        "/recordings/{id}/edit": [f"/recordings/{each}/edit" for each in recordings],
        "/curate/recordings": ["/curate/recordings"],
        "/curate/stretches": ["/curate/stretches", "/curate/stretches?need=clip"],
        "/curate/recordings/{id}/stretches": [f"/curate/recordings/{each}/stretches" for each in recordings],
        "/curate/recordings/{id}/cut": [f"/curate/recordings/{each}/cut?start=0&end=2" for each in recordings],
        "/curate/imports/{upload}": [f"/curate/imports/{each}" for each in uploads],
        "/curate/recordings/{id}/transcript/{upload}": [
            f"/curate/recordings/{recordings[0]}/transcript/{each}" for each in uploads
        ],
        "/": ["/"],
        "/logo.png": ["/logo.png"],
        "/curate/home": ["/curate/home"],
        "/labels/{id}": [f"/labels/{each}" for each in (*items[::4], scene.ids["collections"][-1])],
        "/calendar": ["/calendar"],
        "/calendar/{month}": ["/calendar/12", "/calendar/13"],
        "/timeline": ["/timeline"],
        "/timeline/{era}": ["/timeline/1950-1959?withdrawn=true"],
        "/static/{file}": ["/static/forms.js", "/static/none.js"],
        "/docs": ["/docs"],
        "/sign-in": ["/sign-in"],
        "/link/{token}": ["/link/x"],
        "/link/{token}/restore": ["/link/x/restore"],
        "/new": ["/new"],
        "/new/{game}": [f"/new/{game}" for game in (*GAMES, "chess")],
        "/generator": ["/generator"],
        "/games": ["/games", "/games?place=a&since=2020-01-01"],
        "/games/{id}": [
            f"/games/{each}{query}" for each in games for query in ("?corrections=true", "?at=1&brief=true")
        ],
        "/games/{id}/table": [f"/games/{each}/table" for each in games],
        "/games/{id}/projector": [f"/games/{each}/projector" for each in games],
        **{f"/seat/{{token}}{part}": [seat + part] for part in ("", "/cards", "/live", "/code")},
        "/register": ["/register", "/register?withdrawn=true", "/register?q=parola*", "/register?q=parolariservat"],
        "/concordance": ["/concordance", "/concordance?q=parola*&sort=left&tag=a&keeper=b"],
        "/filters": ["/filters?view=concordance"],
        "/filters/{filter}": ["/filters/keeper", "/filters/home", "/filters/game?order=count"],
        "/register/{id}": [f"/register/{each}" for each in (*items, *(passage_id(recordings[0], n) for n in (0, 1)))],
        "/recordings/{id}": [f"/recordings/{each}" for each in recordings],
        "/recordings/{id}/excerpts": [f"/recordings/{recordings[0]}/excerpts?version=1&cue={key}" for key in (0, 1)],
        "/recordings/{id}/excerpts/{code}": [f"/recordings/{recordings[0]}/excerpts/{each}" for each in EXCERPTS],
        "/collections": ["/collections", "/collections?withdrawn=true"],
        "/collections/{id}": [f"/collections/{each}" for each in scene.ids["collections"]],
        "/collections/{id}/arrange": [f"/collections/{each}/arrange" for each in scene.ids["collections"]],
        "/collect": ["/collect", "/collect?whole=true&q=parola*"],
        "/curate/bulk": ["/curate/bulk?whole=true"],
        "/retellings/{id}": [f"/retellings/{each}" for each in scene.ids["retellings"]],
        "/retellings/{id}/suggestions": [
            f"/retellings/{each}/suggestions?find=parola*" for each in scene.ids["retellings"]
        ],
        "/worlds": ["/worlds"],
        "/worlds/{name}": [f"/worlds/{name}{each}" for name in ("Brumalonga", "Mondochius") for each in elements],
    }


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_no_page_is_left_out_of_the_walk(ours, browser):
    scene = Scene(ours, browser)
    pages = {path for method, path, operation in scene.operations() if method == "GET" and "pages" in operation["tags"]}

    assert pages == set(addresses(scene, "public"))


def test_a_viewer_is_shown_what_they_may_see_and_nothing_else(ours, browser):
    scene = Scene(ours, browser)
    everybody = list(zip(VIEWERS, cycle(("en", "it"))))
    for viewer, language in everybody[::6] if ours.custode.settings.database_url else everybody:
        shown = ""
        for address in (each for some in addresses(scene, viewer).values() for each in some):
            response = scene.clients[viewer].get(address, headers=BROWSER | {"Accept-Language": language})
            assert response.status_code < 500, (viewer, address)
            page = html.unescape(response.text).lower()
            # A refusal may repeat what was typed, which tells the viewer nothing.
            typed = address.rpartition("=")[2].lower() if response.status_code >= 400 else ""
            shown += re.sub(rf"{re.escape(typed)}\b", "", page)

        allowed = {secret for secret, viewers in READABLY.items() if viewer in viewers}
        assert {secret for secret in PLANTED if secret.lower() in shown} == allowed - NOT_ON_ANY_PAGE, viewer
        cards = {card for card, wording in OBJECTIVE_WORDINGS.items() if wording.spoken(language).lower() in shown}
        assert cards == ({13} if viewer == "seat" else set()), viewer


def test_no_form_for_the_api_sends_anything_by_itself():
    environment = templates("it")
    sources = "".join(environment.loader.get_source(environment, name)[0] for name in environment.list_templates())

    forms = [form for form in re.findall(r"<form\b.*?>", sources, re.DOTALL) if re.search("data-(api|does)", form)]

    assert (len(forms) > 30, [form for form in forms if 'method="dialog"' not in form]) == (True, [])
