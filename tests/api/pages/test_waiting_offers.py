from fastapi.testclient import TestClient

from archive.recordings.stretches import close_stretch
from domain.privacy.levels import OPERATOR
from tests.application import application
from tests.curator import TOLD, cues, evening, point, reword, sound


def test_curate_lists_offered_words_until_they_are_accepted(ours):
    client = TestClient(application(ours.custode), headers=ours.bearer("archivist"))
    recorded, pointed, untranscribed = (evening(ours, None, *[{"move": "retract", "to": 2}] * n) for n in range(3))
    worded, undone = evening(ours, "già scritto"), evening(ours, None, {"move": "end"})
    games = [recorded, pointed, untranscribed, worded, undone]
    for game in (recorded, worded, undone):
        ours.attach(sound(), cues("il forno"), game=game, move=TOLD)
    ours.attach(sound(), game=untranscribed, move=TOLD)
    point(ours, pointed, whole := ours.attach(sound(), cues("prima", "il pane"), game=pointed), 1, 2)
    ours.move(undone, {"move": "retract", "to": 1})

    def listed():
        page = client.get("/curate/drafts").text
        is_due = "/curate/drafts#offers" in client.get("/curate").text
        return is_due, [each for each in games if f"/curate/games/{each}/moves/{TOLD}" in page]

    assert listed() == (True, [recorded, pointed])
    assert 'id="offers"' not in client.get("/curate/drafts", headers=ours.bearer("member")).text
    reword(ours, recorded, "il forno")
    assert listed() == (True, [pointed])
    close_stretch(ours.archive, OPERATOR, whole, (1000, 2000), "archivists")
    assert listed() == (False, [])
