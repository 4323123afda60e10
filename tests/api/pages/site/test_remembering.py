"""What Custode says of a site once it is published."""

import json
from datetime import timedelta
from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient

from api.pages.site import publishing
from api.pages.site.addresses import site_path
from api.pages.site.publishing import SitePublication
from api.settings import Settings
from api.wiring import Custode
from archive.narrators.links import issue_link
from archive.narrators.stories import Story, close_story
from archive.people.commands import People
from archive.publishing import publications
from archive.publishing.identity import set_identity
from archive.recordings.stretches import close_stretch
from archive.register import tellings
from archive.register.collections import Collections
from archive.register.entries import Entries
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR, Viewer
from domain.publishing.identity import Whereabouts
from domain.register.entries import EntryChanges
from projections.published import parts, watch
from projections.published.status import site_status
from projections.register.collecting import Collecting
from projections.register.collection_view import collection_view
from projections.views.replays import Board
from tests import portraits
from tests.application import application
from tests.archive.recordings.described import change, interview, narrator
from tests.association import ALL, PUBLIC, Association
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.exports import export
from tests.jobs import without_children
from tests.projections.collections.shelf import collect
from tests.projections.places.placing import mark, place
from tests.projections.retellings.village import Village
from tests.sites import ADDRESS, Museum, all_text, files_of, page_in
from tests.sticks import Calendar


def publish(ours, path):
    with without_children():
        SitePublication(ours.custode, OPERATOR).save(path)


def copies(ours):
    return site_status(ours.custode.projector, OPERATOR).copies


def outdated(ours):
    return [each.outdated for each in copies(ours)]


def ways_of_closing(ours, museum):
    """Each with the stream that it is the first to touch."""
    archive, tape, people = ours.archive, museum.tape, museum.people | museum.tape.people
    entries, collections = Entries(archive, OPERATOR), Collections(archive, OPERATOR)
    return [
        (f"entry-{museum.entry}", lambda: museum.unlink(museum.late)),
        (f"entry-{museum.fable}", lambda: entries.correct(museum.fable, EntryChanges(text="Taceva."))),
        (f"entry-{museum.bonfire}", lambda: mark(ours, museum.bonfire)),
        ("places", lambda: place(ours, "Borgo Inventato", rough=True)),
        (f"recording-{museum.song}", lambda: close_stretch(archive, OPERATOR, museum.song, (100, 900), "members")),
        (f"recording-{tape.id}", lambda: tape.correct(0, "Che cosa?")),
        (f"recording-{museum.paper}", lambda: change(ours, museum.paper, level="members")),
        (f"collection-{museum.collection}", lambda: collections.withdraw(museum.collection)),
        (f"game-{museum.late_game}", lambda: tellings.reword(archive, OPERATOR, museum.late_game, 2, "Altro.")),
        (f"game-{museum.tale}", lambda: ours.move(museum.tale, {"move": "retract", "to": 3})),
        (f"person-{people['Bruno']}", lambda: ours.consent(people["Bruno"], "public", named=False)),
        (f"person-{people['Ugo']}", lambda: People(archive, OPERATOR).correct_name(people["Ugo"], "Uberto")),
        (f"recording-{museum.photo}", lambda: entries.withdraw(museum.bonfire)),
        (
            f"game-{museum.early_game}",
            lambda: close_story(
                archive,
                Viewer("public", narrator=people["Anna"]),
                people["Anna"],
                Story("telling", museum.early, museum.early_game),
            ),
        ),
        (f"person-{people['Carla']}", lambda: ours.erasure(people["Carla"]).carry_out()),
    ]


def site_addresses(ours, museum, viewer):
    archive, tape = ours.archive, museum.tape
    cited = [ours.item(each, viewer).citation for each in (museum.bonfire, museum.late, tape.id)]
    cited.append(Board.open(archive, museum.late_game, viewer).citation(None))
    cited.append(tape.read(museum.excerpt.partition(":")[2], viewer).citation)
    cited.append(collection_view(ours.custode.projector, viewer, museum.collection, ALL).citation)
    return {each.path: each.site_address for each in cited}


def in_csl(ours, level, **scope):
    items = json.loads(b"".join(export(ours, "csl", level, **scope).stream()))
    return {each["custom"]["site_address"] for each in items if "custom" in each}


def test_it_cites_what_was_published_and_warns_after_every_way_of_closing(ours, tmp_path):
    museum, out = Museum(ours), tmp_path / "site"
    place(ours, "Borgo Inventato", "46.07, 11.12")
    museum.song = interview(ours, speakers=[museum.people["Anna"]], level="public", title="Senza trascrizione")
    assert set(site_addresses(ours, museum, OPERATOR).values()) == {None}
    publish(ours, out)

    cited = site_addresses(ours, museum, PUBLIC)
    assert cited == {path: ADDRESS + site_path(path) for path in cited} == site_addresses(ours, museum, OPERATOR)
    for path, address in cited.items():
        assert address in page_in(files_of(out), site_path(path).rstrip("/")).get_element_by_id("citation").text
    assert in_csl(ours, "members") | in_csl(ours, "public", collection=museum.collection) >= set(cited.values())
    assert ours.item(ours.enter("Nuova", level="public")).citation.site_address is None
    ours.set_level(museum.closed, "archivists")
    assert outdated(ours) == [0]

    for stream, close in ways_of_closing(ours, museum):
        ((_made, watching),) = watch.watched(ours.archive)
        assert stream not in watching.outdated(ours.custode.projector)
        close()
        assert stream in watching.outdated(ours.custode.projector)

    for each in (museum.late_game, museum.tape.id):
        ours.set_level(each, "members")
    assert set(site_addresses(ours, museum, OPERATOR).values()) == {None}
    assert not in_csl(ours, "archivists") & set(cited.values())
    hashes = [bytes(each).decode() for (each,) in ours.sql("SELECT value FROM vault WHERE kind = 'file'")]
    remembered = str([ours.sql(f"SELECT * FROM published_{each}") for each in ("parts", "pages", "addresses")]).lower()
    assert [each for each in ("anna", "anguane", "borgo", "46.", *hashes) if each in remembered] == []
    publish(ours, out)
    assert outdated(ours) == [0]


def test_a_cited_version_has_its_page(ours, tmp_path):
    set_identity(ours.archive, OPERATOR, Whereabouts(site_address=ADDRESS))
    entry, entries = ours.enter("Il pane", level="public"), Entries(ours.archive, OPERATOR)
    entries.correct(entry, EntryChanges(text="Di segale."))
    publish(ours, tmp_path / "site")

    assert ours.item(entry).citation.site_address == f"{ADDRESS}register/{entry}/version_2/"
    assert "segale" in page_in(files_of(tmp_path / "site"), f"register/{entry}/version_2").text_content()
    entries.correct(entry, EntryChanges(text="Di farro."))
    assert ours.item(entry).citation.site_address is None


def test_a_corrected_wording_keeps_its_address_and_no_other_site_is_told_of_it(ours, tmp_path):
    entry = ours.enter("Il pane", level="public", text="Di segale.")
    Entries(ours.archive, OPERATOR).correct(entry, EntryChanges(text="Di farro."))
    publish(ours, tmp_path / "site")

    files, earlier = files_of(tmp_path / "site"), f"register/{entry}/version_1"
    assert [name for name in files if "segale" in all_text({name: files[name]})] == [f"{earlier}/index.html"]
    assert page_in(files, earlier).xpath("//meta[@name!='viewport' or @property]/@content") == ["noindex"]
    assert [each in files["sitemap.xml"].decode() for each in (f"{entry}/<", earlier)] == [True, False]


def test_what_is_corrected_while_it_is_made_is_warned_of(ours, tmp_path):
    village, fable = Village(ours), ours.enter("La volpe", level="public")
    village.link(village.late)
    collection, noting = collect(ours, fable, village.entry, level="public"), publishing.note_parts

    def too_late(*given):
        Entries(ours.archive, OPERATOR).correct(fable, EntryChanges(title="Il lupo"))
        Collecting(ours.custode.projector, OPERATOR).remove(collection, [fable])
        village.unlink(village.late)
        return noting(*given)

    with without_children(), patch.object(publishing, "note_parts", too_late):
        SitePublication(ours.custode, OPERATOR).save(tmp_path / "site")

    assert {each.id for each in copies(ours)[0].still_shows} == {fable, collection, village.entry}


def test_only_what_an_event_can_have_touched_is_judged_again(ours, tmp_path):
    rosa = narrator(ours, "Rosa", named=True)
    hers, _other = ours.enter("Sua", level="public", keepers=[rosa]), ours.enter("Altra", level="public")
    publish(ours, tmp_path / "site")
    ours.consent(rosa, "members")

    with patch.object(watch, "judge", wraps=parts.judge) as judge:
        assert outdated(ours) == outdated(ours) == [2]

    assert [set(each.args[1]) for each in judge.call_args_list] == [{f"entry-{hers}", f"person-{rosa}"}, set()]
    ours.consent(rosa, "public", named=True)
    assert outdated(ours) == [0]


def test_a_try_that_fails_clears_no_warning(ours, tmp_path):
    first, out = ours.enter("Prima", level="public"), tmp_path / "site"
    publish(ours, out)
    ours.set_level(first, "members")
    second, remember = ours.enter("Seconda", level="public"), publications.remember

    with patch.object(publications, "finish", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        publish(ours, out)
    with (
        patch.object(publications, "remember", lambda *given: (remember(*given), ours.set_level(second, "members"))),
        pytest.raises(Conflict),
    ):
        publish(ours, tmp_path / "other")

    assert [(each.outdated, each.is_whole) for each in copies(ours)] == [(2, False)]


def test_a_zip_that_never_left_leaves_no_address_behind(ours, tmp_path):
    entry = ours.enter("Il pane", level="public")
    SitePublication(ours.custode, OPERATOR).keep()
    ours.set_level(entry, "members")

    publish(ours, tmp_path / "site")

    assert entry not in all_text(files_of(tmp_path / "site"))


def test_a_restore_remembers_it_and_warns_until_it_is_published_again(ours, tmp_path):
    entry, out = ours.enter("Il pane", level="public"), tmp_path / "site"
    publish(ours, out)
    (tmp_path / "backups").mkdir()
    back_up(ours, backup := tmp_path / "backups" / "backup.zip")
    ours.set_level(entry, "members")
    ours.custode.lists.catch_up(patience=5)

    with Custode(Settings(data=tmp_path / "restored")) as custode:
        restore_into(restored := Association(custode), backup)
        assert [(each.is_doubtful, each.outdated) for each in copies(restored)] == [(True, 1)]
        publish(restored, out)
        assert [(each.is_doubtful, each.outdated) for each in copies(restored)] == [(False, 0)]


def test_an_erasure_the_narrator_and_the_dossier_are_told(ours, tmp_path):
    rosa, ugo = (narrator(ours, each, named=True) for each in ("Rosa", "Ugo"))
    entry, closed = (ours.enter("Il pane", level=each, keepers=[rosa]) for each in ("public", "members"))
    publish(ours, tmp_path / "site")
    client = TestClient(application(ours.custode), headers=ours.bearer("archivist") | {"Accept-Language": "en"})

    def told(person):
        link = {"Cookie": f"custode_narrator={issue_link(ours.archive, OPERATOR, person).token}"}
        pages = (
            client.get("/my-stories", headers=link),
            client.get(f"/api/v1/people/{person}/export?format=html&lang=en"),
        )
        return {("website was made" in each.text, "still shows" in each.text) for each in pages}

    assert (told(rosa), told(ugo)) == ({(True, False)}, {(False, False)})
    assert ["site shows this" in client.get(f"/curate/erase/{each}").text for each in (entry, closed)] == [True, False]
    assert [each.folder for each in ours.erasure(entry, person=False).carry_out().sites] == [str(tmp_path / "site")]
    assert told(rosa) == {(True, True)}
    for page in ("/curate", "/curate/site", "/curate/erased", f"/people/{rosa}"):
        assert "Your site still shows" in client.get(page).text


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_the_end_of_an_embargo_on_a_name_outdates_the_pseudonym_that_was_published(ours, tmp_path):
    ours.archive.clock = calendar = Calendar()
    person = portraits.narrator(ours)
    portraits.choose(ours, person, "Stella Alpina")
    publish(ours, tmp_path / "site")
    ours.consent(person, "public", named=True, embargo=str(calendar.now.date() + timedelta(1)))

    def is_told():
        return any(each.kind == "person" for each in copies(ours)[0].still_shows)

    assert not is_told()
    calendar.turn(days=1)
    assert is_told()
