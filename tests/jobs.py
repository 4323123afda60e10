"""Doing an archive's jobs cheaply: in the test's own process, where the decoders are loaded only once."""

from contextlib import contextmanager
from unittest.mock import patch

from archive.jobs.kinds import KINDS
from archive.jobs.worker import Worker, in_the_background
from archive.storage import child_process
from archive.storage.child_program import refusal_for
from projections.views.media_files import file_for, made


def without_children():
    """Also for the copies that an export makes by itself."""

    def here(function, arguments, seconds, progress, take, memory):
        try:
            return function(*arguments, *filter(None, [take, progress]))
        except (OSError, ValueError) as error:
            raise refusal_for(error, memory) from error

    return patch.object(child_process, "_in_child", here)


def media_file(archive, viewer, recording, part=None):
    """What this viewer is given, with a missing copy made now."""
    return made(archive, file_for(archive, viewer, recording, part))


def run_jobs(archive, kinds=KINDS):
    """Does all that waits. Gives how many were `done` and how many `failed`."""
    with without_children():
        return dict(Worker(archive, kinds).do_all())


@contextmanager
def working(archive, kinds=KINDS):
    """A worker in the background, as beside a server."""
    with without_children(), in_the_background(archive, kinds):
        yield
