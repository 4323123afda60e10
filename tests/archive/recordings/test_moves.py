import pytest

from archive.integrity.verify import verify
from archive.narrators.stories import Story, close_story, reopen_story
from archive.register.entries import Entries
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR
from projections.engine.paging import Page
from projections.indexes.attachments import fiction
from projections.views.recording_list import list_recordings
from tests.archive.recordings.described import change, interview, narrator, reader, shown
from tests.association import MEMBER, PUBLIC
from tests.curator import correct, evening, finder, gaps, hearer, sound, speakers, transcribe
from tests.media import make_media


def entry_of(ours, *keepers, level="public", **fields):
    return ours.enter("Una voce", keepers=list(keepers), level=level, **fields)


def files_of(ours, entry):
    return [each.id for each in ours.item(entry).recordings]


def alone(ours, viewer=OPERATOR):
    return [each.id for each in list_recordings(ours.custode.projector, viewer, Page(), alone=True).items]


def test_a_moved_file_goes_with_its_new_entry_and_no_longer_with_the_old(ours):
    nella = narrator(ours, "Nella")
    old, new = entry_of(ours, nella, nature="invented"), entry_of(ours, nella)
    tape, entries = interview(ours, entry=old, title="filanda"), Entries(ours.archive, OPERATOR)
    transcribe(ours, tape, "bozzolo")

    assert change(ours, tape, entry=new) == []
    assert (files_of(ours, old), files_of(ours, new), shown(ours, tape).entry) == ([], [tape], new)
    with ours.custode.projector.reading() as tables:
        assert fiction(tables, [tape]) == set()
    entries.withdraw(old)
    ours.erasure(old, person=False).carry_out()
    assert (hearer(ours, tape), finder(ours, "bozzolo"), finder(ours, "filanda")) == ("public",) * 3

    transcribe(ours, tape, "gelso")
    entries.withdraw(new)
    assert (hearer(ours, tape), ours.search("gelso", MEMBER), ours.search("filanda", MEMBER)) == ("archivists", [], [])
    ours.erasure(new, person=False).carry_out()
    assert (hearer(ours, tape), verify(ours.archive).faults) == (None, [])


def test_the_old_keepers_stay_until_an_archivist_says_that_they_are_not_in_it(ours):
    old, new = entry_of(ours, narrator(ours, "Nella", "members")), entry_of(ours, narrator(ours, "Ines"))
    photograph = interview(ours, make_media("png"), entry=old)

    assert "stay among its speakers" in change(ours, photograph, entry=new)[0]
    correct(ours, new, keepers=[narrator(ours, "Rita")])
    correct(ours, old, keepers=["Altra"])
    assert (sorted(speakers(ours, photograph)), hearer(ours, photograph)) == (["Nella", "Rita"], "members")

    change(ours, photograph, keepers=True)
    assert (speakers(ours, photograph), hearer(ours, photograph)) == (["Rita"], "public")


def test_what_stands_alone_keeps_its_speakers_or_its_lack_of_them(ours):
    kept, bare = entry_of(ours, narrator(ours, "Nella", "researchers")), entry_of(ours)
    tape, landscape = interview(ours, entry=kept), interview(ours, make_media("png"), entry=bare, level="members")
    for each in (tape, landscape):
        change(ours, each, entry=None)
    correct(ours, kept, keepers=["Ines"])

    assert (speakers(ours, tape), hearer(ours, tape)) == (["Nella"], "researchers")
    assert (alone(ours), alone(ours, PUBLIC), gaps(ours)) == ([landscape, tape], [], {("no_speakers", landscape)})
    change(ours, landscape, speakers=[])
    change(ours, landscape, entry=kept)
    assert (gaps(ours), speakers(ours, landscape), alone(ours)) == (set(), [], [tape])


def test_a_move_opens_nothing_that_a_withdrawal_or_a_level_had_closed(ours):
    nella = narrator(ours, "Nella")
    withdrawn, inner, outer = entry_of(ours, nella), entry_of(ours, nella, level="members"), entry_of(ours, nella)
    first, second, third = (interview(ours, entry=each, title="prima") for each in (withdrawn, withdrawn, outer))
    change(ours, second, title="dopo")
    Entries(ours.archive, OPERATOR).withdraw(withdrawn)

    assert "stays so" in change(ours, first, entry=None)[0]
    assert change(ours, second, entry=outer, level="public") == []
    assert "takes the entry's level" in change(ours, third, entry=inner)[0]
    assert [hearer(ours, each) for each in (first, second, third)] == ["archivists", "public", "members"]
    assert "prima" not in str(ours.events(None, PUBLIC))
    assert "only archivists will see" in change(ours, second, entry=withdrawn)[0]


def test_a_narrators_closing_stays_with_what_leaves_and_takes_what_comes(ours):
    nella = narrator(ours, "Nella")
    closed, other = entry_of(ours, nella), entry_of(ours, nella)
    leaving, coming = interview(ours, entry=closed, title="parte"), interview(ours, entry=other, title="arriva")
    close_story(ours.archive, OPERATOR, nella, Story("entry", closed))
    change(ours, leaving, entry=other)
    change(ours, coming, entry=closed, speakers=[nella, "???"], place="Andalo")

    def reach():
        texts = (leaving, "parte"), (coming, "arriva"), (coming, "Andalo")
        return [hearer(ours, leaving), hearer(ours, coming), *(reader(ours, *each) for each in texts)]

    assert reach() == ["archivists"] * 5
    reopen_story(ours.archive, OPERATOR, nella, Story("entry", closed))
    assert reach() == ["public", "members", "public", "members", "members"]


def test_a_file_leaves_a_duplicate_but_never_an_evening(ours):
    survivor, duplicate = entry_of(ours, "Nella"), entry_of(ours)
    tape, whole = interview(ours, entry=duplicate), ours.attach(sound(), game=evening(ours, "Un racconto"))
    Entries(ours.archive, OPERATOR).merge(survivor, [duplicate])

    change(ours, tape, entry=None)
    assert (files_of(ours, survivor), speakers(ours, tape)) == ([], ["Nella"])
    with pytest.raises(Conflict, match="belongs to an evening"):
        change(ours, whole, entry=survivor)
