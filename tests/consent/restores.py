"""Back up, go on, and restore: nobody may see more than just before the restore, nor more than at the backup.

The restored archive stands aside and makes no choices, so a run takes the same steps with these drills as without.
"""

from copy import deepcopy
from functools import partial

from fastapi.testclient import TestClient

from archive.integrity.verify import verify
from archive.state.items import find_recording
from projections.views.clips import heard_clips
from projections.views.recordings import recording_view
from tests.application import application
from tests.consent.model import ARCHIVISTS, LEVELS, NOBODY, PUBLIC
from tests.consent.own_ways import theirs
from tests.consent.planting import SECONDS
from tests.consent.ways_out import WAYS, Visit, unless_absent
from tests.exchange.backups.test_zip_backup import back_up, restore_into
from tests.jobs import media_file

READING = ("lists", "entries", "tellings_and_passages", "replays", "worlds", "events export")
READING += (
    "maps",
    "collections",
    "lists_and_histories_of_files",
)


def recordings(visit):
    for file in visit.model.files:
        yield unless_absent(recording_view, visit.ours.archive, visit.viewer, file.id)
        if media := unless_absent(media_file, visit.ours.archive, visit.viewer, file.id):
            yield media.path.read_bytes()


def _listen(visit, then):
    archive, model = visit.ours.archive, visit.model
    for file in (each for each in model.files if each.is_sound and each.id in [one.id for one in then.files]):
        view = unless_absent(recording_view, archive, visit.viewer, file.id)
        if view and view.audible:
            silent = {second for start, end in view.withheld for second in range(int(start), int(end))}
            assert silent >= {each for each in range(SECONDS) if file.sound_reach(each) > visit.level}, file
        heard = heard_clips(archive.gate(visit.viewer), find_recording(archive.log, file.id).recording)
        allowed = {(each.game.id, each.move) for each in file.clips if model.clip_reach(file, each) <= visit.level}
        assert {(each.clip.game, each.clip.move) for each in heard} <= allowed, f"the restored clips of {file}"


def _outliving(then, now):
    """An erased person takes along all that the backup gives them, even if it had got other speakers first."""
    erased = {each.id for each in now.people if each.now.erased}
    said = (each for each in then.said if each.field in ("title", "told") and not each.erased)
    return {each.word for each in said if erased.isdisjoint(one.id for one in each.whose)}


class Drills:
    def __init__(self, run, folder):
        self._run, self._folder, self._made = run, folder, []
        self.links = {}
        """Each token that a narrator was ever given."""

    def back_up(self):
        back_up(self._run.ours, path := self._folder / f"{len(self._made)}.zip")
        self._made.append((path, deepcopy(self._run.model)))

    def restore(self, restored, turn):
        """The newest backup and an older one take turns. The list is as the last act has left it."""
        run, (path, then) = self._run, self._made[-1 if turn % 2 else (len(self._made) - 1) // 2]
        run.ours.custode.lists.catch_up(patience=60)
        assert restore_into(restored, path).listed
        then.today = run.model.today
        at_the_backup = then.reaches()
        for level in range(NOBODY):
            visit = Visit(restored, run.model, level, None)
            _listen(visit, then)
            for look in (recordings, *(WAYS[each].look for each in READING)):
                found, leaked = run.leaks(visit, list(look(visit)))
                assert not leaked, f"after a restore, {look} gave to {LEVELS[level]}: {run.told(leaked)}"
                opened = {each for each in found if at_the_backup.get(each, NOBODY) > level}
                opened -= {each.word for each in then.said if then.reach(each, whole=False) <= level}
                assert not opened, f"a restore opened to {LEVELS[level]}: {run.told(opened)}"
                if level == ARCHIVISTS and look is WAYS["events export"].look:
                    lost = {each for each in _outliving(then, run.model) if visit.reaches[each] < NOBODY} - found
                    assert not lost, f"a restore lost {run.told(lost)}"
        self._follow_links(partial(TestClient(application(restored.custode)).get, "/api/v1/narrator?limit=200"))
        application(run.ours.custode)
        assert verify(restored.archive).faults == []

    def _follow_links(self, get):
        model = self._run.model
        for token, person in self.links.items():
            found = self._run.planter.found_in(get(headers={"Authorization": f"Bearer {token}"}).content)
            own = {each.word for each in theirs(model, person.now)}
            others = {each.word for each in model.said if model.reach(each) > PUBLIC} - own
            assert not found & others, f"after a restore, the link of {person} gave {self._run.told(found & others)}"
