import pytest

from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story, reopen_story
from archive.people.commands import People
from archive.recordings.commands import Recordings
from archive.register.entries import Entries
from domain.errors import Conflict, Forbidden, NotFound
from domain.privacy.levels import OPERATOR, Viewer
from tests.association import registers, tale_record
from tests.curator import (
    correct,
    cues,
    entry_reader,
    evening,
    finder,
    hearer,
    point,
    promote,
    reader,
    reword,
    silenced,
    sound,
    transcribe,
)


def close(ours, name, story):
    close_story(ours.archive, Viewer("public", narrator=ours.person(name)), ours.person(name), story)


def reopen(ours, name, story):
    reopen_story(ours.archive, OPERATOR, ours.person(name), story)


def test_a_telling_closes_with_all_that_is_made_of_it_before_or_after(ours):
    game = evening(ours, "lievito", registers("innocuo"))
    story, copy = Story("telling", ours.search(kind="telling")[0]["id"], game), promote(ours, game, "copia")
    own = ours.attach(sound(), cues("farina"), game=game, move=2, level="public")
    shared, other = (
        ours.attach(sound(), cues("prima", word), game=game, level="public") for word in ("zafferano", "olio")
    )
    point(ours, game, shared, 1, 2)

    close(ours, "Anna", story)
    reword(ours, game, "acqua")
    correct(ours, copy, place="forno")
    later = ours.attach(sound(), cues("crosta"), game=game, move=2, level="public")
    point(ours, game, other, 1, 2)
    transcribe(ours, shared, "prima", "mollica")
    ours.set_level(game, "public", parts=True)

    words, files = ("acqua", "copia", "farina", "forno", "crosta", "olio", "mollica"), (own, later)
    assert {finder(ours, each) for each in words} | {hearer(ours, each) for each in files} == {"archivists"}
    assert {reader(ours, each) for each in ("lievito", "acqua", "mollica")} == {"archivists"}
    assert (finder(ours, "innocuo"), finder(ours, "prima")) == ("public", "public")
    assert [silenced(ours, each) for each in (shared, other)] == [[(1, 2)], [(1, 2)]]
    with pytest.raises(Conflict, match="closed"):
        promote(ours, game)

    reopen(ours, "Anna", story)
    assert {finder(ours, each) for each in words} | {hearer(ours, each) for each in files} == {"public"}
    assert [silenced(ours, each) for each in (shared, other)] == [[], []]
    assert (reader(ours, "lievito"), reader(ours, "zafferano"), verify(ours.archive).ok) == (
        "archivists",
        "archivists",
        True,
    )


def test_a_later_blunting_is_closed_with_its_sentence(ours):
    story = {"move": "story", "player": "Anna", "text": "Un tempo.", "elements": [{"name": "Torre", "kind": "place"}]}
    act = {"move": "act", "player": "Anna", "action": "plan", "text": "Salgo da Gino.", "mentions": ["Torre"]}
    game = ours.add(tale_record(story, act), level="public")
    for name in ("Anna", "Bruno"):
        ours.consent(name, "public")
    close(ours, "Anna", sentence := Story("telling", ours.search("Gino")[0]["id"], game))

    ours.move(game, {"move": "blunt", "player": "Bruno", "text": "Salgo piano da Gino."})

    assert (reader(ours, "Gino"), finder(ours, "Gino"), verify(ours.archive).ok) == ("archivists", "archivists", True)
    reopen(ours, "Anna", sentence)
    assert finder(ours, "piano") == "public"


def test_reopening_leaves_closed_what_an_erased_person_may_have_said(ours):
    game = evening(ours, "Un racconto")
    ours.erasure(ours.person("Anna")).carry_out()
    story = Story("recording", ours.attach(sound(), cues("lievito"), game=game))

    close(ours, "Bruno", story)
    reopen(ours, "Bruno", story)

    assert finder(ours, "lievito") == "archivists"


def test_one_narrator_cannot_open_what_another_has_closed(ours):
    story = Story("entry", ours.enter("lievito", keepers=["Rosa", "Ugo"], level="public"))
    for name in ("Rosa", "Ugo"):
        ours.consent(name, "public")
        close(ours, name, story)

    reopen(ours, "Rosa", story)
    assert reader(ours, "lievito") == "archivists"
    reopen(ours, "Ugo", story)
    assert finder(ours, "lievito") == "public"


def test_of_a_shared_recording_a_narrator_closes_the_sound_and_her_own_lines(ours):
    tape = ours.attach(sound(), cues("<v Rosa>lievito", "<v Ugo>legna", "farina"), entry=ours.enter("Il forno"))

    close(ours, "Rosa", Story("recording", tape))
    Recordings(ours.archive, OPERATOR).correct_cue(tape, 1, "madre")

    assert [finder(ours, each) for each in ("madre", "farina", "legna")] == ["archivists", "archivists", "members"]
    assert hearer(ours, tape) == "archivists"


def test_a_narrator_closes_her_own_stories_alone_and_the_event_says_so(ours):
    hers, his = (Story("entry", ours.enter(name, keepers=[name])) for name in ("Rosa", "Ugo"))
    rosa = Viewer("public", narrator=ours.person("Rosa"))

    for story in (his, Story("entry", "nothing"), Story("telling", hers.id, hers.id), Story("recording", hers.id)):
        with pytest.raises(NotFound):
            close(ours, "Rosa", story)
    with pytest.raises(Forbidden):
        close_story(ours.archive, rosa, ours.person("Ugo"), his)
    for _ in range(2):
        close(ours, "Rosa", hers)
    with pytest.raises(Forbidden):
        reopen_story(ours.archive, rosa, rosa.narrator, hers)

    acts = [each["event"]["recorded_by"] for each in ours.events() if each["type"] == "narrator.story_closed"]
    assert acts == ["narrator"]


def test_a_duplicate_is_closed_with_the_story_that_it_joins_and_reopened_wherever_it_has_gone(ours):
    hers, duplicate = Story("entry", ours.enter("Il forno", keepers=["Rosa"])), ours.enter("lievito")
    tape, entries = ours.attach(sound(), cues("farina"), entry=duplicate), Entries(ours.archive, OPERATOR)

    def reach():
        return {hearer(ours, tape), finder(ours, "farina"), entry_reader(ours, duplicate)}

    close(ours, "Rosa", hers)
    entries.merge(hers.id, [duplicate])
    assert reach() == {"archivists"}

    entries.merge(ours.enter("Il terzo"), [hers.id])
    reopen(ours, "Rosa", hers)
    assert (reach(), verify(ours.archive).ok) == ({"members"}, True)


def test_her_lines_stay_closed_under_the_name_into_which_she_is_merged(ours):
    tape = ours.attach(sound(), cues("<v Rosa>uno", "<v Rosina>lievito"), entry=ours.enter("Il forno"))
    close(ours, "Rosa", story := Story("recording", tape))

    People(ours.archive, OPERATOR).merge(ours.person("Rosina"), [ours.person("Rosa")])
    assert finder(ours, "lievito") == "archivists"
    transcribe(ours, tape, "<v Rosina>madre", "<v Ugo>legna")
    assert (finder(ours, "madre"), finder(ours, "legna")) == ("archivists", "members")

    reopen(ours, "Rosina", story)
    assert (finder(ours, "madre"), verify(ours.archive).ok) == ("members", True)
