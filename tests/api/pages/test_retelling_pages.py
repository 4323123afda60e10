import pytest
from lxml import html

from archive.recordings.stretches import confirm_clip
from domain.privacy.levels import OPERATOR
from tests.jobs import without_children
from tests.projections.citations.interviews import spoken
from tests.projections.retellings.village import Village


@pytest.mark.parametrize("new_settings", ["sqlite"], indirect=True)
def test_fiction_and_drafts_are_marked_words_stay_text_and_a_clip_stands_in_for_a_closed_voice(ours, browser, client):
    with without_children():
        village = Village(ours)
    village.point(village.late_game, 2, 3000, 3900)
    clip = [village.tape.id, village.late_game, 2, None, [village.people["Bruno"]]]
    confirm_clip(ours.archive, OPERATOR, *clip)
    ours.consent("Rosa", "public", voice="members", named=True)
    village.tape.edit(1, 2, spoken(1, "Rosa", "<b>il mugnaio</b>", state="drafted"))
    _game, sentence = village.sentence()
    for key in (village.late, village.tape.passage(1), sentence):
        assert client.post(f"/api/v1/register/{village.entry}/retellings", json={"retelling": key}).status_code == 201

    def columns(reader):
        return html.fromstring(reader.get(f"/retellings/{village.entry}").text).xpath(
            "//li[starts-with(@id, 'version')]"
        )

    draft, _late, invented = columns(client)
    assert "<b>il mugnaio</b>" in draft.text_content()
    marks = [[len(each.find_class(mark)) for mark in ("machine", "invented")] for each in (draft, invented)]
    assert marks == [[1, 0], [0, 1]]
    (source,) = (each.get("src") for column in columns(browser()) for each in column.iter("audio"))
    assert source.startswith(f"/api/v1/recordings/{village.tape.id}/clips/")
    assert source.endswith("#t=0.0,0.9")
