"""Changing the logo. The one that goes is erased, so that neither a restore nor the media folder keeps it."""

from collections.abc import Iterable
from contextlib import suppress

from archive.publishing.home import read_home
from domain.errors import NotFound
from domain.privacy.levels import Viewer
from domain.values import Words
from projections.engine.projector import Projector
from projections.erasure import Erasure


def erase_logos(projector: Projector, viewer: Viewer, files: Iterable[Words] | None = None) -> None:
    """These, or all."""
    viewer.require("archivist")
    for file in [each.words for each in read_home(projector.archive).logos] if files is None else files:
        # Somebody else may be replacing it too.
        with suppress(NotFound):
            Erasure(projector, viewer, file, person=False).carry_out()
