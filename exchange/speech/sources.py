"""Finds a model in a folder that somebody brought: its makers' files, or those that Custode made of them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from domain.errors import FileFault, Malformed
from domain.text.messages import Either, _
from exchange.speech.models import CHECKSUMS, FILES, MODELS, Model

WEIGHTS = "model.safetensors"
MAKERS_FILES = ("generation_config.json", "tokenizer.json", WEIGHTS)
CONVERTED_FILES = (*FILES, CHECKSUMS)
_BELOW = ("*", "snapshots/*", "*/snapshots/*")
"""A stick with the folder on it, and the hub's cache."""


class Checksums(BaseModel):
    model: str
    sha256: dict[str, str]


class Source(NamedTuple):
    model: Model
    folder: Path
    is_converted: bool


def find_source(folder: Path) -> Source:
    """In the folder itself, or else the only model just below it."""
    try:
        if found := _source_at(folder):
            return found
        below = list[Source]()
        for place in sorted(place for pattern in _BELOW for place in folder.glob(pattern)):
            with suppress(OSError, Malformed):
                below += filter(None, [_source_at(place)])
    except OSError as error:
        raise unreadable(error) from None
    names = sorted({each.model.name for each in below})
    if len(names) > 1:
        raise Malformed(_("The folder holds several models. Choose the folder of {names}.", names=Either(names)))
    if not below:
        raise not_a_model()
    return below[0]


def not_a_model() -> Malformed:
    return Malformed(
        _(
            "The folder holds no speech model. It needs the makers’ files {files}, or a model that Custode installed.",
            files=list(MAKERS_FILES),
        )
    )


def unreadable(error: OSError) -> FileFault:
    return FileFault(_("The model’s folder cannot be read: {cause}.", cause=error.strerror))


def _source_at(folder: Path) -> Source | None:
    if (folder / CHECKSUMS).is_file() and (model := MODELS.get(read_checksums(folder).model)):
        source = Source(model, folder, is_converted=True)
    elif (folder / WEIGHTS).is_file():
        source = Source(_by_size((folder / WEIGHTS).stat().st_size), folder, is_converted=False)
    else:
        return None
    needed = CONVERTED_FILES if source.is_converted else MAKERS_FILES
    if missing := [name for name in needed if not (folder / name).is_file()]:
        raise Malformed(_("The model’s folder lacks {files}.", files=missing))
    return source


def _by_size(size: int) -> Model:
    for model in MODELS.values():
        if model.weights.size == size:
            return model
    repositories = Either(each.repository for each in MODELS.values())
    raise Malformed(_("{file} was cut short, or is not that of {models}.", file=WEIGHTS, models=repositories))


def read_checksums(folder: Path) -> Checksums:
    try:
        with (folder / CHECKSUMS).open("rb") as file:
            return Checksums.model_validate_json(file.read(1 << 16))
    except ValidationError:
        raise damaged(CHECKSUMS) from None


def damaged(name: str) -> Malformed:
    return Malformed(_("The model’s file {file} is damaged or was changed. Get it again.", file=name))


def checksum(path: Path, progress: Callable[[float], None] = lambda done: None) -> str:
    digest, size = hashlib.sha256(), path.stat().st_size
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
            progress(file.tell() / size)
    return digest.hexdigest()


def check(source: Source, progress: Callable[[float], None] = lambda done: None) -> None:
    """Weights with a wrong byte would load, and write nonsense under the model's name."""
    try:
        if source.is_converted:
            stated = read_checksums(source.folder).sha256
            expected = {name: stated.get(name) for name in FILES}
        else:
            expected = {WEIGHTS: source.model.weights.sha256}
        for name, sha256 in expected.items():
            if checksum(source.folder / name, progress) != sha256:
                raise damaged(name)
    except OSError as error:
        raise unreadable(error) from None
