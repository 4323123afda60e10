"""Who may edit a recording's transcript, and giving a member one to transcribe."""

from archive.accounts.roles import find_account
from archive.archive import Archive, retried
from archive.recordings.transcripts import check_heard, is_untouched
from archive.state.items import find_recording
from domain.errors import Conflict, Forbidden, Refusal
from domain.media.recordings import Recording
from domain.media.transcribers import TranscriberAssigned, TranscriberDismissed
from domain.privacy.gate import Gate
from domain.privacy.levels import ROLE_LEVELS, Viewer
from domain.text.messages import _, ngettext
from domain.text.phrases import quoted
from domain.text.wording import Wording

NOT_HEARD = _("This recording was given to you, but you may not hear it at present. Ask an archivist.")


def check_may_edit(gate: Gate, recording: Recording, typed: str) -> None:
    """A member may give a recording its first transcript, also from a draft, and go on with one that is theirs."""
    viewer = gate.viewer
    viewer.require("member")
    is_theirs = viewer.account in recording.transcribers
    if is_theirs and not viewer.may("archivist") and gate.read(recording.file) is None:
        raise Forbidden(NOT_HEARD)
    check_heard(gate, recording, typed)
    if not (is_theirs or viewer.may("archivist") or is_untouched(recording)):
        raise Forbidden(
            _("This recording already has a transcript. To work on it, ask an archivist to give it to you.")
        )


def may_edit(gate: Gate, recording: Recording) -> bool:
    try:
        check_may_edit(gate, recording, recording.id)
    except Refusal:
        return False
    return True


@retried
def assign(archive: Archive, viewer: Viewer, typed: str, username: str) -> list[Wording]:
    """It opens nothing to them. The warnings say what they will miss."""
    viewer.require("archivist")
    (recording, head), account = find_recording(archive.log, typed), find_account(archive, username)
    check_heard(archive.gate(viewer), recording, typed)
    theirs, who = archive.gate(Viewer(ROLE_LEVELS[account.role], account=account.id)), quoted(account.username)
    if account.disabled or not theirs.viewer.may("member"):
        raise Conflict(_("Only a member can transcribe. The account {who} is disabled, or is a researcher's.", who=who))
    if theirs.read(recording.file) is None:
        raise Conflict(
            _(
                "{who} could not hear this recording: its level or a speaker's consent keeps it for the archivists. "
                "Giving it to somebody opens nothing.",
                who=who,
            )
        )
    if account.id not in recording.transcribers:
        archive.append(viewer, head, TranscriberAssigned(account=account.id))
    theirs.fetch(cue.text for cue in recording.cues)
    warnings: list[Wording] = []
    if recording.silenced_for(theirs.viewer):
        warnings.append(_("{who} will hear silence where a stretch is closed or erased.", who=who))
    if closed := sum(theirs.read(cue.text) is None for cue in recording.cues):
        warnings.append(
            ngettext(
                "{who} can neither read nor change {n} cue, which is closed or erased.",
                "{who} can neither read nor change {n} cues, which are closed or erased.",
                closed,
                who=who,
            )
        )
    return warnings


@retried
def dismiss(archive: Archive, viewer: Viewer, typed: str, username: str) -> None:
    """What they have saved stays."""
    viewer.require("archivist")
    (recording, head), account = find_recording(archive.log, typed), find_account(archive, username)
    if account.id not in recording.transcribers:
        raise Conflict(_("This recording is not given to {who}.", who=quoted(account.username)))
    archive.append(viewer, head, TranscriberDismissed(account=account.id))
