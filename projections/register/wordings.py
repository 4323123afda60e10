"""The versions of a passage and of a telling. Their addresses outlast their words, so they must say what changed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from archive.archive import Archive
from archive.state.items import StoredRecording
from archive.storage.envelope import Recorded
from domain import streams
from domain.errors import NotFound
from domain.input_types import Shown
from domain.media.cues import Cue
from domain.media.transcript_history import wordings_of
from domain.play.history import Play
from domain.play.lens import Lens
from domain.privacy.gate import Gate
from domain.register.heritage import TellingCorrected, Told
from domain.text.messages import _
from domain.values import WITHHELD, Id, Words
from projections.register.hits import Found
from projections.register.results import Change
from projections.views.earlier_transcripts import Line, Standing, TranscriptVersion


class Worded(NamedTuple):
    """An item in one of its versions."""

    found: Found
    version: int | None = None
    history: Sequence[Change] = ()
    is_current: bool = True
    standing: Standing | None = None
    today: list[Line] | None = None
    translation: Shown | None = None
    speakers: list[Id] | None = None
    """In the place of those of its text."""


def check_version(version: int | None, last: int) -> None:
    if version is not None and not 1 <= version <= last:
        raise NotFound(_("This item's versions run from 1 to {last}.", last=last))


def change(what: str, recorded: Recorded, version: int, gate: Gate, *, readable: bool) -> Change:
    at, by = recorded.stamp
    by_whom = by if gate.viewer.sees("archivists") else None
    return Change.model_validate({"change": what, "at": at, "version": version, "readable": readable, "by": by_whom})


def passage_in(
    archive: Archive, gate: Gate, stored: StoredRecording, key: int, found: Found, version: int | None
) -> Worded:
    """With no `version`, its latest: also if its cue has left the transcript."""
    wordings = wordings_of(stored.recording, key)
    check_version(version, len(wordings))
    at, cue = wordings[(version or 0) - 1][-1]
    then = TranscriptVersion(archive, gate, stored, at)
    (line,), last = then.read([cue]), wordings[-1][-1][0]
    later = enumerate(stored.recording.changes[last:], last + 1)
    removal = next((number for number, each in later if any(lost.key == key for lost in each.lost)), None)
    history = _passage_history(archive, gate, stored, wordings, removal) if removal or len(wordings) > 1 else ()
    is_current = not removal and version in (None, len(wordings))
    compared, now = None if is_current else then.compare([line]), then.as_now(cue)
    is_open = line.text is not None
    return Worded(
        found._replace(
            description=found.description.but(text=cue.text if is_open else WITHHELD, extra=()),
            start_ms=cue.start_ms if cue.timed and is_open else None,
            checked=now.checked or not is_open,
        ),
        version or len(wordings),
        history,
        is_current,
        compared.standing if compared else None,
        then.lines(compared.today) if compared and compared.today is not None else None,
        gate.optional(now.translation) if is_open else None,
        then.speakers([line]),
    )


def _passage_history(
    archive: Archive,
    gate: Gate,
    stored: StoredRecording,
    wordings: Sequence[Sequence[tuple[int, Cue]]],
    removal: int | None,
) -> list[Change]:
    """It is judged from the oldest version on, so it may offer less than can be asked for, and never more."""
    oldest = TranscriptVersion(archive, gate, stored, wordings[0][-1][0])
    readable = [line.text is not None for line in oldest.read([forms[-1][1] for forms in wordings])]
    steps = [("corrected" if n > 1 else "registered", forms[0][0], n) for n, forms in enumerate(wordings, 1)]
    steps += [("removed", removal, len(wordings))] if removal else []
    return [change(what, oldest.changes[at - 1], n, gate, readable=readable[n - 1]) for what, at, n in steps]


class ToldWording(NamedTuple):
    by: Recorded
    move: int
    text: Words


def told_wordings(play: Play, history: Iterable[Recorded]) -> dict[Id, list[ToldWording]]:
    """Each telling's Bluntings and corrections, in the order in which they were stored."""
    ids = {step.move: told.id(play.evening.id, step.move) for step in play.steps if (told := step.telling)}
    wordings = dict[Id, list[ToldWording]]()
    for each in (each for each in history if each.is_of((Told, TellingCorrected))):
        event = each.event
        assert isinstance(event, Told | TellingCorrected)
        move, text = (each.move, event.telling().text) if isinstance(event, Told) else (event.move, event.text)
        if text and move is not None and move in ids:
            wordings.setdefault(ids[move], []).append(ToldWording(each, move, text))
    return wordings


def version_among(wordings: Sequence[ToldWording], move: int | None, text: Words | None) -> int | None:
    """None for a telling that has had no other words."""
    numbers = (n for n, each in enumerate(wordings, 1) if (each.move, each.text) == (move, text))
    return max(numbers, default=None) if len(wordings) > 1 else None


def telling_in(archive: Archive, gate: Gate, play: Play, found: Found, version: int | None) -> Worded:
    """What an archivist has corrected stays with the archivists."""
    wordings = told_wordings(play, archive.log.stream(streams.game(play.evening.id))).get(found.id, [])
    check_version(version, len(wordings) or 1)
    current = version_among(wordings, found.move, found.description.text)
    if current is None:
        return Worded(found, 1)
    lens, latest = Lens(play, gate), {move: text for _by, move, text in wordings}
    readable = [
        (latest[move] == text or gate.viewer.sees("archivists")) and lens.read(text) is not None
        for _by, move, text in wordings
    ]
    history = [
        change("registered" if n == 1 else "reworded" if by.is_of(Told) else "corrected", by, n, gate, readable=is_open)
        for n, ((by, _move, _text), is_open) in enumerate(zip(wordings, readable, strict=True), 1)
    ]
    if version is None or version == current:
        return Worded(found, current, history)
    (_by, move, text), is_open = wordings[version - 1], readable[version - 1]
    then = found._replace(description=found.description.but(text=text if is_open else WITHHELD))
    return Worded(
        then._replace(move=move, retracted=not play.stands(move)) if is_open else then,
        version,
        history,
        is_current=False,
        standing="changed" if is_open else "withdrawn",
        today=[Line(text=gate.text(wordings[current - 1].text))],
    )
