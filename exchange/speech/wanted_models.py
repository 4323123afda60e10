"""Installing a model as a job. What an admin has asked for is a folder beside the models, with any files they sent."""

import re
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from archive.archive import Archive
from archive.jobs.kinds import ArchiveJobKind
from archive.jobs.ledger import WHOLE_ARCHIVE, Ledger
from archive.recordings.uploads import Upload
from archive.storage.child_process import Progress
from archive.storage.work_files import sweep_folder, work_folder
from domain.errors import Conflict, Refusal
from domain.play.views import View
from domain.privacy.levels import Viewer
from domain.text.messages import _
from exchange.speech.installation import install_model, require_room, writing
from exchange.speech.models import MODELS, Model, is_installed, require_recogniser, why_missing
from exchange.speech.sources import CONVERTED_FILES, MAKERS_FILES, find_source

KIND = "model"
BROUGHT_FILES = tuple(dict.fromkeys((*MAKERS_FILES, *CONVERTED_FILES)))
_PREFIX = ".wanted-"
_EXPECTED_SECONDS = 600


class ModelView(View):
    model: str
    title: str
    state: Literal["absent", "waiting", "installing", "failed", "installed"]
    progress: float
    """From 0 to 1."""
    cause: str | None
    """Why installing it has failed."""
    bytes: int
    download_bytes: int
    memory_bytes: int
    minutes_an_hour: int
    """The time to expect for an hour of speech, on two cores."""


class ModelList(View):
    unavailable: str | None
    """Why this computer cannot recognise speech."""
    items: list[ModelView]


def list_models(archive: Archive, viewer: Viewer, folder: Path) -> ModelList:
    viewer.require_to_see("admin")
    jobs = {each.variant: each for each in Ledger(archive.database).of(WHOLE_ARCHIVE) if each.kind == KIND}
    wanted = {model.name: variant for variant, model in _wanted(folder).items()}

    def view(model: Model) -> ModelView:
        job = jobs.get(wanted.get(model.name, ""))
        is_running, failure = bool(job and job.state == "running"), job.failure if job else None
        at_rest: Literal["absent", "installed"] = "installed" if is_installed(folder, model) else "absent"
        return ModelView(
            model=model.name,
            title=model.title,
            state="installing"
            if is_running
            else "failed"
            if failure
            else "waiting"
            if model.name in wanted
            else at_rest,
            progress=job.percent / 100 if job and is_running else 0,
            cause=viewer.hears(failure) if failure else None,
            bytes=model.size,
            download_bytes=model.weights.size,
            memory_bytes=model.memory,
            minutes_an_hour=model.minutes_an_hour,
        )

    reason = why_missing()
    return ModelList(unavailable=viewer.hears(reason) if reason else None, items=list(map(view, MODELS.values())))


def want_from_the_hub(viewer: Viewer, folder: Path, model: Model) -> None:
    viewer.require("admin")
    require_recogniser()
    with writing():
        folder.mkdir(parents=True, exist_ok=True)
        require_room(folder, model.size + model.weights.size)
        _place_for(folder, model).mkdir()


def want_from_uploads(archive: Archive, viewer: Viewer, folder: Path, files: Mapping[str, str]) -> Model:
    """`files` gives an upload for each file's name, so no path of the server is ever named. They are used up."""
    viewer.require("admin")
    require_recogniser()
    uploads = {name: Upload(archive, viewer, typed) for name, typed in files.items()}
    arrived = {name: each.whole() for name, each in uploads.items() if name in BROUGHT_FILES}
    try:
        with writing():
            folder.mkdir(parents=True, exist_ok=True)
            with work_folder(folder) as work:
                (brought := work / "brought").mkdir()
                for name, path in arrived.items():
                    with suppress(FileNotFoundError):
                        shutil.move(path, brought / name)
                model = find_source(brought).model
                brought.rename(_place_for(folder, model))
                return model
    finally:
        for each in uploads.values():
            each.delete()


def give_up(viewer: Viewer, folder: Path, model: Model) -> None:
    viewer.require("admin")
    with writing():
        _forget_all(folder, model)


def installing_kind(folder: Path) -> ArchiveJobKind:
    def run(archive: Archive, variant: str, progress: Progress) -> None:
        place = folder / f"{_PREFIX}{variant}"

        def watch(done: float) -> None:
            if not place.exists():
                raise Conflict(_("It was cancelled."))
            progress(done)

        try:
            with writing():
                source = find_source(place) if any(place.iterdir()) else None
            install_model(MODELS[variant.partition("-")[0]], source, folder, watch)
        except Refusal:
            if place.exists():
                raise
        with writing():
            _forget(folder, variant)

    return ArchiveJobKind(
        _("Installing a speech model"),
        due=lambda archive: dict.fromkeys(_wanted(folder), _EXPECTED_SECONDS),
        run=run,
        cancel=lambda archive, viewer, variant: give_up(viewer, folder, MODELS[variant.partition("-")[0]]),
    )


def _wanted(folder: Path) -> dict[str, Model]:
    """By the variants of their jobs, the oldest first."""
    with suppress(OSError):
        found = (re.fullmatch(rf"{re.escape(_PREFIX)}((\w+)-\d+)", each.name) for each in sorted(folder.iterdir()))
        return {each[1]: MODELS[each[2]] for each in found if each and each[2] in MODELS}
    return {}


def _place_for(folder: Path, model: Model) -> Path:
    """It takes the place of any earlier try."""
    _forget_all(folder, model)
    return folder / f"{_PREFIX}{model.name}-{time.time_ns()}"


def _forget_all(folder: Path, model: Model) -> None:
    for variant, each in _wanted(folder).items():
        if each == model:
            _forget(folder, variant)


def _forget(folder: Path, variant: str) -> None:
    """At one stroke: half emptied, it would ask for a download."""
    sweep_folder(folder)
    with work_folder(folder) as work, suppress(FileNotFoundError):
        (folder / f"{_PREFIX}{variant}").rename(work / "old")
