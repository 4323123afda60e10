"""The job that makes a draft, and asking for one with a model that this computer has."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from archive.archive import Archive
from archive.jobs.kinds import JobKind
from archive.jobs.ledger import Ledger
from archive.recordings.drafts import commands
from archive.recordings.drafts.pieces import Task, keep_piece, keep_times, next_task
from archive.recordings.drafts.state import draft_settings, find_drafting, unasked_language
from archive.state.items import find_recording
from archive.storage.child_process import Progress
from domain.errors import Unavailable
from domain.media.alignment import Heard, heard_in
from domain.media.recordings import Recording
from domain.media.stretches import Stretch
from domain.privacy.levels import OPERATOR, Viewer
from domain.text.messages import _
from domain.values import Id
from exchange.speech import recognition
from exchange.speech.languages import known_language
from exchange.speech.models import MODELS, Model, choose, installed, why_missing
from projections.views.drafts import DRAFT


class _Over(Exception):
    """The task is done, or no longer holds."""


def draft_kind(folder: Path) -> JobKind:
    return JobKind(
        _("Drafting the transcript"),
        partial(_due, folder),
        partial(_run, folder),
        own_lane=True,
        cancel=lambda archive, viewer, recording, variant: commands.cancel(archive, viewer, recording),
    )


def usable_models(folder: Path) -> list[Model]:
    """The best first."""
    found = installed(folder)
    return [] if not found or why_missing() else found


def ask_for_draft(
    archive: Archive,
    folder: Path,
    viewer: Viewer,
    typed: str,
    model: str | None = None,
    language: str | None = None,
    stretch: Stretch | None = None,
) -> Id:
    """By default with the best model, in the archive's language. One that has failed is tried again."""
    viewer.require("member")
    code = known_language(draft_settings(archive).language if language is None else language)
    find_recording(archive.log, typed)
    identifier = commands.ask(archive, viewer, typed, choose(folder, model).name, code, stretch)
    ledger = Ledger(archive.database)
    for job in ledger.of(identifier):
        if job.kind == DRAFT and job.failure:
            ledger.retry(job.id)
    return identifier


def _due(folder: Path, archive: Archive, recording: Recording) -> Mapping[str, float]:
    if recording.added.duration_ms is None:
        return {}
    drafting = (stored := find_drafting(archive, recording)).drafting
    if drafting.asked and drafting.left:
        due = {str(drafting.number): MODELS[drafting.asked.model].expected_seconds(drafting.left_ms(recording.whole))}
    elif unasked_language(archive, recording, stored) and (models := usable_models(folder)):
        due = {str(drafting.number + 1): models[0].expected_seconds(recording.whole[1])}
    else:
        return {}
    return due if archive.gate(OPERATOR).unjudged(recording.file) else {}


def _run(folder: Path, archive: Archive, identifier: Id, variant: str, progress: Progress) -> None:
    if models := usable_models(folder):
        commands.ask_unasked(archive, identifier, models[0].name)
    while True:
        recording = find_recording(archive.log, identifier).recording
        task = next_task(archive, archive.gate(OPERATOR), recording)
        if task is None or str(find_drafting(archive, recording).drafting.number) != variant:
            return
        if task.asked.purpose == "times":
            _time(folder, archive, task, progress)
        else:
            with suppress(_Over):
                _write(folder, archive, recording, task, progress)


def _time(folder: Path, archive: Archive, task: Task, progress: Progress) -> None:
    """What is heard stays in memory, so after a restart it begins again."""
    heard: list[Heard] = []
    _listen(folder, archive, task, lambda piece: heard.extend(heard_in(piece.cues)), progress)
    keep_times(archive, task, heard)


def _write(folder: Path, archive: Archive, recording: Recording, task: Task, progress: Progress) -> None:
    done = find_drafting(archive, recording).drafting.progress(recording.whole)

    def take(piece: recognition.Piece) -> None:
        nonlocal task, done
        if (rest := keep_piece(archive, task, piece.cues, piece.until_ms)) is None:
            raise _Over
        task, done = rest, find_drafting(archive, recording).drafting.progress(recording.whole)

    _listen(folder, archive, task, take, lambda share: progress(done))
    keep_piece(archive, task, (), task.stretch[1])


def _listen(
    folder: Path, archive: Archive, task: Task, take: Callable[[recognition.Piece], None], progress: Progress
) -> None:
    if not (path := archive.media.path(task.file)).is_file():
        raise Unavailable(_("The original is missing from the media folder."))
    recognition.recognise(
        path,
        task.media_type,
        folder,
        MODELS[task.asked.model],
        take,
        language=task.asked.language,
        hints=task.hints,
        silenced=task.silenced,
        since_ms=task.stretch[0],
        progress=progress,
    )
