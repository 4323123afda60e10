"""The steps that close, cut and clip part of a recording, and what each viewer then hears of it."""

from archive.erasure.cuts import finish_cuts
from archive.recordings import stretches
from archive.state.items import find_recording
from domain.media.stretches import CutConfirmed
from domain.privacy.levels import OPERATOR
from projections.erasure import Erasure
from projections.views.clips import heard_clips
from projections.views.recordings import recording_view
from tests.consent.commands import ids, sounds, step
from tests.consent.model import ARCHIVISTS, LEVELS, MEMBERS, RESEARCHERS
from tests.consent.planting import SECONDS
from tests.consent.ways_out import unless_absent, way


def ms(seconds):
    return seconds.start * 1000, seconds.stop * 1000


@step(2)
def close_a_stretch(run):
    file = run.rather([each for each in run.model.files if each.closures or each.closed], sounds(run))
    seconds = range(start := run.pick([0, 1, 2]), start + run.pick([1, 2]))
    file.closed[seconds] = level = run.pick([RESEARCHERS, MEMBERS, ARCHIVISTS])
    stretches.close_stretch(run.ours.archive, OPERATOR, file.id, ms(seconds), LEVELS[level])


@step()
def open_a_stretch(run, closed=None):
    file, seconds = closed or run.pick([(file, each) for file in run.model.files for each in file.closed])
    stretches.close_stretch(run.ours.archive, OPERATOR, file.id, ms(seconds), "public")
    del file.closed[seconds]


def open_every_stretch(run):
    for closed in [(file, each) for file in run.model.files for each in file.closed]:
        open_a_stretch(run, closed)


@step()
def cut_a_stretch(run):
    """Never the first second, which holds the file's word: the new original must still have that."""
    file = run.rather([each for each in run.model.files if each.waiting], sounds(run))
    second = run.pick([each for each in range(1, SECONDS) if each not in file.cut])
    waiting = [each for each in file.waiting if not file.cut.issuperset(each)]
    seconds, settles = range(second, second + 1), run.pick([*waiting, None])
    cut = CutConfirmed(stretch_ms=ms(seconds), settles=settles and ms(settles))
    erasure = Erasure(run.ours.custode.projector, OPERATOR, file.id, cut=cut)
    listed = set().union(*(run.planter.found_in(each.text) for each in erasure.preview().texts))
    assert listed == run.model.cut(file, seconds, settles)
    erasure.carry_out()
    finish_cuts(archive := run.ours.archive, file.id)
    replacement = archive.gate(OPERATOR).read(find_recording(archive.log, file.id).recording.file)
    run.planter.digests[replacement.value] = run.model.texts(file, "file")[0].word


@step()
def confirm_a_clip(run):
    told = (each for each in run.model.standing(run.model.tellings) if not any(p.now.erased for p in each.speakers))
    telling, file = run.pick([(each, file) for each in told for file in each.stretches if file in sounds(run)])
    people = ids(telling.speakers)
    stretches.confirm_clip(run.ours.archive, OPERATOR, file.id, telling.game.id, telling.move, None, people)
    file.clips[telling] = telling.stretches[file]
    file.own += telling.speakers


@way(lambda visit, said: False, is_cheap=True)
def silences(visit):
    archive, model = visit.ours.archive, visit.model
    for file in sounds(visit):
        view = unless_absent(recording_view, archive, visit.viewer, file.id)
        audible = model.reach(model.texts(file, "file")[0], whole=False) <= visit.level
        assert bool(view and view.audible) == audible, f"whether {LEVELS[visit.level]} hears {file}"
        if audible:
            silent = {second for start, end in view.withheld for second in range(int(start), int(end))}
            assert silent == {each for each in range(SECONDS) if file.sound_reach(each) > visit.level}, file
        heard = heard_clips(archive.gate(visit.viewer), find_recording(archive.log, file.id).recording)
        owed = {(each.game.id, each.move) for each in file.clips if model.clip_reach(file, each) <= visit.level}
        assert {(each.clip.game, each.clip.move) for each in heard} == owed, f"the clips of {file}"
    return ()
