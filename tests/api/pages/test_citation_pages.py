"""What a cited address says after an evening in the editor."""

import html
import re

from tests.curator import evening, reword
from tests.editing import Page
from tests.postgres import on_sqlite
from tests.projections.citations.interviews import SAID, Interview

pytestmark = on_sqlite


def read(client, address):
    page = client.get(address, headers={"Accept": "text/html", "Accept-Language": "en"}).text.partition("<main")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def test_pages_say_what_was_joined_corrected_hidden_and_withdrawn(ours, browser, client):
    tape, visitor = Interview(ours), browser()
    editor, mill, lantern = Page(ours.archive, tape.id), tape.passage(1), tape.passage(2)
    excerpt = visitor.get(f"/api/v1/recordings/{tape.id}/excerpts?first=1&start=13&last=2&end=15").json()["path"]

    editor.save(editor.change(1, [2], text=f"{SAID[1][1]} {SAID[2][1]}", end_ms=3000), removed=[2])
    assert "Rosa mulino di notte, con la lanterna Listen" in read(visitor, excerpt)
    assert "Today’s transcript has the same words." in read(visitor, f"/register/{lantern}")
    assert "A citation that names no version may be of an earlier one." in read(visitor, f"/register/{mill}")

    editor.save(editor.change(1, text="Si andava al mulino di notte, con la lucerna accesa."))
    assert "con la lanterna As it reads today Rosa mulino di notte, con la lucerna" in read(visitor, excerpt)
    assert ["Hide the earlier wordings" in read(each, excerpt) for each in (visitor, client)] == [False, True]

    client.delete(f"/api/v1/recordings/{tape.id}/earlier-wordings")
    for address in (excerpt, f"/register/{lantern}", f"/register/{mill}?version=2"):
        shown = read(visitor, address)
        assert ("have been withdrawn" in shown, "lucerna" in shown, "lanterna" in shown) == (True, True, False)

    ours.set_level(tape.id, "members")
    assert "These words were withdrawn" in read(visitor, excerpt)


def test_a_transcript_with_no_times_shows_none_and_a_machines_is_marked(ours, client):
    tape = Interview(ours, timed=False, state="drafted")

    for address in (f"/recordings/{tape.id}", f"/register/{tape.passage(1)}", f"/recordings/{tape.id}/excerpts?cue=1"):
        shown = read(client, address)
        assert (SAID[1][1] in shown, "Machine transcript, unchecked" in shown, "0:00" in shown) == (True, True, False)
    assert "Tick the first and the last" in read(client, f"/recordings/{tape.id}/excerpts")


def test_a_replay_says_when_a_telling_was_corrected_and_not_when_it_was_first_written_down(ours, browser):
    game, visitor, said = evening(ours, None), browser(), []

    for text in ("Il lupo", "La volpe"):
        reword(ours, game, text)
        said.append("An archivist has corrected this since." in read(visitor, f"/games/{game}"))

    assert said == [False, True]


def test_a_correction_from_a_page_that_is_out_of_date_overwrites_no_other_cue(ours, client):
    tape = Interview(ours)
    editor, page = Page(ours.archive, tape.id), client.get(f"/curate/recordings/{tape.id}").text
    was, address = re.findall(r'data-seen="([^"]*)" data-api="PUT (\S+/cues/2)"', page)[0]
    editor.save(removed=[0])

    answers = [client.put(each, json={"text": "Si andava", "was": was}) for each in (address, address[:-1] + "1")]

    assert [each.status_code for each in answers] == [412, 204]
    assert editor.look().each("text") == ["Si andava", SAID[2][1]]
