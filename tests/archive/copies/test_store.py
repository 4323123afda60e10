from unittest.mock import patch

import pytest

from archive.copies import making
from archive.jobs.ledger import Ledger
from archive.recordings.loose_files import loose_files
from archive.recordings.stretches import close_stretch, confirm_clip
from domain.errors import Conflict
from domain.privacy.levels import OPERATOR
from projections.views.media_files import file_for
from tests.association import MEMBER, PUBLIC
from tests.curator import TOLD, evening, point, sound
from tests.jobs import media_file, run_jobs, without_children
from tests.media import make_media


def files(ours):
    return {each for each in ours.archive.media.folder.rglob("*") if each.is_file()}


def copies(ours):
    return set(ours.archive.media.copies.glob("*/*"))


def copy_for(ours, viewer, recording):
    return file_for(ours.archive, viewer, recording, "copy").path.parent


def test_copies_are_no_strays_and_go_with_the_last_use_of_their_original(ours):
    first, second = (ours.attach(sound(), entry=ours.enter(each), speakers=[each]) for each in ("Rosa", "Ugo"))
    close_stretch(ours.archive, OPERATOR, first, (0, 1000), "archivists")
    run_jobs(ours.archive)
    assert copies(ours) == {copy_for(ours, MEMBER, first), copy_for(ours, MEMBER, second)}
    assert (len(copies(ours)), loose_files(ours.archive, OPERATOR).strays) == (2, 0)

    ours.erasure(ours.person("Rosa")).carry_out()
    assert copies(ours) == {copy_for(ours, MEMBER, second)}
    ours.erasure(ours.person("Ugo")).carry_out()

    assert (files(ours), list(ours.archive.media.copies.iterdir())) == (set(), [])


def test_a_copy_that_holds_an_erased_stretch_goes_with_the_erasure(ours):
    game = evening(ours, "la fonte")
    recording = ours.attach(sound(), game=game, level="public")
    point(ours, game, recording, 2, 3)
    close_stretch(ours.archive, OPERATOR, recording, (0, 1000), "members")
    confirm_clip(ours.archive, OPERATOR, recording, game, TOLD, None, [ours.person("Anna")])
    run_jobs(ours.archive)
    clip = file_for(ours.archive, PUBLIC, recording, clip=(2000, 3000)).path.parent
    assert copies(ours) == {clip, copy_for(ours, PUBLIC, recording), copy_for(ours, OPERATOR, recording)}

    ours.erasure(ours.search("fonte")[0]["id"], person=False).carry_out()

    assert copies(ours) == {copy_for(ours, OPERATOR, recording)}
    assert (run_jobs(ours.archive), len(copies(ours))) == ({"done": 2}, 3)


@pytest.mark.parametrize("moment", ["_transcode", "publish"])
def test_an_erasure_wins_against_a_copy_that_is_being_made(ours, moment):
    recording = ours.attach(make_media("png"), entry=ours.enter("Forno"), speakers=["Rosa"])
    step = getattr(making, moment)

    def overtaken(*arguments):
        ours.erasure(ours.person("Rosa")).carry_out()
        return step(*arguments)

    with without_children(), patch.object(making, moment, overtaken), pytest.raises(Conflict, match="erased"):
        media_file(ours.archive, MEMBER, recording, "copy")

    assert (files(ours), run_jobs(ours.archive), Ledger(ours.archive.database).counts()) == (set(), {}, {})
