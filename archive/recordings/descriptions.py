"""A description on its way into the vault, where its texts are as open as the recording's speakers allow."""

from typing import NamedTuple

from archive.archive import GuardedDeposit
from archive.people.name_resolver import Cast
from archive.storage.log import Commit
from domain import streams
from domain.errors import Forbidden
from domain.input_types import Shown
from domain.media.description_fields import LABELS, TEXTS, RecordingFields, date_doubts
from domain.media.descriptions import RecordingDescription
from domain.media.recordings import Recording
from domain.media.value_levels import about_level
from domain.play.clerk import Deposit
from domain.privacy.levels import Level, strictest
from domain.text.messages import _
from domain.text.wording import Wording
from domain.values import Words


class Described(NamedTuple):
    description: RecordingDescription
    doubts: list[Wording]


def keep_text(deposit: Deposit, recording: Recording, text: Shown, closed_to: Level = "public") -> Words:
    level = strictest(about_level(recording), closed_to)
    return deposit.keep(text, "words", streams.recording(recording.id), None, recording.speakers, level)


def described(deposit: Deposit, cast: Cast, recording: Recording, fields: RecordingFields) -> Described:
    """With the fields that were given in place of its own. A text that stays the same keeps its place in the vault."""
    gate, before, changes, doubts = deposit.gate, recording.description, dict[str, str | None](), []
    gate.fetch(before.texts())
    for name in (each for each in TEXTS if each in fields.model_fields_set):
        text, words = getattr(fields, name), getattr(before, name)
        if (kept := gate.unjudged(words) if words else None) and not gate.read(words):
            raise Forbidden(_("Only an archivist may change what is withheld: {field}.", field=LABELS[name].words))
        if kept is None or kept.value != text:
            changes[name] = text and keep_text(deposit, recording, text)
            doubts += date_doubts(text, gate.today) if text and name == "date" else []
    if "maker" in fields.model_fields_set:
        known = len(cast.doubts)
        maker = next(iter(cast.all(filter(None, [fields.maker]))), None)
        doubts += cast.doubts[known:]
        credited = gate.person(before.maker) if before.maker else None
        changes["maker"] = before.maker if credited and maker in credited.ids else maker
    return Described(before.but(**changes), doubts)


def guard_maker(commit: Commit, deposit: GuardedDeposit, description: RecordingDescription) -> None:
    """Nobody is credited who was erased meanwhile."""
    if maker := description.maker:
        commit.checks.append(lambda: deposit.guard.check([maker]))
