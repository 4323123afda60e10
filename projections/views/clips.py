"""The stretches of tellings that can be heard by themselves, under their own speakers' consent."""

from collections.abc import Collection
from typing import NamedTuple

from domain import streams
from domain.media.recordings import Recording
from domain.media.stretches import Clip, Stretch, within, without
from domain.privacy.gate import Gate
from domain.privacy.vault_values import Kept
from domain.values import Id


class HeardClip(NamedTuple):
    clip: Clip
    voice: Kept
    """Its value in the vault, as the gate gave it."""
    original: Kept
    """The file that its copy is made from. That is not the viewer's to have, and nor is its hash."""
    silenced: tuple[Stretch, ...]
    """Within the clip, in the recording's times."""


def heard_clips(gate: Gate, recording: Recording, narrator: Collection[Id] = ()) -> list[HeardClip]:
    """Those of which the viewer may hear anything. For a narrator's own page, give its gate and their ids."""
    clips = recording.stretches.clips
    if not clips or (original := gate.unjudged(recording.file)) is None:
        return []
    gate.fetch(clip.voice for clip in clips)
    silenced, heard = recording.silenced_for(gate.viewer, narrator), []
    for clip in clips:
        allowed = not recording.doubts(clip) if narrator else gate.opens(streams.game(clip.game))
        sounds = without([clip.stretch_ms], [*silenced, *recording.stretches.cut])
        if allowed and sounds and (voice := gate.read(clip.voice)):
            heard.append(HeardClip(clip, voice, original, within(silenced, clip.stretch_ms)))
    return heard
