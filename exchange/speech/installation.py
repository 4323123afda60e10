"""Installs and removes models. One is whole or absent, whoever is killed and however many try at once."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from archive.storage.child_process import Progress, run_apart
from archive.storage.durability import sync_file, sync_folder
from archive.storage.work_files import sweep_folder, work_folder
from domain.errors import DiskFull, NotFound, Refusal, Unavailable
from domain.text.messages import _
from exchange.speech.models import CHECKSUMS, FILES, Model, find, is_installed, named, require_recogniser
from exchange.speech.sources import CONVERTED_FILES, Checksums, Source, check, checksum, find_source

_SECONDS = 48 * 3600
"""A slow line may need a night. One that stalls is noticed by the hub's client."""
_SPARE = 50 * 10**6
_MEMORY = 4 << 30


def install(name_or_folder: str, folder: Path, progress: Progress = lambda done: None) -> Model:
    """A bare name is a model's, even if a folder has it too: that one is `./small`."""
    model, source = find(name_or_folder), None
    if model is None and os.path.isdir(name_or_folder):  # noqa: PTH112
        source = find_source(Path(name_or_folder).absolute())
        model = source.model
    elif model is None and Path(name_or_folder).name != name_or_folder:
        raise NotFound(_("{folder} is not a folder.", folder=name_or_folder))
    model = model or named(name_or_folder)
    install_model(model, source, folder, progress)
    return model


def install_model(model: Model, source: Source | None, folder: Path, progress: Progress) -> None:
    """From the hub, if there is no source. One that is installed and undamaged stays as it is."""
    require_recogniser()
    if _is_sound(folder, model):
        return
    with _turn(folder, model, lambda: progress(0)) as work:
        if _is_sound(folder, model):
            return
        require_room(folder, model.size + (0 if source else model.weights.size))
        run_apart(_make, model, source, work, seconds=_SECONDS, progress=progress, memory=_MEMORY)
        with suppress(FileNotFoundError):
            (folder / model.name).rename(work / "old")
        (work / "new").rename(folder / model.name)
        sync_folder(folder)


def remove(model: Model, folder: Path) -> None:
    if not (folder / model.name).is_dir():
        raise NotFound(_("The speech model {model} is not installed.", model=model.title))
    with _turn(folder, model) as work, suppress(FileNotFoundError):
        (folder / model.name).rename(work / "old")


def require_room(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size + _SPARE:
        raise DiskFull(
            _(
                "Installing the model needs {needed:,} MB of room, and its disk has {free:,} MB.",
                needed=(size + _SPARE) // 10**6,
                free=free // 10**6,
            )
        )


@contextmanager
def writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise DiskFull(_("The disk of the speech models is full. Make room there, and try again.")) from None
        raise Unavailable(_("The folder of speech models cannot be written: {cause}.", cause=error.strerror)) from None


@contextmanager
def _turn(folder: Path, model: Model, waiting: Callable[[], None] = lambda: None) -> Iterator[Path]:
    """Yields a work folder, which goes with all that is left in it."""
    from filelock import FileLock, Timeout

    with writing():
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / f".{model.name}.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.5)
            except Timeout:
                waiting()
        try:
            sweep_folder(folder)
            with work_folder(folder) as work:
                yield work
        finally:
            lock.release()


def _is_sound(folder: Path, model: Model) -> bool:
    with suppress(Refusal):
        if is_installed(folder, model):
            check(Source(model, folder / model.name, is_converted=True))
            return True
    return False


def _make(model: Model, source: Source | None, work: Path, progress: Progress) -> None:
    """In the child. It leaves the model in `work / "new"`."""
    begun = 0.0 if source else 0.9

    def share(start: float, end: float) -> Progress:
        return lambda done: progress(begun + (1 - begun) * (start + (end - start) * done))

    with writing():
        if source is None:
            from exchange.speech.hub import download

            source = Source(model, work / "download", is_converted=False)
            download(model, source.folder, lambda done: progress(begun * done))
        check(source, share(0, 0.5))
        (new := work / "new").mkdir()
        if source.is_converted:
            for name in CONVERTED_FILES:
                shutil.copyfile(source.folder / name, new / name)
            check(source._replace(folder=new), share(0.7, 1))
        else:
            _convert(source, new, share(0.5, 0.9))
        for each in new.iterdir():
            sync_file(each)
        sync_folder(new)


def _convert(source: Source, new: Path, progress: Progress) -> None:
    from exchange.speech.conversion import convert

    convert(source.folder, new, progress)
    sums = Checksums(model=source.model.name, sha256={name: checksum(new / name) for name in FILES})
    (new / CHECKSUMS).write_text(sums.model_dump_json(indent=2), "ascii")
