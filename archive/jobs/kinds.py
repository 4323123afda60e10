"""What a kind of job is, and the kinds that need nothing but the archive."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from archive.archive import Archive
from archive.copies.making import make_variant, review_copies
from archive.erasure.cuts import cuts_due, run_cut
from archive.recordings.documents import read_again, reading_due
from archive.storage.child_process import Progress
from domain.media.recordings import Recording
from domain.privacy.levels import Viewer
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Id


class JobKind(NamedTuple):
    label: Wording
    due: Callable[[Archive, Recording], Mapping[str, float]]
    """The variants still to do, and the seconds that each may be expected to take. It is asked whenever the recording's
    stream grows. A variant holds only ids and numbers. A job that is no longer among them is stopped."""
    run: Callable[[Archive, Id, str, Progress], None]
    """It fails by raising a refusal, and does no harm if it is done twice."""
    own_lane: bool = False
    """Its jobs are done one at a time, and hold up no others."""
    cancel: Callable[[Archive, Viewer, Id, str], None] | None = None
    """Sees to it that a job is no longer due."""


class ArchiveJobKind(NamedTuple):
    """Its subject is the whole archive. It has a lane of its own."""

    label: Wording
    due: Callable[[Archive], Mapping[str, float]]
    """As for a recording, but it is asked every few seconds, and a job that has begun is left to end."""
    run: Callable[[Archive, str, Progress], None]
    cancel: Callable[[Archive, Viewer, str], None] | None = None


Kinds = Mapping[str, JobKind | ArchiveJobKind]


def own_lanes(kinds: Kinds) -> list[str]:
    """Each is named after its kind."""
    return [name for name, kind in kinds.items() if isinstance(kind, ArchiveJobKind) or kind.own_lane]


KINDS: dict[str, JobKind] = {
    "copy": JobKind(_("Making the copy for browsers"), review_copies, make_variant),
    "cut": JobKind(_("Cutting an erased stretch out of the original"), cuts_due, run_cut),
    "text": JobKind(_("Reading a PDF’s text for the search"), reading_due, read_again),
}
