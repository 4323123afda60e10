"""The text of a PDF, which is kept beside it so that it can be searched."""

from collections.abc import Mapping

from archive.archive import Archive, retried
from archive.recordings.descriptions import keep_text
from archive.state.items import find_recording
from archive.storage.child_process import Progress
from archive.storage.media_files import Staged
from archive.storage.pdf_text import read_pdf_text
from domain.errors import Refusal, Unavailable
from domain.media.descriptions import DocumentRead
from domain.media.recordings import Recording
from domain.media.types import sort_of
from domain.privacy.gate import Gate
from domain.privacy.levels import OPERATOR
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Id

MOST_CHARACTERS = 1_000_000
"""Some 400 printed pages."""


def text_layer(staged: Staged) -> tuple[str | None, list[Wording]]:
    """With a warning if it is not all there. The file is kept all the same. None if nothing was read."""
    if sort_of(staged.probed.media_type) != "document":
        return None, []
    try:
        text = read_pdf_text(staged.copy.path, MOST_CHARACTERS + 1)
    except Refusal as refusal:
        said = _("The PDF is kept, but its text could not be read for the search. {cause}", cause=refusal.wording)
        return None, [said, _("It will be tried again in the background.")]
    if not text:
        return "", [_("The PDF is kept, but it holds only pictures of its pages, so a search will not find its words.")]
    cut = _("The PDF is kept whole, but only its first {most:,} characters are searched.", most=MOST_CHARACTERS)
    return text[:MOST_CHARACTERS], [cut] * (len(text) > MOST_CHARACTERS)


def _unread(gate: Gate, recording: Recording) -> Kept | None:
    is_due = sort_of(recording.media_type) == "document" and not recording.was_read
    return gate.unjudged(recording.file) if is_due else None


def reading_due(archive: Archive, recording: Recording) -> Mapping[str, float]:
    return {"text": 1} if _unread(archive.gate(OPERATOR), recording) else {}


def read_again(archive: Archive, identifier: Id, variant: str, progress: Progress) -> None:
    if file := _unread(archive.gate(OPERATOR), find_recording(archive.log, identifier).recording):
        if not (path := archive.media.path(file.value)).is_file():
            raise Unavailable(_("The original is missing from the media folder."))
        _keep(archive, identifier, read_pdf_text(path, MOST_CHARACTERS))


@retried
def _keep(archive: Archive, identifier: Id, text: str) -> None:
    deposit, (recording, head) = archive.deposit(OPERATOR), find_recording(archive.log, identifier)
    if _unread(deposit.gate, recording):
        words = keep_text(deposit, recording, text) if text else None
        archive.append(OPERATOR, head, DocumentRead(text=words), deposit)
