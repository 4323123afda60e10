"""Replacing an original with one that lacks the stretches whose times an archivist has confirmed."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from archive.archive import Archive, persistently
from archive.copies.making import LEAST_SECONDS, PATIENCE, expected_seconds
from archive.erasure import commands as erasure
from archive.state.items import find_recording
from archive.storage.child_process import Progress, run_apart
from archive.storage.durability import sync
from archive.storage.media_files import Copy, check_media_size
from archive.transcoding import cut_out, dropped_by_a_cut
from domain import streams
from domain.errors import FileFault, Malformed, Refusal, Unavailable
from domain.media.copies import Recipe
from domain.media.recordings import Recording
from domain.media.stretches import Dropped, OriginalReplaced, Stretch, open_ended
from domain.media.types import MediaType
from domain.privacy.erasure import WordsErased
from domain.privacy.levels import OPERATOR
from domain.privacy.vault_values import Kept
from domain.text.messages import _
from domain.values import Id


def _original(archive: Archive, recording: Recording) -> Kept | None:
    return archive.gate(OPERATOR).unjudged(recording.file) if recording.stretches.to_cut else None


def tracks_to_drop(archive: Archive, identifier: Id) -> Dropped:
    """None of an original that is missing or damaged, since that is not cut."""
    recording = find_recording(archive.log, identifier).recording
    with suppress(FileFault, Malformed):
        original = archive.gate(OPERATOR).unjudged(recording.file)
        if original and (path := archive.media.path(original.value)).is_file():
            return run_apart(dropped_by_a_cut, path, recording.media_type, seconds=LEAST_SECONDS)
    return Dropped()


def cuts_due(archive: Archive, recording: Recording) -> Mapping[str, float]:
    """One job for all its stretches. A further one starts it afresh, so that a film is not encoded twice."""
    if _original(archive, recording) is None:
        return {}
    variant = sha256(f"{recording.file} {recording.stretches.to_cut}".encode()).hexdigest()[:32]
    return {variant: _expected_seconds(recording)}


def run_cut(archive: Archive, identifier: Id, variant: str, progress: Progress) -> None:
    finish_cuts(archive, identifier, progress)


def _expected_seconds(recording: Recording) -> int:
    return expected_seconds(recording, Recipe("", recording.media_type))


def finish_cuts(archive: Archive, identifier: Id, progress: Progress = lambda done: None) -> None:
    """Of two that run at once, one wins, and the other goes on with whatever is still to cut."""
    while original := _original(archive, recording := find_recording(archive.log, identifier).recording):
        try:
            _cut(archive, recording, original, progress)
        except Refusal:
            if archive.gate(OPERATOR).unjudged(original.words):
                raise


def _cut(archive: Archive, recording: Recording, original: Kept, progress: Progress) -> None:
    source, stretches = archive.media.path(original.value), recording.stretches.to_cut
    silenced = open_ended(stretches, recording.whole[1])
    with archive.media.work_folder() as folder:
        arguments = source, original.value, recording.media_type, silenced, folder / "cut"
        seconds = LEAST_SECONDS + PATIENCE * _expected_seconds(recording)
        media_type, copy = run_apart(_write, *arguments, seconds=seconds, progress=progress)
        with erasure.placing(archive, copy) as place:

            def attempt() -> str:
                (now, head), deposit = find_recording(archive.log, recording.id), archive.deposit(OPERATOR)
                # Read after the stream, whose head guards every change of its speakers and closures.
                if (old := deposit.gate.unjudged(original.words)) is None:
                    raise FileFault(_("That is already erased."))

                file = deposit.keep(copy.digest, "file", old.owner, None, old.speakers, old.closed_to)
                commit = archive.commit(OPERATOR, deposit)
                commit.alongside.append(place)
                replaced = OriginalReplaced(
                    file=file, media_type=media_type, size=copy.size, cut=stretches, replaces=now.file
                )
                commit.add(head, [replaced])
                commit.add(archive.log.head(streams.ERASURES), [WordsErased(item=None, words=(old.words,))])
                due = erasure.delete_with(commit, archive, [old])
                archive.log.store(commit)
                return due

            due = persistently(attempt)
    # No projection holds a file's hash. What cannot be scrubbed now is at the next start.
    with suppress(Unavailable):
        erasure.scrub(archive, [due], [])


def _write(
    source: Path, digest: str, media_type: MediaType, stretches: tuple[Stretch, ...], target: Path, progress: Progress
) -> tuple[MediaType, Copy]:
    """A damaged original is left for a backup to mend: its replacement would pass for sound."""
    try:
        with source.open("rb") as file:
            is_sound = file_digest(file, "sha256").hexdigest() == digest
    except OSError:
        is_sound = False
    if not is_sound:
        raise FileFault(_("The original is missing or damaged, so nothing was cut. Run `custode verify`."))
    written = cut_out(source, media_type, stretches, target, progress)
    check_media_size(size := target.stat().st_size)
    target.chmod(0o600)
    with target.open("r+b") as file:
        sync(file)
        return written, Copy(target, file_digest(file, "sha256").hexdigest(), size)
