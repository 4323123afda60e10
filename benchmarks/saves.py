"""The processor time that the transcript editor costs the archive, on 3,000 cues after 3,000 saves, and at first."""

import json
import os
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any
from uuid import uuid4

from api.wiring import Custode
from archive.recordings.editing.saving import save_edits
from archive.recordings.transcribers import assign
from archive.state.items import find_recording
from archive.storage.log import Log
from benchmarks.rig import Figure, Rig
from benchmarks.stopwatch import Stopwatch
from domain.media.saves import Save
from domain.privacy.levels import OPERATOR, Viewer
from projections.views.editing import editing_view, saved_view
from projections.views.media_files import file_for
from tests.association import Association
from tests.editing import SENT, draft, member
from tests.media import make_media

CUES, SAVES = 3_000, 3_000


class Typist:
    def __init__(self, custode: Custode, viewer: Viewer, recording: str) -> None:
        self._archive, self._viewer, self._id, self._saves = custode.archive, viewer, recording, 0
        shown = editing_view(self._archive, viewer, recording)
        self._version = shown.version
        self._cues: list[dict[str, Any]] = [each.model_dump(include=set(SENT)) for each in shown.cues]

    def save(self) -> None:
        cue = self._cues[self._saves % CUES]
        cue["text"] += " ecco"
        sent = Save.model_validate_json(json.dumps({"id": str(uuid4()), "version": self._version, "cues": [cue]}))
        saved = save_edits(self._archive, self._viewer, self._id, sent)
        answer = saved_view(self._archive, self._viewer, self._id, self._version, saved)
        self._version, cue["rev"], self._saves = answer.version, answer.revs[cue["key"]], self._saves + 1

    def poll(self) -> None:
        editing_view(self._archive, self._viewer, self._id, self._version)


def timed(watch: Stopwatch, work: Callable[[], object], times: int, first: Callable[[], object] = tuple) -> float:
    laps = []
    for _ in range(times):
        first()
        laps.append(watch.lap(work).processor)
    return 1000 * median(laps)


def run(rig: Rig) -> Iterator[Figure]:
    with rig.empty() as custode:
        archive, viewer = custode.archive, member(custode.archive)
        recording = Association(custode).attach(make_media("wav", seconds=4), speakers=["Anna"], level="public")
        draft(archive, recording, *(f"e poi si metteva il pane numero {n} nel forno di casa" for n in range(CUES)))
        assign(archive, OPERATOR, recording, str(viewer.account))
        typist, catch_up = Typist(custode, viewer, recording), custode.projector.catch_up

        def figures() -> dict[str, float]:
            catch_up()
            took = partial(timed, Stopwatch(custode.settings, os.getpid()))
            return {
                "reading all cues": took(lambda: editing_view(archive, viewer, recording).model_dump_json(), 3),
                "saving one cue": took(typist.save, 21),
                "asking what is new": took(typist.poll, 21),
                "finding the file for a Range request": took(lambda: file_for(archive, viewer, recording), 21),
                "indexing one save": took(catch_up, 5, typist.save),
                "folding the stream afresh": took(lambda: find_recording(Log(archive.database), recording), 3),
            }

        at_first = figures()
        for _ in range(SAVES):
            typist.save()
        for work, figure in figures().items():
            yield Figure(work, figure, "ms", at_first[work])
