"""Recordings, photographs and documents on a narrator's own page and in their dossier."""

import io

import lxml.html
import pytest
from PIL import Image

from archive.narrators.stories import Story, close_story
from archive.recordings.stretches import close_stretch
from domain.privacy.levels import OPERATOR, Viewer
from exchange.dossiers import dossier_page
from projections.views.personal_data import dossier
from tests.api.pages.narrator import Narrator, texts
from tests.curator import cues, point, transcribe
from tests.exchange.collection import Collection, sounding
from tests.jobs import run_jobs
from tests.media import make_media
from tests.postgres import on_sqlite


@pytest.fixture
def held(ours):
    return Collection(ours)


def fetched(ours, narrator, address):
    """Once the copy that it asks for is made."""
    if (answer := narrator.phone.get(address)).status_code == 503:
        run_jobs(ours.archive)
        answer = narrator.phone.get(address)
    return answer


def page_of(ours, person):
    return dossier_page(dossier(ours.custode.projector, OPERATOR, person), "en")


def test_it_describes_their_files_and_gives_copies_with_nothing_that_is_closed(ours, browser, held):
    anna = Narrator(ours, browser)
    page, stories = lxml.html.fromstring(anna.page()), {each["id"]: each for each in anna.stories()}

    def shown(recording):
        (address,) = page.xpath(f"//*[@id='story-{recording}']//@src")
        return fetched(ours, anna, address).content

    def download(recording, query=""):
        return fetched(ours, anna, f"/my-stories/files/{recording}{query}")

    assert sounding(shown(held.interview)) == sounding(download(held.interview).content) == [True, False, True, True]
    assert sounding(shown(held.tape)) == [True, True]
    assert Image.open(io.BytesIO(shown(held.document))).format == "JPEG"
    assert dict(Image.open(io.BytesIO(download(held.photograph).content)).getexif()) == {}
    assert download(held.song).content == held.originals[held.song]
    assert [download(held.tape, query).status_code for query in ("", "?part=copy", "?clip=none")] == [404] * 3
    assert (
        Narrator(ours, browser, "Bruno").phone.get(f"/my-stories/files/{held.tape}?clip={held.clip}").status_code == 404
    )
    assert texts(stories[held.interview]) == ["seta", "bozzoli"]
    for text in (page.text_content(), lxml.html.fromstring(theirs := page_of(ours, held.anna)).text_content()):
        said = (
            "A recording: La filanda",
            "Place: Valdoro",
            "A document: Lo statuto",
            "erased: 0:01–0:02",
            "part, 0:01–0:03",
        )
        assert [each for each in said if each not in text] == []
        assert "parolachiusa" not in text
    assert "nomeriservato" not in anna.page()
    assert "1000-3000" not in theirs


@on_sqlite
def test_an_interviewer_finds_their_credits_and_nothing_of_what_is_closed(ours, browser, held):
    pia = Narrator(ours, browser, "Pia")

    assert all(
        "A recording: La filanda" in each and "You did the interview" in each
        for each in (pia.page(), page_of(ours, held.pia))
    )
    assert (pia.stories(), pia.phone.get(f"/my-stories/files/{held.interview}").status_code) == ([], 404)

    ours.consent("Anna", "members")
    assert all(
        "filanda" not in each and "You did the interview" in each for each in (pia.page(), page_of(ours, held.pia))
    )

    held.change(held.interview, maker=None)
    assert "You did the interview" not in pia.page()


@on_sqlite
def test_they_hear_what_they_closed_themselves_and_never_what_was_erased(ours, browser, held):
    own, anna = held.add(make_media("wav", 4, pitch=500), cues("uno", "due", "tre")), Narrator(ours, browser)
    point(ours, held.game, own, 0, 1)
    telling, address = ours.search(kind="telling")[0]["id"], f"/my-stories/files/{own}"
    close_story(ours.archive, Viewer("public", narrator=held.anna), held.anna, Story("telling", telling, held.game))
    assert anna.phone.get(address).content == held.originals[own]

    close_stretch(ours.archive, OPERATOR, own, (2000, 3000), "researchers")
    ours.erasure(telling, person=False).carry_out()
    transcribe(ours, own, "<v Anna>ridetta", "due", "tre")

    assert sounding(fetched(ours, anna, address).content) == [False, True, False, True]
    assert all("ridetta" not in each and "due" in each for each in (anna.page(), page_of(ours, held.anna)))
