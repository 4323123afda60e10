"""The recordings that members were given to transcribe."""

from archive.accounts.roles import Account, read_accounts
from archive.archive import Archive
from archive.state.items import find_recording
from domain.media.recordings import Recording
from domain.play.views import View
from domain.privacy.gate import Gate
from domain.privacy.levels import Viewer
from domain.values import Id
from projections.engine.paging import Page
from projections.engine.projector import Projector
from projections.views.recordings import RecordingLine, recording_line


class Assignment(View):
    recording: Id
    account: Id
    username: str | None
    about: RecordingLine | None
    """`null` if the viewer may not hear it at present, and so cannot work on it."""
    cues: int | None
    unchecked: int | None


class Assignments(View):
    total: int
    items: list[Assignment]
    """The latest first."""


def list_assignments(projector: Projector, viewer: Viewer, page: Page) -> Assignments:
    """A member's own. An archivist gets everybody's."""
    viewer.require_to_see("member")
    archive, gate = projector.archive, projector.archive.gate(viewer)
    whose, parameters = ("", []) if viewer.may("archivist") else ("AND account = ?", [viewer.account])
    among = f"FROM #transcribers t JOIN #recordings r ON r.id = t.recording WHERE r.anchor IS NOT NULL {whose}"
    with projector.reading() as tables:
        rows = tables.run(f"SELECT t.recording, t.account {among} ORDER BY t.key DESC", parameters)
    usernames = {each.id: each.username for each in read_accounts(archive)}
    items = [
        _assignment(gate, find_recording(archive.log, recording).recording, account, usernames.get(account))
        for recording, account in page.cut(rows)
    ]
    return Assignments(total=len(rows), items=items)


def who_could_transcribe(archive: Archive, viewer: Viewer, recording: Recording) -> list[Account]:
    """The members, and whoever else has been given it."""
    viewer.require_to_see("archivist")
    accounts = read_accounts(archive)
    return [
        each for each in accounts if each.id in recording.transcribers or (each.role == "member" and not each.disabled)
    ]


def _assignment(gate: Gate, recording: Recording, account: Id, username: str | None) -> Assignment:
    is_heard = gate.read(recording.file) is not None
    return Assignment(
        recording=recording.id,
        account=account,
        username=username,
        about=recording_line(recording, gate) if is_heard else None,
        cues=len(recording.cues) if is_heard else None,
        unchecked=sum(not cue.checked for cue in recording.cues) if is_heard else None,
    )
